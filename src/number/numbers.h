/* A column of exact numbers and blanks.
 *
 * While it can, a column is 64-bit integers with one decimal scale, and knows bounds on them: an operation
 * whose bounds fit needs no check on any one value. So it is with integers over one other denominator, such
 * as thirds. Otherwise it is an array of Number. A column whose values are all the same needs no array at
 * all. Outside this folder, use only `count`, `has_blank` and the calls.
 *
 * A condition is a column of 1, 0 and blank. Results are made in the arena that is passed, and may share
 * memory with the operands. */
#ifndef PODIUM_NUMBER_NUMBERS_H
#define PODIUM_NUMBER_NUMBERS_H

#include "base/ordering.h"
#include "number/number.h"

#define SCALED_BLANK INT64_MIN

typedef struct {
  size_t count;
  const int64_t *scaled; /* At most one of these two arrays and `numerators` is set. */
  const Number *loose;
  Number constant; /* Where none is. */
  bool is_decimal; /* Scaled, or a constant that could be; `scale`, `low` and `high` hold. */
  bool has_blank;  /* May be set where there is none. */
  int scale;
  int64_t low, high;
  const int64_t *numerators; /* Each is over `denominator`, or SCALED_BLANK. `low` and `high` bound them. */
  int64_t denominator;
} Numbers;

static inline Number numbers_get(const Numbers *numbers, size_t i) {
  if (numbers->scaled)
    return numbers->scaled[i] == SCALED_BLANK ? number_blank()
                                              : number_decimal(numbers->scaled[i], numbers->scale);
  if (numbers->loose) return numbers->loose[i];
  if (!numbers->numerators) return numbers->constant;
  return numbers->numerators[i] == SCALED_BLANK
             ? number_blank()
             : (Number){.numerator = numbers->numerators[i], .denominator = numbers->denominator};
}

static inline bool numbers_blank_at(const Numbers *numbers, size_t i) {
  return numbers->has_blank && number_is_blank(numbers_get(numbers, i));
}

/* For a condition. A blank is neither. */
static inline bool numbers_true_at(const Numbers *numbers, size_t i) {
  Number value = numbers_get(numbers, i);
  return !number_is_blank(value) && value.numerator != 0;
}

static inline bool numbers_false_at(const Numbers *numbers, size_t i) {
  Number value = numbers_get(numbers, i);
  return !number_is_blank(value) && value.numerator == 0;
}

/* Whether a condition is known to be false nowhere, without a look at each value. */
static inline bool numbers_never_false(const Numbers *numbers) {
  return numbers->is_decimal && numbers->low > 0;
}

/* Whether every value is known to be 0 or blank, likewise. */
static inline bool numbers_all_zero(const Numbers *numbers) {
  return numbers->is_decimal && numbers->low == 0 && numbers->high == 0;
}

/* Whether no value is above 1, likewise. */
static inline bool numbers_all_at_most_one(const Numbers *numbers) {
  return numbers->is_decimal && numbers->high <= POWERS_OF_TEN[numbers->scale];
}

/* Whether the decimals of every value are known to end, without a look at each. */
static inline bool numbers_all_decimal(const Numbers *numbers) { return numbers->is_decimal; }

/* ---- Making columns ---- */

Numbers numbers_constant(size_t count, Number value);

/* Takes the array as it is. Each value is a multiple of 10^-scale, or SCALED_BLANK. */
Numbers numbers_of_scaled(const int64_t *values, size_t count, int scale);

/* The same, more quickly where none is negative, and then with bounds that are less tight. */
Numbers numbers_of_scaled_roughly(const int64_t *values, size_t count, int scale);

/* In the tightest form that holds them; it may take the array as it is. */
bool numbers_pack(Arena *arena, const Number *values, size_t count, Numbers *result);

/* It shares the column's memory. */
Numbers numbers_slice(const Numbers *numbers, size_t from, size_t count);

/* The values at these indexes; NO_INDEX gives a blank. */
bool numbers_gather(Arena *arena, const Numbers *numbers, const uint32_t *indexes, size_t count,
                    Numbers *result);

/* Value i is that of `options[choices[i]]`; NO_INDEX gives a blank. */
bool numbers_choose(Arena *arena, const Numbers *options, size_t option_count, const uint32_t *choices,
                    size_t count, Numbers *result);

/* ---- Operations ---- */

/* As number_apply. Where any value fails, `*faults` is an array with a NumberFault for each: it is made if it
 * was NULL, and added to otherwise. */
bool numbers_apply(Arena *arena, char operation, const Numbers *a, const Numbers *b, Numbers *result,
                   uint8_t **faults);

bool numbers_round(Arena *arena, const Numbers *numbers, const Numbers *places, Rounding rounding,
                   Numbers *result, uint8_t **faults);

bool numbers_abs(Arena *arena, const Numbers *numbers, Numbers *result);

/* A comparison is the set of the outcomes for which it holds. */
enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4 };

static inline bool comparison_holds(int comparison, int order) {
  return comparison & (order < 0 ? IF_LESS : order == 0 ? IF_EQUAL : IF_GREATER);
}

bool numbers_compare(Arena *arena, int comparison, const Numbers *a, const Numbers *b, Numbers *result);

/* `and` or `or` of two conditions, as in SQL. */
bool numbers_join(Arena *arena, bool is_and, const Numbers *a, const Numbers *b, Numbers *result);

/* Lists where a condition is true, and returns how many there are. */
size_t numbers_find_true(const Numbers *condition, uint32_t *indexes);

/* Lists the values that are not blank and not worse than `bar`, and returns how many there are. */
size_t numbers_find_reaching(const Numbers *numbers, Number bar, bool higher_is_better, uint32_t *indexes);

/* Orders by value, with blanks last in either direction. `numbers` must outlast the key. */
SortKey numbers_sort_key(const Numbers *numbers, bool descending, uint16_t label);

#endif
