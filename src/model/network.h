/* A network with parameters. It is filled by its maker and never changes once shared. */
#pragma once

#include "graph/chordal.h"
#include "model/factor.h"

typedef enum {
  CS_NETWORK_BAYES,  /* factor v is P(v | parents), over the parents and then v */
  CS_NETWORK_MARKOV, /* the product of the factors, up to a constant */
} CsNetworkKind;

typedef struct {
  CsNetworkKind kind;
  char *name; /* never NULL */
  CsDomain *domain;
  GPtrArray *factors;  /* of CsFactor, owned */
  gboolean normalised; /* a Markov network's maker may promise that its constant is 1 */
} CsNetwork;

/* With no factors yet. Takes a reference to `domain`. `name` is nullable. */
CsNetwork *cs_network_new (CsNetworkKind kind, const char *name, CsDomain *domain);
CsNetwork *cs_network_ref (CsNetwork *network);
void cs_network_unref (CsNetwork *network);

static inline const CsFactor *
cs_network_factor (const CsNetwork *network, guint index)
{
  return g_ptr_array_index (network->factors, index);
}

/* Arcs for a Bayesian network, links for a Markov network. Caller frees. */
CsGraph *cs_network_graph (const CsNetwork *network);
/* Links between the variables of each factor: the moral graph of a Bayesian network. */
CsGraph *cs_network_moral_graph (const CsNetwork *network);

/* The cliques of the links of `graph`, triangulated with small tables over `domain`. */
CsJunctionForest *cs_graph_cliques (const CsGraph *graph, const CsDomain *domain);

/* Whether its factors are those of a Bayesian network, whatever its kind: one for each variable in
 * turn, with rows that sum to 1 and no cycle. Fitted and generated Markov networks are such. */
gboolean cs_network_is_conditional (const CsNetwork *network);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsNetwork, cs_network_unref)
