/* The study file: everything that a user works on, in one file that every later version opens.
 * docs/study-file.md describes the format. */
#pragma once

#include "study/study.h"

#define CS_STUDY_EXTENSION "cliquescope"

/* Whether the name ends in the extension, in any letter case. */
gboolean cs_is_study_file (const char *name);

/* The name of the study's `file` (nullable), or else the title of its data. Caller frees. */
char *cs_study_title (const CsStudy *study, GFile *file);

/* The old file survives a failure, and a stop. */
gboolean cs_study_save (const CsStudy *study, const char *path, CsJob *job, GError **error);

/* Errors name the file and the cause. */
CsStudy *cs_study_load (GFile *file, CsJob *job, GError **error);
/* The same for any stream, which it closes. */
CsStudy *cs_study_read (GInputStream *stream, CsJob *job, GError **error);
