/* Random decomposable control networks. */
#pragma once

#include "base/job.h"
#include "base/random.h"
#include "model/network.h"
#include "model/plant.h"

typedef struct {
  int n_variables;
  int n_states;
  int n_links;    /* those of planted groups included; -1 chooses a sparse connected graph */
  int max_clique; /* reached if the links suffice; 0 chooses */
  double rare;    /* if not 0, the probability of the first variable's first state */
  const CsPlant *plants;
  int n_plants;
  guint64 seed;
} CsGenerateOptions;

#define CS_GENERATE_OPTIONS_INIT                                                                   \
  ((CsGenerateOptions){ .n_variables = 10, .n_states = 2, .n_links = -1, .seed = CS_DEFAULT_SEED })

/* A Markov network with a chordal graph over x1, x2, ..., whose factors are conditional tables.
 * Each planted group keeps exactly its own joint table, and no other clique holds two of its
 * members, so nothing outside gives it away. Other tables are redrawn until 10,000 cases would show
 * each link. `planted` (nullable) receives an array of CsNodes that the caller owns: the groups in
 * the order given, an inner group after its outer one. Fails with CS_ERROR_USAGE when the options
 * cannot be met, and with CS_ERROR_STOPPED. */
CsNetwork *cs_network_generate (const CsGenerateOptions *options, GArray **planted, CsJob *job,
                                GError **error);
