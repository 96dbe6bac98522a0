/* EM for a mixture of trees (Meilă and Jordan 2000). A step shares each case among the trees by how
 * well they explain it, and then gives each tree the Chow-Liu tree of its share. */
#pragma once

#include "base/random.h"
#include "count/score.h"
#include "learn/knowledge.h"
#include "learn/survey/pair-weights.h"
#include "model/network.h"

#define CS_MAX_TREES 16

typedef struct {
  int n_trees;
  CsNetwork *trees[CS_MAX_TREES]; /* of conditional tables */
  double weights[CS_MAX_TREES];
  /* `fit` is the log-likelihood. `penalty` is the cost of the links, and what the trees lose on the
   * imaginary case of their prior. No step lowers the difference. */
  CsScore score;
  double *shares; /* shares[row * n_trees + tree]: the cases of the row that the tree explains */
} CsMixture;

typedef struct {
  const CsSparseRows *rows;
  const CsKnowledge *knowledge;
  double parameter_cost; /* in nats; with 0 every tree spans the variables */
  CsJob *job;
  /* Above 0, the worth of each link is scaled by a uniform random number to this power, and a step
   * may lower the score. */
  double noise;
  guint64 seed;
} CsMixtureEm;

/* One step from `shares`, laid out as in CsMixture. Returns NULL once the job is stopped. */
CsMixture *cs_mixture_step (const CsMixtureEm *em, const double *shares, int n_trees);
/* The same, from the shares that the trees and weights of `guess` give the rows. */
CsMixture *cs_mixture_step_from (const CsMixtureEm *em, const CsMixture *guess);
void cs_mixture_free (CsMixture *mixture);

/* Returns the log-likelihood of the weighted `dataset`. Fills `log_likelihoods` with that of one
 * case of each row, and `shares` as in CsMixture; both are nullable. */
double cs_mixture_explain (const CsMixture *mixture, const CsDataset *dataset,
                           double *log_likelihoods, double *shares, CsJob *job);

/* The union of the trees' links. Caller frees. */
CsGraph *cs_mixture_graph (const CsMixture *mixture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMixture, cs_mixture_free)
