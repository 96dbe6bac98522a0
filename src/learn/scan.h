/* The scan: groups of variables whose dependence no smaller groups explain, whatever the graph. */
#pragma once

#include "learn/space.h"

#define CS_SCAN_MAX_ORDER 8

typedef enum {
  CS_GROUP_FULL,     /* no pair of its members is dependent */
  CS_GROUP_PARTIAL,  /* some pairs are, and some are not */
  CS_GROUP_ORDINARY, /* every pair is */
} CsGroupKind;

/* The untranslated words of JSON, indexed by CsGroupKind. */
extern const char *const cs_group_kind_words[];

typedef struct {
  CsNodes members;
  CsGroupKind kind;
  double statistic; /* G² against the table fitted to all the margins one size smaller */
  double df;
  double log_p;
  double log_hurdle;
} CsGroup;

typedef struct {
  int order; /* groups of 3 up to this many variables */
  double alpha;
  int with;                     /* only groups that hold this variable, or -1 */
  const CsKnowledge *knowledge; /* nullable: only groups inside its subdomains, if it has any */
} CsScanOptions;

#define CS_SCAN_OPTIONS_INIT ((CsScanOptions){ .order = 3, .alpha = 0.05, .with = -1 })

/* The significant groups, strongest first, as an array of CsGroup that the caller owns. When `job`
 * is stopped these are the groups found so far. */
GArray *cs_scan (CsDataset *dataset, const CsScanOptions *options, CsJob *job);

/* The same over the sets of `space` that hold a pair of `wanted` and none of `done`, both nullable.
 * A search scans piece by piece with it. A group is left out unless its G² is at least `share` of
 * the whole dependence between one of its members and the others. */
GArray *cs_scan_space (CsCounter *counter, const CsSpace *space, int order, double alpha,
                       double share, const CsPairs *wanted, const CsPairs *done, CsJob *job);

/* About how many seconds cs_scan() would take. */
double cs_scan_estimate (const CsDataset *dataset, const CsScanOptions *options);
