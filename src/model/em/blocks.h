/* Given what a row shows, its gaps fall into independent blocks: the connected pieces of the moral
 * graph over them. Each is a small inference problem of its own, however wide the network is. Rows
 * that agree on a block and on its Markov blanket share it, so there are far fewer blocks than
 * gaps.
 */
#pragma once

#include "model/em/cases.h"
#include "model/network.h"

typedef struct {
  guint64 key;
  guint32 row;   /* the first that has it */
  guint32 first; /* of its members */
  int n_members; /* they stand with parents before children */
  guint32 n_rows;
  double weight; /* the cases that have it */
  double n_cells;
} CsBlock;

typedef struct {
  int var;
  guint32 block;
} CsMember;

typedef enum {
  CS_SOLVE_TABLE,  /* exactly, as one clique */
  CS_SOLVE_TREE,   /* exactly, on the junction tree of the whole network */
  CS_SOLVE_SAMPLE, /* by sampling, because that tree would be too large */
} CsSolveMethod;

typedef struct {
  const CsCases *cases;
  CsGraph *dag;
  GArray *blocks;     /* of CsBlock */
  GArray *members;    /* of CsMember */
  GPtrArray *slots;   /* for each variable an array of guint32: the member in each of its gaps */
  GPtrArray *touched; /* for each variable a GArray of int: the factors that hold it */
  double table_limit; /* the most cells of a block that is solved as a table */
  CsSolveMethod large_method; /* of the other blocks; CS_SOLVE_TABLE when there is none */
} CsBlocks;

/* Only the structure of the Bayesian `network` matters. `cases` must outlive the result. Costs one
 * sweep over the rows, and returns NULL once `job` is stopped. */
CsBlocks *cs_blocks_new (const CsCases *cases, const CsNetwork *network, CsJob *job);
void cs_blocks_free (CsBlocks *blocks);

static inline const CsBlock *
cs_blocks_get (const CsBlocks *blocks, gsize index)
{
  return &g_array_index (blocks->blocks, CsBlock, index);
}

static inline int
cs_block_var (const CsBlocks *blocks, const CsBlock *block, int place)
{
  return g_array_index (blocks->members, CsMember, block->first + place).var;
}

static inline CsSolveMethod
cs_block_method (const CsBlocks *blocks, const CsBlock *block)
{
  return block->n_cells <= blocks->table_limit ? CS_SOLVE_TABLE : blocks->large_method;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBlocks, cs_blocks_free)
