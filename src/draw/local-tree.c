#include "draw/local-tree.h"

#include "learn/describe.h"
#include "learn/directed/local-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_RULES 200
#define MAX_DEPTH CS_MAX_PARENTS
#define MARGIN 6.0
#define HEADER 24.0
#define ROW 30.0
#define BOX_HEIGHT 22.0
#define PADDING 7.0
#define BEND 16.0
#define BAR_WIDTH 110.0
#define MAX_BAR_WIDTH 260.0
#define MAX_NAME 170.0
#define MAX_BRANCH 220.0

static const CsTextStyle test_style = {
  .size = CS_TEXT_SMALL + 1, .align_x = 0.5, .align_y = 0.5, .max_width = MAX_NAME
};
static const CsTextStyle branch_style = { .size = CS_TEXT_SMALL,
                                          .align_y = 1,
                                          .max_width = MAX_BRANCH };
static const CsTextStyle heading_style = {
  .size = CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_y = 0.5, .max_width = 2 * MAX_BRANCH
};
static const CsTextStyle note_style = { .size = CS_TEXT_SMALL, .ink = CS_INK_DIM, .align_y = 0.5 };

typedef struct {
  char *test;   /* the variables that it looks at; NULL for a leaf */
  char *branch; /* the states that lead here; NULL for the root */
  int parent;
  int depth;
  int leaf;
  double row;
} Node;

typedef struct {
  CsLocalModel *model;
  GArray *nodes; /* of Node, each before its children */
  int n_shown;
  char *heading; /* of a default table: the parents whose states name its branches */
} Tree;

/* Where the columns are. A branch ends in a box with its name above, or in a named line to a bar.
 */
typedef struct {
  double starts[MAX_DEPTH + 2];
  double bars;
  double bar_width;
  double scale;
  CsSize size;
} Columns;

static Node *
node_at (const Tree *tree, guint index)
{
  return &g_array_index (tree->nodes, Node, index);
}

static const CsLeaf *
leaf_at (const Tree *tree, int index)
{
  return &g_array_index (tree->model->leaves, CsLeaf, index);
}

static const CsVariable *
variable_of (const Tree *tree, int var)
{
  return &tree->model->domain->variables[var];
}

/* The states of `n` conditions of a leaf, from the one at `first`. */
static char *
name_branch (const Tree *tree, const CsLeaf *leaf, int first, int n)
{
  GString *text = g_string_new (n == 0 ? _ ("otherwise") : NULL);

  for (int i = first; i < first + n; i++)
    g_string_append_printf (
        text, "%s%s", i > first ? ", " : "",
        variable_of (tree, leaf->conditions[i].var)->states[leaf->conditions[i].state]);
  return g_string_free (text, FALSE);
}

/* Adds `node`, which leads to the leaves from `node.leaf` up to `end`, and all below it. */
static void
add_subtree (Tree *tree, Node node, int end)
{
  const CsLocalModel *model = tree->model;
  const CsLeaf *first = leaf_at (tree, node.leaf);
  gboolean flat = model->kind == CS_LOCAL_DEFAULT;
  int index = (int) tree->nodes->len;
  int last_child = index;

  node.row = node.leaf;
  if (flat && end - node.leaf > 1)
    node.test = g_strdup (C_ ("the root of a list of rules", "If"));
  else if (!flat && first->n_conditions > node.depth)
    node.test = g_strdup (variable_of (tree, first->conditions[node.depth].var)->name);
  g_array_append_val (tree->nodes, node);
  if (!node.test)
    return;

  for (int leaf = node.leaf, next; leaf < end; leaf = next) {
    const CsLeaf *head = leaf_at (tree, leaf);

    next = flat ? leaf + 1 : leaf + cs_leaves_branch (head, end - leaf, node.depth);
    last_child = (int) tree->nodes->len;
    add_subtree (tree,
                 (Node){ NULL, name_branch (tree, head, node.depth, flat ? head->n_conditions : 1),
                         index, node.depth + 1, leaf },
                 next);
  }
  node_at (tree, index)->row =
      (node_at (tree, index + 1)->row + node_at (tree, last_child)->row) / 2;
}

static double
box_width (const CsTheme *theme, const Node *node)
{
  return ceil (cs_measure_text (theme, node->test, test_style).width) + 2 * PADDING;
}

