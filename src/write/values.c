#include "write/values.h"

#include "number/print.h"
#include "number/read/date.h"

enum { LOT_DIGITS = 64, PLACES_TRIED_SINGLY = 40 };

/* With a table's few places, one digit says too little: 0.01 would stand for anything from 0.005 to 0.015. */
int value_places(Number number, int places) {
  return print_places(number, places, places < PLACES_IN_FILES ? 2 : 1);
}

void value_print(Buffer *out, Number number, PrintFormat format, int places) {
  places = value_places(number, places);
  switch (format) {
  case FORMAT_TIME: number_print_time(out, number, places); break;
  case FORMAT_DATE: date_print(out, number); break;
  case FORMAT_HEX: number_print_hex(out, number, LOT_DIGITS); break;
  default: number_print(out, number, places); break;
  }
}

void value_print_fixed(Buffer *out, Number number, PrintFormat format, int places) {
  Arena arena = {0};
  size_t start = out->size;
  (void)number_round(&arena, number, places, ROUND_HALF_AWAY, &number);
  value_print(out, number, format, places);
  if (arena.failed) buffer_fail(out);
  arena_free(&arena);
  if (out->size <= start || places == 0) return;
  const char *point = memchr(out->bytes + start, '.', out->size - start);
  size_t printed = point ? (size_t)(out->bytes + out->size - point) - 1 : 0;
  if (!point) buffer_add_byte(out, '.');
  buffer_repeat(out, '0', (size_t)places - printed);
}

void score_print(Buffer *out, ScoreOf value, PrintFormat format, int places) {
  const List *list = value.score->list;
  if (!list) {
    Cell text = vector_cell(&value.score->vector, value.index);
    buffer_add(out, cell_text(text));
    if (text.size == 0)
      value_print(out, numbers_get(&value.score->vector.numbers, value.index), format, places);
    return;
  }
  for (size_t i = list->starts[value.index]; i < list->starts[value.index + 1]; i++) {
    if (i > list->starts[value.index]) buffer_add_byte(out, ' ');
    value_print(out, numbers_get(&list->values.numbers, i), format, places);
  }
}

static Number as_printed(Arena *arena, Number number, int places, bool is_fixed) {
  if (is_fixed || !number_decimals_end(number))
    (void)number_round(arena, number, is_fixed ? places : value_places(number, places), ROUND_HALF_AWAY,
                       &number);
  return number;
}

/* Whether, of two values, the lesser would not look it. A value that is rounded can even pass one that is
 * printed in full. */
static bool look_wrong(Arena *arena, Number lesser, Number greater, int places, bool is_fixed) {
  arena_reset(arena);
  Number a = as_printed(arena, lesser, places, is_fixed);
  Number b = as_printed(arena, greater, places, is_fixed);
  return !number_is_blank(a) && !number_is_blank(b) && number_compare(a, b) >= 0;
}

static int more_places(int places) { return places < PLACES_TRIED_SINGLY ? places + 1 : 2 * places; }

int places_to_part(Number a, Number b, int least) {
  int order = number_is_blank(a) || number_is_blank(b) ? 0 : number_compare(a, b);
  Arena arena = {0};
  while (order != 0 && look_wrong(&arena, order < 0 ? a : b, order < 0 ? b : a, least, false))
    least = more_places(least);
  arena_free(&arena);
  return least;
}

/* Lists the different values in rising order. A column that is in order already needs no sort. */
static bool list_different(const Numbers *column, size_t threads, uint32_t *different, size_t *count) {
  int direction = 0;
  bool in_order = true;
  *count = 0;
  for (size_t i = 0; in_order && i < column->count; i++) {
    if (numbers_blank_at(column, i)) continue;
    int order = *count == 0
                    ? direction
                    : number_compare(numbers_get(column, i), numbers_get(column, different[*count - 1]));
    if (*count == 0 || order != 0) different[(*count)++] = (uint32_t)i;
    in_order = order * direction >= 0;
    if (order != 0) direction = order;
  }
  for (size_t i = 0; in_order && direction < 0 && i < *count / 2; i++) {
    uint32_t swapped = different[i];
    different[i] = different[*count - 1 - i];
    different[*count - 1 - i] = swapped;
  }
  if (in_order) return true;
  Ordering ordering;
  SortKey key = numbers_sort_key(column, false, 0);
  bool ok = ordering_init(&ordering, column->count, threads) && ordering_refine(&ordering, &key, 1);
  *count = 0;
  for (size_t at = 0; ok && at < ordering.count; at++)
    if (ordering.parted[at] != STILL_LEVEL && !numbers_blank_at(column, ordering.order[at]))
      different[(*count)++] = ordering.order[at];
  ordering_free(&ordering);
  return ok;
}

/* Where most of the column is asked about, it is quicker to go through it in its own order. */
static bool all_end(const Numbers *numbers, const uint32_t *indexes, size_t count) {
  size_t ending = 0;
  if (count > numbers->count / 2) {
    while (ending < numbers->count && number_decimals_end(numbers_get(numbers, ending))) ending++;
    if (ending == numbers->count) return true;
  }
  for (ending = 0; ending < count && number_decimals_end(numbers_get(numbers, indexes[ending]));) ending++;
  return ending == count;
}

bool places_for_column(const Numbers *numbers, const uint32_t *indexes, size_t count, size_t threads,
                       bool is_fixed, int *places) {
  if (!is_fixed && all_end(numbers, indexes, count)) return true;
  Arena arena = {0};
  Arena scratch = {0};
  Numbers column;
  uint32_t *different = arena_array(&arena, count, sizeof *different);
  bool ok = different && numbers_gather(&arena, numbers, indexes, count, &column) &&
            list_different(&column, threads, different, &count);
  /* More places can bring together two values that fewer had parted, so all must pass at the same number. */
  for (size_t i = 0, passed = 0; ok && passed + 1 < count; passed++, i = (i + 1) % (count - 1)) {
    for (; look_wrong(&scratch, numbers_get(&column, different[i]), numbers_get(&column, different[i + 1]),
                      *places, is_fixed);
         passed = 0)
      *places = more_places(*places);
  }
  ok = ok && !scratch.failed;
  arena_free(&arena);
  arena_free(&scratch);
  return ok;
}
