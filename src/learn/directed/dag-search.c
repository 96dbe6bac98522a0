#include "learn/directed/dag-search.h"

#include "learn/directed/dag-passes.h"
#include "learn/directed/local-run.h"
#include "learn/directed/options.h"

#include <glib/gi18n.h>

static void
record (CsPass *pass, gpointer search)
{
  cs_search_append (search, pass);
}

static void
report_start_graph (CsSearch *search, const CsGraph *dag)
{
  const CsGraph *start = search->knowledge->start;
  int n_left_out = 0;

  for (int a = 0; start && a < start->n_nodes; a++)
    CS_NEIGHBOURS_FOREACH (b, start, a)
      n_left_out += a < b && !cs_graph_adjacent (dag, a, b);
  if (n_left_out > 0)
    cs_search_notice (
        search,
        ngettext ("%d link of the start graph was left out: it is forbidden, closes a "
                  "cycle, or passes the limit on parents.",
                  "%d links of the start graph were left out: they are forbidden, "
                  "close a cycle, or pass the limit on parents.",
                  n_left_out),
        n_left_out);
}

CsDagSearch
cs_dag_search_begin (CsRun *run, CsScoreKind kind, CsJob *job)
{
  CsSearch *search = cs_search_new (run, job);
  CsScoreRule rule = cs_options_score_rule (search->settings, search->dataset);
  CsLocalKind local = cs_local_kind (search->settings);
  CsDagSearch self = { .search = search, .climb = CS_CLIMB_OPTIONS_INIT };

  rule.kind = kind;
  self.scorer = cs_scorer_for_local (rule, local, search->counter);
  self.equivalent = kind != CS_SCORE_K2 && local == CS_LOCAL_TABLE;
  self.climb.max_parents = cs_options_max_parents (search->settings);
  self.climb.record = record;
  self.climb.data = search;
  self.dag = cs_dag_initial (search->knowledge, self.climb.max_parents, NULL);
  self.score = cs_scorer_total (&self.scorer, self.dag);
  cs_search_begin (search, self.dag, self.score);
  report_start_graph (search, self.dag);
  return self;
}

void
cs_dag_search_climb (CsDagSearch *self)
{
  self->score =
      cs_climb (&self->scorer, self->search->knowledge, &self->climb, self->dag, self->search->job);
}

void
cs_dag_search_open (CsDagSearch *self)
{
  CsSearch *search = self->search;

  if (self->equivalent && !self->opened)
    cs_search_append (search, cs_dag_open_directions (self->dag, search->knowledge, self->score,
                                                      search->n_cases));
  self->opened = self->equivalent;
}

void
cs_dag_search_finish (CsDagSearch *self)
{
  CsSearch *search = self->search;

  cs_dag_search_open (self);
  if (cs_local_kind (search->settings) != CS_LOCAL_TABLE)
    cs_search_fit_local (search, self->dag);
  if (self->dag->n_edges == search->n_nodes * (search->n_nodes - 1) / 2)
    search->result->stop = CS_STOP_COMPLETE;
  cs_graph_free (self->dag);
  cs_search_finish (search);
}
