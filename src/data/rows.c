/* The threads take turns to fetch a piece of whole records, small enough for the cache. Each splits
 * its piece, and then goes down one column at a time, numbering the fields as they stand in the
 * file. Time and memory are linear, and the text is never held whole. */
#include "data/rows.h"

#include "base/error.h"
#include "data/limits.h"
#include "data/pieces.h"

#include <glib/gi18n.h>
#include <pthread.h>

#define MIN_PIECE_SIZE (128 << 10)
#define PIECE_BYTES_PER_COLUMN 256
/* The joined table, and the dataset made from it, each take about as much again. */
#define PEAK_FACTOR 2.5
/* A worker's buffers, for each byte of its piece. */
#define BUFFER_FACTOR 16
#define MEASURING_STEP (4 << 20)

typedef struct {
  CsInput *input;
  const CsDialect *dialect;
  int n_columns;
  gsize header_length;
  CsDictionary **fields; /* [worker][column] */
  guint64 budget;

  pthread_mutex_t lock; /* for the input and all below */
  GPtrArray *pieces;
  gboolean failed;
  guint64 n_lines;
  guint64 n_bytes;
  CsReading reading;
} Reader;

typedef struct {
  Reader *reader;
  int index;
  GString *fetched;
  GString *rewritten;
  CsSplit split;
  GArray *codes;
  GByteArray *packed;
  CsReading skipped;
  gsize n_bytes; /* kept since the last report */
  guint64 next_measurement;
} Worker;

static void
piece_free (gpointer data)
{
  CsPiece *piece = data;

  g_free (piece->n_texts);
  g_free (piece->codes);
  g_clear_error (&piece->error);
  g_free (piece);
}

/* Each thread takes buffers, and address space for its stack and heap, so what is free is measured
 * again as a thread starts and as the table grows. */
static gboolean
check_room (Worker *worker, gsize piece_size, GError **error)
{
  const Reader *reader = worker->reader;
  guint64 peak = (guint64) (PEAK_FACTOR * (double) reader->n_bytes);

  if (!cs_check_memory (peak, reader->budget, error))
    return FALSE;
  if (reader->n_bytes < worker->next_measurement)
    return TRUE;

  guint64 buffers = worker->next_measurement == 0 ? BUFFER_FACTOR * piece_size : 0;
  worker->next_measurement = reader->n_bytes + MEASURING_STEP;
  return cs_check_memory (peak + buffers, cs_memory_budget () + reader->n_bytes, error);
}

static gboolean
fetch (Worker *worker, CsPiece *piece)
{
  const Reader *reader = worker->reader;
  GString *text = g_string_truncate (worker->fetched, 0);
  gsize size = MAX (MIN_PIECE_SIZE, PIECE_BYTES_PER_COLUMN * reader->n_columns);

  if (reader->n_lines > CS_MAX_LINES)
    return cs_fail (&piece->error, CS_ERROR_LIMIT, _ ("It has more than the limit of %'d lines"),
                    CS_MAX_LINES);
  if (!check_room (worker, size, &piece->error))
    return FALSE;

  for (; text->len < CS_MAX_LINE_BYTES; size = MIN (text->len, CS_MAX_LINE_BYTES - text->len)) {
    if (!cs_input_read (reader->input, text, size, &piece->error))
      return FALSE;
    if (cs_input_at_end (reader->input)) {
      g_string_append_c (text, '\n');
      return TRUE;
    }

    gsize end = reader->dialect->rewrite
                    ? cs_whole_lines (text)
                    : cs_whole_records (text, reader->dialect->delimiter, &worker->split);
    if (end > 0) {
      cs_input_unread (reader->input, text->str + end, text->len - end);
      g_string_truncate (text, end);
      return TRUE;
    }
  }
  piece->error_line = 1;
  return cs_fail (
      &piece->error, CS_ERROR_LIMIT,
      _ ("A quotation mark is never closed, or the row is longer than the limit of %d MiB"),
      CS_MAX_LINE_BYTES >> 20);
}

/* Returns the offset of a field whose quotes have gone astray across lines, or -1. */
static gssize
find_stray_quote (const CsSplit *split)
{
  if (!split->quoted_breaks)
    return split->open_quote;

  g_autoptr (GString) text = g_string_new (NULL);
  for (guint32 r = 0; r < split->n_records; r++)
    for (guint32 c = 0; c < split->records[r].n_fields; c++) {
      CsSpan field = cs_split_field (split, split->records[r], c);

      if ((memchr (field.start, '\n', field.length) || memchr (field.start, '\r', field.length)) &&
          !cs_span_read (field, text))
        return field.start - split->text;
    }
  return split->open_quote;
}

