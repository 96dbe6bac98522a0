#include "layout/places.h"

CsPlaces *
cs_places_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

void
cs_places_set (CsPlaces *places, const char *name, CsPoint point)
{
  g_hash_table_insert (places, g_strdup (name), g_memdup2 (&point, sizeof point));
}

const CsPoint *
cs_places_get (CsPlaces *places, const char *name)
{
  return g_hash_table_lookup (places, name);
}
