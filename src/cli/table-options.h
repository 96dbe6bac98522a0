/* The import options of every command that takes DATA, and the opening of that argument. */
#pragma once

#include "cli/cli.h"
#include "study/study.h"

typedef struct _CsTableOptions CsTableOptions;

/* Call it before cs_cli_parse(). The option context owns the result. */
CsTableOptions *cs_table_options_add (CsCli *cli);

/* Opens a table or the data of a study, or standard input for "-". Prints the notices, and adds
 * them to the JSON object as "notices" the first time that it is called. */
CsSource *cs_table_options_open (CsTableOptions *options, CsCli *cli, const char *argument,
                                 GError **error);
/* The study whose data was opened last; NULL if that was a table. */
const CsStudy *cs_table_options_get_study (const CsTableOptions *options);
