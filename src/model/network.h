/* A network with parameters. It is filled by its maker and never changes once shared. */
#pragma once

#include "data/domain.h"
#include "graph/graph.h"

/* A table over `vars`, the last varying fastest. */
typedef struct {
  int n_vars;
  int *vars;
  gsize n_cells;
  double *values;
} CsFactor;

typedef enum {
  CS_NETWORK_BAYES,  /* factor v is P(v | parents), over the parents and then v */
  CS_NETWORK_MARKOV, /* the product of the factors, up to a constant */
} CsNetworkKind;

typedef struct {
  CsNetworkKind kind;
  char *name;
  CsDomain *domain;
  GPtrArray *factors; /* of CsFactor, owned */
} CsNetwork;

/* All zeros. Fails with CS_ERROR_LIMIT when the table would be too large. */
CsFactor *cs_factor_new (const CsDomain *domain, const int *vars, int n_vars, GError **error);
void cs_factor_free (CsFactor *factor);

/* With no factors yet. Takes a reference to `domain`. */
CsNetwork *cs_network_new (CsNetworkKind kind, const char *name, CsDomain *domain);
CsNetwork *cs_network_ref (CsNetwork *network);
void cs_network_unref (CsNetwork *network);

/* Arcs for a Bayesian network, links for a Markov network. Caller frees. */
CsGraph *cs_network_graph (const CsNetwork *network);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFactor, cs_factor_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsNetwork, cs_network_unref)