static gboolean
is_blank_from (const CsSplit *split, CsRecord record, guint32 column)
{
  if (column >= record.n_fields)
    return TRUE;

  CsRecord rest = { record.first + column, record.n_fields - column };
  return cs_span_is_blank (cs_split_record (split, rest), split->delimiter);
}

/* Leaves only the rows of data in the split. */
static gboolean
sift_records (Worker *worker, gsize *bad_offset, GError **error)
{
  const Reader *reader = worker->reader;
  CsSplit *split = &worker->split;
  guint32 n_kept = 0;

  for (guint32 r = 0; r < split->n_records; r++) {
    CsRecord record = split->records[r];
    CsSpan line = cs_split_record (split, record);
    gboolean fits = record.n_fields >= (guint32) reader->dialect->n_required &&
                    is_blank_from (split, record, reader->n_columns);

    if (!g_ascii_isalnum (*line.start) && cs_span_is_blank (line, split->delimiter)) {
      worker->skipped.n_empty_rows += record.n_fields > 1;
    } else if (line.length == reader->header_length &&
               memcmp (line.start, reader->dialect->header, line.length) == 0) {
      worker->skipped.n_repeated_headers++;
    } else if (cs_span_is_comment (line) &&
               (!fits || (reader->n_columns > 2 && is_blank_from (split, record, 1)))) {
      worker->skipped.n_comment_rows++;
    } else if (fits) {
      split->records[n_kept++] = record;
    } else {
      *bad_offset = line.start - split->text;
      return cs_fail (error, CS_ERROR_INPUT,
                      ngettext ("The row has %u field, but the table has %d",
                                "The row has %u fields, but the table has %d", record.n_fields),
                      record.n_fields, reader->n_columns);
    }
  }
  split->n_records = n_kept;
  return TRUE;
}

static void
number_fields (const CsSplit *shared_split, int column, CsDictionary *fields, guint32 *codes)
{
  /* A copy, which the compiler can keep in registers. */
  const CsSplit split = *shared_split;
  CsSpan field = cs_split_field (&split, split.records[0], column);

  codes[0] = cs_dictionary_add (fields, field.start, field.length, 1);
  for (guint32 r = 1; r < split.n_records; r++) {
    field = cs_split_field (&split, split.records[r], column);
    codes[r] = cs_dictionary_count (fields, field.start, field.length);
  }
}

static gsize
packed_size (guint32 n_rows, guint32 n_texts)
{
  return ((gsize) n_rows * cs_code_width (n_texts) + 3) & ~(gsize) 3;
}

static void
code_columns (Worker *worker, CsPiece *piece)
{
  Reader *reader = worker->reader;
  guint32 n_rows = piece->n_rows = worker->split.n_records;
  guint32 *codes = (guint32 *) g_array_set_size (worker->codes, n_rows)->data;
  gsize size = 0;

  if (!reader->fields[worker->index])
    reader->fields[worker->index] = g_new0 (CsDictionary, reader->n_columns);
  piece->n_texts = g_new (guint32, reader->n_columns);
  g_byte_array_set_size (worker->packed, (gsize) n_rows * reader->n_columns * sizeof *codes);
  for (int c = 0; c < reader->n_columns; c++) {
    CsDictionary *fields = &reader->fields[worker->index][c];
    guint8 *packed = worker->packed->data + size;

    worker->n_bytes -= cs_dictionary_bytes (fields);
    number_fields (&worker->split, c, fields, codes);
    worker->n_bytes += cs_dictionary_bytes (fields);

    int width = cs_code_width (fields->n_texts);
    for (guint32 r = 0; r < n_rows; r++)
      cs_codes_set (packed, width, r, codes[r]);
    piece->n_texts[c] = fields->n_texts;
    size += packed_size (n_rows, fields->n_texts);
  }

  /* The codes follow their pointers in one block. */
  gsize pointers_size = reader->n_columns * sizeof *piece->codes;
  piece->codes = g_malloc (pointers_size + size);
  guint8 *next = memcpy (piece->codes + reader->n_columns, worker->packed->data, size);
  for (int c = 0; c < reader->n_columns; c++) {
    piece->codes[c] = next;
    next += packed_size (n_rows, piece->n_texts[c]);
  }
  worker->n_bytes += pointers_size + size;
}

static gboolean
check_piece (Worker *worker, GString *text, gsize *bad_offset, GError **error)
{
  if (!worker->split.plain && !cs_check_utf8 (text, text->len, bad_offset, error))
    return FALSE;

  gssize stray = find_stray_quote (&worker->split);
  if (stray >= 0) {
    *bad_offset = stray;
    return cs_fail (error, CS_ERROR_INPUT, _ ("A quotation mark is never closed"));
  }
  return sift_records (worker, bad_offset, error);
}

