#include "study/lesson/lesson.h"

#include "base/error.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define MAX_STOPS 1000

typedef struct {
  CsLesson *lesson;
  CsLessonStep *step; /* NULL outside one */
  CsLessonPart *part;
  GString *text;
} Reader;

CsSetup *
cs_setup_copy (CsSetup *setup)
{
  CsSetup *copy = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GHashTableIter iter;
  gpointer name;
  gpointer value;

  if (!setup)
    return copy;
  g_hash_table_iter_init (&iter, setup);
  while (g_hash_table_iter_next (&iter, &name, &value))
    g_hash_table_insert (copy, g_strdup (name), g_strdup (value));
  return copy;
}

static void
value_clear (gpointer data)
{
  CsLessonValue *value = data;

  g_free (value->name);
  g_free (value->measure);
  g_free (value->argument);
  g_clear_pointer (&value->setup, g_hash_table_unref);
  g_free (value->is);
  g_free (value->within);
  g_free (value->above);
  g_free (value->below);
}

/* An empty value takes back what was inherited. */
static void
setup_put (CsSetup *setup, const char *name, const char *value)
{
  if (*value)
    g_hash_table_insert (setup, g_strdup (name), g_strdup (value));
  else
    g_hash_table_remove (setup, name);
}

static CsLessonPart *
part_new (CsSetup *inherited, const char **names, const char **values)
{
  CsLessonPart *part = g_new0 (CsLessonPart, 1);

  part->setup = cs_setup_copy (inherited);
  for (int i = 0; names[i]; i++)
    setup_put (part->setup, names[i], values[i]);
  part->text = g_string_new (NULL);
  part->values = g_array_new (FALSE, FALSE, sizeof (CsLessonValue));
  g_array_set_clear_func (part->values, value_clear);
  part->slider_stops = g_array_new (FALSE, FALSE, sizeof (double));
  return part;
}

static void
part_free (CsLessonPart *part)
{
  g_hash_table_unref (part->setup);
  g_string_free (part->text, TRUE);
  g_array_unref (part->values);
  g_free (part->readout);
  g_free (part->slider_label);
  g_free (part->slider_setting);
  g_array_unref (part->slider_stops);
  g_free (part);
}

static void
step_free (gpointer data)
{
  CsLessonStep *step = data;

  g_free (step->title);
  part_free (step->opening);
  g_free (step->question);
  g_ptr_array_unref (step->choices);
  g_clear_pointer (&step->answer, part_free);
  g_free (step);
}

static void
begin_step (Reader *reader, const char **names, const char **values)
{
  CsLessonStep *step = reader->step = g_new0 (CsLessonStep, 1);

  step->opening = reader->part = part_new (NULL, names, values);
  step->choices = g_ptr_array_new_with_free_func (g_free);
  step->right = -1;
  g_ptr_array_add (reader->lesson->steps, step);
}

static char **
value_field (CsLessonValue *value, const char *attribute)
{
  const char *const names[] = { "name", "of", "with", "is", "within", "above", "below" };
  char **fields[] = { &value->name,   &value->measure, &value->argument, &value->is,
                      &value->within, &value->above,   &value->below };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (attribute, names[i]))
      return fields[i];
  return NULL;
}

static void
read_value (CsLessonPart *part, const char **names, const char **values, GError **error)
{
  CsLessonValue value = { .n_repeats = 1 };

  for (int i = 0; names[i]; i++) {
    char **field = value_field (&value, names[i]);

    if (!field && !value.setup)
      value.setup = cs_setup_copy (part->setup);
    if (field) {
      g_free (*field);
      *field = g_strdup (values[i]);
    } else if (g_str_equal (names[i], "repeats")) {
      value.n_repeats = (int) g_ascii_strtoll (values[i], NULL, 10);
    } else {
      setup_put (value.setup, names[i], values[i]);
    }
  }
  g_array_append_val (part->values, value);
  if (!value.name || !value.measure || value.n_repeats < 1)
    cs_fail (error, CS_ERROR_INPUT, _ ("A value needs “name” and “of”, and repeats at least once"));
}

