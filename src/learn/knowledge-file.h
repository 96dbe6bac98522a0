/* Knowledge as statements: a word and a list of names. They are the lines of a knowledge file and
 * the options of the command line alike. */
#pragma once

#include "learn/knowledge.h"

#include <gio/gio.h>

typedef enum {
  CS_STATEMENT_SUBDOMAIN,
  CS_STATEMENT_REQUIRE,
  CS_STATEMENT_FORBID,
  CS_STATEMENT_REQUIRE_ARC,
  CS_STATEMENT_FORBID_ARC,
  CS_STATEMENT_TIER,
  CS_STATEMENT_START,
  CS_STATEMENT_START_ARC,
  CS_N_STATEMENTS,
} CsStatement;

typedef struct {
  const char *word;
  const char *help; /* marked with N_() */
} CsStatementInfo;

extern const CsStatementInfo cs_statements[CS_N_STATEMENTS];

/* `names` is a list for cs_names_split(). A statement about links concerns every pair of them, and
 * one about arcs runs from the first to each of the others. */
gboolean cs_knowledge_state (CsKnowledge *knowledge, CsStatement statement, const char *names,
                             GError **error);

/* Adds the statements of a file. An error names the line, and leaves `knowledge` part-way. */
gboolean cs_knowledge_read (CsKnowledge *knowledge, GFile *file, GError **error);

/* Adds to `arguments` the command-line options that state all of `knowledge`. */
void cs_knowledge_to_arguments (const CsKnowledge *knowledge, GStrvBuilder *arguments);
