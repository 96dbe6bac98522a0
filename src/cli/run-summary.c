#include "cli/run-summary.h"

#include "cli/particulars.h"
#include "learn/describe.h"
#include "study/advice.h"

#include <glib/gi18n.h>
#include <math.h>

/* Takes `text` (nullable). */
static void
print_line (const CsCli *cli, char *text)
{
  if (text && *text)
    cs_cli_print (cli, "%s\n", text);
  g_free (text);
}

static void
print_passes (const CsCli *cli, const CsRun *run)
{
  for (int i = 0; i < cs_run_n_passes (run); i++) {
    const CsPass *pass = cs_run_get_pass (run, i);
    g_autofree char *position = cs_describe_position (run, i + 1);
    g_autofree char *change = cs_describe_pass (run, pass);
    g_autofree char *evidence = cs_describe_evidence (&pass->move);

    cs_cli_print (cli, "  %s: %s%s%s\n", position, change, evidence ? "; " : "",
                  evidence ? evidence : "");
  }
  cs_cli_print (cli, "\n");
}

/* Each variable with those that it is joined to, naming every edge once. */
static void
print_graph (const CsCli *cli, const CsDomain *domain, const CsGraph *graph)
{
  g_autofree CsEdge *edges = cs_graph_edges (graph);

  for (int directed = FALSE; directed <= TRUE; directed++) {
    int last = -1;

    for (int i = 0; i < graph->n_edges; i++) {
      if (edges[i].directed != directed)
        continue;
      if (edges[i].a != last)
        cs_cli_print (cli, "%s  %s %s ", last < 0 ? "" : "\n", domain->variables[edges[i].a].name,
                      directed ? "→" : "–");
      cs_cli_print (cli, "%s%s", edges[i].a == last ? ", " : "",
                    domain->variables[edges[i].b].name);
      last = edges[i].a;
    }
    if (last >= 0)
      cs_cli_print (cli, "\n");
  }
}

static void
print_advice (const CsCli *cli, const CsRun *run, const CsNetwork *control)
{
  g_autoptr (CsCounter) counter = cs_counter_new (cs_run_get_dataset (run), cli->job);
  g_autoptr (CsAdvice) advice = cs_advise (run, counter, control, cli->job);

  print_line (cli, g_steal_pointer (&advice->findings));
  print_line (cli, g_steal_pointer (&advice->offer));
  if (advice->depth)
    cs_cli_print (cli, _ ("Try “learn --depth %d”.\n"), advice->depth);
  else if (advice->scan_order)
    cs_cli_print (cli, _ ("Try “scan --order %d”.\n"), advice->scan_order);
}

void
cs_cli_print_run (const CsCli *cli, const CsRun *run, const CsNetwork *control, gboolean passes)
{
  const CsStart *start = cs_run_get_start (run);
  const CsPass *refused = cs_run_best_refused (run);
  g_autoptr (CsGraph) graph = cs_run_graph (run);
  g_autofree char *size = cs_describe_graph (graph);
  g_autofree char *duration = cs_describe_duration (cs_run_get_result (run)->seconds);
  double entropy = cs_run_entropy_at (run, cs_run_n_passes (run));

  print_line (cli, cs_describe_settings (cs_run_get_settings (run)));
  print_line (cli, cs_describe_knowledge (cs_run_get_knowledge (run)));
  if (passes)
    print_passes (cli, run);
  /* Translators: as in "9 links, in 12 ms". */
  cs_cli_print (cli, _ ("%s, in %s\n"), size, duration);
  print_graph (cli, start->domain, graph);
  cs_cli_report_particulars (cli, run);
  if (isfinite (entropy) && isfinite (start->entropy))
    cs_cli_print (cli, _ ("Entropy %.6f nats, from %.6f at the start\n"), entropy, start->entropy);
  print_line (cli, cs_describe_stop (run));
  if (refused) {
    g_autofree char *move = cs_describe_move (start->domain, &refused->move);

    cs_cli_print (cli, _ ("Best move refused: %s (%s)\n"), move,
                  cs_describe_verdict (refused->move.verdict));
  }
  if (!cs_job_stopped (cli->job))
    print_advice (cli, run, control);
}
