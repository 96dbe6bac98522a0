/* The kernels, written once. kernel.c includes this for each instruction set, having defined
 * KERNEL (name), TARGET, Vector, the HEIGHT of a tile that fits its registers, and that set's
 * match, total, tally and widen. `tally` counts the bits of an AND in a form that can be added up
 * over SPAN words, and `widen` turns such a sum into one count for each word. */

#define LANES ((int) (sizeof (Vector) / sizeof (guint64)))

static TARGET void
KERNEL (select) (const guint8 *values, guint8 state, int n_words, guint64 *bits)
{
  for (int w = 0; w < n_words; w++)
    bits[w] = KERNEL (match) (values + 64 * w, state);
}

static TARGET guint32
KERNEL (intersect) (const guint64 *a, const guint64 *b, int n_words, guint64 *both)
{
  Vector sum = { 0 };

  for (int w = 0; w < n_words; w += LANES) {
    Vector common = *(const Vector *) (a + w) & *(const Vector *) (b + w);

    *(Vector *) (both + w) = common;
    sum += KERNEL (widen) (KERNEL (tally) (common, common));
  }
  return (guint32) KERNEL (total) (sum);
}

/* One tile of `cross`. Its size is constant at each call, so its sums stay in registers; four of
 * them share one horizontal addition, as 16-bit fields. */
static inline TARGET __attribute__ ((always_inline)) void
KERNEL (tile) (const guint64 *const *masks, int height, const guint64 *const *columns, int first,
               int width, gsize offset, int from, int to, guint32 *const *counts)
{
  Vector sums[16] = { 0 };

  for (int w = from; w < to; w += LANES) {
    UNROLL
    for (int k = 0; k < height * width; k++)
      sums[k] += KERNEL (tally) (*(const Vector *) (masks[k % height] + w),
                                 *(const Vector *) (columns[first + k / height] + offset + w));
  }
  UNROLL
  for (int k = 0; k < height * width; k++)
    sums[k] = KERNEL (widen) (sums[k]);
  UNROLL
  for (int k = 0; k < height * width; k += 4) {
    guint64 fields =
        KERNEL (total) (sums[k] | sums[k + 1] << 16 | sums[k + 2] << 32 | sums[k + 3] << 48);

    UNROLL
    for (int f = 0; f < 4; f++)
      if (k + f < height * width)
        counts[(k + f) % height][first + (k + f) / height] += (fields >> (16 * f)) & 0xffff;
  }
}

static inline TARGET __attribute__ ((always_inline)) void
KERNEL (strip) (const guint64 *const *masks, int n_masks, const guint64 *const *columns, int first,
                int width, gsize offset, int from, int to, guint32 *const *counts)
{
  int i = 0;

  for (; HEIGHT == 4 && i + 4 <= n_masks; i += 4)
    KERNEL (tile) (masks + i, 4, columns, first, width, offset, from, to, counts + i);
  for (; i + 2 <= n_masks; i += 2)
    KERNEL (tile) (masks + i, 2, columns, first, width, offset, from, to, counts + i);
  if (i < n_masks)
    KERNEL (tile) (masks + i, 1, columns, first, width, offset, from, to, counts + i);
}

static TARGET void
KERNEL (cross) (const guint64 *const *masks, int n_masks, const guint64 *const *columns,
                int n_columns, gsize offset, int n_words, guint32 *const *counts)
{
  for (int from = 0; from < n_words; from += SPAN) {
    int to = MIN (from + SPAN, n_words);
    int j = 0;

    for (; j + 4 <= n_columns; j += 4)
      KERNEL (strip) (masks, n_masks, columns, j, 4, offset, from, to, counts);
    for (; j < n_columns; j++)
      KERNEL (strip) (masks, n_masks, columns, j, 1, offset, from, to, counts);
  }
}

#undef LANES
#undef KERNEL
#undef TARGET
#undef Vector
#undef SPAN
#undef HEIGHT
