#include "count/memo.h"

#include <stdatomic.h>

#define FIRST_SIZE (1 << 9)
#define LAST_SIZE (1 << 21)
#define GROWTH 4
#define PROBES 4

#define LOAD(field) atomic_load_explicit (&(field), memory_order_relaxed)
#define STORE(field, value) atomic_store_explicit (&(field), value, memory_order_relaxed)

/* `check` is the key's high word XOR the value, so a half-written entry matches no key. */
typedef struct {
  _Atomic guint64 low;
  _Atomic guint64 check;
  _Atomic guint64 value;
} Entry;

typedef struct Table {
  struct Table *outgrown; /* other threads may still be reading it */
  gsize size;
  Entry entries[];
} Table;

struct _CsMemo {
  _Atomic (Table *) table;
  char own_cache_line[64];
  atomic_size_t n_stored;
};

static Table *
table_new (gsize size, Table *outgrown)
{
  Table *table = g_malloc0 (sizeof (Table) + (size + PROBES) * sizeof (Entry));

  table->size = size;
  table->outgrown = outgrown;
  return table;
}

static void
table_put (Table *table, guint64 low, guint64 check, guint64 value)
{
  Entry *entries = &table->entries[low & (table->size - 1)];
  Entry *entry = &entries[check % PROBES];

  for (int i = PROBES - 1; i >= 0; i--)
    if (LOAD (entries[i].low) == 0)
      entry = &entries[i];
  STORE (entry->low, low);
  STORE (entry->check, check);
  STORE (entry->value, value);
}

CsMemo *
cs_memo_new (void)
{
  CsMemo *memo = g_new0 (CsMemo, 1);

  memo->table = table_new (FIRST_SIZE, NULL);
  return memo;
}

void
cs_memo_free (CsMemo *memo)
{
  for (Table *table = memo->table, *next; table; table = next) {
    next = table->outgrown;
    g_free (table);
  }
  g_free (memo);
}

gboolean
cs_memo_find (const CsMemo *memo, CsKey key, gint64 *value)
{
  Table *table = memo->table;
  Entry *entries = &table->entries[key.low & (table->size - 1)];

  for (int i = 0; i < PROBES; i++) {
    if (LOAD (entries[i].low) != key.low)
      continue;
    guint64 found = LOAD (entries[i].value);
    if ((LOAD (entries[i].check) ^ found) == key.high) {
      *value = (gint64) found;
      return TRUE;
    }
  }
  return FALSE;
}

void
cs_memo_store (CsMemo *memo, CsKey key, gint64 value)
{
  Table *table = memo->table;

  table_put (table, key.low, key.high ^ (guint64) value, value);
  /* The count passes each size once, so one thread alone makes the next table. */
  if (table->size == LAST_SIZE || ++memo->n_stored != table->size / 2)
    return;

  Table *larger = table_new (table->size * GROWTH, table);
  for (gsize i = 0; i < table->size + PROBES; i++) {
    Entry *entry = &table->entries[i];

    if (LOAD (entry->low) != 0)
      table_put (larger, LOAD (entry->low), LOAD (entry->check), LOAD (entry->value));
  }
  memo->table = larger;
  memo->n_stored = table->size / 2;
}
