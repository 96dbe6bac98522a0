/* Network files as arguments of a command. */
#pragma once

#include "model/network.h"

/* Both print the notices of the reader or the writer. */
CsNetwork *cs_cli_read_network (const char *path, GError **error);
gboolean cs_cli_write_network (CsNetwork *network, const char *path, GError **error);
