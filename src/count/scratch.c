#include "count/scratch.h"

typedef struct {
  gpointer memory;
  gsize size;
} Buffer;

static void
buffers_free (gpointer data)
{
  Buffer *buffers = data;

  for (int slot = 0; slot < CS_N_SCRATCH; slot++)
    g_aligned_free (buffers[slot].memory);
  g_free (buffers);
}

static GPrivate thread_buffers = G_PRIVATE_INIT (buffers_free);

gpointer
cs_scratch (CsScratch slot, gsize size)
{
  Buffer *buffers = g_private_get (&thread_buffers);

  if (!buffers) {
    buffers = g_new0 (Buffer, CS_N_SCRATCH);
    g_private_set (&thread_buffers, buffers);
  }

  Buffer *buffer = &buffers[slot];
  if (buffer->size <= size) {
    g_aligned_free (buffer->memory);
    buffer->size = size + size / 2 + 1024;
    buffer->memory = g_aligned_alloc (buffer->size, 1, 64);
  }
  return buffer->memory;
}

gpointer
cs_scratch0 (CsScratch slot, gsize size)
{
  return memset (cs_scratch (slot, size), 0, size);
}
