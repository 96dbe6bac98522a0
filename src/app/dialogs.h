/* Modal dialogs over the window of the widget `owner`. Text is plain and already translated. A
 * callback is never called once `owner` has left its window. `free_data` (nullable) always is. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  const char *label;
  const char *extensions; /* "csv tsv", in any letter case; NULL for every file */
} CsFileKind;

/* Not called when the user cancels. */
typedef void (*CsFileFunc) (gpointer owner, GFile *file, gpointer data);

/* `kinds` ends with a NULL label. With a `save_name` to suggest, it chooses where to save: a name
 * typed without an extension gets the first one of the chosen kind. */
void cs_choose_file (gpointer owner, const char *title, const CsFileKind *kinds,
                     const char *save_name, CsFileFunc func, gpointer data,
                     GDestroyNotify free_data);

typedef struct {
  const char *heading;
  const char *body;        /* nullable */
  GtkWidget *extra;        /* nullable: controls below the body, alive during the callback */
  const char *accept;      /* the default button */
  const char *destructive; /* nullable: a button such as Discard */
} CsQuestion;

typedef enum {
  CS_ANSWER_CANCEL,
  CS_ANSWER_ACCEPT,
  CS_ANSWER_DESTRUCTIVE,
} CsAnswer;

typedef void (*CsAnswerFunc) (gpointer owner, CsAnswer answer, gpointer data);

void cs_ask (gpointer owner, const CsQuestion *question, CsAnswerFunc func, gpointer data,
             GDestroyNotify free_data);

/* A message with a Close button. */
void cs_alert (gpointer owner, const char *heading, const char *body);
