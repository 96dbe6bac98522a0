/* What a learner declares. The window's controls, the command line's options and the study file are
 * all made from these tables. Labels and help are marked with N_() and translated where shown. */
#pragma once

#include "base/job.h"
#include "count/counter.h"
#include "learn/knowledge.h"

typedef struct _CsSettings CsSettings;
typedef struct _CsRun CsRun;

typedef enum {
  CS_OPTION_INT,
  CS_OPTION_REAL,
  CS_OPTION_BOOL, /* "yes" or "no" */
  CS_OPTION_CHOICE,
  CS_OPTION_TEXT,
} CsOptionType;

typedef struct {
  const char *value;
  const char *label;
} CsChoice;

typedef struct {
  const char *name; /* as on the command line, without the dashes; one meaning for all learners */
  CsOptionType type;
  const char *label;
  const char *help;
  const char *initial; /* the default, as text */
  /* Nullable: gives the default instead, where it depends on other options. */
  const char *(*initial_for) (const CsSettings *settings);
  double min;
  double max;
  const CsChoice *choices; /* ends with a NULL value */
  gboolean advanced;
} CsOption;

typedef struct {
  const char *name;
  const char *label;
  const char *summary;
  int version; /* of its rules; raised whenever results may change */
  gboolean directed;
  const CsOption *const *options; /* NULL-terminated */

  /* Nullable: refuses settings or knowledge that it cannot work with. Quick. */
  gboolean (*check) (const CsSettings *settings, const CsDataset *dataset,
                     const CsKnowledge *knowledge, GError **error);
  /* Calls cs_run_begin(), cs_run_append() for each pass and cs_run_finish(). When the job is
   * stopped it finishes within 100 ms with what it has. */
  void (*learn) (CsRun *run, CsJob *job);
} CsLearner;

/* The --seed of every learner that draws random numbers. */
extern const CsOption cs_option_seed;

struct _CsSettings {
  const CsLearner *learner;
  GHashTable *values; /* private */
};

/* Every option at its default. */
CsSettings *cs_settings_new (const CsLearner *learner);
CsSettings *cs_settings_copy (const CsSettings *settings);
void cs_settings_free (CsSettings *settings);

/* NULL when the learner has no such option. */
const CsOption *cs_learner_find_option (const CsLearner *learner, const char *name);

/* Parses `text` in the C locale; NULL restores the default. Fails with CS_ERROR_USAGE. */
gboolean cs_settings_set (CsSettings *settings, const char *name, const char *text, GError **error);
/* For a number that the program chose; it is clamped to the option's range. */
void cs_settings_set_number (CsSettings *settings, const char *name, double value);

/* The value as text, owned by `settings`. The option must exist. */
const char *cs_settings_get (const CsSettings *settings, const char *name);
int cs_settings_get_int (const CsSettings *settings, const char *name);
double cs_settings_get_real (const CsSettings *settings, const char *name);
gboolean cs_settings_get_bool (const CsSettings *settings, const char *name);
gboolean cs_settings_is_default (const CsSettings *settings, const char *name);

/* Adds to `arguments` the command-line options that give these settings. */
void cs_settings_to_arguments (const CsSettings *settings, GStrvBuilder *arguments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSettings, cs_settings_free)
