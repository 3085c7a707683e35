/* Making columns, and picking from them. */
#include "number/forms.h"

int denominator_scale(int64_t denominator) {
  if (denominator <= 0) return -1;
  int twos = __builtin_ctzll((uint64_t)denominator);
  int fives = fives_for_bits(bits_for((uint64_t)denominator >> twos));
  int scale = twos > fives ? twos : fives;
  int tried = fives < LARGEST_SCALE ? fives : LARGEST_SCALE;
  return denominator >> twos == POWERS_OF_TEN[tried] >> tried && scale <= LARGEST_SCALE ? scale : -1;
}

/* The number × 10^scale, if that is whole and fits. It must not be blank. */
static bool number_to_scaled(Number number, int scale, int64_t *scaled) {
  if (number.denominator == POWERS_OF_TEN[scale]) {
    *scaled = number.numerator;
    return true;
  }
  if (number_is_big(number) || POWERS_OF_TEN[scale] % number.denominator != 0) return false;
  return !__builtin_mul_overflow(number.numerator, POWERS_OF_TEN[scale] / number.denominator, scaled) &&
         *scaled != SCALED_BLANK;
}

Numbers numbers_constant(size_t count, Number value) {
  Numbers result = {.count = count, .constant = value, .has_blank = number_is_blank(value)};
  int scale = denominator_scale(value.denominator);
  result.is_decimal = result.has_blank || (scale >= 0 && number_to_scaled(value, scale, &result.low));
  result.scale = scale > 0 ? scale : 0;
  result.high = result.low;
  return result;
}

Numbers numbers_of_scaled(const int64_t *values, size_t count, int scale) {
  /* Less 1, with wrapping, a blank is the greatest value and so never the least. */
  int64_t below = INT64_MAX;
  int64_t high = SCALED_BLANK;
  bool has_blank = false;
  for (size_t i = 0; i < count; i++) {
    int64_t less = (int64_t)((uint64_t)values[i] - 1);
    below = less < below ? less : below;
    high = values[i] > high ? values[i] : high;
    has_blank |= values[i] == SCALED_BLANK;
  }
  if (high == SCALED_BLANK) return numbers_constant(count, number_blank());
  return (Numbers){count,          values,           .is_decimal = true, .has_blank = has_blank,
                   .scale = scale, .low = below + 1, .high = high};
}

Numbers numbers_of_scaled_roughly(const int64_t *values, size_t count, int scale) {
  int64_t bits = 0;
  for (size_t i = 0; i < count; i++) bits |= values[i];
  return bits < 0 ? numbers_of_scaled(values, count, scale)
                  : (Numbers){count, values, .is_decimal = true, .scale = scale, .high = bits};
}

Numbers numbers_of_loose(const Number *values, size_t count) {
  Numbers result = {.count = count, .loose = values};
  for (size_t i = 0; i < count && !result.has_blank; i++) result.has_blank = number_is_blank(values[i]);
  return result;
}

int64_t numbers_numerators(const Numbers *numbers, Numbers *wholes) {
  const Numbers from = *numbers;
  if (from.scaled || from.numerators) {
    *wholes = (Numbers){from.count,         from.scaled ? from.scaled : from.numerators,
                        .is_decimal = true, .has_blank = from.has_blank,
                        .low = from.low,    .high = from.high};
    return from.scaled ? POWERS_OF_TEN[from.scale] : from.denominator;
  }
  int64_t numerator = 0;
  int64_t denominator = 0;
  if (!from.loose) number_to_fraction(from.constant, &numerator, &denominator);
  *wholes = numbers_constant(from.count, number_whole(numerator));
  return denominator;
}

Numbers numbers_over(Numbers wholes, int64_t denominator) {
  if (!wholes.scaled)
    return wholes.has_blank ? wholes
                            : numbers_constant(wholes.count,
                                               (Number){.numerator = wholes.low, .denominator = denominator});
  wholes.scale = denominator_scale(denominator);
  if (wholes.scale >= 0 && POWERS_OF_TEN[wholes.scale] == denominator) return wholes;
  return (Numbers){wholes.count,        .has_blank = wholes.has_blank, .low = wholes.low,
                   .high = wholes.high, .numerators = wholes.scaled,   .denominator = denominator};
}

