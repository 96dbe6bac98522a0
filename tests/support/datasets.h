#pragma once

#include "data/dataset.h"

/* Asserts that names are valid and distinct, and that every value is a state. */
void test_assert_dataset_sound (const CsDataset *dataset);
