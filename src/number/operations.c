/* Arithmetic, comparison and logic, a column at a time. */
#include "number/forms.h"

static int larger_scale(const Numbers *a, const Numbers *b) {
  return a->scale > b->scale ? a->scale : b->scale;
}

/* Blanks go through the integer loops as garbage, and are put right afterwards. */
static void restore_blanks(int64_t *values, const Numbers *operand) {
  for (size_t i = 0; operand->has_blank && i < operand->count; i++)
    values[i] = operand->scaled[i] == SCALED_BLANK ? SCALED_BLANK : values[i];
}

/* Works out the result's scale and bounds, and says whether they fit. */
static bool plan_scaled(char operation, const Numbers *a, const Numbers *b, Numbers *plan) {
  if (!a->is_decimal || !b->is_decimal) return false;
  int scale = operation == '*' ? a->scale + b->scale : larger_scale(a, b);
  Wide low = 0;
  Wide high = 0;
  if (operation == '*') {
    Wide corners[] = {(Wide)a->low * b->low, (Wide)a->low * b->high, (Wide)a->high * b->low,
                      (Wide)a->high * b->high};
    low = high = corners[0];
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
      low = corners[i] < low ? corners[i] : low;
      high = corners[i] > high ? corners[i] : high;
    }
  } else {
    if (!numbers_fits_scale(a, scale) || !numbers_fits_scale(b, scale)) return false;
    Wide a_factor = POWERS_OF_TEN[scale - a->scale];
    Wide b_factor = POWERS_OF_TEN[scale - b->scale];
    low = a->low * a_factor + (operation == '+' ? b->low : -b->high) * b_factor;
    high = a->high * a_factor + (operation == '+' ? b->high : -b->low) * b_factor;
  }
  *plan = (Numbers){.count = a->count,
                    .is_decimal = true,
                    .has_blank = a->has_blank || b->has_blank,
                    .scale = scale,
                    .low = (int64_t)low,
                    .high = (int64_t)high};
  return scale <= LARGEST_SCALE && wide_fits(low) && wide_fits(high);
}

static void work_scaled(char operation, const int64_t *a, const int64_t *b, int64_t *restrict values,
                        size_t count) {
  if (operation == '+') {
    for (size_t i = 0; i < count; i++) values[i] = (int64_t)((uint64_t)a[i] + (uint64_t)b[i]);
  } else if (operation == '-') {
    for (size_t i = 0; i < count; i++) values[i] = (int64_t)((uint64_t)a[i] - (uint64_t)b[i]);
  } else {
    for (size_t i = 0; i < count; i++) values[i] = (int64_t)((uint64_t)a[i] * (uint64_t)b[i]);
  }
}

static bool apply_scaled(Arena *arena, char operation, Numbers a, Numbers b, Numbers plan, Numbers *result) {
  int64_t *values = arena_array(arena, plan.count, sizeof *values);
  if (!values || !numbers_at_scale(arena, &a, operation == '*' ? a.scale : plan.scale, &a) ||
      !numbers_at_scale(arena, &b, operation == '*' ? b.scale : plan.scale, &b))
    return false;
  work_scaled(operation, a.scaled, b.scaled, values, plan.count);
  restore_blanks(values, &a);
  restore_blanks(values, &b);
  *result = plan;
  result->scaled = values;
  return true;
}

/* ---- Columns that each have one denominator are worked out by their numerators. These calls are false where
 * that does not fit, and where memory runs out. ---- */

static bool work_wholes(Arena *arena, char operation, Numbers a, Numbers b, Numbers *result) {
  Numbers plan;
  if (operation == '*' && !b.scaled && b.low == 1) {
    *result = a;
    return true;
  }
  return plan_scaled(operation, &a, &b, &plan) && apply_scaled(arena, operation, a, b, plan, result);
}

static bool multiply_wholes(Arena *arena, Numbers *wholes, int64_t factor) {
  return work_wholes(arena, '*', *wholes, numbers_constant(wholes->count, number_whole(factor)), wholes);
}

static bool apply_to_numerators(Arena *arena, char operation, const Numbers *a, const Numbers *b,
                                Numbers *result) {
  Numbers x;
  Numbers y;
  int64_t below_x = numbers_numerators(a, &x);
  int64_t below_y = numbers_numerators(b, &y);
  if (below_x == 0 || below_y == 0) return false;
  int64_t below = least_common_multiple(below_x, below_y);
  bool fits = operation == '*' ? !__builtin_mul_overflow(below_x, below_y, &below)
                               : below > 0 && multiply_wholes(arena, &x, below / below_x) &&
                                     multiply_wholes(arena, &y, below / below_y);
  if (!fits || !work_wholes(arena, operation, x, y, &x)) return false;
  *result = numbers_over(x, below);
  return true;
}

