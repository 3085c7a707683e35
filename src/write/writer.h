/* Where output goes, and the table of formats. */
#ifndef PODIUM_WRITE_WRITER_H
#define PODIUM_WRITE_WRITER_H

#include "write/grid.h"

typedef struct {
  podium_write_fn *write;
  void *context;
  bool why, raw_text, terminal, colour;
  size_t width; /* 0 for no limit. */
  Diagnostics *diagnostics;
} Destination;

/* Sends the buffer's contents, and empties it. False if the buffer had failed, or the output does. */
bool destination_send(const Destination *destination, Buffer *buffer);

/* The same, but only once enough has built up to be worth a call. */
bool destination_send_some(const Destination *destination, Buffer *buffer);

/* Prints some of the standings' rows. Called from several threads at once. */
typedef void RowPrinter(const void *context, size_t from, size_t to, Buffer *out);

/* Prints all the rows on the tally's threads, and sends them in order. */
bool destination_send_rows(const Destination *destination, const Standings *standings, RowPrinter *print,
                           const void *context);

typedef bool Writer(const Standings *standings, const Destination *destination);

Writer write_winners, write_table, write_csv, write_tsv, write_json, write_json_lines, write_markdown,
    write_xlsx;

#endif
