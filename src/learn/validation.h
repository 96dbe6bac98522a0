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
  double gain_error;  /* the standard error of `mean` - `independent`, taken case by case */
  gboolean skipped;   /* the learner sums missing values out, so they were not scored */
  int n_folds;
  double folds[CS_MAX_FOLDS];
  double gains[CS_MAX_FOLDS]; /* over the graph with no links */
} CsValidation;

/* Splits the cases at random into folds of equal size, and scores each under the network that is
 * learned from the others. The same seed gives every learner the same folds. `knowledge` is
 * nullable. Fails as cs_run_new() does, with CS_ERROR_INPUT when there are fewer cases than folds,
 * and with CS_ERROR_LIMIT or CS_ERROR_STOPPED. */
gboolean cs_validate (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge,
                      int n_folds, guint64 seed, CsJob *job, CsValidation *result, GError **error);

/* "−5.1234 ± 0.012". Caller frees. */
char *cs_validation_describe (const CsValidation *validation);
/* A translated sentence on how it compares with the graph that has no links. Caller frees. */
char *cs_validation_verdict (const CsValidation *validation);
/* The one of `n` with the highest mean. NULL if there are not two, if it is tied, or if they did
 * not all score the same values. */
const CsValidation *cs_validations_best (const CsValidation *const *validations, int n);
