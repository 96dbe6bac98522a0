#include "app/markdown.h"

static gboolean
replace_span (const GMatchInfo *match, GString *markup, gpointer data)
{
  static const char *const tags[] = { "tt", "b", "i" };

  for (int i = 0; i < (int) G_N_ELEMENTS (tags); i++) {
    g_autofree char *text = g_match_info_fetch (match, i + 1);

    if (text && *text) {
      g_string_append_printf (markup, "<%s>%s</%s>", tags[i], text, tags[i]);
      return FALSE;
    }
  }

  g_autofree char *label = g_match_info_fetch (match, 4);
  g_autofree char *address = g_match_info_fetch (match, 5);
  g_string_append_printf (markup, "<a href=\"%s\">%s</a>", address, label);
  return FALSE;
}

static gboolean
follow_link (GtkWidget *label, const char *address)
{
  return !strstr (address, "://") && gtk_widget_activate_action (label, "help.page", "s", address);
}

static GtkWidget *
text_new (const char *text, const char *style)
{
  g_autoptr (GRegex) spans = g_regex_new (
      "`([^`]+)`|\\*\\*(.+?)\\*\\*|\\*([^* ][^*]*)\\*|\\[([^]]+)\\]\\(([^) ]+)\\)", 0, 0, NULL);
  g_autofree char *escaped = g_markup_escape_text (text, -1);
  g_autofree char *markup =
      g_regex_replace_eval (spans, escaped, -1, 0, 0, replace_span, NULL, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "xalign",
                                   0.0, "yalign", 0.0, "wrap", TRUE, "natural-wrap-mode",
                                   GTK_NATURAL_WRAP_NONE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (style)
    gtk_widget_add_css_class (label, style);
  g_signal_connect (label, "activate-link", G_CALLBACK (follow_link), NULL);
  return label;
}

/* Each block reader moves `*line` past what it has read. */

static GtkWidget *
read_code (char ***line)
{
  g_autoptr (GString) code = g_string_new (NULL);

  while (*++*line && !g_str_has_prefix (**line, "```"))
    g_string_append_printf (code, "%s\n", **line);
  *line += **line != NULL;

  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", g_strchomp (code->str), "xalign", 0.0, "selectable",
                    TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  gtk_widget_set_css_classes (label, (const char *[]){ "card", "monospace", NULL });
  return label;
}

static GtkWidget *
read_table (char ***line)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "row-spacing", 8, NULL);

  for (int row = 0; **line && ***line == '|'; ++*line, row++) {
    g_auto (GStrv) cells = g_regex_split_simple ("\\s*(?<!\\\\)\\|\\s*", **line + 1, 0, 0);

    for (int column = 0; row != 1 && cells[column]; column++) {
      g_autoptr (GString) cell = g_string_new (g_strstrip (cells[column]));

      g_string_replace (cell, "\\|", "|", 0);
      if (cell->len == 0)
        continue;

      GtkWidget *label = text_new (cell->str, row == 0 ? "heading" : NULL);
      gtk_label_set_wrap_mode (GTK_LABEL (label), PANGO_WRAP_WORD);
      gtk_grid_attach (GTK_GRID (grid), label, column, row, 1, 1);
    }
  }
  gtk_widget_add_css_class (grid, "card");
  return grid;
}

/* The length of the bullet or number that starts a list item, or 0. */
static gsize
marker_length (const char *line)
{
  gsize indent = strspn (line, " ");
  gsize digits = strspn (line + indent, "0123456789");

  return g_str_has_prefix (line + indent + digits, digits > 0 ? ". " : "- ") ? indent + digits + 2
                                                                             : 0;
}

static GtkWidget *
read_paragraph (char ***line)
{
  gsize skip = marker_length (**line);
  g_autofree char *marker = g_strndup (**line, skip);
  g_autoptr (GString) text = g_string_new (**line + skip);

  while (*++*line && ***line && !strchr ("#|", ***line) && !g_str_has_prefix (**line, "```") &&
         marker_length (**line) == 0)
    g_string_append_printf (text, " %s", **line + strspn (**line, " "));
  if (skip == 0)
    return text_new (text->str, NULL);

  GtkWidget *item = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append (GTK_BOX (item),
                  g_object_new (GTK_TYPE_LABEL, "label", strchr (marker, '-') ? "•" : marker,
                                "yalign", 0.0, NULL));
  gtk_box_append (GTK_BOX (item), text_new (text->str, NULL));
  return item;
}

static GtkWidget *
read_picture (char ***line, const char *folder)
{
  g_auto (GStrv) parts = g_regex_split_simple ("^!\\[(.*)\\]\\((.*)\\)$", *(*line)++, 0, 0);
  g_autofree char *path = g_strconcat (folder, parts[1] ? parts[2] : NULL, NULL);
  GtkWidget *picture = gtk_picture_new_for_resource (path);

  gtk_picture_set_alternative_text (GTK_PICTURE (picture), parts[1]);
  return picture;
}

static GtkWidget *
read_heading (char ***line)
{
  const char *text = *(*line)++;
  gsize level = strspn (text, "#");

  return text_new (text + level + (text[level] == ' '), level == 1   ? "title-1"
                                                        : level == 2 ? "title-3"
                                                                     : "heading");
}

GtkWidget *
cs_markdown_new (const char *text, const char *folder)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GtkWidget *page = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);

  for (char **line = lines; *line;) {
    if (!**line)
      line++;
    else
      gtk_box_append (GTK_BOX (page), g_str_has_prefix (*line, "```") ? read_code (&line)
                                      : g_str_has_prefix (*line, "![")
                                          ? read_picture (&line, folder)
                                      : **line == '#' ? read_heading (&line)
                                      : **line == '|' ? read_table (&line)
                                                      : read_paragraph (&line));
  }
  gtk_widget_add_css_class (page, "manual");
  return page;
}
