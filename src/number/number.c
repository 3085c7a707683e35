/* Arithmetic on single numbers. Each operation tries 128-bit integers first, then GMP or bounds. */
#include "number/bounded/bounded.h"
#include "number/decimal.h"

#include <math.h>

/* A number of more bits than this is surely past COMPUTED_DIGITS_LIMIT. */
enum { SURELY_TOO_MANY_BITS = COMPUTED_DIGITS_LIMIT * 10 / 3 };

enum { LARGEST_BOUNDED_POWER = 16 };

/* Stores the rational and clears it. */
static NumberFault finish(Arena *arena, mpq_ptr rational, Number *result) {
  bool too_long = big_is_too_long(rational);
  *result = too_long ? number_blank() : big_store(arena, rational);
  mpq_clear(rational);
  return too_long ? NUMBER_TOO_LONG : NUMBER_OK;
}

Number number_from_digits(Arena *arena, Text digits, int exponent, bool negative) {
  if (digits.size + (size_t)(exponent > 0 ? exponent : 0) <= LARGEST_SCALE && exponent >= -LARGEST_SCALE) {
    int64_t value = 0;
    for (size_t i = 0; i < digits.size; i++) value = value * 10 + (digits.bytes[i] - '0');
    if (negative) value = -value;
    return exponent > 0 ? number_whole(value * POWERS_OF_TEN[exponent]) : number_decimal(value, -exponent);
  }
  if (digits.size <= 2 * (size_t)LARGEST_SCALE && exponent <= 0 && exponent >= -2 * LARGEST_SCALE) {
    Wide value = 0;
    for (size_t i = 0; i < digits.size; i++) value = value * 10 + (digits.bytes[i] - '0');
    return decimal_store(arena, (Decimal){negative ? -value : value, -exponent});
  }
  const char *string = arena_string(arena, digits.bytes, digits.size);
  Number result = number_blank();
  if (!string) return result;
  mpq_t rational;
  mpq_init(rational);
  if (digits.size > 0) mpz_set_str(mpq_numref(rational), string, 10);
  if (negative) mpq_neg(rational, rational);
  big_shift_point(rational, -(int64_t)exponent);
  (void)finish(arena, rational, &result);
  return result;
}

Number number_from_bytes(Arena *arena, const uint8_t *bytes, size_t size) {
  Number result;
  mpq_t rational;
  mpq_init(rational);
  mpz_import(mpq_numref(rational), size, 1, 1, 1, 0, bytes);
  (void)finish(arena, rational, &result);
  return result;
}

Number number_keep(Arena *arena, Number number) {
  BigView view;
  BigView full;
  if (number_is_bounded(number)) return bounded_hand_over(arena, bounded_hold(number));
  if (number_is_inexact(number))
    return big_store_both(arena, big_view(&view, number), big_view_fully(&full, number));
  return number_is_big(number) ? big_store(arena, big_view(&view, number)) : number;
}

void number_add_spelling(Buffer *out, Number number) {
  int64_t terms[] = {number.denominator > 0 ? number.numerator : 0, number.denominator};
  if (number_is_bounded(number)) terms[0] = (int64_t)bounded_identity(number);
  buffer_add(out, (Text){(const char *)terms, sizeof terms});
  if (!number_is_big(number) || number_is_bounded(number)) return;
  number_print_exact(out, number);
  buffer_add_byte(out, ';');
}

bool small_apply(char operation, Number a, Number b, Number *result) {
  Wide above = 0;
  Wide below = 0;
  if (operation == '*') {
    above = (Wide)a.numerator * b.numerator;
    below = (Wide)a.denominator * b.denominator;
  } else if (operation == '/' && wide_fits((Wide)a.numerator * b.denominator) &&
             wide_fits((Wide)a.denominator * b.numerator) && a.denominator != b.denominator) {
    above = (Wide)a.numerator * b.denominator;
    below = (Wide)a.denominator * b.numerator;
  } else {
    int64_t a_factor = 1;
    int64_t b_factor = 1;
    if (a.denominator != b.denominator) {
      int64_t common = (int64_t)greatest_common_divisor((uint64_t)a.denominator, (uint64_t)b.denominator);
      a_factor = b.denominator / common;
      b_factor = a.denominator / common;
    }
    Wide x = (Wide)a.numerator * a_factor;
    Wide y = (Wide)b.numerator * b_factor;
    above = operation == '/' ? x : operation == '-' ? x - y : x + y;
    below = operation == '/' ? y : (Wide)a.denominator * a_factor;
  }
  if (below < 0) {
    above = -above;
    below = -below;
  }
  if (!wide_fits(above) || !wide_fits(below)) return false;
  *result = (Number){.numerator = (int64_t)above, .denominator = (int64_t)below};
  return true;
}

