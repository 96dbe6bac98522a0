#include "app/data/chooser.h"

#include "data/import-options.h"

#include <glib/gi18n.h>

struct _CsChooser {
  GObject parent_instance;

  CsSession *session;
  CsTask *task;
  CsImport *wanted;
  CsImport *applied; /* what `wanted` was at the last cs_chooser_apply() */
  CsOverview *overview;
};

G_DEFINE_FINAL_TYPE (CsChooser, cs_chooser, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  CsSource *source;
  CsImport *import; /* NULL leaves the source as it is */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  cs_source_unref (request->source);
  g_clear_pointer (&request->import, cs_import_free);
  g_free (request);
}

static gpointer
choose_work (gpointer input, CsJob *job, GError **error)
{
  const Request *request = input;
  g_autoptr (CsSource) source =
      request->import ? cs_source_rechoose (request->source, request->import, job, error)
                      : cs_source_ref (request->source);

  return source ? cs_overview_new (source, job) : NULL;
}

static CsSource *
current_source (CsChooser *self)
{
  return cs_session_get_study (self->session)->source;
}

static void
replace_import (CsImport **import, const CsImport *value)
{
  g_clear_pointer (import, cs_import_free);
  *import = cs_import_copy (value);
}

static void follow_session (gpointer owner, CsChange changes);

static void
choose_done (gpointer owner, gpointer overview, gpointer input, const GError *error)
{
  CsChooser *self = owner;

  if (error)
    cs_session_report (self->session, _ ("Cannot Read the Table That Way"), error);
  if (overview) {
    g_clear_pointer (&self->overview, cs_overview_unref);
    self->overview = overview;
  }
  if (overview && self->overview->source != current_source (self))
    cs_session_set_source (self->session, self->overview->source);
  else
    follow_session (self, CS_CHANGE_DATA);
}

static void
start (CsChooser *self, const CsImport *import)
{
  static const CsWork work = { choose_work, choose_done, request_free,
                               (GDestroyNotify) cs_overview_unref };
  Request request = { cs_source_ref (current_source (self)),
                      import ? cs_import_copy (import) : NULL };

  cs_task_start (self->task, &work, g_memdup2 (&request, sizeof request));
}

static void
follow_session (gpointer owner, CsChange changes)
{
  CsChooser *self = owner;

  replace_import (&self->wanted, current_source (self)->import);
  replace_import (&self->applied, self->wanted);
  if (self->overview && self->overview->source == current_source (self)) {
    cs_task_cancel (self->task);
    g_signal_emit (self, changed_signal, 0);
  } else {
    start (self, NULL);
  }
}

CsImport *
cs_chooser_edit (CsChooser *self)
{
  return self->wanted;
}

void
cs_chooser_apply (CsChooser *self)
{
  g_auto (GStrv) before = cs_import_to_arguments (self->applied);
  g_auto (GStrv) after = cs_import_to_arguments (self->wanted);

  if (g_strv_equal ((const char *const *) before, (const char *const *) after))
    return;
  /* Read in another way, the table has other columns. */
  if (!cs_import_reads_alike (self->wanted, current_source (self)->import))
    g_hash_table_remove_all (self->wanted->columns);
  replace_import (&self->applied, self->wanted);
  start (self, self->wanted);
}

CsSession *
cs_chooser_get_session (CsChooser *self)
{
  return self->session;
}

CsTask *
cs_chooser_get_task (CsChooser *self)
{
  return self->task;
}

CsOverview *
cs_chooser_get_overview (CsChooser *self)
{
  return self->overview;
}

CsChooser *
cs_chooser_new (CsSession *session)
{
  CsChooser *self = g_object_new (CS_TYPE_CHOOSER, NULL);

  self->session = g_object_ref (session);
  self->task = cs_task_new (self);
  cs_session_watch (session, CS_CHANGE_DATA, follow_session, self);
  return self;
}

static void
cs_chooser_finalize (GObject *object)
{
  CsChooser *self = CS_CHOOSER (object);

  cs_task_release (self->task);
  cs_import_free (self->wanted);
  cs_import_free (self->applied);
  g_clear_pointer (&self->overview, cs_overview_unref);
  g_object_unref (self->session);
  G_OBJECT_CLASS (cs_chooser_parent_class)->finalize (object);
}

static void
cs_chooser_class_init (CsChooserClass *class)
{
  G_OBJECT_CLASS (class)->finalize = cs_chooser_finalize;
  changed_signal = g_signal_new ("changed", CS_TYPE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
cs_chooser_init (CsChooser *self)
{
}
