/* Walks the lesson whose file is named on the command line through the real window. With
 * $CLIQUESCOPE_SCREENSHOTS set to a folder, it leaves a picture of each page there. */
#include "app/lab/slider.h"
#include "app/lessons/lessons-page.h"
#include "app/lessons/panel.h"
#include "study/lesson/claims.h"
#include "window/driver/driver.h"

static CsWindow *window;

static gpointer
panel (void)
{
  return driver_find_type (window, CS_TYPE_LESSON_PANEL);
}

static void
assert_shown (const char *text)
{
  g_autoptr (GString) plain = g_string_new (text);

  g_string_replace (plain, "*", "", 0);
  g_string_replace (plain, "\n", "\n\n", 0);
  driver_assert_text (panel (), plain->str);
}

static void
photograph (CsLessonPlace place)
{
  const char *folder = g_getenv ("CLIQUESCOPE_SCREENSHOTS");
  g_autofree char *path =
      g_strdup_printf ("%s/%s-%d%s.png", folder ? folder : "", place.lesson->name, place.step + 1,
                       place.answered ? "b" : "a");

  if (folder)
    driver_screenshot (window, path);
}

static void
check_fit (const char *title)
{
  GtkAdjustment *scroll =
      gtk_scrolled_window_get_vadjustment (driver_find_id (panel (), "scroller"));
  double hidden = gtk_adjustment_get_upper (scroll) - gtk_adjustment_get_page_size (scroll);

  driver_audit (window);
  if (hidden > 0)
    g_test_fail_printf ("The text of “%s” is %g pixels too long", title, hidden);
}

/* The window must come to show what the engine gives for that setting from scratch. */
static void
check_slider_stop (const CsLessonPart *part, guint stop)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) setup = cs_setup_copy (part->setup);
  char value[G_ASCII_DTOSTR_BUF_SIZE];

  gtk_range_set_value (
      driver_find_type (driver_find_type (panel (), CS_TYPE_SLIDER), GTK_TYPE_SCALE), stop);
  driver_settle ();
  if (!part->readout)
    return;

  g_ascii_formatd (value, sizeof value, "%g", g_array_index (part->slider_stops, double, stop));
  g_hash_table_insert (setup, g_strdup (part->slider_setting), g_strdup (value));
  g_autoptr (CsStage) stage = cs_stage_new (setup, NULL, &error);
  g_assert_no_error (error);
  g_autofree char *readout = cs_lesson_fill (part->readout, part->values, stage, NULL, &error);
  g_assert_no_error (error);
  assert_shown (readout);
}

/* The panel's numbers come from what the window holds, and the proof's from a stage of its own. */
static void
check_page (CsLessonPlace place)
{
  const CsLessonPart *part = cs_lesson_place_part (place);
  const char *title = cs_lesson_place_step (place)->title;
  g_autoptr (GError) error = NULL;
  g_autoptr (CsStage) stage = cs_stage_new (part->setup, NULL, &error);

  g_assert_no_error (error);
  g_autoptr (CsLessonProof) proof = cs_lesson_proof_new (part, stage, NULL, &error);
  g_assert_no_error (error);
  for (guint i = 0; i < proof->faults->len; i++)
    g_test_fail_printf ("%s: %s", title, (const char *) proof->faults->pdata[i]);

  assert_shown (title);
  assert_shown (proof->text);
  if (proof->readout)
    assert_shown (proof->readout);
  g_assert_null (driver_dialog (window));
  photograph (place);
  check_fit (title);
  if (part->slider_setting) {
    check_slider_stop (part, 0);
    check_slider_stop (part, part->slider_stops->len - 1);
  }
}

/* Under the sanitizers, a whole experiment can outlast the driver's time limit. */
static void
answer_patiently (int choice)
{
  gtk_widget_activate_action (GTK_WIDGET (window), "win.lesson-answer", "i", choice);
  while (cs_tasks_pending ())
    driver_wait (20);
  driver_settle ();
}

/* Right and wrong answers take turns. */
static void
answer (CsLessonPlace *place)
{
  const CsLessonStep *step = cs_lesson_place_step (*place);
  gboolean right = place->step % 2 == 1;
  int choice = (step->right + !right) % (int) step->choices->len;

  assert_shown (step->question);
  if (g_hash_table_contains (step->answer->setup, "do"))
    answer_patiently (choice);
  else
    driver_click (panel (), step->choices->pdata[choice]);
  assert_shown (right ? "Right." : "Not quite.");
  assert_shown (step->choices->pdata[step->right]);
  place->answered = TRUE;
}

static void
test_walk (gconstpointer data)
{
  CsLesson *lesson = (CsLesson *) data;

  window = driver_open_window ();
  driver_do (window, "win.page::lessons");
  driver_click (window, lesson->title);
  for (int step = 0; step < (int) lesson->steps->len; step++) {
    CsLessonPlace place = { lesson, step };

    check_page (place);
    if (cs_lesson_place_step (place)->question) {
      answer (&place);
      check_page (place);
    }
    driver_click (panel (), step + 1 < (int) lesson->steps->len ? "Next" : "Finish");
  }
  g_assert_null (panel ());
  driver_assert_text (window, lesson->summary);
  driver_close_window (window);
}

static void
assert_values_are_claimed (const CsLessonPart *part)
{
  for (guint i = 0; i < part->values->len; i++) {
    const CsLessonValue *value = &g_array_index (part->values, CsLessonValue, i);
    g_autofree char *slot = g_strdup_printf ("{%s}", value->name);

    if (strstr (part->text->str, slot) && !value->is && !value->above && !value->below)
      g_test_fail_printf ("Nothing is claimed of %s in “%s”", slot, part->text->str);
  }
}

