/* The commands of the Search page. */
#pragma once

#include "app/window.h"

/* Running, settings, the list of runs, and the scan. */
void cs_search_install (CsWindow *window);
/* Subdomains, required and forbidden edges, and tiers. */
void cs_knowledge_install (CsWindow *window);
/* Reading all of that from a file. */
void cs_knowledge_open_install (CsWindow *window);

/* The target of win.forget. A positive number is that tier. */
typedef enum {
  CS_FACT_REQUIRED = -1,
  CS_FACT_FORBIDDEN = -2,
  CS_FACT_START = -3,
} CsFact;

/* The lowest tier above `tier` that holds a variable, or 0. */
int cs_next_tier (const CsKnowledge *knowledge, int tier);
