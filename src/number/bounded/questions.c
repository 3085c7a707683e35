/* Orders, roundings and endings. Each is asked of the first bounds, then of finer ones, and last of the exact
 * value. */
#include "base/budget.h"
#include "number/bounded/node.h"

#include <math.h>
#include <stdlib.h>

/* Says whether the bounds are enough, and if so leaves the answer in the context. */
typedef bool BoundsQuestion(const Interval *bounds, void *context);

/* `bits` is about how many of the number's leading bits the answer turns on. */
static bool ask(Number number, int64_t bits, BoundsQuestion *question, void *context) {
  if (question(&number.bounded->first.bounds, context)) return true;
  Interval finer;
  interval_init_finer(&finer, number, bits + FIRST_BITS);
  bool is_answered = question(&finer, context);
  interval_clear(&finer);
  return is_answered;
}

/* ---- Order ---- */

/* 0 where they overlap. */
static int order_of(const Interval *a, const Interval *b) {
  return (mpfr_greater_p(a->low, b->high) != 0) - (mpfr_less_p(a->high, b->low) != 0);
}

static int finer_order(Number a, Number b) {
  Interval x;
  Interval y;
  interval_init_finer(&x, a, 0);
  interval_init_finer(&y, b, 0);
  int order = order_of(&x, &y);
  interval_clear(&x);
  interval_clear(&y);
  return order;
}

uint64_t bounded_identity(Number number) {
  /* All tallies draw from it, but nothing that they give depends on what they drew. */
  static _Atomic uint64_t last;
  Bounded *node = number.bounded;
  if (node->tie == 0) (void)atomic_compare_exchange_strong(&node->tie, &(uint64_t){0}, ++last);
  return node->tie;
}

/* A sort asks again and again about the members of one tie. */
static void note_tie(Number a, Number b) {
  uint64_t tie = uint64_min(bounded_identity(a), bounded_identity(b));
  a.bounded->tie = tie;
  b.bounded->tie = tie;
}

static bool is_settled(Number number) { return !number_is_bounded(number) || number.bounded->exact; }

static int compare_roughly(const void *first, const void *second) {
  FirstInterval rooms[2];
  return mpfr_cmp(interval_first(&rooms[0], *(const Number *)first)->low,
                  interval_first(&rooms[1], *(const Number *)second)->low);
}

/* Whether one operation made both, from equal operands. So it is with entries that had the same marks,
 * whatever the formula. */
static bool are_made_alike(const Bounded *a, const Bounded *b) {
  size_t count = a->operand_count;
  if (a->operation != b->operation || count != b->operand_count || count == 0) return false;
  size_t size = count * sizeof(Number);
  Number *x = memcpy(scratch_resize(NULL, 0, 2 * size), a->operands, size);
  Number *y = memcpy(x + count, b->operands, size);
  if (a->operation == OF_PARTS) {
    qsort(x, count, sizeof *x, compare_roughly);
    qsort(y, count, sizeof *y, compare_roughly);
  }
  size_t alike = 0;
  while (alike < count && budget_holds() && number_compare(x[alike], y[alike]) == 0) alike++;
  scratch_free(x, 2 * size);
  return alike == count;
}

int bounded_compare(Number a, Number b) {
  enum { FAR_LONGER = 16 };
  FirstInterval rooms[2];
  int order = order_of(interval_first(&rooms[0], a), interval_first(&rooms[1], b));
  if (order != 0) return order;
  bool are_bounded = number_is_bounded(a) && number_is_bounded(b);
  uint64_t tie = are_bounded ? a.bounded->tie : 0;
  if (are_bounded && (a.bounded == b.bounded || (tie != 0 && tie == b.bounded->tie))) return 0;
  bool are_settled = is_settled(a) && is_settled(b);
  order = are_settled ? 0 : finer_order(a, b);
  if (order != 0) return order;
  if (!are_settled && are_bounded && are_made_alike(a.bounded, b.bounded)) {
    order = 0;
  } else if (are_settled || !are_bounded || operand_bits(a) / FAR_LONGER > operand_bits(b) ||
             operand_bits(b) / FAR_LONGER > operand_bits(a)) {
    /* Many short values may each be level with one long one, which is then best worked out once. */
    BigView views[2];
    order = mpq_cmp(big_view(&views[0], a), big_view(&views[1], b));
  } else {
    order = settle_order(a, b);
  }
  if (order == 0 && are_bounded && budget_holds()) note_tie(a, b);
  return (order > 0) - (order < 0);
}