/* Spare width goes to the bars, and too little shrinks the whole. A `width` of 0 is the natural. */
static Columns
arrange (const Tree *tree, const CsTheme *theme, double width)
{
  double widths[MAX_DEPTH + 1] = { 0 };
  double ends[MAX_DEPTH + 1] = { 0 }; /* the widths of the names of branches to leaves */
  double counts = cs_measure_text (theme, _ ("Cases"), note_style).width;
  Columns columns = { .starts = { MARGIN } };

  for (guint i = 0; i < tree->nodes->len; i++) {
    const Node *node = node_at (tree, i);
    g_autofree char *cases = cs_describe_count (leaf_at (tree, node->leaf)->cases);
    double name = node->branch
                      ? ceil (cs_measure_text (theme, node->branch, branch_style).width) + PADDING
                      : 0;

    counts = fmax (counts, cs_measure_text (theme, cases, note_style).width);
    if (node->test)
      widths[node->depth] = fmax (widths[node->depth], fmax (box_width (theme, node), name));
    else
      ends[node->depth] = fmax (ends[node->depth], name);
  }
  if (tree->heading)
    ends[1] = fmax (ends[1], ceil (cs_measure_text (theme, tree->heading, heading_style).width) +
                                 2 * PADDING);
  for (int depth = 0; depth == 0 || widths[depth - 1] > 0; depth++) {
    columns.bars = fmax (columns.bars, columns.starts[depth] + ends[depth]);
    columns.starts[depth + 1] = columns.starts[depth] + widths[depth] + BEND;
  }

  double rest = columns.bars + PADDING + ceil (counts) + MARGIN;
  gboolean cut = tree->n_shown < (int) tree->model->leaves->len;
  columns.bar_width = CLAMP (width - rest, BAR_WIDTH, MAX_BAR_WIDTH);
  columns.size =
      (CsSize){ rest + columns.bar_width, HEADER + (tree->n_shown + cut) * ROW + MARGIN };
  columns.scale = width > 0 ? fmin (1, width / columns.size.width) : 1;
  return columns;
}

static double
row_middle (double row)
{
  return floor (HEADER + (row + 0.5) * ROW) + 0.5;
}

static CsRect
bar_rect (const Columns *columns, int leaf)
{
  return (CsRect){ columns->bars, row_middle (leaf) - BOX_HEIGHT / 2, columns->bar_width,
                   BOX_HEIGHT };
}

static void
paint_branch (const Tree *tree, cairo_t *cr, const CsTheme *theme, const Columns *columns,
              const Node *node)
{
  const Node *parent = node_at (tree, node->parent);
  double start = columns->starts[node->depth];
  double bend = start - BEND;
  double from = row_middle (parent->row);
  double to = row_middle (node->row);

  cs_paint_ink (cr, theme, CS_INK_LINE, 1);
  cs_paint_line_style (cr, CS_LINE_SOLID, 1);
  cairo_move_to (cr, columns->starts[parent->depth] + box_width (theme, parent), from);
  cairo_line_to (cr, bend, from);
  cairo_curve_to (cr, bend + BEND * 0.7, from, bend + BEND * 0.1, to, bend + BEND, to);
  cairo_line_to (cr, node->test ? start : columns->bars, to);
  cairo_stroke (cr);
  cs_paint_text (cr, theme, start + (node->test ? PADDING : 1),
                 to - 1 - (node->test ? BOX_HEIGHT / 2 : 0), node->branch, branch_style);
}

static void
paint_test (cairo_t *cr, const CsTheme *theme, const Columns *columns, const Node *node)
{
  double y = row_middle (node->row);
  CsRect box = { columns->starts[node->depth] + 0.5, y - BOX_HEIGHT / 2, box_width (theme, node),
                 BOX_HEIGHT };

  cs_paint_rounded (cr, box, BOX_HEIGHT / 2);
  cs_paint_ink (cr, theme, CS_INK_SURFACE, 1);
  cairo_fill_preserve (cr);
  cs_paint_ink (cr, theme, CS_INK_LINE, 1);
  cs_paint_line_style (cr, CS_LINE_SOLID, 1);
  cairo_stroke (cr);
  cs_paint_text (cr, theme, box.x + box.width / 2, y, node->test, test_style);
}

/* The state and its share where both fit in `part`, or else the state alone, or nothing. */
static void
name_part (cairo_t *cr, const CsTheme *theme, CsRect part, const char *state, double probability,
           CsColour ground)
{
  CsTextStyle style = {
    .size = CS_TEXT_SMALL, .ink = cs_theme_ink_on (theme, ground), .align_x = 0.5, .align_y = 0.5
  };
  g_autofree char *both =
      g_strdup_printf (C_ ("a state and its probability", "%s: %.0f%%"), state, 100 * probability);
  const char *text = cs_measure_text (theme, both, style).width + 4 <= part.width ? both : state;

  if (cs_measure_text (theme, text, style).width + 4 <= part.width)
    cs_paint_text (cr, theme, part.x + part.width / 2, part.y + part.height / 2, text, style);
}

