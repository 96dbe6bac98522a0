/* The examples that are built into both programs, from data/examples/. */
#pragma once

#include "study/study.h"

typedef struct {
  const char *name;     /* a fixed word, such as "hidden-triple" */
  const char *section;  /* a heading that neighbours in the list share; marked with N_() */
  const char *title;    /* marked with N_() */
  const char *summary;  /* one sentence; marked with N_() */
  const char *data;     /* nullable: a table in data/examples/ */
  const char *control;  /* nullable: a network there, which is sampled when there is no table */
  int n_rows;           /* of that sample */
  const char *settings; /* nullable: "method=k2 max-parents=2", with any method first */
  const char *hidden;   /* nullable: a variable of the control that the sample leaves out */
  double missing;       /* the share of the sample's values that are missing */
} CsExample;

/* Ends with a NULL name. The window opens on the first. */
const CsExample *cs_examples (void);
/* Fails with CS_ERROR_USAGE. */
const CsExample *cs_example_find (const char *name, GError **error);

/* Gives the caller the example's data and its control, which is NULL if it has none. Either pointer
 * may be NULL. It takes a few milliseconds. */
gboolean cs_example_load (const CsExample *example, CsSource **source, CsNetwork **control,
                          GError **error);
/* A new study of it, with its description and settings. */
CsStudy *cs_example_study (const CsExample *example, GError **error);
