/* A graph as it is to be drawn. Its maker sets the public fields freely; strings belong to the
 * scene and are freed with g_free(). Only one thread at a time may use a scene. */
#pragma once

#include "data/domain.h"
#include "draw/picture.h"
#include "graph/chordal.h"

typedef enum {
  CS_NODE_PLAIN,
  CS_NODE_EMPHASISED, /* part of what is happening */
  CS_NODE_DIMMED,
} CsNodeEmphasis;

typedef struct {
  char *label;   /* also the name under which its place is kept */
  char *tooltip; /* nullable */
  CsPoint at;    /* its centre, once the scene is placed */
  CsNodeEmphasis emphasis;
  CsInk ink;       /* tints it */
  gboolean hidden; /* a variable that is never observed: a dashed outline */
  gboolean boxed;  /* a box whose label wraps, as for a clique */
  /* See cs_scene_set_bars(). */
  int n_bars;
  GStrv bar_labels;
  double *bars;
  double *second_bars; /* nullable, owned: another network's values, drawn thinner beneath */
  int observed;        /* the bar marked as evidence, or -1 */
  CsSize size;         /* private */
} CsSceneNode;

typedef enum {
  CS_EDGE_PLAIN,
  CS_EDGE_NEW,       /* just added: in the accent colour, with a glow */
  CS_EDGE_REMOVED,   /* just taken out: dashed */
  CS_EDGE_MISSING,   /* dotted */
  CS_EDGE_EXTRA,     /* heavy */
  CS_EDGE_REVERSED,  /* in both graphs, but directed differently: dashes and dots */
  CS_EDGE_FILL_IN,   /* thin, with short dashes */
  CS_EDGE_REFUSED,   /* dashed, with a cross */
  CS_EDGE_REQUIRED,  /* with a square on it */
  CS_EDGE_FORBIDDEN, /* faint, with a no-entry sign */
  CS_EDGE_PATH,      /* on a broad band, as if by a highlighter */
  CS_EDGE_JOINT,     /* of a group that is dependent only as a whole: a double line */
  CS_N_EDGE_STYLES,
} CsEdgeStyle;

typedef struct {
  CsEdge edge;
  CsEdgeStyle style;
  double weight;   /* from 0 (thinnest) to 1 (thickest); starts at 0.35 */
  double opacity;  /* starts at 1 */
  double grown;    /* how much of it is drawn, from its ends inward; starts at 1 */
  gboolean glows;  /* as a new edge does, whatever its style */
  CsInk ink;       /* overrides the style's */
  char *label;     /* nullable */
  double label_at; /* how far along it; starts at 0.5 */
  char *tooltip;   /* nullable */
} CsSceneEdge;

typedef struct {
  char *name; /* nullable */
  CsNodes members;
  CsInk ink;
  double opacity; /* starts at 1 */
} CsSceneRegion;

typedef struct CsScene {
  int n_nodes;
  CsSceneNode *nodes;
  GArray *edges;   /* of CsSceneEdge; later ones are drawn on top */
  GArray *regions; /* of CsSceneRegion */
  /* Nullable, owned: the graph to lay out. Otherwise that of `edges`, bar the refused and the
   * forbidden. Scenes with the same labels and guide get the same layout. */
  CsGraph *guide;
  gboolean placed;                /* whether the nodes' `at` are set */
  char *legend[CS_N_EDGE_STYLES]; /* what a style means here; shown in a key when it is in use */
  char *bar_legend[2];            /* likewise for the bars and the second bars */
  /* Nullable: gives the tooltip of an edge that has none, or NULL, only when it is wanted. */
  char *(*explain) (const struct CsScene *scene, CsEdge edge);
  GArray *facts; /* nullable, owned: for `explain` */
  guint font;    /* private: a hash of the font that its nodes were measured in */
} CsScene;

/* One node for each variable, and the edges of `graph` (nullable) in the order of
 * cs_graph_edges(). */
CsScene *cs_scene_new (const CsDomain *domain, const CsGraph *graph);
/* Node i is clique i, and an edge is labelled with its sepset. */
CsScene *cs_scene_new_forest (const CsDomain *domain, const CsJunctionForest *forest);
CsScene *cs_scene_ref (CsScene *scene);
void cs_scene_unref (CsScene *scene);

/* What these return is valid until the next one is added. */
CsSceneEdge *cs_scene_add_edge (CsScene *scene, CsEdge edge, CsEdgeStyle style);
CsSceneRegion *cs_scene_add_region (CsScene *scene, const char *name, CsNodes members, CsInk ink);
/* The topmost edge between the two, or NULL. */
CsSceneEdge *cs_scene_find_edge (const CsScene *scene, int a, int b);

/* Draws a node as a bar chart of `values`, each from 0 to 1, one for each of the NULL-terminated
 * `labels`. Copies both. Call it before the scene is laid out, and again whenever they change. */
void cs_scene_set_bars (CsScene *scene, int node, const char *const *labels, const double *values);

/* Places the nodes, and blocks meanwhile: see cs_layout_compute(). A graph view does this by
 * itself, in the background. */
void cs_scene_arrange (CsScene *scene, CsEngine engine, CsJob *job, GError **problem);
/* Places the nodes by label. Does nothing and returns FALSE unless every one has a place. */
gboolean cs_scene_recall_places (CsScene *scene, CsPlaces *places);
void cs_scene_store_places (const CsScene *scene, CsPlaces *places);

/* The whole scene, fitted to the size given. Takes a reference, and arranges the scene if it is not
 * placed. The `item` of a hit is a node and its `part` a bar; for an edge they are -1 and its
 * index. */
CsPicture *cs_scene_picture (CsScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsScene, cs_scene_unref)
