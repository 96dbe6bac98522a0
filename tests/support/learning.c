#include "support/learning.h"

#include "learn/methods.h"
#include "model/sample.h"

#include <math.h>

CsSettings *
test_settings (const char *options)
{
  g_auto (GStrv) words = g_strsplit_set (options, " =", -1);
  gboolean named = g_str_has_prefix (options, "method=");
  g_autoptr (GError) error = NULL;
  CsSettings *settings = cs_settings_new (cs_learner_find (named ? words[1] : "lookahead", NULL));

  for (char **word = words + (named ? 2 : 0); *word; word += 2) {
    cs_settings_set (settings, word[0], word[1], &error);
    g_assert_no_error (error);
  }
  return settings;
}

CsRun *
test_learn (CsDataset *dataset, const char *options, const CsKnowledge *knowledge, int n_threads)
{
  g_autoptr (CsSettings) settings = test_settings (options);
  g_autoptr (CsJob) job = cs_job_new (n_threads);
  g_autoptr (GError) error = NULL;
  CsRun *run = cs_learn (settings, dataset, knowledge, job, &error);

  g_assert_no_error (error);
  return run;
}

CsDataset *
test_noise (CsRandom *random, int n_variables, int n_states, gsize n_rows)
{
  g_autoptr (CsDomain) domain = cs_domain_new ();

  for (int v = 0; v < n_variables; v++) {
    g_autofree char *name = g_strdup_printf ("v%d", v);

    cs_domain_add_numbered (domain, name, n_states);
  }

  CsDataset *dataset = cs_dataset_new (domain, n_rows);
  for (int v = 0; v < n_variables; v++)
    for (gsize row = 0; row < n_rows; row++)
      dataset->columns[v][row] = cs_random_below (random, n_states);
  return dataset;
}

CsDataset *
test_planted (int n_variables, const int *sizes, gsize n_rows, guint64 seed, CsNetwork **control,
              GArray **planted)
{
  CsGenerateOptions options = CS_GENERATE_OPTIONS_INIT;
  g_autoptr (GError) error = NULL;
  CsPlant plants[8];

  for (; sizes[options.n_plants]; options.n_plants++)
    plants[options.n_plants] = CS_PLANT (sizes[options.n_plants]);
  options.n_variables = n_variables;
  options.plants = plants;
  options.seed = seed;

  g_autoptr (CsNetwork) network = cs_network_generate (&options, planted, NULL, &error);
  g_assert_no_error (error);
  if (control)
    *control = cs_network_ref (network);
  return cs_network_sample (network, n_rows, seed, NULL, NULL);
}

/* The states, as a mask, that come nearest to holding half of the cases; 0 if that is not near. */
static guint
balanced_half (const CsCounter *counter, int var)
{
  const CsDataset *dataset = cs_counter_get_dataset (counter);
  int n_states = dataset->domain->variables[var].n_states;
  guint32 counts[CS_MAX_STATES];
  double least = 0.2;
  guint best = 0;

  cs_counter_table (counter, &var, 1, counts);
  for (guint mask = 1; n_states <= 5 && mask < 1U << n_states; mask++) {
    double share = 0;

    for (int state = 0; state < n_states; state++)
      share += (mask >> state & 1) * counts[state] / (double) dataset->n_cases;
    if (fabs (share - 0.5) < least) {
      least = fabs (share - 0.5);
      best = mask;
    }
  }
  return best;
}

CsDataset *
test_add_parity_child (CsDataset *dataset, CsRandom *random, int group[3])
{
  int n = dataset->domain->n_variables;
  g_autoptr (CsCounter) counter = cs_counter_new (dataset, NULL);
  g_autoptr (CsDomain) domain = cs_domain_new ();
  guint halves[2];

  for (int tries = 0;; tries++) {
    group[0] = (int) cs_random_below (random, n);
    group[1] = (int) cs_random_below (random, n);
    halves[0] = balanced_half (counter, group[0]);
    halves[1] = balanced_half (counter, group[1]);
    if (group[0] < group[1] && halves[0] && halves[1] &&
        cs_counter_information (counter, group[0], group[1], NULL, 0) <
            5 / (double) dataset->n_rows)
      break;
    if (tries == 100000)
      return NULL;
  }
  for (int v = 0; v < n; v++)
    cs_domain_add_copy (domain, &dataset->domain->variables[v]);
  group[2] = cs_domain_add_numbered (domain, "parity", 2);

  CsDataset *wider = cs_dataset_new (domain, dataset->n_rows);
  for (int v = 0; v < n; v++)
    memcpy (wider->columns[v], dataset->columns[v], dataset->n_rows);
  for (gsize row = 0; row < dataset->n_rows; row++)
    wider->columns[n][row] =
        ((halves[0] >> dataset->columns[group[0]][row]) +
         (halves[1] >> dataset->columns[group[1]][row]) + (cs_random_uniform (random) < 0.1)) &
        1;
  return wider;
}

static int *
permutation (CsRandom *random, int n)
{
  int *order = g_new (int, n);

  for (int i = 0; i < n; i++)
    order[i] = i;
  cs_random_shuffle (random, order, n);
  return order;
}

CsDataset *
test_shuffled (const CsDataset *dataset, CsRandom *random)
{
  g_autofree int *columns = permutation (random, dataset->domain->n_variables);
  g_autofree int *rows = permutation (random, (int) dataset->n_rows);
  g_autoptr (CsDomain) domain = cs_domain_new ();

  for (int v = 0; v < dataset->domain->n_variables; v++)
    cs_domain_add_copy (domain, &dataset->domain->variables[columns[v]]);

  CsDataset *shuffled = cs_dataset_new (domain, dataset->n_rows);
  for (int v = 0; v < domain->n_variables; v++)
    for (gsize row = 0; row < dataset->n_rows; row++)
      shuffled->columns[v][row] = dataset->columns[columns[v]][rows[row]];
  return shuffled;
}
