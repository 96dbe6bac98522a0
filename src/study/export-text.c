#include "study/export-text.h"

#include "data/table-writer.h"

#include <math.h>

#define MAX_DOT_LABEL 1000 /* characters; Graphviz cannot read back a much longer string */

/* Appends nothing for a number that is absent or infinite. */
static void
append_number (GString *text, const char *before, const char *format, double value,
               const char *after)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (isfinite (value))
    g_string_append_printf (text, "%s%s%s", before,
                            g_ascii_formatd (digits, sizeof digits, format, value), after);
}

static gboolean
has_arcs (const GArray *links)
{
  for (guint i = 0; i < links->len; i++)
    if (g_array_index (links, CsRunLink, i).edge.directed)
      return TRUE;
  return FALSE;
}

/* Graphviz reads backslashes and entities in a label, so both are escaped. */
static void
append_dot_label (GString *text, const char *name)
{
  g_autofree char *printable = cs_text_printable (name);
  g_autofree char *cut =
      g_utf8_substring (printable, 0, MIN (g_utf8_strlen (printable, -1), MAX_DOT_LABEL));
  g_autoptr (GString) label = g_string_new (cut);

  g_string_replace (label, "\\", "\\\\", 0);
  g_string_replace (label, "\"", "\\\"", 0);
  g_string_replace (label, "\n", "\\n", 0);
  g_string_replace (label, "&", "&amp;", 0);
  g_string_append_printf (text, "label=\"%s\"", label->str);
}

char *
cs_links_to_dot (const GArray *links, const CsScene *scene)
{
  static const char *const looks[] = {
    [CS_ORIGIN_SINGLE] = "",
    [CS_ORIGIN_JOINT] = ", color=\"black:invis:black\"",
    [CS_ORIGIN_FILL_IN] = ", style=dashed",
  };
  gboolean directed = has_arcs (links);
  GString *text = g_string_new (directed ? "digraph" : "graph");

  g_string_append (text, " {\n  node [shape=box, style=rounded, fontname=\"Helvetica\", "
                         "fontsize=12, height=0.4, width=0.4];\n");
  for (int v = 0; v < scene->n_nodes; v++) {
    g_string_append_printf (text, "  n%d [", v);
    append_dot_label (text, scene->nodes[v].label);
    append_number (text, ", pos=\"", "%.1f", scene->nodes[v].at.x, ",");
    append_number (text, "", "%.1f", -scene->nodes[v].at.y, "\"");
    g_string_append (text, scene->nodes[v].hidden ? ", style=\"rounded,dashed\"];\n" : "];\n");
  }
  for (guint i = 0; i < links->len; i++) {
    const CsRunLink *link = &g_array_index (links, CsRunLink, i);

    g_string_append_printf (text, "  n%d %s n%d [pass=%d, origin=\"%s\"%s%s", link->edge.a,
                            directed ? "->" : "--", link->edge.b, link->position,
                            cs_origin_words[link->origin], looks[link->origin],
                            directed && !link->edge.directed ? ", dir=none" : "");
    append_number (text, ", strength=\"", "%.6g", link->strength, "\"");
    g_string_append (text, "];\n");
  }
  return g_string_free (g_string_append (text, "}\n"), FALSE);
}

static void
append_graphml_keys (GString *text)
{
  static const char *const keys[][3] = {
    { "node", "label", "string" },    { "node", "hidden", "boolean" },
    { "node", "x", "double" },        { "node", "y", "double" },
    { "edge", "pass", "int" },        { "edge", "origin", "string" },
    { "edge", "strength", "double" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    g_string_append_printf (text,
                            "  <key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>\n",
                            keys[i][1], keys[i][0], keys[i][1], keys[i][2]);
}

char *
cs_links_to_graphml (const GArray *links, const CsScene *scene)
{
  gboolean directed = has_arcs (links);
  GString *text = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");

  append_graphml_keys (text);
  g_string_append_printf (text, "  <graph edgedefault=\"%s\">\n",
                          directed ? "directed" : "undirected");
  for (int v = 0; v < scene->n_nodes; v++) {
    g_autofree char *printable = cs_text_printable (scene->nodes[v].label);
    g_autofree char *label = g_markup_escape_text (printable, -1);

    g_string_append_printf (text,
                            "    <node id=\"n%d\"><data key=\"label\">%s</data>"
                            "<data key=\"hidden\">%s</data>",
                            v, label, scene->nodes[v].hidden ? "true" : "false");
    append_number (text, "<data key=\"x\">", "%.1f", scene->nodes[v].at.x, "</data>");
    append_number (text, "<data key=\"y\">", "%.1f", scene->nodes[v].at.y, "</data>");
    g_string_append (text, "</node>\n");
  }
  for (guint i = 0; i < links->len; i++) {
    const CsRunLink *link = &g_array_index (links, CsRunLink, i);

    g_string_append_printf (text,
                            "    <edge source=\"n%d\" target=\"n%d\"%s><data key=\"pass\">%d</data>"
                            "<data key=\"origin\">%s</data>",
                            link->edge.a, link->edge.b,
                            directed && !link->edge.directed ? " directed=\"false\"" : "",
                            link->position, cs_origin_words[link->origin]);
    append_number (text, "<data key=\"strength\">", "%.6g", link->strength, "</data>");
    g_string_append (text, "</edge>\n");
  }
  return g_string_free (g_string_append (text, "  </graph>\n</graphml>\n"), FALSE);
}

static void
append_edges_field (GString *row, const CsDomain *domain, const CsEdge *edges, int from, int to)
{
  g_autoptr (GString) field = g_string_new (NULL);

  for (int i = from; i < to; i++)
    g_string_append_printf (field, "%s%s %s %s", i > from ? "; " : "",
                            domain->variables[edges[i].a].name, edges[i].directed ? "->" : "--",
                            domain->variables[edges[i].b].name);
  g_string_append_c (row, ',');
  if (to > from)
    cs_csv_append_field (row, field->str, ',');
}

char *
cs_run_to_csv (const CsRun *run)
{
  const CsDomain *domain = cs_run_get_start (run)->domain;
  GString *text = g_string_new ("pass,kind,level,accepted,verdict,added,fill_in,removed,"
                                "decrement,entropy,statistic,df,log_p,log_hurdle,gain,score\n");

  for (int i = 0; i < cs_run_n_passes (run); i++) {
    const CsPass *pass = cs_run_get_pass (run, i);
    const CsMove *move = &pass->move;
    const double figures[] = { move->decrement, pass->entropy,
                               move->statistic, move->df,
                               move->log_p,     move->log_hurdle,
                               move->gain,      pass->fit - pass->penalty };
    int n_own = move->n_added - move->n_fill;

    g_string_append_printf (text, "%d,%s,%d,%s,%s", i + 1, cs_pass_kind_words[pass->kind],
                            pass->level, cs_pass_accepted (pass) ? "true" : "false",
                            cs_verdict_words[move->verdict]);
    append_edges_field (text, domain, move->added, 0, n_own);
    append_edges_field (text, domain, move->added, n_own, move->n_added);
    append_edges_field (text, domain, move->removed, 0, move->n_removed);
    for (gsize k = 0; k < G_N_ELEMENTS (figures); k++) {
      g_string_append_c (text, ',');
      append_number (text, "", "%.12g", figures[k], "");
    }
    g_string_append_c (text, '\n');
  }
  return g_string_free (text, FALSE);
}
