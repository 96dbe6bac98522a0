/* Import choices as named options with text values: the form that the command line takes, and
 * that study files keep. */
#pragma once

#include "data/import.h"

typedef struct {
  const char *name;
  const char *argument;    /* NULL for a flag; marked with N_() */
  const char *description; /* marked with N_() */
} CsImportOption;

/* Ends with a NULL name. */
extern const CsImportOption cs_import_options[];

/* Applies "--name" or "--name=value", as cs_import_to_arguments() writes them. Fails with
 * CS_ERROR_USAGE. */
gboolean cs_import_apply_argument (CsImport *import, const char *argument, GError **error);

/* A list of texts with commas between, as --missing takes it. Caller frees. */
GStrv cs_import_split_list (const char *list);
char *cs_import_join_list (const char *const *texts);
/* Reads ascending numbers with commas between. */
gboolean cs_cuts_parse (CsCuts *cuts, const char *list, GError **error);
char *cs_cuts_to_text (const CsCuts *cuts);
