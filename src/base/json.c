#include "base/json.h"

#include <math.h>
#include <string.h>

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
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  /* json-glib 1.6 writes 1e-10 as "1e-10.0", which is not JSON. The next double has a point. */
  while (isfinite (value) && (fabs (value) < 1e-4 || fabs (value) >= 1e17) &&
         strchr (g_ascii_dtostr (text, sizeof text, value), 'e') && !strchr (text, '.'))
    value = nextafter (value, 0);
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

static GType
value_type (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_VALUE (node) ? json_node_get_value_type (node) : G_TYPE_INVALID;
}

JsonNode *
cs_json_member (JsonNode *object, const char *key)
{
  return object && JSON_NODE_HOLDS_OBJECT (object)
             ? json_object_get_member (json_node_get_object (object), key)
             : NULL;
}

const char *
cs_json_as_string (JsonNode *node)
{
  return value_type (node) == G_TYPE_STRING ? json_node_get_string (node) : NULL;
}

double
cs_json_as_real (JsonNode *node)
{
  return value_type (node) == G_TYPE_DOUBLE || value_type (node) == G_TYPE_INT64
             ? json_node_get_double (node)
             : NAN;
}

gboolean
cs_json_is_true (JsonNode *node)
{
  return value_type (node) == G_TYPE_BOOLEAN && json_node_get_boolean (node);
}

guint
cs_json_length (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_ARRAY (node) ? json_array_get_length (json_node_get_array (node))
                                              : 0;
}

JsonNode *
cs_json_element (JsonNode *array, guint index)
{
  return index < cs_json_length (array)
             ? json_array_get_element (json_node_get_array (array), index)
             : NULL;
}
