/* The beginning and the end that the learners with a score share. */
#pragma once

#include "learn/directed/climb.h"
#include "learn/directed/search.h"

typedef struct {
  CsSearch *search;
  CsScorer scorer;
  CsClimbOptions climb; /* set up to record into the run */
  CsGraph *dag;
  CsScore score;
  gboolean equivalent; /* DAGs that state the same independences score the same */
  gboolean opened;     /* the run already shows the equivalence class of `dag` */
} CsDagSearch;

/* Begins the run with the DAG that its knowledge gives. */
CsDagSearch cs_dag_search_begin (CsRun *run, CsScoreKind kind, CsJob *job);
/* Climbs from the DAG under the options in `climb`. */
void cs_dag_search_climb (CsDagSearch *self);
/* Shows the equivalence class from here on, if the score cannot tell its members apart. */
void cs_dag_search_open (CsDagSearch *self);
/* Finishes the run and frees what `self` holds. */
void cs_dag_search_finish (CsDagSearch *self);
