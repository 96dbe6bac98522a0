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

void
pieces_pack (Piece *pieces, int n, double gap)
{
  g_autofree Item *items = g_new (Item, n);
  double area = 0;

  for (int i = 0; i < n; i++) {
    Box box = piece_bounds (&pieces[i], pieces[i].points);

    items[i] = (Item){ &pieces[i], box, { box.high.x - box.low.x, box.high.y - box.low.y } };
    area += (items[i].size.x + gap) * (items[i].size.y + gap);
  }
  qsort (items, n, sizeof *items, compare_items);
  if (n <= MAX_RING && is_lone (&items[0])) {
    form_ring (items, n, gap);
    return;
  }

  double least = INFINITY;
  double best = 0;
  for (int step = 30; step >= 5; step--) {
    double width = MAX (sqrt (area) * step / 10, items[0].size.x);
    double reach = fill_rows (items, n, width, gap);

    if (reach < least) {
      least = reach;
      best = width;
    }
  }
  fill_rows (items, n, best, gap);

  for (int i = 0; i < n; i++)
    for (guint v = 0; v < items[i].piece->nodes->len; v++) {
      items[i].piece->points[v].x += items[i].corner.x - items[i].box.low.x;
      items[i].piece->points[v].y += items[i].corner.y - items[i].box.low.y;
    }
}
