/* Finds the fields and records of delimited text (RFC 4180, with any line ends). A quote opens a
 * quoted field only as its first character after any spaces; elsewhere it is ordinary. */
#pragma once

#include <glib.h>

typedef struct {
  const char *start;
  gsize length;
} CsSpan;

typedef struct {
  guint32 first; /* its first field */
  guint32 n_fields;
} CsRecord;

/* A zeroed struct is ready for use, and may be used again. */
typedef struct {
  const char *text;
  char delimiter;
  guint32 *starts;   /* of each field, and of the one that would follow the last */
  CsRecord *records; /* those that a line end completes; wholly empty lines are not among them */
  guint32 n_records;
  guint32 end;            /* just after the last line end outside quotes */
  guint32 n_lines;        /* line ends, quoted ones included */
  gboolean plain;         /* only ASCII, and no NUL */
  gboolean quoted_breaks; /* a quoted field holds a line end */
  gssize open_quote;      /* the start of a last field whose quote is not closed, or -1 */
  gsize capacity;
} CsSplit;

/* Pads the memory of `text`, so that a few bytes past any field may be read. The split refers to
 * `text` until that changes. */
void cs_split (CsSplit *split, GString *text, char delimiter);
void cs_split_clear (CsSplit *split);

/* The length of the whole lines at the start of `text`, with no regard for quotes. */
gsize cs_whole_lines (const GString *text);
/* The length of its whole records. May use `scratch`. */
gsize cs_whole_records (GString *text, char delimiter, CsSplit *scratch);
/* The line that starts at `*at`, without its end. Moves `*at` to the next. */
CsSpan cs_next_line (const GString *text, gsize *at);
/* The number of line ends before `offset`. */
guint32 cs_count_lines (const GString *text, gsize offset);

static inline CsSpan
cs_split_field (const CsSplit *split, CsRecord record, guint32 column)
{
  const guint32 *start = split->starts + record.first + column;

  if (G_UNLIKELY (column >= record.n_fields))
    return (CsSpan){ split->text, 0 };
  return (CsSpan){ split->text + start[0], start[1] - start[0] - 1 };
}

static inline CsSpan
cs_split_record (const CsSplit *split, CsRecord record)
{
  const guint32 *start = split->starts + record.first;

  return (CsSpan){ split->text + start[0], start[record.n_fields] - start[0] - 1 };
}

/* Whether a row that is not empty starts like a comment, or like the fence around pasted text. */
static inline gboolean
cs_span_is_comment (CsSpan line)
{
  return *line.start == '#' || (line.length >= 3 && memcmp (line.start, "```", 3) == 0);
}

/* Whether `span` holds only spaces, empty quotes and `delimiter`. */
gboolean cs_span_is_blank (CsSpan span, char delimiter);
/* Sets `text` to what the field says, tidied. Returns FALSE, and keeps the quotes, where text
 * follows the closing quote. */
gboolean cs_span_read (CsSpan field, GString *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsSplit, cs_split_clear)
