#include "number/fixed.h"

#include "number/big.h"

#include <mpfr.h>

static bool has_few_digits(Fixed fixed) {
  const Fixed limit = (Fixed)POWERS_OF_TEN[LARGEST_SCALE] * POWERS_OF_TEN[LARGEST_SCALE] *
                      POWERS_OF_TEN[FIXED_DIGITS - 2 * LARGEST_SCALE];
  return fixed > -limit && fixed < limit;
}

static bool fix_slowly(Number number, int scale, Fixed *fixed) {
  enum { FIXED_BITS = 127 };
  if (!number_decimals_end(number)) return false;
  BigView view;
  mpq_t product;
  mpq_init(product);
  mpq_set(product, big_view(&view, number));
  mpz_t power;
  mpz_init(power);
  mpz_ptr whole = mpq_numref(product);
  big_power_of_ten(power, (uint64_t)scale);
  mpz_mul(whole, whole, power);
  mpq_canonicalize(product);
  bool fits = mpz_cmp_ui(mpq_denref(product), 1) == 0 && mpz_sizeinbase(whole, 2) <= FIXED_BITS;
  if (fits) {
    mpz_tdiv_q_2exp(power, whole, 64);
    *fixed = (Fixed)((UnsignedWide)big_low_bits(power) << 64 | big_low_bits(whole)) * mpz_sgn(whole);
  }
  mpz_clear(power);
  mpq_clear(product);
  return fits && has_few_digits(*fixed);
}

bool number_to_fixed(Number number, int scale, Fixed *fixed) {
  if (number_is_big(number) || scale > LARGEST_SCALE) return fix_slowly(number, scale, fixed);
  if (number.denominator == POWERS_OF_TEN[scale]) {
    *fixed = number.numerator;
    return true;
  }
  Fixed product = (Fixed)number.numerator * POWERS_OF_TEN[scale];
  *fixed = product / number.denominator;
  return *fixed * number.denominator == product;
}

double number_nearest_double(Number number) {
  const uint64_t largest_exact = (uint64_t)1 << DBL_MANT_DIG;
  if (!number_is_big(number) && (uint64_t)number.denominator <= largest_exact &&
      magnitude(number.numerator) <= largest_exact)
    return (double)number.numerator / (double)number.denominator;
  /* To work a bounded one out exactly may take long, and its last digit is not worth that. */
  if (number_is_bounded(number)) return number_approximate(number);
  BigView view;
  mpfr_t nearest;
  mpfr_init2(nearest, DBL_MANT_DIG);
  mpfr_set_q(nearest, big_view(&view, number), MPFR_RNDN);
  double result = mpfr_get_d(nearest, MPFR_RNDN);
  mpfr_clear(nearest);
  number_forget_constants();
  return result;
}
