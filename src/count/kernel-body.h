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

/* Each word writes as many entries as most words need, whether it has them or not, so that the
 * branches can be predicted. */
static TARGET int
KERNEL (list) (const guint64 *mask, int n_words, guint32 size, guint16 *rows)
{
  int usual = MIN ((int) (size * 5 / 4 / n_words + 2), 61);
  guint16 *end = rows;

  for (int w = 0; w < n_words; w++) {
    guint64 word = mask[w];
    int n = __builtin_popcountll (word);

    for (int i = 0; i < MAX (n, usual); i += 4) {
      UNROLL
      for (int k = 0; k < 4; k++, word &= word - 1)
        end[i + k] = 64 * w + __builtin_ctzll (word | (guint64) 1 << 63);
    }
    end += n;
  }
  while ((end - rows) % 16 != 0)
    *end++ = 64 * n_words;
  return (int) (end - rows);
}

/* A carry-save adder: adds `a` and `b` to `sum`, and leaves the carry in `a`. */
static inline TARGET __attribute__ ((always_inline)) void
KERNEL (add) (Line *sum, Line *a, const Line *b)
{
  Line odd = *sum ^ *a;

  *a = (*sum & *a) | (odd & *b);
  *sum = odd ^ *b;
}

/* Adds to the counts of a panel its `bytes`, shifted. */
static inline TARGET __attribute__ ((always_inline)) void
KERNEL (add_bytes) (const Line *bytes, int shift, guint16 *restrict counts)
{
  for (int c = 0; c < CS_KERNEL_PANEL; c++)
    counts[c] += ((const guint8 *) bytes)[c] << shift;
}

/* Sixteen lines at a time go through a tree of adders (Harley and Seal), which holds each column's
 * count modulo 16 as four bits. Only its last carry is counted in bytes. */
static TARGET void
KERNEL (add_lines) (const CsKernelLine *lines, const guint16 *rows, int n_rows, guint16 *counts)
{
  const guint64 lowest = 0x0101010101010101;
  Line bits[4] = { 0 };
  Line bytes[8];

  memset (counts, 0, sizeof *counts * CS_KERNEL_PANEL);
  for (int first = 0; first < n_rows; first += 16 * 255) {
    memset (bytes, 0, sizeof bytes);
    for (int row = first; row < MIN (n_rows, first + 16 * 255); row += 16) {
      Line carries[16];

      UNROLL
      for (int i = 0; i < 16; i++) {
        carries[i] = *(const Line *) &lines[rows[row + i]];
        UNROLL
        for (int level = 0; level < 4; level++)
          if ((i + 1) % (2 << level) == 0)
            KERNEL (add) (&bits[level], &carries[i], &carries[i - (1 << level)]);
      }
      UNROLL
      for (int k = 0; k < 8; k++)
        bytes[k] += carries[15] >> k & lowest;
    }
    KERNEL (add_bytes) (bytes, 4, counts);
  }
  UNROLL
  for (int k = 0; k < 8; k++)
    bytes[k] = (bits[0] >> k & lowest) | (bits[1] >> k & lowest) << 1 |
               (bits[2] >> k & lowest) << 2 | (bits[3] >> k & lowest) << 3;
  KERNEL (add_bytes) (bytes, 0, counts);
}

#undef LANES
#undef KERNEL
#undef TARGET
#undef Vector
#undef SPAN
#undef HEIGHT
