#include "app/canvas/picture-actions.h"

#include "app/canvas/style.h"
#include "app/dialogs.h"
#include "app/task.h"
#include "base/error.h"
#include "draw/recording.h"

#include <glib/gi18n.h>

#define CLIPBOARD_SCALE 2.0

/* Each has a task of its own, so that a second export never supersedes the first. */
typedef struct {
  CsRecording *recording;
  GFile *file; /* NULL for the clipboard */
  GWeakRef widget;
  CsTask *task;
} Delivery;

void
cs_widget_toast (GtkWidget *widget, const char *text)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  if (overlay)
    adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), adw_toast_new (markup));
}

void
cs_widget_report_export (GtkWidget *widget, GFile *file, const GError *error)
{
  g_autofree char *path = g_file_get_parse_name (file);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *text = g_strdup_printf (_ ("Exported “%s”"), name);

  if (!error)
    cs_widget_toast (widget, text);
  else if (!g_error_matches (error, CS_ERROR, CS_ERROR_STOPPED))
    cs_alert (widget, _ ("Could Not Export"), error->message);
}

static gpointer
deliver (gpointer input, CsJob *job, GError **error)
{
  const Delivery *delivery = input;

  if (!delivery->file)
    return cs_texture_from_image (cs_recording_rasterise (delivery->recording, CLIPBOARD_SCALE));
  cs_recording_export (delivery->recording, delivery->file, error);
  return NULL;
}

static void
on_delivered (gpointer owner, gpointer result, gpointer input, const GError *error)
{
  Delivery *delivery = input;
  g_autoptr (GtkWidget) widget = g_weak_ref_get (&delivery->widget);
  g_autoptr (GdkTexture) texture = result;

  if (!widget || !gtk_widget_get_root (widget))
    return;
  if (delivery->file) {
    cs_widget_report_export (widget, delivery->file, error);
  } else if (texture) {
    gdk_clipboard_set_texture (gtk_widget_get_clipboard (widget), texture);
    cs_widget_toast (widget, _ ("Copied the picture"));
  }
}

static void
delivery_free (gpointer data)
{
  Delivery *delivery = data;

  cs_recording_free (delivery->recording);
  g_clear_object (&delivery->file);
  g_weak_ref_clear (&delivery->widget);
  cs_task_release (delivery->task);
  g_free (delivery);
}

static void
start_delivery (GtkWidget *widget, CsPicture *picture, GFile *file)
{
  static const CsWork work = { deliver, on_delivered, delivery_free, g_object_unref };
  Delivery *delivery = g_new0 (Delivery, 1);

  delivery->recording = cs_recording_new (picture);
  g_set_object (&delivery->file, file);
  g_weak_ref_init (&delivery->widget, widget);
  delivery->task = cs_task_new (NULL);
  cs_task_start (delivery->task, &work, delivery);
}

static void
on_file_chosen (gpointer widget, GFile *file, gpointer picture)
{
  start_delivery (widget, picture, file);
}

void
cs_widget_export_picture (GtkWidget *widget, CsPicture *picture, const char *name)
{
  const CsFileKind kinds[] = {
    { _ ("PDF document"), "pdf" },
    { _ ("SVG drawing"), "svg" },
    { _ ("PNG image"), "png" },
    { NULL },
  };

  cs_choose_file (widget, _ ("Export Picture"), kinds, name ? name : _ ("picture"), on_file_chosen,
                  cs_picture_ref (picture), (GDestroyNotify) cs_picture_unref);
}

void
cs_widget_copy_picture (GtkWidget *widget, CsPicture *picture)
{
  start_delivery (widget, picture, NULL);
}

GMenu *
cs_picture_menu_new (void)
{
  GMenu *menu = g_menu_new ();

  g_menu_append (menu, _ ("_Copy Picture"), "picture.copy");
  g_menu_append (menu, _ ("_Export Picture…"), "picture.export");
  return menu;
}

void
cs_picture_bind_keys (GtkWidgetClass *class)
{
  gtk_widget_class_add_binding_action (class, GDK_KEY_c, GDK_CONTROL_MASK, "picture.copy", NULL);
  gtk_widget_class_add_binding_action (class, GDK_KEY_F10, GDK_SHIFT_MASK, "menu.popup", NULL);
  gtk_widget_class_add_binding_action (class, GDK_KEY_Menu, 0, "menu.popup", NULL);
}
