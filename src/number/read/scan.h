/* Reading a text from its start. Each take_… function moves `rest` past what it finds there. */
#ifndef PODIUM_NUMBER_READ_SCAN_H
#define PODIUM_NUMBER_READ_SCAN_H

#include "base/text/text.h"

static inline bool is_ascii_letter(char c) { return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z'; }

static inline Text take_bytes(Text *rest, size_t size) {
  Text taken = {rest->bytes, size};
  if (size > 0) *rest = (Text){rest->bytes + size, rest->size - size};
  return taken;
}

static inline bool take_byte(Text *rest, char byte) {
  return rest->size > 0 && rest->bytes[0] == byte && take_bytes(rest, 1).size > 0;
}

static inline Text take_digits(Text *rest) {
  size_t size = 0;
  while (size < rest->size && ascii_is_digit(rest->bytes[size])) size++;
  return take_bytes(rest, size);
}

static inline Text take_letters(Text *rest) {
  size_t size = 0;
  while (size < rest->size && is_ascii_letter(rest->bytes[size])) size++;
  return take_bytes(rest, size);
}

/* The value of a run of digits, or INT32_MAX if it is more. */
static inline int digits_value(Text digits) {
  int64_t value = 0;
  for (size_t i = 0; i < digits.size && value < INT32_MAX; i++) value = value * 10 + (digits.bytes[i] - '0');
  return value < INT32_MAX ? (int)value : INT32_MAX;
}

#endif
