/* The data in a study file. The cells are kept so that the user can choose anew, and the dataset
 * beside them, so that no later change to the guesses can alter what a saved run was learned from.
 */
#pragma once

#include "data/source.h"
#include "study/study-file-parts.h"

gboolean cs_source_write_parts (const CsSource *source, GOutputStream *parts, CsJob *job,
                                GError **error);
CsSource *cs_source_read_parts (CsParts *parts, CsJob *job, GError **error);