static bool is_odd(Number whole) {
  BigView view;
  return mpz_odd_p(mpq_numref(big_view(&view, whole)));
}

static NumberFault multiply_out(Arena *arena, Number base, int64_t times, Number *result) {
  Number power = number_whole(1);
  NumberFault fault = NUMBER_OK;
  for (uint64_t i = 0; fault == NUMBER_OK && i < magnitude(times); i++) {
    if (i == 0 && times > 0)
      power = base;
    else
      fault = number_apply(arena, times < 0 ? '/' : '*', power, base, &power);
  }
  *result = power;
  return fault;
}

static NumberFault raise_to(Arena *arena, Number base, Number exponent, Number *result) {
  int64_t times = 0;
  if (!number_to_whole(exponent, &times) || number_is_inexact(base) || number_is_inexact(exponent))
    return inexact_raise(arena, base, exponent, result);
  if (times < 0 && number_sign(base) == 0) return NUMBER_DIVIDED_BY_ZERO;
  if ((times == 2 && !number_is_big(base)) ||
      (number_is_bounded(base) && magnitude(times) <= LARGEST_BOUNDED_POWER))
    return multiply_out(arena, base, times, result);
  BigView view;
  mpq_srcptr x = big_view(&view, base);
  size_t bits = big_bits(x);
  if (bits == 1 && times != 0) times = is_odd(exponent) ? 1 : 2; /* 0, 1 and -1 never grow. */
  if ((UnsignedWide)(bits - 1) * magnitude(times) > SURELY_TOO_MANY_BITS) return NUMBER_TOO_LONG;
  mpq_t power;
  mpq_init(power);
  mpz_pow_ui(mpq_numref(power), mpq_numref(x), (uint32_t)magnitude(times));
  mpz_pow_ui(mpq_denref(power), mpq_denref(x), (uint32_t)magnitude(times));
  if (times < 0) mpq_inv(power, power);
  return finish(arena, power, result);
}

static Number with_all_digits(Arena *arena, Number number) {
  BigView view;
  return number_is_inexact(number) ? big_store(arena, big_view_fully(&view, number)) : number;
}

static bool apply_to_decimals(Arena *arena, char operation, Number a, Number b, Number *result) {
  Decimal x;
  Decimal y;
  if (!decimal_of(a, &x) || !decimal_of(b, &y) || !decimal_apply(operation, x, y, &x)) return false;
  *result = decimal_store(arena, x);
  return true;
}

/* False where the result must be worked out in full. */
static bool apply_bounded(Arena *arena, char operation, Number a, Number b, Number *result) {
  Number x = with_all_digits(arena, a);
  Number y = with_all_digits(arena, b);
  if (number_is_blank(x) || number_is_blank(y)) return true;
  Number value = bounded_hand_over(arena, bounded_apply(operation, x, y));
  if (bounded_is_unwieldy(value)) return false;
  *result = number_is_inexact(a) || number_is_inexact(b) ? inexact_nearest(arena, value) : value;
  return true;
}

NumberFault number_apply(Arena *arena, char operation, Number a, Number b, Number *result) {
  *result = number_blank();
  if (number_is_blank(a) || number_is_blank(b)) return NUMBER_OK;
  if (operation == '^') return raise_to(arena, a, b, result);
  if (operation == '/' && number_sign(b) == 0) return NUMBER_DIVIDED_BY_ZERO;
  if (!number_is_big(a) && !number_is_big(b) && small_apply(operation, a, b, result)) return NUMBER_OK;
  if (operation != '/' && apply_to_decimals(arena, operation, a, b, result)) return NUMBER_OK;
  if ((number_is_bounded(a) || number_is_bounded(b)) && apply_bounded(arena, operation, a, b, result))
    return NUMBER_OK;

  BigView a_view;
  BigView b_view;
  mpq_srcptr x = big_view_fully(&a_view, a);
  mpq_srcptr y = big_view_fully(&b_view, b);
  mpq_t rational;
  mpq_init(rational);
  switch (operation) {
  case '+': mpq_add(rational, x, y); break;
  case '-': mpq_sub(rational, x, y); break;
  case '*': mpq_mul(rational, x, y); break;
  default: mpq_div(rational, x, y); break;
  }
  if ((!number_is_inexact(a) && !number_is_inexact(b)) || big_is_too_long(rational))
    return finish(arena, rational, result);
  *result = inexact_store(arena, rational);
  mpq_clear(rational);
  return NUMBER_OK;
}

