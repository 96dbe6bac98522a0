/* What the user knows before the search. */
#pragma once

#include "data/domain.h"
#include "graph/graph.h"

typedef struct {
  char *name;
  CsNodes members;
} CsSubdomain;

typedef struct {
  CsDomain *domain;
  GPtrArray *subdomains; /* of CsSubdomain, owned */
  /* A required link may take either direction; a required arc keeps its own. A forbidden link rules
   * out any edge; a forbidden arc rules out that direction, and undirected learners ignore it. */
  CsGraph *required;
  CsGraph *forbidden;
  /* For each variable its tier, from 1, or 0 for none. No arc runs to an earlier tier. */
  int *tiers;
  CsGraph *start; /* nullable: where the search begins. Unlike required edges, these may go */
} CsKnowledge;

/* Takes a reference to `domain`. */
CsKnowledge *cs_knowledge_new (CsDomain *domain);
/* A copy over `domain`, matched by name. What concerns an absent variable is left out. */
CsKnowledge *cs_knowledge_copy_for (const CsKnowledge *knowledge, CsDomain *domain);
void cs_knowledge_free (CsKnowledge *knowledge);

/* Copies its arguments; `members` may be in any order and repeat. A NULL name takes a free letter.
 */
void cs_knowledge_add_subdomain (CsKnowledge *knowledge, const char *name, const int *members,
                                 int n_members);
/* One subdomain for each component of `graph` with at least three variables. Returns how many. */
int cs_knowledge_add_components (CsKnowledge *knowledge, const CsGraph *graph);
/* One subdomain where `graph` fell apart: every variable of its small components, and the
 * least-linked variables of its large ones. Returns FALSE when `graph` is connected. */
gboolean cs_knowledge_add_span (CsKnowledge *knowledge, const CsGraph *graph);

gboolean cs_knowledge_allows_arc (const CsKnowledge *knowledge, int from, int to);

/* Explains the first contradiction, such as an edge both required and forbidden. */
gboolean cs_knowledge_check (const CsKnowledge *knowledge, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsKnowledge, cs_knowledge_free)
