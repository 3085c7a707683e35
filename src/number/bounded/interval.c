/* Bounds on a node, at any precision. Every step rounds outwards. */
#include "base/budget.h"
#include "number/bounded/node.h"

/* Precisions are multiples of this, so that one question can use the bounds that another left. */
enum { PRECISION_STEP = 512 };

/* Bounds that took this many steps are kept, so no shared operand is worked through again and again. */
enum { STEPS_WORTH_KEEPING = 64 };

static void init_in(mpfr_ptr real, mp_limb_t *limbs) {
  (mpfr_custom_init_set)(real, MPFR_ZERO_KIND, 0, FIRST_BITS, limbs);
}

Interval *interval_init_first(FirstInterval *first) {
  init_in(first->bounds.low, first->limbs[0]);
  init_in(first->bounds.high, first->limbs[1]);
  return &first->bounds;
}

static void init(Interval *bounds, mpfr_prec_t precision) {
  mpfr_init2(bounds->low, precision);
  mpfr_init2(bounds->high, precision);
}

void interval_clear(Interval *bounds) {
  mpfr_clear(bounds->low);
  mpfr_clear(bounds->high);
}

static void copy(Interval *bounds, const Interval *from) {
  (void)mpfr_set(bounds->low, from->low, MPFR_RNDD);
  (void)mpfr_set(bounds->high, from->high, MPFR_RNDU);
}

int interval_sign(const Interval *bounds) {
  return ((mpfr_sgn)(bounds->low) > 0) - ((mpfr_sgn)(bounds->high) < 0);
}

static mpfr_srcptr far_end(const Interval *bounds) {
  return mpfr_cmpabs(bounds->low, bounds->high) > 0 ? bounds->low : bounds->high;
}

static mpfr_srcptr near_end(const Interval *bounds) {
  return far_end(bounds) == bounds->low ? bounds->high : bounds->low;
}

int64_t interval_exponent(const Interval *bounds) {
  mpfr_srcptr end = far_end(bounds);
  return mpfr_zero_p(end) ? 0 : mpfr_get_exp(end);
}

static void add(Interval *result, const Interval *a, const Interval *b) {
  (void)mpfr_add(result->low, a->low, b->low, MPFR_RNDD);
  (void)mpfr_add(result->high, a->high, b->high, MPFR_RNDU);
}

static void multiply(Interval *result, bool divides, const Interval *a, const Interval *b) {
  int (*work)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t) = divides ? mpfr_div : mpfr_mul;
  int sign = interval_sign(a) * interval_sign(b);
  (void)work(sign < 0 ? result->low : result->high, far_end(a), divides ? near_end(b) : far_end(b),
             MPFR_RNDA);
  if (sign != 0) {
    (void)work(sign < 0 ? result->high : result->low, near_end(a), divides ? far_end(b) : near_end(b),
               MPFR_RNDZ);
  } else {
    (void)mpfr_abs(result->high, result->high, MPFR_RNDU);
    (void)mpfr_neg(result->low, result->high, MPFR_RNDD);
  }
}

void interval_apply(Interval *result, char operation, const Interval *a, const Interval *b) {
  if (operation == '+') {
    add(result, a, b);
  } else if (operation == '-') {
    (void)mpfr_sub(result->low, a->low, b->high, MPFR_RNDD);
    (void)mpfr_sub(result->high, a->high, b->low, MPFR_RNDU);
  } else {
    multiply(result, operation == '/', a, b);
  }
}

/* Where MPFR has rounded down, the next real up is above the value. */
static void set_high(Interval *bounds, int rounded) {
  (void)mpfr_set(bounds->high, bounds->low, MPFR_RNDU);
  if (rounded != 0) mpfr_nextabove(bounds->high);
}

