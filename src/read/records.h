/* A format that is read a row at a time. Finding the header, settling decimal marks and making batches are
 * the same for all of them, and are done in sheet.c. */
#ifndef PODIUM_READ_RECORDS_H
#define PODIUM_READ_RECORDS_H

#include "read/batch.h"
#include "read/stream.h"

typedef struct {
  const Cell *cells; /* From the first column on; those past `count` are blank. */
  size_t count;
  uint64_t line;        /* In its own input, from 1. */
  uint64_t block;       /* `layout blocks` only. */
  RowPresence presence; /* `layout blocks` only. */
} Record;

typedef struct Records Records;

/* A format's reader has this as its first member. */
struct Records {
  /* Gives the next row, which lasts until the next call, or sets `ended`. It may pass over empty rows. False
   * after a failure, which it has recorded. */
  bool (*next)(Records *records, Record *record, bool *ended);
  /* Frees the reader. The stream is not its own. */
  void (*close)(Records *records);
  bool header_is_first; /* The first row is known to name the columns, and no later row repeats it. */
  bool checks_utf8;     /* It gives no cell that is not good UTF-8. */
  /* May be NULL. Called after the last row, once the input knows its columns, to record any warnings. */
  void (*warn)(Records *records);
};

/* What a reader is opened with. All of it outlasts the reader. */
typedef struct {
  Stream *stream; /* Unpacked; for a text format, decoded too, but not yet checked to be good UTF-8. */
  Input *input;   /* A workbook's reader sets its `sheet`. */
  Arena *arena;   /* Lasts as long as `input`. */
  Diagnostics *diagnostics;
  const char *sheet; /* The sheet that was asked for, or NULL. */
} RecordsRequest;

#endif