/* Goes on in the step between the last two stops, or in ones after a single stop. */
static void
count_up (GArray *stops, double last)
{
  double first = g_array_index (stops, double, stops->len - 1);
  double step = stops->len > 1 ? first - g_array_index (stops, double, stops->len - 2) : 1;

  for (int i = 1; step > 0 && i <= MAX_STOPS && first + (i - 0.5) * step < last; i++) {
    double stop = MIN (first + i * step, last);

    g_array_append_val (stops, stop);
  }
}

static void
read_slider (CsLessonPart *part, const char **names, const char **values, GError **error)
{
  const char *setting;
  const char *stops;

  if (!g_markup_collect_attributes ("slider", names, values, error, G_MARKUP_COLLECT_STRING, "sets",
                                    &setting, G_MARKUP_COLLECT_STRING, "stops", &stops,
                                    G_MARKUP_COLLECT_INVALID))
    return;
  for (char *end;; stops = end) {
    double stop = g_ascii_strtod (stops, &end);

    if (end == stops)
      break;
    g_array_append_val (part->slider_stops, stop);
    if (g_str_has_prefix (end, " to "))
      count_up (part->slider_stops, g_ascii_strtod (end + strlen (" to "), &end));
  }
  if (*stops || part->slider_stops->len < 2 || !g_hash_table_contains (part->setup, setting))
    cs_fail (error, CS_ERROR_INPUT,
             _ ("A slider needs two or more stops, and a setting of its step"));
  else
    part->slider_setting = g_strdup (setting);
}

static gboolean
belongs_here (const Reader *reader, const char *element, guint depth)
{
  static const char *const in_lesson[] = { "title", "summary", "step", NULL };
  static const char *const in_step[] = { "title", "question", "choice", "answer", NULL };
  static const char *const in_part[] = { "text", "value", "readout", "slider", NULL };

  if (depth <= 2)
    return depth == 1 ? g_str_equal (element, "lesson") : g_strv_contains (in_lesson, element);
  if (!reader->step)
    return FALSE;
  if (g_str_equal (element, "answer")
          ? reader->step->answer != NULL
          : g_str_equal (element, "slider") && reader->part->slider_setting)
    return FALSE;
  return g_strv_contains (in_part, element) || (depth == 3 && g_strv_contains (in_step, element));
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names,
          const char **values, gpointer data, GError **error)
{
  Reader *reader = data;
  guint depth = g_slist_length ((GSList *) g_markup_parse_context_get_element_stack (context));

  g_string_truncate (reader->text, 0);
  if (!belongs_here (reader, element, depth))
    cs_fail (error, CS_ERROR_INPUT, _ ("“%s” does not belong here"), element);
  else if (g_str_equal (element, "step"))
    begin_step (reader, names, values);
  else if (g_str_equal (element, "answer"))
    reader->step->answer = reader->part = part_new (reader->step->opening->setup, names, values);
  else if (g_str_equal (element, "value"))
    read_value (reader->part, names, values, error);
  else if (g_str_equal (element, "slider"))
    read_slider (reader->part, names, values, error);
  else if (g_str_equal (element, "choice") && g_strv_contains (names, "right"))
    reader->step->right = (int) reader->step->choices->len;
}

/* Runs of white space become one space, as they do when xgettext extracts the text. */
static void
on_text (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
         GError **error)
{
  GString *kept = ((Reader *) data)->text;

  for (gsize i = 0; i < length; i++)
    if (!g_ascii_isspace (text[i]))
      g_string_append_c (kept, text[i]);
    else if (kept->len > 0 && kept->str[kept->len - 1] != ' ')
      g_string_append_c (kept, ' ');
}

