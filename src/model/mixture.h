/* A weighted mixture of networks as one network, in which a hidden selector picks the component.
 * Components that are each narrow may be far too wide together for one junction tree, so inference
 * takes them apart again. */
#pragma once

#include "model/infer.h"

/* `networks` share one domain and pass cs_network_is_conditional(); `weights` (of double) sum to 1.
 * The result is a Markov network over that domain and then the selector, whose states are 1, 2, ...
 * Of a single network it is a new reference to that one. Fails with CS_ERROR_LIMIT. */
CsNetwork *cs_network_mix (const GPtrArray *networks, const GArray *weights, GError **error);

/* It owns what it points to. */
typedef struct {
  GPtrArray *networks; /* Bayesian, over the mixture's variables but the selector */
  GArray *weights;     /* of double */
} CsComponents;

/* Undoes cs_network_mix(), also for a network that has been through a file since. NULL for any
 * other network. */
CsComponents *cs_network_unmix (const CsNetwork *network);
void cs_components_free (CsComponents *components);

/* One thread's junction trees for the components of a mixture, as they were when it was made. */
typedef struct {
  const CsComponents *components;
  GPtrArray *inferences; /* of CsInference, one for each component */
  double *shares;        /* P(component | the last evidence) */
  GPtrArray *trees;      /* private */
} CsMixedInference;

/* `components` must outlive it. Fails as cs_junction_tree_new() does. */
CsMixedInference *cs_mixed_inference_new (const CsComponents *components, GError **error);
void cs_mixed_inference_free (CsMixedInference *inference);
/* As cs_inference_run(), with the selector's `evidence` last. A component with a share of 0 must
 * not be asked any more. */
double cs_mixed_inference_run (CsMixedInference *inference, const int *evidence);
/* As cs_inference_marginal(). */
void cs_mixed_inference_marginal (CsMixedInference *inference, int var, double *probabilities);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsComponents, cs_components_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMixedInference, cs_mixed_inference_free)