static void
parse (Worker *worker, CsPiece *piece)
{
  const CsDialect *dialect = worker->reader->dialect;
  GString *text = dialect->rewrite ? worker->rewritten : worker->fetched;
  gsize bad_offset = 0;

  if (dialect->rewrite && !cs_dialect_rewrite (dialect, worker->fetched, text, &piece->error)) {
    piece->error_line = cs_count_lines (text, text->len) + 1;
    return;
  }
  cs_split (&worker->split, text, dialect->delimiter);
  piece->n_lines = worker->split.n_lines;
  if (!check_piece (worker, text, &bad_offset, &piece->error))
    piece->error_line = cs_count_lines (text, bad_offset) + 1;
  else if (worker->split.n_records > 0)
    code_columns (worker, piece);
}

/* Reports on `done` (nullable), and returns the next piece or NULL. */
static CsPiece *
take_turn (Worker *worker, const CsPiece *done)
{
  Reader *reader = worker->reader;
  CsPiece *piece = NULL;

  pthread_mutex_lock (&reader->lock);
  if (done) {
    reader->failed = reader->failed || done->error;
    reader->n_lines += done->n_lines;
    reader->n_bytes += worker->n_bytes;
    reader->reading.n_empty_rows += worker->skipped.n_empty_rows;
    reader->reading.n_comment_rows += worker->skipped.n_comment_rows;
    reader->reading.n_repeated_headers += worker->skipped.n_repeated_headers;
    worker->skipped = (CsReading){ 0 };
    worker->n_bytes = 0;
  }
  if (!reader->failed && !cs_input_at_end (reader->input)) {
    piece = g_new0 (CsPiece, 1);
    piece->worker = worker->index;
    g_ptr_array_add (reader->pieces, piece);
    reader->failed = !fetch (worker, piece);
    if (reader->failed)
      piece = NULL;
  }
  pthread_mutex_unlock (&reader->lock);
  return piece;
}

static void
work (gsize index, int thread, gpointer reader)
{
  g_autoptr (GString) fetched = g_string_new (NULL);
  g_autoptr (GString) rewritten = g_string_new (NULL);
  g_autoptr (GArray) codes = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  Worker worker = { reader, (int) index, fetched, rewritten, .codes = codes, .packed = packed };

  for (CsPiece *piece = NULL; (piece = take_turn (&worker, piece));)
    parse (&worker, piece);
  cs_split_clear (&worker.split);
}

/* Reports the error that comes first in the file, whichever thread was first to meet one. */
static gboolean
check_pieces (const GPtrArray *pieces, guint64 line, GError **error)
{
  for (guint p = 0; p < pieces->len; p++) {
    CsPiece *piece = pieces->pdata[p];

    if (piece->error) {
      g_propagate_error (error, g_steal_pointer (&piece->error));
      return piece->error_line > 0 && cs_fail_at_line (error, line + piece->error_line);
    }
    line += piece->n_lines;
  }
  return TRUE;
}

CsTable *
cs_rows_read (CsInput *input, const CsDialect *dialect, guint64 n_lines_above, CsJob *job,
              GError **error)
{
  int n_workers = cs_job_get_threads (job);
  g_autofree CsDictionary **fields = g_new0 (CsDictionary *, n_workers);
  g_autoptr (GPtrArray) pieces = g_ptr_array_new_with_free_func (piece_free);
  Reader reader = { .input = input,
                    .dialect = dialect,
                    .n_columns = (int) dialect->names->len,
                    .header_length = dialect->header ? strlen (dialect->header) : 0,
                    .fields = fields,
                    .budget = cs_memory_budget (),
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .pieces = pieces,
                    .reading = dialect->reading };
  CsTable *table = NULL;

  cs_job_parallel (job, n_workers, work, &reader);
  if (cs_job_check (job, error) && check_pieces (pieces, n_lines_above, error))
    table = cs_pieces_join (pieces, fields, n_workers, reader.n_columns, job, error);

  for (int w = 0; w < n_workers; w++) {
    for (int c = 0; fields[w] && c < reader.n_columns; c++)
      cs_dictionary_clear (&fields[w][c]);
    g_free (fields[w]);
  }
  if (!table)
    return NULL;
  table->reading = reader.reading;
  for (int c = 0; c < table->n_columns; c++)
    table->columns[c].name = g_strdup (dialect->names->pdata[c]);
  return table;
}
