/* What a result has beyond its graph: local structure, hidden variables, link probabilities or a
 * mixture's trees. */
#pragma once

#include "cli/cli.h"
#include "learn/run.h"

/* Prints them, or adds them to the JSON object. Does nothing for a finished run without any. */
void cs_cli_report_particulars (const CsCli *cli, const CsRun *run);
