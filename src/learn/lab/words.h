/* A lab report in plain, translated words. The caller frees every result that is not const. */
#pragma once

#include "learn/lab/report.h"

/* "Fully pseudo-independent". */
const char *cs_lab_describe_verdict (const CsLabReport *report);
/* A sentence or two on what that means here. */
char *cs_lab_describe_reason (const CsLabReport *report);
/* A sentence on the depth that the search needs. */
char *cs_lab_describe_depth (const CsLabReport *report);
/* "a, b and c". */
char *cs_lab_describe_set (const CsLabReport *report, CsLabSet set);
/* "dependent" or, since finite data cannot prove independence, perhaps "within chance". */
const char *cs_lab_describe_finding (const CsLabReport *report, const CsLabTest *test);
/* The finding, its information and, unless the data is infinite, its p-value. */
char *cs_lab_describe_test (const CsLabReport *report, const CsLabTest *test);
/* The same after the names of `set`. */
char *cs_lab_describe_test_of (const CsLabReport *report, CsLabSet set, const CsLabTest *test);
/* "0.693", "0.00042" or "0". */
char *cs_lab_format_nats (double nats);
