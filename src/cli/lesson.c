#include "base/error.h"
#include "base/json.h"
#include "cli/cli.h"
#include "study/lesson/claims.h"

#include <glib/gi18n.h>

typedef struct {
  CsCli *cli;
  int step; /* from 1 */
  guint n_faults;
} Handout;

static void
show_text (CsCli *cli, const char *key, const char *text)
{
  g_auto (GStrv) paragraphs = g_strsplit (text ? text : "", "\n", -1);

  cs_json_string (cli->builder, key, text);
  for (GStrv paragraph = paragraphs; *paragraph; paragraph++)
    cs_cli_print (cli, "\n%s\n", *paragraph);
}

static gboolean
show_part (Handout *handout, const CsLessonPart *part, GError **error)
{
  CsJob *job = handout->cli->job;
  g_autoptr (CsStage) stage = cs_stage_new (part->setup, job, error);
  g_autoptr (CsLessonProof) proof = stage ? cs_lesson_proof_new (part, stage, job, error) : NULL;

  if (!proof)
    return FALSE;
  for (guint i = 0; i < proof->faults->len; i++)
    cs_cli_notice (_ ("Step %1$d: %2$s"), handout->step, (const char *) proof->faults->pdata[i]);
  handout->n_faults += proof->faults->len;
  show_text (handout->cli, "text", proof->text);
  show_text (handout->cli, "readout", proof->readout);
  return TRUE;
}

static void
show_question (CsCli *cli, const CsLessonStep *step)
{
  cs_cli_print (cli, "\n**%s**\n\n", step->question);
  cs_json_string (cli->builder, "question", step->question);
  cs_json_begin_array (cli->builder, "choices");
  for (guint i = 0; i < step->choices->len; i++) {
    cs_cli_print (cli, "- [%c] %s\n", (int) i == step->right ? 'x' : ' ',
                  (const char *) step->choices->pdata[i]);
    cs_json_string (cli->builder, NULL, step->choices->pdata[i]);
  }
  json_builder_end_array (cli->builder);
  cs_json_int (cli->builder, "right", step->right);
}

static gboolean
show_step (Handout *handout, const CsLessonStep *step, GError **error)
{
  CsCli *cli = handout->cli;

  cs_cli_print (cli, "\n## %d. %s\n", handout->step, step->title);
  cs_json_begin_object (cli->builder, NULL);
  cs_json_string (cli->builder, "title", step->title);
  if (!show_part (handout, step->opening, error))
    return FALSE;
  if (step->question) {
    show_question (cli, step);
    cs_json_begin_object (cli->builder, "answer");
    if (!show_part (handout, step->answer, error))
      return FALSE;
    json_builder_end_object (cli->builder);
  }
  json_builder_end_object (cli->builder);
  return TRUE;
}

static CsLesson *
read_lesson (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) contents = g_file_load_bytes (file, NULL, NULL, error);
  g_autofree char *name = g_filename_display_basename (path);

  return contents ? cs_lesson_parse (name, contents, error) : NULL;
}

static gboolean
run_lesson (CsCli *cli, GError **error)
{
  g_autoptr (CsLesson) lesson =
      cs_cli_parse (cli, NULL, 1, 1, error) ? read_lesson (cli->argv[1], error) : NULL;
  g_autoptr (GError) problem = NULL;
  Handout handout = { cli };

  if (!lesson)
    return FALSE;
  cs_cli_print (cli, "# %s\n\n%s\n", lesson->title, lesson->summary);
  cs_json_string (cli->builder, "title", lesson->title);
  cs_json_begin_array (cli->builder, "steps");
  for (handout.step = 1; handout.step <= (int) lesson->steps->len; handout.step++)
    if (!show_step (&handout, lesson->steps->pdata[handout.step - 1], &problem))
      return cs_fail (error, CS_ERROR_INPUT, _ ("Step %1$d: %2$s"), handout.step, problem->message);
  json_builder_end_array (cli->builder);
  return handout.n_faults == 0 || cs_fail (error, CS_ERROR_INPUT,
                                           ngettext ("The lesson has %u fault",
                                                     "The lesson has %u faults", handout.n_faults),
                                           handout.n_faults);
}

const CsCommand cs_command_lesson = {
  .name = "lesson",
  .arguments = N_ ("LESSON"),
  .summary = N_ ("Print a lesson with its numbers worked out, and check what it claims"),
  .run = run_lesson,
};
