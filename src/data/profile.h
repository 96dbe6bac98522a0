/* What the texts of a column are like. Those that mean missing, or never occur, are left out. */
#pragma once

#include "data/import.h"
#include "data/table.h"

typedef struct {
  gsize n_cells;
  gsize n_number_cells;
  guint32 n_texts;
  guint32 n_words; /* texts that are not numbers; the count stops above CS_MAX_STATES */
  char mark;
  gboolean mark_in_doubt; /* the numbers read differently under the other decimal mark */
  gboolean whole;
  gboolean zero_padded; /* as codes are: 007 */
  double least;
  double greatest;
  double *numbers; /* for each text of the column; NAN where it is none */
} CsProfile;

/* `mark` 0 picks the decimal mark under which more texts are numbers, and else `usual_mark`. */
void cs_profile_init (CsProfile *profile, const CsColumn *column, const CsImport *import, char mark,
                      char usual_mark);
void cs_profile_clear (CsProfile *profile);

/* Whether the column is mostly numbers, with few enough words to make each a state. */
gboolean cs_profile_is_numeric (const CsProfile *profile);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsProfile, cs_profile_clear)