static bool is_long_and_exact(Number number) {
  enum { LONG_BITS = 8192 };
  BigView view;
  return number_is_big(number) && !number_is_bounded(number) && !number_is_inexact(number) &&
         big_bits(big_view(&view, number)) > LONG_BITS;
}

Number number_work(Arena *arena, Number a, char operation, Number b) {
  Number result = number_blank();
  /* A running sum goes over to bounds long before it could pass the limit on digits. */
  if (operation == '+' && is_long_and_exact(a) && !number_is_blank(b) && !number_is_inexact(b) &&
      apply_bounded(arena, operation, a, b, &result))
    return result;
  (void)number_apply(arena, operation, a, b, &result);
  return result;
}

Number number_abs(Arena *arena, Number number) {
  if (!number_is_big(number))
    return (Number){.numerator = (int64_t)magnitude(number.numerator), .denominator = number.denominator};
  return number_sign(number) < 0 ? number_work(arena, number_whole(0), '-', number) : number;
}

static bool round_small(Number number, int places, Rounding rounding, Number *result) {
  Wide above = (Wide)number.numerator * POWERS_OF_TEN[places];
  Wide whole = above / number.denominator;
  Wide rest = above - whole * number.denominator;
  if (rounding == ROUND_DOWN)
    whole -= rest < 0;
  else if (rounding == ROUND_UP)
    whole += rest > 0;
  else
    whole += (2 * rest >= number.denominator) - (-2 * rest >= number.denominator);
  if (wide_fits(whole)) *result = number_decimal((int64_t)whole, places);
  return wide_fits(whole);
}

NumberFault number_round(Arena *arena, Number number, int64_t places, Rounding rounding, Number *result) {
  *result = number_blank();
  if (number_is_blank(number)) return NUMBER_OK;
  if (magnitude(places) > COMPUTED_DIGITS_LIMIT) return NUMBER_TOO_LONG;
  if (!number_is_big(number) && places >= 0 && places <= LARGEST_SCALE &&
      round_small(number, (int)places, rounding, result))
    return NUMBER_OK;
  int64_t whole = 0;
  if (bounded_round_quickly(number, places, rounding, &whole)) {
    *result = number_decimal(whole, (int)places);
    return NUMBER_OK;
  }
  mpq_t rational;
  mpq_init(rational);
  number_round_to_whole(mpq_numref(rational), number, places, rounding);
  big_shift_point(rational, places);
  return finish(arena, rational, result);
}

/* round(√x) = ⌊(⌊√(4x)⌋ + 1) / 2⌋, and taking the whole part of 4x first does not change ⌊√(4x)⌋. */
Number number_root(Arena *arena, Number number, int places) {
  Number result = number_blank();
  if (number_is_blank(number)) return result;
  mpq_t rational;
  mpq_init(rational);
  mpz_t root;
  mpz_init(root);
  number_round_to_whole(root, number, 2 * (int64_t)places + 2, ROUND_DOWN);
  mpz_fdiv_q_ui(root, root, 100 / 4);
  mpz_sqrt(root, root);
  mpz_add_ui(root, root, 1);
  mpz_fdiv_q_2exp(mpq_numref(rational), root, 1);
  mpz_clear(root);
  big_shift_point(rational, places);
  (void)finish(arena, rational, &result);
  return result;
}

int number_compare(Number a, Number b) {
  if (!number_is_big(a) && !number_is_big(b)) {
    Wide left = (Wide)a.numerator * b.denominator;
    Wide right = (Wide)b.numerator * a.denominator;
    return (left > right) - (left < right);
  }
  if (number_is_bounded(a) || number_is_bounded(b)) return bounded_compare(a, b);
  BigView a_view;
  BigView b_view;
  int order = mpq_cmp(big_view(&a_view, a), big_view(&b_view, b));
  return (order > 0) - (order < 0);
}

int number_sign(Number number) {
  BigView view;
  if (number_is_bounded(number)) return bounded_compare(number, number_whole(0));
  if (number_is_big(number)) return mpz_sgn(mpq_numref(big_view(&view, number)));
  return (number.numerator > 0) - (number.numerator < 0);
}

