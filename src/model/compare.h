/* How a learned graph differs from a control's, or from another learned graph. */
#pragma once

#include "model/network.h"

static inline gboolean
cs_edge_joins (CsEdge edge, int a, int b)
{
  return (edge.a == a && edge.b == b) || (edge.a == b && edge.b == a);
}

/* Whether the graph joins its ends in the same way. */
static inline gboolean
cs_graph_has_edge (const CsGraph *graph, CsEdge edge)
{
  return edge.directed ? cs_graph_has_arc (graph, edge.a, edge.b)
                       : cs_graph_has_link (graph, edge.a, edge.b);
}

/* For each variable of `domain`, the variable of `other` with its name, or -1 if there is none or
 * either is hidden. Caller frees. */
int *cs_domain_match (const CsDomain *domain, const CsDomain *other);
/* The variables of `domain` that have such a match. Caller clears. */
CsNodes cs_domain_shared (const CsDomain *domain, const CsDomain *other);
/* For each state of `variable`, the state of `other` with its name, or -1. Caller frees. */
int *cs_variable_match (const CsVariable *variable, const CsVariable *other);

/* The network's graph with node i standing for variable i of `domain`, matched by name: its moral
 * graph if `moral`, and otherwise cs_network_graph(). Caller frees. */
CsGraph *cs_network_graph_over (const CsNetwork *network, const CsDomain *domain, gboolean moral);

/* cs_network_graph(), but with links for arcs that make no v-structure: they say no more than links
 * do, and most files can hold only arcs. Caller frees. */
CsGraph *cs_network_plain_graph (const CsNetwork *network);

/* A DAG of the graph's class, or a copy of the graph if it stands for a Markov network. Caller
 * frees. */
CsGraph *cs_graph_settle (const CsGraph *graph, gboolean directed);

/* Everything is over the learned graph's domain, and only matched variables have edges. */
typedef struct {
  gboolean directed;
  CsGraph *learned; /* as compared: equivalence classes if `directed`, and moral graphs if not */
  CsGraph *control;
  GArray *missing;     /* of CsEdge */
  GArray *extra;       /* of CsEdge */
  GArray *misdirected; /* of CsEdge, as learned: in both, but not with the same direction */
  double precision;    /* of the adjacencies; NAN where there are none to divide by */
  double recall;
  int distance;   /* structural Hamming distance: the three lists' lengths together */
  gboolean i_map; /* every independence that the learned graph states, the control's states too */
} CsComparison;

/* `directed` says that both graphs stand for Bayesian networks. */
CsComparison *cs_compare_graphs (const CsGraph *learned, const CsDomain *learned_domain,
                                 const CsGraph *control, const CsDomain *control_domain,
                                 gboolean directed);
void cs_comparison_free (CsComparison *comparison);

typedef struct {
  int n_edges;
  int largest_clique; /* of the moral graph, triangulated */
  double parameters;  /* free ones, over all the domain's states */
} CsComplexity;

CsComplexity cs_graph_complexity (const CsGraph *graph, const CsDomain *domain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsComparison, cs_comparison_free)
