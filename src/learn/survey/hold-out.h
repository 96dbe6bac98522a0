/* Cases set aside, to tell whether a larger model is truly better. */
#pragma once

#include "base/random.h"
#include "data/dataset.h"

/* It owns both. */
typedef struct {
  CsDataset *fitted;
  CsDataset *held_out; /* NULL when no share was asked for */
} CsHoldOut;

/* Deals the cases of the weighted `rows` at random, with `share` of them held out. Of a long table
 * it deals about `max_rows` rows. Both parts get the whole of a table too small to part. */
CsHoldOut cs_hold_out_deal (const CsDataset *rows, double share, gsize max_rows, CsRandom *random);
void cs_hold_out_clear (CsHoldOut *self);

/* A paired comparison of two models, by the log-likelihood that each gives each held-out row. */
gboolean cs_hold_out_prefers (const CsHoldOut *self, const double *rates, const double *rivals);
