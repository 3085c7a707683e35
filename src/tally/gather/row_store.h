/* Rows that are kept, in arrays that grow. */
#ifndef PODIUM_TALLY_GATHER_ROW_STORE_H
#define PODIUM_TALLY_GATHER_ROW_STORE_H

#include "tally/gather/rows.h"

/* The arrays that Rows have beside their columns. */
enum { STORED_LINES, STORED_NUMBERS, STORED_SIDES, STORED_PRESENCE, STORED_BLOCKS, STORED_ARRAYS };

/* Zeroed, it is empty and ready. */
typedef struct {
  size_t count;
  VectorStore *columns; /* One that is text has no numbers. */
  size_t column_count;
  Array arrays[STORED_ARRAYS];
  bool has_error_cells;
} RowStore;

/* Text is copied to `arena`. */
bool row_store_add(RowStore *store, Arena *arena, const Rows *rows);

/* Takes stores that are each in the order of the input, and moves all their rows to the first, in that order.
 */
bool row_stores_join(RowStore *stores, size_t count);

/* Hands everything to the arena, and leaves the store empty. */
bool row_store_hand_over(RowStore *store, Arena *arena, size_t column_count, Rows *rows);
void row_store_free(RowStore *store);

#endif
