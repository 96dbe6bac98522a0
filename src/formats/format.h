/* What each format supplies. Private to this folder. */
#pragma once

#include "formats/builder.h"
#include "formats/writer.h"

/* A property of the network, with the value CS_MARKOV_KIND where the arcs are only a way to store
 * a Markov network. */
#define CS_KIND_PROPERTY "cliquescope_kind"
#define CS_MARKOV_KIND "markov"

typedef struct {
  const char *name;
  const char *extensions[4];
  /* `text` need not end with a NUL. */
  gboolean (*read) (CsBuilder *builder, const char *text, gsize length);
  void (*write) (CsWriter *writer);
  gboolean holds_markov;
  const CsNaming *naming; /* NULL when the format holds no names */
} CsFormat;

extern const CsFormat cs_format_bif;
extern const CsFormat cs_format_hugin;
extern const CsFormat cs_format_uai;
extern const CsFormat cs_format_xdsl;
extern const CsFormat cs_format_xmlbif;
