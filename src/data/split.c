/* Text is classified 64 bytes at a time into bit masks, and the quoted stretches come from a prefix
 * XOR of the quotes (Langdale and Lemire, "Parsing gigabytes of JSON per second", 2019). */
#include "data/split.h"

#include "data/text.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define BLOCK 64

typedef struct {
  guint64 delimiters;
  guint64 breaks;
  guint64 quotes;
  gboolean unusual; /* it has a NUL, or a byte outside ASCII */
} Block;

static inline Block
classify (const char *text, char delimiter)
{
  Block block = { 0 };

#ifdef __SSE2__
  __m128i unusual = _mm_setzero_si128 ();

  for (int i = 0; i < BLOCK; i += 16) {
    __m128i bytes = _mm_loadu_si128 ((const __m128i *) (text + i));
    __m128i delimiters = _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 (delimiter));
    __m128i quotes = _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('"'));
    __m128i breaks = _mm_or_si128 (_mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('\n')),
                                   _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('\r')));

    block.delimiters |= (guint64) _mm_movemask_epi8 (delimiters) << i;
    block.quotes |= (guint64) _mm_movemask_epi8 (quotes) << i;
    block.breaks |= (guint64) _mm_movemask_epi8 (breaks) << i;
    unusual = _mm_or_si128 (unusual, _mm_cmplt_epi8 (bytes, _mm_set1_epi8 (1)));
  }
  block.unusual = _mm_movemask_epi8 (unusual) != 0;
#else
  for (int i = 0; i < BLOCK; i++) {
    block.delimiters |= (guint64) (text[i] == delimiter) << i;
    block.quotes |= (guint64) (text[i] == '"') << i;
    block.breaks |= (guint64) (text[i] == '\n' || text[i] == '\r') << i;
    block.unusual |= (gint8) text[i] < 1;
  }
#endif
  return block;
}

static inline gboolean
is_break (char c)
{
  return c == '\n' || c == '\r';
}

/* Whether the character at `c` ends a line, counting CR LF once. */
static inline gboolean
ends_line (const char *c)
{
  return *c == '\n' || (*c == '\r' && c[1] != '\n');
}

static gboolean
starts_field (const char *text, gsize at, char delimiter)
{
  while (at > 0 && text[at - 1] == ' ')
    at--;
  return at == 0 || text[at - 1] == delimiter || is_break (text[at - 1]);
}

/* What one block hands to the next. */
typedef struct {
  guint64 inside;      /* all ones within quotes */
  guint64 after_quote; /* 1 after a quote that was not ordinary */
} Carry;

static inline guint64
quoted_stretches (const char *text, gsize base, char delimiter, Block block, Carry *carry)
{
  guint64 may_open = (block.delimiters | block.breaks) << 1 | carry->after_quote;

  for (;;) {
    guint64 inside = block.quotes;

    for (int shift = 1; shift < BLOCK; shift *= 2)
      inside ^= inside << shift;
    inside ^= carry->inside;

    guint64 doubtful = block.quotes & inside & ~(may_open | block.quotes << 1);
    if (!doubtful) {
      *carry = (Carry){ -(inside >> 63), block.quotes >> 63 };
      return inside;
    }
    if (starts_field (text, base + __builtin_ctzll (doubtful), delimiter))
      may_open |= doubtful & -doubtful;
    else
      block.quotes ^= doubtful & -doubtful;
  }
}

static void
prepare (CsSplit *split, GString *text, char delimiter)
{
  gsize length = text->len;

  g_string_set_size (text, length + BLOCK);
  memset (text->str + length, '.', BLOCK);
  text->len = length;
  if (split->capacity < length + BLOCK) {
    cs_split_clear (split);
    split->capacity = length + length / 8 + BLOCK;
    split->starts = g_new (guint32, split->capacity);
    split->records = g_new (CsRecord, split->capacity / 2);
  }
  *split = (CsSplit){ .text = text->str,
                      .delimiter = delimiter,
                      .starts = split->starts,
                      .records = split->records,
                      .capacity = split->capacity };
  split->starts[0] = 0;
}

