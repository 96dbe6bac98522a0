/* Questions put to a network by name. */
#pragma once

#include "model/network.h"

/* A table from a variable's name to its observed state's name, which owns both. */
typedef GHashTable CsEvidence;

CsEvidence *cs_evidence_new (void);
CsEvidence *cs_evidence_copy (CsEvidence *evidence);
/* A NULL `state` takes the observation back. */
void cs_evidence_set (CsEvidence *evidence, const char *name, const char *state);

typedef struct {
  CsDomain *domain;
  double log_probability; /* of the evidence */
  int *observed;          /* each variable's state, or CS_UNOBSERVED */
  GPtrArray *marginals;   /* for each variable, the probability of each state given the evidence */
} CsPosterior;

/* Fails with CS_ERROR_INPUT for an unknown name or impossible evidence, and as
 * cs_junction_tree_new() does. */
CsPosterior *cs_network_query (CsNetwork *network, CsEvidence *evidence, GError **error);
/* The same, for just enough variables to answer for the variable `asked`. A Bayesian network is cut
 * down to its ancestors and those of the evidence, which is quicker and may be far narrower. */
CsPosterior *cs_network_query_one (CsNetwork *network, int asked, CsEvidence *evidence,
                                   GError **error);
void cs_posterior_free (CsPosterior *posterior);

/* The total variation distance between what the two say of a variable: the most by which they
 * differ on any set of its states. NAN unless both have it, and not as a hidden one. */
double cs_posterior_gap (const CsPosterior *a, const CsPosterior *b, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsEvidence, g_hash_table_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPosterior, cs_posterior_free)
