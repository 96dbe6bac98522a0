/* Network files: BIF, XMLBIF, Hugin NET, GeNIe XDSL and UAI. The extension of a file's name, in
 * either case, picks the format, and a further .gz means gzip. Each `notices` is nullable, and
 * receives translated sentences that it must free with g_free(). */
#pragma once

#include "model/network.h"

#include <gio/gio.h>

#define CS_MAX_NETWORK_BYTES (256 << 20)
#define CS_MAX_NETWORK_CELLS (1 << 25) /* in all the tables of one file */

/* Whether `filename` has the extension of a network file. */
gboolean cs_is_network_file (const char *filename);
/* The same for the name of a file to write, before any work: fails with CS_ERROR_USAGE. */
gboolean cs_network_check_output (const char *filename, GError **error);
/* Those extensions, without the dot, in lower case. Caller frees. */
GStrv cs_network_extensions (void);

/* A refusal names the file, the line and the cause. */
CsNetwork *cs_network_read (GFile *file, GPtrArray *notices, GError **error);
/* The same, for the contents of a file called `filename`. */
CsNetwork *cs_network_parse (const char *filename, GBytes *contents, GPtrArray *notices,
                             GError **error);

/* Replaces the file only once all is written. Names that the format cannot hold are changed, with a
 * notice. Every format but UAI stores a Markov network as an equivalent Bayesian network, which
 * reads back as a Markov network. */
gboolean cs_network_write (CsNetwork *network, const char *path, GPtrArray *notices,
                           GError **error);
/* What cs_network_write() would put in a file called `filename`. Caller unrefs. */
GBytes *cs_network_serialise (CsNetwork *network, const char *filename, GPtrArray *notices,
                              GError **error);
