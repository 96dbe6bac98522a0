#include "count/cross.h"

#include "count/scratch.h"

/* In units of the kernel's `line_cost`: to list the rows of a word, and to read out a tally. */
#define WORD_LINES 2.5
#define PANEL_LINES 160
/* A transposed copy repays its making only with so many columns, and is made only up to this size.
 */
#define MIN_COLUMNS 24
#define MAX_BYTES (256 << 20)

static int
count_panels (const CsColumns *all)
{
  return (all->n_columns + CS_KERNEL_PANEL - 1) / CS_KERNEL_PANEL;
}

static gsize
count_tiles (const CsColumns *all)
{
  return (all->n_words + CS_KERNEL_BLOCK - 1) / CS_KERNEL_BLOCK * count_panels (all);
}

CsColumns *
cs_columns_new (const CsKernel *kernel, const guint64 **columns, int n_columns, gsize n_words)
{
  CsColumns *all = g_new (CsColumns, 1);

  *all = (CsColumns){ kernel, n_words, n_columns, columns };
  if (n_columns >= MIN_COLUMNS &&
      64 * n_words * count_panels (all) * sizeof (CsKernelLine) <= MAX_BYTES)
    all->tiles = g_malloc0_n (count_tiles (all), sizeof *all->tiles);
  return all;
}

void
cs_columns_free (CsColumns *all)
{
  for (gsize i = 0; all->tiles && i < count_tiles (all); i++)
    g_aligned_free (all->tiles[i]);
  g_free (all->tiles);
  g_free (all->columns);
  g_free (all);
}

void
cs_column_list_add (CsColumnList *list, const CsColumns *all, int first, int n)
{
  if (n <= 0)
    return;

  int low = first / CS_KERNEL_PANEL;
  int end = (first + n - 1) / CS_KERNEL_PANEL + 1;
  if (list->n > 0) {
    end = MAX (end, list->first_panel + list->n_panels);
    low = MIN (low, list->first_panel);
  }
  list->first_panel = low;
  list->n_panels = end - low;
  for (int column = first; column < first + n; column++) {
    list->numbers[list->n] = column;
    list->columns[list->n++] = all->columns[column];
  }
}

/* Transposes the 8 by 8 bits that each byte position makes across the eight words. */
static void
transpose_bytes (guint64 *words)
{
  static const guint64 lower[] = { 0, 0x5555555555555555, 0x3333333333333333, 0,
                                   0x0f0f0f0f0f0f0f0f };

#pragma GCC unroll 3
  for (int step = 1; step < 8; step *= 2) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
      if (i & step)
        continue;

      guint64 differing = (words[i] >> step ^ words[i + step]) & lower[step];
      words[i] ^= differing << step;
      words[i + step] ^= differing;
    }
  }
}

/* A line for each row of the block, and an empty one after them. */
static CsKernelLine *
make_tile (const CsColumns *all, int panel, gsize offset, int n_words)
{
  CsKernelLine *lines = g_aligned_alloc0 (64 * n_words + 1, sizeof *lines, 64);
  const guint64 **columns = all->columns + (gsize) panel * CS_KERNEL_PANEL;
  int n_columns = all->n_columns - panel * CS_KERNEL_PANEL;

  for (int w = 0; w < n_words; w++) {
    for (int byte = 0; byte < CS_KERNEL_LINE; byte++) {
      guint64 words[8];

      for (int bit = 0, column = byte; bit < 8; bit++, column += CS_KERNEL_LINE)
        words[bit] = column < n_columns ? columns[column][offset + w] : 0;
      transpose_bytes (words);
      for (int i = 0; i < 8; i++)
#pragma GCC unroll 8
        for (int eighth = 0; eighth < 8; eighth++)
          lines[64 * w + 8 * eighth + i].bytes[byte] = (guint8) (words[i] >> 8 * eighth);
    }
  }
  return lines;
}

static const CsKernelLine *
get_tile (const CsColumns *all, int panel, const CsMasks *masks)
{
  _Atomic (CsKernelLine *) *tile =
      &all->tiles[masks->offset / CS_KERNEL_BLOCK * count_panels (all) + panel];

  if (!*tile) {
    CsKernelLine *lines = make_tile (all, panel, masks->offset, masks->n_words);
    CsKernelLine *other_threads = NULL;

    if (!atomic_compare_exchange_strong (tile, &other_threads, lines))
      g_aligned_free (lines);
  }
  return *tile;
}

static void
add_up_rows (const CsColumns *all, const CsColumnList *list, const CsMasks *masks)
{
  gsize width = (gsize) list->n_panels * CS_KERNEL_PANEL;
  gsize room = 64 * masks->n_words + CS_MAX_MASKS * CS_KERNEL_SLACK;
  guint16 *tallies = cs_scratch (CS_SCRATCH_TALLIES, sizeof (guint16) * (masks->n * width + room));
  guint16 *rows[CS_MAX_MASKS + 1] = { tallies + masks->n * width };
  int first = list->first_panel * CS_KERNEL_PANEL;

  for (int i = 0; i < masks->n; i++)
    rows[i + 1] =
        rows[i] + all->kernel->list (masks->bits[i], masks->n_words, masks->sizes[i], rows[i]);
  for (int panel = 0; panel < list->n_panels; panel++) {
    const CsKernelLine *lines = get_tile (all, list->first_panel + panel, masks);

    for (int i = 0; i < masks->n; i++)
      all->kernel->add_lines (lines, rows[i], (int) (rows[i + 1] - rows[i]),
                              tallies + i * width + (gsize) panel * CS_KERNEL_PANEL);
  }
  for (int i = 0; i < masks->n; i++) {
    guint32 *restrict counts = masks->counts[i];

    for (int j = 0, n = list->n; j < n; j++)
      counts[j] += tallies[i * width + list->numbers[j] - first];
  }
}

static double
sweeping_cost (const CsColumns *all, int n_columns, double n_words)
{
  return n_columns * (1 + n_words * all->kernel->word_cost);
}

static double
adding_cost (const CsColumns *all, int n_panels, double n_words, double n_rows)
{
  return all->tiles ? all->kernel->line_cost *
                          (n_words * WORD_LINES + n_rows + n_panels * (n_rows + PANEL_LINES))
                    : G_MAXDOUBLE;
}

void
cs_cross (const CsColumns *all, const CsColumnList *list, CsMasks *masks)
{
  double sweeping = sweeping_cost (all, list->n, masks->n_words);
  CsMasks sparse = { masks->offset, masks->n_words };
  int n_dense = 0;

  for (int i = 0; i < masks->n; i++) {
    if (adding_cost (all, list->n_panels, masks->n_words, masks->sizes[i]) < sweeping) {
      sparse.bits[sparse.n] = masks->bits[i];
      sparse.sizes[sparse.n] = masks->sizes[i];
      sparse.counts[sparse.n++] = masks->counts[i];
    } else {
      masks->bits[n_dense] = masks->bits[i];
      masks->counts[n_dense++] = masks->counts[i];
    }
  }
  if (sparse.n > 0)
    add_up_rows (all, list, &sparse);
  if (n_dense > 0)
    all->kernel->cross (masks->bits, n_dense, list->columns, list->n, masks->offset, masks->n_words,
                        masks->counts);
  masks->n = 0;
}

double
cs_cross_cost (const CsColumns *all, int n_columns, double n_masks)
{
  double n_words = (double) all->n_words;

  return n_masks * MIN (sweeping_cost (all, n_columns, n_words),
                        adding_cost (all, MIN (count_panels (all), n_columns), n_words,
                                     64 * n_words / n_masks));
}
