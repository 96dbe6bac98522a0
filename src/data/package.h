/* The XML parts of a zip package, read as a stream and within limits. */
#pragma once

#include "base/job.h"

typedef struct _CsPackage CsPackage;

/* `name` has no namespace prefix. */
typedef struct {
  const char *name;
  int n_attributes;
  const char *const *attributes; /* as libxml2's SAX2 gives them */
} CsElement;

typedef struct {
  gboolean (*open) (gpointer data, const CsElement *element, GError **error);
  /* `text` is what has come since the last tag. Nullable. */
  gboolean (*close) (gpointer data, const char *name, const GString *text, GError **error);
} CsPartReader;

/* Copies the attribute's value to `value`, and returns it. Returns NULL when it is absent. */
const char *cs_element_get (const CsElement *element, const char *name, GString *value);

/* The package refers to `zip`, which must outlive it. */
CsPackage *cs_package_open (const GString *zip, GError **error);
void cs_package_free (CsPackage *package);
/* Reads the part at `path`, such as "xl/workbook.xml". An absent part fails if it is `required`. */
gboolean cs_package_read (CsPackage *package, const char *path, gboolean required,
                          const CsPartReader *reader, gpointer data, CsJob *job, GError **error);
gboolean cs_package_fail_damaged (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPackage, cs_package_free)
