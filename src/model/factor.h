/* Tables of numbers over sets of variables. */
#pragma once

#include "data/domain.h"

#define CS_MAX_FACTOR_CELLS (1 << 26)
/* Information below this many nats is rounding, in the sums or in a file's digits. */
#define CS_NO_INFORMATION 1e-9

/* A table over `vars`, the last varying fastest. */
typedef struct {
  int n_vars;
  int *vars;
  gsize n_cells;
  double *values;
} CsFactor;

/* All zeros. Fails with CS_ERROR_LIMIT when the table would be too large. */
CsFactor *cs_factor_new (const CsDomain *domain, const int *vars, int n_vars, GError **error);
CsFactor *cs_factor_copy (const CsFactor *factor);
void cs_factor_free (CsFactor *factor);

/* The place of `var` in the factor's list, or -1. */
int cs_factor_find (const CsFactor *factor, int var);
/* How far apart two cells lie that differ by one state of `var`; 0 if the factor lacks it. */
gsize cs_factor_stride (const CsFactor *factor, const CsDomain *domain, int var);

/* Scales each run of `length` cells to sum to 1. A run of zeros becomes uniform. */
void cs_factor_normalise (CsFactor *factor, gsize length);

/* Multiplies each cell by the cell that agrees with it in `other`, which has no other variables. */
void cs_factor_multiply (CsFactor *factor, const CsFactor *other, const CsDomain *domain);

/* The product of `factors`, summed down to a table over `vars`. It costs one step for each factor
 * and each cell of the table over all the variables named, and fails with CS_ERROR_LIMIT when that
 * table is too large. */
CsFactor *cs_factor_combine (const CsDomain *domain, const CsFactor *const *factors, int n_factors,
                             const int *vars, int n_vars, GError **error);
/* `factor` summed down to `vars`, which are some of its own in any order. */
CsFactor *cs_factor_marginal (const CsFactor *factor, const CsDomain *domain, const int *vars,
                              int n_vars);

/* Of a table of probabilities, in nats. */
double cs_factor_entropy (const CsFactor *joint);
/* I(a; b | all the other variables of `joint`), in nats. */
double cs_factor_information (const CsFactor *joint, const CsDomain *domain, int a, int b);

/* Lengthens a list of offsets by one variable that varies more slowly than those before it: the
 * first `n` offsets are repeated for each further state, `stride` higher. Returns the new length.
 */
static inline gsize
cs_offsets_extend (guint32 *offsets, gsize n, int n_states, guint32 stride)
{
  for (int s = 1; s < n_states; s++)
    for (gsize i = 0; i < n; i++)
      offsets[s * n + i] = offsets[i] + s * stride;
  return n * n_states;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFactor, cs_factor_free)
