/* AND and popcount over bitsets, in one version for each instruction set. */
#pragma once

#include <glib.h>

/* Bitsets are aligned to this many words, and padded to a multiple of it. */
#define CS_KERNEL_ALIGNMENT 8
/* The most words in one call. It keeps masks in the first-level cache and counts in 16 bits. */
#define CS_KERNEL_BLOCK 256

/* One row of a panel of columns. Column c is bit c / 32 of byte c % 32. */
#define CS_KERNEL_LINE 32
#define CS_KERNEL_PANEL (8 * CS_KERNEL_LINE)
typedef struct {
  guint8 bytes[CS_KERNEL_LINE];
} CsKernelLine;

/* A list of rows needs this much room past its end. */
#define CS_KERNEL_SLACK 64

typedef struct {
  const char *name;
  double word_cost; /* roughly, in nanoseconds */
  double line_cost;

  /* Sets bit i of `bits` when values[i] is `state`, for 64 × `n_words` values. */
  void (*select) (const guint8 *values, guint8 state, int n_words, guint64 *bits);
  /* Stores a AND b and returns its count. */
  guint32 (*intersect) (const guint64 *a, const guint64 *b, int n_words, guint64 *both);
  /* Adds the count of masks[i] AND (columns[j] + offset) to counts[i][j]. */
  void (*cross) (const guint64 *const *masks, int n_masks, const guint64 *const *columns,
                 int n_columns, gsize offset, int n_words, guint32 *const *counts);
  /* Lists the `size` set bits of `mask`, and then 64 × `n_words` until the length, which it
   * returns, is a multiple of 16. */
  int (*list) (const guint64 *mask, int n_words, guint32 size, guint16 *rows);
  /* Sets counts[c] to the number of the listed `lines` that have column c. */
  void (*add_lines) (const CsKernelLine *lines, const guint16 *rows, int n_rows, guint16 *counts);
} CsKernel;

/* Those that this processor can run, fastest first, NULL-terminated. */
const CsKernel *const *cs_kernels (void);

/* The fastest, or the one that $CLIQUESCOPE_KERNEL names: avx512, avx2 or portable. */
const CsKernel *cs_kernel_choose (void);
