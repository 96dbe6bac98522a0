#include "app/steer/helm.h"

#include "base/error.h"
#include "formats/formats.h"
#include "learn/steer.h"
#include "model/compare.h"

#include <glib/gi18n.h>

/* One move by hand. */
typedef struct {
  CsRun *from;
  int position;
  gboolean replaced; /* `from` was by hand too, and gave up its place in the list */
  CsRun *made;
} Step;

struct _CsHelm {
  CsSession *session;
  CsTask *task;
  GArray *steps;         /* of Step */
  CsRun *blank;          /* nullable: the latest run of no passes that was made here */
  const CsPass *rivalry; /* the trial, if it is a rival; only ever compared */
};

/* The input of a worker, which fills in `run` if there was none. */
typedef struct {
  CsStudy *study;
  CsSharedCounter *counter;
  CsRun *shown; /* nullable: the selected run, and its position, when the work began */
  int position;
  CsRun *run;
  CsNodes nodes;
  int rival; /* or -1 */
  gboolean at_once;
  GFile *file;
  int n_changed; /* links that the loaded graph gained */
} Order;

static void
step_clear (gpointer data)
{
  Step *step = data;

  cs_run_unref (step->from);
  cs_run_unref (step->made);
}

static void
order_free (gpointer data)
{
  Order *order = data;

  cs_study_free (order->study);
  cs_shared_counter_unref (order->counter);
  g_clear_pointer (&order->shown, cs_run_unref);
  g_clear_pointer (&order->run, cs_run_unref);
  cs_nodes_clear (&order->nodes);
  g_clear_object (&order->file);
  g_free (order);
}

static void
give_order (CsHelm *helm, const CsWork *work, Order order)
{
  CsRun *run = cs_session_get_run (helm->session);

  order.study = cs_study_copy (cs_session_get_study (helm->session));
  order.counter = cs_shared_counter_ref (cs_session_get_counter (helm->session));
  order.shown = run ? cs_run_ref (run) : NULL;
  order.position = cs_session_get_position (helm->session);
  cs_task_start (helm->task, work, g_memdup2 (&order, sizeof order));
}

static gboolean
is_out_of_date (const CsHelm *helm, const Order *order)
{
  return cs_study_dataset (order->study) != cs_session_get_dataset (helm->session) ||
         order->shown != cs_session_get_run (helm->session) ||
         order->position != cs_session_get_position (helm->session);
}

gboolean
cs_helm_can_steer (const CsHelm *helm)
{
  const CsRun *run = cs_session_get_run (helm->session);
  const CsResult *result = run ? cs_run_get_result (run) : NULL;

  return cs_session_get_domain (helm->session)->n_variables ==
             cs_session_get_dataset (helm->session)->domain->n_variables &&
         (!result || (result->networks->len <= 1 && !result->link_probabilities));
}

static void
add_blank (CsHelm *helm, CsRun *run)
{
  g_clear_pointer (&helm->blank, cs_run_unref);
  helm->blank = cs_run_ref (run);
  cs_session_add_run (helm->session, run);
}

static gpointer
try_work (gpointer data, CsJob *job, GError **error)
{
  Order *order = data;
  CsCounter *counter = cs_shared_counter_get (order->counter);

  order->run = order->shown ? cs_run_ref (order->shown)
                            : cs_steer_begin (order->study->settings, order->study->knowledge,
                                              counter, NULL);
  if (order->rival >= 0)
    return cs_steer_try_rival (order->run, order->position - 1, counter, order->rival);
  return cs_steer_try_group (order->run, order->position, counter, order->nodes.nodes,
                             order->nodes.n, error);
}

static void
try_done (gpointer owner, gpointer result, gpointer data, const GError *error)
{
  CsHelm *helm = owner;
  g_autoptr (CsPass) trial = result;
  const Order *order = data;

  if (is_out_of_date (helm, order))
    return;
  if (!trial) {
    cs_session_toast (helm->session, "%s", error->message);
    return;
  }

  gboolean apply = order->at_once && cs_steer_is_legal (trial);
  if (!order->shown)
    add_blank (helm, order->run);
  cs_session_seek (helm->session, order->position - (order->rival >= 0));
  helm->rivalry = order->rival >= 0 ? trial : NULL;
  cs_session_set_trial (helm->session, g_steal_pointer (&trial));
  if (apply)
    cs_helm_apply (helm);
}

static const CsWork trying = { try_work, try_done, order_free, (GDestroyNotify) cs_pass_free };

static void
pause_player (CsHelm *helm)
{
  cs_session_seek (helm->session, cs_session_get_position (helm->session));
}

void
cs_helm_try_group (CsHelm *helm, const int *nodes, int n_nodes, gboolean at_once)
{
  pause_player (helm);
  give_order (helm, &trying,
              (Order){ .nodes = cs_nodes_new (nodes, n_nodes), .rival = -1, .at_once = at_once });
}

void
cs_helm_try_rival (CsHelm *helm, int rival)
{
  const CsRun *run = cs_session_get_run (helm->session);
  int position = cs_session_get_position (helm->session);

  if (!run || position == 0 || rival < 0 || rival >= cs_run_get_pass (run, position - 1)->n_rivals)
    return;
  pause_player (helm);
  give_order (helm, &trying, (Order){ .rival = rival });
}

