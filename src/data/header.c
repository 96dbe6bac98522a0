/* Each column votes. A name does not come again in its column, and is a word even above numbers. */
#include "data/header.h"

#include "data/dictionary.h"
#include "data/text.h"

#define MAX_VOTERS 48
#define MAX_ROWS 250
#define MAX_UNIT_LENGTH 12

static gboolean
same_record (const CsSplit *split, guint32 a, guint32 b)
{
  CsSpan x = cs_split_record (split, split->records[a]);
  CsSpan y = cs_split_record (split, split->records[b]);

  return x.length == y.length && memcmp (x.start, y.start, x.length) == 0;
}

/* The rows below `row`. Rare copies of it are left out: joined files repeat their header. */
static GArray *
choose_witnesses (const CsSplit *split, guint32 row)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 end = MIN (split->n_records, row + 1 + MAX_ROWS);
  guint32 n_copies = 0;

  for (guint32 r = row + 1; r < end; r++)
    n_copies += same_record (split, row, r);
  gboolean rare = 8 * n_copies < end - row;
  for (guint32 r = row + 1; r < end; r++)
    if (!rare || r == row + 1 || !same_record (split, row, r))
      g_array_append_val (rows, r);
  return rows;
}

/* Positive if `name` looks like the name of `column`, and negative if like one of its values. */
static int
vote (const CsSplit *split, const GArray *rows, guint32 column, const char *name, gboolean *numeric)
{
  g_autoptr (GString) text = g_string_new (NULL);
  CsDictionary fields = { 0 };
  guint32 n_numbers = 0;
  guint32 n_words = 0;
  guint32 n_singles = 0;
  gboolean recurs = FALSE;

  for (guint i = 0; i < rows->len; i++) {
    CsSpan field = cs_split_field (split, split->records[g_array_index (rows, guint32, i)], column);

    cs_dictionary_add (&fields, field.start, field.length, 1);
  }
  for (guint32 i = 0; i < fields.n_texts && !recurs; i++) {
    const char *field = cs_dictionary_text (&fields, i);

    cs_span_read ((CsSpan){ field, strlen (field) }, text);
    recurs = g_str_equal (text->str, name);
    n_singles += fields.counts[i] == 1;
    if (cs_text_is_number (text->str))
      n_numbers += fields.counts[i];
    else if (text->len > 0)
      n_words += fields.counts[i];
  }
  cs_dictionary_clear (&fields);

  *numeric = n_numbers > n_words;
  if (recurs)
    return -1;
  /* The share of texts seen once is the chance that a value is new (Good 1953). */
  gboolean novelty_is_rare = 3 * n_singles < rows->len;
  if (cs_text_is_number (name))
    return n_numbers > n_words ? -!novelty_is_rare : 1;
  return n_numbers > n_words || novelty_is_rare;
}

/* Whether the row is 0, 1, 2, … or 1, 2, 3, …, as programs number columns that have no names. */
static gboolean
is_numbering (const CsSplit *split, CsRecord record)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint32 first = cs_span_is_blank (cs_split_field (split, record, 0), ' ');
  guint64 previous = 0;

  for (guint32 c = first; c < record.n_fields; c++) {
    guint64 number = 0;

    cs_span_read (cs_split_field (split, record, c), text);
    if (!g_ascii_string_to_unsigned (text->str, 10, c == first ? 0 : previous + 1,
                                     c == first ? 1 : previous + 1, &number, NULL))
      return FALSE;
    previous = number;
  }
  return record.n_fields - first >= 2;
}

typedef struct {
  int n_voters;
  int n_for;
  int n_against;
  int n_new_numbers;
  int n_words;
  int n_phrases;
  int n_units; /* "-", "[cm]", "(years)", or "kg" above numbers */
} Poll;

static Poll
take_poll (const CsSplit *split, guint32 row, gboolean shifted)
{
  g_autoptr (GArray) rows = choose_witnesses (split, row);
  g_autoptr (GString) name = g_string_new (NULL);
  CsRecord record = split->records[row];
  Poll poll = { 0 };

  for (guint32 c = 0; c < record.n_fields && poll.n_voters < MAX_VOTERS; c++) {
    cs_span_read (cs_split_field (split, record, c), name);
    if (name->len == 0)
      continue;

    gboolean above_numbers = FALSE;
    int opinion = vote (split, rows, c + shifted, name->str, &above_numbers);
    gboolean is_number = cs_text_is_number (name->str);
    poll.n_voters++;
    poll.n_for += opinion > 0;
    poll.n_against += opinion < 0;
    poll.n_new_numbers += opinion == 0 && is_number;
    poll.n_words += !is_number && !g_str_equal (name->str, "?") && !g_str_equal (name->str, "NA");
    poll.n_phrases += strpbrk (name->str, " {") != NULL;
    poll.n_units += strspn (name->str, "-:=") == name->len ||
                    (strchr ("([", *name->str) && !strchr (name->str, ',')) ||
                    (above_numbers && name->len <= MAX_UNIT_LENGTH &&
                     !strpbrk (name->str, "0123456789") && !cs_text_looks_missing (name->str));
  }
  return poll;
}

CsNamesVerdict
cs_header_judge (const CsSplit *split, guint32 row, gboolean shifted)
{
  Poll poll = take_poll (split, row, shifted);

  if (poll.n_for > poll.n_against)
    return poll.n_against == 0 ? CS_NAMES_CERTAIN : CS_NAMES_LIKELY;
  if (poll.n_for == poll.n_against ||
      (poll.n_new_numbers > 0 && is_numbering (split, split->records[row])))
    return CS_NAMES_PERHAPS;
  return CS_NAMES_UNLIKELY;
}

/* A row of data must not be lost to this, so the evidence has to be overwhelming. */
gboolean
cs_header_continues (const CsSplit *split, guint32 row)
{
  Poll poll = take_poll (split, row, FALSE);

  if (poll.n_against > 0 || poll.n_for == 0 || poll.n_words < poll.n_voters)
    return FALSE;
  return (poll.n_units == poll.n_voters &&
          (poll.n_voters > 1 || split->records[row].n_fields > 2)) ||
         ((poll.n_for >= 4 || (poll.n_for == poll.n_voters && poll.n_phrases >= 2)) &&
          split->n_records > row + 20);
}
