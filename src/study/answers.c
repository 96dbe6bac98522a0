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
      g_string_append_printf (
          text, _ ("The evidence has probability %s on the left and %s on the right."), first,
          second);
    else
      g_string_append_printf (text, _ ("The evidence has probability %s."), first);
  }
  return g_strchug (g_string_free (text, FALSE));
}

/* The place of `state` among `states`, to which it is added if it is new. */
static guint
place_state (GPtrArray *states, const char *state)
{
  guint place = states->len;

  if (!g_ptr_array_find_with_equal_func (states, state, g_str_equal, &place))
    g_ptr_array_add (states, g_strdup (state));
  return place;
}

CsPicture *
cs_answers_picture (const CsAnswers *answers, const char *name)
{
  g_autoptr (CsPlot) plot = cs_plot_new (name, _ ("Probability"));
  GPtrArray *states = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (int side = 0; side < 2; side++) {
    const CsPosterior *posterior = answers->sides[side].posterior;
    int v = posterior ? cs_domain_find (posterior->domain, name) : -1;

    if (v < 0)
      continue;

    const CsVariable *variable = &posterior->domain->variables[v];
    const double *marginal = posterior->marginals->pdata[v];
    double heights[2 * CS_MAX_STATES] = { 0 };
    CsPlotSeries *series = cs_plot_add_series (plot, answers->sides[side].name);

    series->shape = CS_SERIES_BARS;
    for (int s = 0; s < variable->n_states; s++)
      heights[place_state (states, variable->states[s])] = marginal[s];
    for (guint place = 0; place < states->len; place++)
      cs_plot_add_point (series, place, heights[place]);
  }
  plot->x.categories = (GStrv) g_ptr_array_free (states, FALSE);
  plot->y.min = 0;
  plot->y.max = 1;
  plot->size = (CsSize){ 240, 190 };
  return plot->series->len > 0 ? cs_plot_picture (g_steal_pointer (&plot)) : NULL;
}
