#include "number/decimal.h"

#include "number/forms.h"
#include "number/print.h"

/* Digits have at most MOST_BITS, so two can be added without overflow. */
enum { MOST_BITS = 126, MOST_SCALE = 2 * LARGEST_SCALE, LIMBS = 2 * LIMBS_IN_64_BITS };

static UnsignedWide size_of(Wide value) { return value < 0 ? -(UnsignedWide)value : (UnsignedWide)value; }

static int bits_in(UnsignedWide size) {
  return size >> 64 ? 64 + bits_for((uint64_t)(size >> 64)) : bits_for((uint64_t)size);
}

/* The size is not 0. */
static int twos_in(UnsignedWide size) {
  return (uint64_t)size ? __builtin_ctzll((uint64_t)size) : 64 + __builtin_ctzll((uint64_t)(size >> 64));
}

static UnsignedWide power_of_ten(int exponent) {
  return (UnsignedWide)(uint64_t)POWERS_OF_TEN[exponent / 2] * (uint64_t)POWERS_OF_TEN[(exponent + 1) / 2];
}

static UnsignedWide power_of_five(int exponent) { return power_of_ten(exponent) >> exponent; }

static bool multiply(Wide *value, Wide factor) {
  if (bits_in(size_of(*value)) + bits_in(size_of(factor)) > MOST_BITS) return false;
  *value *= factor;
  return true;
}

static bool read_size(mpz_srcptr whole, UnsignedWide *size) {
  *size = 0;
  for (int i = 0; i < LIMBS; i++) *size |= (UnsignedWide)mpz_getlimbn(whole, i) << i * LIMB_BITS;
  return mpz_size(whole) <= LIMBS && bits_in(*size) <= MOST_BITS;
}

static bool decimal_of_rational(mpq_srcptr rational, Decimal *decimal) {
  UnsignedWide above = 0;
  UnsignedWide below = 0;
  if (!read_size(mpq_numref(rational), &above) || !read_size(mpq_denref(rational), &below)) return false;
  int twos = twos_in(below);
  int fives = fives_for_bits(bits_in(below >> twos));
  int scale = twos > fives ? twos : fives;
  if (scale > MOST_SCALE || below >> twos != power_of_five(fives)) return false;
  *decimal = (Decimal){mpq_sgn(rational) * (Wide)above, scale};
  return multiply(&decimal->digits, (Wide)(power_of_five(scale - fives) << (scale - twos)));
}

bool decimal_of(Number number, Decimal *decimal) {
  BigView view;
  if (number_is_big(number))
    return !number_is_bounded(number) && !number_is_inexact(number) &&
           decimal_of_rational(big_view(&view, number), decimal);
  int scale = denominator_scale(number.denominator);
  if (scale < 0) return false;
  *decimal = (Decimal){number.numerator, scale};
  if (number.denominator != POWERS_OF_TEN[scale])
    decimal->digits *= POWERS_OF_TEN[scale] / number.denominator;
  return true;
}

bool decimal_apply(char operation, Decimal a, Decimal b, Decimal *result) {
  if (operation == '*') {
    a.scale += b.scale;
    if (a.scale > MOST_SCALE || !multiply(&a.digits, b.digits)) return false;
  } else {
    if (a.scale < b.scale && !multiply(&a.digits, (Wide)power_of_ten(b.scale - a.scale))) return false;
    if (b.scale < a.scale && !multiply(&b.digits, (Wide)power_of_ten(a.scale - b.scale))) return false;
    a = (Decimal){operation == '+' ? a.digits + b.digits : a.digits - b.digits,
                  a.scale > b.scale ? a.scale : b.scale};
    if (bits_in(size_of(a.digits)) > MOST_BITS) return false;
  }
  *result = a;
  return true;
}

static void view_size(mpz_ptr whole, mp_limb_t limbs[LIMBS], UnsignedWide size, bool negative) {
  for (int i = 0; i < LIMBS; i++) limbs[i] = (mp_limb_t)(size >> i * LIMB_BITS);
  mpz_roinit_n(whole, limbs, negative ? -LIMBS : LIMBS);
}

Number decimal_store(Arena *arena, Decimal decimal) {
  /* With wrapping, this times a multiple of 5 is its fifth, and this times any other is more than a fifth
   * can be. */
  const UnsignedWide largest_fifth = ~(UnsignedWide)0 / 5;
  const UnsignedWide inverse_of_five = 4 * largest_fifth + 1;
  if (wide_fits(decimal.digits) && decimal.scale <= LARGEST_SCALE)
    return number_decimal((int64_t)decimal.digits, decimal.scale);
  if (decimal.digits == 0) return number_whole(0);
  UnsignedWide above = size_of(decimal.digits);
  int twos = twos_in(above) < decimal.scale ? twos_in(above) : decimal.scale;
  int fives = decimal.scale;
  for (above >>= twos; fives > 0 && above * inverse_of_five <= largest_fifth; fives--)
    above *= inverse_of_five;
  mpq_t rational;
  mp_limb_t limbs[2][LIMBS];
  view_size(mpq_numref(rational), limbs[0], above, decimal.digits < 0);
  view_size(mpq_denref(rational), limbs[1], power_of_five(fives) << (decimal.scale - twos), false);
  return big_store(arena, rational);
}

void decimal_print(Buffer *out, Decimal decimal) {
  enum { FIRST_DIGITS = 2, ALL_DIGITS = FIRST_DIGITS + 2 * LARGEST_SCALE };
  const uint64_t unit = (uint64_t)POWERS_OF_TEN[LARGEST_SCALE];
  UnsignedWide size = size_of(decimal.digits);
  UnsignedWide upper = size / unit;
  char digits[ALL_DIGITS + LONGEST_DECIMAL];
  char *end = print_digits(digits, (uint64_t)(upper / unit), FIRST_DIGITS);
  end = print_digits(end, (uint64_t)(upper % unit), LARGEST_SCALE);
  end = print_digits(end, (uint64_t)(size - upper * unit), LARGEST_SCALE);
  const char *point = end - decimal.scale;
  const char *start = digits;
  while (start + 1 < point && *start == '0') start++;
  if (decimal.digits < 0) buffer_add_byte(out, '-');
  buffer_add(out, (Text){start, (size_t)(point - start)});
  if (decimal.scale > 0) buffer_add_byte(out, '.');
  buffer_add(out, (Text){point, (size_t)decimal.scale});
}
