/* Rows as bytes, one after another in the order of the input. Each thread of each tally writes a stream of
 * its own, and loading brings any number of them back into one order. */
#ifndef PODIUM_TALLY_PARTIAL_WIRE_ROW_STREAMS_H
#define PODIUM_TALLY_PARTIAL_WIRE_ROW_STREAMS_H

#include "tally/gather/row_shares.h"
#include "tally/partial/wire/values.h"

/* Zeroed, it is empty and ready. */
typedef struct {
  Buffer bytes;
  uint64_t last_number;
} RowStream;

/* The rows have no ids. */
void row_stream_add(RowStream *stream, const Rows *rows, size_t row);

/* Puts all the rows as a section. */
void save_rows(Buffer *out, const Rows *rows);

/* Puts the shares as load_shares takes them. With none, or without `wanted`, that is no share. */
bool save_row_shares(Buffer *out, const RowShares *shares, bool wanted);

/* Takes some rows of one stream and one input, which are in the arena. */
typedef bool RowSink(void *context, size_t stream, Arena *arena, Rows *rows);

/* What the rows have been through, and so what they hold. */
typedef enum {
  ROWS_AS_READ,  /* Those that come together have numbers that rise by one. */
  ROWS_TAKEN_IN, /* They have item bits and sides, as the plan says. */
  ROWS_OF_KEYS,  /* They stand in for such rows, and may have numbers in place of cells. */
} RowsSent;

typedef struct {
  RowsSent kind;
  size_t column_count, batch_rows;
  RowSink *sink;
  void *context;
} RowLoading;

bool load_row_streams(Loaders streams, const RowLoading *loading);

/* Adds the rows of each loader's shares to the first of these, unless there are none. */
bool load_row_shares(Loaders loaders, RowShares *shares, size_t column_count);

#endif
