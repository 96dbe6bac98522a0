/* Where the tests find files, and how they run the command line. */
#pragma once

#include <json-glib/json-glib.h>

/* A path in the source tree or the build tree. Caller frees. */
char *test_source_path (const char *relative);
char *test_build_path (const char *relative);

/* The public corpus: $CLIQUESCOPE_CORPUS, or ../shared/corpus. Caller frees. */
char *test_corpus_folder (void);
/* A file in it. Where that is absent, marks the test as skipped and returns NULL. Caller frees. */
char *test_corpus_path (const char *relative);

/* A path in a folder that is removed when the program ends. With `contents`, also writes the file.
 * Caller frees. */
char *test_scratch_path (const char *name, const char *contents);

/* Runs cliquescope-cli with the NULL-terminated arguments and returns its exit status. `out` and
 * `err` are nullable. */
int test_cli (char **out, char **err, ...) G_GNUC_NULL_TERMINATED;
/* Runs it with --json added, asserts that it succeeds and returns the object. Caller unrefs. */
JsonObject *test_cli_json (const char *command, ...) G_GNUC_NULL_TERMINATED;