/* For a number whose exact value is at hand. */
static void set_exact(Interval *bounds, Number number) {
  if (number_is_big(number)) {
    BigView view;
    set_high(bounds, mpfr_set_q(bounds->low, big_view(&view, number), MPFR_RNDD));
    return;
  }
  FirstInterval room;
  Interval *terms = interval_init_first(&room);
  (void)mpfr_set_sj(terms->low, number.numerator, MPFR_RNDN);
  (void)mpfr_set_sj(terms->high, number.denominator, MPFR_RNDN);
  set_high(bounds, mpfr_div(bounds->low, terms->low, terms->high, MPFR_RNDD));
}

const Interval *interval_first(FirstInterval *room, Number number) {
  if (number_is_bounded(number)) return &number.bounded->first.bounds;
  set_exact(interval_init_first(room), number);
  return &room->bounds;
}

static void append_word(mpz_ptr whole, mpz_ptr scratch, Wide word) {
  mpz_mul_2exp(whole, whole, 64);
  big_set_wide(scratch, word);
  mpz_add(whole, whole, scratch);
}

/* From `sum` to `sum` + `error`, in units of 2^-places. Both are spent. */
static void set_fixed(Interval *bounds, mpz_ptr sum, mpz_ptr scratch, uint64_t error, mpfr_exp_t places) {
  (void)mpfr_set_z_2exp(bounds->low, sum, -places, MPFR_RNDD);
  big_set_wide(scratch, error);
  mpz_add(sum, sum, scratch);
  (void)mpfr_set_z_2exp(bounds->high, sum, -places, MPFR_RNDU);
  mpz_clears(sum, scratch, NULL);
}

static void set_first_of_terms(Interval *bounds, const TermList *terms) {
  mpz_t sum;
  mpz_t scratch;
  mpz_init2(sum, 3 * TERM_FRACTION_BITS);
  mpz_init2(scratch, TERM_FRACTION_BITS);
  big_set_wide(sum, terms->whole);
  append_word(sum, scratch, (Wide)terms->high);
  append_word(sum, scratch, (Wide)terms->low);
  set_fixed(bounds, sum, scratch, terms->added, TERM_FRACTION_BITS);
}

static void set_of_terms(Interval *bounds, const TermList *terms) {
  mpfr_prec_t places = mpfr_get_prec(bounds->low);
  mpz_t sum;
  mpz_t term;
  mpz_t below;
  mpz_inits(sum, term, below, NULL);
  for (size_t i = 0; i < terms->count; i++) {
    if (i % 1024 == 1023 && !budget_holds()) break;
    big_set_wide(term, term_at(terms, i).numerator);
    big_set_wide(below, term_at(terms, i).denominator);
    mpz_mul_2exp(term, term, (mp_bitcnt_t)places);
    mpz_fdiv_q(term, term, below);
    mpz_add(sum, sum, term);
  }
  mpz_clear(below);
  set_fixed(bounds, sum, term, terms->count, places);
}

void interval_start(Bounded *node) {
  Interval *bounds = interval_init_first(&node->first);
  FirstInterval rooms[2];
  if (node->operation == OF_TERMS) {
    set_first_of_terms(bounds, node->terms);
  } else if (node->operation == OF_RATIONAL) {
    set_high(bounds, mpfr_set_q(bounds->low, node->exact, MPFR_RNDD));
  } else if (node->operation == OF_PARTS) {
    for (size_t i = 0; i < node->operand_count; i++)
      add(bounds, bounds, interval_first(rooms, node->operands[i]));
  } else {
    interval_apply(bounds, node->operation, interval_first(&rooms[0], node->operands[0]),
                   interval_first(&rooms[1], node->operands[1]));
  }
  node->rough_low = mpfr_get_d(bounds->low, MPFR_RNDD);
  node->rough_high = mpfr_get_d(bounds->high, MPFR_RNDU);
}

static size_t refine(Interval *bounds, Number number);

static void keep(_Atomic(FinerInterval *) *list, const Interval *bounds) {
  FinerInterval *finer = scratch_resize(NULL, 0, sizeof *finer);
  init(&finer->bounds, mpfr_get_prec(bounds->low));
  copy(&finer->bounds, bounds);
  finer->next = *list;
  while (!atomic_compare_exchange_weak(list, &finer->next, finer)) continue;
}

