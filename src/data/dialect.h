/* How the rows of a text are laid out, as told by its first lines. */
#pragma once

#include "data/import.h"
#include "data/split.h"
#include "data/table.h"

/* Appends one line of another syntax to `out` as delimited fields, without a line end. It runs on
 * several threads at once. */
typedef gboolean (*CsRewriteFunc) (CsSpan line, GString *out, gconstpointer data, GError **error);

typedef struct {
  CsReading reading;
  GPtrArray *names; /* of each column; empty where it has none */
  int n_required;   /* a shorter row is an error */
  gsize body;       /* the offset of the first row of data */
  char *header;     /* the line that is passed over if it comes again, or NULL */
  char delimiter;   /* of the text after any rewriting */
  CsRewriteFunc rewrite;
  gconstpointer rewrite_data;
} CsDialect;

/* Guesses what `import` leaves open from `head`, which is whole lines of valid UTF-8. */
gboolean cs_dialect_guess (CsDialect *dialect, GString *head, const CsImport *import,
                           GError **error);
void cs_dialect_clear (CsDialect *dialect);

/* Sets `out` to the rewritten `text`, line for line. After an error `out` ends in the bad line. */
gboolean cs_dialect_rewrite (const CsDialect *dialect, const GString *text, GString *out,
                             GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsDialect, cs_dialect_clear)
