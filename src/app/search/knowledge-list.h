/* A study's subdomains and its other prior knowledge. */
#pragma once

#include "app/session.h"

#include <adwaita.h>

#define CS_TYPE_KNOWLEDGE_LIST (cs_knowledge_list_get_type ())
G_DECLARE_FINAL_TYPE (CsKnowledgeList, cs_knowledge_list, CS, KNOWLEDGE_LIST, AdwBin)

/* Call once. Takes a reference to `session`. */
void cs_knowledge_list_set_session (CsKnowledgeList *self, CsSession *session);
