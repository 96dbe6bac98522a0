/* The user's choices on reading a table and turning its columns into variables. A zero means that
 * the choice is left to the program. The struct owns everything that it points to. */
#pragma once

#include <glib.h>

#define CS_DEFAULT_BINS 3
#define CS_MAX_BINS 64

/* A column with more different whole numbers is put in bins. */
#define CS_MAX_WHOLE_STATES 24

typedef enum {
  CS_HEADER_GUESS,
  CS_HEADER_PRESENT,
  CS_HEADER_ABSENT,
} CsHeader;

typedef enum {
  CS_MISSING_STATE,    /* missing is a state of its own */
  CS_MISSING_DROP,     /* each row with a missing value is left out */
  CS_MISSING_ESTIMATE, /* a state while searching; networks are then fitted by EM */
} CsMissingPolicy;

typedef enum {
  CS_ROLE_GUESS,
  CS_ROLE_STATES,  /* a variable with one state for each text */
  CS_ROLE_BINS,    /* a variable with one state for each range of numbers */
  CS_ROLE_COUNTS,  /* the number of cases that each row stands for */
  CS_ROLE_IGNORED, /* set aside */
} CsRole;

typedef enum {
  CS_BINNING_DEFAULT,
  CS_BINNING_FREQUENCY,
  CS_BINNING_WIDTH,
  CS_BINNING_CUTS,
} CsBinning;

/* Bin i holds the numbers from cuts[i - 1] up to, but without, cuts[i]. */
typedef struct {
  int n;
  double at[CS_MAX_BINS - 1]; /* ascending */
} CsCuts;

typedef struct {
  CsRole role;
  CsBinning binning;
  int n_bins;
  CsCuts cuts;         /* for CS_BINNING_CUTS */
  gboolean merge_case; /* texts that differ only in letter case are one state */
} CsColumnChoice;

typedef struct {
  /* Reading: a change to these needs the file again. */
  char *encoding; /* NULL is UTF-8 */
  char *sheet;    /* a name, or a number from 1 */
  char delimiter; /* a space stands for any run of spaces and tabs */
  CsHeader header;
  int first_line; /* the line on which the table starts, from 1 */

  /* Interpreting. */
  GStrv missing; /* the texts that mean missing; NULL is empty, ? and NA */
  CsMissingPolicy policy;
  char decimal_mark;
  gboolean no_counts;  /* no column is guessed to count the cases */
  CsColumnChoice all;  /* binning, n_bins and merge_case for columns that do not say */
  GHashTable *columns; /* column name → CsColumnChoice */
} CsImport;

CsImport *cs_import_new (void);
/* `import` NULL gives the defaults. */
CsImport *cs_import_copy (const CsImport *import);
void cs_import_free (CsImport *import);

/* The choice for the column `name`, to be changed in place. */
CsColumnChoice *cs_import_edit_column (CsImport *import, const char *name);
/* The choice that applies to it: its binning and number of bins are never left open. */
CsColumnChoice cs_import_get_column (const CsImport *import, const char *name);

const char *const *cs_import_get_missing (const CsImport *import);
gboolean cs_import_reads_alike (const CsImport *a, const CsImport *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsImport, cs_import_free)
