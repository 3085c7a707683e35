/* Aggregates that need all their values at once: those that pick some, the median, the product and the
 * standard deviation. */
#include "functions/families.h"

/* What a cut does with the n highest or lowest values. */
enum { CUT_HIGHEST = 1, CUT_LOWEST = 2, CUT_KEEPS = 4 };

/* Marks the values that one unit keeps. Of equal values, the earliest is the first to be taken or dropped. */
static bool cut_unit(Call *call, size_t unit, const uint32_t *order, bool *kept, bool *only_blanks) {
  int cut = call->function->variant;
  bool trims = cut == (CUT_HIGHEST | CUT_LOWEST);
  size_t size = list_size(call->operands[0].list, unit);
  Number asked = call_number(call, 1, unit);
  int64_t n = 0;
  if (!number_to_whole(asked, &n) || n < 0) {
    only_blanks[unit] = true;
    return number_is_blank(asked) || call_mark(call, unit, PROBLEM_OUT_OF_RANGE);
  }
  size_t taken = (uint64_t)n < size ? (size_t)n : size;
  if (trims && size > 0 && 2 * taken >= size) {
    if (!call_mark(call, unit, PROBLEM_SHORT_TRIM)) return false;
    taken = 0;
  }
  size_t to = cut & CUT_KEEPS ? taken : trims ? size - taken : size;
  for (size_t i = cut & CUT_KEEPS ? 0 : taken; i < to; i++) kept[order[i]] = true;
  return true;
}

static bool cut_by_size(Call *call) {
  int cut = call->function->variant;
  List list = *call->operands[0].list;
  bool *kept = arena_zeroed(call->arena, list.starts[call->count], sizeof *kept);
  list.only_blanks = arena_copy(call->arena, list.only_blanks, call->count, sizeof(bool));
  list.counting = !(cut & CUT_KEEPS)  ? COUNTED_AS_HELD
                  : cut & CUT_HIGHEST ? COUNTED_FROM_HIGHEST
                                      : COUNTED_FROM_LOWEST;
  if (cut & CUT_KEEPS) list.middles = (ListMiddles){0};
  Ordering ordering;
  if (call->arena->failed || !list_order_by_value(&list, !(cut & CUT_LOWEST), call->threads, &ordering))
    return false;
  bool ok = true;
  for (size_t unit = 0; ok && unit < call->count; unit++)
    ok = cut_unit(call, unit, ordering.order + list.starts[unit], kept, list.only_blanks);
  ordering_free(&ordering);
  call->list = ok ? list_keep(call->arena, &list, kept) : NULL;
  return call->list;
}

static Cell spell_exactly(Arena *arena, Buffer *exact, const Vector *values, size_t i) {
  if (numbers_blank_at(&values->numbers, i)) return vector_cell(values, i);
  exact->size = 0;
  number_print_exact(exact, numbers_get(&values->numbers, i));
  buffer_add_byte(exact, '\0'); /* A half is not the text "1/2". */
  return cell_new(arena, buffer_text(exact), CELL_PLAIN);
}

static bool mark_distinct_numbers(const Call *call, const List *list, bool *kept) {
  Ordering ordering;
  if (!list_order_by_value(list, false, call->threads, &ordering)) return false;
  for (size_t at = 0; at < ordering.count; at = ordering_run_end(&ordering, at))
    kept[ordering.order[at]] = true;
  ordering_free(&ordering);
  return true;
}

/* The values of all the units are matched at once, so that each spelling is folded only once. */
static bool mark_distinct(const Call *call, Arena *scratch, const List *list, bool *kept) {
  size_t count = list->starts[call->count];
  Cell *texts = arena_array(scratch, count, sizeof *texts);
  for (size_t i = 0; texts && i < count; i++)
    texts[i] = spell_exactly(scratch, call->scratch, &list->values, i);
  Keys keys = {count, &texts, .part_count = 1};
  Grouping spellings;
  Grouping values;
  if (scratch->failed || !keys_group_spellings(scratch, keys, NULL, call->threads, &spellings)) return false;
  keys = keys_pick(scratch, keys, spellings.first, spellings.count);
  uint32_t *seen_until = arena_zeroed(scratch, spellings.count, sizeof *seen_until);
  if (scratch->failed || !keys_group(scratch, keys, NULL, &values)) return false;
  for (size_t unit = 0; unit < call->count; unit++) {
    for (size_t i = list->starts[unit]; i < list->starts[unit + 1]; i++) {
      uint32_t *until = &seen_until[values.of[spellings.of[i]]];
      kept[i] = *until <= i;
      *until = list->starts[unit + 1];
    }
  }
  return true;
}

