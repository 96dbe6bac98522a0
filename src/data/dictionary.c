#include "data/dictionary.h"

#include "base/random.h"

#define LONG_MARK 0xff000000000000ffU
#define FEW_TEXTS 16
#define MAX_RESEEDS 8

void
cs_dictionary_clear (CsDictionary *dictionary)
{
  g_free (dictionary->counts);
  g_free (dictionary->keys);
  g_free (dictionary->slots);
  if (dictionary->long_texts)
    g_string_free (dictionary->long_texts, TRUE);
  *dictionary = (CsDictionary){ 0 };
}

static CsTextKey
make_key (const char *text, gsize length)
{
  CsTextKey key = { 0 };
  guint64 hash = length;
  guint64 word;

  if (length < sizeof key) {
    memcpy (key.text, text, length);
    return key;
  }
  for (gsize at = 0; at < length; at += sizeof word) {
    memcpy (&word, text + MIN (at, length - sizeof word), sizeof word);
    hash = cs_mix64 (hash ^ word);
  }
  key.words[1] = hash | LONG_MARK;
  return key;
}

static guint32
home_slot (const CsDictionary *dictionary, const CsTextKey *key)
{
  return cs_dictionary_hash (key->text[15] ? 0 : key->words[0], key->words[1], dictionary->seed) &
         dictionary->slot_mask;
}

/* Fills the slots anew, and returns whether every text found its own slot free. */
static gboolean
place_all (CsDictionary *dictionary)
{
  gboolean perfect = TRUE;

  dictionary->seed = cs_mix64 (dictionary->seed + 1);
  memset (dictionary->slots, 0, (dictionary->slot_mask + (gsize) 1) * sizeof (guint32));
  for (guint32 i = 0; i < dictionary->n_texts; i++) {
    guint32 at = home_slot (dictionary, &dictionary->keys[i]);

    for (; dictionary->slots[at]; at = (at + 1) & dictionary->slot_mask)
      perfect = FALSE;
    dictionary->slots[at] = i + 1;
  }
  return perfect;
}

/* A collision among the few states of a variable would cost a wrong guess of the processor on a
 * good part of all cells, so small dictionaries look for a seed without one. */
static void
rehash (CsDictionary *dictionary)
{
  for (int i = 0; !place_all (dictionary) && dictionary->n_texts <= FEW_TEXTS && i < MAX_RESEEDS;)
    i++;
}

void
cs_dictionary_reserve (CsDictionary *dictionary, guint32 n_texts)
{
  guint32 capacity = 1U << g_bit_storage (MAX (n_texts, 4) - 1);
  guint32 n_slots = MAX (2 * capacity, 8 * MIN (capacity, 256));

  dictionary->capacity = capacity;
  dictionary->keys = g_renew (CsTextKey, dictionary->keys, capacity);
  dictionary->counts = g_renew (guint32, dictionary->counts, capacity);
  g_free (dictionary->slots);
  dictionary->slots = g_new (guint32, n_slots);
  dictionary->slot_mask = n_slots - 1;
  rehash (dictionary);
}

static gboolean
matches (const CsDictionary *dictionary, guint32 number, const CsTextKey *key, const char *text,
         gsize length)
{
  const CsTextKey *other = &dictionary->keys[number];

  if (other->words[1] != key->words[1])
    return FALSE;
  if (!key->text[15])
    return other->words[0] == key->words[0];

  const char *stored = cs_dictionary_text (dictionary, number);
  return strncmp (stored, text, length) == 0 && stored[length] == '\0';
}

guint32
cs_dictionary_add (CsDictionary *dictionary, const char *text, gsize length, guint32 count)
{
  CsTextKey key = make_key (text, length);

  if (dictionary->n_texts == dictionary->capacity)
    cs_dictionary_reserve (dictionary, dictionary->n_texts + 1);

  guint32 home = home_slot (dictionary, &key);
  guint32 at = home;
  for (; dictionary->slots[at]; at = (at + 1) & dictionary->slot_mask) {
    guint32 number = dictionary->slots[at] - 1;

    if (matches (dictionary, number, &key, text, length)) {
      dictionary->counts[number] += count;
      return number;
    }
  }

  if (key.text[15]) {
    if (!dictionary->long_texts)
      dictionary->long_texts = g_string_new (NULL);
    key.words[0] = dictionary->long_texts->len;
    g_string_append_len (dictionary->long_texts, text, (gssize) length);
    g_string_append_c (dictionary->long_texts, '\0');
  }
  guint32 number = dictionary->n_texts++;
  dictionary->keys[number] = key;
  dictionary->counts[number] = count;
  dictionary->slots[at] = number + 1;
  if (at != home && dictionary->n_texts <= FEW_TEXTS)
    rehash (dictionary);
  return number;
}

void
cs_dictionary_freeze (CsDictionary *dictionary)
{
  g_clear_pointer (&dictionary->slots, g_free);
  dictionary->capacity = dictionary->n_texts;
  dictionary->keys = g_renew (CsTextKey, dictionary->keys, dictionary->n_texts);
  dictionary->counts = g_renew (guint32, dictionary->counts, dictionary->n_texts);
}

gsize
cs_dictionary_bytes (const CsDictionary *dictionary)
{
  return dictionary->capacity * (sizeof (CsTextKey) + sizeof (guint32)) +
         (dictionary->slots ? dictionary->slot_mask * sizeof (guint32) : 0) +
         (dictionary->long_texts ? dictionary->long_texts->allocated_len : 0);
}
