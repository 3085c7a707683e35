/* The reals that round to a float are an interval. Its ends and the float are scaled, exactly, to whole
 * numbers of up to 19 digits, and digits are then dropped for as long as the interval still holds a number.
 */
#include "number/read/floats.h"

#include "number/big.h"

/* 5 to this power, times a number of 55 bits, fits in 128. */
enum { LARGEST_QUICK_POWER = 31 };

typedef struct {
  uint64_t whole;
  bool is_exact;
} Floor;

static Floor floor_slowly(uint64_t units, int twos, int tens) {
  mpq_t product;
  mpq_init(product);
  mpz_ptr above = mpq_numref(product);
  big_set_wide(above, units);
  big_shift_point(product, -tens);
  (twos < 0 ? mpq_div_2exp : mpq_mul_2exp)(product, product, (mp_bitcnt_t)magnitude(twos));
  bool is_exact = mpz_cmp_ui(mpq_denref(product), 1) == 0;
  mpz_tdiv_q(above, above, mpq_denref(product));
  Floor result = {big_low_bits(above), is_exact};
  mpq_clear(product);
  return result;
}

static uint64_t power_of_five(int exponent) { return (uint64_t)POWERS_OF_TEN[exponent] >> exponent; }

/* Of units × 2^twos × 10^tens, which fits in 64 bits. */
static inline Floor floor_of(uint64_t units, int twos, int tens) {
  if (tens < 0 || tens > LARGEST_QUICK_POWER) return floor_slowly(units, twos, tens);
  UnsignedWide product = (UnsignedWide)units * power_of_five(tens / 2) * power_of_five(tens - tens / 2);
  int shift = twos + tens;
  if (shift >= 0) return (Floor){(uint64_t)product << shift, true};
  return (Floor){(uint64_t)(product >> -shift), __builtin_ctzll(units) >= -shift};
}

/* The float is significand × 2^exponent. Below a power of two, floats lie twice as close. */
static FloatDecimal shorten(uint64_t significand, int exponent, bool is_closer_below) {
  const double log_of_two = 0.30102999566398120;
  int twos = exponent - 2;
  int tens = 1 - (int)floor(twos * log_of_two);
  Floor below = floor_of(4 * significand - (is_closer_below ? 1 : 2), twos, tens);
  Floor value = floor_of(4 * significand, twos, tens);
  Floor above = floor_of(4 * significand + 2, twos, tens);
  /* A tie rounds to the float that is even. */
  bool has_ends = significand % 2 == 0;
  uint64_t low = below.whole + !(below.is_exact && has_ends);
  uint64_t high = above.whole - (above.is_exact && !has_ends);
  uint64_t last = 0;
  for (; (low + 9) / 10 <= high / 10; tens--) {
    low = (low + 9) / 10;
    high /= 10;
    value.is_exact &= last == 0;
    last = value.whole % 10;
    value.whole /= 10;
  }
  uint64_t nearest = value.whole + (last > 5 || (last == 5 && (!value.is_exact || value.whole % 2 == 1)));
  return (FloatDecimal){(int64_t)uint64_min(uint64_max(nearest, low), high), -tens, FLOAT_FINITE};
}

FloatDecimal float_shortest(uint64_t bits, size_t size) {
  int fraction_bits = size == sizeof(double)  ? DBL_MANT_DIG - 1
                      : size == sizeof(float) ? FLT_MANT_DIG - 1
                                              : 10;
  int sign_bit = 8 * (int)size - 1;
  int largest = (1 << (sign_bit - fraction_bits)) - 1;
  int biased = (int)(bits >> fraction_bits) & largest;
  uint64_t leading = (uint64_t)1 << fraction_bits;
  uint64_t fraction = bits & (leading - 1);
  if (biased == 0 && fraction == 0) return (FloatDecimal){0};
  FloatDecimal decimal = {1, 0, fraction == 0 ? FLOAT_INFINITE : FLOAT_NAN};
  if (biased < largest)
    decimal = shorten(biased > 0 ? leading | fraction : fraction,
                      (biased > 0 ? biased : 1) - largest / 2 - fraction_bits, fraction == 0 && biased > 1);
  if (bits >> sign_bit & 1) decimal.digits = -decimal.digits;
  return decimal;
}
