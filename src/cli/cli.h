/* What the commands of cliquescope-cli share. */
#pragma once

#include "base/job.h"

#include <json-glib/json-glib.h>

typedef struct _CsCommand CsCommand;

typedef struct {
  const CsCommand *command;
  int argc; /* the command's name, then its arguments */
  char **argv;
  GOptionContext *context; /* a command adds its own option groups before cs_cli_parse() */
  gboolean json;           /* --json */
  GStrv outputs;           /* each -o; NULL when there is none */
  guint64 seed;            /* --seed */
  CsJob *job;           /* has --threads, is stopped by Ctrl-C, and shows progress on a terminal */
  JsonBuilder *builder; /* inside the object that --json prints when the command succeeds */
} CsCli;

struct _CsCommand {
  const char *name;
  const char *arguments; /* "DATA"; marked with N_() */
  const char *summary;   /* marked with N_() */
  gboolean writes;       /* whether it takes -o */
  /* The exit status is 2 after CS_ERROR_USAGE or G_OPTION_ERROR, and 1 after any other error. */
  gboolean (*run) (CsCli *cli, GError **error);
};

/* Parses the common options and `entries` (nullable), and checks the number of other arguments,
 * which are left in argv[1] onwards. The option fields and the job are valid after it. */
gboolean cs_cli_parse (CsCli *cli, const GOptionEntry *entries, int min_arguments,
                       int max_arguments, GError **error);

/* How many of the outputs are this existing file. */
int cs_cli_count_outputs (const CsCli *cli, const char *path);

void cs_cli_clear (CsCli *cli);

/* The readable summary, on standard output. Prints nothing under --json. */
void cs_cli_print (const CsCli *cli, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* One line on standard error. */
void cs_cli_notice (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* One line for each string. */
void cs_cli_notices (const GPtrArray *notices);

/* Each is in the file of its name. */
extern const CsCommand cs_command_learn, cs_command_inspect, cs_command_scan, cs_command_generate,
    cs_command_sample, cs_command_compare, cs_command_query, cs_command_convert,
    cs_command_experiment, cs_command_bootstrap, cs_command_validate, cs_command_complete,
    cs_command_lab;
extern const CsCommand cs_command_lesson;
extern const CsCommand cs_command_example;
