/* A stack whose children are built when first shown, and offered only while they apply. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

/* A page of the window, or a view in the middle of the Search page. */
typedef struct {
  const char *name;  /* the target of win.page or win.view */
  const char *title; /* marked with N_() */
  int order;         /* lower comes first */
  /* Called when it is first shown. The widget takes a reference to `session`. */
  GtkWidget *(*create) (CsSession *session);
  /* Nullable: whether it is offered, asked whenever the data, the run or its result changes. */
  gboolean (*applies) (CsSession *session);
  const char *icon; /* of a page */
} CsView;

#define CS_TYPE_VIEW_STACK (cs_view_stack_get_type ())
G_DECLARE_FINAL_TYPE (CsViewStack, cs_view_stack, CS, VIEW_STACK, AdwBin)

/* Call once, first. Takes a reference to `session`. */
void cs_view_stack_set_session (CsViewStack *self, CsSession *session);
void cs_view_stack_add (CsViewStack *self, const CsView *view);
/* The view of that name, which is built if need be; NULL if there is none. */
GtkWidget *cs_view_stack_get_view (CsViewStack *self, const char *name);

/* The stack inside, for a switcher. It holds the views in their order once they are all added and
 * this has been called. */
AdwViewStack *cs_view_stack_finish (CsViewStack *self);
/* The same, and adds to `tabs` a button for each view that activates `action` with its name. */
void cs_view_stack_finish_with_tabs (CsViewStack *self, GtkBox *tabs, const char *action);
/* A stateful action that shows the view of the given name, if it is offered. Caller unrefs. */
GAction *cs_view_stack_new_action (CsViewStack *self, const char *name);
