/* Shorthands for building JSON, where a NULL `key` adds an element to an array, and for reading it.
 */
#pragma once

#include <json-glib/json-glib.h>

/* A NULL string, and an infinite or absent number, become null. */
void cs_json_string (JsonBuilder *builder, const char *key, const char *value);
void cs_json_real (JsonBuilder *builder, const char *key, double value);
void cs_json_int (JsonBuilder *builder, const char *key, gint64 value);
void cs_json_bool (JsonBuilder *builder, const char *key, gboolean value);
void cs_json_strings (JsonBuilder *builder, const char *key, const char *const *values);

/* Close these with json_builder_end_array() and json_builder_end_object(). */
void cs_json_begin_array (JsonBuilder *builder, const char *key);
void cs_json_begin_object (JsonBuilder *builder, const char *key);

/* These accept NULL and any node. They give NULL, or NAN, unless it is of the type asked for. */
JsonNode *cs_json_member (JsonNode *object, const char *key);
const char *cs_json_as_string (JsonNode *node);
double cs_json_as_real (JsonNode *node);
/* Whether the node is the value true. */
gboolean cs_json_is_true (JsonNode *node);
/* 0 unless the node is an array. */
guint cs_json_length (JsonNode *node);
/* NULL past the end. */
JsonNode *cs_json_element (JsonNode *array, guint index);
