#include "model/em/cases.h"

#include "base/error.h"
#include "base/random.h"
#include "model/factor.h"

#include <glib/gi18n.h>

#define MAX_VALUES 5e8
#define CHUNK 4096
/* Up to this many cells, missing states included, a table is left to the counter. */
#define COUNTER_CELLS 4096

typedef struct {
  guint64 hash;
  guint32 row;
} Entry;

gboolean
cs_cases_check (const CsDataset *dataset, GError **error)
{
  return (double) dataset->n_rows * dataset->domain->n_variables <= MAX_VALUES ||
         cs_fail (error, CS_ERROR_LIMIT,
                  _ ("EM takes at most %.0f values, which is rows times variables"), MAX_VALUES);
}

/* Rows are told apart by a 64-bit sum of random numbers, one for each value (Zobrist 1970). */
static void
hash_rows (const CsDataset *dataset, gsize first, gsize n, Entry *entries)
{
  for (gsize i = 0; i < n; i++)
    entries[i].row = first + i;
  for (int v = 0; v < dataset->domain->n_variables; v++) {
    CsRandom random = cs_random_init (0, v);
    guint64 keys[CS_MAX_STATES];

    for (int s = 0; s < dataset->domain->variables[v].n_states; s++)
      keys[s] = cs_random_next (&random);
    for (gsize i = 0; i < n; i++)
      entries[i].hash += keys[dataset->columns[v][first + i]];
  }
}

/* A stable radix sort by hash. */
static void
sort_entries (Entry *entries, gsize n, CsJob *job)
{
  g_autofree Entry *spare = g_new (Entry, n + 1);

  for (int shift = 0; shift < 64 && !cs_job_stopped (job); shift += 8) {
    const Entry *from = shift % 16 ? spare : entries;
    Entry *to = shift % 16 ? entries : spare;
    gsize starts[257] = { 0 };

    for (gsize i = 0; i < n; i++)
      starts[(from[i].hash >> shift & 255) + 1]++;
    for (int digit = 1; digit < 256; digit++)
      starts[digit] += starts[digit - 1];
    for (gsize i = 0; i < n; i++)
      to[starts[from[i].hash >> shift & 255]++] = from[i];
  }
}

CsDataset *
cs_dataset_distinct (const CsDataset *dataset, guint32 *places, CsJob *job)
{
  g_autofree Entry *entries = g_new0 (Entry, dataset->n_rows + 1);
  g_autofree guint32 *witnesses = g_new (guint32, dataset->n_rows + 1);
  g_autofree guint32 *weights = g_new0 (guint32, dataset->n_rows + 1);
  gsize n_distinct = 0;

  for (gsize first = 0; first < dataset->n_rows && !cs_job_stopped (job); first += CHUNK)
    hash_rows (dataset, first, MIN (CHUNK, dataset->n_rows - first), entries + first);
  sort_entries (entries, dataset->n_rows, job);
  if (cs_job_stopped (job))
    return NULL;
  for (gsize i = 0; i < dataset->n_rows; i++) {
    if (i == 0 || entries[i].hash != entries[i - 1].hash)
      witnesses[n_distinct++] = entries[i].row;
    weights[n_distinct - 1] += cs_dataset_weight (dataset, entries[i].row);
    if (places)
      places[entries[i].row] = n_distinct - 1;
  }

  g_autoptr (CsDataset) distinct = cs_dataset_new (dataset->domain, n_distinct);
  for (int v = 0; v < dataset->domain->n_variables && !cs_job_stopped (job); v++)
    for (gsize row = 0; row < n_distinct; row++)
      distinct->columns[v][row] = dataset->columns[v][witnesses[row]];
  cs_dataset_take_weights (distinct, g_steal_pointer (&weights));
  return cs_job_stopped (job) ? NULL : g_steal_pointer (&distinct);
}

