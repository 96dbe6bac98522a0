/* Local structure in plain, translated words, and as JSON. The caller frees every result. */
#pragma once

#include "learn/directed/local-model.h"
#include "learn/run.h"

#include <json-glib/json-glib.h>

/* Sentences on the model's parents and size. */
char *cs_local_model_summary (const CsLocalModel *model);
/* "If a = x, b = y: P(no) = 0.950, P(yes) = 0.050 (120 cases)". */
char *cs_local_model_rule (const CsLocalModel *model, const CsLeaf *leaf);
/* The model's context-specific independences. Each holds given the child's other parents. */
GStrv cs_local_model_independences (const CsLocalModel *model);

/* All of those for each model of `run`, with an empty line before each. NULL when it has none. */
char *cs_local_text (const CsRun *run);
/* The same as the member "local" of the open object, unless the run has full tables. */
void cs_local_add_json (const CsRun *run, JsonBuilder *builder);