/* Over a common denominator, a quotient is that of the numerators. False also where one divides by zero. */
static bool divide_numerators(Arena *arena, const Numbers *a, const Numbers *b, Numbers *result) {
  Numbers x;
  Numbers y;
  int64_t below_x = numbers_numerators(a, &x);
  int64_t below_y = numbers_numerators(b, &y);
  int64_t below = below_x > 0 && below_y > 0 ? least_common_multiple(below_x, below_y) : 0;
  if (below == 0 || !multiply_wholes(arena, &x, below / below_x) ||
      !multiply_wholes(arena, &y, below / below_y))
    return false;
  Number *values = arena_array(arena, x.count, sizeof *values);
  for (size_t i = 0; values && i < x.count; i++) {
    int64_t above = x.scaled ? x.scaled[i] : x.low;
    int64_t divisor = y.scaled ? y.scaled[i] : y.low;
    if (divisor == 0) return false;
    values[i] =
        above == SCALED_BLANK || divisor == SCALED_BLANK
            ? number_blank()
            : (Number){.numerator = divisor < 0 ? -above : above, .denominator = (int64_t)magnitude(divisor)};
  }
  return values && numbers_pack(arena, values, x.count, result);
}

/* ---- Any other column is worked out a value at a time. ---- */

static bool note_fault(Arena *arena, uint8_t **faults, size_t count, size_t at, NumberFault fault) {
  if (!*faults) *faults = arena_zeroed(arena, count, 1);
  if (*faults && (*faults)[at] == NUMBER_OK) (*faults)[at] = (uint8_t)fault;
  return *faults;
}

typedef NumberFault Operation(Arena *arena, int which, Number a, Number b, Number *result);

static NumberFault apply_one(Arena *arena, int which, Number a, Number b, Number *result) {
  return number_apply(arena, (char)which, a, b, result);
}

static NumberFault round_one(Arena *arena, int which, Number a, Number b, Number *result) {
  int64_t places = 0;
  *result = number_blank();
  if (number_is_blank(a) || number_is_blank(b)) return NUMBER_OK;
  return number_to_whole(b, &places) ? number_round(arena, a, places, (Rounding)which, result)
                                     : NUMBER_OUT_OF_RANGE;
}

static NumberFault abs_one(Arena *arena, int which, Number a, Number b, Number *result) {
  (void)which;
  (void)b;
  *result = number_abs(arena, a);
  return NUMBER_OK;
}

static bool apply_each(Arena *arena, Operation *operation, int which, Numbers a, Numbers b, Numbers *result,
                       uint8_t **faults) {
  if (numbers_is_constant(&a) && numbers_is_constant(&b)) {
    Number value;
    NumberFault fault = operation(arena, which, a.constant, b.constant, &value);
    for (size_t i = 0; fault != NUMBER_OK && i < a.count; i++)
      if (!note_fault(arena, faults, a.count, i, fault)) return false;
    *result = numbers_constant(a.count, value);
    return !arena->failed;
  }
  Number *values = arena_array(arena, a.count, sizeof *values);
  for (size_t i = 0; values && i < a.count; i++) {
    NumberFault fault = operation(arena, which, numbers_get(&a, i), numbers_get(&b, i), &values[i]);
    if (fault != NUMBER_OK && !note_fault(arena, faults, a.count, i, fault)) return false;
  }
  return values && numbers_pack(arena, values, a.count, result);
}

bool numbers_apply(Arena *arena, char operation, const Numbers *a, const Numbers *b, Numbers *result,
                   uint8_t **faults) {
  Numbers right = *b;
  Numbers plan;
  if (numbers_is_constant(a) && numbers_is_constant(b))
    return apply_each(arena, apply_one, operation, *a, *b, result, faults);
  if (operation == '/' && numbers_is_constant(b) && !b->has_blank && number_sign(b->constant) != 0) {
    right = numbers_constant(b->count, number_work(arena, number_whole(1), '/', b->constant));
    operation = '*';
  }
  if (operation != '/' && operation != '^' && plan_scaled(operation, a, &right, &plan))
    return apply_scaled(arena, operation, *a, right, plan, result);
  if (operation == '/' ? divide_numerators(arena, a, &right, result)
                       : operation != '^' && !(a->is_decimal && right.is_decimal) &&
                             apply_to_numerators(arena, operation, a, &right, result))
    return true;
  return !arena->failed && apply_each(arena, apply_one, operation, *a, right, result, faults);
}