/* False where none that is kept is fine enough. */
static bool recall(Interval *bounds, const FinerInterval *kept) {
  while (kept && mpfr_get_prec(kept->bounds.low) < mpfr_get_prec(bounds->low)) kept = kept->next;
  if (kept) copy(bounds, &kept->bounds);
  return kept;
}

static void refine_inverse(Interval *bounds, Number divisor) {
  if (recall(bounds, divisor.bounded->inverses)) return;
  (void)refine(bounds, divisor);
  mpfr_swap(bounds->low, bounds->high);
  (void)mpfr_ui_div(bounds->low, 1, bounds->low, MPFR_RNDD);
  (void)mpfr_ui_div(bounds->high, 1, bounds->high, MPFR_RNDU);
  if (budget_holds()) keep(&divisor.bounded->inverses, bounds);
}

/* To divide by long bounds takes many times as long as to multiply them by a short fraction. */
static void refine_share(Interval *bounds, Number part, Number whole) {
  BigView view;
  mpq_srcptr factor = big_view(&view, part);
  refine_inverse(bounds, whole);
  if (mpq_sgn(factor) < 0) mpfr_swap(bounds->low, bounds->high);
  (void)mpfr_mul_q(bounds->low, bounds->low, factor, MPFR_RNDD);
  (void)mpfr_mul_q(bounds->high, bounds->high, factor, MPFR_RNDU);
}

static size_t refine_operands(Interval *bounds, const Bounded *node) {
  enum { USES_WORTH_INVERTING = 8 };
  if (node->operation == '/' && operand_is_plain(node->operands[0]) && !operand_is_plain(node->operands[1]) &&
      node->operands[1].bounded->uses >= USES_WORTH_INVERTING) {
    refine_share(bounds, node->operands[0], node->operands[1]);
    return 1;
  }
  Interval a;
  Interval b;
  init(&a, mpfr_get_prec(bounds->low));
  init(&b, mpfr_get_prec(bounds->low));
  size_t steps = refine(&a, node->operands[0]);
  for (size_t i = 1; i < node->operand_count; i++) {
    steps += refine(&b, node->operands[i]);
    if (node->operation == OF_PARTS) add(&a, &a, &b);
  }
  if (node->operation == OF_PARTS)
    copy(bounds, &a);
  else
    interval_apply(bounds, node->operation, &a, &b);
  interval_clear(&a);
  interval_clear(&b);
  return steps;
}

/* Returns the steps that it would take to do this again. */
static size_t refine(Interval *bounds, Number number) {
  if (!number_is_bounded(number) || number.bounded->exact) {
    set_exact(bounds, number);
    return 1;
  }
  Bounded *node = number.bounded;
  if (recall(bounds, node->finer)) return 1;
  size_t steps = node->terms ? node->terms->count : 1;
  if (node->terms)
    set_of_terms(bounds, node->terms);
  else if (budget_holds())
    steps += refine_operands(bounds, node);
  if (!budget_holds()) copy(bounds, &node->first.bounds);
  /* They must be no wider than the first, or a divisor's might hold 0. */
  (void)mpfr_max(bounds->low, bounds->low, node->first.bounds.low, MPFR_RNDD);
  (void)mpfr_min(bounds->high, bounds->high, node->first.bounds.high, MPFR_RNDU);
  if (steps < STEPS_WORTH_KEEPING && node->uses < STEPS_WORTH_KEEPING) return steps;
  if (budget_holds()) keep(&node->finer, bounds);
  return 1;
}

void interval_init_finer(Interval *bounds, Number number, int64_t bits) {
  init(bounds, (mpfr_prec_t)((bits > 0 ? bits : 0) / PRECISION_STEP + 1) * PRECISION_STEP);
  (void)refine(bounds, number);
}
