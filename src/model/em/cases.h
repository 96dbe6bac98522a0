/* A dataset as EM sees it: its distinct rows, and the gaps in them. A gap is a missing value, or
 * the place of a hidden variable. */
#pragma once

#include "count/counter.h"

/* Fails with CS_ERROR_LIMIT when the dataset is too large for EM. */
gboolean cs_cases_check (const CsDataset *dataset, GError **error);

/* The distinct rows of `dataset`, weighted, in an order that is not that of the file. `places`
 * (nullable) receives for each row the one that stands for it. Returns NULL once `job` is stopped.
 */
CsDataset *cs_dataset_distinct (const CsDataset *dataset, guint32 *places, CsJob *job);

/* The variables of `domain` without their missing states, which are their last. */
CsDomain *cs_domain_without_missing (const CsDomain *domain);

typedef struct {
  const CsCounter *counter;
  CsDomain *domain; /* the counter's variables without their missing states, then hidden ones */
  CsDataset *rows;
  guint32 *places; /* as from cs_dataset_distinct() */
  /* For each variable of `domain`. In a gap the value is past its last state. */
  const guint8 **columns;
  GPtrArray *gaps; /* for each variable a GArray of guint32: the rows that lack it, ascending */
  gsize n_gaps;
  guint8 *blank; /* private */
} CsCases;

/* `domain` is the variables of `counter`, which must outlive the result, and then any hidden ones.
 * Returns NULL once `job` is stopped. */
CsCases *cs_cases_new (const CsCounter *counter, const CsDomain *domain, CsJob *job);
void cs_cases_free (CsCases *cases);

static inline gboolean
cs_cases_lack (const CsCases *cases, int var, gsize row)
{
  return cases->columns[var][row] >= cases->domain->variables[var].n_states;
}

/* Fills `counts`, a table over `vars`, with the cases that have no gap among them. */
void cs_cases_count (const CsCases *cases, const int *vars, int n_vars, double *counts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCases, cs_cases_free)
