#include "count/independence.h"

#include "count/chi-square.h"
#include "count/score.h"

#define DENSE_CELLS 4096

static double
pearson_term (double observed, double with_a, double with_b, double stratum)
{
  return observed > 0 ? observed * (observed * stratum / (with_a * with_b) - 1) : 0;
}

/* `vars` is a, those given, and b. */
static double
dense_pearson (const CsCounter *counter, const int *vars, int n_vars)
{
  const CsDomain *domain = cs_counter_get_dataset (counter)->domain;
  int n_a = domain->variables[vars[0]].n_states;
  int n_b = domain->variables[vars[n_vars - 1]].n_states;
  int stride = (int) cs_domain_cells (domain, vars + 1, n_vars - 1);
  guint32 counts[DENSE_CELLS];
  double sum = 0;

  cs_counter_table (counter, vars, n_vars, counts);
  for (const guint32 *stratum = counts; stratum < counts + stride; stratum += n_b) {
    double with_a[CS_MAX_STATES];
    double with_b[CS_MAX_STATES];
    double total = 0;

    memset (with_a, 0, n_a * sizeof *with_a);
    memset (with_b, 0, n_b * sizeof *with_b);
    for (int i = 0; i < n_a; i++)
      for (int j = 0; j < n_b; j++) {
        with_a[i] += stratum[i * stride + j];
        with_b[j] += stratum[i * stride + j];
        total += stratum[i * stride + j];
      }
    for (int i = 0; i < n_a; i++)
      for (int j = 0; j < n_b; j++)
        sum += pearson_term (stratum[i * stride + j], with_a[i], with_b[j], total);
  }
  return sum;
}

/* Σ O²/E - n over the occupied cells. */
static double
pearson (const CsCounter *counter, int a, int b, const int *given, int n_given)
{
  const CsDomain *domain = cs_counter_get_dataset (counter)->domain;
  g_autofree int *vars = g_new (int, n_given + 2);
  g_autofree int *places = g_new (int, n_given + 2);

  for (int i = 0; i < n_given + 2; i++) {
    vars[i] = i == 0 ? a : i <= n_given ? given[i - 1] : b;
    places[i] = i;
  }
  if (cs_domain_cells (domain, vars, n_given + 2) <= DENSE_CELLS)
    return dense_pearson (counter, vars, n_given + 2);

  g_autoptr (CsCells) cells = cs_counter_occupied (counter, vars, n_given + 2);
  g_autofree guint32 *with_a = g_new (guint32, cells->n_cells);
  g_autofree guint32 *with_b = g_new (guint32, cells->n_cells);
  g_autofree guint32 *stratum = g_new (guint32, cells->n_cells);
  double sum = 0;

  cs_cells_margin (cells, domain, vars, places, n_given + 1, with_a);
  cs_cells_margin (cells, domain, vars, places + 1, n_given + 1, with_b);
  cs_cells_margin (cells, domain, vars, places + 1, n_given, stratum);
  for (gsize cell = 0; cell < cells->n_cells; cell++)
    sum += pearson_term (cells->counts[cell], with_a[cell], with_b[cell], stratum[cell]);
  return sum;
}

static CsTest
conclude (double statistic, double df)
{
  statistic = MAX (statistic, 0);
  return (CsTest){ statistic, df, cs_chi_square_log_p (statistic, df) };
}

CsTest
cs_independence_test (CsCounter *counter, CsTestKind kind, int a, int b, const int *given,
                      int n_given)
{
  double statistic =
      kind == CS_TEST_PEARSON
          ? pearson (counter, a, b, given, n_given)
          : 2 * cs_counter_real (counter, cs_counter_dependence (counter, a, b, given, n_given));

  return conclude (statistic, cs_counter_cells (counter, given, n_given) *
                                  (cs_counter_states (counter, a) - 1) *
                                  (cs_counter_states (counter, b) - 1));
}

gboolean
cs_independence_tests (CsCounter *counter, CsTestKind kind, int a, const int *others, int n_others,
                       const int *given, int n_given, CsTest *tests, CsJob *job)
{
  const CsScoreRule likelihood = { CS_SCORE_LIKELIHOOD };
  gboolean batched = kind == CS_TEST_G2 && n_others > 1;
  CsScore alone = { 0 };

  if (batched)
    alone = cs_score_family (&likelihood, counter, a, given, n_given);
  for (int first = 0, n; first < n_others; first += n) {
    CsScore scores[CS_SCORE_MAX_BATCH];

    n = batched
            ? cs_score_batch_beside (counter, a, given, n_given, others + first, n_others - first)
            : 1;
    if (cs_job_stopped (job))
      return FALSE;
    if (!batched) {
      tests[first] = cs_independence_test (counter, kind, a, others[first], given, n_given);
      continue;
    }
    cs_score_extensions (&likelihood, counter, a, given, n_given, others + first, n, scores);
    for (int i = 0; i < n; i++)
      tests[first + i] =
          conclude (2 * (scores[i].fit - alone.fit), scores[i].parameters - alone.parameters);
  }
  cs_job_add_scored (job, n_others);
  return TRUE;
}