/* ---- Questions about the number × 2^twos × 5^fives ---- */

typedef struct {
  int64_t twos, fives;
  /* For a rounding, and otherwise NULL. */
  int (*round)(mpfr_ptr, mpfr_srcptr);
  mpz_ptr whole;
} Scaling;

static void set_power_of_five(Interval *bounds, uint32_t exponent) {
  if (exponent <= LARGEST_SCALE) {
    (void)mpfr_set_sj(bounds->low, POWERS_OF_TEN[exponent] >> exponent, MPFR_RNDD);
    (void)mpfr_set(bounds->high, bounds->low, MPFR_RNDU);
  } else {
    (void)mpfr_ui_pow_ui(bounds->low, 5, exponent, MPFR_RNDD);
    (void)mpfr_ui_pow_ui(bounds->high, 5, exponent, MPFR_RNDU);
  }
}

static bool answer_scaled(Interval *scaled, Interval *factor, const Interval *bounds,
                          const Scaling *scaling) {
  set_power_of_five(factor, (uint32_t)magnitude(scaling->fives));
  interval_apply(scaled, scaling->fives < 0 ? '/' : '*', bounds, factor);
  (void)mpfr_mul_2si(scaled->low, scaled->low, (int32_t)scaling->twos, MPFR_RNDD);
  (void)mpfr_mul_2si(scaled->high, scaled->high, (int32_t)scaling->twos, MPFR_RNDU);
  /* A real's whole part has no more bits than the real, so these roundings are exact. */
  if (!scaling->round) {
    (void)mpfr_ceil(scaled->low, scaled->low);
    return mpfr_greater_p(scaled->low, scaled->high);
  }
  (void)scaling->round(scaled->low, scaled->low);
  (void)scaling->round(scaled->high, scaled->high);
  if (!mpfr_equal_p(scaled->low, scaled->high)) return false;
  (void)mpfr_get_z(scaling->whole, scaled->low, MPFR_RNDN);
  return true;
}

/* Whether both ends round alike or, with no rounding, whether no whole number lies between them. */
static bool is_clear_when_scaled(const Interval *bounds, void *context) {
  mpfr_prec_t precision = mpfr_get_prec(bounds->low);
  FirstInterval rooms[2];
  if (precision == FIRST_BITS)
    return answer_scaled(interval_init_first(&rooms[0]), interval_init_first(&rooms[1]), bounds, context);
  Interval scaled;
  Interval factor;
  mpfr_inits2(precision, scaled.low, scaled.high, factor.low, factor.high, (mpfr_ptr)NULL);
  bool is_clear = answer_scaled(&scaled, &factor, bounds, context);
  interval_clear(&scaled);
  interval_clear(&factor);
  return is_clear;
}

static bool ask_scaled(Number number, Scaling scaling) {
  /* MPFR's exponents go further than this on any machine. */
  enum { LARGEST_POWER = 1 << 24 };
  if (magnitude(scaling.twos) > LARGEST_POWER || magnitude(scaling.fives) > LARGEST_POWER) return false;
  int64_t bits = interval_exponent(&number.bounded->first.bounds) + scaling.twos + scaling.fives * 7 / 3;
  return ask(number, bits, is_clear_when_scaled, &scaling);
}

/* A product is rounded, but never past a whole number that a double holds. So ends that come out between two
 * such numbers do lie between them. */
