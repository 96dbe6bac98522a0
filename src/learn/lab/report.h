/* What the lab finds in a table. Every verdict comes from tests on its cases, so that one rule
 * serves real data, samples and, as their limit, exact distributions. */
#pragma once

#include "learn/lab/lab.h"
#include "learn/run.h"

/* About the chance that any test of a report finds dependence where there is none. */
#define CS_LAB_ALPHA 0.05

/* A set of the lab's variables: bit v stands for variable v. */
typedef guint CsLabSet;

typedef struct {
  double information; /* in nats */
  double df;
  double log_p;
  gboolean dependent;
} CsLabTest;

typedef struct {
  int a;
  int b;
  CsLabTest alone;
  CsLabTest given_rest;
} CsLabPair;

static inline CsLabSet
cs_lab_pair_set (const CsLabPair *pair)
{
  return 1U << pair->a | 1U << pair->b;
}

/* As in section 5 of Xiang, Wong and Cercone. A set is pseudo-independent when each pair is
 * dependent given the rest, yet some pair is independent alone. */
typedef enum {
  CS_LAB_FULL,        /* and so is every smaller subset */
  CS_LAB_PARTIAL,     /* but some smaller subset is dependent */
  CS_LAB_EMBEDDED,    /* the whole is not pseudo-independent, but a subset is */
  CS_LAB_ORDINARY,    /* dependent, and not pseudo-independent */
  CS_LAB_INDEPENDENT, /* no test finds anything */
  CS_LAB_UNDECIDED, /* no subset is pseudo-independent, but the cases are too few to rule it out */
} CsLabVerdict;

/* The untranslated words of JSON, indexed by CsLabVerdict. */
extern const char *const cs_lab_verdict_words[];

/* It never changes, so any thread may read it. */
typedef struct {
  CsLab *lab;
  CsFactor *joint;    /* the lab's probabilities */
  CsFactor *observed; /* the relative frequencies of its cases */
  guint64 n_cases;
  int n_pairs;
  CsLabPair pairs[CS_LAB_MAX_VARIABLES * (CS_LAB_MAX_VARIABLES - 1) / 2];
  /* By CsLabSet, against mutual independence: its members' entropies less its own. */
  CsLabTest subsets[1 << CS_LAB_MAX_VARIABLES];
  int n_listed;
  CsLabSet listed[1 << CS_LAB_MAX_VARIABLES]; /* the sets of two or more, largest first */
  CsLabVerdict verdict;
  CsLabSet group; /* the largest pseudo-independent subset, or 0 */
  CsGraph *graph; /* what the lookahead search learns when its depth is no limit */
  int depth;      /* the least depth that learns it; 0 when it is empty */
  int n_easy;     /* the links that the search finds at depth 1 */
} CsLabReport;

/* Copies `lab`. Fails only with CS_ERROR_STOPPED. */
CsLabReport *cs_lab_report_new (const CsLab *lab, CsJob *job, GError **error);
CsLabReport *cs_lab_report_ref (CsLabReport *report);
void cs_lab_report_unref (CsLabReport *report);

/* Writes the members of `set`, ascending, and returns how many there are. */
int cs_lab_set_members (CsLabSet set, int *vars);
/* All the variables. */
CsLabSet cs_lab_report_whole (const CsLabReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLabReport, cs_lab_report_unref)
