/* A fuzz target is a file fuzz-NAME.c that defines fuzz_one(). Built with clang and
 * -fsanitize=fuzzer-no-link it runs under libFuzzer. In every build the test replay-NAME gives it
 * each file of inputs/NAME/: the seeds, and the inputs that once failed. */
#pragma once

#include <glib.h>

/* Any warning is fatal. */
void fuzz_one (GBytes *input);

/* Asserts that there is a result or else an error, with a message in valid UTF-8. */
static inline void
fuzz_check_outcome (gconstpointer result, const GError *error)
{
  g_assert_true (!result != !error);
  g_assert_true (!error || g_utf8_validate (error->message, -1, NULL));
}
