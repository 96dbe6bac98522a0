#include "cli/progress.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"
#define INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

static GThread *painter;
static GAsyncQueue *hide_requests;

static void
paint (CsProgress progress)
{
  g_autoptr (GString) line = g_string_new (progress.stage);

  if (progress.total > 0)
    g_string_append_printf (line, " %.0f%%",
                            100.0 * MIN (progress.done, progress.total) / progress.total);
  if (progress.level > 0)
    g_string_append_printf (line, _ (", level %d"), progress.level);
  if (progress.scored > 0)
    g_string_append_printf (line, _ (", %'.0f moves scored"), (double) progress.scored);
  fprintf (stderr, ERASE_LINE "%s", line->str);
}

static gpointer
painter_main (gpointer job)
{
  while (!g_async_queue_timeout_pop (hide_requests, INTERVAL))
    paint (cs_job_get_progress (job));
  fputs (ERASE_LINE, stderr);
  return NULL;
}

void
cs_progress_show (CsJob *job)
{
  if (!isatty (STDERR_FILENO))
    return;
  hide_requests = g_async_queue_new ();
  painter = g_thread_new ("progress", painter_main, job);
}

void
cs_progress_hide (void)
{
  if (!painter)
    return;
  g_async_queue_push (hide_requests, painter);
  g_thread_join (g_steal_pointer (&painter));
  g_clear_pointer (&hide_requests, g_async_queue_unref);
}

void
cs_progress_print_line (const char *line)
{
  fprintf (stderr, "%s%s\n", painter ? ERASE_LINE : "", line);
}
