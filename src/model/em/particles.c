/* A particle filter over the block's members, parents first (Gordon, Salmond and Smith 1993), whose
 * weights estimate the block's total; then Gibbs sweeps (Geman and Geman 1984), to part the
 * particles that resampling made alike. Each costs the draws times the members' factors. */
#include "model/em/particles.h"

#include <math.h>

#define N CS_BLOCK_DRAWS
#define GIBBS_SWEEPS 2

/* A factor as one member sees it. */
typedef struct {
  const double *values; /* from the factor's base */
  guint32 *offsets;     /* one for each particle */
  guint32 stride;
  gboolean closes; /* no later member is in it */
} Touch;

typedef struct {
  int n_states;
  guint8 *states; /* one for each particle */
  Touch *touches;
  int n_touches;
} Site;

/* Draws the site's state in one particle anew, and returns the sum of the states' weights. */
static double
redraw (const Site *site, int particle, gboolean every_factor, CsRandom *random)
{
  double weights[CS_MAX_STATES];
  double total = 0;

  for (int s = 0; s < site->n_states; s++)
    weights[s] = 1;
  for (const Touch *touch = site->touches; touch < site->touches + site->n_touches; touch++) {
    touch->offsets[particle] -= site->states[particle] * touch->stride;
    if (!every_factor && !touch->closes)
      continue;

    const double *values = touch->values + touch->offsets[particle];
    double scale = every_factor && total > 0 ? 1 / total : 1; /* against underflow */
    total = 0;
    for (int s = 0; s < site->n_states; s++)
      total += weights[s] *= values[s * touch->stride] * scale;
  }

  double left = cs_random_uniform (random) * total;
  int state = 0;
  while (state < site->n_states - 1 && (left -= weights[state]) >= 0)
    state++;
  site->states[particle] = state;
  for (const Touch *touch = site->touches; touch < site->touches + site->n_touches; touch++)
    touch->offsets[particle] += state * touch->stride;
  return total;
}

/* Systematic resampling. `weights` sum to 1. */
static void
resample (CsSolver *solver, double *weights)
{
  double left = cs_random_uniform (&solver->random) / N;
  int sources[N];

  for (int p = 0, source = 0; p < N; p++) {
    while (source < N - 1 && left >= weights[source])
      left -= weights[source++];
    sources[p] = source;
    left += 1.0 / N;
  }
  for (int p = 0; p < N; p++)
    weights[p] = 1.0 / N;

  for (int i = 0; i < solver->block->n_members; i++) {
    guint8 old[N];

    memcpy (old, solver->states + i * N, sizeof old);
    for (int p = 0; p < N; p++)
      solver->states[i * N + p] = old[sources[p]];
  }
  for (int f = 0; f < solver->n_factors; f++) {
    guint32 old[N];

    memcpy (old, solver->offsets + f * N, sizeof old);
    for (int p = 0; p < N; p++)
      solver->offsets[f * N + p] = old[sources[p]];
  }
}

static double
filter (CsSolver *solver, const Site *sites)
{
  int n = solver->block->n_members;
  double log_weight = 0;
  double weights[N];

  for (int p = 0; p < N; p++)
    weights[p] = 1.0 / N;
  for (int i = 0; i < n; i++) {
    double total = 0;
    double squares = 0;

    for (int p = 0; p < N; p++)
      total += weights[p] *= MAX (redraw (&sites[i], p, FALSE, &solver->random), 1e-290);
    for (int p = 0; p < N; p++) {
      weights[p] /= total;
      squares += weights[p] * weights[p];
    }
    log_weight += log (total);
    if (squares > 2.0 / N || i == n - 1)
      resample (solver, weights);
  }
  return log_weight;
}

static void
add_touches (const CsSolver *solver, int f, Site *sites)
{
  const CsFactor *factor = cs_network_factor (solver->network, solver->factors[f]);
  int last = -1;

  for (int i = 0; i < factor->n_vars; i++)
    last = MAX (last, solver->places[factor->vars[i]]);
  for (int i = 0; i < factor->n_vars; i++) {
    int place = solver->places[factor->vars[i]];

    if (place >= 0)
      sites[place].touches[sites[place].n_touches++] =
          (Touch){ factor->values + solver->bases[f], solver->offsets + f * N,
                   cs_factor_stride (factor, solver->network->domain, factor->vars[i]),
                   place == last };
  }
}

double
cs_solver_sample (CsSolver *solver)
{
  int n = solver->block->n_members;
  g_autofree Site *sites = g_new (Site, n);

  for (int i = 0; i < n; i++) {
    int var = cs_block_var (solver->blocks, solver->block, i);
    const GArray *touched = solver->blocks->touched->pdata[var];

    sites[i] = (Site){ solver->network->domain->variables[var].n_states, solver->states + i * N,
                       g_new (Touch, touched->len) };
  }
  for (int f = 0; f < solver->n_factors; f++)
    add_touches (solver, f, sites);
  memset (solver->states, 0, (gsize) n * N);
  memset (solver->offsets, 0, (gsize) solver->n_factors * N * sizeof *solver->offsets);

  double log_weight = filter (solver, sites);
  for (int sweep = 0; sweep < GIBBS_SWEEPS; sweep++)
    for (int i = 0; i < n; i++)
      for (int p = 0; p < N; p++)
        redraw (&sites[i], p, TRUE, &solver->random);
  for (int i = 0; i < n; i++)
    g_free (sites[i].touches);
  return log_weight;
}
