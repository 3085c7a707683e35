#include "number/big.h"

#include "number/bounded/bounded.h"

#include <assert.h>

static_assert(GMP_NAIL_BITS == 0, "every bit of a limb holds a part of the number");

struct BigNumber {
  mp_size_t numerator_size; /* Negative for a negative number, as GMP has it. */
  mp_size_t denominator_size;
  Number full; /* Blank unless it is inexact. */
  mp_limb_t limbs[];
};

const int64_t POWERS_OF_TEN[LARGEST_SCALE + 1] = {1,
                                                  10,
                                                  100,
                                                  1000,
                                                  10000,
                                                  100000,
                                                  1000000,
                                                  10000000,
                                                  100000000,
                                                  1000000000,
                                                  10000000000,
                                                  100000000000,
                                                  1000000000000,
                                                  10000000000000,
                                                  100000000000000,
                                                  1000000000000000,
                                                  10000000000000000,
                                                  100000000000000000,
                                                  1000000000000000000};

uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
  /* Of two powers of ten, one divides the other. */
  uint64_t lesser = uint64_min(a, b);
  if (lesser != 0 && uint64_max(a, b) % lesser == 0) return lesser;
  /* Where a limb has 32 bits, Euclid's steps first bring both down to one limb. */
  while (b != 0 && (mp_limb_t)(a | b) != (a | b)) {
    uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  if (a == 0 || b == 0) return a | b;
  mp_limb_t limb = (mp_limb_t)a;
  return mpn_gcd_1(&limb, 1, (mp_limb_t)b);
}

int64_t least_common_multiple(int64_t a, int64_t b) {
  int64_t multiple = 0;
  int64_t common = (int64_t)greatest_common_divisor((uint64_t)a, (uint64_t)b);
  assert(common > 0);
  return __builtin_mul_overflow(a / common, b, &multiple) ? 0 : multiple;
}

uint64_t big_low_bits(mpz_srcptr whole) {
  uint64_t bits = 0;
  for (int i = 0; i < LIMBS_IN_64_BITS; i++) bits |= (uint64_t)mpz_getlimbn(whole, i) << i * LIMB_BITS;
  return bits;
}

/* mpz_roinit_n passes over leading limbs that are zero. */
static void view_whole(mpz_ptr whole, mp_limb_t limbs[LIMBS_IN_64_BITS], uint64_t size, bool negative) {
  for (int i = 0; i < LIMBS_IN_64_BITS; i++) limbs[i] = (mp_limb_t)(size >> i * LIMB_BITS);
  mpz_roinit_n(whole, limbs, negative ? -LIMBS_IN_64_BITS : LIMBS_IN_64_BITS);
}

void number_to_fraction(Number number, int64_t *numerator, int64_t *denominator) {
  *numerator = *denominator = 0;
  if (number_is_bounded(number) && bounded_may_fit(number, 63))
    (void)big_fits(bounded_settle(number), &number);
  if (number_is_blank(number) || number_is_big(number)) return;
  int64_t common =
      (int64_t)greatest_common_divisor(magnitude(number.numerator), (uint64_t)number.denominator);
  *numerator = number.numerator / common;
  *denominator = number.denominator / common;
}

mpq_srcptr big_view(BigView *view, Number number) {
  assert(!number_is_blank(number));
  if (number_is_bounded(number)) return bounded_settle(number);
  if (number_is_big(number)) {
    const BigNumber *big = number.big;
    const mp_limb_t *below = big->limbs + magnitude(big->numerator_size);
    mpz_roinit_n(mpq_numref(view->rational), big->limbs, big->numerator_size);
    mpz_roinit_n(mpq_denref(view->rational), below, big->denominator_size);
    return view->rational;
  }
  uint64_t common = greatest_common_divisor(magnitude(number.numerator), (uint64_t)number.denominator);
  assert(common > 0);
  view_whole(mpq_numref(view->rational), view->limbs[0], magnitude(number.numerator) / common,
             number.numerator < 0);
  view_whole(mpq_denref(view->rational), view->limbs[1], (uint64_t)number.denominator / common, false);
  return view->rational;
}