static void
end_step (Reader *reader, GError **error)
{
  const CsLessonStep *step = g_steal_pointer (&reader->step);

  if (!step->title)
    cs_fail (error, CS_ERROR_INPUT, _ ("A step needs a title"));
  else if (step->question ? !step->answer || step->right < 0 : step->answer != NULL)
    cs_fail (error, CS_ERROR_INPUT, _ ("A question, a right choice and an answer go together"));
  else if (step->choices->len > CS_LESSON_MAX_CHOICES)
    cs_fail (error, CS_ERROR_INPUT, _ ("A question has at most %d choices"), CS_LESSON_MAX_CHOICES);
}

static char **
text_field (const Reader *reader, const char *element)
{
  if (g_str_equal (element, "title"))
    return reader->step ? &reader->step->title : &reader->lesson->title;
  if (g_str_equal (element, "summary"))
    return &reader->lesson->summary;
  if (g_str_equal (element, "question"))
    return &reader->step->question;
  if (g_str_equal (element, "readout"))
    return &reader->part->readout;
  return g_str_equal (element, "slider") ? &reader->part->slider_label : NULL;
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Reader *reader = data;
  const char *text = *g_strchomp (reader->text->str) ? _ (reader->text->str) : "";
  char **field = text_field (reader, element);

  if (field) {
    g_free (*field);
    *field = g_strdup (text);
  } else if (g_str_equal (element, "text")) {
    g_string_append_printf (reader->part->text, "%s%s", reader->part->text->len ? "\n" : "", text);
  } else if (g_str_equal (element, "choice")) {
    g_ptr_array_add (reader->step->choices, g_strdup (text));
  } else if (g_str_equal (element, "answer")) {
    reader->part = reader->step->opening;
  } else if (g_str_equal (element, "step")) {
    end_step (reader, error);
  } else if (g_str_equal (element, "lesson") &&
             (!reader->lesson->title || !reader->lesson->summary || !reader->lesson->steps->len)) {
    cs_fail (error, CS_ERROR_INPUT, _ ("A lesson needs a title, a summary and a step"));
  }
}

CsLesson *
cs_lesson_parse (const char *filename, GBytes *contents, GError **error)
{
  static const GMarkupParser parser = { on_start, on_end, on_text };
  g_autoptr (CsLesson) lesson = g_atomic_rc_box_new0 (CsLesson);
  g_autoptr (GString) text = g_string_new (NULL);
  Reader reader = { .lesson = lesson, .text = text };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &reader, NULL);
  g_autoptr (GError) problem = NULL;
  const char *name = filename + strspn (filename, "0123456789-");
  int line;

  lesson->name = g_strndup (name, strcspn (name, "."));
  lesson->steps = g_ptr_array_new_with_free_func (step_free);
  if (g_markup_parse_context_parse (context, g_bytes_get_data (contents, NULL),
                                    (gssize) g_bytes_get_size (contents), &problem) &&
      g_markup_parse_context_end_parse (context, &problem))
    return g_steal_pointer (&lesson);

  g_markup_parse_context_get_position (context, &line, NULL);
  cs_fail (error, CS_ERROR_INPUT, "%s:%d: %s", filename, line, problem->message);
  return NULL;
}

static void
lesson_clear (gpointer data)
{
  CsLesson *lesson = data;

  g_free (lesson->name);
  g_free (lesson->title);
  g_free (lesson->summary);
  g_ptr_array_unref (lesson->steps);
}

void
cs_lesson_unref (CsLesson *lesson)
{
  g_atomic_rc_box_release_full (lesson, lesson_clear);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
cs_lessons_load (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) lessons = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_lesson_unref);
  g_auto (GStrv) names = g_resources_enumerate_children (folder, 0, error);

  if (!names)
    return NULL;
  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  for (GStrv name = names; *name; name++) {
    g_autofree char *path = g_strconcat (folder, *name, NULL);
    g_autoptr (GBytes) contents = g_resources_lookup_data (path, 0, error);
    CsLesson *lesson = contents ? cs_lesson_parse (*name, contents, error) : NULL;

    if (!lesson)
      return NULL;
    g_ptr_array_add (lessons, lesson);
  }
  return g_steal_pointer (&lessons);
}
