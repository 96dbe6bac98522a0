/* A rough model of the time that counting takes, for the estimates shown before a run. */
#pragma once

#include "data/dataset.h"

/* Seconds of waiting for each set of `size` in a walk on all of this machine's processors. */
double cs_cost_of_set (const CsDataset *dataset, int size);

/* Seconds that a lookahead search spends on scoring moves again as its graph grows. That depends on
 * what it finds, so this is fitted to standard networks. */
double cs_cost_of_growth (const CsDataset *dataset, int depth, double n_triples);
