/* Local structure: a node's table held as a few rules, each serving many combinations of its
 * parents' states (Boutilier, Friedman, Goldszmidt and Koller 1996; Friedman and Goldszmidt 1996).
 */
#pragma once

#include "learn/directed/scorer.h"
#include "model/network.h"

typedef enum {
  CS_LOCAL_TABLE,   /* no local structure */
  CS_LOCAL_DEFAULT, /* some combinations have a row, and the rest share one */
  CS_LOCAL_TREE,
} CsLocalKind;

typedef struct {
  int var;
  int state;
} CsCondition;

typedef struct {
  int n_conditions;                       /* none for a default row */
  CsCondition conditions[CS_MAX_PARENTS]; /* in a tree, from the root down */
  int cases;
  double *probabilities; /* of each of the child's states, under the default prior */
} CsLeaf;

typedef struct {
  CsDomain *domain;
  CsLocalKind kind;
  CsFamily family;        /* its parents are in the order in which they were given */
  double full_parameters; /* that a full table would have */
  GArray *leaves;         /* of CsLeaf: a tree's from left to right, and a default row last */
} CsLocalModel;

/* The best model of `family`; ties go to its earlier parents. Returns NULL when the family is too
 * wide to search, and so keeps a full table. A tree is exactly the best, at a cost of
 * Π (states + 1) over the parents; a default table gains its rows greedily. */
CsLocalModel *cs_local_model_new (const CsScoreRule *rule, CsLocalKind kind,
                                  const CsCounter *counter, const CsFamily *family);
CsLocalModel *cs_local_model_ref (CsLocalModel *model);
void cs_local_model_unref (CsLocalModel *model);

/* Of the leaves below a test at `depth` in a tree, how many take the same branch as the first. */
int cs_leaves_branch (const CsLeaf *leaves, int n_leaves, int depth);

/* Fills the full table of `factor`, which is laid out over the model's parents and child. */
void cs_local_model_expand (const CsLocalModel *model, CsFactor *factor);

/* Scores a family by its best model, and rules out new parents that make it too wide. */
CsScorer cs_scorer_for_local (CsScoreRule rule, CsLocalKind kind, CsCounter *counter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLocalModel, cs_local_model_unref)