bool bounded_round_quickly(Number number, int64_t places, Rounding rounding, int64_t *whole) {
  if (!number_is_bounded(number) || places < 0 || places > LARGEST_SCALE) return false;
  double halves_in_one = 2 * (double)POWERS_OF_TEN[places];
  double low = number.bounded->rough_low * halves_in_one;
  double high = number.bounded->rough_high * halves_in_one;
  double below = floor(low);
  if (!(fabs(below) < 0x1p52 && low > below && high < below + 1)) return false;
  *whole = ((int64_t)below + (rounding == ROUND_DOWN ? 0 : rounding == ROUND_UP ? 2 : 1)) >> 1;
  return true;
}

void number_round_to_whole(mpz_ptr whole, Number number, int64_t places, Rounding rounding) {
  Scaling scaling = {places, places,
                     rounding == ROUND_DOWN ? mpfr_floor
                     : rounding == ROUND_UP ? mpfr_ceil
                                            : mpfr_round,
                     whole};
  BigView view;
  int64_t small = 0;
  if (bounded_round_quickly(number, places, rounding, &small))
    big_set_wide(whole, small);
  else if (!number_is_bounded(number) || !ask_scaled(number, scaling))
    big_round(whole, big_view(&view, number), places, rounding);
}

bool bounded_may_be_whole(Number number) { return !ask_scaled(number, (Scaling){0}); }

/* If its decimals end, its denominator has no primes but 2 and 5, and the scaling takes those away. */
bool bounded_may_end(Number number) {
  Bounded *node = number.bounded;
  Scaling scaling = {.twos = -node->least_powers[TWO], .fives = -node->least_powers[FIVE]};
  if (!node->never_ends && ask_scaled(number, scaling)) node->never_ends = true;
  return !node->never_ends;
}

/* ---- Leading bits and digits ---- */

typedef struct {
  mpfr_ptr real;
  mpfr_rnd_t rounding;
} RealRounding;

static bool ends_round_alike(const Interval *bounds, void *context) {
  const RealRounding *asked = context;
  mpfr_t high;
  mpfr_init2(high, mpfr_get_prec(asked->real));
  (void)mpfr_set(asked->real, bounds->low, asked->rounding);
  (void)mpfr_set(high, bounds->high, asked->rounding);
  bool are_alike = mpfr_equal_p(asked->real, high);
  mpfr_clear(high);
  return are_alike;
}

void bounded_to_real(mpfr_ptr real, Number number, mpfr_rnd_t rounding) {
  if (!ask(number, mpfr_get_prec(real), ends_round_alike, &(RealRounding){real, rounding}))
    (void)mpfr_set_q(real, bounded_settle(number), rounding);
  /* There is only one 0. */
  if (mpfr_zero_p(real)) mpfr_set_zero(real, 1);
}

void bounded_cut_off(mpq_ptr rational, Number number, int digits) {
  mpq_set_ui(rational, 0, 1);
  int sign = number_sign(number);
  if (sign == 0) return;
  mpfr_t rough;
  mpfr_init2(rough, FIRST_BITS / 2);
  if (interval_sign(&number.bounded->first.bounds) != 0)
    (void)mpfr_set(rough, sign > 0 ? number.bounded->first.bounds.low : number.bounded->first.bounds.high,
                   MPFR_RNDZ);
  else
    bounded_to_real(rough, number, MPFR_RNDZ);
  /* It is at least 2^(exponent - 1), and a bit is worth 0.30103 digits, or very little less. */
  int64_t exponent = mpfr_zero_p(rough) ? 0 : mpfr_get_exp(rough);
  int64_t places = digits + 2 - exponent * 30103 / 100000;
  mpfr_clear(rough);
  number_round_to_whole(mpq_numref(rational), number, places, sign > 0 ? ROUND_DOWN : ROUND_UP);
  big_shift_point(rational, places);
}
