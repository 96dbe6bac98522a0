/* The insides of a junction tree and of a run through it. */
#pragma once

#include "model/infer.h"

/* A variable's place in a table. */
typedef struct {
  int var;
  int n_states;
  guint32 stride;
} CsTreeAxis;

typedef struct {
  CsFactor *potential; /* over the sepset and then the rest */
  CsTreeAxis *axes;
  int n_axes;
  int n_sepset;
  int parent;
} CsTreeClique;

typedef struct {
  CsTreeAxis *axes;
  int n_axes;
  int clique; /* one that holds them all */
} CsTreeFamily;

struct _CsJunctionTree {
  CsNetwork *network;
  int n_cliques;
  CsTreeClique *cliques;  /* parents first */
  CsTreeFamily *families; /* one for each factor */
  int *home;              /* for each variable, the first clique that holds it */
  double log_mass;        /* the product of the potentials, summed */
};

/* A clique's table over its unobserved variables alone. */
typedef struct {
  double *values;
  gsize n_cells;
  gsize n_sepset_cells;
  const CsTreeAxis **open; /* the unobserved axes, fastest first */
  int n_open;
  int n_open_rest; /* how many of them, at the start, are not in the sepset */
} CsBelief;

struct _CsInference {
  const CsJunctionTree *tree;
  int *evidence;
  CsBelief *beliefs;
  gboolean distributed;
  guint32 *strides; /* by variable; all 0 between uses */
  guint32 *offsets;
  double *message;
};

/* Makes each belief its clique's posterior, which a run leaves until one is asked for. */
void cs_inference_distribute (CsInference *inference);