CsDomain *
cs_domain_without_missing (const CsDomain *domain)
{
  CsDomain *bare = cs_domain_new ();

  for (int v = 0; v < domain->n_variables; v++) {
    cs_domain_add_copy (bare, &domain->variables[v]);

    /* A variable that is never seen has nothing to estimate, and stays a constant. */
    CsVariable *variable = &bare->variables[v];
    if (variable->missing > 0) {
      g_assert (variable->missing == variable->n_states - 1);
      g_clear_pointer (&variable->states[--variable->n_states], g_free);
      variable->missing = -1;
    }
  }
  return bare;
}

CsCases *
cs_cases_new (const CsCounter *counter, const CsDomain *domain, CsJob *job)
{
  const CsDataset *dataset = cs_counter_get_dataset (counter);
  g_autofree guint32 *places = g_new (guint32, dataset->n_rows + 1);
  CsDataset *rows = cs_dataset_distinct (dataset, places, job);

  if (!rows)
    return NULL;

  g_autoptr (CsCases) cases = g_new (CsCases, 1);
  *cases = (CsCases){
    .counter = counter,
    .domain = cs_domain_without_missing (domain),
    .rows = rows,
    .places = g_steal_pointer (&places),
    .columns = g_new (const guint8 *, domain->n_variables),
    .gaps = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
    .blank = memset (g_malloc (rows->n_rows + 1), G_MAXUINT8, rows->n_rows),
  };
  for (int v = 0; v < domain->n_variables; v++) {
    if (cs_job_stopped (job))
      return NULL;

    GArray *gaps = g_array_new (FALSE, FALSE, sizeof (guint32));
    cases->columns[v] = domain->variables[v].hidden ? cases->blank : rows->columns[v];
    for (guint32 row = 0; row < rows->n_rows; row++)
      if (cs_cases_lack (cases, v, row))
        g_array_append_val (gaps, row);
    g_ptr_array_add (cases->gaps, gaps);
    cases->n_gaps += gaps->len;
  }
  return g_steal_pointer (&cases);
}

void
cs_cases_free (CsCases *cases)
{
  cs_domain_unref (cases->domain);
  cs_dataset_unref (cases->rows);
  g_free (cases->places);
  g_free (cases->columns);
  g_ptr_array_unref (cases->gaps);
  g_free (cases->blank);
  g_free (cases);
}

static void
count_by_counter (const CsCases *cases, const int *vars, int n_vars, double *counts)
{
  guint32 table[COUNTER_CELLS];
  guint32 offsets[COUNTER_CELLS];
  guint32 stride = 1;
  gsize n = 1;

  offsets[0] = 0;
  for (int i = n_vars - 1; i >= 0; i--) {
    n = cs_offsets_extend (offsets, n, cases->domain->variables[vars[i]].n_states, stride);
    stride *= cases->rows->domain->variables[vars[i]].n_states;
  }
  cs_counter_table (cases->counter, vars, n_vars, table);
  for (gsize cell = 0; cell < n; cell++)
    counts[cell] = table[offsets[cell]];
}

static void
count_by_sweep (const CsCases *cases, const int *vars, int n_vars, double *counts)
{
  for (gsize row = 0; row < cases->rows->n_rows; row++) {
    gsize cell = 0;
    int i = 0;

    for (; i < n_vars && !cs_cases_lack (cases, vars[i], row); i++)
      cell = cell * cases->domain->variables[vars[i]].n_states + cases->columns[vars[i]][row];
    if (i == n_vars)
      counts[cell] += cases->rows->weights[row];
  }
}

void
cs_cases_count (const CsCases *cases, const int *vars, int n_vars, double *counts)
{
  memset (counts, 0, (gsize) cs_domain_cells (cases->domain, vars, n_vars) * sizeof *counts);
  for (int i = 0; i < n_vars; i++)
    if (cases->domain->variables[vars[i]].hidden)
      return;
  if (cs_domain_cells (cases->rows->domain, vars, n_vars) <= COUNTER_CELLS)
    count_by_counter (cases, vars, n_vars, counts);
  else
    count_by_sweep (cases, vars, n_vars, counts);
}
