/* Network files as arguments of a command. */
#pragma once

#include "cli/cli.h"
#include "model/network.h"

/* Reads the network at `path`, and prints the reader's notices. */
CsNetwork *cs_cli_read_network (const char *path, GError **error);

/* Adds the edges, an array of CsEdge, as pairs of names. */
void cs_cli_json_edges (CsCli *cli, const char *key, const CsDomain *domain, const CsEdge *edges,
                        guint n_edges);
