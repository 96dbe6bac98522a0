/* The cells of a file as text, column by column, before any column is given a role. A table is
 * filled by its reader and never changes once shared. */
#pragma once

#include "data/dataset.h"
#include "data/dictionary.h"

typedef enum {
  CS_TABLE_TEXT,
  CS_TABLE_ARFF,
  CS_TABLE_WORKBOOK,
  CS_TABLE_MADE, /* by a program: its texts are in their own order, and need not all occur */
} CsTableFormat;

/* How the table lay in its file, and what was left out. */
typedef struct {
  CsTableFormat format;
  char delimiter;
  gboolean has_header;
  gboolean header_in_doubt;
  gboolean has_subheader;
  int first_line;
  int n_title_lines;
  int n_empty_rows;
  int n_comment_rows;
  int n_repeated_headers;
  int n_footer_rows;
  int n_margin_rows;
  int n_empty_columns;
  int n_renamed_columns;
  GStrv sheets; /* NULL unless it was a workbook */
  int sheet;
} CsReading;

typedef struct {
  char *name;           /* unique in the table */
  gboolean unnamed;     /* the name is made up */
  gboolean categorical; /* the file says so */
  CsDictionary texts;   /* the counts are rows, and may be 0 */
  int width;            /* the bytes of a code */
  void *codes;          /* for each row, the number of its text */
} CsColumn;

typedef struct {
  gsize n_rows;
  int n_columns;
  CsColumn *columns;
  CsReading reading;
  CsDataset *lender; /* private: the dataset whose columns serve as codes */
} CsTable;

/* The columns are zeroed. */
CsTable *cs_table_new (int n_columns, gsize n_rows);
/* The weights become a last column. Takes a reference to `dataset`. */
CsTable *cs_table_new_from_dataset (CsDataset *dataset);
CsTable *cs_table_ref (CsTable *table);
void cs_table_unref (CsTable *table);

/* Drops the columns with neither name nor text, and makes the names unique. */
void cs_table_settle_names (CsTable *table);
/* Returns -1 when there is none. */
int cs_table_find (const CsTable *table, const char *name);

/* Sets the counts of the column's texts from its codes. */
void cs_column_count_texts (CsColumn *column, gsize n_rows);

/* A dataset that keeps a reference to `table`, and whose columns are yet to be set. */
CsDataset *cs_table_new_dataset (CsTable *table, CsDomain *domain, gsize n_rows);
/* Takes `recoded` as the states of the variable `v`. With NULL, the codes of `column` serve. */
void cs_table_dataset_set (CsDataset *dataset, int v, const CsColumn *column, guint8 *recoded);

static inline int
cs_code_width (guint32 n_texts)
{
  return n_texts <= 1 << 8 ? 1 : n_texts <= 1 << 16 ? 2 : 4;
}

static inline guint32
cs_codes_get (const void *codes, int width, gsize row)
{
  return width == 1   ? ((const guint8 *) codes)[row]
         : width == 2 ? ((const guint16 *) codes)[row]
                      : ((const guint32 *) codes)[row];
}

static inline void
cs_codes_set (void *codes, int width, gsize row, guint32 code)
{
  if (width == 1)
    ((guint8 *) codes)[row] = code;
  else if (width == 2)
    ((guint16 *) codes)[row] = code;
  else
    ((guint32 *) codes)[row] = code;
}

static inline guint32
cs_column_code (const CsColumn *column, gsize row)
{
  return cs_codes_get (column->codes, column->width, row);
}

static inline const char *
cs_column_cell (const CsColumn *column, gsize row)
{
  return cs_dictionary_text (&column->texts, cs_column_code (column, row));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsTable, cs_table_unref)
