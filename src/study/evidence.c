#include "study/evidence.h"

#include "count/graph-fit.h"
#include "draw/counts.h"

#define MOST_CELLS 65536

CsPicture *
cs_evidence_picture (const CsCounter *counter, const CsRun *run, int index)
{
  const CsDomain *domain = cs_run_get_dataset (run)->domain;
  const CsPass *pass = cs_run_get_pass (run, index);
  CsNodes region = pass->region;

  if (region.n < 2 || region.nodes[region.n - 1] >= domain->n_variables ||
      (pass->move.n_added > 0) == (pass->move.n_removed > 0) ||
      cs_domain_cells (domain, region.nodes, region.n) > MOST_CELLS)
    return NULL;

  gsize n_cells = (gsize) cs_domain_cells (domain, region.nodes, region.n);
  g_autoptr (CsGraph) simpler = cs_run_graph_at (run, index);
  g_autofree guint32 *counts = g_new (guint32, n_cells);
  g_autofree double *observed = g_new (double, n_cells);
  g_autofree double *expected = g_new (double, n_cells);

  if (pass->move.n_removed > 0)
    cs_move_apply (&pass->move, simpler);
  cs_counter_table (counter, region.nodes, region.n, counts);
  for (gsize cell = 0; cell < n_cells; cell++)
    observed[cell] = counts[cell];
  cs_graph_expected (counter, simpler, region.nodes, region.n, expected);
  return cs_counts_picture (domain, region.nodes, region.n, observed, expected);
}
