/* Printing scaled integers, inline because writers do it millions of times. */
#ifndef PODIUM_NUMBER_PRINT_H
#define PODIUM_NUMBER_PRINT_H

#include "number/numbers.h"

/* The room that print_decimal needs. */
enum { LONGEST_DECIMAL = 40 };

enum { EIGHT_DIGITS = 100000000 };

/* The four digits of each number below 10,000, one in each byte, the first in the lowest. */
extern const uint32_t FOUR_DIGITS[10000];

/* Likewise for a value below EIGHT_DIGITS. Working in whole words leaves no branch on a number's length. */
static inline uint64_t spread_digits(uint64_t value) {
  return FOUR_DIGITS[(uint32_t)value / 10000] | (uint64_t)FOUR_DIGITS[(uint32_t)value % 10000] << 32;
}

/* Writes a whole word, of which the last `count` digits count. Returns their end. */
static inline char *put_digits(char *into, uint64_t digits, int count) {
  uint64_t text = (digits | EACH_BYTE('0')) >> (8 * (8 - count) & 63);
  memcpy(into, &text, sizeof text);
  return into + count;
}

/* Writes exactly `count` digits, with zeros in front. */
char *print_digits(char *into, uint64_t value, int count);

char *print_long_decimal(char *into, uint64_t size, int scale, bool trim);

/* Writes value / 10^scale, without its last zeros if `trim` is set. Returns its end. */
static inline char *print_decimal(char *into, int64_t value, int scale, bool trim) {
  uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
  *into = '-';
  into += value < 0;
  if (size >= EIGHT_DIGITS || scale >= 8) return print_long_decimal(into, size, scale, trim);
  uint64_t digits = spread_digits(size);
  uint64_t whole = digits << 8 * scale;
  into = put_digits(into, whole, 8 - __builtin_ctzll(whole | (uint64_t)1 << 56) / 8);
  if (scale == 0) return into;
  *into = '.';
  int kept = trim ? scale - (int)size_min((size_t)__builtin_clzll(digits | 1) / 8, (size_t)scale) : scale;
  (void)put_digits(into + 1, digits, scale);
  return into + kept + (kept > 0);
}

/* The places to print a number with, so that at least `digits` significant digits show: `places` where that
 * is enough, and otherwise as many as show three. number_print does this for one digit. */
int print_places(Number number, int places, int digits);

/* Writes what number_print would, in LONGEST_DECIMAL bytes of room. NULL where the number is too long for
 * that. */
char *print_short(char *into, Number number, int places);

/* The same for a number that is most likely whole. */
static inline char *print_short_whole(char *into, Number number) {
  return number.denominator == 1 ? print_decimal(into, number.numerator, 0, true)
                                 : print_short(into, number, 0);
}

static inline char *print_short_at(char *into, const Numbers *numbers, size_t i, int places) {
  if (!numbers->scaled) return print_short(into, numbers_get(numbers, i), places);
  return numbers->scaled[i] == SCALED_BLANK ? into
                                            : print_decimal(into, numbers->scaled[i], numbers->scale, true);
}

#endif
