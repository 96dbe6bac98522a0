/* The best moves of one level, in bounded memory. It holds every move offered that ranks at or
 * above its floor, which rises when it fills. */
#pragma once

#include "learn/lookahead/rules.h"

#define CS_MAX_LINKS (CS_MAX_SET * (CS_MAX_SET - 1) / 2)

typedef struct {
  double merit;
  int n_nodes;
  guint16 nodes[CS_MAX_SET];  /* ascending */
  guint16 absent[CS_MAX_SET]; /* bit j of entry i: the move links nodes i and j, where i < j */
} CsCandidate;

/* `nodes` ascends. */
CsCandidate cs_candidate_init (const CsGraph *graph, const int *nodes, int n_nodes, double merit);
/* Negative when `a` ranks before `b`: by merit, and then by their sorted links. */
int cs_candidate_compare (gconstpointer a, gconstpointer b);

typedef struct _CsPool CsPool;

CsPool *cs_pool_new (guint capacity);
void cs_pool_free (CsPool *pool);
/* Empties it and takes the floor away. */
void cs_pool_reset (CsPool *pool, guint capacity);

/* The merit at the floor, or -INFINITY if nothing was ever turned away. Any thread may ask. */
double cs_pool_floor (const CsPool *pool);
/* Any thread may offer. */
void cs_pool_offer (CsPool *pool, const CsCandidate *candidates, guint n_candidates);
/* Ends a round of offers. What the pool then holds does not depend on their order. */
void cs_pool_settle (CsPool *pool);
/* Takes out the best. Returns FALSE when it is empty. */
gboolean cs_pool_take (CsPool *pool, CsCandidate *best);
