/* Reading one sheet: find its header, then stream the columns that are wanted. series.h opens the sheets that
 * a source holds. */
#ifndef PODIUM_READ_SHEET_H
#define PODIUM_READ_SHEET_H

#include "base/text/names.h"
#include "read/batch.h"
#include "read/options.h"
#include "read/stream/stream.h"

typedef struct Zip Zip;
typedef struct Records Records;

/* Where the rows are: the first of these that is set. */
typedef struct {
  struct ArrowArrayStream *arrow;
  const char *const *paths; /* Of several files or folders, up to a NULL. */
  const char *path;
  int fd;   /* Not set where it is negative. It is left open. */
  Zip *zip; /* The part that it has started on. */
  Text bytes;
} Source;

typedef enum { LAYOUT_NONE, LAYOUT_LIST, LAYOUT_BLOCKS } LayoutKind;

/* All that it points to outlasts the sheet, except `expected`, which serves only to open it. */
typedef struct {
  Input *input; /* With its `index` and `name` set; the sheet fills in the rest. */
  Arena *arena; /* Lasts as long as `input`. */
  Diagnostics *diagnostics;
  const SheetOptions *options;
  const Names *wanted;   /* The header is the first row that holds all of these. */
  const Names *expected; /* JSON has these columns even if it lacks their keys. May be NULL. */
  /* One name, or NULL. Where a JSON row has a list under this key, the rows of that list stand in for it,
   * each with the values that came before the list. */
  const Names *inner_list;
  bool wants_any_sheet; /* It is only to be described, so of several that would do, the first is taken. */
  LayoutKind layout;    /* Applies only if the input begins with a count. */
  const Names *layout_columns;
  bool layout_takes_rest; /* The last column takes the rest of its line. */
  bool fingerprint;       /* Fill in `input->sha256`. */
  size_t threads;         /* That may unpack a list of files. */
  podium_progress_fn *progress;
  void *progress_context;
} SheetRequest;

typedef struct Sheet Sheet;

/* Where no row holds all the wanted names, the header is the row that comes nearest, so that the caller can
 * say which one is missing. An input with no rows at all is an error, but JSON with none gives no sheet: it
 * may be one file of a log. So does a file of white space, if `may_be_empty`.
 *
 * It takes `stream`, which is unpacked, and whose innermost part is `source`. */
bool sheet_open_text(const SheetRequest *request, Stream *stream, Stream *source, bool may_be_empty,
                     Sheet **sheet);

/* The same for a workbook's tab. NULL after a failure. */
Sheet *sheet_open_records(const SheetRequest *request, Records *records);

/* The same for an Arrow stream. Closing the sheet releases it. */
Sheet *sheet_open_arrow(const SheetRequest *request, struct ArrowArrayStream *stream);

Input *sheet_input(const Sheet *sheet);

/* In the request's arena. A column with no heading has an empty name. */
const Names *sheet_header(const Sheet *sheet);
uint64_t sheet_header_line(const Sheet *sheet);

/* Whether the header has the column only because it was expected. */
bool sheet_column_is_lacking(const Sheet *sheet, size_t position);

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
  uint64_t *rows_read;      /* Data rows so far, in all inputs; it is moved on. */
  PreviewSink *preview;     /* May be NULL. */
  const bool *takes_parsed; /* For each column, whether a batch may have it parsed. May be NULL. */
} SheetReading;

/* Fills in `input->columns`, shows the sheet to `preview`, then delivers every data row. A row that is
 * malformed is recorded as an error and left out. Only the calling thread, or one thread at a time, touches
 * the request's diagnostics. */
bool sheet_read(Sheet *sheet, const SheetReading *reading);

/* Accepts NULL. */
void sheet_close(Sheet *sheet);

#endif
