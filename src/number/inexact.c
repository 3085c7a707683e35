/* Roots, logarithms and powers. MPFR rounds them correctly, so they are the same on every machine. */
#include "number/bounded/bounded.h"

enum { FULL_DIGITS = 60, ROUNDED_DIGITS = 30, ROUNDED_DECIMALS = 40 };

/* Far more than FULL_DIGITS take, since a power magnifies the error in its operands. */
enum { WORKING_BITS = 256 };

/* Past 2 to this power a number is too long, and below its inverse it is taken as 0. */
enum { LARGEST_EXPONENT = (COMPUTED_DIGITS_LIMIT - 2 * FULL_DIGITS) * 33 / 10 };

/* The e for which 10^(e - 1) <= |x| < 10^e. The rational is not 0. */
static int64_t digits_before_point(mpq_srcptr rational) {
  /* GMP's count of digits may be one too many, so the search starts below the answer. */
  int64_t digits = (int64_t)mpz_sizeinbase(mpq_numref(rational), 10) -
                   (int64_t)mpz_sizeinbase(mpq_denref(rational), 10) - 2;
  mpq_t size;
  mpz_t whole;
  mpq_init(size);
  mpz_init(whole);
  mpq_abs(size, rational);
  big_round(whole, size, -digits, ROUND_DOWN);
  for (uint64_t leading = big_low_bits(whole); leading > 0; leading /= 10) digits++;
  mpq_clear(size);
  mpz_clear(whole);
  return digits;
}

static void round_to(mpq_ptr result, mpq_srcptr rational, int64_t places) {
  big_round(mpq_numref(result), rational, places, ROUND_HALF_AWAY);
  big_shift_point(result, places);
}

Number inexact_store(Arena *arena, mpq_srcptr rational) {
  int64_t digits = mpq_sgn(rational) == 0 ? 0 : digits_before_point(rational);
  mpq_t full;
  mpq_t rounded;
  mpq_inits(full, rounded, NULL);
  round_to(full, rational, FULL_DIGITS - digits);
  round_to(rounded, full,
           ROUNDED_DIGITS - digits < ROUNDED_DECIMALS ? ROUNDED_DIGITS - digits : ROUNDED_DECIMALS);
  Number number = big_store_both(arena, rounded, full);
  mpq_clears(full, rounded, NULL);
  return number;
}

Number inexact_nearest(Arena *arena, Number number) {
  BigView view;
  if (number_is_blank(number)) return number;
  if (!number_is_bounded(number)) return inexact_store(arena, big_view(&view, number));
  /* Digits past the first that is dropped have no say in a rounding. */
  mpq_t leading;
  mpq_init(leading);
  bounded_cut_off(leading, number, FULL_DIGITS + 1);
  number = inexact_store(arena, leading);
  mpq_clear(leading);
  return number;
}

static void init_real(mpfr_ptr real, Number number) {
  BigView view;
  mpfr_init2(real, WORKING_BITS);
  if (number_is_bounded(number))
    bounded_to_real(real, number, MPFR_RNDN);
  else
    (void)mpfr_set_q(real, big_view_fully(&view, number), MPFR_RNDN);
}

/* Stores the real and clears it. Even a whole root is inexact, so that sqrt(9) / 9 ties with 9 ^ -0.5. */
static NumberFault finish(Arena *arena, mpfr_ptr real, Number *result) {
  bool is_regular = mpfr_regular_p(real);
  bool is_too_long = mpfr_inf_p(real) || (is_regular && mpfr_get_exp(real) > LARGEST_EXPONENT);
  mpq_t rational;
  mpq_init(rational);
  if (is_regular && !is_too_long && mpfr_get_exp(real) >= -LARGEST_EXPONENT) mpfr_get_q(rational, real);
  *result = is_too_long ? number_blank() : inexact_store(arena, rational);
  mpq_clear(rational);
  mpfr_clear(real);
  return is_too_long ? NUMBER_TOO_LONG : NUMBER_OK;
}

NumberFault number_take(Arena *arena, RealFunction function, Number number, Number *result) {
  int sign = number_sign(number);
  *result = number_blank();
  if ((function == TAKE_ROOT && sign < 0) || (function == TAKE_LOGARITHM && sign <= 0))
    return NUMBER_OUT_OF_RANGE;
  mpfr_t real;
  init_real(real, sign == 0 ? number_whole(0) : number);
  (void)(function == TAKE_ROOT        ? mpfr_sqrt(real, real, MPFR_RNDN)
         : function == TAKE_LOGARITHM ? mpfr_log(real, real, MPFR_RNDN)
                                      : mpfr_exp(real, real, MPFR_RNDN));
  return finish(arena, real, result);
}

NumberFault inexact_raise(Arena *arena, Number base, Number exponent, Number *result) {
  int sign = number_sign(base);
  bool is_whole = number_to_whole(exponent, &(int64_t){0});
  if (sign == 0 && number_sign(exponent) < 0) return NUMBER_DIVIDED_BY_ZERO;
  if (sign < 0 && !is_whole) return NUMBER_OUT_OF_RANGE;
  mpfr_t real;
  mpfr_t power;
  init_real(real, sign == 0 ? number_whole(0) : base);
  init_real(power, exponent);
  if (is_whole) (void)mpfr_rint(power, power, MPFR_RNDN);
  (void)mpfr_pow(real, real, power, MPFR_RNDN);
  mpfr_clear(power);
  return finish(arena, real, result);
}

void number_forget_constants(void) { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
