/* A spring engine gives a component its shape, as if nodes were points. The shape is then turned to
 * suit the screen, stretched to suit the labels, and cleared of overlaps. */
#include "layout/child/piece.h"

#include <math.h>

#define MAX_STRESS_NODES 250 /* neato takes cubic time */
#define MAX_COMPARED_EDGES 600
#define N_TURNS 12
#define MAX_SMALL_NODES 15
#define MAX_FILL 1.35

Box
piece_bounds (const Piece *piece, const CsPoint *points)
{
  Box box = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

  for (guint v = 0; v < piece->nodes->len; v++) {
    const CsLayoutNode *node = piece_node (piece, v);

    box.low.x = MIN (box.low.x, points[v].x - node->width / 2);
    box.low.y = MIN (box.low.y, points[v].y - node->height / 2);
    box.high.x = MAX (box.high.x, points[v].x + node->width / 2);
    box.high.y = MAX (box.high.y, points[v].y + node->height / 2);
  }
  return box;
}

/* Centres the points on the origin, and makes the mean length of an edge 1. */
static void
normalise (const Piece *piece, CsPoint *points)
{
  int n = piece->nodes->len;
  CsPoint mean = { 0 };
  double length = 1e-9;

  for (int v = 0; v < n; v++)
    mean = (CsPoint){ mean.x + points[v].x / n, mean.y + points[v].y / n };
  for (guint i = 0; i < piece->edges->len; i++) {
    CsPoint a = points[piece_edge (piece, i).a];
    CsPoint b = points[piece_edge (piece, i).b];

    length += hypot (a.x - b.x, a.y - b.y) / piece->edges->len;
  }
  for (int v = 0; v < n; v++)
    points[v] = (CsPoint){ (points[v].x - mean.x) / length, (points[v].y - mean.y) / length };
}

