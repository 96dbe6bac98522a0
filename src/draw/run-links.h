/* The edges of a run's graph, each with where it came from and how strong it is. */
#pragma once

#include "learn/run.h"

typedef enum {
  CS_ORIGIN_SINGLE,  /* it was there from the start, or came on its own merit */
  CS_ORIGIN_JOINT,   /* the search found it only by looking ahead, with others */
  CS_ORIGIN_FILL_IN, /* it only keeps the graph chordal */
} CsOrigin;

/* The untranslated words of files, indexed by CsOrigin. */
extern const char *const cs_origin_words[];

typedef struct {
  CsEdge edge;
  CsOrigin origin;
  int position;    /* at which its ends were last joined; turning it does not count */
  double strength; /* in nats, or NAN */
} CsRunLink;

/* The dependence that each edge of a run's latest graph carries: see cs_graph_strengths(). */
typedef GHashTable CsStrengths;

/* Slow. `counter` is over the run's dataset. */
CsStrengths *cs_strengths_new (const CsRun *run, CsCounter *counter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsStrengths, g_hash_table_unref)

/* An array of CsRunLink for `graph`, which is the run's at `position`. An edge that `strengths`
 * (nullable) lacks is as strong as the decrement of the pass that added it. Caller unrefs. */
GArray *cs_run_links (const CsRun *run, int position, const CsGraph *graph, CsStrengths *strengths);
/* The link between the two, or NULL. */
const CsRunLink *cs_run_links_find (const GArray *links, int a, int b);
/* The strength of the run's strongest edge, at any position. */
double cs_run_top_strength (const CsRun *run, CsStrengths *strengths);

/* The origin of edge `index` of those that `pass` adds. */
CsOrigin cs_pass_origin (const CsPass *pass, int index);
