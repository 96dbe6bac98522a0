/* A seeded generator (SplitMix64; Steele, Lea and Flood 2014) that is the same on every machine.
 * Parallel work gives each item its own stream, so results do not depend on the thread count. */
#pragma once

#include <glib.h>

#define CS_DEFAULT_SEED 1

typedef struct {
  guint64 state;
} CsRandom;

static inline guint64
cs_mix64 (guint64 z)
{
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

static inline CsRandom
cs_random_init (guint64 seed, guint64 stream)
{
  return (CsRandom){ cs_mix64 (cs_mix64 (seed + 0x9e3779b97f4a7c15U) + stream) };
}

static inline guint64
cs_random_next (CsRandom *random)
{
  return cs_mix64 (random->state += 0x9e3779b97f4a7c15U);
}

/* Uniform on [0, 1). */
static inline double
cs_random_uniform (CsRandom *random)
{
  return (double) (cs_random_next (random) >> 11) * 0x1p-53;
}

/* Uniform on 0 to `bound` - 1. */
static inline guint64
cs_random_below (CsRandom *random, guint64 bound)
{
  return (guint64) (((unsigned __int128) cs_random_next (random) * bound) >> 64);
}

static inline void
cs_random_shuffle (CsRandom *random, int *items, int n)
{
  for (int i = n - 1; i > 0; i--) {
    int j = (int) cs_random_below (random, i + 1);
    int item = items[i];

    items[i] = items[j];
    items[j] = item;
  }
}
