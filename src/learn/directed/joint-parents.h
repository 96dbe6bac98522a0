/* Lookahead for DAGs: several new parents of one node at once. It scores every such set, which for
 * k parents among n variables is O(n^(k + 1)) families. */
#pragma once

#include "learn/directed/steps.h"

typedef struct _CsJointParents CsJointParents;

/* Sets of `size` parents for the DAG of `steps`, which must outlive it. Where the knowledge has
 * subdomains, one of them holds the child and all its new parents. */
CsJointParents *cs_joint_parents_new (const CsSteps *steps, int size);
void cs_joint_parents_free (CsJointParents *joint);

/* Writes the best moves, at most one for each child, to `best`, which the caller then owns, and
 * returns their number: 0 once stopped. Only the nodes whose choices have changed since the last
 * call are searched again. */
int cs_joint_parents_best (CsJointParents *joint, CsMove *best, int n_wanted);