static Number store_limbs(Arena *arena, mpq_srcptr rational, Number full) {
  mpz_srcptr above = mpq_numref(rational);
  mpz_srcptr below = mpq_denref(rational);
  size_t above_size = mpz_size(above);
  size_t below_size = mpz_size(below);
  BigNumber *big = arena_array(arena, 1, sizeof *big + (above_size + below_size) * sizeof(mp_limb_t));
  if (!big) return number_blank();
  big->numerator_size = mpz_sgn(above) * (mp_size_t)above_size;
  big->denominator_size = (mp_size_t)below_size;
  big->full = full;
  memcpy(big->limbs, mpz_limbs_read(above), above_size * sizeof(mp_limb_t));
  memcpy(big->limbs + above_size, mpz_limbs_read(below), below_size * sizeof(mp_limb_t));
  return (Number){.big = big, .denominator = LIMBS_FORM};
}

size_t big_bits(mpq_srcptr rational) {
  return size_max(mpz_sizeinbase(mpq_numref(rational), 2), mpz_sizeinbase(mpq_denref(rational), 2));
}

bool big_fits(mpq_srcptr rational, Number *number) {
  if (big_bits(rational) >= 64) return false;
  *number = (Number){.numerator = mpq_sgn(rational) * (int64_t)big_low_bits(mpq_numref(rational)),
                     .denominator = (int64_t)big_low_bits(mpq_denref(rational))};
  return true;
}

Number big_store(Arena *arena, mpq_srcptr rational) {
  Number small;
  return big_fits(rational, &small) ? small : store_limbs(arena, rational, number_blank());
}

void big_set_wide(mpz_ptr whole, Wide value) {
  enum { LIMBS = 2 * LIMBS_IN_64_BITS };
  UnsignedWide size = value < 0 ? -(UnsignedWide)value : (UnsignedWide)value;
  mp_limb_t *limbs = mpz_limbs_write(whole, LIMBS);
  for (int i = 0; i < LIMBS; i++) limbs[i] = (mp_limb_t)(size >> i * LIMB_BITS);
  mpz_limbs_finish(whole, value < 0 ? -LIMBS : LIMBS);
}

bool number_is_inexact(Number number) {
  return number.denominator == LIMBS_FORM && !number_is_blank(number.big->full);
}

mpq_srcptr big_view_fully(BigView *view, Number number) {
  return big_view(view, number_is_inexact(number) ? number.big->full : number);
}

Number big_store_both(Arena *arena, mpq_srcptr rounded, mpq_srcptr full) {
  return store_limbs(arena, rounded, big_store(arena, full));
}

void big_shift_point(mpq_ptr rational, int64_t places) {
  big_power_of_ten(mpq_denref(rational), magnitude(places));
  if (places < 0) {
    mpz_mul(mpq_numref(rational), mpq_numref(rational), mpq_denref(rational));
    mpz_set_ui(mpq_denref(rational), 1);
  }
  mpq_canonicalize(rational);
}

void big_power_of_ten(mpz_ptr power, uint64_t exponent) {
  assert(exponent <= UINT32_MAX);
  mpz_ui_pow_ui(power, 10, (uint32_t)exponent);
}

static bool has_too_many_digits(mpz_srcptr whole, size_t limit) {
  size_t digits = mpz_sizeinbase(whole, 10); /* Exact, or one too many. */
  if (digits != limit + 1) return digits > limit;
  mpz_t first_too_long;
  mpz_init(first_too_long);
  big_power_of_ten(first_too_long, limit);
  bool too_many = mpz_cmpabs(whole, first_too_long) >= 0;
  mpz_clear(first_too_long);
  return too_many;
}

bool big_is_longer(mpq_srcptr rational, size_t digits) {
  return has_too_many_digits(mpq_numref(rational), digits) ||
         has_too_many_digits(mpq_denref(rational), digits);
}

void big_round(mpz_ptr whole, mpq_srcptr rational, int64_t places, Rounding rounding) {
  mpz_t below;
  mpz_init(below);
  big_power_of_ten(below, magnitude(places));
  if (places >= 0) {
    mpz_mul(whole, mpq_numref(rational), below);
    mpz_set(below, mpq_denref(rational));
  } else {
    mpz_set(whole, mpq_numref(rational));
    mpz_mul(below, below, mpq_denref(rational));
  }
  if (rounding == ROUND_DOWN) {
    mpz_fdiv_q(whole, whole, below);
  } else if (rounding == ROUND_UP) {
    mpz_cdiv_q(whole, whole, below);
  } else {
    mpz_mul_2exp(whole, whole, 1);
    (mpz_sgn(whole) < 0 ? mpz_sub : mpz_add)(whole, whole, below);
    mpz_mul_2exp(below, below, 1);
    mpz_tdiv_q(whole, whole, below);
  }
  mpz_clear(below);
}
