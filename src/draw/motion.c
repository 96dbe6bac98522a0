#include "draw/motion.h"

#include "draw/run-links.h"
#include "draw/scene-geometry.h"

#define PLAIN_SECONDS 0.5
#define NOTABLE_SECONDS 1.3
#define BRIDGE_FACTOR 1.8
/* What all the passes of each sort may take together. */
#define PLAIN_BUDGET 7.0
#define NOTABLE_BUDGET 6.0

static gboolean
is_notable (const CsPass *pass)
{
  return cs_pass_accepted (pass) && pass->move.n_added > 0 &&
         cs_pass_origin (pass, 0) == CS_ORIGIN_JOINT;
}

CsPace
cs_run_pace (const CsRun *run)
{
  int n_passes = cs_run_n_passes (run);
  int n_notable = 0;

  for (int i = 0; i < n_passes; i++)
    n_notable += is_notable (cs_run_get_pass (run, i));

  double plain = MIN (PLAIN_SECONDS, PLAIN_BUDGET / MAX (n_passes, 1));
  return (CsPace){ plain, CLAMP (NOTABLE_BUDGET / MAX (n_notable, 1), plain, NOTABLE_SECONDS) };
}

double
cs_pace_seconds (CsPace pace, const CsRun *run, int position)
{
  if (position == 0)
    return pace.plain / 2;

  const CsPass *pass = cs_run_get_pass (run, position - 1);
  if (!is_notable (pass))
    return pace.plain;
  return pace.notable * (pass->path.n > 0 ? BRIDGE_FACTOR : 1);
}

double
cs_pass_motion_seconds (const CsPass *pass)
{
  return pass->path.n > 0 ? 1.8 : is_notable (pass) ? 0.8 : 0.45;
}

/* Rises smoothly from 0 at `from` to 1 at `to`. */
static double
ramp (double phase, double from, double to)
{
  double t = CLAMP ((phase - from) / (to - from), 0, 1);

  return t * t * (3 - 2 * t);
}

static gboolean
has_path (const CsScene *scene)
{
  for (guint i = 0; i < scene->edges->len; i++)
    if (cs_scene_edge (scene, i)->style == CS_EDGE_PATH)
      return TRUE;
  return FALSE;
}

void
cs_scene_pose (CsScene *scene, double phase, gboolean fleeting)
{
  gboolean staged = has_path (scene);
  double start = staged ? 0.3 : 0;
  double grown = ramp (phase, start, staged ? 0.62 : 0.8);
  double left = fleeting ? 1 - 0.9 * ramp (phase, 0.65, 1) : 1;
  gboolean goes = FALSE;

  for (guint i = 0; i < scene->edges->len; i++) {
    CsSceneEdge *edge = cs_scene_edge (scene, i);

    if (edge->style == CS_EDGE_PATH) {
      edge->opacity = ramp (phase, 0, 0.2);
    } else if (edge->style == CS_EDGE_REFUSED || edge->style == CS_EDGE_REMOVED) {
      edge->grown = edge->style == CS_EDGE_REFUSED ? ramp (phase, start, start + 0.25) : 1;
      edge->opacity = left;
      goes = TRUE;
    } else if (edge->glows) {
      edge->grown = edge->style == CS_EDGE_FILL_IN && staged ? ramp (phase, 0.68, 1) : grown;
    }
  }
  for (guint i = 0; i < scene->regions->len; i++) {
    CsSceneRegion *region = &g_array_index (scene->regions, CsSceneRegion, i);

    if (!region->name)
      region->opacity = ramp (phase, 0, 0.35) * (goes ? left : 1);
  }
}
