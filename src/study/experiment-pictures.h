/* The results of an experiment as pictures. The caller owns every result. */
#pragma once

#include "draw/picture.h"
#include "study/experiment.h"

#define CS_MAX_GALLERY_GRAPHS 24

/* The measure that says most about the experiment. */
CsMeasure cs_experiment_main_measure (const CsExperiment *experiment);

/* Means over the seeds with their spread, and the published figures: against the sample size where
 * that varies, and otherwise as bars. */
CsPicture *cs_experiment_plot (const CsExperiment *experiment, CsMeasure measure);

/* Graphs on one layout: the control's, if there is one, and then each row's from the first seed,
 * with missing links dotted and extra ones heavy. */
typedef struct {
  GPtrArray *pictures; /* of CsPicture */
  GPtrArray *titles;
  GArray *rows; /* of int; -1 for the control */
  int n_nodes;
} CsGallery;

/* NULL when there are several controls or too many rows, or no graph yet. Blocks for the layout. */
CsGallery *cs_gallery_new (const CsExperiment *experiment, CsJob *job);
void cs_gallery_free (CsGallery *gallery);
/* What its shading and the styles of its links mean. */
char *cs_gallery_key (const CsExperiment *experiment);
/* All of it as one picture. */
CsPicture *cs_gallery_picture (const CsGallery *gallery);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsGallery, cs_gallery_free)
