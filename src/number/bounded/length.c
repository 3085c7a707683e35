/* Showing that a bounded number's lowest terms are long, without working them out.
 *
 * Let it lie between a / m and (a + w) / m. If its denominator is q, then q × a is within q × w of a multiple
 * of m. Now take any remainder r that Euclid's algorithm meets on m and a. It is known that no q below m / 2r
 * brings q × a closer than r to a multiple of m. So a remainder between 2^bits × w and m / 2^(bits + 1) shows
 * that the denominator is past 2^bits. */
#include "number/bounded/node.h"

/* The room for that remainder, with some to spare for errors in the bounds. */
enum { SPARE_BITS = 256 };

/* Below this many bits, the exact value is the quicker way. */
enum { CHEAP_BITS = 1 << 13 };

/* Lehmer's multipliers stay below this, so any `long` holds them. */
enum { LEADING_BITS = 60, LARGEST_MULTIPLIER = 1 << 30 };

static void combine(mpz_ptr result, mpz_srcptr a, int64_t times_a, mpz_srcptr b, int64_t times_b) {
  mpz_mul_si(result, a, (int32_t)times_a);
  (times_b < 0 ? mpz_submul_ui : mpz_addmul_ui)(result, b, (uint32_t)magnitude(times_b));
}

/* Takes as many of Euclid's steps as the leading bits make sure of, and at least one. This is Lehmer's
 * method, as in Knuth's algorithm 4.5.2 L. */
static void take_steps(mpz_ptr larger, mpz_ptr smaller, mpz_ptr x, mpz_ptr y) {
  mp_bitcnt_t shift = size_max(mpz_sizeinbase(larger, 2), LEADING_BITS) - LEADING_BITS;
  mpz_tdiv_q_2exp(x, larger, shift);
  mpz_tdiv_q_2exp(y, smaller, shift);
  int64_t upper[] = {(int64_t)big_low_bits(x), 1, 0};
  int64_t lower[] = {(int64_t)big_low_bits(y), 0, 1};
  while (lower[0] + lower[1] > 0 && lower[0] + lower[2] > 0) {
    int64_t quotient = (upper[0] + upper[1]) / (lower[0] + lower[1]);
    if (quotient != (upper[0] + upper[2]) / (lower[0] + lower[2]) ||
        (Wide)quotient * magnitude(lower[2]) + magnitude(upper[2]) > LARGEST_MULTIPLIER)
      break;
    for (size_t i = 0; i < COUNT_OF(upper); i++) {
      int64_t next = upper[i] - quotient * lower[i];
      upper[i] = lower[i];
      lower[i] = next;
    }
  }
  if (upper[2] == 0) {
    mpz_tdiv_r(larger, larger, smaller);
    mpz_swap(larger, smaller);
    return;
  }
  combine(x, larger, upper[1], smaller, upper[2]);
  combine(y, larger, lower[1], smaller, lower[2]);
  mpz_swap(larger, x);
  mpz_swap(smaller, y);
}

static bool denominator_is_longer(Number number, uint64_t bits) {
  int64_t exponent = interval_exponent(&number.bounded->first.bounds);
  uint64_t places = 2 * bits + SPARE_BITS;
  Interval bounds;
  interval_init_finer(&bounds, number, (int64_t)places + (exponent > 0 ? exponent : 0));
  mpz_t larger;
  mpz_t smaller;
  mpz_t x;
  mpz_t y;
  mpz_inits(larger, smaller, x, y, NULL);
  (void)mpfr_mul_2ui(bounds.low, bounds.low, (uint32_t)places, MPFR_RNDD);
  (void)mpfr_mul_2ui(bounds.high, bounds.high, (uint32_t)places, MPFR_RNDU);
  (void)mpfr_get_z(smaller, bounds.low, MPFR_RNDD);
  (void)mpfr_get_z(x, bounds.high, MPFR_RNDU);
  interval_clear(&bounds);
  mpz_sub(x, x, smaller);
  uint64_t width_bits = mpz_sizeinbase(x, 2);
  mpz_fdiv_r_2exp(smaller, smaller, (mp_bitcnt_t)places);
  mpz_setbit(larger, (mp_bitcnt_t)places);
  while (mpz_sizeinbase(smaller, 2) >= places - bits - 1) take_steps(larger, smaller, x, y);
  bool is_longer = mpz_sizeinbase(smaller, 2) > bits + width_bits;
  mpz_clears(larger, smaller, x, y, NULL);
  return is_longer;
}

bool bounded_may_fit(Number number, uint64_t bits) {
  enum { BITS_STEP = 256 };
  Bounded *node = number.bounded;
  if (node->longer_than >= bits) return false;
  if (node->exact) return big_bits(node->exact) <= bits;
  if (node->bits <= CHEAP_BITS) return true;
  /* One plain operand can shorten the other by no more than its own bits, and that other is often shared. */
  for (size_t i = 0; node->operand_count == 2 && i < 2; i++) {
    Number plain = node->operands[i];
    Number other = node->operands[1 - i];
    if (operand_is_plain(plain) && operand_bits(plain) < BITS_STEP && bits < CHEAP_BITS &&
        !operand_is_plain(other) && !bounded_may_fit(other, bits + BITS_STEP))
      return false;
  }
  if (!denominator_is_longer(number, bits)) return true;
  node->longer_than = bits;
  return false;
}