static int shared_scale(const Number *values, size_t count) {
  int scale = 0;
  int64_t known = 1;
  for (size_t i = 0; i < count; i++) {
    if (values[i].denominator == known || number_is_blank(values[i])) continue;
    known = values[i].denominator;
    int needed = denominator_scale(known);
    if (needed < 0) return -1;
    if (needed > scale) scale = needed;
  }
  return scale;
}

bool numbers_pack(Arena *arena, const Number *values, size_t count, Numbers *result) {
  int scale = shared_scale(values, count);
  int64_t *scaled = scale >= 0 ? arena_array(arena, count, sizeof *scaled) : NULL;
  for (size_t i = 0; scaled && i < count; i++) {
    scaled[i] = SCALED_BLANK;
    if (!number_is_blank(values[i]) && !number_to_scaled(values[i], scale, &scaled[i])) scaled = NULL;
  }
  *result = scaled ? numbers_of_scaled(scaled, count, scale) : numbers_of_loose(values, count);
  return !arena->failed;
}

bool numbers_fits_scale(const Numbers *numbers, int scale) {
  if (!numbers->is_decimal || scale > LARGEST_SCALE) return false;
  int64_t factor = POWERS_OF_TEN[scale - numbers->scale];
  return wide_fits((Wide)numbers->low * factor) && wide_fits((Wide)numbers->high * factor);
}

bool numbers_at_scale(Arena *arena, const Numbers *numbers, int scale, Numbers *result) {
  const Numbers from = *numbers;
  *result = from;
  if (from.scaled && from.scale == scale) return true;
  int64_t *values = arena_array(arena, from.count, sizeof *values);
  if (!values) return false;
  int64_t factor = POWERS_OF_TEN[scale - from.scale];
  if (from.scaled) {
    for (size_t i = 0; i < from.count; i++)
      values[i] = from.scaled[i] == SCALED_BLANK ? SCALED_BLANK : from.scaled[i] * factor;
  } else {
    int64_t value = from.has_blank ? SCALED_BLANK : from.low * factor;
    for (size_t i = 0; i < from.count; i++) values[i] = value;
  }
  result->scaled = values;
  result->scale = scale;
  result->low *= factor;
  result->high *= factor;
  return true;
}

Numbers numbers_slice(const Numbers *numbers, size_t from, size_t count) {
  Numbers slice = *numbers;
  slice.count = count;
  if (slice.scaled) slice.scaled += from;
  if (slice.loose) slice.loose += from;
  if (slice.numerators) slice.numerators += from;
  return slice;
}

bool numbers_gather(Arena *arena, const Numbers *numbers, const uint32_t *indexes, size_t count,
                    Numbers *result) {
  Numbers from = *numbers;
  bool misses = false;
  for (size_t i = 0; i < count; i++) misses |= indexes[i] == NO_INDEX;
  *result = from;
  result->count = count;
  result->has_blank |= misses;
  if (numbers_is_constant(&from) && (!misses || from.has_blank)) return true;

  if (from.is_decimal || from.numerators) {
    const int64_t *integers = from.numerators ? from.numerators : from.scaled;
    int64_t *values = arena_array(arena, count, sizeof *values);
    for (size_t i = 0; values && i < count; i++) {
      look_ahead(integers, sizeof *values, indexes, i, count);
      values[i] = indexes[i] == NO_INDEX ? SCALED_BLANK : integers ? integers[indexes[i]] : from.low;
    }
    *(from.numerators ? &result->numerators : &result->scaled) = values;
    return values;
  }
  Number *values = arena_array(arena, count, sizeof *values);
  for (size_t i = 0; values && i < count; i++) {
    look_ahead(from.loose, sizeof *values, indexes, i, count);
    values[i] = indexes[i] == NO_INDEX ? number_blank() : numbers_get(&from, indexes[i]);
  }
  result->loose = values;
  return values;
}

