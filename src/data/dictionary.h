/* The distinct texts of a column, numbered from 0 in order of arrival, with a count for each.
 * A zeroed struct is an empty dictionary. No text contains a NUL. */
#pragma once

#include <glib.h>

/* A text of up to 15 bytes is its own key, padded with zeros, so that most cells are looked up by
 * comparing two words. The key of a longer one is its offset in `long_texts` and a marked hash. */
typedef union {
  guint64 words[2];
  char text[16];
} CsTextKey;

typedef struct {
  guint32 n_texts;
  guint32 *counts;

  /* Private. */
  guint32 capacity;
  CsTextKey *keys;
  GString *long_texts;
  guint32 *slots; /* a text's number + 1, or 0 */
  guint32 slot_mask;
  guint64 seed;
} CsDictionary;

void cs_dictionary_clear (CsDictionary *dictionary);

/* Adds `count` to the count of `text`, and returns its number. */
guint32 cs_dictionary_add (CsDictionary *dictionary, const char *text, gsize length, guint32 count);
/* Makes room for `n_texts` in all, which must be no fewer than it has. */
void cs_dictionary_reserve (CsDictionary *dictionary, guint32 n_texts);
/* Frees what only adding needs. */
void cs_dictionary_freeze (CsDictionary *dictionary);
gsize cs_dictionary_bytes (const CsDictionary *dictionary);

static inline const char *
cs_dictionary_text (const CsDictionary *dictionary, guint32 number)
{
  const CsTextKey *key = &dictionary->keys[number];

  return key->text[15] ? dictionary->long_texts->str + key->words[0] : key->text;
}

static inline guint64
cs_dictionary_hash (guint64 a, guint64 b, guint64 seed)
{
  unsigned __int128 product = (unsigned __int128) (a ^ seed) * (b ^ 0xe7037ed1a0b428dbU);

  return (guint64) (product >> 64) ^ (guint64) product;
}

/* cs_dictionary_add() with a count of 1, for a dictionary that is not empty and a text that is
 * followed by enough memory to read 16 bytes. */
static inline guint32
cs_dictionary_count (CsDictionary *dictionary, const char *text, gsize length)
{
  static const gint8 masks[32] = { -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1 };

  if (G_LIKELY (length < sizeof (CsTextKey))) {
    guint64 words[2];
    guint64 mask[2];

    memcpy (words, text, sizeof words);
    memcpy (mask, masks + 16 - length, sizeof mask);
    guint64 a = words[0] & mask[0];
    guint64 b = words[1] & mask[1];
    guint32 slot =
        dictionary->slots[cs_dictionary_hash (a, b, dictionary->seed) & dictionary->slot_mask];
    if (G_LIKELY (slot && dictionary->keys[slot - 1].words[0] == a &&
                  dictionary->keys[slot - 1].words[1] == b)) {
      dictionary->counts[slot - 1]++;
      return slot - 1;
    }
  }
  return cs_dictionary_add (dictionary, text, length, 1);
}
