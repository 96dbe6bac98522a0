#include "model/random-table.h"

#include <math.h>

#define CASES 10000
#define MOST_DRAWS 200
#define WORK_LIMIT 4e6 /* cells visited for one variable, roughly */

/* Each parent in turn favours one state of the child for each of its own. */
static void
draw_effects (CsFactor *table, const CsDomain *domain, CsRandom *random)
{
  int n_parents = table->n_vars - 1;
  int n_states = domain->variables[table->vars[n_parents]].n_states;

  for (gsize cell = 0; cell < table->n_cells; cell++)
    table->values[cell] = 1;
  for (int p = 0; p < n_parents; p++) {
    gsize stride = cs_factor_stride (table, domain, table->vars[p]);
    int parent_states = domain->variables[table->vars[p]].n_states;
    gsize shift = cs_random_below (random, n_states);
    double odds = 1 + (1.5 + 4 * cs_random_uniform (random)) * (n_states - 1) / sqrt (n_parents);

    for (gsize cell = 0; cell < table->n_cells; cell++)
      if ((cell / stride % parent_states + shift) % n_states == cell % n_states)
        table->values[cell] *= odds;
  }
}

/* Iterative proportional fitting (Deming and Stephan 1940), which keeps the odds ratios. */
static void
fit_marginal (CsFactor *table, const CsFactor *parents, const double *marginal)
{
  gsize n_states = table->n_cells / parents->n_cells;

  cs_factor_normalise (table, n_states);
  for (int round = 0; round < 1000; round++) {
    double gap = 0;

    for (gsize s = 0; s < n_states; s++) {
      double now = 0;

      for (gsize row = 0; row < parents->n_cells; row++)
        now += parents->values[row] * table->values[row * n_states + s];
      for (gsize row = 0; now > 0 && row < parents->n_cells; row++)
        table->values[row * n_states + s] *= marginal[s] / now;
      gap = fmax (gap, fabs (now - marginal[s]));
    }
    cs_factor_normalise (table, n_states);
    if (gap < 1e-14)
      break;
  }
}

/* The expected G² of the link given the rest of `joint`, over one that is clearly significant. */
static double
visibility (const CsFactor *joint, const CsDomain *domain, int a, int b)
{
  double df = joint->n_cells * (1 - 1.0 / domain->variables[a].n_states) *
              (1 - 1.0 / domain->variables[b].n_states);

  return 2 * CASES * cs_factor_information (joint, domain, a, b) / (100 + 2 * df);
}

static double
least_visibility (const CsFactor *table, const CsFactor *parents, const CsDomain *domain)
{
  g_autoptr (CsFactor) joint = cs_factor_copy (table);
  double least = INFINITY;

  cs_factor_multiply (joint, parents, domain);
  for (int i = 0; i < joint->n_vars; i++)
    for (int j = 0; j < i; j++) {
      int pair[] = { joint->vars[i], joint->vars[j] };

      least = fmin (least, visibility (joint, domain, pair[0], pair[1]));
      if (i == joint->n_vars - 1) {
        g_autoptr (CsFactor) alone = cs_factor_marginal (joint, domain, pair, 2);

        least = fmin (least, visibility (alone, domain, pair[0], pair[1]));
      }
    }
  return least;
}

CsFactor *
cs_random_table (const CsDomain *domain, const CsFactor *parents, int child, const double *marginal,
                 CsRandom *random)
{
  int n = parents->n_vars + 1;
  g_autofree int *family = g_new (int, n);
  CsFactor *best = NULL;
  double best_visibility = -1;

  for (int i = 0; i < n; i++)
    family[i] = i < parents->n_vars ? parents->vars[i] : child;

  double n_draws =
      CLAMP (WORK_LIMIT / cs_domain_cells (domain, family, n) / (n * n), 1, MOST_DRAWS);
  for (int draw = 0; draw < n_draws && best_visibility < 1; draw++) {
    CsFactor *table = cs_factor_new (domain, family, n, NULL);

    draw_effects (table, domain, random);
    fit_marginal (table, parents, marginal);

    double seen = least_visibility (table, parents, domain);
    cs_factor_free (seen > best_visibility ? best : table);
    if (seen > best_visibility) {
      best = table;
      best_visibility = seen;
    }
  }
  return best;
}
