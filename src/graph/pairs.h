/* A set of unordered pairs of nodes that is quick to empty and to list when it is sparse. */
#pragma once

#include "base/bits.h"

typedef struct {
  int n_words;
  guint64 *touched; /* the nodes that may be in a pair */
  guint64 *matrix;  /* symmetric */
} CsPairs;

CsPairs *cs_pairs_new (int n_nodes);
void cs_pairs_free (CsPairs *pairs);

void cs_pairs_clear (CsPairs *pairs);
/* Pairs `node` with each of the bit set `others` but itself. */
void cs_pairs_add (CsPairs *pairs, int node, const guint64 *others);
void cs_pairs_remove (CsPairs *pairs, int a, int b);

static inline const guint64 *
cs_pairs_row (const CsPairs *pairs, int node)
{
  return pairs->matrix + (gsize) node * pairs->n_words;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPairs, cs_pairs_free)
