/* Shorthands for building JSON. A NULL `key` adds an element to an array. */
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
