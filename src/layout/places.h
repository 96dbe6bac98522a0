/* Where nodes stand, by name, so that a variable keeps its place from one graph to the next. */
#pragma once

#include <glib.h>

/* In points, with y downward. */
typedef struct {
  double x;
  double y;
} CsPoint;

/* A table from a name to a CsPoint, which owns both. */
typedef GHashTable CsPlaces;

CsPlaces *cs_places_new (void);
void cs_places_set (CsPlaces *places, const char *name, CsPoint point);
/* NULL when the name has no place. */
const CsPoint *cs_places_get (CsPlaces *places, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsPlaces, g_hash_table_unref)
