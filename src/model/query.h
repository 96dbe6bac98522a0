/* Questions put to a network by name. */
#pragma once

#include "model/network.h"

/* A table from a variable's name to its observed state's name, which owns both. */
typedef GHashTable CsEvidence;

CsEvidence *cs_evidence_new (void);

typedef struct {
  CsDomain *domain;
  double log_probability; /* of the evidence */
  int *observed;          /* each variable's state, or CS_UNOBSERVED */
  GPtrArray *marginals;   /* for each variable, the probability of each state given the evidence */
} CsPosterior;

/* Fails with CS_ERROR_INPUT for an unknown name or impossible evidence, and as
 * cs_junction_tree_new() does. */
CsPosterior *cs_network_query (CsNetwork *network, CsEvidence *evidence, GError **error);
void cs_posterior_free (CsPosterior *posterior);

/* The name of the unobserved variable, shared by both, on which the two differ most, which `a`
 * owns; NULL if there is none. `gap` receives the largest difference for one of its states. */
const char *cs_posterior_widest_gap (const CsPosterior *a, const CsPosterior *b, double *gap);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsEvidence, g_hash_table_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPosterior, cs_posterior_free)
