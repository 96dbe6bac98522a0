/* What the writers of all formats share. Private to this folder. */
#pragma once

#include "formats/naming.h"
#include "model/network.h"

typedef struct {
  int x;
  int y;
} CsSpot;

typedef struct {
  const CsNetwork *network;
  CsDomain *domain;    /* the network's variables, under names that fit the format */
  char *name;          /* the network's, as an identifier */
  CsSpot *spots;       /* of a Bayesian network: where an editor may draw each node, in pixels */
  gboolean was_markov; /* it stands in for a Markov network */
  GString *out;
} CsWriter;

void cs_writer_init (CsWriter *writer, const CsNetwork *network, const CsNaming *naming);
void cs_writer_clear (CsWriter *writer);

void cs_writer_print (CsWriter *writer, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Escapes the arguments for XML. */
void cs_writer_markup (CsWriter *writer, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* With the digits that it takes to read the same values back. */
void cs_writer_numbers (CsWriter *writer, const double *values, gsize n, const char *separator);
/* The names of the parents of `var`, with `before` ahead of the first. */
void cs_writer_parents (CsWriter *writer, int var, const char *before, const char *separator);
/* The property that holds the original names of `var`, between `before` and `after`, if any of them
 * was changed. */
void cs_writer_original_names (CsWriter *writer, int var, const char *before, const char *after);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsWriter, cs_writer_clear)
