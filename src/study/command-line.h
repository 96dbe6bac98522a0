/* The command that repeats a run. */
#pragma once

#include "data/source.h"
#include "learn/run.h"

/* The name that stands for a table which was not read from a file. */
#define CS_STAND_IN_TABLE "data.csv"

/* One line for a POSIX shell. `source` holds the run's dataset. Caller frees. */
char *cs_command_line (const CsRun *run, const CsSource *source);