static bool keep_distinct(Call *call) {
  List list = *call->operands[0].list;
  Arena scratch = {0};
  bool *kept = arena_zeroed(&scratch, list.starts[call->count], sizeof *kept);
  bool ok = kept && (list.values.numbers.has_blank ? mark_distinct(call, &scratch, &list, kept)
                                                   : mark_distinct_numbers(call, &list, kept));
  list.counting = COUNTED_AS_HELD;
  call->list = ok ? list_keep(call->arena, &list, kept) : NULL;
  arena_free(&scratch);
  return call->list;
}

static bool find_median(Call *call) {
  Arena *arena = call->arena;
  const List *list = call->operands[0].list;
  size_t count = call->count;
  uint32_t *middles = arena_array(arena, 2 * count, sizeof *middles);
  Ordering ordering;
  if (!middles || !list_order_by_value(list, false, call->threads, &ordering)) return false;
  for (size_t unit = 0; unit < count; unit++) {
    size_t both_ends = (size_t)list->starts[unit] + list->starts[unit + 1];
    bool is_empty = list_size(list, unit) == 0;
    middles[unit] = is_empty ? NO_INDEX : ordering.order[(both_ends - 1) / 2];
    middles[count + unit] = is_empty ? NO_INDEX : ordering.order[both_ends / 2];
  }
  ordering_free(&ordering);
  Numbers *median = &call->value.numbers;
  Numbers upper;
  Numbers two = numbers_constant(count, number_whole(2));
  return numbers_gather(arena, &list->values.numbers, middles, count, median) &&
         numbers_gather(arena, &list->values.numbers, middles + count, count, &upper) &&
         numbers_apply(arena, '+', median, &upper, median, &call->problems) &&
         numbers_apply(arena, '/', median, &two, median, &call->problems);
}

/* Half by half, so that long numbers are made only a few times. */
static NumberFault multiply(Arena *arena, const Numbers *values, size_t from, size_t to, Number *product) {
  *product = numbers_get(values, from);
  if (to - from == 1) return NUMBER_OK;
  Number halves[2];
  size_t middle = from + (to - from) / 2;
  NumberFault fault = multiply(arena, values, from, middle, &halves[0]);
  if (fault == NUMBER_OK) fault = multiply(arena, values, middle, to, &halves[1]);
  *product = number_blank();
  return fault == NUMBER_OK ? number_apply(arena, '*', halves[0], halves[1], product) : fault;
}

/* The values are sorted first, so that the order of the rows has no say in whether a product is too long. */
static bool find_products(Call *call) {
  const List *list = list_sort_by_value(call->arena, call->operands[0].list, false, call->threads);
  Number *products = arena_zeroed(call->arena, call->count, sizeof *products);
  for (size_t unit = 0; list && products && unit < call->count; unit++) {
    size_t from = list->starts[unit];
    size_t to = list->starts[unit + 1];
    for (size_t i = from; i < to; i++)
      if (number_sign(numbers_get(&list->values.numbers, i)) == 0) products[unit] = number_whole(0);
    if (from < to && number_is_blank(products[unit]) &&
        multiply(call->arena, &list->values.numbers, from, to, &products[unit]) != NUMBER_OK &&
        !call_mark(call, unit, PROBLEM_TOO_LONG))
      return false;
  }
  return list && products && numbers_pack(call->arena, products, call->count, &call->value.numbers);
}

/* The sums of the values and of their squares are exact, so only the root is not. */
static NumberFault deviation_of(Arena *arena, const Numbers *values, size_t from, size_t to,
                                Number *deviation) {
  Number first = numbers_get(values, from);
  Number count = number_whole((int64_t)(to - from));
  Number *gaps = arena_array(arena, to - from, sizeof *gaps);
  if (!gaps) return NUMBER_TOO_LONG;
  for (size_t i = from; i < to; i++) gaps[i - from] = number_work(arena, numbers_get(values, i), '-', first);
  Number sum = number_sum(arena, gaps, to - from);
  for (size_t i = 0; i < to - from; i++) gaps[i] = number_work(arena, gaps[i], '*', gaps[i]);
  Number squares = number_sum(arena, gaps, to - from);
  squares =
      number_work(arena, squares, '-', number_work(arena, number_work(arena, sum, '*', sum), '/', count));
  Number variance = number_work(arena, squares, '/', number_whole((int64_t)(to - from) - 1));
  return number_is_blank(variance) ? NUMBER_TOO_LONG : number_take(arena, TAKE_ROOT, variance, deviation);
}

