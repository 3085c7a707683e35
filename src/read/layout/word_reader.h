/* Text as words between white space, for the contest layouts. A line may be of any length. */
#ifndef PODIUM_READ_LAYOUT_WORD_READER_H
#define PODIUM_READ_LAYOUT_WORD_READER_H

#include "read/input.h"
#include "read/stream/stream.h"

typedef struct {
  Stream *stream;
  const Input *input;
  Diagnostics *diagnostics;
  uint64_t line; /* Where the stream stands. Start it at 1. */
  bool after_return;
} WordReader;

/* Passes over white space, and sets `found` to whether a word comes next. */
bool word_reader_seek(WordReader *words, bool *found);

/* Appends the word that comes next or, with `rest_of_line`, all up to the last word on its line. `out` holds
 * one row, and so may not grow past the limit. */
bool word_reader_take(WordReader *words, bool rest_of_line, Buffer *out);

#endif
