#include "tally/gather/rows.h"

#include "number/print.h"

Cell cell_of_number(Arena *arena, Number number) {
  char spelled[LONGEST_DECIMAL];
  char *end = print_short(spelled, number, 0);
  return cell_new(arena, (Text){spelled, (size_t)(end - spelled)}, CELL_PLAIN);
}

bool rows_spell_out(Arena *arena, const Rows *rows, Rows *result) {
  *result = *rows;
  if (!rows->parsed) return true;
  result->parsed = NULL;
  result->columns = arena_copy(arena, rows->columns, rows->column_count, sizeof(Cell *));
  for (size_t c = 0; result->columns && c < rows->column_count; c++) {
    if (!rows_parsed(rows, c)) continue;
    Cell *cells = result->columns[c] = arena_array(arena, rows->count, sizeof *cells);
    for (size_t i = 0; cells && i < rows->count; i++)
      cells[i] = rows_have_number(rows, c, i) ? cell_of_number(arena, numbers_get(&rows->parsed[c], i))
                                              : rows->columns[c][i];
  }
  return !arena->failed;
}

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
  result->ids = from.ids ? arena_copy(arena, from.ids, from.column_count, sizeof(TextIds)) : NULL;
  for (size_t c = 0; result->ids && c < from.column_count; c++)
    result->ids[c].ids = array_gather(arena, from.ids[c].ids, sizeof(uint32_t), indexes, count);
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

/* It decides how much a report shows, so it must not depend on the size of a pointer. */
uint64_t rows_bytes(const Rows *rows) {
  const uint64_t cell_bytes = 16;
  uint64_t bytes = rows->count * (rows->column_count * cell_bytes + sizeof(Line) + sizeof(uint64_t));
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