bool number_to_whole(Number number, int64_t *whole) {
  if (number_is_blank(number)) return false;
  if (number_is_bounded(number)) {
    if (!bounded_may_be_whole(number)) return false;
    (void)big_fits(bounded_settle(number), &number);
  }
  if (!number_is_big(number)) {
    *whole = number.numerator / number.denominator;
    return number.numerator % number.denominator == 0;
  }
  BigView view;
  *whole = number_sign(number) * INT64_MAX;
  return mpz_cmp_ui(mpq_denref(big_view(&view, number)), 1) == 0;
}

/* The first `bits` bits of a bounded number, as frexp would give them. */
static double leading_fraction(Number number, int bits, int64_t *exponent) {
  mpfr_t real;
  mpfr_init2(real, bits);
  bounded_to_real(real, number, MPFR_RNDZ);
  *exponent = mpfr_zero_p(real) ? 0 : mpfr_get_exp(real);
  (void)mpfr_set_exp(real, 0);
  double fraction = mpfr_get_d(real, MPFR_RNDZ);
  mpfr_clear(real);
  return fraction;
}

double number_approximate(Number number) {
  BigView view;
  if (number_is_bounded(number)) {
    int64_t exponent = 0;
    double fraction = leading_fraction(number, DBL_MANT_DIG, &exponent);
    if (exponent >= DBL_MIN_EXP && exponent <= DBL_MAX_EXP) return ldexp(fraction, (int)exponent);
  }
  return number_is_blank(number) ? 0 : mpq_get_d(big_view(&view, number));
}

/* The code is laid out like a float that is cut off, not rounded: a sign, a binary exponent that saturates,
 * and the bits after the leading one. It is worked out in integers, and so is exactly monotonic. */
enum { CODE_FRACTION_BITS = 35, CODE_EXPONENT_BIAS = 1 << (NUMBER_CODE_BITS - 2 - CODE_FRACTION_BITS) };

/* ⌊|x| × 2^(CODE_FRACTION_BITS + 1 - *exponent)⌋, where 2^(*exponent - 1) < |x| < 2^(*exponent + 1). */
static uint64_t leading_bits(Number number, int64_t *exponent) {
  if (number_is_bounded(number))
    return (uint64_t)ldexp(fabs(leading_fraction(number, CODE_FRACTION_BITS + 1, exponent)),
                           CODE_FRACTION_BITS + 1);
  if (!number_is_big(number)) {
    uint64_t above = magnitude(number.numerator);
    int above_zeros = __builtin_clzll(above);
    int below_zeros = __builtin_clzll((uint64_t)number.denominator);
    *exponent = below_zeros - above_zeros;
    UnsignedWide shifted = (UnsignedWide)(above << above_zeros) << (CODE_FRACTION_BITS + 1);
    return (uint64_t)(shifted / ((uint64_t)number.denominator << below_zeros));
  }
  BigView view;
  mpq_srcptr x = big_view(&view, number);
  *exponent = (int64_t)mpz_sizeinbase(mpq_numref(x), 2) - (int64_t)mpz_sizeinbase(mpq_denref(x), 2);
  int64_t shift = CODE_FRACTION_BITS + 1 - *exponent;
  mpz_t bits;
  mpz_init(bits);
  (shift >= 0 ? mpz_mul_2exp : mpz_tdiv_q_2exp)(bits, mpq_numref(x), (mp_bitcnt_t)magnitude(shift));
  mpz_tdiv_q(bits, bits, mpq_denref(x));
  uint64_t result = big_low_bits(bits);
  mpz_clear(bits);
  return result;
}

uint64_t number_code(Number number) {
  const uint64_t zero = (uint64_t)1 << (NUMBER_CODE_BITS - 1);
  int sign = number_sign(number);
  if (sign == 0) return zero;
  int64_t exponent = 0;
  uint64_t bits = leading_bits(number, &exponent);
  uint64_t carry = bits >> (CODE_FRACTION_BITS + 1);
  exponent += CODE_EXPONENT_BIAS + (int64_t)carry;
  uint64_t fraction = (bits >> carry) & (((uint64_t)1 << CODE_FRACTION_BITS) - 1);
  uint64_t size = exponent < 0                         ? 0
                  : exponent >= 2 * CODE_EXPONENT_BIAS ? zero - 1
                                                       : (uint64_t)exponent << CODE_FRACTION_BITS | fraction;
  return sign > 0 ? zero + size : zero - size;
}
