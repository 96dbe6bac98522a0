#include "app/search/subdomain-dialog.h"

#include "app/dialogs.h"

#include <glib/gi18n.h>

typedef struct {
  GtkBuilder *builder;
  CsDomain *domain;
  guint index;
  guint64 *chosen;
} Form;

static void
form_clear (gpointer data)
{
  Form *form = data;

  g_clear_object (&form->builder);
  cs_domain_unref (form->domain);
  g_free (form->chosen);
}

static void
form_unref (gpointer form)
{
  g_rc_box_release_full (form, form_clear);
}

static int
variable_of (const Form *form, GtkListItem *item)
{
  return cs_domain_find (form->domain,
                         gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
on_toggled (GtkCheckButton *check, Form *form)
{
  int variable = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (check), "variable"));

  if (gtk_check_button_get_active (check))
    cs_bits_add (form->chosen, variable);
  else
    cs_bits_remove (form->chosen, variable);
}

static void
setup_item (GtkListItemFactory *factory, GtkListItem *item, Form *form)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, NULL);

  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), form);
  gtk_list_item_set_child (item, check);
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item, Form *form)
{
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_list_item_get_child (item));
  int variable = variable_of (form, item);
  const char *name = form->domain->variables[variable].name;

  g_object_set_data (G_OBJECT (check), "variable", GINT_TO_POINTER (variable));
  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (check)), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_check_button_set_active (check, cs_bits_has (form->chosen, variable));
}

static void
on_item_activated (GtkListView *list)
{
  GtkWidget *item = gtk_widget_get_focus_child (GTK_WIDGET (list));

  if (item)
    gtk_widget_activate (gtk_widget_get_first_child (item));
}

static void
fill_list (Form *form)
{
  GtkListView *list = GTK_LIST_VIEW (gtk_builder_get_object (form->builder, "list"));
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  GtkStringList *names = gtk_string_list_new (NULL);
  GtkStringFilter *filter =
      gtk_string_filter_new (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));

  for (int v = 0; v < form->domain->n_variables; v++)
    gtk_string_list_append (names, form->domain->variables[v].name);
  g_object_bind_property (gtk_builder_get_object (form->builder, "search"), "text", filter,
                          "search", 0);

  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (
      G_LIST_MODEL (gtk_filter_list_model_new (G_LIST_MODEL (names), GTK_FILTER (filter))));
  g_object_set_data_full (G_OBJECT (factory), "form", g_rc_box_acquire (form), form_unref);
  g_signal_connect (factory, "setup", G_CALLBACK (setup_item), form);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), form);
  g_signal_connect (list, "activate", G_CALLBACK (on_item_activated), NULL);
  gtk_list_view_set_factory (list, factory);
  gtk_list_view_set_model (list, GTK_SELECTION_MODEL (model));
}

static void
on_answered (gpointer window, CsAnswer answer, gpointer data)
{
  const Form *form = data;
  CsSession *session = cs_window_get_session (window);
  CsKnowledge *knowledge = cs_session_get_study (session)->knowledge;
  GPtrArray *subdomains = knowledge->subdomains;
  g_auto (CsNodes) members =
      cs_nodes_from_bits (form->chosen, cs_bits_words (form->domain->n_variables));
  g_autofree char *name = g_strstrip (g_strdup (
      gtk_editable_get_text (GTK_EDITABLE (gtk_builder_get_object (form->builder, "name")))));

  if (answer != CS_ANSWER_ACCEPT || knowledge->domain != form->domain)
    return;
  if (members.n == 0) {
    cs_session_toast (session, _ ("A subdomain needs variables, so nothing was changed"));
    return;
  }

  gboolean replaces = form->index < subdomains->len;
  cs_knowledge_add_subdomain (knowledge, *name ? name : NULL, members.nodes, members.n);
  if (replaces)
    g_ptr_array_remove_index_fast (subdomains, form->index);
  cs_session_edited (session, CS_CHANGE_KNOWLEDGE);
}

static void
form_close (gpointer data)
{
  Form *form = data;

  g_clear_object (&form->builder);
  form_unref (form);
}

void
cs_subdomain_dialog_show (CsWindow *window, int index)
{
  CsSession *session = cs_window_get_session (window);
  const CsKnowledge *knowledge = cs_session_get_study (session)->knowledge;
  const CsSubdomain *old =
      (guint) index < knowledge->subdomains->len ? knowledge->subdomains->pdata[index] : NULL;
  CsNodes members = old ? old->members : cs_session_get_selection (session);
  Form *form = g_rc_box_new (Form);

  *form = (Form){
    .builder = gtk_builder_new_from_resource (
        "/io/github/cliquescope/Cliquescope/ui/search/subdomain-dialog.ui"),
    .domain = cs_domain_ref (knowledge->domain),
    .index = old ? (guint) index : G_MAXUINT,
    .chosen = g_new0 (guint64, cs_bits_words (knowledge->domain->n_variables) + 1),
  };
  for (int i = 0; i < members.n; i++)
    cs_bits_add (form->chosen, members.nodes[i]);
  fill_list (form);
  gtk_editable_set_text (GTK_EDITABLE (gtk_builder_get_object (form->builder, "name")),
                         old ? old->name : "");

  CsQuestion question = {
    .heading = old ? _ ("Edit the Subdomain") : _ ("New Subdomain"),
    .body = _ ("The search looks for hidden groups only among variables that share a subdomain."),
    .extra = GTK_WIDGET (gtk_builder_get_object (form->builder, "form")),
    .accept = old ? _ ("_Apply") : _ ("_Add"),
  };
  cs_ask (window, &question, on_answered, form, form_close);
}
