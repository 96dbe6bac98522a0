/* Sets of small integers as arrays of 64-bit words. */
#pragma once

#include <glib.h>

static inline int
cs_bits_words (int n_bits)
{
  return (n_bits + 63) / 64;
}

static inline gboolean
cs_bits_has (const guint64 *bits, int i)
{
  return (bits[i >> 6] >> (i & 63)) & 1;
}

static inline void
cs_bits_add (guint64 *bits, int i)
{
  bits[i >> 6] |= (guint64) 1 << (i & 63);
}

static inline void
cs_bits_remove (guint64 *bits, int i)
{
  bits[i >> 6] &= ~((guint64) 1 << (i & 63));
}

static inline int
cs_bits_count (const guint64 *bits, int n_words)
{
  int count = 0;

  for (int w = 0; w < n_words; w++)
    for (guint64 word = bits[w]; word; word &= word - 1)
      count++;
  return count;
}

/* The least member that is at least `from`, or -1. */
static inline int
cs_bits_next (const guint64 *bits, int n_words, int from)
{
  guint64 mask = ~(guint64) 0 << (from & 63);

  for (int w = from >> 6; w < n_words; w++, mask = ~(guint64) 0)
    if (bits[w] & mask)
      return w * 64 + __builtin_ctzll (bits[w] & mask);
  return -1;
}

#define CS_BITS_FOREACH(i, bits, n_words)                                                          \
  for (int i = cs_bits_next (bits, n_words, 0); i >= 0; i = cs_bits_next (bits, n_words, i + 1))
