#include "learn/directed/search.h"

#include "learn/directed/options.h"

#include <math.h>

CsSearch *
cs_search_new (CsRun *run, CsJob *job)
{
  CsSearch *search = g_new0 (CsSearch, 1);
  CsDataset *dataset = cs_run_get_dataset (run);

  search->run = run;
  search->job = job;
  search->settings = cs_run_get_settings (run);
  search->n_nodes = dataset->domain->n_variables;
  search->n_cases = (double) dataset->n_cases;
  search->columns = cs_domain_order_by_name (dataset->domain);
  search->dataset = cs_dataset_select (dataset, search->columns, search->n_nodes);
  search->counter = cs_counter_new (search->dataset, job);
  search->knowledge = cs_knowledge_copy_for (cs_run_get_knowledge (run), search->dataset->domain);
  search->result = cs_result_new (CS_STOP_CONVERGED);
  search->n_scored = cs_job_get_progress (job).scored;
  cs_options_apply_order (search->settings, search->knowledge, NULL);
  return search;
}

void
cs_search_notice (CsSearch *search, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (search->result->notices, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

CsScore
cs_search_unscored (const CsSearch *search, double entropy)
{
  return (CsScore){ -entropy * search->n_cases, NAN, NAN };
}

typedef struct {
  CsCounter *counter;
  const CsGraph *graph;
  int *ranks;
  double *entropies;
} Skeleton;

static void
condition_on_earlier (gsize item, int worker, gpointer data)
{
  const Skeleton *skeleton = data;
  g_autofree int *vars = g_new (int, skeleton->graph->n_nodes);
  int node = (int) item;
  int n = 0;

  CS_NEIGHBOURS_FOREACH (other, skeleton->graph, node)
    if (skeleton->ranks[other] < skeleton->ranks[node])
      vars[n++] = other;
  vars[n] = node;
  skeleton->entropies[node] = cs_counter_entropy (skeleton->counter, vars, n + 1) -
                              cs_counter_entropy (skeleton->counter, vars, n);
}

double
cs_search_skeleton_entropy (const CsSearch *search, const CsGraph *graph)
{
  int n = search->n_nodes;
  g_autofree int *ranks = g_new (int, n);
  g_autofree int *weights = g_new0 (int, n);
  g_autofree double *entropies = g_new0 (double, n);
  double entropy = 0;

  for (int rank = 0; rank < n; rank++) {
    int next = 0;

    for (int node = 1; node < n; node++)
      if (weights[node] > weights[next])
        next = node;
    ranks[next] = rank;
    weights[next] = -n;
    CS_NEIGHBOURS_FOREACH (other, graph, next)
      weights[other]++;
  }
  if (graph->n_edges == n * (n - 1) / 2)
    return cs_counter_entropy (search->counter, ranks, n);

  cs_job_parallel (search->job, n, condition_on_earlier,
                   &(Skeleton){ search->counter, graph, ranks, entropies });
  for (int node = 0; node < n; node++)
    entropy += entropies[node];
  return entropy;
}

void
cs_search_begin (CsSearch *search, const CsGraph *graph, CsScore score)
{
  g_autofree int *nodes = g_new (int, search->n_nodes);

  for (int node = 0; node < search->n_nodes; node++)
    nodes[search->columns[node]] = node;

  g_autoptr (CsGraph) renumbered = cs_graph_induce (graph, nodes, search->n_nodes);
  cs_run_begin (search->run, &(CsStart){ .graph = renumbered,
                                         .entropy = (0 - score.fit) / MAX (search->n_cases, 1),
                                         .fit = isnan (score.penalty) ? NAN : score.fit,
                                         .penalty = score.penalty });
}

static void
renumber_edges (const CsSearch *search, CsEdge *edges, int n)
{
  for (int i = 0; i < n; i++) {
    int a = search->columns[edges[i].a];
    int b = search->columns[edges[i].b];

    edges[i] = edges[i].directed ? (CsEdge){ a, b, TRUE } : (CsEdge){ MIN (a, b), MAX (a, b), FALSE };
  }
}

static void
renumber_move (const CsSearch *search, const CsMove *move)
{
  renumber_edges (search, move->added, move->n_added);
  renumber_edges (search, move->removed, move->n_removed);
}

void
cs_search_append (CsSearch *search, CsPass *pass)
{
  if (!pass)
    return;
  renumber_move (search, &pass->move);
  for (int i = 0; i < pass->n_rivals; i++)
    renumber_move (search, &pass->rivals[i]);
  for (int i = 0; i < pass->region.n; i++)
    pass->region.nodes[i] = search->columns[pass->region.nodes[i]];
  cs_sort_nodes (pass->region.nodes, pass->region.n);

  guint64 n_scored = cs_job_get_progress (search->job).scored;
  pass->n_scored = n_scored - search->n_scored;
  search->n_scored = n_scored;
  if (isnan (pass->penalty))
    pass->fit = NAN;
  cs_run_append (search->run, pass);
}

void
cs_search_finish (CsSearch *search)
{
  if (cs_job_stopped (search->job))
    search->result->stop = CS_STOP_INTERRUPTED;
  cs_run_finish (search->run, search->result);
  cs_knowledge_free (search->knowledge);
  cs_counter_free (search->counter);
  cs_dataset_unref (search->dataset);
  g_free (search->columns);
  g_free (search);
}
