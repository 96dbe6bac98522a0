/* A cache from 128-bit keys to 64-bit values that threads share without locks. It grows with use up
 * to a bound, and then forgets old entries. */
#pragma once

#include "base/random.h"

/* A set's key is the sum of its members' keys, so their order does not matter. */
typedef struct {
  guint64 low;
  guint64 high;
} CsKey;

static inline CsKey
cs_key_add (CsKey key, guint64 member)
{
  return (CsKey){ key.low + cs_mix64 (2 * member + 0x9e3779b97f4a7c15U),
                  key.high + cs_mix64 (~member * 0xd1342543de82ef95U) };
}

typedef struct _CsMemo CsMemo;

/* At its largest it takes 64 MiB. */
CsMemo *cs_memo_new (void);
void cs_memo_free (CsMemo *memo);

gboolean cs_memo_find (const CsMemo *memo, CsKey key, gint64 *value);
/* One key must always be given the same value, and must have a member. */
void cs_memo_store (CsMemo *memo, CsKey key, gint64 value);
