/* Weka's attribute-relation file format, dense or sparse. */
#pragma once

#include "data/dialect.h"

typedef struct _CsArff CsArff;

gboolean cs_arff_detect (const GString *head);
/* Whether `head` reaches the @data line. */
gboolean cs_arff_has_data (const GString *head);

/* Fills `dialect`, which then refers to the result. */
CsArff *cs_arff_read_header (CsDialect *dialect, const GString *head, GError **error);
void cs_arff_mark_nominal (const CsArff *arff, CsTable *table);
void cs_arff_free (CsArff *arff);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsArff, cs_arff_free)