static double
side (CsPoint a, CsPoint b, CsPoint c)
{
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static int
count_crossings (const Piece *piece, const CsPoint *points)
{
  int count = 0;

  for (guint i = 0; i < piece->edges->len; i++)
    for (guint j = 0; j < i; j++) {
      CsPoint a = points[piece_edge (piece, i).a];
      CsPoint b = points[piece_edge (piece, i).b];
      CsPoint c = points[piece_edge (piece, j).a];
      CsPoint d = points[piece_edge (piece, j).b];

      count += side (a, b, c) * side (a, b, d) < 0 && side (c, d, a) * side (c, d, b) < 0;
    }
  return count;
}

/* Tries several starts where that is cheap, and keeps the one with the fewest crossings. The first
 * is `former` (nullable), which only a clearly better one displaces. */
static void
find_shape (Piece *piece, const char *engine, const CsPoint *former)
{
  int n = piece->nodes->len;
  gboolean cheap = g_str_equal (engine, "neato") && piece->edges->len <= MAX_COMPARED_EDGES;
  int n_tries = cheap ? CLAMP (16000 / (n * n), former && n < 120 ? 2 : 1, 10) : 1;
  g_autofree CsPoint *trial = g_new (CsPoint, n);
  double least = INFINITY;

  for (int attempt = 0; attempt < n_tries && least > 0; attempt++) {
    g_autofree char *seed = g_strdup_printf ("%d", attempt + 1);
    const char *const settings[] = { "overlap", "true", "start", seed, NULL };
    gboolean seeded = former && attempt == 0;

    graphviz_run (piece, engine, settings, seeded ? former : NULL, trial);
    double crossings = n_tries > 1 ? count_crossings (piece, trial) * (seeded ? 0.7 : 1) : 0;
    if (crossings < least) {
      least = crossings;
      memcpy (piece->points, trial, n * sizeof *trial);
    }
  }
  normalise (piece, piece->points);
}

static void
transform (CsPoint *points, int n, double angle, CsPoint scale)
{
  for (int v = 0; v < n; v++)
    points[v] = (CsPoint){ scale.x * (points[v].x * cos (angle) - points[v].y * sin (angle)),
                           scale.y * (points[v].x * sin (angle) + points[v].y * cos (angle)) };
}

/* The turn, and the reflection, that bring the points closest to `former` (orthogonal Procrustes).
 */
static void
match_former (CsPoint *points, int n, const CsPoint *former)
{
  double xx = 0;
  double xy = 0;
  double yx = 0;
  double yy = 0;

  for (int v = 0; v < n; v++) {
    xx += points[v].x * former[v].x;
    xy += points[v].x * former[v].y;
    yx += points[v].y * former[v].x;
    yy += points[v].y * former[v].y;
  }
  if (hypot (xx + yy, xy - yx) >= hypot (xx - yy, xy + yx)) {
    transform (points, n, atan2 (xy - yx, xx + yy), (CsPoint){ 1, 1 });
  } else {
    transform (points, n, 0, (CsPoint){ 1, -1 });
    transform (points, n, atan2 (xy + yx, xx - yy), (CsPoint){ 1, 1 });
  }
}

/* Lays the principal axis level, with the first node on the left. A shape that is round has no such
 * axis, and gets a level edge instead. */
static void
level (const Piece *piece, CsPoint *points)
{
  int n = piece->nodes->len;
  CsPoint a = points[piece_edge (piece, 0).a];
  CsPoint b = points[piece_edge (piece, 0).b];
  double cosine = 0;
  double sine = 0;
  double spread = 0;

  for (int v = 0; v < n; v++) {
    cosine += points[v].x * points[v].x - points[v].y * points[v].y;
    sine += 2 * points[v].x * points[v].y;
    spread += points[v].x * points[v].x + points[v].y * points[v].y;
  }
  transform (points, n,
             hypot (cosine, sine) < 0.1 * spread ? -atan2 (b.y - a.y, b.x - a.x)
                                                 : -atan2 (sine, cosine) / 2,
             (CsPoint){ 1, 1 });
  transform (points, n, 0, (CsPoint){ points[0].x > 0 ? -1 : 1, points[0].y > 0 ? -1 : 1 });
}

/* The turn at which the stretched shape fits the screen best. No turn is preferred. */
static double
best_turn (const Piece *piece, CsPoint stretch)
{
  int n = piece->nodes->len;
  g_autofree CsPoint *trial = g_new (CsPoint, n);
  double least = INFINITY;
  double best = 0;

  for (int turn = 1 - N_TURNS / 2; turn <= N_TURNS / 2; turn++) {
    memcpy (trial, piece->points, n * sizeof *trial);
    transform (trial, n, G_PI * turn / N_TURNS, stretch);

    Box box = piece_bounds (piece, trial);
    double reach = MAX ((box.high.x - box.low.x) / ASPECT, box.high.y - box.low.y);
    reach = MAX (reach, 400) * (turn == 0 ? 0.88 : 1);
    if (reach < least) {
      least = reach;
      best = G_PI * turn / N_TURNS;
    }
  }
  return best;
}

/* A large shape is drawn out in the direction in which it would leave the screen empty. That costs
 * no zoom, and gives crowded nodes room. */
static void
fill_screen (Piece *piece)
{
  int n = piece->nodes->len;
  Box box = piece_bounds (piece, piece->points);
  double ratio = (box.high.x - box.low.x) / (box.high.y - box.low.y) / ASPECT;

  if (n > MAX_SMALL_NODES)
    transform (piece->points, n, 0,
               (CsPoint){ CLAMP (1 / ratio, 1, MAX_FILL), CLAMP (ratio / 1.1, 1, MAX_FILL) });
}

/* How long a level and an upright edge should be. */
static CsPoint
edge_lengths (const Piece *piece, double gap)
{
  int n = piece->nodes->len;
  CsPoint size = { 0 };

  for (int v = 0; v < n; v++)
    size = (CsPoint){ size.x + piece_node (piece, v)->width / n,
                      size.y + piece_node (piece, v)->height / n };
  /* Small graphs can afford more air. */
  gap += n <= MAX_SMALL_NODES ? 5 : -17;
  return (CsPoint){ size.x + gap, size.y + gap };
}

static void
arrange_in_layers (Piece *piece, double gap)
{
  g_autofree char *ranks = g_strdup_printf ("%.2f", gap / 72);
  const char *const settings[] = { "ranksep", ranks, "nodesep", "0.25", NULL };

  graphviz_run (piece, "dot", settings, NULL, piece->points);
}

void
piece_arrange (Piece *piece, const char *engine, double gap, gboolean near)
{
  g_autofree char *margin = g_strdup_printf ("+%.0f", MAX (7, (gap - 40) / 2));
  const char *const apart[] = { "overlap", "prism",          "overlap_scaling",
                                "0",       "overlap_shrink", "false",
                                "sep",     margin,           NULL };
  int n = piece->nodes->len;

  piece->points = g_new0 (CsPoint, n);
  if (n == 1)
    return;
  if (g_str_equal (engine, "dot")) {
    arrange_in_layers (piece, gap);
    return;
  }

  CsPoint stretch = edge_lengths (piece, gap);
  if (n == 2) {
    piece->points[1].x = stretch.x;
    return;
  }

  g_autofree CsPoint *former = near ? g_new (CsPoint, n) : NULL;
  /* The ripple parts nodes that stand in one line, from which an engine finds no way out. */
  for (int v = 0; near && v < n; v++)
    former[v] = (CsPoint){ piece_node (piece, v)->at.x / stretch.x + 0.02 * sin (v),
                           piece_node (piece, v)->at.y / stretch.y + 0.02 * cos (v * v) };
  if (near)
    normalise (piece, former);

  if (g_str_equal (engine, "auto"))
    engine = n <= MAX_STRESS_NODES ? "neato" : "sfdp";
  find_shape (piece, engine, former);
  if (near && n > MAX_SMALL_NODES)
    match_former (piece->points, n, former);
  else
    level (piece, piece->points);
  transform (piece->points, n, best_turn (piece, stretch), stretch);
  fill_screen (piece);
  graphviz_run (piece, "nop", apart, piece->points, piece->points);
}
