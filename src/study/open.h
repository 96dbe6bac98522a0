/* Opens whatever file a user hands over: a table, a network or a study. */
#pragma once

#include "study/study.h"

typedef enum {
  CS_OPENED_TABLE,
  CS_OPENED_STUDY,
  CS_OPENED_SAMPLE,  /* a network, as the control of a new study of rows drawn from it */
  CS_OPENED_CONTROL, /* a network over the variables that are already open */
} CsOpenedKind;

/* It owns what it points to. */
typedef struct {
  CsOpenedKind kind;
  CsStudy *study;     /* unless it is a control */
  CsNetwork *control; /* if it is */
  GPtrArray *notices; /* translated sentences on how a network was read */
} CsOpened;

/* `import` (nullable) is for a table. `open_domain` (nullable) has the variables for which a
 * network would be a control. */
CsOpened *cs_open (GFile *file, const CsImport *import, const CsDomain *open_domain, CsJob *job,
                   GError **error);
void cs_opened_free (CsOpened *opened);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOpened, cs_opened_free)