/* A constant is read as an array whose every index is 0, so that nothing branches on the choice. */
typedef struct {
  const int64_t *values;
  size_t mask;
} Choosable;

static bool choose_scaled(Arena *arena, const Numbers *options, size_t option_count, const uint32_t *choices,
                          size_t count, int scale, Numbers *result) {
  static const int64_t BLANK = SCALED_BLANK;
  int64_t *values = arena_array(arena, count, sizeof *values);
  Choosable *sources = arena_array(arena, option_count + 1, sizeof *sources);
  if (!values || !sources) return false;
  Numbers all = {count, values, .is_decimal = true, .scale = scale, .low = INT64_MAX, .high = -INT64_MAX};
  for (size_t k = 0; k < option_count; k++) {
    Numbers option = numbers_slice(&options[k], 0, options[k].scaled ? count : 1);
    if (!numbers_at_scale(arena, &option, scale, &option)) return false;
    sources[k] = (Choosable){option.scaled, options[k].scaled ? SIZE_MAX : 0};
    all.has_blank |= option.has_blank;
    all.low = option.low < all.low ? option.low : all.low;
    all.high = option.high > all.high ? option.high : all.high;
  }
  sources[option_count] = (Choosable){&BLANK, 0};
  uint32_t all_bits = 0;
  for (size_t i = 0; i < count; i++) {
    Choosable source = sources[size_min(choices[i], option_count)];
    values[i] = source.values[i & source.mask];
    all_bits |= choices[i];
  }
  *result =
      all.has_blank || all_bits == NO_INDEX || count == 0 ? numbers_of_scaled(values, count, scale) : all;
  return true;
}

bool numbers_choose(Arena *arena, const Numbers *options, size_t option_count, const uint32_t *choices,
                    size_t count, Numbers *result) {
  int scale = 0;
  for (size_t k = 0; k < option_count; k++) scale = options[k].scale > scale ? options[k].scale : scale;
  bool fits = true;
  for (size_t k = 0; k < option_count; k++) fits = fits && numbers_fits_scale(&options[k], scale);

  if (!fits) {
    Number *values = arena_array(arena, count, sizeof *values);
    for (size_t i = 0; values && i < count; i++)
      values[i] = choices[i] == NO_INDEX ? number_blank() : numbers_get(&options[choices[i]], i);
    return values && numbers_pack(arena, values, count, result);
  }
  return choose_scaled(arena, options, option_count, choices, count, scale, result);
}

size_t numbers_find_true(const Numbers *condition, uint32_t *indexes) {
  const Numbers truth = *condition;
  size_t found = 0;
  for (size_t i = 0; i < truth.count; i++) {
    indexes[found] = (uint32_t)i;
    found += truth.scaled ? truth.scaled[i] > 0 : numbers_true_at(&truth, i);
  }
  return found;
}

size_t numbers_find_reaching(const Numbers *numbers, Number bar, bool higher_is_better, uint32_t *indexes) {
  const Numbers from = *numbers;
  size_t found = 0;
  int64_t scaled_bar = 0;
  if (from.scaled && number_to_scaled(bar, from.scale, &scaled_bar)) {
    uint64_t low = (uint64_t)(higher_is_better ? scaled_bar : -INT64_MAX);
    uint64_t span = (uint64_t)(higher_is_better ? INT64_MAX : scaled_bar) - low;
    /* Few reach it, so the branch is easy to foresee. */
#pragma GCC unroll 4
    for (size_t i = 0; i < from.count; i++)
      if (__builtin_expect((uint64_t)from.scaled[i] - low <= span, 0)) indexes[found++] = (uint32_t)i;
    return found;
  }
  int reaches = IF_EQUAL | (higher_is_better ? IF_GREATER : IF_LESS);
  for (size_t i = 0; i < from.count; i++) {
    Number value = numbers_get(&from, i);
    if (!number_is_blank(value) && comparison_holds(reaches, number_compare(value, bar)))
      indexes[found++] = (uint32_t)i;
  }
  return found;
}
