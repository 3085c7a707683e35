/* Reading one input: tell its format, find its header, then stream the columns that are wanted. */
#ifndef PODIUM_READ_SHEET_H
#define PODIUM_READ_SHEET_H

#include "base/names.h"
#include "read/batch.h"

/* Where the bytes are: the first of these that is set. */
typedef struct {
  const char *path;
  int fd; /* Not set where it is negative. It is left open. */
  Text bytes;
} Source;

/* What overrules detection. Zeroed, nothing does. */
typedef struct {
  const char *format, *sheet, *encoding;
  char separator;
  DecimalMark decimal;
  uint64_t header_row;
  bool no_header;
  /* These two change no result. They let tests move the cuts and compare the scanners. */
  size_t chunk_bytes;
  bool portable_scanner;
} SheetOptions;

/* Sets from, sheet, separator, decimal, encoding, header-row or no-header. Sets `known` to whether it is one
 * of them, and fails if the value is not good. */
bool sheet_option_set(SheetOptions *options, Arena *arena, Diagnostics *diagnostics, const char *option,
                      const char *value, bool *known);

typedef enum { LAYOUT_NONE, LAYOUT_LIST, LAYOUT_BLOCKS } LayoutKind;

/* All that it points to outlasts the sheet. */
typedef struct {
  Source source;
  Input *input; /* With its `index` and `name` set; the sheet fills in the rest. */
  Arena *arena; /* Lasts as long as `input`. */
  Diagnostics *diagnostics;
  const SheetOptions *options;
  const Names *wanted; /* The header is the first row that holds all of these. */
  LayoutKind layout;   /* Applies only if the input begins with a count. */
  const Names *layout_columns;
  bool layout_takes_rest; /* The last column takes the rest of its line. */
  bool fingerprint;       /* Fill in `input->sha256`. */
  podium_progress_fn *progress;
  void *progress_context;
} SheetRequest;

typedef struct Sheet Sheet;

/* Where no row holds all the wanted names, the header is the row that comes nearest, so that the caller can
 * say which one is missing. An input with no rows at all is an error. */
Sheet *sheet_open(const SheetRequest *request);

/* In the request's arena. A column with no heading has an empty name. */
const Names *sheet_header(const Sheet *sheet);
uint64_t sheet_header_line(const Sheet *sheet);

/* Whether the column's cells near the top are numbers: one at least, and the rest blank. */
bool sheet_column_is_numeric(const Sheet *sheet, size_t position);

/* Looks a sheet over before it is read. Only delimited text and workbooks are shown to it, since people lay
 * those out, and programs the rest. */
typedef struct Preview Preview;
typedef bool PreviewSink(void *context, const Input *input, const Names *header, Preview *preview);

typedef struct {
  const size_t *positions; /* The header's columns that are wanted. */
  size_t column_count;
  size_t batch_rows; /* The most rows in a batch. */
  size_t threads;
  BatchSink *sink;
  void *context;
  uint64_t *rows_read;  /* Data rows so far, in all inputs; it is moved on. */
  PreviewSink *preview; /* May be NULL. */
} SheetReading;

/* Fills in `input->columns`, shows the sheet to `preview`, then delivers every data row. A row that is
 * malformed is recorded as an error and left out. Only the calling thread, or one thread at a time, touches
 * the request's diagnostics. */
bool sheet_read(Sheet *sheet, const SheetReading *reading);

/* Accepts NULL. */
void sheet_close(Sheet *sheet);

#endif
