#include "learn/directed/joint-parents.h"

#include "learn/directed/dag-passes.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  CsFamily base;       /* the family that was searched; no child before the first search */
  guint64 *candidates; /* the nodes that could join it then */
  CsFamily best;
  double gain; /* -INFINITY when there was no set to try */
} Choice;

struct _CsJointParents {
  const CsSteps *steps;
  int size;
  Choice *choices;
};

CsJointParents *
cs_joint_parents_new (const CsSteps *steps, int size)
{
  CsJointParents *joint = g_new (CsJointParents, 1);

  *joint = (CsJointParents){ steps, size, g_new0 (Choice, steps->dag->n_nodes) };
  for (int child = 0; child < steps->dag->n_nodes; child++) {
    joint->choices[child].base.child = -1;
    joint->choices[child].candidates = g_new0 (guint64, steps->dag->n_words);
  }
  return joint;
}

void
cs_joint_parents_free (CsJointParents *joint)
{
  for (int child = 0; child < joint->steps->dag->n_nodes; child++)
    g_free (joint->choices[child].candidates);
  g_free (joint->choices);
  g_free (joint);
}

static void
try_sets (const CsSteps *steps, Choice *choice, const CsFamily *family, const int *nodes, int n,
          int n_more, CsScore *scores)
{
  if (n_more > 1) {
    for (int i = 0; i + n_more <= n && !cs_job_stopped (steps->job); i++) {
      CsFamily larger = cs_family_with (family, nodes[i]);

      try_sets (steps, choice, &larger, nodes + i + 1, n - i - 1, n_more - 1, scores);
    }
  } else if (cs_scorer_extend (steps->scorer, family, nodes, n, scores, steps->job)) {
    for (int i = 0; i < n; i++) {
      double gain = cs_score_value (scores[i]) - cs_score_value (choice->base.score);

      if (gain > choice->gain + steps->tolerance) {
        choice->gain = gain;
        choice->best = cs_family_with (family, nodes[i]);
        choice->best.score = scores[i];
      }
    }
  }
}

/* `within` is nullable. */
static void
search_among (const CsJointParents *joint, Choice *choice, const CsNodes *within)
{
  const CsGraph *dag = joint->steps->dag;
  g_autofree int *nodes = g_new (int, dag->n_nodes);
  g_autofree CsScore *scores = g_new (CsScore, dag->n_nodes);
  int n = 0;

  CS_BITS_FOREACH (node, choice->candidates, dag->n_words)
    if (!within || cs_nodes_contain (*within, node))
      nodes[n++] = node;
  try_sets (joint->steps, choice, &choice->base, nodes, n, joint->size, scores);
}

/* Brings the candidates up to date, and tells whether the best set found before is still best. */
static gboolean
still_stands (const CsSteps *steps, Choice *choice, int child)
{
  gboolean stands = cs_family_equal (&choice->base, &steps->families[child]);

  for (int node = 0; node < steps->dag->n_nodes; node++) {
    gboolean was = cs_bits_has (choice->candidates, node);

    if (cs_steps_may_add (steps, node, child) && steps->families[node].score.parameters > 0) {
      stands = stands && was;
      cs_bits_add (choice->candidates, node);
    } else if (was) {
      stands = stands && !cs_family_has (&choice->best, node);
      cs_bits_remove (choice->candidates, node);
    }
  }
  return stands;
}

static void
search_child (gsize item, int worker, gpointer data)
{
  const CsJointParents *joint = data;
  const CsSteps *steps = joint->steps;
  const GPtrArray *subdomains = steps->knowledge->subdomains;
  int child = (int) item;
  Choice *choice = &joint->choices[child];

  if (!still_stands (steps, choice, child)) {
    choice->base = choice->best = steps->families[child];
    choice->gain = -INFINITY;
    if (choice->base.score.parameters > 0 &&
        choice->base.n_parents + joint->size <= steps->options->max_parents) {
      if (subdomains->len == 0)
        search_among (joint, choice, NULL);
      for (guint i = 0; i < subdomains->len; i++) {
        const CsSubdomain *subdomain = subdomains->pdata[i];

        if (cs_nodes_contain (subdomain->members, child))
          search_among (joint, choice, &subdomain->members);
      }
    }
  }
  cs_job_advance (steps->job, 1);
}

static CsMove
choice_move (const CsSteps *steps, const Choice *choice)
{
  CsMove move = cs_move_init ();

  for (int i = 0; i < choice->best.n_parents; i++)
    if (!cs_family_has (&choice->base, choice->best.parents[i]))
      cs_move_add (&move, (CsEdge){ choice->best.parents[i], choice->best.child, TRUE });
  cs_move_set_change (&move, cs_score_minus (choice->best.score, choice->base.score),
                      steps->scorer->rule.n_cases);
  if (choice->gain <= steps->tolerance)
    move.verdict = CS_VERDICT_WEAK;
  return move;
}

int
cs_joint_parents_best (CsJointParents *joint, CsMove *best, int n_wanted)
{
  const CsSteps *steps = joint->steps;
  int n_nodes = steps->dag->n_nodes;
  g_autofree gboolean *taken = g_new0 (gboolean, n_nodes);
  int n = 0;

  cs_job_begin (steps->job, _ ("Trying several parents at once"), n_nodes);
  cs_job_parallel (steps->job, n_nodes, search_child, joint);
  for (; n < n_wanted && !cs_job_stopped (steps->job); n++) {
    double gain = -INFINITY;
    int leader = -1;

    for (int child = 0; child < n_nodes; child++) {
      if (!taken[child] && joint->choices[child].gain > gain + steps->tolerance) {
        gain = joint->choices[child].gain;
        leader = child;
      }
    }
    if (leader < 0)
      break;
    taken[leader] = TRUE;
    best[n] = choice_move (steps, &joint->choices[leader]);
  }
  return n;
}
