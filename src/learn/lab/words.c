#include "learn/lab/words.h"

#include "learn/describe.h"

#include <glib/gi18n.h>
#include <math.h>

const char *
cs_lab_describe_verdict (const CsLabReport *report)
{
  switch (report->verdict) {
  case CS_LAB_FULL:
    return _ ("Fully pseudo-independent");
  case CS_LAB_PARTIAL:
    return _ ("Partly pseudo-independent");
  case CS_LAB_EMBEDDED:
    return _ ("Holds a pseudo-independent group");
  case CS_LAB_ORDINARY:
    return _ ("Not pseudo-independent");
  case CS_LAB_INDEPENDENT:
    return cs_lab_is_exact (report->lab) ? _ ("Truly independent") : _ ("No dependence shows");
  default:
    return _ ("Too few cases to tell");
  }
}

char *
cs_lab_describe_set (const CsLabReport *report, CsLabSet set)
{
  int vars[CS_LAB_MAX_VARIABLES];
  int n_vars = cs_lab_set_members (set, vars);

  return cs_describe_variables (report->lab->domain, vars, n_vars);
}

char *
cs_lab_describe_reason (const CsLabReport *report)
{
  g_autofree char *group = report->group ? cs_lab_describe_set (report, report->group) : NULL;

  switch (report->verdict) {
  case CS_LAB_FULL:
    return g_strdup (_ ("Together they are dependent, yet no smaller group shows it."));
  case CS_LAB_PARTIAL:
    return g_strdup (
        _ ("Every pair is dependent given the rest, yet some pairs show nothing alone."));
  case CS_LAB_EMBEDDED:
    return g_strdup_printf (_ ("Among %s, some pairs are dependent only given the others."), group);
  case CS_LAB_ORDINARY:
    return g_strdup (_ ("They are dependent, but no group hides that from its pairs."));
  case CS_LAB_INDEPENDENT:
    return g_strdup (cs_lab_is_exact (report->lab)
                         ? _ ("None of them tells you anything about the others.")
                         : _ ("If they depend on each other, it is too faint for these cases."));
  default:
    return g_strdup (_ ("Chance alone could hide a group here, or fake one."));
  }
}

char *
cs_lab_describe_depth (const CsLabReport *report)
{
  int n_links = report->graph->n_edges;

  if (n_links == 0)
    return g_strdup (_ ("The search finds no link at any depth."));
  if (report->depth == 1)
    return g_strdup (_ ("Depth 1 is enough: the search can add one link at a time."));
  return g_strdup_printf (
      ngettext ("It takes depth %1$d to learn: one link at a time finds %2$d of %3$d link.",
                "It takes depth %1$d to learn: one link at a time finds %2$d of %3$d links.",
                n_links),
      report->depth, report->n_easy, n_links);
}

const char *
cs_lab_describe_finding (const CsLabReport *report, const CsLabTest *test)
{
  if (test->dependent)
    return _ ("dependent");
  return cs_lab_is_exact (report->lab) ? _ ("independent") : _ ("within chance");
}

char *
cs_lab_format_nats (double nats)
{
  if (fabs (nats) < 1e-8)
    return g_strdup ("0");
  return fabs (nats) < 0.01 ? g_strdup_printf ("%.2g", nats) : g_strdup_printf ("%.3f", nats);
}

char *
cs_lab_describe_test (const CsLabReport *report, const CsLabTest *test)
{
  g_autofree char *nats = cs_lab_format_nats (test->information);
  g_autofree char *p = cs_describe_probability (test->log_p);
  const char *finding = cs_lab_describe_finding (report, test);

  if (cs_lab_is_exact (report->lab))
    return g_strdup_printf (_ ("%1$s (%2$s nats)"), finding, nats);
  return g_strdup_printf (_ ("%1$s (%2$s nats, p = %3$s)"), finding, nats, p);
}

char *
cs_lab_describe_test_of (const CsLabReport *report, CsLabSet set, const CsLabTest *test)
{
  g_autofree char *names = cs_lab_describe_set (report, set);
  g_autofree char *result = cs_lab_describe_test (report, test);

  return g_strdup_printf (_ ("%1$s: %2$s"), names, result);
}
