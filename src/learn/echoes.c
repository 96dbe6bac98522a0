#include "learn/echoes.h"

#include "count/chi-square.h"

#include <math.h>

#define MOST_EXAMINED 1000
#define CASES_PER_CELL 2

typedef struct {
  double statistic;
  double df;
} Dependence;

/* G² of vars[0] against the next `n_others` together, given the rest. */
static Dependence
dependence_of_first (CsCounter *counter, const int *vars, int n_others, int n_vars)
{
  const int *given = vars + 1 + n_others;
  int n_given = n_vars - 1 - n_others;
  int first_and_given[2 * CS_SCAN_MAX_ORDER] = { vars[0] };

  memcpy (first_and_given + 1, given, n_given * sizeof (int));

  CsFixed sum = cs_counter_sum (counter, vars, n_vars) + cs_counter_sum (counter, given, n_given) -
                cs_counter_sum (counter, vars + 1, n_vars - 1) -
                cs_counter_sum (counter, first_and_given, n_given + 1);
  return (Dependence){ 2 * cs_counter_real (counter, sum),
                       (cs_counter_states (counter, vars[0]) - 1) *
                           (cs_counter_cells (counter, vars + 1, n_others) - 1) *
                           cs_counter_cells (counter, given, n_given) };
}

/* Appends the nodes of `from` that `without` lacks, and returns the new length. */
static int
append_difference (int *list, int length, CsNodes from, CsNodes without)
{
  for (int i = 0; i < from.n; i++)
    if (!cs_nodes_contain (without, from.nodes[i]))
      list[length++] = from.nodes[i];
  return length;
}

/* A stand-in depends on what it stands in for at least as strongly as its group does. */
static gboolean
follows_any (CsCounter *counter, const CsGroup *group, int var, const int *others, int n_others)
{
  for (int i = 0; i < n_others; i++)
    if (4 * cs_counter_real (counter, cs_counter_dependence (counter, var, others[i], NULL, 0)) >=
        group->statistic)
      return TRUE;
  return FALSE;
}

static gboolean
echoes (CsCounter *counter, const CsGroup *group, CsNodes source)
{
  int vars[2 * CS_SCAN_MAX_ORDER];
  int size = group->members.n;
  int n_stand_ins = append_difference (vars, 0, group->members, source);

  append_difference (vars, n_stand_ins, group->members, (CsNodes){ n_stand_ins, vars });
  int n_vars = append_difference (vars, size, source, group->members);
  if (cs_counter_cells (counter, vars, n_vars) * CASES_PER_CELL >
      (double) cs_counter_get_dataset (counter)->n_cases)
    return FALSE;
  for (int i = 0; i < n_stand_ins; i++)
    if (!follows_any (counter, group, vars[i], vars + size, n_vars - size))
      return FALSE;

  for (int i = 0; i < n_stand_ins; i++) {
    int stand_in = vars[i];

    vars[i] = vars[0];
    vars[0] = stand_in;

    /* Losing significance is not enough, since the larger table alone can do that. */
    Dependence left = dependence_of_first (counter, vars, size - 1, n_vars);
    if (left.statistic - left.df < group->statistic / 2 &&
        cs_chi_square_log_p (fmax (left.statistic, 0), left.df) > group->log_hurdle)
      return TRUE;
  }
  return FALSE;
}

int *
cs_find_echoes (CsCounter *counter, const GArray *groups, CsJob *job)
{
  int *sources = g_new (int, groups->len + 1);

  for (int g = 0; g < (int) groups->len; g++) {
    const CsGroup *group = &g_array_index (groups, CsGroup, g);

    sources[g] = -1;
    for (int s = 0; s < g && g < MOST_EXAMINED && sources[g] < 0 && !cs_job_stopped (job); s++) {
      CsNodes source = g_array_index (groups, CsGroup, s).members;

      if (sources[s] < 0 && source.n == group->members.n && echoes (counter, group, source))
        sources[g] = s;
    }
  }
  return sources;
}
