/* Runs and their passes in plain, translated words. The text is never markup. The caller frees
 * every result that is not const. A run must have begun. */
#pragma once

#include "learn/run.h"

/* "a, b and c". A long list ends with how many more there are. */
char *cs_describe_variables (const CsDomain *domain, const int *vars, int n_vars);
/* "a–b, c→d", shortened in the same way. */
char *cs_describe_edges (const CsDomain *domain, const CsEdge *edges, int n_edges);
/* "0.032", or "4e-310" beyond the range of a double. */
char *cs_describe_probability (double log_p);
/* "12,500", "3.44 billion". */
char *cs_describe_count (double count);
/* "12 ms", "4.5 s", "3 h". */
char *cs_describe_duration (double seconds);
/* "9 links", "12 arcs and 3 links". */
char *cs_describe_graph (const CsGraph *graph);

/* What a move changes, whatever its verdict: "Add a–b, a–c", "Reverse a→b". */
char *cs_describe_move (const CsDomain *domain, const CsMove *move);
/* A few words for a table: "Too weak". */
const char *cs_describe_verdict (CsVerdict verdict);
/* The one figure by which the move is ranked, as "p = 0.03" or "score +4.2"; or NULL. */
char *cs_describe_evidence (const CsMove *move);
/* The verdict and its grounds: "Too weak · p = 0.03, hurdle 0.001". */
char *cs_describe_judgement (const CsMove *move);

/* "Pass 10 · level 3", or "Start" at position 0. */
char *cs_describe_position (const CsRun *run, int position);
/* A sentence on the graph that the run starts from. */
char *cs_describe_start (const CsRun *run);
/* What the pass did: "Added 5–6, 5–9, 6–9". It need not be one of the run's own. */
char *cs_describe_pass (const CsRun *run, const CsPass *pass);
/* The variables that an addition joins, with the neighbours that they all share in `before`: they
 * may be dependent only in that company. */
char *cs_describe_group (const CsDomain *domain, const CsMove *move, const CsGraph *before);
/* Sentences on why, and on which independence it removed. `before` is the graph that it met. */
char *cs_describe_reason (const CsRun *run, const CsPass *pass, const CsGraph *before);

typedef struct {
  const char *label;
  const char *help;
  char *value;
} CsStatistic;

/* The decrement, test and score of a pass, leaving out what does not apply: an array of
 * CsStatistic.
 */
GArray *cs_describe_statistics (const CsPass *pass);

/* An option's value as the user reads it. */
char *cs_describe_value (const CsSettings *settings, const CsOption *option);
/* "Lookahead, depth 3", with any other option that is not at its default. */
char *cs_describe_settings (const CsSettings *settings);
/* "Finds hidden groups of up to 3 variables". */
char *cs_describe_depth (const CsSettings *settings);
/* What the option "alpha" means under these settings. */
char *cs_describe_alpha (const CsSettings *settings);
/* "Prior knowledge: 2 subdomains.", or NULL when there is none. */
char *cs_describe_knowledge (const CsKnowledge *knowledge);
/* Sentences on why a finished run ended and, if its graph is empty, on what that means. */
char *cs_describe_stop (const CsRun *run);
/* Whether `move` only adds edges, and `graph` joins the ends of them all, fill-in apart. */
gboolean cs_move_is_made (const CsMove *move, const CsGraph *graph);
/* The strongest move that a finished run refused and never made, or NULL. The run owns it. */
const CsPass *cs_run_best_refused (const CsRun *run);
/* The indices of the passes that linked a group as a whole, and whose links still stand: an array
 * of int, strongest first. */
GArray *cs_run_hidden_groups (const CsRun *run);
