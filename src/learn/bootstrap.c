#include "learn/bootstrap.h"

#include "base/binomial.h"
#include "graph/chordal.h"
#include "graph/dag.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  const CsSettings *settings;
  CsDataset *dataset;
  const CsKnowledge *knowledge;
  guint64 seed;
  CsJob *job;
  CsMove *graphs; /* each resample's edges, as the move from the empty graph */
  gboolean *finished;
} Bootstrap;

static CsDataset *
draw_resample (CsDataset *dataset, CsRandom *random)
{
  g_autofree guint32 *counts = g_new0 (guint32, dataset->n_rows);
  guint64 to_draw = dataset->n_cases;
  guint64 weight_left = dataset->n_cases;

  for (gsize row = 0; row < dataset->n_rows && weight_left > 0; row++) {
    if (!dataset->weights) {
      counts[cs_random_below (random, dataset->n_rows)]++;
      continue;
    }
    counts[row] =
        cs_random_binomial (random, to_draw, dataset->weights[row] / (double) weight_left);
    to_draw -= counts[row];
    weight_left -= dataset->weights[row];
  }
  return cs_dataset_resample (dataset, counts);
}

static void
learn_resample (gsize index, int worker, gpointer data)
{
  const Bootstrap *self = data;
  CsRandom random = cs_random_init (self->seed, index);
  g_autoptr (CsJob) job = cs_job_new_child (self->job, 1);
  g_autoptr (CsDataset) resample = draw_resample (self->dataset, &random);
  g_autoptr (CsRun) run = cs_run_new_unchecked (self->settings, resample, self->knowledge,
                                                self->settings->learner->version);

  cs_run_execute (run, job);
  if (cs_run_get_result (run)->stop == CS_STOP_INTERRUPTED)
    return;

  g_autoptr (CsGraph) graph = cs_run_graph (run);
  g_autofree CsEdge *edges = cs_graph_edges (graph);
  for (int i = 0; i < graph->n_edges; i++)
    if (MAX (edges[i].a, edges[i].b) < resample->domain->n_variables)
      cs_move_add (&self->graphs[index], edges[i]);
  self->finished[index] = TRUE;
  cs_job_advance (self->job, 1);
}

static void
add_set (GHashTable *sets, const int *nodes, int n)
{
  if (n >= 3)
    g_hash_table_add (sets, g_bytes_new (nodes, n * sizeof *nodes));
}

static void
collect_sets (const CsGraph *graph, GHashTable *sets)
{
  g_autoptr (CsJunctionForest) forest =
      cs_graph_has_arcs (graph) ? NULL : cs_junction_forest_new (graph);
  g_autoptr (CsGraph) dag = forest ? NULL : cs_graph_extend_to_dag (graph);

  for (int i = 0; forest && i < forest->n_cliques; i++)
    add_set (sets, forest->cliques[i].members.nodes, forest->cliques[i].members.n);
  for (int node = 0; dag && node < dag->n_nodes; node++) {
    g_autofree guint64 *bits =
        g_memdup2 (cs_graph_parents (dag, node), dag->n_words * sizeof *bits);

    cs_bits_add (bits, node);
    g_auto (CsNodes) family = cs_nodes_from_bits (bits, dag->n_words);
    add_set (sets, family.nodes, family.n);
  }
}

static void
clique_clear (gpointer data)
{
  cs_nodes_clear (&((CsStableClique *) data)->members);
}

static int
compare_cliques (gconstpointer first, gconstpointer second)
{
  const CsStableClique *a = first;
  const CsStableClique *b = second;

  return a->frequency != b->frequency ? (a->frequency > b->frequency ? -1 : 1)
                                      : cs_nodes_compare (a->members, b->members);
}

static CsGraph *
resample_graph (const Bootstrap *self, int index)
{
  CsGraph *graph = cs_graph_new (self->dataset->domain->n_variables);

  cs_move_apply (&self->graphs[index], graph);
  return graph;
}

static GArray *
tally_cliques (const Bootstrap *self, int n_asked, int n_finished)
{
  g_autoptr (GHashTable) sets =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  GArray *cliques = g_array_new (FALSE, FALSE, sizeof (CsStableClique));
  GHashTableIter iter;
  gpointer set;

  for (int i = 0; i < n_asked; i++) {
    g_autoptr (CsGraph) graph = resample_graph (self, i);

    if (self->finished[i])
      collect_sets (graph, sets);
  }
  g_hash_table_iter_init (&iter, sets);
  while (g_hash_table_iter_next (&iter, &set, NULL)) {
    CsStableClique clique = { cs_nodes_new (g_bytes_get_data (set, NULL),
                                            (int) (g_bytes_get_size (set) / sizeof (int))) };

    g_array_append_val (cliques, clique);
  }

  CsStableClique *all = (CsStableClique *) cliques->data;
  for (int i = 0; i < n_asked; i++) {
    g_autoptr (CsGraph) graph = resample_graph (self, i);
    g_autoptr (CsGraph) moral = cs_graph_moralise (graph);

    for (guint c = 0; self->finished[i] && c < cliques->len; c++)
      all[c].frequency += cs_graph_is_complete (moral, all[c].members.nodes, all[c].members.n);
  }
  for (guint c = 0; c < cliques->len; c++)
    all[c].frequency /= n_finished;
  g_array_set_clear_func (cliques, clique_clear);
  g_array_sort (cliques, compare_cliques);
  return cliques;
}

static CsStability *
tally (const Bootstrap *self, int n_asked)
{
  gsize n = self->dataset->domain->n_variables;
  CsStability *stability = g_new (CsStability, 1);

  *stability = (CsStability){ cs_domain_ref (self->dataset->domain), 0, g_new0 (double, n *n),
                              g_new0 (double, n *n) };
  for (int i = 0; i < n_asked; i++) {
    stability->n_resamples += self->finished[i];
    for (int j = 0; j < self->graphs[i].n_added; j++) {
      CsEdge edge = self->graphs[i].added[j];

      stability->links[edge.a * n + edge.b]++;
      stability->links[edge.b * n + edge.a]++;
      stability->arcs[edge.a * n + edge.b] += edge.directed;
    }
  }
  for (gsize i = 0; i < n * n; i++)
    if (stability->links[i] > 0) {
      stability->links[i] /= stability->n_resamples;
      stability->arcs[i] /= stability->n_resamples;
    }
  stability->cliques = tally_cliques (self, n_asked, stability->n_resamples);
  return stability;
}

CsStability *
cs_bootstrap (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge,
              int n_resamples, guint64 seed, CsJob *job, GError **error)
{
  g_autoptr (CsRun) checked = cs_run_new (settings, dataset, knowledge, error);
  g_autofree CsMove *graphs = g_new0 (CsMove, n_resamples);
  g_autofree gboolean *finished = g_new0 (gboolean, n_resamples);
  Bootstrap self = { settings, dataset, knowledge, seed, job, graphs, finished };

  if (!checked)
    return NULL;
  cs_job_begin (job, _ ("Learning from resamples"), n_resamples);
  cs_job_parallel (job, n_resamples, learn_resample, &self);

  CsStability *stability = tally (&self, n_resamples);
  for (int i = 0; i < n_resamples; i++)
    cs_move_clear (&graphs[i]);
  return stability;
}

void
cs_stability_free (CsStability *stability)
{
  if (!stability)
    return;
  cs_domain_unref (stability->domain);
  g_free (stability->links);
  g_free (stability->arcs);
  g_array_unref (stability->cliques);
  g_free (stability);
}
