#include "app/dialogs.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* A dialog's way back to whoever opened it. */
typedef struct {
  GWeakRef owner;
  GCallback func;
  gpointer data;
  GDestroyNotify free_data;
} Reply;

static void
reply_free (gpointer data)
{
  Reply *reply = data;

  if (reply->free_data && reply->data)
    reply->free_data (reply->data);
  g_weak_ref_clear (&reply->owner);
  g_free (reply);
}

static void
attach_reply (gpointer dialog, gpointer owner, GCallback func, gpointer data,
              GDestroyNotify free_data)
{
  Reply *reply = g_new (Reply, 1);

  *reply = (Reply){ .func = func, .data = data, .free_data = free_data };
  g_weak_ref_init (&reply->owner, owner);
  g_object_set_data_full (dialog, "reply", reply, reply_free);
}

/* NULL once the owner has left its window. Caller unrefs. */
static GtkWidget *
reply_get_owner (Reply *reply)
{
  g_autoptr (GtkWidget) owner = g_weak_ref_get (&reply->owner);
  GtkRoot *root = owner ? gtk_widget_get_root (owner) : NULL;

  return root && gtk_widget_get_realized (GTK_WIDGET (root)) ? g_steal_pointer (&owner) : NULL;
}

static GtkWindow *
window_of (gpointer widget)
{
  return GTK_WINDOW (gtk_widget_get_root (widget));
}

static void
add_filter (GtkFileChooser *chooser, const CsFileKind *kind)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
  g_auto (GStrv) extensions = g_strsplit (kind->extensions ? kind->extensions : "", " ", -1);

  gtk_file_filter_set_name (filter, kind->label);
  for (char **extension = extensions; *extension; extension++)
    gtk_file_filter_add_suffix (filter, *extension);
  if (!kind->extensions)
    gtk_file_filter_add_pattern (filter, "*");
  g_object_set_data_full (G_OBJECT (filter), "extension", g_strdup (extensions[0]), g_free);
  gtk_file_chooser_add_filter (chooser, filter);
}

/* The chosen file with its kind's extension, if the name was typed without one. */
static GFile *
complete_name (GtkFileChooser *chooser, GFile *file)
{
  GtkFileFilter *filter = gtk_file_chooser_get_filter (chooser);
  const char *extension = filter ? g_object_get_data (G_OBJECT (filter), "extension") : NULL;
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GFile) folder = g_file_get_parent (file);

  if (gtk_file_chooser_get_action (chooser) != GTK_FILE_CHOOSER_ACTION_SAVE || !extension ||
      !folder || strchr (name, '.'))
    return g_object_ref (file);

  g_autofree char *full_name = g_strconcat (name, ".", extension, NULL);
  return g_file_get_child (folder, full_name);
}

static void
deliver_file (gpointer owner, CsAnswer answer, gpointer chooser)
{
  const Reply *reply = g_object_get_data (chooser, "reply");

  if (answer != CS_ANSWER_CANCEL)
    ((CsFileFunc) reply->func) (owner, g_object_get_data (chooser, "file"), reply->data);
}

static void
on_file_chosen (GtkFileChooser *chooser, int response)
{
  g_autoptr (GtkFileChooserNative) held = GTK_FILE_CHOOSER_NATIVE (chooser);
  g_autoptr (GtkWidget) owner = reply_get_owner (g_object_get_data (G_OBJECT (chooser), "reply"));
  g_autoptr (GFile) typed =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  if (!owner || !typed)
    return;

  GFile *file = complete_name (chooser, typed);
  g_object_set_data_full (G_OBJECT (chooser), "file", file, g_object_unref);
  if (file == typed || !g_file_query_exists (file, NULL)) {
    deliver_file (owner, CS_ANSWER_ACCEPT, chooser);
    return;
  }

  /* The chooser asked about the name as it was typed, not about this one. */
  g_autofree char *name = g_file_get_parse_name (file);
  g_autofree char *body = g_strdup_printf (_ ("“%s” already exists."), name);
  CsQuestion question = { .heading = _ ("Replace the File?"),
                          .body = body,
                          .destructive = _ ("_Replace") };
  cs_ask (owner, &question, deliver_file, g_steal_pointer (&held), g_object_unref);
}

static void
abandon_chooser (GtkNativeDialog *chooser)
{
  if (!gtk_native_dialog_get_visible (chooser))
    return;
  gtk_native_dialog_hide (chooser);
  g_object_unref (chooser);
}

void
cs_choose_file (gpointer owner, const char *title, const CsFileKind *kinds, const char *save_name,
                CsFileFunc func, gpointer data, GDestroyNotify free_data)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, window_of (owner),
      save_name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  for (const CsFileKind *kind = kinds; kind && kind->label; kind++)
    add_filter (GTK_FILE_CHOOSER (chooser), kind);
  if (save_name)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), save_name);
  attach_reply (chooser, owner, G_CALLBACK (func), data, free_data);
  g_signal_connect (chooser, "response", G_CALLBACK (on_file_chosen), NULL);
  g_signal_connect_object (window_of (owner), "unrealize", G_CALLBACK (abandon_chooser), chooser,
                           G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static AdwMessageDialog *
message_new (gpointer owner, const char *heading, const char *body, const char *close)
{
  g_autofree char *valid_body = body ? g_utf8_make_valid (body, -1) : NULL;
  GtkWidget *dialog = adw_message_dialog_new (window_of (owner), heading, valid_body);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", close);
  return ADW_MESSAGE_DIALOG (dialog);
}

static void
on_answered (GObject *dialog, const char *response)
{
  Reply *reply = g_object_steal_data (dialog, "reply");

  if (!reply)
    return;

  g_autoptr (GtkWidget) owner = reply_get_owner (reply);
  CsAnswer answer = g_str_equal (response, "accept")        ? CS_ANSWER_ACCEPT
                    : g_str_equal (response, "destructive") ? CS_ANSWER_DESTRUCTIVE
                                                            : CS_ANSWER_CANCEL;
  if (owner)
    ((CsAnswerFunc) reply->func) (owner, answer, reply->data);
  reply_free (reply);
}

void
cs_ask (gpointer owner, const CsQuestion *question, CsAnswerFunc func, gpointer data,
        GDestroyNotify free_data)
{
  AdwMessageDialog *dialog = message_new (owner, question->heading, question->body, _ ("_Cancel"));

  if (question->destructive) {
    adw_message_dialog_add_response (dialog, "destructive", question->destructive);
    adw_message_dialog_set_response_appearance (dialog, "destructive", ADW_RESPONSE_DESTRUCTIVE);
  }
  if (question->accept) {
    adw_message_dialog_add_response (dialog, "accept", question->accept);
    adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response (dialog, "accept");
  }
  adw_message_dialog_set_extra_child (dialog, question->extra);
  attach_reply (dialog, owner, G_CALLBACK (func), data, free_data);
  g_signal_connect (dialog, "response", G_CALLBACK (on_answered), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
cs_alert (gpointer owner, const char *heading, const char *body)
{
  AdwMessageDialog *dialog = message_new (owner, heading, body, _ ("_Close"));

  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}
