#include "graph/pairs.h"

static guint64 *
row (CsPairs *pairs, int node)
{
  return pairs->matrix + (gsize) node * pairs->n_words;
}

CsPairs *
cs_pairs_new (int n_nodes)
{
  CsPairs *pairs = g_new (CsPairs, 1);

  pairs->n_words = cs_bits_words (n_nodes);
  pairs->touched = g_new0 (guint64, pairs->n_words);
  pairs->matrix = g_new0 (guint64, (gsize) n_nodes * pairs->n_words);
  return pairs;
}

void
cs_pairs_free (CsPairs *pairs)
{
  if (!pairs)
    return;
  g_free (pairs->touched);
  g_free (pairs->matrix);
  g_free (pairs);
}

void
cs_pairs_clear (CsPairs *pairs)
{
  CS_BITS_FOREACH (node, pairs->touched, pairs->n_words)
    memset (row (pairs, node), 0, pairs->n_words * sizeof (guint64));
  memset (pairs->touched, 0, pairs->n_words * sizeof (guint64));
}

void
cs_pairs_add (CsPairs *pairs, int node, const guint64 *others)
{
  for (int w = 0; w < pairs->n_words; w++) {
    for (guint64 fresh = others[w] & ~row (pairs, node)[w]; fresh; fresh &= fresh - 1)
      cs_bits_add (row (pairs, w * 64 + __builtin_ctzll (fresh)), node);
    row (pairs, node)[w] |= others[w];
    pairs->touched[w] |= others[w];
  }
  cs_bits_add (pairs->touched, node);
  cs_bits_remove (row (pairs, node), node);
}

void
cs_pairs_remove (CsPairs *pairs, int a, int b)
{
  cs_bits_remove (row (pairs, a), b);
  cs_bits_remove (row (pairs, b), a);
}