static void
paint_leaf (const Tree *tree, cairo_t *cr, const CsTheme *theme, const Columns *columns, int index)
{
  const CsVariable *child = variable_of (tree, tree->model->family.child);
  const CsLeaf *leaf = leaf_at (tree, index);
  g_autofree char *cases = cs_describe_count (leaf->cases);
  CsRect bar = bar_rect (columns, index);
  CsRect part = bar;

  cairo_save (cr);
  cs_paint_rounded (cr, bar, 4);
  cairo_clip (cr);
  for (int state = 0; state < child->n_states; state++) {
    CsColour ground = cs_theme_tint (theme, cs_ink_nth (state), 0.45);

    part.width = leaf->probabilities[state] * bar.width;
    cs_paint_colour (cr, ground);
    cairo_rectangle (cr, part.x + (state > 0), part.y, fmax (part.width - (state > 0), 0),
                     part.height);
    cairo_fill (cr);
    name_part (cr, theme, part, child->states[state], leaf->probabilities[state], ground);
    part.x += part.width;
  }
  cairo_restore (cr);
  cs_paint_text (cr, theme, bar.x + bar.width + PADDING, row_middle (index), cases, note_style);
}

static void
paint (gpointer data, cairo_t *cr, const CsTheme *theme, CsSize size)
{
  const Tree *tree = data;
  Columns columns = arrange (tree, theme, size.width);
  int n_more = (int) tree->model->leaves->len - tree->n_shown;

  cairo_save (cr);
  cairo_scale (cr, columns.scale, columns.scale);
  cs_paint_text (
      cr, theme, columns.bars, HEADER / 2, variable_of (tree, tree->model->family.child)->name,
      (CsTextStyle){
          .size = test_style.size, .bold = TRUE, .align_y = 0.5, .max_width = columns.bar_width });
  cs_paint_text (cr, theme, columns.bars + columns.bar_width + PADDING, HEADER / 2, _ ("Cases"),
                 note_style);
  if (tree->heading)
    cs_paint_text (cr, theme, columns.starts[1] + 1, HEADER / 2, tree->heading, heading_style);
  for (guint i = 0; i < tree->nodes->len; i++) {
    const Node *node = node_at (tree, i);

    if (node->branch)
      paint_branch (tree, cr, theme, &columns, node);
    if (node->test)
      paint_test (cr, theme, &columns, node);
    else
      paint_leaf (tree, cr, theme, &columns, node->leaf);
  }
  if (n_more > 0) {
    g_autofree char *more =
        g_strdup_printf (ngettext ("%'d more rule", "%'d more rules", n_more), n_more);

    cs_paint_text (cr, theme, columns.bars, row_middle (tree->n_shown), more, note_style);
  }
  cairo_restore (cr);
}

static CsSize
measure (gpointer data, const CsTheme *theme)
{
  return arrange (data, theme, 0).size;
}

static char *
describe (gpointer data)
{
  const Tree *tree = data;
  g_autofree char *summary = cs_local_model_summary (tree->model);
  GString *text = g_string_new (summary);

  for (int i = 0; i < tree->n_shown; i++) {
    g_autofree char *rule = cs_local_model_rule (tree->model, leaf_at (tree, i));

    g_string_append_printf (text, "\n%s", rule);
  }
  return g_string_free (text, FALSE);
}

static gboolean
probe (gpointer data, const CsTheme *theme, CsSize size, CsPoint point, CsHit *hit)
{
  const Tree *tree = data;
  Columns columns = arrange (tree, theme, size.width);

  for (int leaf = 0; leaf < tree->n_shown; leaf++) {
    CsRect bar = cs_rect_scale (bar_rect (&columns, leaf), columns.scale);

    if (cs_rect_contains (bar, point)) {
      *hit = (CsHit){ leaf, -1, bar, cs_local_model_rule (tree->model, leaf_at (tree, leaf)) };
      return TRUE;
    }
  }
  return FALSE;
}

static void
node_clear (gpointer node)
{
  g_free (((Node *) node)->test);
  g_free (((Node *) node)->branch);
}

static void
tree_free (gpointer data)
{
  Tree *tree = data;

  cs_local_model_unref (tree->model);
  g_array_unref (tree->nodes);
  g_free (tree->heading);
  g_free (tree);
}

CsPicture *
cs_local_tree_picture (CsLocalModel *model)
{
  static const CsPictureClass class = { measure, paint, describe, probe, tree_free };
  Tree *tree = g_new (Tree, 1);

  *tree = (Tree){ cs_local_model_ref (model), g_array_new (FALSE, FALSE, sizeof (Node)),
                  MIN ((int) model->leaves->len, MAX_RULES) };
  if (model->kind == CS_LOCAL_DEFAULT && tree->n_shown > 1)
    tree->heading =
        cs_domain_join (model->domain, model->family.parents, model->family.n_parents, ", ");
  g_array_set_clear_func (tree->nodes, node_clear);
  add_subtree (tree, (Node){ .parent = -1 }, tree->n_shown);
  return cs_picture_new (&class, tree);
}
