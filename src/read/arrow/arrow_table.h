/* An Arrow stream as a sheet. Its schema is the header, and its rows are numbered from 1, blank ones too.
 *
 * Only the thread that calls here calls the stream, or releases what it gave. */
#ifndef PODIUM_READ_ARROW_ARROW_TABLE_H
#define PODIUM_READ_ARROW_ARROW_TABLE_H

#include "read/arrow/arrow_columns.h"
#include "read/table/header.h"
#include "read/table/survey.h"

/* Start it zeroed but for `stream`, which it releases. */
typedef struct {
  ArrowArrayStream *stream;
  Header header; /* It has only names, in the request's arena. */
  Arena arena;
  ArrowColumn *columns;
  ArrowArray *held; /* The record batches that have been taken and not yet delivered. None is empty. */
  size_t held_count, held_capacity;
  uint64_t held_rows, delivered_rows;
  bool ended;
  int error; /* What the stream ended with, to be reported after the rows that came before it. */
} ArrowTable;

/* Finds the header, and surveys the first rows. */
bool arrow_table_open(ArrowTable *table, Survey *survey, const SheetRequest *request);

bool arrow_table_read(ArrowTable *table, const SheetRequest *request, const SheetReading *reading);

void arrow_table_close(ArrowTable *table);

/* Accepts NULL, and one that has been released. */
void arrow_stream_release(ArrowArrayStream *stream);

#endif
