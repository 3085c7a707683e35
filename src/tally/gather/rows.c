#include "tally/gather/rows.h"

bool rows_gather(Arena *arena, const Rows *rows, const uint32_t *indexes, size_t count, Rows *result) {
  const Rows from = *rows;
  *result = from;
  result->count = count;
  result->columns = arena_array(arena, from.column_count, sizeof(Cell *));
  for (size_t c = 0; result->columns && c < from.column_count; c++)
    result->columns[c] = array_gather(arena, from.columns[c], sizeof(Cell), indexes, count);
  result->parsed = from.parsed ? arena_zeroed(arena, from.column_count, sizeof(Numbers)) : NULL;
  for (size_t c = 0; result->parsed && c < from.column_count; c++)
    if (rows_parsed(&from, c) && !numbers_gather(arena, &from.parsed[c], indexes, count, &result->parsed[c]))
      return false;
  result->lines = array_gather(arena, from.lines, sizeof(Line), indexes, count);
  result->numbers = array_gather(arena, from.numbers, sizeof(uint64_t), indexes, count);
  result->sides = array_gather(arena, from.sides, 1, indexes, count);
  result->presence = array_gather(arena, from.presence, 1, indexes, count);
  result->blocks = array_gather(arena, from.blocks, sizeof(uint64_t), indexes, count);
  return !arena->failed;
}

bool rows_slice(Arena *arena, const Rows *rows, size_t from, size_t count, Rows *result) {
  *result = (Rows){count,
                   arena_array(arena, rows->column_count, sizeof(Cell *)),
                   rows->column_count,
                   rows->lines + from,
                   rows->numbers + from,
                   rows->sides ? rows->sides + from : NULL,
                   rows->presence ? rows->presence + from : NULL,
                   rows->blocks ? rows->blocks + from : NULL,
                   rows->has_error_cells,
                   arena_zeroed(arena, rows->column_count, sizeof(Numbers))};
  for (size_t c = 0; !arena->failed && c < rows->column_count; c++) {
    result->columns[c] = rows->columns[c] ? rows->columns[c] + from : NULL;
    if (rows_parsed(rows, c)) result->parsed[c] = numbers_slice(&rows->parsed[c], from, count);
  }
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

uint64_t rows_bytes(const Rows *rows) {
  uint64_t bytes = rows->count * (rows->column_count * sizeof(Cell) + sizeof(Line) + sizeof(uint64_t));
  for (size_t c = 0; c < rows->column_count; c++)
    for (size_t i = 0; i < rows->count; i++) bytes += rows->columns[c][i].size;
  return bytes;
}

uint32_t *rows_order(Arena *arena, const Rows *rows, const uint32_t *owners) {
  Ordering ordering;
  if (!ordering_init(&ordering, rows->count, 1)) return NULL;
  SortKey keys[] = {sort_key_of_ids(owners, NO_INDEX, 0), sort_key_of_words(rows->numbers, UINT64_MAX, 0)};
  uint32_t *order = ordering_refine(&ordering, owners ? keys : keys + 1, owners ? 2 : 1)
                        ? arena_copy(arena, ordering.order, rows->count, sizeof *order)
                        : NULL;
  ordering_free(&ordering);
  return order;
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
  if (!store->columns) store->columns = memory_zeroed(rows->column_count, sizeof(VectorStore));
  if (!store->columns) return false;
  store->column_count = rows->column_count;
  store->has_error_cells |= rows->has_error_cells;
  for (size_t c = 0; c < rows->column_count; c++) {
    Vector column = vector_of_cells(rows->columns[c], rows->count);
    if (rows_parsed(rows, c)) column.numbers = rows->parsed[c];
    if (!vector_store_add(&store->columns[c], arena, &column)) return false;
  }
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
  rows->parsed = arena_zeroed(arena, column_count, sizeof(Numbers));
  for (size_t c = 0; !arena->failed && c < column_count; c++) {
    Vector column = vector_of_cells(arena_array(arena, 0, sizeof(Cell)), 0);
    /* A column with no plain number has all its cells, whether it was parsed or not. */
    bool has_numbers = store->columns && store->columns[c].numbers.array;
    if (store->columns) (void)vector_store_hand_over(&store->columns[c], arena, &column);
    rows->columns[c] = column.cells;
    if (has_numbers) rows->parsed[c] = column.numbers;
  }
  rows->lines = array_hand_over(&store->lines, arena);
  rows->numbers = array_hand_over(&store->numbers, arena);
  rows->sides = array_hand_over(&store->sides, arena);
  rows->presence = array_hand_over(&store->presence, arena);
  rows->blocks = array_hand_over(&store->blocks, arena);
  row_store_free(store);
  return !arena->failed;
}

void row_store_free(RowStore *store) {
  for (size_t c = 0; c < store->column_count; c++) vector_store_free(&store->columns[c]);
  memory_free(store->columns);
  Array *others[] = {&store->lines, &store->numbers, &store->sides, &store->presence, &store->blocks};
  for (size_t i = 0; i < COUNT_OF(others); i++) array_free(others[i]);
  *store = (RowStore){0};
}