static gboolean
is_a_setting (CsSetup *setup, double number)
{
  g_autoptr (GList) settings = setup ? g_hash_table_get_values (setup) : NULL;

  for (const GList *setting = settings; setting; setting = setting->next)
    if (cs_lab_read_number (setting->data) == number)
      return TRUE;
  return FALSE;
}

static gboolean
part_sets (const CsLessonPart *part, double number)
{
  for (guint i = 0; part && i < part->values->len; i++)
    if (is_a_setting (g_array_index (part->values, CsLessonValue, i).setup, number))
      return TRUE;
  return part && is_a_setting (part->setup, number);
}

/* A figure that is typed into the text must be one that the step hands to the engine. */
static void
assert_figures_are_settings (const CsLessonStep *step, const char *text)
{
  g_autoptr (GRegex) figure = g_regex_new ("(?<!Theorem )(?<![\\w.])\\d+(\\.\\d+)?", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (figure, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *digits = g_match_info_fetch (match, 0);
    double number = g_ascii_strtod (digits, NULL);

    if (!part_sets (step->opening, number) && !part_sets (step->answer, number))
      g_test_fail_printf ("%s is typed into “%s”", digits, text);
  }
}

static void
test_numbers (gconstpointer data)
{
  const CsLesson *lesson = data;
  int n_questions = 0;

  for (guint i = 0; i < lesson->steps->len; i++) {
    const CsLessonStep *step = lesson->steps->pdata[i];

    assert_values_are_claimed (step->opening);
    assert_figures_are_settings (step, step->opening->text->str);
    if (!step->question)
      continue;
    n_questions++;
    assert_values_are_claimed (step->answer);
    assert_figures_are_settings (step, step->question);
    assert_figures_are_settings (step, step->answer->text->str);
  }
  g_assert_cmpint (n_questions, >, 0);
}

/* What a student reads before the answer, or after. Caller frees. */
static char *
page_text (const CsLessonStep *step, gboolean answered)
{
  const CsLessonPart *part = answered ? step->answer : step->opening;
  GString *text = g_string_new (part->text->str);

  for (guint i = 0; !answered && i < step->choices->len; i++)
    g_string_append_printf (text, " %s", (const char *) step->choices->pdata[i]);
  g_string_append_printf (text, " %s %s %s", step->question ? step->question : "",
                          part->slider_label ? part->slider_label : "",
                          part->readout ? part->readout : "");
  return g_string_free (text, FALSE);
}

static void
add_pages (GPtrArray *pages, const CsLesson *lesson)
{
  for (guint i = 0; i < lesson->steps->len; i++) {
    const CsLessonStep *step = lesson->steps->pdata[i];

    g_ptr_array_add (pages, page_text (step, FALSE));
    if (step->answer)
      g_ptr_array_add (pages, page_text (step, TRUE));
  }
}

/* The first page to use `term`, other than as the name of a value, must stress it. */
static void
assert_introduced (const GPtrArray *pages, const char *term)
{
  g_autofree char *used = g_strdup_printf ("(?<![\\w{-])%ss?\\b", term);
  g_autofree char *stressed = g_strdup_printf ("\\*[^*{]*%ss?\\*", term);

  for (guint i = 0; i < pages->len; i++)
    if (g_regex_match_simple (used, pages->pdata[i], G_REGEX_CASELESS, 0)) {
      if (!g_regex_match_simple (stressed, pages->pdata[i], G_REGEX_CASELESS, 0))
        g_test_fail_printf ("“%s” is not yet explained in “%s”", term,
                            (const char *) pages->pdata[i]);
      return;
    }
}

/* A lesson may lean on those before it, but for the one that the page offers as a quick start. */
static void
test_terms (gconstpointer data)
{
  const CsLesson *lesson = data;
  const GPtrArray *lessons = cs_bundled_lessons ();
  g_autoptr (GPtrArray) read = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; lessons->pdata[i] != lesson && !g_str_equal (lesson->name, "coins"); i++)
    add_pages (read, lessons->pdata[i]);
  add_pages (read, lesson);
  for (guint i = 0; i < lessons->len; i++)
    add_pages (all, lessons->pdata[i]);
  for (guint i = 0; i < all->len; i++) {
    g_auto (GStrv) pieces = g_strsplit (all->pdata[i], "*", -1);

    for (guint j = 1; j < g_strv_length (pieces); j += 2)
      if (*pieces[j] != '{') {
        g_autofree char *singular =
            g_strndup (pieces[j], strlen (pieces[j]) - g_str_has_suffix (pieces[j], "s"));

        assert_introduced (read, singular);
      }
  }
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);

  const GPtrArray *lessons = cs_bundled_lessons ();
  const CsLesson *lesson = NULL;
  for (guint i = 0; i < lessons->len; i++)
    if (g_str_equal (((CsLesson *) lessons->pdata[i])->name,
                     argv[1] + strspn (argv[1], "0123456789-")))
      lesson = lessons->pdata[i];
  g_assert_nonnull (lesson);

  g_test_add_data_func ("/lesson/numbers", lesson, test_numbers);
  g_test_add_data_func ("/lesson/terms", lesson, test_terms);
  g_test_add_data_func ("/lesson/walk", lesson, test_walk);
  return g_test_run ();
}
