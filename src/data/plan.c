#include "data/plan.h"

#include "base/error.h"
#include "base/random.h"
#include "data/bins.h"
#include "data/count-table.h"
#include "data/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* More distinct numbers than these are binned. Codes and scales are whole, so they get more room.
 */
#define MAX_FRACTION_STATES 10
/* With fewer rows, a column may be all different by chance. */
#define MIN_IDENTIFIER_ROWS 12

typedef struct {
  const CsTable *table;
  const CsImport *import;
  CsPlan *plans;
  CsProfile *profiles;
  const guint32 *weights;
  CsJob *job;
} Planner;

static gboolean
is_named (const CsColumn *column, const char *const *names)
{
  g_autofree char *lower = g_ascii_strdown (column->name, -1);

  return g_strv_contains (names, lower);
}

static gboolean
has_identifier_name (const CsColumn *column)
{
  static const char *const names[] = { "id", "index", "row", "no", "no.", "nr", "#", NULL };
  static const char *const endings[] = { "_id", " id", ".id", "-id", "Id", "ID" };

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (column->name, endings[i]))
      return TRUE;
  return is_named (column, names);
}

static gboolean
is_identifier (const CsColumn *column, const CsProfile *profile)
{
  double n = (double) profile->n_cells;

  if (profile->n_texts < profile->n_cells || n < 3)
    return FALSE;
  if (has_identifier_name (column))
    return TRUE;
  if (n < MIN_IDENTIFIER_ROWS)
    return FALSE;
  if (!cs_profile_is_numeric (profile) || profile->zero_padded)
    return TRUE;
  /* Measurements this close together would have met by chance. */
  return profile->whole && profile->greatest - profile->least < MAX (n, n * n / 20);
}

static CsReason
guess_reason (const CsTable *table, int c, const CsProfile *profile)
{
  const CsColumn *column = &table->columns[c];

  if (table->reading.format == CS_TABLE_MADE)
    return CS_REASON_NONE;
  if (profile->n_cells == 0)
    return CS_REASON_EMPTY;
  if (column->categorical)
    return profile->n_texts < CS_MAX_STATES ? CS_REASON_NONE : CS_REASON_FREE_TEXT;
  if (c == 0 && column->unnamed && table->reading.has_header && profile->n_texts == table->n_rows)
    return CS_REASON_ROW_NAMES;
  if (is_identifier (column, profile))
    return CS_REASON_IDENTIFIER;

  guint32 n_numbers = profile->n_texts - profile->n_words;
  gboolean are_codes = profile->whole && (profile->zero_padded || has_identifier_name (column));
  if (cs_profile_is_numeric (profile) && !are_codes)
    return n_numbers > (profile->whole ? CS_MAX_WHOLE_STATES : MAX_FRACTION_STATES)
               ? CS_REASON_MANY_NUMBERS
               : CS_REASON_NONE;
  if (profile->n_texts >= CS_MAX_STATES ||
      (profile->n_texts > CS_MAX_WHOLE_STATES && 2 * (gsize) profile->n_texts > profile->n_cells))
    return CS_REASON_FREE_TEXT;
  return CS_REASON_NONE;
}

static void
plan_column (gsize c, int worker, gpointer data)
{
  const Planner *planner = data;
  const CsColumn *column = &planner->table->columns[c];
  CsRole chosen = cs_import_get_column (planner->import, column->name).role;
  CsProfile *profile = &planner->profiles[c];
  CsPlan *plan = &planner->plans[c];

  cs_profile_init (profile, column, planner->import, planner->import->decimal_mark,
                   planner->table->reading.delimiter == ';' ? ',' : '.');
  plan->mark = profile->mark;
  plan->mark_in_doubt = profile->mark_in_doubt;
  plan->reason = chosen ? CS_REASON_CHOSEN : guess_reason (planner->table, (int) c, profile);
  plan->role = chosen                                   ? chosen
               : plan->reason == CS_REASON_NONE         ? CS_ROLE_STATES
               : plan->reason == CS_REASON_MANY_NUMBERS ? CS_ROLE_BINS
                                                        : CS_ROLE_IGNORED;
  cs_job_advance (planner->job, 1);
}

static gboolean
is_share (const Planner *planner, int c)
{
  return planner->plans[c].reason != CS_REASON_CHOSEN && planner->profiles[c].n_number_cells > 0 &&
         cs_column_is_share (&planner->table->columns[c]);
}

/* The variables other than `counts` are what a count table would be classified by. */
static gboolean
classifies (const Planner *planner, int c, int counts)
{
  const CsPlan *plan = &planner->plans[c];

  return c != counts && plan->role != CS_ROLE_IGNORED && !is_share (planner, c);
}

