/* Where the parts of a scene lie. Lengths are the scene's own, before any zoom. */
#pragma once

#include "draw/scene.h"

#define CS_CHART_HEADER 24.0
#define CS_CHART_ROW 18.0
#define CS_CHART_PADDING 8.0
#define CS_CHART_TRACK 52.0
#define CS_CHART_FIGURE 42.0
#define CS_SECOND_BAR_INK (CS_INK_PALETTE + 1)

/* How a scene is seen: `centre` is drawn in the middle of an area of that size. */
typedef struct {
  CsPoint centre;
  double zoom;
  CsSize size;
} CsCamera;

/* A quadratic Bézier curve. */
typedef struct {
  CsPoint from;
  CsPoint control;
  CsPoint to;
} CsCurve;

static inline CsSceneEdge *
cs_scene_edge (const CsScene *scene, int index)
{
  return &g_array_index (scene->edges, CsSceneEdge, index);
}

/* The graph that its layout follows. Caller frees. */
CsGraph *cs_scene_layout_graph (const CsScene *scene);
/* Only what a layout needs, for another thread to arrange. */
CsScene *cs_scene_copy_outline (const CsScene *scene);

/* Gives each node its size. The functions below need it. */
void cs_scene_measure (CsScene *scene, const CsTheme *theme);
CsTextStyle cs_scene_label_style (const CsSceneNode *node);
CsTextStyle cs_scene_chip_style (void);
CsSize cs_scene_chip_size (const CsTheme *theme, const char *label);

/* Below a certain zoom, labels could not be read, and nodes are dots. */
gboolean cs_scene_is_overview (const CsScene *scene, double zoom);
CsRect cs_scene_node_box (const CsScene *scene, int node, double zoom);
double cs_scene_node_radius (const CsScene *scene, int node, double zoom);
CsRect cs_scene_bar_box (const CsScene *scene, int node, int bar);
/* Of the nodes at full size, with room for regions round them. */
CsRect cs_scene_bounds (const CsScene *scene);
/* The same, unless the nodes that its guide joins are a few among a crowd of isolated ones. Then it
 * is round those few, with a glimpse of the crowd. */
CsRect cs_scene_interest (const CsScene *scene);

/* From the outline of one end to that of the other. In a small scene it bends round any node in its
 * way. */
CsCurve cs_scene_edge_curve (const CsScene *scene, CsEdge edge, double zoom);
CsPoint cs_curve_at (CsCurve curve, double t);
CsCurve cs_curve_part (CsCurve curve, double from, double to);

/* Shows `bounds`, at a zoom of at most `max_zoom`, and leaves `foot` clear at the bottom. */
CsCamera cs_camera_fit (const CsScene *scene, CsRect bounds, CsSize size, double foot,
                        double max_zoom);
CsPoint cs_camera_to_scene (const CsCamera *camera, CsPoint point);
CsRect cs_camera_to_view (const CsCamera *camera, CsRect rect);

/* "rain = yes: 20%", with the value of any second bar. Caller frees. */
char *cs_scene_describe_bar (const CsScene *scene, int node, int bar);

/* Finds what lies at `point` of the camera's area, as cs_scene_picture() describes it. */
gboolean cs_scene_probe (const CsScene *scene, const CsCamera *camera, CsPoint point, CsHit *hit);
