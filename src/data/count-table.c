#include "data/count-table.h"

#include "base/random.h"
#include "data/text.h"

/* Each kind of margin costs a pass over the table. */
#define MAX_MARGIN_KINDS 256
#define MAX_CLASSIFIERS 64

static gboolean
name_matches (const CsColumn *column, const char *pattern)
{
  return !column->categorical &&
         g_regex_match_simple (pattern, column->name, G_REGEX_CASELESS | G_REGEX_ANCHORED, 0);
}

CsCountName
cs_column_judge_name (const CsColumn *column)
{
  static const char *const sure[] = { "freq", "freq.", "freqs", "_freq_", NULL };
  static const char *const likely[] = { "count",     "counts",      "_count_",
                                        "frequency", "frequencies", NULL };
  static const char *const maybe[] = { "n",        "cases",      "weight",     "weights", "wt",
                                       "number",   "num",        "total",      "size",    "anzahl",
                                       "effectif", "häufigkeit", "frecuencia", NULL };
  static const char *const endings[] = { "cases",       "count",        "people", "persons",
                                         "respondents", "observations", "obs",    "records",
                                         "patients",    "subjects" };
  g_autofree char *name = g_ascii_strdown (column->name, -1);

  if (column->categorical)
    return CS_NOT_COUNTS;
  if (g_strv_contains (sure, name))
    return CS_SURELY_COUNTS;
  if (g_strv_contains (likely, name))
    return CS_LIKELY_COUNTS;
  if (g_strv_contains (maybe, name))
    return CS_MAYBE_COUNTS;
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (name, endings[i]) &&
        name_matches (column, "(number|num|no|n|count|#|case|record)[\\W_]*(of)?[\\W_]*[a-z]+$"))
      return CS_MAYBE_COUNTS;
  return CS_NOT_COUNTS;
}

gboolean
cs_column_is_share (const CsColumn *column)
{
  return name_matches (column,
                       "(?:(percent(?:age)?|prozent|pct|%|prop(?:ortion)?|share|cum(?:ulative)?|"
                       "rel(?:ative)?)|valid|row|col(?:umn)?|total|of|freq(?:uency)?|count|n|"
                       "[\\W_])++$(?(1)|(?!))");
}

