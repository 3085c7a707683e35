#include "tally/gather/rows.h"

bool rows_gather(Arena *arena, const Rows *rows, const uint32_t *indexes, size_t count, Rows *result) {
  const Rows from = *rows;
  *result = from;
  result->count = count;
  result->columns = arena_array(arena, from.column_count, sizeof(Cell *));
  for (size_t c = 0; result->columns && c < from.column_count; c++)
    result->columns[c] = array_gather(arena, from.columns[c], sizeof(Cell), indexes, count);
  result->lines = array_gather(arena, from.lines, sizeof(Line), indexes, count);
  result->numbers = array_gather(arena, from.numbers, sizeof(uint64_t), indexes, count);
  result->sides = array_gather(arena, from.sides, 1, indexes, count);
  result->presence = array_gather(arena, from.presence, 1, indexes, count);
  result->blocks = array_gather(arena, from.blocks, sizeof(uint64_t), indexes, count);
  return !arena->failed;
}

uint32_t rows_find(const Rows *rows, uint64_t number, uint8_t side) {
  uint64_t wanted = 2 * number + side;
  for (size_t low = 0, high = rows->count; low < high;) {
    size_t middle = (low + high) / 2;
    uint64_t here = 2 * rows->numbers[middle] + rows_side_at(rows, middle);
    if (here == wanted) return (uint32_t)middle;
    if (here < wanted)
      low = middle + 1;
    else
      high = middle;
  }
  return NO_INDEX;
}

static bool add_zeros(Array *array, size_t count, size_t size) {
  void *added = array_add(array, NULL, count, size);
  return added && memset(added, 0, count * size);
}

/* An array that some batches lack stands for zeros there, and takes no room until one has it. */
static bool add_optional(Array *array, size_t held, const void *items, size_t count, size_t size) {
  if (!items) return !array->items || add_zeros(array, count, size);
  return add_zeros(array, held - array->count, size) && array_add(array, items, count, size);
}

bool row_store_add(RowStore *store, Arena *arena, const Rows *rows) {
  size_t held = store->lines.count;
  if (!store->columns) store->columns = memory_zeroed(rows->column_count, sizeof(Array));
  if (!store->columns) return false;
  store->column_count = rows->column_count;
  store->has_error_cells |= rows->has_error_cells;
  for (size_t c = 0; c < rows->column_count; c++)
    if (!array_add_cells(&store->columns[c], arena, rows->columns[c], rows->count)) return false;
  return array_add(&store->lines, rows->lines, rows->count, sizeof(Line)) &&
         array_add(&store->numbers, rows->numbers, rows->count, sizeof(uint64_t)) &&
         add_optional(&store->sides, held, rows->sides, rows->count, 1) &&
         add_optional(&store->presence, held, rows->presence, rows->count, 1) &&
         add_optional(&store->blocks, held, rows->blocks, rows->count, sizeof(uint64_t));
}

bool row_store_hand_over(RowStore *store, Arena *arena, size_t column_count, Rows *rows) {
  *rows = (Rows){
      .count = store->lines.count, .column_count = column_count, .has_error_cells = store->has_error_cells};
  rows->columns = arena_array(arena, column_count, sizeof(Cell *));
  for (size_t c = 0; rows->columns && c < column_count; c++)
    rows->columns[c] =
        store->columns ? array_hand_over(&store->columns[c], arena) : arena_array(arena, 0, sizeof(Cell));
  rows->lines = array_hand_over(&store->lines, arena);
  rows->numbers = array_hand_over(&store->numbers, arena);
  rows->sides = array_hand_over(&store->sides, arena);
  rows->presence = array_hand_over(&store->presence, arena);
  rows->blocks = array_hand_over(&store->blocks, arena);
  row_store_free(store);
  return !arena->failed;
}

void row_store_free(RowStore *store) {
  for (size_t c = 0; c < store->column_count; c++) array_free(&store->columns[c]);
  memory_free(store->columns);
  Array *others[] = {&store->lines, &store->numbers, &store->sides, &store->presence, &store->blocks};
  for (size_t i = 0; i < COUNT_OF(others); i++) array_free(others[i]);
  *store = (RowStore){0};
}
