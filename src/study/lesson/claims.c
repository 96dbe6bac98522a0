#include "study/lesson/claims.h"

#include "study/lesson/measure.h"

#include <glib/gi18n.h>
#include <math.h>

#define ROUNDING 1e-8

static gboolean
mentions (const char *text, const char *name)
{
  g_autofree char *slot = g_strdup_printf ("{%s}", name);

  return strstr (text, slot) != NULL;
}

/* A table from name to CsReading, of the values that `text` mentions, or of all if that is NULL. */
static GHashTable *
read_values (const GArray *values, const char *text, const CsStage *stage, CsJob *job,
             GError **error)
{
  g_autoptr (GHashTable) readings =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) cs_reading_free);

  for (guint i = 0; i < values->len; i++) {
    const CsLessonValue *value = &g_array_index (values, CsLessonValue, i);

    if (text && !mentions (text, value->name))
      continue;

    CsReading *reading = cs_reading_new (value, stage, job, error);
    if (!reading)
      return NULL;
    g_hash_table_insert (readings, value->name, reading);
  }
  return g_steal_pointer (&readings);
}

/* `faults` is nullable. */
static char *
substitute (const char *text, GHashTable *readings, GPtrArray *faults)
{
  g_auto (GStrv) pieces = g_strsplit_set (text, "{}", -1);
  GString *filled = g_string_new (NULL);

  for (int i = 0; pieces[i]; i++) {
    const CsReading *reading = i % 2 ? g_hash_table_lookup (readings, pieces[i]) : NULL;

    g_string_append (filled, reading ? reading->text : pieces[i]);
    if (i % 2 && !reading && faults)
      g_ptr_array_add (faults, g_strdup_printf (_ ("There is no value “%s”."), pieces[i]));
  }
  return g_string_free (filled, FALSE);
}

char *
cs_lesson_fill (const char *text, const GArray *values, const CsStage *stage, CsJob *job,
                GError **error)
{
  g_autoptr (GHashTable) readings = read_values (values, text, stage, job, error);

  return readings ? substitute (text, readings, NULL) : NULL;
}

/* NAN, which meets no claim, for anything unknown. */
static double
resolve (GHashTable *readings, const char *bound)
{
  const CsReading *other = g_hash_table_lookup (readings, bound);

  return other ? other->number : cs_lab_read_number (bound);
}

/* "0.693" stands for whatever rounds to it. */
static double
tolerance (const CsLessonValue *value)
{
  const char *point = strchr (value->is, '.');

  if (value->within)
    return cs_lab_read_number (value->within);
  return point ? pow (10, -(double) strspn (point + 1, "0123456789")) / 2 : ROUNDING;
}

static gboolean
claim_holds (const CsLessonValue *value, GHashTable *readings)
{
  const CsReading *reading = g_hash_table_lookup (readings, value->name);

  if (value->is && isnan (reading->number))
    return g_str_equal (value->is, reading->key ? reading->key : reading->text);
  return (!value->is ||
          fabs (reading->number - resolve (readings, value->is)) <= tolerance (value)) &&
         (!value->above || reading->number > resolve (readings, value->above)) &&
         (!value->below || reading->number < resolve (readings, value->below));
}

CsLessonProof *
cs_lesson_proof_new (const CsLessonPart *part, const CsStage *stage, CsJob *job, GError **error)
{
  g_autoptr (GHashTable) readings = read_values (part->values, NULL, stage, job, error);

  if (!readings)
    return NULL;

  CsLessonProof *proof = g_new0 (CsLessonProof, 1);
  proof->faults = g_ptr_array_new_with_free_func (g_free);
  proof->text = substitute (part->text->str, readings, proof->faults);
  proof->readout = part->readout ? substitute (part->readout, readings, proof->faults) : NULL;
  for (guint i = 0; i < part->values->len; i++) {
    const CsLessonValue *value = &g_array_index (part->values, CsLessonValue, i);
    const CsReading *reading = g_hash_table_lookup (readings, value->name);

    if (!claim_holds (value, readings))
      g_ptr_array_add (proof->faults,
                       g_strdup_printf (_ ("“%1$s” is %2$s, which is not what is claimed."),
                                        value->name, reading->text));
  }
  return proof;
}

void
cs_lesson_proof_free (CsLessonProof *proof)
{
  g_free (proof->text);
  g_free (proof->readout);
  g_ptr_array_unref (proof->faults);
  g_free (proof);
}
