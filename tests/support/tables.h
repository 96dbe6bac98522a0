/* Tables from text, and back. */
#pragma once

#include "data/source-parts.h"

/* `options` (nullable) are as on the command line, with spaces between. */
CsImport *test_import (const char *options);
/* Takes `bytes`. Reads on three threads. */
CsSource *test_read_bytes (GBytes *bytes, const char *options, GError **error);
/* Asserts that the text can be read. */
CsSource *test_read_table (const char *text, const char *options);

/* "a: x=2 y=1 ?=1 | b: …": the cases in each state of each variable. Caller frees. */
char *test_summarise (const CsDataset *dataset);

/* Takes `bytes`. */
GBytes *test_gzip (GBytes *bytes);
