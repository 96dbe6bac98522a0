#include "draw/run-scene.h"

#include "graph/dag.h"
#include "learn/describe.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_LIT_EDGES 24   /* a move of more has no one place to point to */
#define MAX_NEWS_EDGES 150 /* and to mark more than this would only hide the graph */
#define MAX_LIT_NODES 12
#define MAX_CLEAR_DENSITY 3.5 /* edges for each node; more are drawn fainter */

const CsPass *
cs_run_news_at (const CsRun *run, int position)
{
  return position > 0 ? cs_run_get_pass (run, position - 1) : NULL;
}

static char *
explain_link (const CsScene *scene, CsEdge edge)
{
  const CsRunLink *link = cs_run_links_find (scene->facts, edge.a, edge.b);

  if (!link)
    return NULL;

  GString *text = g_string_new (scene->nodes[link->edge.a].label);
  g_string_append (text, link->edge.directed ? " → " : " – ");
  g_string_append (text, scene->nodes[link->edge.b].label);
  if (isfinite (link->strength)) {
    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("Strength: %.3g nats"), link->strength);
  }
  if (link->position > 0) {
    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("Added in pass %d. Click to go there."), link->position);
  }
  return g_string_free (text, FALSE);
}

static CsEdgeStyle
style_of (CsOrigin origin, CsEdgeStyle single)
{
  return origin == CS_ORIGIN_JOINT     ? CS_EDGE_JOINT
         : origin == CS_ORIGIN_FILL_IN ? CS_EDGE_FILL_IN
                                       : single;
}

/* Adds the links that `news` joins if `fresh`, and otherwise the rest. */
static void
add_links (CsScene *scene, const GArray *links, double top, const CsGraph *news, gboolean fresh)
{
  double haze = CLAMP (MAX_CLEAR_DENSITY * scene->n_nodes / MAX (links->len, 1), 0.25, 1);

  for (guint i = 0; i < links->len; i++) {
    const CsRunLink *link = &g_array_index (links, CsRunLink, i);

    if (cs_graph_adjacent (news, link->edge.a, link->edge.b) != fresh)
      continue;

    CsEdgeStyle style = style_of (link->origin, fresh ? CS_EDGE_NEW : CS_EDGE_PLAIN);
    CsSceneEdge *edge = cs_scene_add_edge (scene, link->edge, style);

    edge->glows = fresh;
    edge->opacity = fresh ? 1 : haze;
    edge->weight = link->strength >= 0 && top > 0 ? sqrt (link->strength / top) : 0.15;
  }
}

static void
add_path (CsScene *scene, const CsGraph *graph, CsNodes path, gboolean closed)
{
  /* A chordless cycle also runs from its last node to its first. */
  for (int i = 0; i < path.n; i++) {
    int next = path.nodes[(i + 1) % path.n];

    if (cs_graph_adjacent (graph, path.nodes[i], next) && (i + 1 < path.n || closed))
      cs_scene_add_edge (scene, cs_graph_edge (graph, path.nodes[i], next), CS_EDGE_PATH);
  }
}

/* The edges of the move that the graph does not hold: removed, refused or only tried. */
static void
add_ghosts (CsScene *scene, const CsGraph *graph, const CsPass *pass)
{
  const CsMove *move = &pass->move;
  gboolean refused = !cs_pass_accepted (pass) && move->verdict != CS_VERDICT_OUTRANKED;

  for (int i = 0; i < move->n_removed; i++) {
    gboolean held = cs_graph_adjacent (graph, move->removed[i].a, move->removed[i].b);

    if (!held || move->n_added == 0)
      cs_scene_add_edge (scene, move->removed[i], refused ? CS_EDGE_REFUSED : CS_EDGE_REMOVED);
  }
  for (int i = 0; i < move->n_added; i++) {
    CsEdgeStyle style = style_of (cs_pass_origin (pass, i), CS_EDGE_NEW);

    if (refused)
      cs_scene_add_edge (scene, move->added[i], CS_EDGE_REFUSED);
    else if (!cs_graph_adjacent (graph, move->added[i].a, move->added[i].b))
      cs_scene_add_edge (scene, move->added[i], style)->glows = TRUE;
  }
}

static void
light_up (CsScene *scene, const CsPass *pass)
{
  if (pass->move.n_added + pass->move.n_removed - pass->move.n_fill > MAX_LIT_EDGES)
    return;

  g_auto (CsNodes) ends = cs_move_ends (&pass->move);
  CsNodes region = pass->region.n > 0 && pass->kind != CS_PASS_BRIDGE ? pass->region : ends;
  CsInk ink = !cs_pass_accepted (pass)  ? CS_INK_LINE
              : pass->move.n_added == 0 ? CS_INK_WARNING
                                        : CS_INK_ACCENT;

  for (int i = 0; i < ends.n && cs_pass_accepted (pass); i++)
    scene->nodes[ends.nodes[i]].emphasis = CS_NODE_EMPHASISED;
  if (region.n > 0 && region.n <= MAX_LIT_NODES)
    cs_scene_add_region (scene, NULL, region, ink);
}