void
cs_helm_dismiss (CsHelm *helm)
{
  gboolean was_rival = helm->rivalry && helm->rivalry == cs_session_get_trial (helm->session);

  helm->rivalry = NULL;
  cs_session_set_trial (helm->session, NULL);
  if (was_rival)
    cs_session_seek (helm->session, cs_session_get_position (helm->session) + 1);
}

static Step *
last_step (const CsHelm *helm)
{
  return helm->steps->len ? &g_array_index (helm->steps, Step, helm->steps->len - 1) : NULL;
}

gboolean
cs_helm_can_undo (const CsHelm *helm)
{
  return last_step (helm) && last_step (helm)->made == cs_session_get_run (helm->session);
}

gboolean
cs_helm_is_by_hand (const CsHelm *helm)
{
  return cs_helm_can_undo (helm) ||
         (helm->blank && helm->blank == cs_session_get_run (helm->session));
}

void
cs_helm_apply (CsHelm *helm)
{
  Step step = { cs_run_ref (cs_session_get_run (helm->session)),
                cs_session_get_position (helm->session) };

  step.replaced = cs_helm_is_by_hand (helm) && step.position == cs_run_n_passes (step.from);
  step.made = cs_steer_apply (step.from, step.position, cs_session_get_trial (helm->session));
  if (!cs_helm_can_undo (helm))
    g_array_set_size (helm->steps, 0);
  g_array_append_val (helm->steps, step);

  helm->rivalry = NULL;
  cs_session_add_run (helm->session, step.made);
  if (step.replaced)
    cs_session_remove_run (helm->session, step.from);
  cs_session_set_selection (helm->session, NULL, 0);
}

void
cs_helm_undo (CsHelm *helm)
{
  g_autoptr (CsRun) from = cs_run_ref (last_step (helm)->from);
  g_autoptr (CsRun) made = cs_run_ref (last_step (helm)->made);
  int position = last_step (helm)->position;

  g_array_set_size (helm->steps, helm->steps->len - 1);
  /* A search that was still under way is not ours to put back. */
  if (cs_run_get_result (from))
    cs_session_add_run (helm->session, from);
  cs_session_remove_run (helm->session, made);
  cs_session_seek (helm->session, position);
}

void
cs_helm_go_on (CsHelm *helm)
{
  const CsStudy *study = cs_session_get_study (helm->session);
  const CsRun *from = cs_session_get_run (helm->session);
  g_autoptr (GError) error = NULL;
  g_autoptr (CsRun) run = cs_steer_go_on (from, cs_session_get_position (helm->session),
                                          study->settings, study->knowledge, &error);

  if (run)
    cs_session_execute (helm->session, run, CS_START_PLAY);
  else
    cs_session_report (helm->session, _ ("Cannot Search From This Graph"), error);
}

static gpointer
load_work (gpointer data, CsJob *job, GError **error)
{
  Order *order = data;
  g_autoptr (CsNetwork) network = cs_network_read (order->file, NULL, error);

  if (!network)
    return NULL;

  const CsStudy *study = order->study;
  g_autoptr (CsGraph) graph =
      cs_network_graph_over (network, cs_study_dataset (study)->domain, FALSE);
  if (graph->n_edges == 0) {
    cs_fail (error, CS_ERROR_INPUT,
             _ ("The network joins no two variables of the data. They are matched by name."));
    return NULL;
  }

  CsRun *run = cs_steer_begin (study->settings, study->knowledge,
                               cs_shared_counter_get (order->counter), graph);
  order->n_changed = cs_run_get_start (run)->graph->n_edges - graph->n_edges;
  return run;
}

static void
load_done (gpointer owner, gpointer result, gpointer data, const GError *error)
{
  CsHelm *helm = owner;
  g_autoptr (CsRun) run = result;
  int n_changed = ((const Order *) data)->n_changed;

  if (!run) {
    cs_session_report (helm->session, _ ("Cannot Start From This Network"), error);
    return;
  }
  if (cs_run_get_dataset (run) != cs_session_get_dataset (helm->session))
    return;
  add_blank (helm, run);
  if (n_changed > 0)
    cs_session_toast (helm->session,
                      ngettext ("%d link was added to suit the method",
                                "%d links were added to suit the method", n_changed),
                      n_changed);
}

void
cs_helm_load (CsHelm *helm, GFile *file)
{
  static const CsWork work = { load_work, load_done, order_free, (GDestroyNotify) cs_run_unref };

  give_order (helm, &work, (Order){ .file = g_object_ref (file) });
}

CsHelm *
cs_helm_new (CsSession *session)
{
  CsHelm *helm = g_new0 (CsHelm, 1);

  helm->session = g_object_ref (session);
  helm->task = cs_task_new (helm);
  helm->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (helm->steps, step_clear);
  return helm;
}

void
cs_helm_free (CsHelm *helm)
{
  cs_task_release (helm->task);
  g_array_unref (helm->steps);
  g_clear_pointer (&helm->blank, cs_run_unref);
  g_object_unref (helm->session);
  g_free (helm);
}
