#pragma once

#include "data/dataset.h"

/* Asserts that there are cases, that names are valid and that every value is a state. */
void test_assert_values_sound (const CsDataset *dataset);
/* The same, and that no two states of a variable have one name. */
void test_assert_dataset_sound (const CsDataset *dataset);
void test_assert_datasets_equal (const CsDataset *a, const CsDataset *b);
