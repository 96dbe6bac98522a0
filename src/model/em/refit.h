/* EM as a way to treat missing values, for the network of any learner. Throughout, the network's
 * variables are those of the dataset, with or without their missing states, and then any hidden
 * ones. Its tables are conditional, or it is a mixture of such networks. */
#pragma once

#include "base/job.h"
#include "data/dataset.h"
#include "model/network.h"

/* A network of the same structure without missing states, whose tables make the observed values as
 * probable as EM can. It is a new reference to `network` if that has no missing state. Fails with
 * CS_ERROR_LIMIT or CS_ERROR_STOPPED. */
CsNetwork *cs_network_refit_by_em (CsNetwork *network, CsDataset *dataset, CsJob *job,
                                   GError **error);

typedef struct {
  /* The same rows, with each missing value replaced by its part of the row's most probable
   * completion, and with a further column for each hidden variable. */
  CsDataset *dataset;
  guint64 n_values; /* that were missing */
  guint64 n_rows;   /* that lacked any */
  gboolean sampled; /* some rows had too many gaps for exact inference, and got the best draw */
} CsCompletion;

/* Completes `dataset` under cs_network_refit_by_em(), and fails as that does. */
CsCompletion *cs_dataset_complete (CsDataset *dataset, CsNetwork *network, CsJob *job,
                                   GError **error);
void cs_completion_free (CsCompletion *completion);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCompletion, cs_completion_free)
