/* Propagation in a junction tree (Lauritzen and Spiegelhalter 1988). The inward pass leaves each
 * clique conditional on its sepset, so the outward pass needs no stored messages. Both cost the
 * number of cells that agree with the evidence. */
#include "model/infer-private.h"

#include <math.h>

/* Products are rescaled before they can leave the range of a double. */
#define TINY 1e-100

CsInference *
cs_inference_new (const CsJunctionTree *tree)
{
  CsInference *inference = g_new0 (CsInference, 1);
  int n_variables = tree->network->domain->n_variables;
  gsize largest = 1;

  inference->tree = tree;
  inference->beliefs = g_new0 (CsBelief, tree->n_cliques);
  for (int c = 0; c < tree->n_cliques; c++) {
    const CsTreeClique *clique = &tree->cliques[c];

    inference->beliefs[c].values = g_new (double, clique->potential->n_cells);
    inference->beliefs[c].open = g_new (const CsTreeAxis *, clique->n_axes);
    largest = MAX (largest, clique->potential->n_cells);
  }
  inference->evidence = g_new (int, n_variables);
  inference->strides = g_new0 (guint32, n_variables);
  inference->offsets = g_new (guint32, largest);
  inference->message = g_new (double, largest);
  return inference;
}

void
cs_inference_free (CsInference *inference)
{
  if (!inference)
    return;
  for (int c = 0; c < inference->tree->n_cliques; c++) {
    g_free (inference->beliefs[c].values);
    g_free (inference->beliefs[c].open);
  }
  g_free (inference->beliefs);
  g_free (inference->evidence);
  g_free (inference->strides);
  g_free (inference->offsets);
  g_free (inference->message);
  g_free (inference);
}

/* Copies the cells of the clique's potential that agree with the evidence. */
static void
load (CsInference *inference, int c)
{
  const CsTreeClique *clique = &inference->tree->cliques[c];
  CsBelief *belief = &inference->beliefs[c];
  guint32 *offsets = inference->offsets;
  guint32 base = 0;
  int n_open = 0;
  int n_open_rest = 0;

  /* Free of branches, because which values are missing cannot be predicted. */
  for (int i = clique->n_axes - 1; i >= 0; i--) {
    const CsTreeAxis *axis = &clique->axes[i];
    int state = inference->evidence[axis->var];

    belief->open[n_open] = axis;
    n_open += state < 0;
    n_open_rest += (state < 0) & (i >= clique->n_sepset);
    base += MAX (state, 0) * axis->stride;
  }
  belief->n_open = n_open;
  belief->n_open_rest = n_open_rest;
  belief->n_cells = belief->n_sepset_cells = 1;
  belief->values[0] = clique->potential->values[base];
  if (n_open == 0)
    return;

  offsets[0] = base;
  for (int i = 0; i < n_open; i++) {
    const CsTreeAxis *axis = belief->open[i];

    belief->n_cells = cs_offsets_extend (offsets, belief->n_cells, axis->n_states, axis->stride);
    belief->n_sepset_cells *= i < n_open_rest ? 1 : axis->n_states;
  }
  for (gsize cell = 1; cell < belief->n_cells; cell++)
    belief->values[cell] = clique->potential->values[offsets[cell]];
}

/* For each cell of `belief`, its offset under the strides that are set, which it then clears. */
static const guint32 *
project (CsInference *inference, const CsBelief *belief)
{
  gsize n = 1;

  inference->offsets[0] = 0;
  for (int i = 0; i < belief->n_open; i++) {
    const CsTreeAxis *axis = belief->open[i];

    n = cs_offsets_extend (inference->offsets, n, axis->n_states, inference->strides[axis->var]);
    inference->strides[axis->var] = 0;
  }
  return inference->offsets;
}

/* For each cell of `parent`, the cell of the sepset of `child` that agrees with it. */
static const guint32 *
project_on_sepset (CsInference *inference, const CsBelief *parent, const CsBelief *child)
{
  guint32 stride = 1;

  for (int i = child->n_open_rest; i < child->n_open; i++) {
    inference->strides[child->open[i]->var] = stride;
    stride *= child->open[i]->n_states;
  }
  return project (inference, parent);
}

/* Divides the belief by its sums, or maxima, for each sepset cell, and writes those to `message`.
 */
static void
condition (CsBelief *belief, gboolean maximise, double *message)
{
  gsize length = belief->n_cells / belief->n_sepset_cells;

  for (gsize s = 0; s < belief->n_sepset_cells; s++) {
    double *run = belief->values + s * length;
    double sum = 0;

    for (gsize i = 0; i < length; i++)
      sum = maximise ? MAX (sum, run[i]) : sum + run[i];
    message[s] = sum;
    for (gsize i = 0; sum > 0 && i < length; i++)
      run[i] /= sum;
  }
}

/* Sends the clique's message to its parent. Returns the part of the evidence's weight that no
 * clique holds any longer. */
static double
collect (CsInference *inference, int c, gboolean maximise)
{
  CsBelief *belief = &inference->beliefs[c];

  if (belief->n_open == 0)
    return belief->values[0];
  condition (belief, maximise, inference->message);
  if (belief->n_open == belief->n_open_rest)
    return inference->message[0];

  CsBelief *parent = &inference->beliefs[inference->tree->cliques[c].parent];
  const guint32 *offsets = project_on_sepset (inference, parent, belief);
  double sum = 0;
  for (gsize cell = 0; cell < parent->n_cells; cell++)
    sum += parent->values[cell] *= inference->message[offsets[cell]];
  if (sum == 0 || (sum > TINY && sum < 1 / TINY))
    return 1;
  for (gsize cell = 0; cell < parent->n_cells; cell++)
    parent->values[cell] /= sum;
  return sum;
}

