#include "study/answers.h"

#include "draw/plot.h"
#include "learn/describe.h"

#include <glib/gi18n.h>
#include <math.h>

/* A gap that rounds to no tenth of a percentage point. */
#define NO_GAP 0.0005

static CsSideAnswer
side_new (const CsFindings *findings, CsSide side, const CsContender *contender)
{
  return (CsSideAnswer){ cs_findings_name (findings, side),
                         contender->network ? cs_network_ref (contender->network) : NULL, NULL,
                         contender->network ? NULL : g_strdup (contender->problem) };
}

CsAnswers *
cs_answers_new (const CsFindings *findings, CsEvidence *evidence)
{
  CsAnswers *answers = g_atomic_rc_box_new0 (CsAnswers);

  answers->evidence = cs_evidence_copy (evidence);
  answers->sides[0] = side_new (findings, CS_SIDE_LEARNED, &findings->learned);
  answers->sides[1] = side_new (findings, CS_SIDE_CONTROL, &findings->other);
  return answers;
}

void
cs_answers_compute (CsAnswers *answers, CsJob *job)
{
  cs_job_begin (job, _ ("Answering"), 0);
  for (CsSideAnswer *side = answers->sides; side < answers->sides + 2; side++) {
    g_autoptr (GError) error = NULL;

    if (side->network && cs_job_check (job, &error))
      side->posterior = cs_network_query (side->network, answers->evidence, &error);
    if (error)
      side->problem = g_strdup (error->message);
  }
}

CsAnswers *
cs_answers_ref (CsAnswers *answers)
{
  return g_atomic_rc_box_acquire (answers);
}

static void
answers_clear (gpointer data)
{
  CsAnswers *answers = data;

  g_hash_table_unref (answers->evidence);
  for (CsSideAnswer *side = answers->sides; side < answers->sides + 2; side++) {
    g_clear_pointer (&side->network, cs_network_unref);
    cs_posterior_free (side->posterior);
    g_free (side->problem);
  }
}

void
cs_answers_unref (CsAnswers *answers)
{
  g_atomic_rc_box_release_full (answers, answers_clear);
}

/* Fills `values` with what the side says of each of `states`. FALSE if it says nothing. */
static gboolean
read_side (const CsSideAnswer *side, const char *name, const char *const *states, double *values)
{
  int v = side->posterior ? cs_domain_find (side->posterior->domain, name) : -1;

  for (int s = 0; v >= 0 && states[s]; s++) {
    int own = cs_variable_find_state (&side->posterior->domain->variables[v], states[s]);

    values[s] = own < 0 ? 0 : ((const double *) side->posterior->marginals->pdata[v])[own];
  }
  return v >= 0;
}

/* The states that either network gives the variable `name`. The array borrows them. */
static GPtrArray *
list_states (const CsAnswers *answers, const char *name)
{
  GPtrArray *states = g_ptr_array_new_null_terminated (2, NULL, TRUE);

  for (const CsSideAnswer *side = answers->sides; side < answers->sides + 2; side++) {
    int v = side->network ? cs_domain_find (side->network->domain, name) : -1;

    for (char **state = v < 0 ? NULL : side->network->domain->variables[v].states; state && *state;
         state++)
      if (!g_ptr_array_find_with_equal_func (states, *state, g_str_equal, NULL))
        g_ptr_array_add (states, *state);
  }
  return states;
}

/* `second` is nullable. */
static void
chart_node (CsScene *scene, int v, const CsAnswers *answers, const CsSideAnswer *first,
            const CsSideAnswer *second)
{
  CsSceneNode *node = &scene->nodes[v];
  g_autoptr (GPtrArray) listed = list_states (answers, node->label);
  const char *const *states = (const char *const *) listed->pdata;
  const char *observed = g_hash_table_lookup (answers->evidence, node->label);
  g_autofree double *values = g_new0 (double, listed->len);

  if (listed->len == 0)
    return;
  node->emphasis = read_side (first, node->label, states, values) ? CS_NODE_PLAIN : CS_NODE_DIMMED;
  cs_scene_set_bars (scene, v, states, values);
  if (second && read_side (second, node->label, states, values))
    node->second_bars = g_steal_pointer (&values);
  node->observed = -1;
  for (int s = 0; states[s]; s++)
    if (g_strcmp0 (states[s], observed) == 0)
      node->observed = s;
}

