/* Held-out log-likelihood by k-fold cross-validation, for any learner. */
#pragma once

#include "learn/run.h"

#define CS_DEFAULT_FOLDS 5
#define CS_MAX_FOLDS 100

/* Figures are mean log-likelihoods of one held-out case, in nats: higher is better. */
typedef struct {
  double mean;
  double error;       /* the standard error of `mean`, over cases */
  double independent; /* the mean under the graph with no links */
  int n_folds;
  double folds[CS_MAX_FOLDS];
} CsValidation;

/* Splits the cases at random into folds of equal size, and scores each under the network that is
 * learned from the others. The same seed gives every learner the same folds. `knowledge` is
 * nullable. Fails as cs_run_new() does, with CS_ERROR_INPUT when there are fewer cases than folds,
 * and with CS_ERROR_LIMIT or CS_ERROR_STOPPED. */
gboolean cs_validate (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge,
                      int n_folds, guint64 seed, CsJob *job, CsValidation *result, GError **error);