static double
propagate (CsInference *inference, const int *evidence, gboolean maximise)
{
  const CsJunctionTree *tree = inference->tree;
  double log_weight = 0;
  double weight = 1;

  for (int v = 0; v < tree->network->domain->n_variables; v++)
    inference->evidence[v] = evidence ? evidence[v] : CS_UNOBSERVED;
  inference->distributed = FALSE;
  for (int c = 0; c < tree->n_cliques; c++)
    load (inference, c);
  for (int c = tree->n_cliques - 1; c >= 0; c--) {
    weight *= collect (inference, c, maximise);
    if (weight < TINY || weight > 1 / TINY) {
      log_weight += log (weight);
      weight = 1;
    }
  }
  return log_weight + log (weight) - tree->log_mass;
}

double
cs_inference_run (CsInference *inference, const int *evidence)
{
  return propagate (inference, evidence, FALSE);
}

static gsize
largest_cell (const double *values, gsize n)
{
  gsize best = 0;

  for (gsize i = 1; i < n; i++)
    if (values[i] > values[best])
      best = i;
  return best;
}

static gsize
draw_cell (const double *values, gsize n, CsRandom *random)
{
  double left = 0;
  gsize chosen = 0;

  for (gsize i = 0; i < n; i++)
    left += values[i];
  left *= cs_random_uniform (random);
  for (gsize i = 0; i < n && left >= 0; i++) {
    chosen = values[i] > 0 ? i : chosen;
    left -= values[i];
  }
  return chosen;
}

/* Settles each clique in turn, given its sepset: by a draw or, without `random`, at its best. */
static void
decode (const CsInference *inference, CsRandom *random, int *states)
{
  memcpy (states, inference->evidence,
          inference->tree->network->domain->n_variables * sizeof *states);
  for (int c = 0; c < inference->tree->n_cliques; c++) {
    const CsBelief *belief = &inference->beliefs[c];
    gsize row = 0;

    if (belief->n_open_rest == 0)
      continue;
    for (int i = belief->n_open - 1; i >= belief->n_open_rest; i--)
      row = row * belief->open[i]->n_states + states[belief->open[i]->var];

    gsize length = belief->n_cells / belief->n_sepset_cells;
    const double *values = belief->values + row * length;
    gsize cell = random ? draw_cell (values, length, random) : largest_cell (values, length);
    for (int i = 0; i < belief->n_open_rest; i++) {
      states[belief->open[i]->var] = (int) (cell % belief->open[i]->n_states);
      cell /= belief->open[i]->n_states;
    }
  }
}

void
cs_inference_draw (CsInference *inference, CsRandom *random, int *states)
{
  decode (inference, random, states);
}

gboolean
cs_inference_most_probable (CsInference *inference, const int *evidence, int *states)
{
  if (isinf (propagate (inference, evidence, TRUE)))
    return FALSE;
  decode (inference, NULL, states);
  return TRUE;
}

void
cs_inference_distribute (CsInference *inference)
{
  if (inference->distributed)
    return;
  inference->distributed = TRUE;

  for (int c = 0; c < inference->tree->n_cliques; c++) {
    CsBelief *belief = &inference->beliefs[c];

    if (belief->n_open == belief->n_open_rest)
      continue;

    const CsBelief *parent = &inference->beliefs[inference->tree->cliques[c].parent];
    const guint32 *offsets = project_on_sepset (inference, parent, belief);
    gsize length = belief->n_cells / belief->n_sepset_cells;

    memset (inference->message, 0, belief->n_sepset_cells * sizeof *inference->message);
    for (gsize cell = 0; cell < parent->n_cells; cell++)
      inference->message[offsets[cell]] += parent->values[cell];
    for (gsize s = 0; s < belief->n_sepset_cells; s++)
      for (gsize i = 0; i < length; i++)
        belief->values[s * length + i] *= inference->message[s];
  }
}

static void
add_posterior (CsInference *inference, const CsTreeFamily *family, double weight, double *table)
{
  gboolean open = FALSE;

  for (int i = 0; i < family->n_axes; i++) {
    const CsTreeAxis *axis = &family->axes[i];
    int state = inference->evidence[axis->var];

    table += MAX (state, 0) * axis->stride;
    open |= state < 0;
  }
  if (!open) {
    *table += weight;
    return;
  }

  cs_inference_distribute (inference);
  for (int i = 0; i < family->n_axes; i++)
    if (inference->evidence[family->axes[i].var] < 0)
      inference->strides[family->axes[i].var] = family->axes[i].stride;

  const CsBelief *belief = &inference->beliefs[family->clique];
  const guint32 *offsets = project (inference, belief);
  for (gsize cell = 0; cell < belief->n_cells; cell++)
    table[offsets[cell]] += weight * belief->values[cell];
}

void
cs_inference_add_family (CsInference *inference, int index, double weight, double *table)
{
  add_posterior (inference, &inference->tree->families[index], weight, table);
}

void
cs_inference_marginal (CsInference *inference, int var, double *probabilities)
{
  CsTreeAxis axis = { var, inference->tree->network->domain->variables[var].n_states, 1 };

  memset (probabilities, 0, axis.n_states * sizeof *probabilities);
  add_posterior (inference, &(CsTreeFamily){ &axis, 1, inference->tree->home[var] }, 1,
                 probabilities);
}
