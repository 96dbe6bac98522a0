/* The progress line, shown on standard error when that is a terminal. */
#pragma once

#include "base/job.h"

void cs_progress_show (CsJob *job);
/* Erases the line for good. Does nothing if none is shown. */
void cs_progress_hide (void);
/* Prints a line on standard error, above the progress line. */
void cs_progress_print_line (const char *line);