/* Whether the rows are at most `factor` times as many as their combinations of states. */
static gboolean
rows_are_distinct (const Planner *planner, int counts, guint factor)
{
  const CsTable *table = planner->table;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autofree guint64 *hashes = g_new0 (guint64, table->n_rows);

  for (int c = 0; c < table->n_columns; c++)
    for (gsize row = classifies (planner, c, counts) ? 0 : table->n_rows; row < table->n_rows;
         row++)
      hashes[row] = cs_mix64 (hashes[row] + 1 + cs_column_code (&table->columns[c], row));
  for (gsize row = 0; row < table->n_rows; row++)
    g_hash_table_add (seen, GSIZE_TO_POINTER (hashes[row]));
  return table->n_rows <= (gsize) factor * g_hash_table_size (seen);
}

/* A count table lists each combination of states once, and most of them. A list of cases has
 * repeats, or else so many columns that it holds few of the combinations. */
static gboolean
is_count_table (const Planner *planner, int counts, CsCountName name)
{
  const CsTable *table = planner->table;
  const CsProfile *profile = &planner->profiles[counts];
  gboolean countable = profile->whole && profile->least >= 0 && profile->n_words == 0;
  gboolean has_measurements = FALSE;
  double n_combinations = 1;

  if (name == CS_SURELY_COUNTS && countable)
    return TRUE;
  for (int c = 0; c < table->n_columns; c++) {
    if (!classifies (planner, c, counts))
      continue;
    n_combinations *= MAX (planner->profiles[c].n_texts, 1);
    has_measurements = has_measurements || planner->plans[c].role == CS_ROLE_BINS;
  }
  gboolean full = n_combinations <= 3.0 * (double) table->n_rows;
  gboolean plain = countable && !has_measurements;
  if (name == CS_MAYBE_COUNTS)
    return countable && full && profile->greatest > 1 && rows_are_distinct (planner, counts, 1);
  /* Tables that were joined list a combination a few times. */
  return (full || plain) && rows_are_distinct (planner, counts, plain ? 3 : 1);
}

static void
set_shares_aside (const Planner *planner, int counts)
{
  for (int c = 0; c < planner->table->n_columns; c++)
    if (c != counts && is_share (planner, c))
      planner->plans[c] =
          (CsPlan){ CS_ROLE_IGNORED, CS_REASON_SHARE, .mark = planner->plans[c].mark };
}

/* 1,234 is a count of cases rather than a fraction of one. */
static void
prefer_whole_numbers (const Planner *planner, int c)
{
  CsProfile *profile = &planner->profiles[c];
  char other = profile->mark == '.' ? ',' : '.';

  if (!profile->mark_in_doubt || profile->whole)
    return;
  cs_profile_clear (profile);
  cs_profile_init (profile, &planner->table->columns[c], planner->import, other, other);
}

static void
find_counts (const Planner *planner)
{
  const CsTable *table = planner->table;
  CsCountName best_name = CS_NOT_COUNTS;
  int best = -1;

  for (int c = 0; c < table->n_columns; c++) {
    const CsPlan *plan = &planner->plans[c];
    CsCountName name = cs_column_judge_name (&table->columns[c]);

    if (plan->role == CS_ROLE_COUNTS) {
      prefer_whole_numbers (planner, c);
      planner->plans[c].mark = planner->profiles[c].mark;
      set_shares_aside (planner, c);
      return;
    }
    if (name && name >= best_name && plan->reason != CS_REASON_CHOSEN && table->n_columns > 1 &&
        2 * planner->profiles[c].n_number_cells > table->n_rows) {
      best = c;
      best_name = name;
    }
  }
  if (best < 0 || planner->import->no_counts)
    return;

  CsPlan *plan = &planner->plans[best];
  prefer_whole_numbers (planner, best);
  plan->mark = planner->profiles[best].mark;
  if (!is_count_table (planner, best, best_name)) {
    plan->like_counts = planner->profiles[best].whole && planner->profiles[best].greatest > 1;
    return;
  }
  plan->role = CS_ROLE_COUNTS;
  plan->reason = CS_REASON_COUNT_TABLE;
  set_shares_aside (planner, best);

  /* A table of one variable has each of its states once. */
  CsPlan *other = &planner->plans[1 - MIN (best, 1)];
  if (table->n_columns == 2 && other->reason == CS_REASON_IDENTIFIER &&
      table->n_rows < CS_MAX_STATES)
    *other = (CsPlan){ .role = CS_ROLE_STATES, .mark = other->mark };
}

