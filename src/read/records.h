/* A format that is read a row at a time. Finding the header, settling decimal marks and making batches are
 * the same for all of them, and are done in sheet.c. */
#ifndef PODIUM_READ_RECORDS_H
#define PODIUM_READ_RECORDS_H

#include "read/sheet.h"

typedef struct {
  const Cell *cells; /* From the first column on; those past `count` are blank. */
  size_t count;
  uint64_t line;        /* In its own input, from 1. */
  uint64_t block;       /* `layout blocks` only. */
  RowPresence presence; /* `layout blocks` only. */
} Record;

/* A format's reader has this as its first member. */
struct Records {
  /* Gives the next row, which lasts until the next call, or sets `ended`. It may pass over empty rows. False
   * after a failure, which it has recorded. */
  bool (*next)(Records *records, Record *record, bool *ended);
  /* Frees the reader. The stream is not its own, and neither is the request that it was opened with. */
  void (*close)(Records *records);
  bool header_is_first; /* The first row is known to name the columns, and no later row repeats it. */
  bool checks_utf8;     /* It gives no cell that is not good UTF-8. */
  size_t lacking_count; /* So many of the header's last names are only expected, and have not been seen. */
  bool is_empty;        /* It is known to have no row, not even a header. */
  /* May be NULL. Called once the input knows its columns, before any row is delivered. */
  bool (*begin)(Records *records);
  /* May be NULL. Delivers the rows that `next` has not given, itself and on all threads. */
  bool (*read_rest)(Records *records, const SheetReading *reading);
  /* May be NULL. Called after the last row, to record any doubts about the columns that are used. */
  void (*warn)(Records *records);
};

#endif
