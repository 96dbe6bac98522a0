#include "learn/survey/mixture-em.h"

#include "learn/directed/spanning-tree.h"
#include "model/em/em.h"
#include "model/fit.h"

#include <math.h>

#define CHUNK 512
#define SERIAL_COST 5e5
/* A tree this many nats behind the best has no share in a case. */
#define NEGLIGIBLE 25

typedef struct {
  const CsMixtureEm *em;
  const CsPairWeights *counts;
  CsMixture *mixture;
} Step;

/* Each piece of the forest hangs from its lowest node. */
static CsGraph *
hang (const CsGraph *forest)
{
  CsGraph *dag = cs_graph_new (forest->n_nodes);
  g_autofree int *queue = g_new (int, forest->n_nodes);
  g_autofree gboolean *reached = g_new0 (gboolean, forest->n_nodes);

  for (int root = 0, head = 0, tail = 0; root < forest->n_nodes; root++) {
    if (!reached[root])
      queue[tail++] = root;
    for (reached[root] = TRUE; head < tail; head++) {
      CS_NEIGHBOURS_FOREACH (child, forest, queue[head]) {
        if (reached[child])
          continue;
        cs_graph_add_arc (dag, queue[head], child);
        reached[child] = TRUE;
        queue[tail++] = child;
      }
    }
  }
  return dag;
}

static double
link_cost (const CsMixtureEm *em, int a, int b)
{
  const CsVariable *variables = em->knowledge->domain->variables;

  return em->parameter_cost * (variables[a].n_states - 1) * (variables[b].n_states - 1);
}

static void
choose_tree (gsize tree, int worker, gpointer data)
{
  const Step *step = data;
  const CsMixtureEm *em = step->em;
  gsize n = em->knowledge->domain->n_variables;
  const float *gains = step->counts->gains + tree * n * (n - 1) / 2;
  g_autofree double *weights = g_new0 (double, n *n);
  CsRandom random = cs_random_init (em->seed, tree);
  g_autofree CsEdge *links = g_new (CsEdge, n);
  g_autoptr (CsGraph) forest = cs_graph_new ((int) n);

  for (gsize a = 0; a < n; a++) {
    for (gsize b = a + 1; b < n; b++) {
      double weight = *gains++ - link_cost (em, (int) a, (int) b);

      if (weight <= 0 && em->parameter_cost > 0)
        weight = -INFINITY;
      else if (em->noise > 0)
        weight *= pow (cs_random_uniform (&random), em->noise);
      weights[a * n + b] = weights[b * n + a] = weight;
    }
  }
  for (int i = cs_spanning_tree (weights, em->knowledge, links); i-- > 0;)
    cs_graph_add (forest, links[i]);

  g_autoptr (CsGraph) dag = hang (forest);
  step->mixture->trees[tree] = cs_network_new_blank (em->knowledge->domain, dag, NULL);
  step->mixture->trees[tree]->kind = CS_NETWORK_MARKOV;
}

/* A table's cell for a row is parents[row] * stride + the child's state. */
static const guint8 *
parent_column (const CsFactor *factor, const CsDataset *dataset, int *stride)
{
  *stride = factor->n_vars > 1 ? dataset->domain->variables[factor->vars[1]].n_states : 0;
  return dataset->columns[factor->vars[0]];
}

static void
fit_variable (gsize v, int worker, gpointer data)
{
  const Step *step = data;

  for (int tree = 0; tree < step->mixture->n_trees; tree++) {
    CsFactor *factor = step->mixture->trees[tree]->factors->pdata[v];

    cs_pair_weights_count (step->counts, tree, factor);
    cs_factor_estimate (factor, step->em->knowledge->domain, CS_DEFAULT_PRIOR);
  }
}

static void
weigh_trees (CsMixture *mixture, const CsDataset *dataset, const double *shares)
{
  double total = (double) dataset->n_cases + mixture->n_trees * CS_DEFAULT_PRIOR;

  for (int tree = 0; tree < mixture->n_trees; tree++) {
    double sum = 0;

    for (gsize row = 0; row < dataset->n_rows; row++)
      sum += shares[row * mixture->n_trees + tree];
    mixture->weights[tree] = (sum + CS_DEFAULT_PRIOR) / total;
  }
}

static double
penalise (const CsMixtureEm *em, const CsMixture *mixture)
{
  double penalty = 0;

  for (int tree = 0; tree < mixture->n_trees; tree++) {
    penalty -= CS_DEFAULT_PRIOR * log (mixture->weights[tree]);
    for (guint v = 0; v < mixture->trees[tree]->factors->len; v++) {
      const CsFactor *factor = cs_network_factor (mixture->trees[tree], v);

      if (factor->n_vars > 1)
        penalty += link_cost (em, factor->vars[0], factor->vars[1]);
      for (gsize cell = 0; cell < factor->n_cells; cell++)
        penalty -= CS_DEFAULT_PRIOR / (double) factor->n_cells * log (factor->values[cell]);
    }
  }
  return penalty;
}

/* NULL, for the calling thread alone, where a step is over before other threads could help. */
static CsJob *
workers (const CsMixtureEm *em)
{
  return cs_sparse_rows_cost (em->rows) < SERIAL_COST ? NULL : em->job;
}