static bool find_deviations(Call *call) {
  const List *list = list_sort_by_value(call->arena, call->operands[0].list, false, call->threads);
  Number *deviations = arena_zeroed(call->arena, call->count, sizeof *deviations);
  Arena scratch = {0};
  bool ok = list && deviations;
  for (size_t unit = 0; ok && unit < call->count; unit++) {
    if (list_size(list, unit) < 2) continue;
    arena_reset(&scratch);
    NumberFault fault = deviation_of(&scratch, &list->values.numbers, list->starts[unit],
                                     list->starts[unit + 1], &deviations[unit]);
    deviations[unit] = number_keep(call->arena, deviations[unit]);
    ok = !scratch.failed && (fault == NUMBER_OK || call_mark(call, unit, PROBLEM_TOO_LONG));
  }
  arena_free(&scratch);
  number_forget_constants();
  return ok && numbers_pack(call->arena, deviations, call->count, &call->value.numbers);
}

/* clang-format off */
#define CUT(word, cut, more_flags, what, use)                                                                  \
    {word, FUNCTION_AGGREGATE, 2, ANY_NUMBER, {{TAKES_QUANTITY, .name = "x"}, {TAKES_COUNT, .name = "n"}},     \
     GIVES_QUANTITY, PRINTS_AS_ARGUMENTS, what, use,                                                           \
     FUNCTION_GIVES_LIST | FUNCTION_TAKES_BY | FUNCTION_RISES | (more_flags), cut, .kernel = cut_by_size,      \
     .out_of_range = "needs a whole number of values, from 0 up"}

const Function LIST_FUNCTIONS[] = {
    {"median", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_QUANTITY, .name = "x"}},
     GIVES_QUANTITY, PRINTS_AS_ARGUMENTS, "The middle value, or halfway between the middle two.", "median(score)",
     FUNCTION_AVERAGES | FUNCTION_SORTS | FUNCTION_RISES, .kernel = find_median,
     .wording = "the middle", .even_wording = "halfway between the middle two"},
    {"product", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_PLAIN, "The values, multiplied together.", "product(finish)",
     FUNCTION_MOUNTS_UP, .kernel = find_products, .joiner = "×", .wording = "the product"},
    {"stdev", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_AS_ARGUMENTS, "The standard deviation of a sample. It needs two values.", "stdev(score)",
     .kernel = find_deviations, .wording = "the standard deviation"},
    CUT("largest", CUT_HIGHEST | CUT_KEEPS, FUNCTION_SORTS, "The n highest values.", "sum(largest(score, 3))"),
    CUT("smallest", CUT_LOWEST | CUT_KEEPS, FUNCTION_SORTS, "The n lowest values.", "sum(smallest(time, 3))"),
    CUT("drop_largest", CUT_HIGHEST, 0, "All but the n highest values.", "sum(drop_largest(points, 1))"),
    CUT("drop_smallest", CUT_LOWEST, 0, "All but the n lowest values.", "sum(drop_smallest(score, 1))"),
    CUT("trim", CUT_HIGHEST | CUT_LOWEST, 0, "All but the n highest and the n lowest.", "mean(trim(score, 1))"),
    {"distinct", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_VALUE, .name = "x"}},
     GIVES_ARGUMENT, PRINTS_AS_ARGUMENTS, "One of each value.", "count(distinct(judge))",
     FUNCTION_GIVES_LIST | FUNCTION_TAKES_BY | FUNCTION_DROPS_REPEATS | FUNCTION_RISES, .kernel = keep_distinct},
    {"countback", FUNCTION_AGGREGATE, 1, ANY_NUMBER, {{TAKES_QUANTITY, .name = "x"}},
     GIVES_QUANTITY, PRINTS_AS_ARGUMENTS, "A whole criterion: the values from best to worst.",
     "then lowest countback(finish)", FUNCTION_TAKES_BY, .planning = PLANNED_AS_COUNTBACK},
    {0},
};
