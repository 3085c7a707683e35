/* A piece of delimited text, split into rows and fields. */
#ifndef PODIUM_READ_DELIMITED_SPLIT_H
#define PODIUM_READ_DELIMITED_SPLIT_H

#include "base/cell.h"
#include "read/delimited/scan.h"
#include "read/input.h"

typedef struct {
  uint32_t first; /* Its first field's number in the scan. */
  uint32_t count;
  uint32_t line; /* How many lines of the piece come before it. */
} SplitRow;

/* Start it zeroed but for the dialect. It may be filled and split again and again. */
typedef struct {
  Dialect dialect;
  Buffer text; /* Whole rows; the input's last may lack its line end. */
  Scan scan;
  SplitRow *rows;
  size_t row_count, row_capacity;
  size_t even_rows; /* So many `rows` have one width and one line each. Whoever moves one zeroes it. */
  size_t line_count;
  uint32_t width; /* Where all the rows have the same number of fields; otherwise 0. */
} Split;

bool split_rows(Split *split);

/* Where the row begins in the text. */
static inline uint32_t split_row_start(const Split *split, SplitRow row) {
  return split->scan.ends.at[row.first] + 1;
}

/* The row as it was typed, without its line end. */
static inline Text split_row_text(const Split *split, SplitRow row) {
  uint32_t start = split_row_start(split, row);
  uint32_t end = split->scan.ends.at[row.first + row.count];
  if (end > start && split->text.bytes[end - 1] == '\r') end--;
  return (Text){split->text.bytes + start, end - start};
}

/* Takes the cells of one column from one or more rows. That rewrites their text, so no field can be taken
 * twice. */
void split_take_column(Split *split, const SplitRow *rows, size_t count, size_t position, Cell *cells);

/* What a field's cell would be. The split stays as it is, and the result may lie in `scratch`. */
Text split_peek(const Split *split, SplitRow row, size_t position, Buffer *scratch);

void split_free(Split *split);

/* Whether there is anything but separators, quotes and white space. A row without it is empty. */
bool delimited_has_content(Text text, char separator);

size_t delimited_count_line_ends(Text text);

/* Each records that a row is past a limit, and returns false. */
bool fail_row_too_long(Diagnostics *diagnostics, Location at);
bool fail_row_too_wide(Diagnostics *diagnostics, Location at);

#endif
