/* Functions whose value for each unit is one of their arguments'. */
#include "functions/families.h"

static bool take_chosen(Call *call) {
  uint32_t *choices = arena_array(call->arena, call->count, sizeof *choices);
  size_t tried = 0;
  for (size_t unit = 0; choices && unit < call->count; unit++)
    choices[unit] = call->function->choose(call, unit, &tried);
  return choices && call_choose(call, choices);
}

/* As choose_if, but a column at a time and from the last condition back, with no branch on the values. */
static bool take_if(Call *call) {
  uint32_t *choices = arena_array(call->arena, call->count, sizeof *choices);
  uint32_t *holding = arena_array(call->arena, call->count, sizeof *holding);
  if (!choices || !holding) return false;
  uint32_t otherwise = call->operand_count % 2 ? (uint32_t)call->operand_count - 1 : NO_INDEX;
  for (size_t unit = 0, count = call->count; unit < count; unit++) choices[unit] = otherwise;
  for (size_t pair = call->operand_count / 2; pair-- > 0;) {
    const Numbers *condition = call_numbers(call, 2 * pair);
    for (size_t i = numbers_find_true(condition, holding); i-- > 0;)
      choices[holding[i]] = 2 * (uint32_t)pair + 1;
    for (size_t unit = 0; condition->has_blank && unit < call->count; unit++)
      if (numbers_blank_at(condition, unit)) choices[unit] = NO_INDEX;
  }
  return call_choose(call, choices);
}

static uint32_t choose_if(const Call *call, size_t unit, size_t *tried) {
  size_t i = 0;
  for (; i + 1 < call->operand_count; i += 2) {
    *tried = i;
    if (numbers_blank_at(call_numbers(call, i), unit)) return NO_INDEX;
    if (numbers_true_at(call_numbers(call, i), unit)) return (uint32_t)i + 1;
  }
  return i < call->operand_count ? (uint32_t)i : NO_INDEX;
}

static uint32_t choose_default(const Call *call, size_t unit, size_t *tried) {
  *tried = 0;
  return vector_blank_at(call->operands[0].values, unit);
}

/* Like arithmetic, it is blank where any value is: least(blank, 10) must not hand out 10 points. */
static bool take_extreme(Call *call) {
  uint32_t *choices = arena_zeroed(call->arena, call->count, sizeof *choices);
  for (size_t k = 0; choices && k < call->operand_count; k++) {
    for (size_t unit = 0; unit < call->count; unit++) {
      Number value = call_number(call, k, unit);
      if (number_is_blank(value))
        choices[unit] = NO_INDEX;
      else if (choices[unit] != NO_INDEX &&
               comparison_holds(call->function->variant,
                                number_compare(value, call_number(call, choices[unit], unit))))
        choices[unit] = (uint32_t)k;
    }
  }
  return choices && call_choose(call, choices);
}

/* ---- nth ---- */

static const char NOT_A_POSITION[] = "needs a whole number from 1 up as its n";

/* The unit's n, or 0 where that is blank or no whole number from 1 up. */
static uint64_t position_at(const Call *call, size_t unit) {
  int64_t n = 0;
  return number_to_whole(call_number(call, 0, unit), &n) && n >= 1 ? (uint64_t)n : 0;
}

static bool mark_bad_positions(Call *call) {
  for (size_t unit = 0; unit < call->count; unit++)
    if (position_at(call, unit) == 0 && !numbers_blank_at(call_numbers(call, 0), unit) &&
        !call_mark(call, unit, PROBLEM_OUT_OF_RANGE))
      return false;
  return true;
}

static uint32_t choose_nth(const Call *call, size_t unit, size_t *tried) {
  uint64_t n = position_at(call, unit);
  *tried = 0;
  return n >= 1 && n < call->operand_count ? (uint32_t)n : NO_INDEX;
}

static bool take_nth(Call *call) { return mark_bad_positions(call) && take_chosen(call); }

static bool take_nth_of_list(Call *call) {
  const Operand *operand = &call->operands[1];
  const List *list = operand->list;
  if (list->counting != COUNTED_AS_HELD)
    list = list_sort_by_value(call->arena, list, list->counting == COUNTED_FROM_HIGHEST, call->threads);
  uint32_t *picked = arena_array(call->arena, call->count, sizeof *picked);
  if (!picked || !list) return false;
  for (size_t unit = 0; unit < call->count; unit++) {
    size_t own = operand->list_of ? operand->list_of[unit] : unit;
    uint64_t n = position_at(call, unit);
    picked[unit] = n >= 1 && n <= list_size(list, own) ? list->starts[own] + (uint32_t)n - 1 : NO_INDEX;
  }
  return mark_bad_positions(call) &&
         vector_gather(call->arena, &list->values, picked, call->count, &call->value);
}

/* clang-format off */
static const Function NTH_OF_LIST =
    {"nth", FUNCTION_AGGREGATE, 2, 2, {{TAKES_COUNT, .name = "n"}, {TAKES_VALUE, .name = "list"}},
     GIVES_ARGUMENT, PRINTS_AS_ARGUMENTS, .flags = FUNCTION_NEEDS_ORDER | FUNCTION_RISES,
     .kernel = take_nth_of_list, .out_of_range = NOT_A_POSITION};

const Function CHOICE_FUNCTIONS[] = {
    {"if", FUNCTION_SCALAR, 2, ANY_NUMBER, {{TAKES_CONDITION, .name = "condition"}, {TAKES_VALUE, .name = "value"}},
     GIVES_ARGUMENT, PRINTS_AS_ARGUMENTS,
     "The value that follows the first true condition, or else the last.", "if(score > 5, 1, 0)",
     FUNCTION_TESTS_IN_PAIRS | FUNCTION_RISES, .kernel = take_if, .choose = choose_if},
    {"default", FUNCTION_SCALAR, 2, 2, {{TAKES_VALUE, .name = "x"}, {TAKES_VALUE, .name = "y"}},
     GIVES_ARGUMENT, PRINTS_AS_ARGUMENTS, "x, unless it is blank, and then y.", "default(bonus, 0)",
     FUNCTION_FILLS_BLANKS | FUNCTION_RISES, .kernel = take_chosen, .choose = choose_default},
    {"least", FUNCTION_SCALAR, 1, ANY_NUMBER, {{TAKES_QUANTITY, .name = "value"}},
     GIVES_QUANTITY, PRINTS_AS_ARGUMENTS, "The lowest of these values.", "least(total, 10)",
     FUNCTION_SPREADS_RANGES | FUNCTION_RISES, IF_LESS, .kernel = take_extreme},
    {"greatest", FUNCTION_SCALAR, 1, ANY_NUMBER, {{TAKES_QUANTITY, .name = "value"}},
     GIVES_QUANTITY, PRINTS_AS_ARGUMENTS, "The highest of these values.", "greatest(total, 0)",
     FUNCTION_SPREADS_RANGES | FUNCTION_RISES, IF_GREATER, .kernel = take_extreme},
    {"nth", FUNCTION_SCALAR, 2, ANY_NUMBER, {{TAKES_COUNT, .name = "n"}, {TAKES_VALUE, .name = "value"}},
     GIVES_ARGUMENT, PRINTS_AS_ARGUMENTS, "The nth of these values, or of one list.", "nth(finish, 25, 18, 15)",
     FUNCTION_SPREADS_RANGES, .kernel = take_nth, .choose = choose_nth, .of_list = &NTH_OF_LIST,
     .out_of_range = NOT_A_POSITION},
    {0},
};
