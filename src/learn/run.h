/* The record of one search: its inputs, a start graph, an append-only list of passes and a result.
 * One thread writes it while any other reads; nothing that a reader was given changes afterwards.
 * Getters return what the run owns unless they say otherwise. */
#pragma once

#include "learn/learner.h"
#include "learn/pass.h"
#include "model/network.h"

typedef enum {
  CS_STOP_CONVERGED,   /* no move left is good enough */
  CS_STOP_COMPLETE,    /* no move is left at all */
  CS_STOP_LIMIT,       /* the set number of rounds was used */
  CS_STOP_INTERRUPTED, /* the user stopped it, and the result is incomplete */
} CsStop;

/* The untranslated words of files and JSON, indexed by CsStop and NULL-terminated. */
extern const char *const cs_stop_words[];

/* A named curve beside the trace, such as one chain's score by iteration. */
typedef struct {
  char *name;
  GArray *values; /* of double */
} CsSeries;

/* What a run ends with, beyond the graph that its passes build. It owns what it points to. */
typedef struct {
  CsStop stop;
  /* Of CsNetwork. Empty when the result is the final graph fitted to the data. Otherwise the
   * learner's own parameters: one network, or the components of a mixture. */
  GPtrArray *networks;
  GArray *weights;            /* of double, one for each network */
  double *link_probabilities; /* nullable: a symmetric n by n matrix */
  GPtrArray *series;          /* of CsSeries */
  GPtrArray *notices;         /* of translated sentences that belong beside the result */
  guint64 n_scored;
  double seconds;
} CsResult;

typedef struct {
  CsDomain *domain; /* the dataset's variables, then any hidden ones */
  CsGraph *graph;
  double entropy;
  double fit;
  double penalty;
} CsStart;

CsResult *cs_result_new (CsStop stop);
void cs_result_free (CsResult *result);
/* Returns an empty series that the result owns. */
CsSeries *cs_result_add_series (CsResult *result, const char *name);

/* Copies `settings` and `knowledge` (nullable) and takes a reference to `dataset`. Fails when they
 * contradict each other. Quick enough for the main thread. */
CsRun *cs_run_new (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge,
                   GError **error);
CsRun *cs_run_ref (CsRun *run);
void cs_run_unref (CsRun *run);

/* Runs the learner to its end, or until `job` is stopped. Either way the run has a result. */
void cs_run_execute (CsRun *run, CsJob *job);
/* cs_run_new() and cs_run_execute(). */
CsRun *cs_learn (const CsSettings *settings, CsDataset *dataset, const CsKnowledge *knowledge,
                 CsJob *job, GError **error);

/* For learners and the study file. `start` is copied, and a NULL domain means the dataset's. The
 * run takes `pass` and `result`, and fills in a result's `n_scored` and `seconds` if they are 0. */
void cs_run_begin (CsRun *run, const CsStart *start);
void cs_run_append (CsRun *run, CsPass *pass);
void cs_run_finish (CsRun *run, CsResult *result);
/* For the study file: an empty record of a search that `version` of the learner's rules made. */
CsRun *cs_run_new_unchecked (const CsSettings *settings, CsDataset *dataset,
                             const CsKnowledge *knowledge, int version);

int cs_run_get_version (const CsRun *run);
const CsSettings *cs_run_get_settings (const CsRun *run);
const CsKnowledge *cs_run_get_knowledge (const CsRun *run);
CsDataset *cs_run_get_dataset (const CsRun *run);
/* NULL until the learner has begun. */
const CsStart *cs_run_get_start (const CsRun *run);
/* NULL while it runs. */
const CsResult *cs_run_get_result (const CsRun *run);

int cs_run_n_passes (const CsRun *run);
const CsPass *cs_run_get_pass (const CsRun *run, int index);

/* A position counts the passes made: 0 is the start and cs_run_n_passes() the latest. The run must
 * have begun. The caller frees the graph. */
CsGraph *cs_run_graph_at (const CsRun *run, int position);
double cs_run_entropy_at (const CsRun *run, int position);
/* The latest graph. */
CsGraph *cs_run_graph (const CsRun *run);
/* The index of the last pass before `position` that joined a and b, or -1. */
int cs_run_find_pass (const CsRun *run, int position, int a, int b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsResult, cs_result_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRun, cs_run_unref)
