/* Pseudo-independent groups: variables that depend on each other together, but not in pairs. */
#pragma once

#include "data/domain.h"

#define CS_MAX_PLANT_SIZE 16

typedef struct {
  int size;
  /* Theorem 11's q: with even marginals, the probability that the members' states sum to a multiple
   * of the number of states. For two states 0.5 is independence, and 0 and 1 are the extremes. */
  double q;
  /* The last `inner` members also depend on each other, as strongly as `inner_q` says. 0 makes a
   * full group, 2 a partial one, and 3 or more one group inside another. */
  int inner;
  double inner_q;
  double marginals[CS_MAX_PLANT_SIZE]; /* of each member's first state; 0 means even */
  int places[CS_MAX_PLANT_SIZE];       /* each member's variable, from 1; 0 means any */
  /* Nullable, borrowed: a joint table over the `size` variables of `domain`, the last varying
   * fastest, to embed instead. The members then take their names and states from `domain`. */
  const CsDomain *domain;
  const double *joint;
} CsPlant;

/* A strong full group with even marginals. */
#define CS_PLANT(n) ((CsPlant){ .size = (n), .q = 0.9, .inner_q = 0.7 })

/* Reads a size and then any of partial, q=0.8, inner=3, inner-q=0.7, marginals=0.6/0.4/0.2 and
 * at=5/6/9, with commas between them. Fails with CS_ERROR_USAGE. */
gboolean cs_plant_parse (const char *text, CsPlant *plant, GError **error);
/* Fails with CS_ERROR_USAGE unless it describes a hidden group of `n_states`-state variables. */
gboolean cs_plant_check (const CsPlant *plant, int n_states, GError **error);

/* The group's joint table, the last member varying fastest. For two states it is
 * Π Pᵢ(xᵢ) + ε·(−1)^Σx, where ε is 2q − 1 times the most that keeps every cell from going
 * negative. The paper's Table 1 is size 4 with q = 1; Table 2 has marginals 0.6, 0.4, 0.2 and
 * q = 1/4; Table 3 has inner = 2, inner_q = 0.85 and q = 2/3. Caller frees. */
double *cs_plant_table (const CsPlant *plant, int n_states);
