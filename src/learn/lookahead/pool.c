#include "learn/lookahead/pool.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

struct _CsPool {
  _Atomic double floor_merit;
  pthread_mutex_t lock;
  CsCandidate floor;
  guint capacity;
  gboolean trimmed; /* in this round */
  GArray *heap;     /* the best first */
};

CsCandidate
cs_candidate_init (const CsGraph *graph, const int *nodes, int n_nodes, double merit)
{
  CsCandidate candidate = { .merit = merit, .n_nodes = n_nodes };

  for (int i = 0; i < n_nodes; i++) {
    candidate.nodes[i] = nodes[i];
    for (int j = i + 1; j < n_nodes; j++)
      candidate.absent[i] |= !cs_graph_adjacent (graph, nodes[i], nodes[j]) << j;
  }
  return candidate;
}

/* The next link of a candidate as one number, from the place (i, j) on; 0 after the last. */
static guint32
next_link (const CsCandidate *candidate, int *i, int *j)
{
  for (; *i < candidate->n_nodes; ++*i, *j = 0)
    while (++*j < candidate->n_nodes)
      if (candidate->absent[*i] >> *j & 1)
        return (guint32) candidate->nodes[*i] << 16 | candidate->nodes[*j];
  return 0;
}

int
cs_candidate_compare (gconstpointer a, gconstpointer b)
{
  const CsCandidate *first = a;
  const CsCandidate *second = b;
  int place[4] = { 0 };

  if (first->merit != second->merit)
    return first->merit > second->merit ? -1 : 1;
  for (;;) {
    guint32 of_first = next_link (first, &place[0], &place[1]);
    guint32 of_second = next_link (second, &place[2], &place[3]);

    if (of_first != of_second || of_first == 0)
      return (of_first > of_second) - (of_first < of_second);
  }
}

CsPool *
cs_pool_new (guint capacity)
{
  CsPool *pool = g_new0 (CsPool, 1);

  pthread_mutex_init (&pool->lock, NULL);
  pool->heap = g_array_new (FALSE, FALSE, sizeof (CsCandidate));
  cs_pool_reset (pool, capacity);
  return pool;
}

void
cs_pool_free (CsPool *pool)
{
  pthread_mutex_destroy (&pool->lock);
  g_array_unref (pool->heap);
  g_free (pool);
}

void
cs_pool_reset (CsPool *pool, guint capacity)
{
  g_array_set_size (pool->heap, 0);
  pool->capacity = capacity;
  pool->floor.merit = -INFINITY;
  pool->floor_merit = -INFINITY;
}

double
cs_pool_floor (const CsPool *pool)
{
  return pool->floor_merit;
}

/* A sorted array is a heap too. */
static void
trim (CsPool *pool)
{
  g_array_sort (pool->heap, cs_candidate_compare);
  g_array_set_size (pool->heap, pool->capacity);
  pool->floor = g_array_index (pool->heap, CsCandidate, pool->capacity - 1);
  pool->floor_merit = pool->floor.merit;
}

void
cs_pool_offer (CsPool *pool, const CsCandidate *candidates, guint n_candidates)
{
  pthread_mutex_lock (&pool->lock);
  for (guint i = 0; i < n_candidates; i++) {
    guint place = pool->heap->len;

    if (cs_candidate_compare (&candidates[i], &pool->floor) > 0)
      continue;
    CsCandidate *heap = (CsCandidate *) g_array_set_size (pool->heap, place + 1)->data;
    for (; place > 0 && cs_candidate_compare (&candidates[i], &heap[(place - 1) / 2]) < 0;
         place = (place - 1) / 2)
      heap[place] = heap[(place - 1) / 2];
    heap[place] = candidates[i];
    if (pool->heap->len > 2 * pool->capacity) {
      trim (pool);
      pool->trimmed = TRUE;
    }
  }
  pthread_mutex_unlock (&pool->lock);
}

void
cs_pool_settle (CsPool *pool)
{
  if (pool->trimmed)
    trim (pool);
  pool->trimmed = FALSE;
}

gboolean
cs_pool_take (CsPool *pool, CsCandidate *best)
{
  CsCandidate *heap = (CsCandidate *) pool->heap->data;
  guint place = 0;

  if (pool->heap->len == 0)
    return FALSE;

  guint last = pool->heap->len - 1;
  *best = heap[0];
  for (guint child = 1; child < last; place = child, child = 2 * child + 1) {
    child += child + 1 < last && cs_candidate_compare (&heap[child + 1], &heap[child]) < 0;
    if (cs_candidate_compare (&heap[child], &heap[last]) >= 0)
      break;
    heap[place] = heap[child];
  }
  heap[place] = heap[last];
  g_array_set_size (pool->heap, last);
  return TRUE;
}