static void
add_run (CsScene *scene, const CsMoment *moment)
{
  g_autoptr (CsGraph) graph = cs_run_graph_at (moment->run, moment->position);
  g_autoptr (CsGraph) news = cs_graph_new (graph->n_nodes);
  g_autoptr (GArray) links = cs_run_links (moment->run, moment->position, graph, moment->strengths);
  double top = cs_run_top_strength (moment->run, moment->strengths);
  const CsPass *pass = moment->news;

  if (pass && pass->move.n_added + pass->move.n_removed > MAX_NEWS_EDGES)
    pass = NULL;
  for (int i = 0; pass && cs_pass_accepted (pass) && i < pass->move.n_added; i++)
    cs_graph_add (news, pass->move.added[i]);

  scene->explain = explain_link;
  scene->facts = g_array_ref (links);
  add_links (scene, links, top, news, FALSE);
  if (!pass)
    return;
  add_path (scene, graph, pass->path, pass->move.verdict == CS_VERDICT_CHORDLESS);
  add_ghosts (scene, graph, pass);
  add_links (scene, links, top, news, TRUE);
  light_up (scene, pass);
}

static void
add_subdomains (CsScene *scene, const CsKnowledge *knowledge)
{
  for (guint i = 0; i < knowledge->subdomains->len; i++) {
    const CsSubdomain *subdomain = knowledge->subdomains->pdata[i];

    cs_scene_add_region (scene, subdomain->name, subdomain->members, cs_ink_nth ((int) i + 1));
  }
}

/* A required link that the graph lacks is faint, because it is for the next run. */
static void
add_constraints (CsScene *scene, const CsKnowledge *knowledge, gboolean has_run)
{
  g_autoptr (CsGraph) absent = cs_graph_copy (knowledge->required);
  g_autofree CsEdge *forbidden = cs_graph_edges (knowledge->forbidden);

  for (guint i = 0; i < scene->edges->len && absent->n_edges > 0; i++) {
    CsSceneEdge *edge = &g_array_index (scene->edges, CsSceneEdge, i);

    if (MAX (edge->edge.a, edge->edge.b) >= absent->n_nodes ||
        !cs_graph_adjacent (absent, edge->edge.a, edge->edge.b))
      continue;
    cs_graph_remove (absent, edge->edge.a, edge->edge.b);
    if (edge->style == CS_EDGE_PLAIN)
      edge->style = CS_EDGE_REQUIRED;
  }

  g_autofree CsEdge *required = cs_graph_edges (absent);
  for (int i = 0; i < absent->n_edges; i++)
    cs_scene_add_edge (scene, required[i], CS_EDGE_REQUIRED)->opacity = has_run ? 0.45 : 1;
  for (int i = 0; i < knowledge->forbidden->n_edges; i++)
    cs_scene_add_edge (scene, forbidden[i], CS_EDGE_FORBIDDEN);
}

static void
add_legend (CsScene *scene, gboolean trial)
{
  scene->legend[CS_EDGE_NEW] = g_strdup (trial ? _ ("Being tried") : _ ("New"));
  scene->legend[CS_EDGE_JOINT] = g_strdup (_ ("Found only together"));
  scene->legend[CS_EDGE_FILL_IN] = g_strdup (_ ("Fill-in"));
  scene->legend[CS_EDGE_PATH] = g_strdup (_ ("Blocking path"));
  scene->legend[CS_EDGE_REMOVED] = g_strdup (trial ? _ ("Would go") : _ ("Removed"));
  scene->legend[CS_EDGE_REFUSED] = g_strdup (_ ("Refused"));
  scene->legend[CS_EDGE_REQUIRED] = g_strdup (_ ("Required"));
  scene->legend[CS_EDGE_FORBIDDEN] = g_strdup (_ ("Forbidden"));
}

CsScene *
cs_moment_graph (const CsMoment *moment)
{
  const CsRun *run = moment->run;
  CsScene *scene =
      cs_scene_new (run ? cs_run_get_start (run)->domain : moment->knowledge->domain, NULL);

  if (moment->knowledge)
    add_subdomains (scene, moment->knowledge);
  if (run)
    add_run (scene, moment);
  if (moment->knowledge)
    add_constraints (scene, moment->knowledge, run != NULL);
  add_legend (scene, run && moment->news && moment->news != cs_run_news_at (run, moment->position));
  return scene;
}

static gboolean
holds_any (CsNodes members, const CsMove *move)
{
  for (int i = 0; i < move->n_added; i++)
    if (cs_nodes_contain (members, move->added[i].a) &&
        cs_nodes_contain (members, move->added[i].b))
      return TRUE;
  return FALSE;
}

static char *
describe_clique (const CsDomain *domain, CsNodes members)
{
  g_autofree char *names = cs_describe_variables (domain, members.nodes, members.n);
  g_autofree char *cells = cs_describe_count (cs_domain_cells (domain, members.nodes, members.n));

  return g_strdup_printf (_ ("Clique of %s\nCells in its table: %s"), names, cells);
}

CsScene *
cs_moment_forest (const CsMoment *moment)
{
  const CsDomain *domain = cs_run_get_start (moment->run)->domain;
  g_autoptr (CsGraph) graph = cs_run_graph_at (moment->run, moment->position);
  g_autoptr (CsGraph) moral = cs_graph_moralise (graph);
  g_autoptr (CsJunctionForest) forest = cs_graph_cliques (moral, domain);
  CsScene *scene = cs_scene_new_forest (domain, forest);
  const CsPass *news = moment->news;

  for (int c = 0; c < forest->n_cliques; c++) {
    CsNodes members = forest->cliques[c].members;

    scene->nodes[c].tooltip = describe_clique (domain, members);
    if (news && cs_pass_accepted (news) && holds_any (members, &news->move))
      scene->nodes[c].emphasis = CS_NODE_EMPHASISED;
  }
  for (guint i = 0; i < scene->edges->len; i++) {
    CsSceneEdge *edge = &g_array_index (scene->edges, CsSceneEdge, i);

    edge->tooltip = g_strdup_printf (_ ("Sepset: %s"), edge->label);
  }
  return scene;
}
