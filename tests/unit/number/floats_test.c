/* A float's shortest decimal is held to the C library's printing and reading, which round correctly. */
#include "number/read/floats.h"
#include "property/chance.h"

#include <inttypes.h>
#include <stdio.h>

static double value_of(uint64_t bits, size_t size) {
  double value = 0;
  float single = 0;
  memcpy(&value, &bits, sizeof value);
  memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
  int biased = (int)(bits >> 10 & 31);
  return size == 8 ? value
         : size == 4
             ? single
             : ldexp((double)((bits & 1023) + (biased > 0 ? 1024 : 0)), (biased > 0 ? biased : 1) - 25);
}

static bool rounds_to(int64_t digits, int exponent, uint64_t bits, size_t size) {
  char text[64];
  (void)snprintf(text, sizeof text, "%" PRId64 "e%d", digits, exponent);
  double value = value_of(bits, size);
  double read = size == 4 ? strtof(text, NULL) : strtod(text, NULL);
  if (size > 2) return read == value;
  double low = (value_of(bits - 1, size) + value) / 2;
  double high = (value + value_of(bits + 1, size)) / 2;
  return bits % 2 == 0 ? read >= low && read <= high : read > low && read < high;
}

/* Below a power of two the nearest may fall short where the next one up does not. */
static FloatDecimal shortest_by_trial(uint64_t bits, size_t size) {
  for (int places = 0;; places++) {
    char text[64];
    (void)snprintf(text, sizeof text, "%.*e", places, value_of(bits, size));
    FloatDecimal found = {0, (int)strtol(strchr(text, 'e') + 1, NULL, 10) - places, FLOAT_FINITE};
    for (const char *at = text; *at != 'e'; at++)
      if (*at != '.') found.digits = 10 * found.digits + (*at - '0');
    if (!rounds_to(found.digits, found.exponent, bits, size) &&
        !rounds_to(++found.digits, found.exponent, bits, size))
      continue;
    for (; found.digits % 10 == 0; found.digits /= 10) found.exponent++;
    return found;
  }
}

static void check(uint64_t bits, size_t size) {
  FloatDecimal got = float_shortest(bits, size);
  FloatDecimal wanted = shortest_by_trial(bits, size);
  if (got.kind != FLOAT_FINITE || got.digits != wanted.digits || got.exponent != wanted.exponent)
    fail_msg("%.17g of %zu bytes is not %" PRId64 "e%d", value_of(bits, size), size, got.digits,
             got.exponent);
  assert_int_equal(float_shortest(bits | (uint64_t)1 << (8 * size - 1), size).digits, -got.digits);
  for (int scale = 0; scale <= LARGEST_QUICK_SCALE; scale++) {
    int64_t scaled = 0;
    if (!float_to_scaled(bits, size, scale, &scaled)) continue;
    assert_in_range(scale + got.exponent, 0, LARGEST_SCALE);
    assert_int_equal(scaled, got.digits * POWERS_OF_TEN[scale + got.exponent]);
  }
}

static void test_every_half(void **state) {
  (void)state;
  for (uint64_t bits = 1; bits < 0x7C00; bits++) check(bits, 2);
  assert_int_equal(float_shortest(0x7C00, 2).kind, FLOAT_INFINITE);
  assert_int_equal(float_shortest(0x7C01, 2).kind, FLOAT_NAN);
  assert_int_equal(float_shortest(0x8000, 2).digits, 0);
}

static void test_powers_of_two_and_their_neighbours(void **state) {
  (void)state;
  for (uint64_t biased = 1; biased < 2047; biased++) {
    for (uint64_t step = 0; step < 3; step++) {
      check((biased << 52) + step - 1, 8);
      if (biased < 255) check((biased << 23) + step - 1, 4);
    }
  }
  check(1, 8);
  check(0x7FEFFFFFFFFFFFFF, 8);
}

static void test_any_bits_and_short_decimals(void **state) {
  (void)state;
  Chance chance = {1};
  for (int i = 0; i < 5000; i++) {
    check(1 + chance_word(&chance) % 0x7FEFFFFFFFFFFFFF, 8);
    check(1 + chance_word(&chance) % 0x7F7FFFFF, 4);
    uint64_t digits = 1 + chance_word(&chance) % (uint64_t)POWERS_OF_TEN[1 + below(&chance, 18)];
    double value = (double)digits / (double)POWERS_OF_TEN[below(&chance, 19)];
    uint32_t single = 0;
    memcpy(&single, &(float){(float)value}, sizeof single);
    check(load_word((const char *)&value), 8);
    check(single, 4);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(test_every_half),
                                     cmocka_unit_test(test_powers_of_two_and_their_neighbours),
                                     cmocka_unit_test(test_any_bits_and_short_decimals)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