CsScene *
cs_answers_scene (const CsAnswers *answers, const CsFindings *findings)
{
  CsScene *scene = cs_findings_scene (findings, cs_findings_sides (findings));
  const CsSideAnswer *first = &answers->sides[answers->sides[0].network ? 0 : 1];
  const CsSideAnswer *second = first == answers->sides ? &answers->sides[1] : NULL;

  g_array_set_size (scene->regions, 0);
  for (int v = 0; v < scene->n_nodes; v++)
    chart_node (scene, v, answers, first, second);
  if (second && second->posterior) {
    scene->bar_legend[0] = g_strdup (first->name);
    scene->bar_legend[1] = g_strdup (second->name);
  }
  return scene;
}

char *
cs_answers_problem (const CsAnswers *answers)
{
  GString *text = g_string_new (NULL);

  for (const CsSideAnswer *side = answers->sides; side < answers->sides + 2; side++)
    if (side->problem) {
      g_string_append (text, text->len ? "\n" : "");
      g_string_append_printf (text, C_ ("a network, and why it has no answer", "%s: %s."),
                              side->name, side->problem);
    }
  return g_string_free (text, text->len == 0);
}

const char *
cs_answers_most_telling (const CsAnswers *answers)
{
  const CsPosterior *a = answers->sides[0].posterior;
  const CsPosterior *b = answers->sides[1].posterior;
  const char *name = NULL;
  double widest = -1;

  for (int v = 0; a && b && v < a->domain->n_variables; v++) {
    double gap = cs_posterior_gap (a, b, a->domain->variables[v].name);

    if (a->observed[v] < 0 && gap > widest) {
      name = a->domain->variables[v].name;
      widest = gap;
    }
  }
  return name;
}

char *
cs_answers_verdict (const CsAnswers *answers, const char *name)
{
  const CsPosterior *a = answers->sides[0].posterior;
  const CsPosterior *b = answers->sides[1].posterior;
  double gap = a && b && name ? cs_posterior_gap (a, b, name) : NAN;
  GString *text = g_string_new (NULL);

  if (gap < NO_GAP)
    g_string_printf (text, _ ("The two networks agree on %s."), name);
  else if (!isnan (gap))
    g_string_printf (text, _ ("The two networks differ on %s by %.1f percentage points."), name,
                     100 * gap);

  if (g_hash_table_size (answers->evidence) > 0 && (a || b)) {
    g_autofree char *first = cs_describe_probability ((a ? a : b)->log_probability);
    g_autofree char *second = cs_describe_probability ((b ? b : a)->log_probability);

    g_string_append_c (text, ' ');
    if (a && b)
      g_string_append_printf (text, _ ("The evidence has probability %s (%s) and %s (%s)."), first,
                              answers->sides[0].name, second, answers->sides[1].name);
    else
      g_string_append_printf (text, _ ("The evidence has probability %s."), first);
  }
  return g_strchug (g_string_free (text, FALSE));
}

CsPicture *
cs_answers_picture (const CsAnswers *answers, const char *name)
{
  g_autoptr (CsPlot) plot = cs_plot_new (name, _ ("Probability"));
  g_autoptr (GPtrArray) states = list_states (answers, name);
  g_autofree double *values = g_new0 (double, states->len);

  plot->x.categories = g_strdupv ((GStrv) states->pdata);
  for (const CsSideAnswer *side = answers->sides; side < answers->sides + 2; side++) {
    if (!read_side (side, name, (const char *const *) states->pdata, values))
      continue;

    CsPlotSeries *series = cs_plot_add_series (plot, side->name);
    series->shape = CS_SERIES_BARS;
    for (guint s = 0; s < states->len; s++)
      cs_plot_add_point (series, s, values[s]);
  }
  plot->y.min = 0;
  plot->y.max = 1;
  plot->size = (CsSize){ 240, 190 };
  return plot->series->len > 0 ? cs_plot_picture (g_steal_pointer (&plot)) : NULL;
}
