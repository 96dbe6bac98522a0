#include "data/pieces.h"

#include "data/split.h"
#include "data/text.h"

#include <glib/gi18n.h>

typedef struct {
  const GPtrArray *pieces;
  CsDictionary *const *fields;
  int n_workers;
  CsTable *table;
  CsJob *job;
} Join;

/* One worker's numbers for the fields of a column → the numbers of their texts. */
typedef struct {
  guint32 *to;
  guint32 n;
} Map;

/* Texts are numbered in the order of the file, whichever worker met them. */
static void
gather_texts (const Join *join, int c, Map *maps)
{
  g_autoptr (GString) text = g_string_new (NULL);
  CsDictionary *texts = &join->table->columns[c].texts;
  guint32 most = 0;

  for (int w = 0; w < join->n_workers; w++)
    most = MAX (most, join->fields[w] ? join->fields[w][c].n_texts : 0);
  cs_dictionary_reserve (texts, most);
  for (guint p = 0; p < join->pieces->len && !cs_job_stopped (join->job); p++) {
    const CsPiece *piece = join->pieces->pdata[p];

    if (piece->n_rows == 0)
      continue;
    const CsDictionary *fields = &join->fields[piece->worker][c];
    Map *map = &maps[piece->worker];
    if (!map->to)
      map->to = g_new (guint32, fields->n_texts);
    for (; map->n < piece->n_texts[c]; map->n++) {
      const char *field = cs_dictionary_text (fields, map->n);

      cs_span_read ((CsSpan){ field, strlen (field) }, text);
      map->to[map->n] = cs_dictionary_add (texts, text->str, text->len, fields->counts[map->n]);
    }
  }
}

static int
compare_texts (gconstpointer a, gconstpointer b, gpointer texts)
{
  return cs_text_compare (cs_dictionary_text (texts, *(const guint32 *) a),
                          cs_dictionary_text (texts, *(const guint32 *) b));
}

/* With its texts in the order of states, a column's codes can serve the dataset without a copy. */
static void
sort_texts (CsDictionary *texts, Map *maps, int n_maps)
{
  CsDictionary sorted = { 0 };
  guint32 order[CS_MAX_STATES];
  guint32 rank[CS_MAX_STATES];

  for (guint32 i = 0; i < texts->n_texts; i++)
    order[i] = i;
  g_qsort_with_data (order, (int) texts->n_texts, sizeof *order, compare_texts, texts);
  for (guint32 i = 0; i < texts->n_texts; i++) {
    const char *text = cs_dictionary_text (texts, order[i]);

    rank[order[i]] = cs_dictionary_add (&sorted, text, strlen (text), texts->counts[order[i]]);
  }
  for (Map *map = maps; map < maps + n_maps; map++)
    for (guint32 i = 0; i < map->n; i++)
      map->to[i] = rank[map->to[i]];
  cs_dictionary_clear (texts);
  *texts = sorted;
}

static void
recode (const CsPiece *piece, int c, const guint32 *to, void *codes, int width)
{
  const guint8 *from = piece->codes[c];
  int from_width = cs_code_width (piece->n_texts[c]);
  guint32 n_rows = piece->n_rows;

  if (width == 1 && from_width == 1) {
    for (guint32 row = 0; row < n_rows; row++)
      ((guint8 *) codes)[row] = to[from[row]];
    return;
  }
  for (guint32 row = 0; row < n_rows; row++)
    cs_codes_set (codes, width, row, to[cs_codes_get (from, from_width, row)]);
}

static void
join_column (gsize c, int worker, gpointer data)
{
  const Join *join = data;
  CsColumn *column = &join->table->columns[c];
  g_autofree Map *maps = g_new0 (Map, join->n_workers);

  gather_texts (join, (int) c, maps);
  for (int w = 0; w < join->n_workers; w++)
    if (join->fields[w])
      cs_dictionary_clear (&join->fields[w][c]);
  if (column->texts.n_texts <= CS_MAX_STATES)
    sort_texts (&column->texts, maps, join->n_workers);
  cs_dictionary_freeze (&column->texts);

  column->width = cs_code_width (column->texts.n_texts);
  column->codes = g_malloc_n (join->table->n_rows + 1, column->width);
  guint8 *next = column->codes;
  for (guint p = 0; p < join->pieces->len && !cs_job_stopped (join->job); p++) {
    const CsPiece *piece = join->pieces->pdata[p];

    if (piece->n_rows > 0)
      recode (piece, (int) c, maps[piece->worker].to, next, column->width);
    next += (gsize) piece->n_rows * column->width;
  }
  for (int w = 0; w < join->n_workers; w++)
    g_free (maps[w].to);
  cs_job_advance (join->job, 1);
}

CsTable *
cs_pieces_join (const GPtrArray *pieces, CsDictionary *const *fields, int n_workers, int n_columns,
                CsJob *job, GError **error)
{
  gsize n_rows = 0;

  for (guint p = 0; p < pieces->len; p++)
    n_rows += ((const CsPiece *) pieces->pdata[p])->n_rows;

  g_autoptr (CsTable) table = cs_table_new (n_columns, n_rows);
  Join join = { pieces, fields, n_workers, table, job };
  cs_job_begin (job, _ ("Gathering the columns"), n_columns);
  cs_job_parallel (job, n_columns, join_column, &join);
  return cs_job_check (job, error) ? g_steal_pointer (&table) : NULL;
}
