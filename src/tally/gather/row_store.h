/* Rows that are kept, in arrays that grow. */
#ifndef PODIUM_TALLY_GATHER_ROW_STORE_H
#define PODIUM_TALLY_GATHER_ROW_STORE_H

#include "tally/gather/stretches.h"

/* The arrays that Rows have beside their columns. */
enum { STORED_LINES, STORED_NUMBERS, STORED_SIDES, STORED_PRESENCE, STORED_BLOCKS, STORED_ARRAYS };

/* Zeroed, it is empty and ready. */
typedef struct {
  size_t count;
  VectorStore *columns; /* One that is text has no numbers. */
  Array *ids;           /* Instead, for a column that comes with ids. */
  size_t column_count;
  Array arrays[STORED_ARRAYS];
  Stretches stretches; /* Instead of the lines and the numbers, until rows come that do not suit it. */
  bool has_error_cells;
} RowStore;

/* Text is copied to `arena`. */
bool row_store_add(RowStore *store, Arena *arena, const Rows *rows);

/* Makes sure that the lines and the numbers are in `arrays`. */
bool row_store_spell_out(RowStore *store);

/* Leaves only these rows, which are in order, in a store that is spelled out and has no parsed column. */
bool row_store_keep(RowStore *store, const uint32_t *kept, size_t count);

/* Copies all its text to the arena. */
bool row_store_move_text(RowStore *store, Arena *arena);

/* Takes stores that are each in the order of the input, and moves all their rows to the first, in that order.
 * It uses a thread for each.
 */
bool row_stores_join(RowStore *stores, size_t count);

/* What it holds, until more is added. Columns with ids lack their texts. */
bool row_store_view(const RowStore *store, Arena *arena, Rows *rows);

/* Hands everything to the arena, and leaves the store empty. Columns with ids still lack their texts. */
bool row_store_hand_over(RowStore *store, Arena *arena, size_t column_count, size_t threads, Rows *rows);
void row_store_free(RowStore *store);

#endif
