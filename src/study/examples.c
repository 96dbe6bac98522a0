#include "study/examples.h"

#include "base/error.h"
#include "base/random.h"
#include "formats/formats.h"
#include "learn/methods.h"
#include "model/gaps.h"
#include "model/sample.h"

#include <glib/gi18n.h>

#define FOLDER "/io/github/cliquescope/Cliquescope/examples/"

#define HIDDEN N_ ("Hidden groups")
#define PAPER N_ ("Tables of the paper")
#define OTHER N_ ("Other methods")
#define CONTROLS N_ ("Controls of the experiments")

#define TABLE_4(letter, title, summary)                                                            \
  {                                                                                                \
    "table-4" letter, CONTROLS, title, summary, NULL, "table-4" letter ".bif", 10000,              \
        "rules=paper"                                                                              \
  }

static const CsExample examples[] = {
  { "hidden-triple", HIDDEN, N_ ("A hidden triple"),
    N_ ("Ten variables sampled from a known network. Three of them depend on each other together, "
        "though no two of them do."),
    NULL, "hidden-triple.bif", 10000, "depth=1" },
  { "monk-1", HIDDEN, N_ ("MONK’s first problem"),
    N_ ("All 432 robots. One is in the class when its head and body have the same shape, or its "
        "jacket is red (Thrun and others, 1991)."),
    "monk-1.csv", "monk-1.bif", 0, "depth=1" },
  { "epistasis", HIDDEN, N_ ("Two-gene epistasis"),
    N_ ("A disease strikes one in ten of those with mixed copies of exactly one of two genes, so "
        "neither gene matters alone (the XOR model of Li and Reich, 2000)."),
    NULL, "epistasis.bif", 2000, "depth=1" },

  { "table-1", PAPER, N_ ("Table 1: a digital gate"),
    N_ ("Any three of the four variables are independent, and the fourth follows from them. It "
        "takes a depth of 6."),
    "table-1.csv", "table-1.bif", 0, "depth=6" },
  { "table-2", PAPER, N_ ("Table 2: uneven marginals"),
    N_ ("A hidden triple whose variables are not fair coins. It takes a depth of 3."),
    "table-2.csv", "table-2.bif" },
  { "table-3", PAPER, N_ ("Table 3: a partial group"),
    N_ ("One pair of the three is dependent, and the other two links hide. It takes a depth of 2."),
    "table-3.csv", "table-3.bif", 0, "depth=2" },

  { "garden", OTHER, N_ ("A garden"),
    N_ ("Season, rain, a sprinkler, wet grass and muddy shoes: an ordinary network that single "
        "links learn."),
    NULL, "garden.bif", 5000, "depth=1" },
  { "multiplexer", OTHER, N_ ("A multiplexer"),
    N_ ("Two address bits choose which of four data bits the output copies, with an error in one "
        "case of twenty."),
    NULL, "multiplexer.bif", 500, "method=order-search local=tree" },
  { "hidden-cause", OTHER, N_ ("A hidden cause"),
    N_ ("Nobody recorded who had flu, which lies behind four symptoms, and one answer in twenty is missing."),
    NULL, "clinic.bif", 3000, "method=structural-em hidden=Cause", "Flu", 0.05 },
  { "few-cases", OTHER, N_ ("Few cases"),
    N_ ("With only 60 patients many networks fit about as well, so each link gets a probability."),
    NULL, "clinic.bif", 60, "method=mcmc" },
  { "three-trees", OTHER, N_ ("Three trees"),
    N_ ("The cases are of three kinds, which nobody recorded. Each kind has its own tree of links."),
    NULL, "three-trees.bif", 10000, "method=tree-mixture", "Kind" },

  { "rare-state", CONTROLS, N_ ("A rare state"),
    N_ ("The first state of x1 has probability 0.007, so a small sample says little about its links "
        "to x2 and x3."),
    NULL, "rare-state.bif", 1000, "rules=paper" },
  TABLE_4 ("a", N_ ("Table 4, control a"), N_ ("12 links, in cliques of up to 3.")),
  TABLE_4 ("b", N_ ("Table 4, control b"),
           N_ ("12 links, in cliques of up to 3, with the hidden triple x5, x6 and x9.")),
  TABLE_4 ("c", N_ ("Table 4, control c"), N_ ("20 links, in cliques of up to 5.")),
  TABLE_4 ("d", N_ ("Table 4, control d"),
           N_ ("18 links, in cliques of up to 5, with the hidden triple x2, x4 and x9.")),
  TABLE_4 ("e", N_ ("Table 4, control e"), N_ ("14 links, in cliques of up to 4.")),
  TABLE_4 ("f", N_ ("Table 4, control f"), N_ ("18 links, in cliques of up to 4.")),
  TABLE_4 ("g", N_ ("Table 4, control g"), N_ ("20 links, in cliques of up to 4.")),
  TABLE_4 ("h", N_ ("Table 4, control h"), N_ ("15 links, in cliques of up to 3.")),
  TABLE_4 ("i", N_ ("Table 4, control i"), N_ ("15 links, in cliques of up to 4.")),
  TABLE_4 ("j", N_ ("Table 4, control j"), N_ ("21 links, in cliques of up to 4.")),
  { NULL },
};

