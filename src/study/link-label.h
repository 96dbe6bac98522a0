/* Why a learned graph has links that its control lacks (Xiang, Wong and Cercone, 4.3 and 7). */
#pragma once

#include "learn/run.h"
#include "model/compare.h"
#include "model/reference.h"

typedef enum {
  CS_LINK_REDUNDANT, /* it repaired a real dependence, indirectly */
  CS_LINK_FALSE,     /* false or uncalled-for: only the sample supports it */
  CS_LINK_FILL_IN,   /* it keeps the graph chordal */
} CsLinkKind;

/* The untranslated words of JSON, indexed by CsLinkKind. */
extern const char *const cs_link_kind_words[];
/* The same, translated, for a heading. */
const char *cs_link_kind_title (CsLinkKind kind);

typedef struct {
  CsEdge edge;
  CsLinkKind kind;
  int pass;     /* the index of the pass that added it, or -1 */
  char *reason; /* translated sentences */
} CsLinkLabel;

/* A label for each extra edge of `comparison`, whose learned graph is over `domain`, as an array of
 * CsLinkLabel that the caller owns. A link is judged in the graph that it joined, if it comes from
 * `run` (nullable) at `position`, and otherwise in the graph as it stands. Once `job` is stopped
 * the array is incomplete. */
GArray *cs_label_links (CsReference *reference, const CsComparison *comparison,
                        const CsDomain *domain, const CsRun *run, int position, CsJob *job);
