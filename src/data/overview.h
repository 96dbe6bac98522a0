/* A source as the Data page shows it: what became of each column, and how its cases fall. */
#pragma once

#include "data/bins.h"
#include "data/source-parts.h"

typedef struct {
  const CsVariable *variable; /* NULL unless the column makes one */
  guint64 *counts;            /* the cases in each of its states */
} CsOutcome;

/* It never changes, and owns what it points to. */
typedef struct {
  CsSource *source;
  CsOutcome *outcomes; /* for each column */
} CsOverview;

/* Linear in the cells. Takes a reference to `source`. Returns NULL when the job is stopped. */
CsOverview *cs_overview_new (CsSource *source, CsJob *job);
CsOverview *cs_overview_ref (CsOverview *overview);
void cs_overview_unref (CsOverview *overview);

/* Translated text, which the caller frees: "3 states" or "Set aside", and the first few states with
 * their counts. */
char *cs_overview_describe_role (const CsOverview *overview, int column);
char *cs_overview_describe_states (const CsOverview *overview, int column);

/* The bin that a cell falls in, or -1. */
int cs_overview_find_bin (const CsOverview *overview, int column, gsize row);
gboolean cs_overview_is_missing (const CsOverview *overview, int column, gsize row);

/* The numbers of a column as by cs_bins_tally(), but with the cases up to and including each. */
GArray *cs_source_tally (const CsSource *source, int column);
/* The cases of such a tally whose number is below `limit`. */
guint64 cs_tally_below (const GArray *tally, double limit);
/* The number that has a `share` of the cases below it. The tally must not be empty. */
double cs_tally_quantile (const GArray *tally, double share);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOverview, cs_overview_unref)
