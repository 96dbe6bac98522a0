/* A DAG together with the gain of every step that adds, removes or reverses one arc. */
#pragma once

#include "learn/directed/climb.h"

typedef struct {
  CsPassKind kind; /* CS_PASS_ADD, CS_PASS_PRUNE or CS_PASS_REVERSE */
  int from;        /* the arc that is added, or as it stands */
  int to;
  double gain; /* positive for a step worth taking */
} CsStep;

typedef struct {
  const CsScorer *scorer;
  const CsKnowledge *knowledge;
  const CsClimbOptions *options;
  CsJob *job;
  double tolerance; /* smaller differences of score are rounding */
  CsGraph *dag;
  CsFamily *families;
  guint64 hash;       /* of the DAG */
  guint64 *ancestors; /* a bit set for each node */
  /* Private. */
  double *gains;  /* gains[to * n + from]: of adding that parent, or of removing it */
  double *bounds; /* no legal addition to a node gains more */
  gboolean *stale;
} CsSteps;

/* Copies `dag` and borrows the rest. */
CsSteps *cs_steps_new (const CsScorer *scorer, const CsKnowledge *knowledge,
                       const CsClimbOptions *options, const CsGraph *dag, CsJob *job);
void cs_steps_free (CsSteps *steps);

/* Changes the DAG, which must stay acyclic. */
void cs_steps_apply (CsSteps *steps, const CsMove *move);
CsScore cs_steps_total (const CsSteps *steps);

/* Whether the arc is absent, allowed, and closes no cycle. */
gboolean cs_steps_may_add (const CsSteps *steps, int from, int to);

typedef struct {
  gboolean only_additions;
  const int *child;    /* nullable: only additions to this node */
  const guint64 *tabu; /* hashes of DAGs not to step to */
  int n_tabu;          /* with none, reversals that change no score are left out too */
} CsStepFilter;

/* Writes the best legal steps to `best`, best first, and returns their number: 0 once stopped. */
int cs_steps_best (CsSteps *steps, CsStepFilter filter, CsStep *best, int n_wanted);

/* The step's edges alone, or with its figures and, unless it is worth taking, its verdict. */
CsMove cs_step_move (CsStep step);
CsMove cs_steps_judge (const CsSteps *steps, CsStep step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSteps, cs_steps_free)
