/* Networks as JSON, for the study file. Every number comes back exactly. */
#pragma once

#include "model/network.h"

#include <json-glib/json-glib.h>

/* Adds the network as one object, under `key` or, if that is NULL, as an element of an array. */
void cs_network_to_json (const CsNetwork *network, JsonBuilder *builder, const char *key);
/* Accepts any node, or NULL, and fails with CS_ERROR_INPUT unless it is a sound network. */
CsNetwork *cs_network_from_json (JsonNode *node, GError **error);
