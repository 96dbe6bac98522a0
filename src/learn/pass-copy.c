#include "learn/pass-copy.h"

CsMove
cs_move_copy (const CsMove *move)
{
  CsMove copy = *move;

  copy.added = g_memdup2 (move->added, move->n_added * sizeof *move->added);
  copy.removed = g_memdup2 (move->removed, move->n_removed * sizeof *move->removed);
  return copy;
}

CsPass *
cs_pass_copy (const CsPass *pass)
{
  CsPass *copy = cs_pass_new (pass->kind, pass->level, cs_move_copy (&pass->move));

  copy->region = cs_nodes_new (pass->region.nodes, pass->region.n);
  copy->path = cs_nodes_new (pass->path.nodes, pass->path.n);
  copy->entropy = pass->entropy;
  copy->fit = pass->fit;
  copy->penalty = pass->penalty;
  copy->n_scored = pass->n_scored;
  copy->note = g_strdup (pass->note);
  for (int i = 0; i < pass->n_rivals; i++)
    cs_pass_add_rival (copy, cs_move_copy (&pass->rivals[i]));
  return copy;
}