void
cs_split (CsSplit *split, GString *text, char delimiter)
{
  prepare (split, text, delimiter);

  const char *bytes = text->str;
  guint32 *starts = split->starts;
  guint32 *next = starts + 1;
  guint32 first = 0;
  gboolean unusual = FALSE;
  Carry carry = { 0 };

  for (guint32 base = 0, length = text->len; base < length; base += BLOCK) {
    Block block = classify (bytes + base, delimiter);
    guint64 inside = carry.inside;

    unusual |= block.unusual;
    if (block.quotes)
      inside = quoted_stretches (bytes, base, delimiter, block, &carry);
    else
      carry.after_quote = 0;

    guint64 ends = (block.delimiters | block.breaks) & ~inside;
    for (guint64 breaks = block.breaks; breaks; breaks &= breaks - 1) {
      guint64 bit = breaks & -breaks;
      guint32 at = base + __builtin_ctzll (bit);

      split->n_lines += ends_line (bytes + at);
      if (bit & inside) {
        split->quoted_breaks = TRUE;
        continue;
      }
      for (guint64 before = ends & (bit | (bit - 1)); before; before &= before - 1)
        *next++ = base + __builtin_ctzll (before) + 1;
      ends &= ~(bit | (bit - 1));

      guint32 after = next - starts - 1;
      if (at > starts[first])
        split->records[split->n_records++] = (CsRecord){ first, after - first };
      first = after;
    }
    for (; ends; ends &= ends - 1)
      *next++ = base + __builtin_ctzll (ends) + 1;
  }
  text->str[text->len] = '\0';
  split->end = starts[first];
  split->plain = !unusual;
  split->open_quote = carry.inside ? (gssize) next[-1] : -1;
}

void
cs_split_clear (CsSplit *split)
{
  g_free (split->starts);
  g_free (split->records);
  *split = (CsSplit){ 0 };
}

gsize
cs_whole_lines (const GString *text)
{
  gsize end = text->len;

  /* The LF of a last CR may be yet to come. */
  if (end > 0 && text->str[end - 1] == '\r')
    end--;
  while (end > 0 && !is_break (text->str[end - 1]))
    end--;
  return end;
}

gsize
cs_whole_records (GString *text, char delimiter, CsSplit *scratch)
{
  gsize end = cs_whole_lines (text);
  const char *quote = memrchr (text->str, '"', end);

  /* A lone quote in the middle of a field either closes it or is ordinary. */
  if (!quote || (!starts_field (text->str, quote - text->str, delimiter) && quote[-1] != '"'))
    return end;

  g_autoptr (GString) lines = g_string_new_len (text->str, (gssize) end);
  cs_split (scratch, lines, delimiter);
  return scratch->end;
}

CsSpan
cs_next_line (const GString *text, gsize *at)
{
  gsize start = *at;
  gsize end = start;

  while (end < text->len && !is_break (text->str[end]))
    end++;
  *at = end == text->len ? end : ends_line (text->str + end) ? end + 1 : end + 2;
  return (CsSpan){ text->str + start, end - start };
}

guint32
cs_count_lines (const GString *text, gsize offset)
{
  guint32 n = 0;

  for (gsize at = 0; at < offset; at++)
    n += ends_line (text->str + at);
  return n;
}

gboolean
cs_span_is_blank (CsSpan span, char delimiter)
{
  for (gsize i = 0; i < span.length; i++) {
    char c = span.start[i];

    if (c == '"' && i + 1 < span.length && span.start[i + 1] == '"' &&
        starts_field (span.start, i, delimiter))
      i++;
    else if (c != ' ' && c != '\t' && c != delimiter)
      return FALSE;
  }
  return TRUE;
}

static gboolean
unquote (CsSpan field, GString *text)
{
  const char *end = field.start + field.length;

  for (const char *c = field.start + 1; c < end; c++) {
    if (*c == '"' && (++c == end || *c != '"'))
      return cs_span_is_blank ((CsSpan){ c, end - c }, ' ');
    g_string_append_c (text, *c);
  }
  return FALSE;
}

gboolean
cs_span_read (CsSpan field, GString *text)
{
  while (field.length > 0 && *field.start == ' ')
    field = (CsSpan){ field.start + 1, field.length - 1 };

  gboolean quoted = field.length > 0 && *field.start == '"';
  gboolean unquoted = quoted && unquote (field, g_string_truncate (text, 0));
  if (!unquoted)
    g_string_append_len (g_string_truncate (text, 0), field.start, (gssize) field.length);
  cs_text_tidy (text);
  return quoted == unquoted;
}
