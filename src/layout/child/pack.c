#include "layout/child/piece.h"

#include <math.h>

#define MAX_RING 16
#define LONE_GAP 16.0

typedef struct {
  Piece *piece;
  Box box;
  CsPoint size;
  CsPoint corner;
} Item;

static gboolean
is_lone (const Item *item)
{
  return item->piece->nodes->len == 1;
}

static int
compare_items (gconstpointer first, gconstpointer second)
{
  const Piece *a = ((const Item *) first)->piece;
  const Piece *b = ((const Item *) second)->piece;

  return a->nodes->len != b->nodes->len ? (int) b->nodes->len - (int) a->nodes->len
         : a < b                        ? -1
                                        : 1;
}

/* Fills centred rows of at most `width`, with lone nodes in rows of their own, and returns how far
 * the whole reaches. */
static double
fill_rows (Item *items, int n, double width, double gap)
{
  double widest = 0;
  double y = 0;

  for (int start = 0, end = 0; start < n; start = end) {
    double space = is_lone (&items[start]) ? LONE_GAP : gap;
    CsPoint row = { -space, 0 };

    do {
      items[end].corner.x = row.x + space;
      row = (CsPoint){ row.x + space + items[end].size.x, MAX (row.y, items[end].size.y) };
      end++;
    } while (end < n && is_lone (&items[end]) == is_lone (&items[start]) &&
             row.x + space + items[end].size.x <= width);

    for (int i = start; i < end; i++)
      items[i].corner =
          (CsPoint){ items[i].corner.x - row.x / 2, y + (row.y - items[i].size.y) / 2 };
    y += row.y + space;
    widest = MAX (widest, row.x);
  }
  return MAX (widest / ASPECT, y);
}

static void
fill_best_rows (Item *items, int n, double gap)
{
  double area = 0;
  double least = INFINITY;
  double best = 0;

  for (int i = 0; i < n; i++)
    area += (items[i].size.x + gap) * (items[i].size.y + gap);
  for (int step = 30; step >= 5; step--) {
    double width = MAX (sqrt (area) * step / 10, items[0].size.x);
    double reach = fill_rows (items, n, width, gap);

    if (reach < least) {
      least = reach;
      best = width;
    }
  }
  fill_rows (items, n, best, gap);
}

/* A few lone nodes stand in a ring, where any two can be joined without meeting a third. */
static void
form_ring (Item *items, int n, double gap)
{
  CsPoint most = { 0 };

  for (int i = 0; i < n; i++)
    most = (CsPoint){ MAX (most.x, items[i].size.x), MAX (most.y, items[i].size.y) };

  double reach = 0.5 / sin (G_PI / MAX (n, 2));
  double across = MAX (most.x + LONE_GAP, most.y + gap);
  for (int i = 0; i < n; i++)
    items[i].piece->points[0] = (CsPoint){ reach * across * sin (2 * G_PI * i / n),
                                           -reach * (most.y + gap) * cos (2 * G_PI * i / n) };
}

static gboolean
is_within (Box box, CsPoint point, CsPoint margin)
{
  return point.x > box.low.x - margin.x && point.x < box.high.x + margin.x &&
         point.y > box.low.y - margin.y && point.y < box.high.y + margin.y;
}

static gboolean
is_clear (const Piece *piece, Box box, double gap)
{
  for (guint v = 0; v < piece->nodes->len; v++) {
    const CsLayoutNode *node = piece_node (piece, v);

    if (is_within (box, piece->points[v],
                   (CsPoint){ node->width / 2 + gap, node->height / 2 + gap }))
      return FALSE;
  }
  for (guint i = 0; i < piece->edges->len; i++) {
    CsPoint a = piece->points[piece_edge (piece, i).a];
    CsPoint b = piece->points[piece_edge (piece, i).b];

    for (int step = 1; step < 8; step++)
      if (is_within (box, (CsPoint){ a.x + (b.x - a.x) * step / 8, a.y + (b.y - a.y) * step / 8 },
                     (CsPoint){ gap, gap }))
        return FALSE;
  }
  return TRUE;
}

/* Puts all the other items in an empty corner of the first, if it has one that is large enough. */
static gboolean
tuck_in (Item *items, int n, double gap)
{
  Box block = { { INFINITY, 0 }, { -INFINITY, 0 } };
  Box host = items[0].box;

  fill_best_rows (items + 1, n - 1, gap);
  for (int i = 1; i < n; i++) {
    block.low.x = MIN (block.low.x, items[i].corner.x);
    block.high.x = MAX (block.high.x, items[i].corner.x + items[i].size.x);
    block.high.y = MAX (block.high.y, items[i].corner.y + items[i].size.y);
  }

  CsPoint size = { block.high.x - block.low.x, block.high.y };
  for (int corner = 0; corner < 4; corner++) {
    CsPoint low = { corner & 1 ? host.low.x : host.high.x - size.x,
                    corner & 2 ? host.low.y : host.high.y - size.y };

    if (!is_clear (items[0].piece, (Box){ low, { low.x + size.x, low.y + size.y } }, gap))
      continue;
    items[0].corner = (CsPoint){ host.low.x - low.x + block.low.x, host.low.y - low.y };
    return TRUE;
  }
  return FALSE;
}

void
pieces_pack (Piece *pieces, int n, double gap)
{
  g_autofree Item *items = g_new (Item, n);

  for (int i = 0; i < n; i++) {
    Box box = piece_bounds (&pieces[i], pieces[i].points);

    items[i] = (Item){ &pieces[i], box, { box.high.x - box.low.x, box.high.y - box.low.y } };
  }
  qsort (items, n, sizeof *items, compare_items);
  if (n <= MAX_RING && is_lone (&items[0])) {
    form_ring (items, n, gap);
    return;
  }

  if (n == 1 || !tuck_in (items, n, gap))
    fill_best_rows (items, n, gap);

  for (int i = 0; i < n; i++)
    for (guint v = 0; v < items[i].piece->nodes->len; v++) {
      items[i].piece->points[v].x += items[i].corner.x - items[i].box.low.x;
      items[i].piece->points[v].y += items[i].corner.y - items[i].box.low.y;
    }
}
