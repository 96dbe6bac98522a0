/* The parent sets worth having for each node, found as a search asks for them. A node's parents
 * come from a list of up to 64 candidates, so a set is one word: bit i stands for candidate i.
 * Different nodes may be worked on by different threads. */
#pragma once

#include "learn/directed/scorer.h"
#include "learn/knowledge.h"

#define CS_MAX_CANDIDATES 64

typedef struct {
  double value; /* the score, and a bonus for each required parent */
  guint64 parents;
} CsParentSet;

typedef struct {
  int n_candidates;
  int candidates[CS_MAX_CANDIDATES];
  GArray
      *sets; /* of CsParentSet, best first and ending with the empty set; each beats its subsets */
  /* Private. */
  guint64 required;
  GHashTable *known;
} CsChoices;

typedef struct {
  const CsScorer *scorer;
  const CsKnowledge *knowledge;
  CsJob *job;
  int max_parents;       /* may be changed */
  double max_parameters; /* likewise: a larger family is not explored upwards */
  double bonus;          /* more than any network can gain by dropping a required edge */
  int n_nodes;
  CsChoices *choices;
} CsFamilyStore;

/* Holds the families of `dag`, whose score is `score`, and borrows the rest. */
CsFamilyStore *cs_family_store_new (const CsScorer *scorer, const CsKnowledge *knowledge,
                                    int max_parents, const CsGraph *dag, CsScore score, CsJob *job);
void cs_family_store_free (CsFamilyStore *store);

/* Makes `node` a candidate parent of `child` if it is allowed and the list is shorter than `room`.
 * Returns its bit, or 0. */
guint64 cs_family_store_admit (const CsFamilyStore *store, int child, int node, int room);
/* Scores and keeps one set. */
void cs_family_store_offer (const CsFamilyStore *store, int child, guint64 parents);
/* Offers the set with each candidate added and with each parent removed. Returns FALSE if there was
 * nothing new to score. */
gboolean cs_family_store_explore (const CsFamilyStore *store, int child, guint64 parents);
/* Tries every variable as one more parent, once for each set, and admits the best: of all of them,
 * and of those outside the bit set `descendants`. */
void cs_family_store_survey (const CsFamilyStore *store, int child, guint64 parents,
                             const guint64 *descendants);
/* Looks outside `descendants`, once for each set, for further parents that help only together, as
 * the inputs of a wide AND do. */
void cs_family_store_probe (const CsFamilyStore *store, int child, guint64 parents,
                            const guint64 *descendants);

CsFamily cs_family_store_unpack (const CsFamilyStore *store, int child, guint64 parents);

/* The best set within `allowed`. */
static inline CsParentSet
cs_choices_best (const CsChoices *choices, guint64 allowed)
{
  const CsParentSet *set = (const CsParentSet *) choices->sets->data;

  while (set->parents & ~allowed)
    set++;
  return *set;
}

/* Each bit of `word` in turn, as a word with that bit alone. */
#define CS_WORD_FOREACH(bit, word)                                                                 \
  for (guint64 bit##_rest = (word), bit; (bit = bit##_rest & -bit##_rest); bit##_rest ^= bit)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFamilyStore, cs_family_store_free)
