/* The container of a study file: a line with the version, and then named parts in one gzip stream.
 */
#pragma once

#include "base/job.h"
#include "base/json.h"

#include <gio/gio.h>

/* Writing */

/* Writes the first line. The result takes the parts; closing it leaves `file` open. */
GOutputStream *cs_parts_begin (GOutputStream *file, GError **error);
gboolean cs_parts_write (GOutputStream *parts, const char *name, const void *bytes, gsize size,
                         GError **error);
/* Ends the open object of `builder`, and writes it. */
gboolean cs_parts_write_json (GOutputStream *parts, const char *name, JsonBuilder *builder,
                              GError **error);
/* Writes codes below `n_values`, each `width` bytes wide, in as few bits as they need. */
gboolean cs_parts_write_codes (GOutputStream *parts, const char *name, const void *codes, int width,
                               gsize n_codes, guint64 n_values, GError **error);

/* Reading */

typedef struct _CsParts CsParts;

/* Reads every part, so that a cut or damaged file is refused before any of it is believed. */
CsParts *cs_parts_read (GInputStream *file, CsJob *job, GError **error);
void cs_parts_free (CsParts *parts);

/* Fails once all that has been claimed is more than can be spared. */
gboolean cs_parts_claim_memory (CsParts *parts, guint64 size, GError **error);

guint cs_parts_count (const CsParts *parts, const char *name);
/* These take the next part of that name, and fail if there is none. The caller owns the result. */
GBytes *cs_parts_take (CsParts *parts, const char *name, GError **error);
JsonNode *cs_parts_take_json (CsParts *parts, const char *name, GError **error);
/* Every code is below `n_values`, and is cs_code_width() of that many bytes wide. */
void *cs_parts_take_codes (CsParts *parts, const char *name, gsize n_codes, guint64 n_values,
                           GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsParts, cs_parts_free)