gboolean
cs_text_is_total (const char *text)
{
  static const char *const words[] = { "total",    "totals", "total:", "grand total",
                                       "subtotal", "sum",    "gesamt", "summe" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return TRUE;
  return FALSE;
}

typedef struct {
  const CsTable *table;
  const CsColumn *classifiers[MAX_CLASSIFIERS];
  int n_classifiers;
  double *counts; /* for each row */
  guint64 *spans; /* for each row, a bit for each classifier that it sums over */
} Margins;

/* The column with the likeliest name, or NULL. */
static const CsColumn *
find_count_column (const CsTable *table)
{
  CsCountName best_name = CS_MAYBE_COUNTS;
  const CsColumn *best = NULL;

  for (const CsColumn *column = table->columns; column < table->columns + table->n_columns;
       column++) {
    CsCountName name = cs_column_judge_name (column);

    if (name >= best_name) {
      best = column;
      best_name = name;
    }
  }
  return best;
}

static gboolean
find_classifiers (Margins *margins, const CsColumn *counts)
{
  const CsTable *table = margins->table;

  for (const CsColumn *column = table->columns; column < table->columns + table->n_columns;
       column++) {
    gboolean names_rows = column == table->columns && !*column->name && table->reading.has_header;

    if (column == counts || names_rows || cs_column_is_share (column))
      continue;
    if (margins->n_classifiers == MAX_CLASSIFIERS)
      return FALSE;
    margins->classifiers[margins->n_classifiers++] = column;
  }
  return margins->n_classifiers > 0;
}

static gboolean
names_margin (const char *text)
{
  return *text && strchr ("TtGgSsA(", *text) &&
         (cs_text_is_total (text) || g_str_equal (text, "All") || g_str_equal (text, "(all)"));
}

/* Rules out most tables by their texts, without a pass over the rows. */
static gboolean
may_have_margins (const Margins *margins)
{
  int n_with_blanks = 0;

  for (int i = 0; i < margins->n_classifiers; i++) {
    const CsDictionary *texts = &margins->classifiers[i]->texts;

    for (guint32 t = 0; t < texts->n_texts; t++) {
      if (names_margin (cs_dictionary_text (texts, t)))
        return TRUE;
      n_with_blanks += !*cs_dictionary_text (texts, t);
    }
  }
  return n_with_blanks == margins->n_classifiers;
}

/* An empty cell may be a missing value. It spans its column in a row with a word such as Total, in
 * a row with nothing else, and anywhere once `blanks_span`. Returns whether any row spans. */
static gboolean
mark_spans (const Margins *margins, gboolean blanks_span)
{
  guint64 all = G_MAXUINT64 >> (64 - margins->n_classifiers);
  gboolean found = FALSE;
  gboolean has_grand_total = FALSE;

  for (gsize row = 0; row < margins->table->n_rows; row++) {
    guint64 totals = 0;
    guint64 blanks = 0;

    for (int i = 0; i < margins->n_classifiers; i++) {
      const char *text = cs_column_cell (margins->classifiers[i], row);

      blanks |= (guint64) !*text << i;
      totals |= (guint64) names_margin (text) << i;
    }
    margins->spans[row] = totals || blanks == all || blanks_span ? totals | blanks : 0;
    found = found || margins->spans[row];
    has_grand_total = has_grand_total || margins->spans[row] == all;
  }
  return blanks_span ? has_grand_total : found;
}

static gpointer
key_of (const Margins *margins, gsize row, guint64 span)
{
  guint64 hash = 0;

  for (int i = 0; i < margins->n_classifiers; i++)
    if (!(span >> i & 1))
      hash = cs_mix64 (hash + 1 + cs_column_code (margins->classifiers[i], row));
  return GSIZE_TO_POINTER (hash);
}

/* Whether each row with this `span` is the sum of its ordinary rows. Sets `*adds` if any has
 * several. */
static gboolean
span_adds_up (const Margins *margins, guint64 span, gboolean *adds)
{
  g_autoptr (GHashTable) sums = g_hash_table_new (NULL, NULL);
  gsize n_rows = margins->table->n_rows;

  for (gsize row = 0; row < n_rows; row++) {
    if (margins->spans[row])
      continue;

    gpointer key = key_of (margins, row, span);
    gsize sum = GPOINTER_TO_SIZE (g_hash_table_lookup (sums, key));
    *adds = *adds || (sum > 0 && margins->counts[row] > 0);
    g_hash_table_insert (sums, key, GSIZE_TO_POINTER (sum + (gsize) margins->counts[row]));
  }
  for (gsize row = 0; row < n_rows; row++)
    if (margins->spans[row] == span &&
        GPOINTER_TO_SIZE (g_hash_table_lookup (sums, key_of (margins, row, span))) !=
            (gsize) margins->counts[row])
      return FALSE;
  return TRUE;
}

static gboolean
all_add_up (const Margins *margins)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  gboolean adds = FALSE;

  for (gsize row = 0; row < margins->table->n_rows; row++)
    if (margins->spans[row] && g_hash_table_add (seen, &margins->spans[row]) &&
        (g_hash_table_size (seen) > MAX_MARGIN_KINDS ||
         !span_adds_up (margins, margins->spans[row], &adds)))
      return FALSE;
  return adds;
}

static gboolean
read_count (const char *text, double *count)
{
  for (const char *mark = ".,"; *mark; mark++)
    if (cs_text_to_number (text, *mark, count) && *count >= 0 && *count <= CS_MAX_CASES &&
        *count == (int) *count)
      return TRUE;
  return FALSE;
}

static int
drop_rows (CsTable *table, const guint64 *spans)
{
  gsize n_before = table->n_rows;

  for (CsColumn *column = table->columns; column < table->columns + table->n_columns; column++) {
    table->n_rows = 0;
    for (gsize row = 0; row < n_before; row++)
      if (!spans[row])
        cs_codes_set (column->codes, column->width, table->n_rows++, cs_column_code (column, row));
    cs_column_count_texts (column, table->n_rows);
  }
  return (int) (n_before - table->n_rows);
}

int
cs_table_drop_margins (CsTable *table)
{
  const CsColumn *column = find_count_column (table);
  Margins margins = { table };

  if (!column || !find_classifiers (&margins, column) || !may_have_margins (&margins))
    return 0;

  g_autofree double *counts = margins.counts = g_new (double, table->n_rows + 1);
  g_autofree guint64 *spans = margins.spans = g_new (guint64, table->n_rows + 1);
  for (gsize row = 0; row < table->n_rows; row++)
    if (!read_count (cs_column_cell (column, row), &counts[row]))
      return 0;
  for (int blanks_span = TRUE; blanks_span >= FALSE; blanks_span--)
    if (mark_spans (&margins, blanks_span) && all_add_up (&margins))
      return drop_rows (table, spans);
  return 0;
}
