/* Printing scaled integers, inline because writers do it millions of times. */
#ifndef PODIUM_NUMBER_PRINT_H
#define PODIUM_NUMBER_PRINT_H

#include "number/numbers.h"

/* The room that print_decimal needs. */
enum { LONGEST_DECIMAL = 32 };

extern const char DIGIT_PAIRS[201];

/* Writes exactly `count` digits, with zeros in front. Returns their end. */
static inline char *print_digits(char *into, uint64_t value, int count) {
  char *at = into + count;
  for (; at - into >= 2; value /= 100) memcpy(at -= 2, DIGIT_PAIRS + 2 * (value % 100), 2);
  if (at > into) *into = (char)('0' + value % 10);
  return into + count;
}

static inline char *print_whole(char *into, uint64_t value) {
  /* 1233/4096 is just under log10(2). */
  int count = (64 - __builtin_clzll(value | 1)) * 1233 >> 12;
  count += count > LARGEST_SCALE || (value | 1) >= (uint64_t)POWERS_OF_TEN[count];
  return print_digits(into, value, count);
}

/* Writes value / 10^scale, without its last zeros if `trim` is set. Returns its end. */
static inline char *print_decimal(char *into, int64_t value, int scale, bool trim) {
  uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
  *into = '-';
  into += value < 0;
  if (scale == 0) return print_whole(into, size);
  into = print_whole(into, size / (uint64_t)POWERS_OF_TEN[scale]);
  *into = '.';
  into = print_digits(into + 1, size % (uint64_t)POWERS_OF_TEN[scale], scale);
  while (trim && into[-1] == '0') into--;
  return into - (into[-1] == '.');
}

static inline void print_scaled(Buffer *out, int64_t value, int scale) {
  char *room = buffer_room(out, LONGEST_DECIMAL);
  if (room) out->size += (size_t)(print_decimal(room, value, scale, true) - room);
}

/* These two print what number_print would. */
static inline void number_print_quickly(Buffer *out, Number number, int places) {
  if (number.denominator == 1)
    print_scaled(out, number.numerator, 0);
  else
    number_print(out, number, places);
}

static inline void numbers_print_at(Buffer *out, const Numbers *numbers, size_t i, int places) {
  if (!numbers->scaled)
    number_print_quickly(out, numbers_get(numbers, i), places);
  else if (numbers->scaled[i] != SCALED_BLANK)
    print_scaled(out, numbers->scaled[i], numbers->scale);
}

#endif
