#include "app/search/knowledge-list.h"

#include "app/canvas/style.h"
#include "app/search/search-actions.h"
#include "app/search/widgets.h"
#include "draw/paint.h"
#include "learn/describe.h"

#include <glib/gi18n.h>

#define DOT_SIZE 12

struct _CsKnowledgeList {
  AdwBin parent_instance;

  GtkWidget *hint;
  GtkListBox *subdomains;
  GtkWidget *facts_section;
  GtkListBox *facts;
  CsSession *session;
};

G_DEFINE_FINAL_TYPE (CsKnowledgeList, cs_knowledge_list, ADW_TYPE_BIN)

static void
draw_dot (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer index)
{
  CsTheme theme = cs_widget_get_theme (GTK_WIDGET (area));

  cs_paint_ink (cr, &theme, cs_ink_nth (GPOINTER_TO_INT (index) + 1), 1);
  cs_paint_marker (cr, CS_MARKER_CIRCLE, DOT_SIZE / 2.0, height / 2.0, DOT_SIZE / 2.0 - 0.5);
}

static GtkWidget *
subdomain_row_new (const CsKnowledge *knowledge, int index)
{
  const CsSubdomain *subdomain = knowledge->subdomains->pdata[index];
  g_autofree char *members =
      cs_describe_variables (knowledge->domain, subdomain->members.nodes, subdomain->members.n);
  GtkWidget *row = cs_row_new (subdomain->name, members);
  GtkWidget *dot = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", DOT_SIZE + 4,
                                 "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (dot), draw_dot, GINT_TO_POINTER (index), NULL);
  cs_widget_follow_theme (dot);
  cs_row_add_prefix (row, dot);
  cs_row_set_action (row, "win.edit-subdomain", index);
  gtk_widget_set_tooltip_text (row, _ ("Edit the Subdomain"));
  cs_row_add_button (row, GTK_TYPE_BUTTON, "window-close-symbolic", _ ("Remove the Subdomain"),
                     "win.remove-subdomain", index);
  return row;
}

static void
add_fact (CsKnowledgeList *self, const char *title, const char *text, CsFact fact)
{
  GtkWidget *row = cs_row_new (title, text);

  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), FALSE);
  cs_row_add_button (row, GTK_TYPE_BUTTON, "window-close-symbolic", _ ("Forget These"),
                     "win.forget", (int) fact);
  gtk_list_box_append (self->facts, row);
}

static void
add_edges (CsKnowledgeList *self, const char *title, const CsGraph *graph, CsFact fact)
{
  if (!graph || graph->n_edges == 0)
    return;

  g_autofree CsEdge *edges = cs_graph_edges (graph);
  g_autofree char *text =
      cs_describe_edges (cs_session_get_dataset (self->session)->domain, edges, graph->n_edges);
  add_fact (self, title, text, fact);
}

static void
add_tiers (CsKnowledgeList *self, const CsKnowledge *knowledge)
{
  int n_variables = knowledge->domain->n_variables;
  g_autofree int *members = g_new (int, n_variables + 1);

  for (int tier = 0; (tier = cs_next_tier (knowledge, tier)) > 0;) {
    int n_members = 0;

    for (int v = 0; v < n_variables; v++)
      if (knowledge->tiers[v] == tier)
        members[n_members++] = v;

    g_autofree char *title = g_strdup_printf (_ ("Tier %d"), tier);
    g_autofree char *text = cs_describe_variables (knowledge->domain, members, n_members);
    add_fact (self, title, text, (CsFact) tier);
  }
}

static void
on_session_changed (gpointer owner, CsChange changes)
{
  CsKnowledgeList *self = owner;
  const CsKnowledge *knowledge = cs_session_get_study (self->session)->knowledge;

  cs_list_clear (self->subdomains);
  for (guint i = 0; i < knowledge->subdomains->len; i++)
    gtk_list_box_append (self->subdomains, subdomain_row_new (knowledge, (int) i));
  gtk_widget_set_visible (self->hint, knowledge->subdomains->len == 0);

  cs_list_clear (self->facts);
  add_edges (self, _ ("Required"), knowledge->required, CS_FACT_REQUIRED);
  add_edges (self, _ ("Forbidden"), knowledge->forbidden, CS_FACT_FORBIDDEN);
  add_edges (self, _ ("Start graph"), knowledge->start, CS_FACT_START);
  add_tiers (self, knowledge);
  gtk_widget_set_visible (self->facts_section,
                          gtk_list_box_get_row_at_index (self->facts, 0) != NULL);
}

void
cs_knowledge_list_set_session (CsKnowledgeList *self, CsSession *session)
{
  self->session = g_object_ref (session);
  cs_session_watch (session, CS_CHANGE_KNOWLEDGE, on_session_changed, self);
}

static void
cs_knowledge_list_finalize (GObject *object)
{
  g_clear_object (&CS_KNOWLEDGE_LIST (object)->session);
  G_OBJECT_CLASS (cs_knowledge_list_parent_class)->finalize (object);
}

static void
cs_knowledge_list_class_init (CsKnowledgeListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = cs_knowledge_list_finalize;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/cliquescope/Cliquescope/ui/search/knowledge-list.ui");
  gtk_widget_class_bind_template_child (widget_class, CsKnowledgeList, hint);
  gtk_widget_class_bind_template_child (widget_class, CsKnowledgeList, subdomains);
  gtk_widget_class_bind_template_child (widget_class, CsKnowledgeList, facts_section);
  gtk_widget_class_bind_template_child (widget_class, CsKnowledgeList, facts);
}

static void
cs_knowledge_list_init (CsKnowledgeList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
