/* Stability: how often each link and clique recurs when the cases are drawn again with replacement
 * (Friedman, Goldszmidt and Wyner 1999). */
#pragma once

#include "learn/run.h"

typedef struct {
  CsNodes members;
  double frequency; /* of the resamples in which all its members are joined */
} CsStableClique;

/* It owns what it points to. Hidden variables are left out. */
typedef struct {
  CsDomain *domain;
  int n_resamples; /* that finished: fewer than asked for, perhaps 0, when the job was stopped */
  double *links;   /* n by n, symmetric: the share of resamples in which any edge joins the two */
  double *arcs;    /* [from * n + to]: the share in which that edge is an arc in this direction */
  /* Of CsStableClique, most frequent first: each set of three or more that was a maximal clique, or
   * a node with its parents, in some resample. Two parents of one node count as joined. */
  GArray *cliques;
} CsStability;

/* `knowledge` is nullable. The result depends on `seed`, and not on the number of threads. */
CsStability *cs_bootstrap (const CsSettings *settings, CsDataset *dataset,
                           const CsKnowledge *knowledge, int n_resamples, guint64 seed, CsJob *job,
                           GError **error);
void cs_stability_free (CsStability *stability);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsStability, cs_stability_free)