const CsExample *
cs_examples (void)
{
  return examples;
}

const CsExample *
cs_example_find (const char *name, GError **error)
{
  for (const CsExample *example = examples; example->name; example++)
    if (g_str_equal (example->name, name))
      return example;
  cs_fail (error, CS_ERROR_USAGE, _ ("There is no example named “%s”"), name);
  return NULL;
}

static GBytes *
read_file (const char *name, GError **error)
{
  g_autofree char *path = g_strconcat (FOLDER, name, NULL);

  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
}

static CsSource *
load_data (const CsExample *example, CsNetwork *control, GError **error)
{
  if (example->data) {
    g_autoptr (GBytes) bytes = read_file (example->data, error);

    return bytes ? cs_source_read_bytes (bytes, _ (example->title), NULL, NULL, error) : NULL;
  }

  g_autoptr (CsDataset) sample =
      cs_network_sample (control, example->n_rows, CS_DEFAULT_SEED, NULL, error);
  if (sample && example->missing > 0) {
    g_autoptr (CsDataset) whole = sample;

    sample = cs_dataset_with_gaps (whole, example->missing, CS_DEFAULT_SEED);
  }
  return sample ? cs_source_new_from_dataset (sample, _ (example->title)) : NULL;
}

gboolean
cs_example_load (const CsExample *example, CsSource **source, CsNetwork **control, GError **error)
{
  g_autoptr (CsNetwork) network = NULL;

  if (example->control) {
    g_autoptr (GBytes) bytes = read_file (example->control, error);

    network = bytes ? cs_network_parse (example->control, bytes, NULL, error) : NULL;
    if (!network)
      return FALSE;
    if (example->hidden)
      network->domain->variables[cs_domain_find (network->domain, example->hidden)].hidden = TRUE;
  }
  if (source) {
    *source = load_data (example, network, error);
    if (!*source)
      return FALSE;
  }
  if (control)
    *control = g_steal_pointer (&network);
  return TRUE;
}

static gboolean
apply_setting (CsStudy *study, const char *setting, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (setting, "=", 2);

  if (!g_str_equal (parts[0], "method"))
    return cs_settings_set (study->settings, parts[0], parts[1], error);

  const CsLearner *learner = cs_learner_find (parts[1], error);
  if (!learner)
    return FALSE;
  cs_settings_free (study->settings);
  study->settings = cs_settings_new (learner);
  return TRUE;
}

CsStudy *
cs_example_study (const CsExample *example, GError **error)
{
  g_autoptr (CsSource) source = NULL;
  g_autoptr (CsNetwork) control = NULL;

  if (!cs_example_load (example, &source, &control, error))
    return NULL;

  g_autoptr (CsStudy) study = cs_study_new (source);
  g_auto (GStrv) settings = g_strsplit (example->settings ? example->settings : "", " ", -1);
  cs_study_set_control (study, control);
  study->description = g_strdup (_ (example->summary));
  study->example = TRUE;
  for (GStrv setting = settings; *setting; setting++)
    if (!apply_setting (study, *setting, error))
      return NULL;
  return g_steal_pointer (&study);
}
