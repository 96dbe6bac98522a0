#include "app/experiments/table-export.h"

#include "app/canvas/picture-actions.h"
#include "app/dialogs.h"
#include "app/task.h"

#include <glib/gi18n.h>

#define TASK_KEY "table-export"

typedef struct {
  const CsTableExport *export;
  gpointer results;
  GFile *file;
} Request;

static Request *
request_new (const CsTableExport *export, gpointer results, GFile *file)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ export, export->ref (results), file ? g_object_ref (file) : NULL };
  return request;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  request->export->unref (request->results);
  g_clear_object (&request->file);
  g_free (request);
}

static gpointer
write_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;

  request->export->write (request->results, g_file_peek_path (request->file), error);
  return NULL;
}

static void
write_done (gpointer widget, gpointer result, gpointer input, const GError *error)
{
  if (gtk_widget_get_root (widget))
    cs_widget_report_export (widget, ((const Request *) input)->file, error);
}

static void
file_chosen (gpointer widget, GFile *file, gpointer data)
{
  static const CsWork work = { write_work, write_done, request_free };
  const Request *request = data;

  if (!g_object_get_data (widget, TASK_KEY))
    g_object_set_data_full (widget, TASK_KEY, cs_task_new (widget),
                            (GDestroyNotify) cs_task_release);
  cs_task_start (g_object_get_data (widget, TASK_KEY), &work,
                 request_new (request->export, request->results, file));
}

void
cs_widget_export_table (GtkWidget *widget, const CsTableExport *export, gpointer results)
{
  const CsFileKind kinds[] = { { _ ("CSV table"), "csv" }, { NULL } };

  cs_choose_file (widget, _ ("Export Table"), kinds, export->name, file_chosen,
                  request_new (export, results, NULL), request_free);
}
