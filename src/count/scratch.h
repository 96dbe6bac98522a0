/* Working memory for counting, kept for each thread so that the hot path never allocates. */
#pragma once

#include <glib.h>

typedef enum {
  CS_SCRATCH_MASKS,
  CS_SCRATCH_LISTS,
  CS_SCRATCH_COLUMNS,
  CS_SCRATCH_COUNTS,
  CS_SCRATCH_TALLIES,
  CS_SCRATCH_IDS,
  CS_SCRATCH_LABELS,
  CS_N_SCRATCH,
} CsScratch;

/* At least `size` bytes, aligned to 64, valid until this thread next asks for the same slot. */
gpointer cs_scratch (CsScratch slot, gsize size);
gpointer cs_scratch0 (CsScratch slot, gsize size);
