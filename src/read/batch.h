/* What every reader yields: some rows, a column at a time. */
#ifndef PODIUM_READ_BATCH_H
#define PODIUM_READ_BATCH_H

#include "base/cell.h"
#include "number/numbers.h"
#include "read/input.h"

/* A block of `layout blocks` may have no marks, and a contest no blocks. Each still gives one row. */
typedef enum { ROW_PRESENT, ROW_NAMES_ENTRY, ROW_NAMES_CONTEST } RowPresence;

/* It and its cells last until the sink returns. The sink may overwrite the Cell structs. */
typedef struct {
  size_t count;   /* Never 0. */
  Cell **columns; /* For each column that was asked for, `count` cells. */
  /* For each column its plain numbers, with a count of 0 where it is text. NULL where all are. A column that
   * has them has only its other cells, which are NULL if there are none. A cell that it lacks is CELL_PLAIN,
   * and is spelled as number_print would. */
  Numbers *parsed;
  Line *lines;        /* Where each row begins. */
  uint64_t first_row; /* Data rows are numbered from 1, on through all the inputs. */
  uint64_t *blocks;   /* `layout blocks`: the line of each row's entry name. Otherwise NULL. */
  uint8_t *presence;  /* `layout blocks`: a RowPresence for each row. Otherwise NULL. */
  bool has_error_cells;
  bool is_ascii;   /* Known to be. */
  bool ends_sheet; /* Its last row is the last of a sheet with a header, and so may be a totals row. */
  Text last_label; /* With `ends_sheet`: that row's first filled cell, in any column. */
} Batch;

/* Called from several threads at once, each with its own `thread`. One thread's batches come in input order.
 * Returns false to stop the reading: batches before that one are still delivered, later ones may not be. */
typedef bool BatchSink(void *context, size_t thread, Batch *batch);

#endif
