#include "study/yardstick.h"

#include "learn/run-network.h"
#include "model/compare.h"

struct _CsYardstick {
  CsSharedCounter *counter;
  CsRun *rival;
  CsReference *reference;
  CsSharedCounter *widened;
};

CsYardstick *
cs_yardstick_new (CsSharedCounter *counter, CsNetwork *control, CsRun *rival)
{
  CsYardstick *yardstick = g_atomic_rc_box_new0 (CsYardstick);

  yardstick->counter = cs_shared_counter_ref (counter);
  if (rival)
    yardstick->rival = cs_run_ref (rival);
  else if (control)
    yardstick->reference = cs_reference_new (control);
  return yardstick;
}

CsYardstick *
cs_yardstick_ref (CsYardstick *yardstick)
{
  return g_atomic_rc_box_acquire (yardstick);
}

static void
yardstick_clear (gpointer data)
{
  CsYardstick *yardstick = data;

  g_clear_pointer (&yardstick->widened, cs_shared_counter_unref);
  g_clear_pointer (&yardstick->reference, cs_reference_unref);
  g_clear_pointer (&yardstick->rival, cs_run_unref);
  cs_shared_counter_unref (yardstick->counter);
}

void
cs_yardstick_unref (CsYardstick *yardstick)
{
  g_atomic_rc_box_release_full (yardstick, yardstick_clear);
}

const CsRun *
cs_yardstick_get_rival (const CsYardstick *yardstick)
{
  return yardstick->rival;
}

CsReference *
cs_yardstick_get_reference (CsYardstick *yardstick, CsJob *job, GError **error)
{
  if (yardstick->rival && !yardstick->reference) {
    g_autoptr (CsNetwork) network =
        cs_run_network_at (yardstick->rival, cs_run_n_passes (yardstick->rival),
                           cs_shared_counter_get (yardstick->counter), job, error);

    yardstick->reference = network ? cs_reference_new (network) : NULL;
  }
  return yardstick->reference;
}

/* The column's states and then the rest of the control's. States that the control does not know
 * mean that the two are coded differently, which no prior should paper over. */
static GStrv
widen_states (const CsVariable *column, const CsVariable *known)
{
  g_autoptr (GStrvBuilder) states = g_strv_builder_new ();
  gboolean fits = known && known->n_states < CS_MAX_STATES;

  for (int s = 0; fits && s < column->n_states; s++)
    fits = s == column->missing || cs_variable_find_state (known, column->states[s]) >= 0;
  g_strv_builder_addv (states, (const char **) column->states);
  for (int s = 0; fits && s < known->n_states; s++)
    if (cs_variable_find_state (column, known->states[s]) < 0)
      g_strv_builder_add (states, known->states[s]);
  return g_strv_builder_end (states);
}

/* NULL if the data shows every state already. */
static CsDataset *
widen (CsDataset *dataset, const CsDomain *control)
{
  g_autofree int *match = cs_domain_match (dataset->domain, control);
  g_autoptr (CsDomain) domain = cs_domain_new ();
  gboolean wider = FALSE;

  for (int v = 0; v < dataset->domain->n_variables; v++) {
    CsVariable column = dataset->domain->variables[v];
    g_auto (GStrv) states =
        widen_states (&column, match[v] < 0 ? NULL : &control->variables[match[v]]);

    wider |= states[column.n_states] != NULL;
    column.states = states;
    column.n_states = (int) g_strv_length (states);
    cs_domain_add_copy (domain, &column);
  }
  if (!wider)
    return NULL;

  CsDataset *widened = cs_dataset_new_borrowing (domain, dataset->n_rows, cs_dataset_ref (dataset),
                                                 (GDestroyNotify) cs_dataset_unref);
  memcpy (widened->columns, dataset->columns, domain->n_variables * sizeof *dataset->columns);
  cs_dataset_take_weights (
      widened, g_memdup2 (dataset->weights, dataset->n_rows * sizeof *dataset->weights));
  return widened;
}

const CsCounter *
cs_yardstick_get_counter (CsYardstick *yardstick)
{
  if (!yardstick->widened) {
    CsDataset *dataset = cs_counter_get_dataset (cs_shared_counter_get (yardstick->counter));
    g_autoptr (CsDataset) widened =
        yardstick->reference && !yardstick->rival
            ? widen (dataset, cs_reference_get_control (yardstick->reference)->domain)
            : NULL;

    yardstick->widened =
        widened ? cs_shared_counter_new (widened) : cs_shared_counter_ref (yardstick->counter);
  }
  return cs_shared_counter_get (yardstick->widened);
}
