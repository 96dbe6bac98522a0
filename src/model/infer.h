/* Exact inference on a junction tree. Compile a network once, give each thread a CsInference, and
 * run any number of evidence sets through it. A run allocates nothing and visits only the cells
 * that agree with the evidence, so a nearly complete row costs about one look-up a clique. */
#pragma once

#include "base/random.h"
#include "model/network.h"

#define CS_UNOBSERVED (-1)
/* The most cells that the cliques of one tree may have between them. */
#define CS_MAX_TREE_CELLS (1 << 26)

typedef struct _CsJunctionTree CsJunctionTree;
typedef struct _CsInference CsInference;

/* Takes a reference to `network`. Never changes, so threads may share it. Fails with CS_ERROR_LIMIT
 * when the network is too wide, and with CS_ERROR_INPUT when its factors rule out every case. */
CsJunctionTree *cs_junction_tree_new (CsNetwork *network, GError **error);
/* The same, under a lower limit than CS_MAX_TREE_CELLS. */
CsJunctionTree *cs_junction_tree_new_within (CsNetwork *network, int max_cells, GError **error);
void cs_junction_tree_free (CsJunctionTree *tree);
/* Whether one clique has all of `vars`. */
gboolean cs_junction_tree_holds (const CsJunctionTree *tree, const int *vars, int n_vars);

/* `tree` must outlive it. */
CsInference *cs_inference_new (const CsJunctionTree *tree);
void cs_inference_free (CsInference *inference);

/* `evidence` (nullable) holds a state or CS_UNOBSERVED for each variable. Returns ln P(evidence).
 * When that is -INFINITY the evidence is impossible, and the functions below must not be called. */
double cs_inference_run (CsInference *inference, const int *evidence);

/* Fills `probabilities` with P(var | evidence). */
void cs_inference_marginal (CsInference *inference, int var, double *probabilities);
/* Adds `weight` times P(variables of the network's factor `index` | evidence) to `table`, which is
 * laid out as that factor: one row's share of the expected counts. */
void cs_inference_add_family (CsInference *inference, int index, double weight, double *table);
/* P(vars | evidence) for any unobserved variables, in a clique or not. This one allocates, and
 * fails with CS_ERROR_LIMIT. */
CsFactor *cs_inference_joint (CsInference *inference, const int *vars, int n_vars, GError **error);
/* Fills `states` with one case drawn from the posterior. A run serves any number of draws. */
void cs_inference_draw (CsInference *inference, CsRandom *random, int *states);

/* Fills `states` with the most probable case that agrees with `evidence`, or returns FALSE if none
 * is possible. It undoes the last run. */
gboolean cs_inference_most_probable (CsInference *inference, const int *evidence, int *states);

/* The same distribution as a Bayesian network: a new reference to `network` if it is one. A Markov
 * network is triangulated if need be, and fails as cs_junction_tree_new() does. */
CsNetwork *cs_network_to_bayes (CsNetwork *network, GError **error);
/* The same, but any network whose factors already multiply to a distribution is left as it is. */
CsNetwork *cs_network_normalise (CsNetwork *network, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsJunctionTree, cs_junction_tree_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsInference, cs_inference_free)
