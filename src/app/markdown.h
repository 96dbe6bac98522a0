/* The manual's pages as widgets. It knows the Markdown that they use: headings, paragraphs, lists,
 * tables, fenced code, pictures on their own line, links and emphasis. */
#pragma once

#include <gtk/gtk.h>

/* Pictures are resources below `folder`. A link activates "help.page" with its address. */
GtkWidget *cs_markdown_new (const char *text, const char *folder);