static gboolean
read_weights (const CsColumn *column, char mark, gsize n_rows, guint32 *weights, GError **error)
{
  g_autofree double *numbers = g_new0 (double, column->texts.n_texts);
  double sum = 0;

  for (guint32 i = 0; i < column->texts.n_texts; i++)
    if (!cs_text_to_number (cs_dictionary_text (&column->texts, i), mark, &numbers[i]))
      numbers[i] = -1;
  for (gsize row = 0; row < n_rows; row++) {
    double number = numbers[cs_column_code (column, row)];

    if (number < 0 || number != floor (number)) {
      g_autofree char *text = cs_text_excerpt (cs_column_cell (column, row));

      return cs_fail (
          error, CS_ERROR_INPUT,
          _ ("The column “%s” counts cases, but row %'.0f of the data has “%s” there, which is not a whole number of them"),
          column->name, (double) row + 1, text);
    }
    sum += number;
    if (sum > CS_MAX_CASES)
      return cs_fail (error, CS_ERROR_LIMIT,
                      _ ("The counts in “%s” add up to more than the limit of %'d cases"),
                      column->name, CS_MAX_CASES);
    weights[row] = (guint32) number;
  }
  return TRUE;
}

gboolean
cs_plans_read_weights (const CsTable *table, const CsPlan *plans, guint32 **weights, GError **error)
{
  g_autofree guint32 *found = NULL;

  for (int c = 0; c < table->n_columns; c++) {
    if (plans[c].role != CS_ROLE_COUNTS)
      continue;
    if (found)
      return cs_fail (error, CS_ERROR_INPUT, _ ("Only one column can count the cases"));
    found = g_new (guint32, table->n_rows + 1);
    if (!read_weights (&table->columns[c], plans[c].mark, table->n_rows, found, error))
      return FALSE;
  }
  *weights = g_steal_pointer (&found);
  return TRUE;
}

static void
cut_column (gsize c, int worker, gpointer data)
{
  const Planner *planner = data;
  const CsColumn *column = &planner->table->columns[c];
  const CsProfile *profile = &planner->profiles[c];
  CsPlan *plan = &planner->plans[c];

  if (plan->role != CS_ROLE_BINS)
    return;

  CsColumnChoice choice = cs_import_get_column (planner->import, column->name);
  if (choice.binning == CS_BINNING_CUTS) {
    plan->cuts = choice.cuts;
  } else if (choice.binning == CS_BINNING_WIDTH) {
    plan->cuts = cs_bins_by_width (profile->least, profile->greatest, choice.n_bins);
  } else {
    g_autoptr (GArray) tallies =
        cs_bins_tally (column, profile, planner->weights, planner->table->n_rows);

    plan->cuts = cs_bins_by_frequency (tallies, choice.n_bins);
  }
}

static gboolean
check_choices (const Planner *planner, GError **error)
{
  const CsTable *table = planner->table;
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init (&iter, planner->import->columns);
       g_hash_table_iter_next (&iter, &name, NULL);) {
    int c = cs_table_find (table, name);

    if (c < 0)
      return cs_fail (error, CS_ERROR_INPUT, _ ("There is no column named “%s”"), (char *) name);
    if (planner->plans[c].role == CS_ROLE_BINS && planner->profiles[c].n_number_cells == 0)
      return cs_fail (error, CS_ERROR_INPUT, _ ("The column “%s” has no numbers to put in bins"),
                      (char *) name);
  }
  return TRUE;
}

static gboolean
plan_all (Planner *planner, GError **error)
{
  int n_columns = planner->table->n_columns;
  g_autofree guint32 *weights = NULL;

  cs_job_begin (planner->job, _ ("Examining the columns"), n_columns);
  cs_job_parallel (planner->job, n_columns, plan_column, planner);
  if (!cs_job_check (planner->job, error) || !check_choices (planner, error))
    return FALSE;
  find_counts (planner);
  if (!cs_plans_read_weights (planner->table, planner->plans, &weights, error))
    return FALSE;
  planner->weights = weights;
  cs_job_parallel (planner->job, n_columns, cut_column, planner);
  return cs_job_check (planner->job, error);
}

CsPlan *
cs_plans_make (const CsTable *table, const CsImport *import, CsJob *job, GError **error)
{
  g_autofree CsPlan *plans = g_new0 (CsPlan, table->n_columns);
  g_autofree CsProfile *profiles = g_new0 (CsProfile, table->n_columns);
  Planner planner = { table, import, plans, profiles, NULL, job };
  gboolean done = plan_all (&planner, error);

  for (int c = 0; c < table->n_columns; c++)
    cs_profile_clear (&profiles[c]);
  return done ? g_steal_pointer (&plans) : NULL;
}
