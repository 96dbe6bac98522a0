#include "data/overview.h"

#include "data/notices.h"
#include "data/summary.h"
#include "data/text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_LISTED_STATES 12

static void
count_column (gsize c, int worker, gpointer data)
{
  const CsOverview *overview = data;
  const CsDataset *dataset = overview->source->dataset;
  CsOutcome *outcome = &overview->outcomes[c];
  guint64 counts[CS_MAX_STATES];

  if (!outcome->variable)
    return;
  cs_dataset_count_states (dataset, (int) (outcome->variable - dataset->domain->variables), counts);
  outcome->counts = g_memdup2 (counts, outcome->variable->n_states * sizeof *counts);
}

CsOverview *
cs_overview_new (CsSource *source, CsJob *job)
{
  g_autoptr (CsOverview) overview = g_atomic_rc_box_new (CsOverview);
  const CsVariable *next = source->dataset->domain->variables;

  *overview = (CsOverview){ cs_source_ref (source), g_new0 (CsOutcome, source->table->n_columns) };
  for (int c = 0; c < source->table->n_columns; c++)
    if (cs_plan_makes_variable (&source->plans[c]))
      overview->outcomes[c].variable = next++;
  cs_job_parallel (job, source->table->n_columns, count_column, overview);
  return cs_job_stopped (job) ? NULL : g_steal_pointer (&overview);
}

CsOverview *
cs_overview_ref (CsOverview *overview)
{
  return g_atomic_rc_box_acquire (overview);
}

static void
overview_clear (gpointer data)
{
  CsOverview *overview = data;

  for (int c = 0; c < overview->source->table->n_columns; c++)
    g_free (overview->outcomes[c].counts);
  g_free (overview->outcomes);
  cs_source_unref (overview->source);
}

void
cs_overview_unref (CsOverview *overview)
{
  g_atomic_rc_box_release_full (overview, overview_clear);
}

static int
count_named_states (const CsVariable *variable)
{
  return variable->n_states - (variable->missing >= 0);
}

char *
cs_overview_describe_role (const CsOverview *overview, int column)
{
  const CsVariable *variable = overview->outcomes[column].variable;
  const CsPlan *plan = &overview->source->plans[column];
  int n = plan->role == CS_ROLE_BINS ? plan->cuts.n + 1
          : variable                 ? count_named_states (variable)
                                     : 0;

  if (!variable)
    return g_strdup (plan->role == CS_ROLE_COUNTS ? _ ("Case counts") : _ ("Set aside"));
  if (plan->role == CS_ROLE_BINS)
    return g_strdup_printf (ngettext ("%d bin", "%d bins", n), n);
  return g_strdup_printf (ngettext ("%d state", "%d states", n), n);
}

char *
cs_overview_describe_states (const CsOverview *overview, int column)
{
  const CsVariable *variable = overview->outcomes[column].variable;
  const guint64 *counts = overview->outcomes[column].counts;

  if (!variable)
    return g_strdup (cs_reason_describe (overview->source->plans[column].reason));

  GString *text = g_string_new (NULL);
  int n_more = count_named_states (variable) - MAX_LISTED_STATES;
  for (int s = 0, n_listed = 0; s < variable->n_states && n_listed < MAX_LISTED_STATES; s++) {
    g_autofree char *state = cs_text_excerpt (variable->states[s]);

    if (s != variable->missing)
      g_string_append_printf (text, "%s%s (%'.0f)", n_listed++ ? ", " : "", state,
                              (double) counts[s]);
  }
  if (n_more > 0)
    g_string_append_printf (text, ngettext (" and %'d more", " and %'d more", n_more), n_more);
  if (variable->missing >= 0)
    g_string_append_printf (text, _ ("; missing: %'.0f"), (double) counts[variable->missing]);
  return g_string_free (text, FALSE);
}

gboolean
cs_overview_is_missing (const CsOverview *overview, int column, gsize row)
{
  return g_strv_contains (cs_import_get_missing (overview->source->import),
                          cs_column_cell (&overview->source->table->columns[column], row));
}

int
cs_overview_find_bin (const CsOverview *overview, int column, gsize row)
{
  const CsPlan *plan = &overview->source->plans[column];
  const char *text = cs_column_cell (&overview->source->table->columns[column], row);
  double number = 0;

  if (plan->role != CS_ROLE_BINS || cs_overview_is_missing (overview, column, row) ||
      !cs_text_to_number (text, plan->mark, &number))
    return -1;
  return cs_bins_find (&plan->cuts, number);
}

GArray *
cs_source_tally (const CsSource *source, int column)
{
  const CsTable *table = source->table;
  g_autofree guint32 *weights = NULL;
  g_auto (CsProfile) profile;

  cs_profile_init (&profile, &table->columns[column], source->import, source->plans[column].mark,
                   '.');
  cs_plans_read_weights (table, source->plans, &weights, NULL);

  GArray *tally = cs_bins_tally (&table->columns[column], &profile, weights, table->n_rows);
  for (guint i = 1; i < tally->len; i++)
    g_array_index (tally, CsTally, i).n_cases += g_array_index (tally, CsTally, i - 1).n_cases;
  return tally;
}

/* The first entry that reaches either bound, or the length. */
static guint
search (const GArray *tally, double number, double n_cases)
{
  guint low = 0;

  for (guint high = tally->len; low < high;) {
    guint middle = low + (high - low) / 2;
    const CsTally *entry = &g_array_index (tally, CsTally, middle);

    if (entry->number >= number || (double) entry->n_cases >= n_cases)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

guint64
cs_tally_below (const GArray *tally, double limit)
{
  guint index = search (tally, limit, INFINITY);

  return index > 0 ? g_array_index (tally, CsTally, index - 1).n_cases : 0;
}

double
cs_tally_quantile (const GArray *tally, double share)
{
  guint index = search (tally, INFINITY, share * (double) cs_tally_below (tally, INFINITY));

  return g_array_index (tally, CsTally, MIN (index, tally->len - 1)).number;
}
