/* Codes by which a column of numbers is sorted. */
#include "number/forms.h"

static uint64_t scaled_span(const Numbers *numbers) {
  return (uint64_t)numbers->high - (uint64_t)numbers->low;
}

static void encode_scaled(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const Numbers numbers = *(const Numbers *)key->data;
  const int64_t *integers = numbers.scaled ? numbers.scaled : numbers.numerators;
  uint64_t blank = scaled_span(&numbers) + 1;
  bool descending = key->descending;
  for (size_t i = 0; i < count; i++) {
    look_ahead(integers, sizeof(int64_t), items, i, count);
    int64_t value = integers[items[i]];
    uint64_t code =
        descending ? (uint64_t)numbers.high - (uint64_t)value : (uint64_t)value - (uint64_t)numbers.low;
    codes[i] = value == SCALED_BLANK ? blank : code;
  }
}

/* Two fractions whose denominators are below 2^d are equal, or more than 2^-2d apart. So 2d binary places
 * tell them all apart, and no comparison is left to do. False where that is more than a word can hold. */
static bool plan_fractions(const Numbers *numbers, SortKey *key) {
  uint64_t above = 0;
  uint64_t below = 0;
  int whole_bits = 0;
  for (size_t i = 0; i < numbers->count; i++) {
    Number value = numbers->loose[i];
    if (number_is_big(value)) return false;
    if (number_is_blank(value)) continue;
    above |= magnitude(value.numerator);
    below |= (uint64_t)value.denominator;
    int bits = bits_for(magnitude(value.numerator)) - bits_for((uint64_t)value.denominator) + 1;
    whole_bits = bits > whole_bits ? bits : whole_bits;
  }
  key->shift = 2 * bits_for(below);
  key->bits = 1 + whole_bits + key->shift;
  return bits_for(above) + key->shift < 63;
}

static void encode_fractions(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const Number *values = ((const Numbers *)key->data)->loose;
  const int64_t factor = (int64_t)1 << key->shift;
  const int64_t zero = ((int64_t)1 << (key->bits - 1)) - 1;
  const int64_t sign = key->descending ? -1 : 1;
  for (size_t i = 0; i < count; i++) {
    look_ahead(values, sizeof *values, items, i, count);
    Number value = values[items[i]];
    codes[i] =
        (uint64_t)(number_is_blank(value) ? 2 * zero + 1
                                          : zero + sign * value.numerator * factor / value.denominator);
  }
}

static void encode_loose(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const Number *values = ((const Numbers *)key->data)->loose;
  const uint64_t last = ((uint64_t)1 << NUMBER_CODE_BITS) - 1;
  for (size_t i = 0; i < count; i++) {
    look_ahead(values, sizeof *values, items, i, count);
    Number value = values[items[i]];
    codes[i] = number_is_blank(value) ? last : number_code(value) ^ (key->descending ? last : 0);
  }
}

static int compare_loose(const SortKey *key, uint32_t a, uint32_t b) {
  const Number *values = ((const Numbers *)key->data)->loose;
  if (number_is_blank(values[a]) || number_is_blank(values[b]))
    return number_is_blank(values[a]) - number_is_blank(values[b]);
  return key->descending ? number_compare(values[b], values[a]) : number_compare(values[a], values[b]);
}

SortKey numbers_sort_key(const Numbers *numbers, bool descending, uint16_t label) {
  SortKey key = {.data = numbers, .descending = descending, .label = label};
  if (numbers->scaled || numbers->numerators) {
    key.encode = encode_scaled;
    key.bits = bits_for(scaled_span(numbers) + numbers->has_blank);
  } else if (numbers->loose && plan_fractions(numbers, &key)) {
    key.encode = encode_fractions;
  } else if (numbers->loose) {
    key.encode = encode_loose;
    key.compare = compare_loose;
    key.bits = NUMBER_CODE_BITS;
  }
  return key;
}
