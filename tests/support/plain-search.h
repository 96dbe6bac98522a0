/* The lookahead search with nothing clever in it, as an oracle: it lists sets of links, tests each
 * whole graph for chordality, and counts every table afresh. Ties go by column, so names should
 * ascend. Sets of nodes are bit masks, so there may be up to 64 variables. */
#pragma once

#include "data/dataset.h"
#include "graph/graph.h"

#define PLAIN_MAX_LINKS 10

typedef struct {
  gboolean paper;
  int depth;
  int max_clique;
  double alpha;
  guint64 subdomains[4]; /* ends with 0 */
  double seconds;        /* if not 0, it gives up after so long */
} PlainOptions;

typedef struct {
  int n_links;
  CsEdge links[PLAIN_MAX_LINKS];
  gboolean removal;
  gboolean accepted;
  double decrement;
  double statistic;
  double df;
  double log_p;
  double log_hurdle;
} PlainPass;

/* An array of PlainPass: every pass under the paper's rules, and the changes under the standard
 * ones without bridging. NULL if it gave up. */
GArray *plain_search (const CsDataset *dataset, const PlainOptions *options);

double plain_entropy (const CsDataset *dataset, guint64 set);
gboolean plain_is_chordal (const CsGraph *graph);
double plain_graph_entropy (const CsDataset *dataset, const CsGraph *chordal);