bool numbers_round(Arena *arena, const Numbers *numbers, const Numbers *places, Rounding rounding,
                   Numbers *result, uint8_t **faults) {
  return apply_each(arena, round_one, (int)rounding, *numbers, *places, result, faults);
}

bool numbers_abs(Arena *arena, const Numbers *numbers, Numbers *result) {
  uint8_t *faults = NULL;
  Numbers wholes;
  int64_t denominator = numbers_numerators(numbers, &wholes);
  if (!wholes.scaled) return apply_each(arena, abs_one, 0, *numbers, *numbers, result, &faults);
  int64_t *values = arena_array(arena, wholes.count, sizeof *values);
  if (!values) return false;
  /* A blank is its own magnitude. */
  for (size_t i = 0; i < wholes.count; i++) values[i] = (int64_t)magnitude(wholes.scaled[i]);
  *result = numbers_over(numbers_of_scaled(values, wholes.count, 0), denominator);
  return true;
}

static Numbers condition_of(const int64_t *values, size_t count, bool has_blank) {
  return (Numbers){count, values, .is_decimal = true, .has_blank = has_blank, .high = 1};
}

/* The outcomes that the bounds leave possible. */
static int possible_outcomes(const Numbers *a, const Numbers *b) {
  int lowest = number_compare(number_decimal(a->low, a->scale), number_decimal(b->high, b->scale));
  int highest = number_compare(number_decimal(a->high, a->scale), number_decimal(b->low, b->scale));
  return (lowest < 0 ? IF_LESS : 0) | (lowest <= 0 && highest >= 0 ? IF_EQUAL : 0) |
         (highest > 0 ? IF_GREATER : 0);
}

bool numbers_compare(Arena *arena, int comparison, const Numbers *a, const Numbers *b, Numbers *result) {
  Numbers x = *a;
  Numbers y = *b;
  bool has_blank = x.has_blank || y.has_blank;
  int possible = x.is_decimal && y.is_decimal ? possible_outcomes(&x, &y) : IF_LESS | IF_EQUAL | IF_GREATER;
  if (!has_blank && ((possible & comparison) == possible || (possible & comparison) == 0)) {
    *result = numbers_constant(x.count, number_whole((possible & comparison) != 0));
    return true;
  }
  int64_t *values = arena_array(arena, x.count, sizeof *values);
  if (!values) return false;
  *result = condition_of(values, x.count, has_blank);
  int scale = larger_scale(&x, &y);
  if (numbers_fits_scale(&x, scale) && numbers_fits_scale(&y, scale)) {
    if (!numbers_at_scale(arena, &x, scale, &x) || !numbers_at_scale(arena, &y, scale, &y)) return false;
    for (size_t i = 0; i < x.count; i++)
      values[i] = comparison >> ((x.scaled[i] >= y.scaled[i]) + (x.scaled[i] > y.scaled[i])) & 1;
    restore_blanks(values, &x);
    restore_blanks(values, &y);
    return true;
  }
  for (size_t i = 0; i < x.count; i++) {
    Number left = numbers_get(&x, i);
    Number right = numbers_get(&y, i);
    bool blank = number_is_blank(left) || number_is_blank(right);
    values[i] = blank ? SCALED_BLANK : comparison_holds(comparison, number_compare(left, right));
  }
  return true;
}

bool numbers_join(Arena *arena, bool is_and, const Numbers *a, const Numbers *b, Numbers *result) {
  Numbers x = *a;
  Numbers y = *b;
  int64_t settles = !is_and;
  if (numbers_is_constant(&x) && !x.has_blank) {
    *result = x.low == settles ? x : y;
    return true;
  }
  int64_t *values = arena_array(arena, x.count, sizeof *values);
  if (!values || !numbers_at_scale(arena, &x, 0, &x) || !numbers_at_scale(arena, &y, 0, &y)) return false;
  for (size_t i = 0; i < x.count; i++) {
    int64_t unsettled = x.scaled[i] < y.scaled[i] ? x.scaled[i] : y.scaled[i]; /* Blank if either is. */
    values[i] = x.scaled[i] == settles || y.scaled[i] == settles ? settles : unsettled;
  }
  *result = condition_of(values, x.count, x.has_blank || y.has_blank);
  return true;
}
