/* EM for the tables of one Bayesian network (Lauritzen 1995). */
#pragma once

#include "count/score.h"
#include "model/em/blocks.h"

/* A network over the domain of the cases, and how well it explains them. */
typedef struct {
  CsNetwork *network;
  CsBlocks *blocks;
  /* `fit` is the log-likelihood of the observed values. `penalty` is BIC's, and what the tables
   * lose on the imaginary case of their prior. No exact step of EM lowers the difference. */
  CsScore score;
} CsEstimate;

/* A Bayesian network on `dag` whose tables are all zeros. Fails with CS_ERROR_LIMIT. */
CsNetwork *cs_network_new_blank (CsDomain *domain, const CsGraph *dag, GError **error);
/* Estimates each table from the cases that have no gap in its family. */
void cs_network_fit_available (CsNetwork *network, const CsCases *cases);

/* The change of score below which EM has converged. */
double cs_em_tolerance (const CsCases *cases);

/* Improves the tables of `network`, which hold no zero, in place, by up to `max_steps` steps. A
 * step costs one solution of each block. Returns NULL once `job` is stopped. */
CsEstimate *cs_em (const CsCases *cases, CsNetwork *network, int max_steps, guint64 seed,
                   CsJob *job);
void cs_estimate_free (CsEstimate *estimate);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsEstimate, cs_estimate_free)
