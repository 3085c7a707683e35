/* Some rows of one column of a record batch, as cells or as numbers.
 *
 * A string's cell is as a person typed it, and any other is CELL_PLAIN. A number is spelled as number_print
 * would, whatever its type. What cannot be read is a CELL_ERROR, which says what it is. */
#ifndef PODIUM_READ_ARROW_ARROW_CELLS_H
#define PODIUM_READ_ARROW_ARROW_CELLS_H

#include "read/arrow/arrow_columns.h"

typedef struct {
  Arena *arena;
  const ArrowArray *batch; /* It fits the column. A cell may point into it. */
  int64_t first;
  size_t count;                   /* Not 0. */
  bool has_errors, has_non_ascii; /* These are only ever set. */
} ArrowRows;

/* Where `numbers` is not NULL and the column holds numbers, it gives them as a Batch's parsed column. */
bool arrow_cells_read(ArrowRows *rows, const ArrowColumn *column, Cell **cells, Numbers *numbers);

#endif
