/* Exporting results as a CSV table. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *name; /* to suggest */
  /* Called on a worker. */
  gboolean (*write) (gconstpointer results, const char *path, GError **error);
  GBoxedCopyFunc ref;
  GDestroyNotify unref;
} CsTableExport;

/* Asks where, writes in the background and says how it went. `export` must be static. */
void cs_widget_export_table (GtkWidget *widget, const CsTableExport *export, gpointer results);
