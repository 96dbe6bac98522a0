#include "base/json.h"

#include <math.h>

static JsonBuilder *
member (JsonBuilder *builder, const char *key)
{
  return key ? json_builder_set_member_name (builder, key) : builder;
}

void
cs_json_string (JsonBuilder *builder, const char *key, const char *value)
{
  if (value)
    json_builder_add_string_value (member (builder, key), value);
  else
    json_builder_add_null_value (member (builder, key));
}

void
cs_json_real (JsonBuilder *builder, const char *key, double value)
{
  if (isfinite (value))
    json_builder_add_double_value (member (builder, key), value);
  else
    json_builder_add_null_value (member (builder, key));
}

void
cs_json_int (JsonBuilder *builder, const char *key, gint64 value)
{
  json_builder_add_int_value (member (builder, key), value);
}

void
cs_json_bool (JsonBuilder *builder, const char *key, gboolean value)
{
  json_builder_add_boolean_value (member (builder, key), value);
}

void
cs_json_strings (JsonBuilder *builder, const char *key, const char *const *values)
{
  cs_json_begin_array (builder, key);
  for (; values && *values; values++)
    json_builder_add_string_value (builder, *values);
  json_builder_end_array (builder);
}

void
cs_json_begin_array (JsonBuilder *builder, const char *key)
{
  json_builder_begin_array (member (builder, key));
}

void
cs_json_begin_object (JsonBuilder *builder, const char *key)
{
  json_builder_begin_object (member (builder, key));
}
