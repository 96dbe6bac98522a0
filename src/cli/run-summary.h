/* A finished run, for a reader at the terminal. */
#pragma once

#include "cli/cli.h"
#include "learn/run.h"

/* `control` is nullable. With `passes`, lists each of them first. */
void cs_cli_print_run (const CsCli *cli, const CsRun *run, const CsNetwork *control,
                       gboolean passes);
