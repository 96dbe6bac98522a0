/* Tests of whether two variables are independent given others. The degrees of freedom count every
 * combination of the states that occur, whether or not the combination does. */
#pragma once

#include "count/counter.h"

typedef enum {
  CS_TEST_G2, /* the likelihood ratio */
  CS_TEST_PEARSON,
} CsTestKind;

typedef struct {
  double statistic;
  double df;
  double log_p;
} CsTest;

CsTest cs_independence_test (CsCounter *counter, CsTestKind kind, int a, int b, const int *given,
                             int n_given);
/* Tests `a` against each of `others`, much faster than one call for each. Returns FALSE, with
 * `tests` unfinished, once `job` is stopped. */
gboolean cs_independence_tests (CsCounter *counter, CsTestKind kind, int a, const int *others,
                                int n_others, const int *given, int n_given, CsTest *tests,
                                CsJob *job);