CsMixture *
cs_mixture_step (const CsMixtureEm *em, const double *shares, int n_trees)
{
  const CsDataset *dataset = em->rows->dataset;
  gsize n = dataset->domain->n_variables;
  g_auto (CsPairWeights) counts = cs_pair_weights_init (em->rows, shares, n_trees, workers (em));
  g_autoptr (CsMixture) mixture = g_new0 (CsMixture, 1);
  Step step = { em, &counts, mixture };

  mixture->n_trees = n_trees;
  cs_job_add_scored (em->job, n * (n - 1) / 2 * n_trees);
  cs_job_parallel (workers (em), n_trees, choose_tree, &step);
  cs_job_parallel (workers (em), n, fit_variable, &step);
  if (cs_job_stopped (em->job))
    return NULL;
  weigh_trees (mixture, dataset, shares);
  mixture->shares = g_new (double, dataset->n_rows *n_trees);
  mixture->score.fit = cs_mixture_explain (mixture, dataset, NULL, mixture->shares, workers (em));
  mixture->score.penalty = penalise (em, mixture);
  return cs_job_stopped (em->job) ? NULL : g_steal_pointer (&mixture);
}

CsMixture *
cs_mixture_step_from (const CsMixtureEm *em, const CsMixture *guess)
{
  g_autofree double *shares = g_new (double, em->rows->dataset->n_rows * guess->n_trees);

  cs_mixture_explain (guess, em->rows->dataset, NULL, shares, workers (em));
  return cs_job_stopped (em->job) ? NULL : cs_mixture_step (em, shares, guess->n_trees);
}

void
cs_mixture_free (CsMixture *mixture)
{
  for (int tree = 0; tree < mixture->n_trees; tree++)
    g_clear_pointer (&mixture->trees[tree], cs_network_unref);
  g_free (mixture->shares);
  g_free (mixture);
}

typedef struct {
  const CsMixture *mixture;
  const CsDataset *dataset;
  GPtrArray *logs; /* of CsFactor: the logarithms of each tree's tables in turn */
  double *log_likelihoods;
  double *shares;
  double *totals; /* for each chunk */
} Explanation;

static void
rate_rows (const Explanation *self, int tree, gsize first, gsize n, double *restrict rates)
{
  int n_variables = self->dataset->domain->n_variables;

  for (gsize i = 0; i < n; i++)
    rates[i] = log (self->mixture->weights[tree]);
  for (int v = 0; v < n_variables; v++) {
    const CsFactor *factor = self->logs->pdata[tree * n_variables + v];
    int stride;
    const guint8 *parents = parent_column (factor, self->dataset, &stride) + first;
    const guint8 *children = self->dataset->columns[v] + first;

    for (gsize i = 0; i < n; i++)
      rates[i] += factor->values[parents[i] * stride + children[i]];
  }
}

static void
explain_chunk (gsize chunk, int worker, gpointer data)
{
  const Explanation *self = data;
  int n_trees = self->mixture->n_trees;
  gsize first = chunk * CHUNK;
  gsize n = MIN (CHUNK, self->dataset->n_rows - first);
  double rates[CS_MAX_TREES][CHUNK];
  double total = 0;

  for (int tree = 0; tree < n_trees; tree++)
    rate_rows (self, tree, first, n, rates[tree]);
  for (gsize i = 0; i < n; i++) {
    double weight = cs_dataset_weight (self->dataset, first + i);
    double highest = -INFINITY;
    double sum = 0;

    for (int tree = 0; tree < n_trees; tree++)
      highest = MAX (highest, rates[tree][i]);
    for (int tree = 0; tree < n_trees; tree++) {
      double gap = rates[tree][i] - highest;

      sum += rates[tree][i] = gap == 0 ? 1 : gap > -NEGLIGIBLE ? exp (gap) : 0;
    }
    for (int tree = 0; self->shares && tree < n_trees; tree++)
      self->shares[(first + i) * n_trees + tree] = rates[tree][i] * (weight / sum);

    double log_likelihood = highest + log (sum);
    if (self->log_likelihoods)
      self->log_likelihoods[first + i] = log_likelihood;
    total += weight * log_likelihood;
  }
  self->totals[chunk] = total;
}

double
cs_mixture_explain (const CsMixture *mixture, const CsDataset *dataset, double *log_likelihoods,
                    double *shares, CsJob *job)
{
  gsize n_chunks = (dataset->n_rows + CHUNK - 1) / CHUNK;
  g_autoptr (GPtrArray) logs = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_factor_free);
  g_autofree double *totals = g_new0 (double, n_chunks + 1);
  double total = 0;

  for (int tree = 0; tree < mixture->n_trees; tree++) {
    for (int v = 0; v < dataset->domain->n_variables; v++) {
      CsFactor *factor = cs_factor_copy (cs_network_factor (mixture->trees[tree], v));

      for (gsize cell = 0; cell < factor->n_cells; cell++)
        factor->values[cell] = log (factor->values[cell]);
      g_ptr_array_add (logs, factor);
    }
  }
  cs_job_parallel (job, n_chunks, explain_chunk,
                   &(Explanation){ mixture, dataset, logs, log_likelihoods, shares, totals });
  for (gsize chunk = 0; chunk < n_chunks; chunk++)
    total += totals[chunk];
  return total;
}

CsGraph *
cs_mixture_graph (const CsMixture *mixture)
{
  CsGraph *graph = cs_graph_new (mixture->trees[0]->domain->n_variables);

  for (int tree = 0; tree < mixture->n_trees; tree++) {
    for (int v = 0; v < graph->n_nodes; v++) {
      const CsFactor *factor = cs_network_factor (mixture->trees[tree], v);

      cs_graph_complete (graph, factor->vars, factor->n_vars);
    }
  }
  return graph;
}
