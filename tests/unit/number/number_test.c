/* Numbers against plain GMP. Terms are drawn from beside each size at which a fast path could overflow. */
#include "number/number.h"

#include <gmp.h>
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SEED = 20260301, ROUNDS = 20000 };

/* One number in both forms. */
typedef struct {
  Number number;
  mpq_t exact;
} Pair;

typedef struct {
  gmp_randstate_t random;
  Arena arena;
  Pair a, b;
  mpq_t expected;
  mpz_t whole, scratch;
  Buffer text;
} Bench;

static unsigned long below(Bench *bench, unsigned long limit) {
  return gmp_urandomm_ui(bench->random, limit);
}

static void draw_term(Bench *bench, mpz_ptr term) {
  static const unsigned long BITS[] = {1, 31, 32, 35, 36, 62, 63, 64, 126, 127, 128, 511, 512, 513};
  unsigned long kind = below(bench, 7);
  if (kind == 0) mpz_set_ui(term, below(bench, 12));
  if (kind == 1) mpz_rrandomb(term, bench->random, 1 + below(bench, 66));
  if (kind == 2) mpz_ui_pow_ui(term, 2, BITS[below(bench, COUNT_OF(BITS))]);
  if (kind == 3 || kind == 4) mpz_ui_pow_ui(term, 10, below(bench, 21));
  if (kind == 5) mpz_set_ui(term, INT64_MAX / (uint64_t)POWERS_OF_TEN[below(bench, LARGEST_SCALE + 1)]);
  if (kind == 6) mpz_set_ui(term, 3037000499); /* The last whose square fits. */
  if (below(bench, 2)) return;
  mpz_add_ui(term, term, below(bench, 5));
  mpz_sub_ui(term, term, 2);
  mpz_abs(term, term);
}

static Number number_of(Bench *bench, mpz_srcptr whole) {
  char digits[512];
  Text text = text_of(mpz_get_str(digits, 10, whole));
  bool negative = digits[0] == '-';
  return number_from_digits(&bench->arena, text_slice(text, negative, text.size), 0, negative);
}

/* Around the most that 128 bits hold, in its digits and in its places. */
static void draw_long_decimal(Bench *bench, Pair *pair) {
  mpz_ptr above = mpq_numref(pair->exact);
  unsigned long places = below(bench, 41);
  bool negative = below(bench, 2);
  mpz_rrandomb(above, bench->random, 1 + below(bench, 130));
  for (unsigned long fives = below(bench, 3) * below(bench, 12); fives > 0; fives--)
    mpz_mul_ui(above, above, 5);
  char digits[512];
  pair->number =
      number_from_digits(&bench->arena, text_of(mpz_get_str(digits, 10, above)), -(int)places, negative);
  if (negative) mpz_neg(above, above);
  mpz_ui_pow_ui(mpq_denref(pair->exact), 10, places);
  mpq_canonicalize(pair->exact);
}

/* A small number is left as it was drawn, which is seldom in lowest terms. */
static void draw(Bench *bench, Pair *pair) {
  mpz_ptr above = mpq_numref(pair->exact);
  mpz_ptr under = mpq_denref(pair->exact);
  draw_term(bench, above);
  draw_term(bench, under);
  if (mpz_sgn(under) == 0 || below(bench, 4) == 0) mpz_set_ui(under, 1);
  if (below(bench, 2)) mpz_neg(above, above);
  if (mpz_sizeinbase(above, 2) < 64 && mpz_sizeinbase(under, 2) < 64)
    pair->number = (Number){.numerator = mpz_get_si(above), .denominator = mpz_get_si(under)};
  else
    pair->number = number_work(&bench->arena, number_of(bench, above), '/', number_of(bench, under));
  mpq_canonicalize(pair->exact);
}

static void next_round(Bench *bench) {
  arena_reset(&bench->arena);
  (below(bench, 3) ? draw : draw_long_decimal)(bench, &bench->a);
  (below(bench, 3) ? draw : draw_long_decimal)(bench, &bench->b);
}

static void expect_text(Bench *bench, const char *expected) {
  assert_string_equal(buffer_string(&bench->text), expected);
  bench->text.size = 0;
}

static void expect_number(Bench *bench, Number got) {
  char *expected = mpq_get_str(NULL, 10, bench->expected);
  number_print_exact(&bench->text, got);
  expect_text(bench, expected);
  free(expected);
  assert_true(got.denominator < 0 || got.numerator != INT64_MIN);
  assert_int_equal(number_sign(got), mpq_sgn(bench->expected));
}

static void times_ten_to(Bench *bench, mpq_ptr value, long power) {
  mpz_ptr term = power < 0 ? mpq_denref(value) : mpq_numref(value);
  mpz_ui_pow_ui(bench->scratch, 10, (unsigned long)labs(power));
  mpz_mul(term, term, bench->scratch);
  mpq_canonicalize(value);
}

/* Sets `whole` to a × 10^places, rounded, and `expected` to that over 10^places. */
static void round_plainly(Bench *bench, long places, Rounding rounding) {
  mpq_ptr value = bench->expected;
  mpq_set(value, bench->a.exact);
  times_ten_to(bench, value, places);
  mpz_fdiv_qr(bench->whole, bench->scratch, mpq_numref(value), mpq_denref(value));
  mpz_mul_2exp(bench->scratch, bench->scratch, 1);
  int half = mpz_cmp(bench->scratch, mpq_denref(value));
  bool rises = rounding == ROUND_UP
                   ? mpz_sgn(bench->scratch) > 0
                   : rounding == ROUND_HALF_AWAY && (half > 0 || (half == 0 && mpq_sgn(value) > 0));
  mpz_add_ui(bench->whole, bench->whole, rises);
  mpq_set_z(value, bench->whole);
  times_ten_to(bench, value, -places);
}

static void arithmetic_is_exact(void **state) {
  static const struct {
    char sign;
    void (*plainly)(mpq_ptr, mpq_srcptr, mpq_srcptr);
  } OPERATIONS[] = {{'+', mpq_add}, {'-', mpq_sub}, {'*', mpq_mul}, {'/', mpq_div}};
  Bench *bench = *state;
  for (int round = 0; round < ROUNDS; round++) {
    next_round(bench);
    for (size_t i = 0; i < COUNT_OF(OPERATIONS); i++) {
      Number got;
      bool by_zero = OPERATIONS[i].sign == '/' && mpq_sgn(bench->b.exact) == 0;
      assert_int_equal(
          number_apply(&bench->arena, OPERATIONS[i].sign, bench->a.number, bench->b.number, &got),
          by_zero ? NUMBER_DIVIDED_BY_ZERO : NUMBER_OK);
      if (by_zero) continue;
      OPERATIONS[i].plainly(bench->expected, bench->a.exact, bench->b.exact);
      expect_number(bench, got);
    }
    mpq_abs(bench->expected, bench->a.exact);
    expect_number(bench, number_keep(&bench->arena, number_abs(&bench->arena, bench->a.number)));
    long times = mpq_sgn(bench->a.exact) == 0 ? (long)below(bench, 3) : (long)below(bench, 7) - 3;
    mpq_set_ui(bench->expected, 1, 1);
    for (long i = 0; i < labs(times); i++)
      (times < 0 ? mpq_div : mpq_mul)(bench->expected, bench->expected, bench->a.exact);
    expect_number(bench, number_work(&bench->arena, bench->a.number, '^', number_decimal(times * 10, 1)));
  }
}

static void expect_order(Number a, Number b, int order) {
  order = (order > 0) - (order < 0);
  assert_int_equal(number_compare(a, b), order);
  uint64_t x = number_code(a);
  uint64_t y = number_code(b);
  assert_true(x >> NUMBER_CODE_BITS == 0);
  assert_true(x == y || (x > y) - (x < y) == order);
}

static void comparisons_and_codes_keep_order(void **state) {
  Bench *bench = *state;
  Arena *arena = &bench->arena;
  for (int round = 0; round < ROUNDS; round++) {
    next_round(bench);
    Number a = bench->a.number;
    expect_order(a, bench->b.number, mpq_cmp(bench->a.exact, bench->b.exact));
    expect_order(a, number_work(arena, a, '+', bench->b.number), -mpq_sgn(bench->b.exact));
    /* The nearest neighbours are big where `a` is small; and `a` comes back from them in other terms. */
    Number tiny = number_from_digits(arena, text_of("1"), -200, round % 2);
    Number beside = number_work(arena, a, '+', tiny);
    expect_order(a, beside, round % 2 ? 1 : -1);
    expect_order(a, number_work(arena, beside, '-', tiny), 0);
  }
  assert_true(number_code(number_decimal(81000001, 7)) > number_code(number_decimal(81, 1)));
}

static void rounding_is_exact(void **state) {
  Bench *bench = *state;
  for (int round = 0; round < ROUNDS; round++) {
    next_round(bench);
    long places = (long)below(bench, 26) - 4;
    for (int rounding = ROUND_HALF_AWAY; rounding <= ROUND_UP; rounding++) {
      Number got;
      assert_int_equal(number_round(&bench->arena, bench->a.number, places, (Rounding)rounding, &got),
                       NUMBER_OK);
      round_plainly(bench, places, (Rounding)rounding);
      expect_number(bench, got);
    }
    int64_t whole = 0;
    mpz_srcptr above = mpq_numref(bench->a.exact);
    bool is_whole = mpz_cmp_ui(mpq_denref(bench->a.exact), 1) == 0;
    assert_int_equal(number_to_whole(bench->a.number, &whole), is_whole);
    if (is_whole)
      assert_int_equal(whole, mpz_sizeinbase(above, 2) < 64 ? mpz_get_si(above) : mpz_sgn(above) * INT64_MAX);
  }
}

static void roots_are_correctly_rounded(void **state) {
  Bench *bench = *state;
  Arena *arena = &bench->arena;
  for (int round = 0; round < ROUNDS; round++) {
    next_round(bench);
    int places = (int)below(bench, 8);
    Number x = number_abs(arena, bench->a.number);
    if (round % 2) x = number_work(arena, x, '*', x);
    Number root = number_root(arena, x, places);
    Number rounded;
    assert_int_equal(number_round(arena, root, places, ROUND_DOWN, &rounded), NUMBER_OK);
    assert_int_equal(number_compare(root, rounded), 0);
    Number low = number_work(arena, root, '-', number_decimal(5, places + 1));
    Number high = number_work(arena, root, '+', number_decimal(5, places + 1));
    assert_true(number_sign(root) == 0 || number_compare(number_work(arena, low, '*', low), x) <= 0);
    assert_true(number_compare(number_work(arena, high, '*', high), x) > 0);
  }
}

/* The fewest places that show `a` in full, or -1. */
static long full_places(Bench *bench) {
  mpz_set(bench->whole, mpq_denref(bench->a.exact));
  long places = 0;
  for (unsigned long common = 0; (common = mpz_gcd_ui(NULL, bench->whole, 10)) > 1; places++)
    mpz_divexact_ui(bench->whole, bench->whole, common);
  return mpz_cmp_ui(bench->whole, 1) == 0 ? places : -1;
}

/* A number with no significant digit within the places that were asked for gets three. */
static long rounded_places(Bench *bench, long asked) {
  long first = 0;
  mpz_abs(bench->whole, mpq_numref(bench->a.exact));
  for (; mpz_cmp(bench->whole, mpq_denref(bench->a.exact)) < 0; first++)
    mpz_mul_ui(bench->whole, bench->whole, 10);
  return first > asked ? first + 2 : asked;
}

static void printing_is_exact(void **state) {
  Bench *bench = *state;
  for (int round = 0; round < ROUNDS; round++) {
    next_round(bench);
    long asked = (long)below(bench, 22);
    long full = full_places(bench);
    long places = full >= 0 ? full : rounded_places(bench, asked);
    assert_int_equal(number_decimals_end(bench->a.number), full >= 0);
    round_plainly(bench, places, ROUND_HALF_AWAY);
    const char *sign = mpz_sgn(bench->whole) < 0 ? "-" : "";
    mpz_abs(bench->whole, bench->whole);
    mpz_ui_pow_ui(bench->scratch, 10, (unsigned long)places);
    mpz_tdiv_qr(bench->whole, bench->scratch, bench->whole, bench->scratch);
    char expected[1024];
    gmp_snprintf(expected, sizeof expected, places > 0 ? "%s%Zd.%0*Zd" : "%s%Zd", sign, bench->whole,
                 (int)places, bench->scratch);
    number_print(&bench->text, bench->a.number, (int)asked);
    expect_text(bench, expected);
  }
}

static void times_carry_into_minutes(void **state) {
  static const struct {
    int64_t above, under;
    const char *text;
  } CASES[] = {
      {598, 10, "0:59.8"}, {6235, 100, "1:02.35"},         {7439, 1, "2:03:59"},
      {-1, 3, "-0:00.33"}, {10799999, 3000, "1:00:00.00"}, {999999999999999999, 1, "277777777777777:46:39"}};
  Bench *bench = *state;
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    number_print_time(&bench->text, (Number){.numerator = CASES[i].above, .denominator = CASES[i].under}, 2);
    expect_text(bench, CASES[i].text);
  }
}

static void faults_are_told(void **state) {
  Arena *arena = &((Bench *)*state)->arena;
  const Number ten = number_whole(10);
  const Number huge = number_from_digits(arena, text_of("1"), 30, false);
  Number got;
  assert_int_equal(number_apply(arena, '^', ten, number_whole(COMPUTED_DIGITS_LIMIT - 1), &got), NUMBER_OK);
  assert_int_equal(number_apply(arena, '*', got, ten, &got), NUMBER_TOO_LONG);
  assert_int_equal(number_apply(arena, '^', ten, number_whole(-COMPUTED_DIGITS_LIMIT), &got),
                   NUMBER_TOO_LONG);
  assert_int_equal(number_apply(arena, '^', number_whole(2), huge, &got), NUMBER_TOO_LONG);
  assert_int_equal(number_apply(arena, '^', number_whole(-10), number_decimal(5, 1), &got),
                   NUMBER_OUT_OF_RANGE);
  assert_int_equal(number_apply(arena, '^', number_whole(0), number_whole(-1), &got), NUMBER_DIVIDED_BY_ZERO);
  assert_int_equal(number_compare(number_work(arena, number_whole(-1), '^', huge), number_whole(1)), 0);
  assert_int_equal(number_round(arena, ten, INT64_MAX, ROUND_UP, &got), NUMBER_TOO_LONG);
  assert_true(number_is_blank(number_work(arena, number_blank(), '/', number_whole(0))));
}

/* ---- Roots, logarithms and powers ---- */

static Number take(Arena *arena, RealFunction function, Number number) {
  Number got;
  assert_int_equal(number_take(arena, function, number, &got), NUMBER_OK);
  return got;
}

static Number work(Arena *arena, Number a, char operation, Number b) {
  Number got;
  assert_int_equal(number_apply(arena, operation, a, b, &got), NUMBER_OK);
  return got;
}

static Number ratio(int64_t above, int64_t under) {
  return (Number){.numerator = above, .denominator = under};
}

static Number draw_decimal(Bench *bench) {
  int64_t digits = 1 + (int64_t)below(bench, 100000);
  return number_decimal(digits, (int)below(bench, 5));
}

static void equal_values_are_level_however_they_are_reached(void **state) {
  Bench *bench = *state;
  Arena *arena = &bench->arena;
  for (int round = 0; round < ROUNDS / 10; round++) {
    arena_reset(arena);
    Number x = draw_decimal(bench);
    Number y = draw_decimal(bench);
    int64_t n = 2 + (int64_t)below(bench, 6);
    Number root = take(arena, TAKE_ROOT, x);
    Number logarithm = take(arena, TAKE_LOGARITHM, x);
    Number product = work(arena, x, '*', y);
    Number power = work(arena, x, '^', number_whole(n));
    expect_order(work(arena, root, '*', root), x, 0);
    expect_order(work(arena, x, '^', ratio(1, 2)), root, 0);
    expect_order(work(arena, power, '^', ratio(1, n)), x, 0);
    expect_order(work(arena, root, '*', take(arena, TAKE_ROOT, y)), take(arena, TAKE_ROOT, product), 0);
    expect_order(work(arena, root, '+', take(arena, TAKE_ROOT, work(arena, x, '*', number_whole(4)))),
                 take(arena, TAKE_ROOT, work(arena, x, '*', number_whole(9))), 0);
    expect_order(take(arena, TAKE_EXPONENTIAL, logarithm), x, 0);
    expect_order(take(arena, TAKE_LOGARITHM, power), work(arena, logarithm, '*', number_whole(n)), 0);
    Number both = work(arena, logarithm, '+', take(arena, TAKE_LOGARITHM, y));
    assert_int_equal(number_sign(work(arena, both, '-', take(arena, TAKE_LOGARITHM, product))), 0);
    /* A difference in the 25th digit still counts. */
    Number beside =
        work(arena, x, '+', work(arena, x, '*', number_from_digits(arena, text_of("1"), -24, false)));
    expect_order(root, take(arena, TAKE_ROOT, beside), -1);
  }
  number_forget_constants();
}

/* Both values depend on a root, so both have 30 digits, even where the root is whole. */
static void so_are_quotients_of_roots(void **state) {
  Arena *arena = &((Bench *)*state)->arena;
  for (int64_t whole = 1; whole <= 150; whole++) {
    Number x = number_whole(whole);
    expect_order(work(arena, x, '^', ratio(-1, 2)), work(arena, take(arena, TAKE_ROOT, x), '/', x), 0);
  }
  number_forget_constants();
}

static void whole_roots_round_to_themselves(void **state) {
  Bench *bench = *state;
  Arena *arena = &bench->arena;
  for (int64_t base = 1; base <= 60; base++) {
    for (int64_t n = 2; n <= 9; n++) {
      Number root = work(arena, work(arena, number_whole(base), '^', number_whole(n)), '^', ratio(1, n));
      mpq_set_si(bench->expected, base, 1);
      for (int rounding = ROUND_HALF_AWAY; rounding <= ROUND_UP; rounding++) {
        Number got;
        assert_int_equal(number_round(arena, root, 0, (Rounding)rounding, &got), NUMBER_OK);
        expect_number(bench, got);
      }
    }
  }
  number_forget_constants();
}

static void inexact_values_have_thirty_digits(void **state) {
  static const struct {
    RealFunction function;
    int exponent;
    int64_t of;
    const char *digits, *printed;
  } CASES[] = {{TAKE_ROOT, -29, 2, "141421356237309504880168872421", "1.414214"},
               {TAKE_LOGARITHM, -30, 2, "693147180559945309417232121458", "0.693147"},
               {TAKE_EXPONENTIAL, -29, 1, "271828182845904523536028747135", "2.718282"},
               {TAKE_ROOT, 0, 144, "12", "12"},
               {TAKE_LOGARITHM, 0, 1, "0", "0"},
               /* These have no more than 40 decimals. */
               {TAKE_EXPONENTIAL, -40, -50, "1928749847963917783", NULL},
               {TAKE_EXPONENTIAL, 0, -100, "0", "0"}};
  Bench *bench = *state;
  Arena *arena = &bench->arena;
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    Number got = take(arena, CASES[i].function, number_whole(CASES[i].of));
    expect_order(got, number_from_digits(arena, text_of(CASES[i].digits), CASES[i].exponent, false), 0);
    if (!CASES[i].printed) continue;
    number_print(&bench->text, got, 6);
    expect_text(bench, CASES[i].printed);
  }
  assert_true(number_decimals_end(take(arena, TAKE_ROOT, number_decimal(1, 12))));
  assert_false(number_decimals_end(take(arena, TAKE_ROOT, number_decimal(1, 14))));
  number_forget_constants();
}

/* These have far more than 60 digits, and their exponents are not in lowest terms. */
static void whole_powers_stay_exact(void **state) {
  Bench *bench = *state;
  for (unsigned long times = 200; times < 210; times++) {
    mpz_ui_pow_ui(mpq_numref(bench->expected), 7, times);
    mpz_ui_pow_ui(mpq_denref(bench->expected), 3, times);
    expect_number(bench, work(&bench->arena, ratio(7, 3), '^', ratio(3 * (int64_t)times, 3)));
    if (times % 2) mpq_neg(bench->expected, bench->expected);
    expect_number(bench, work(&bench->arena, ratio(-3, 7), '^', ratio(-10 * (int64_t)times, 10)));
  }
}

static void faults_of_roots_and_logarithms_are_told(void **state) {
  static const struct {
    int64_t of;
    RealFunction function;
    NumberFault fault;
  } CASES[] = {{-1, TAKE_ROOT, NUMBER_OUT_OF_RANGE},          {0, TAKE_ROOT, NUMBER_OK},
               {-1, TAKE_LOGARITHM, NUMBER_OUT_OF_RANGE},     {0, TAKE_LOGARITHM, NUMBER_OUT_OF_RANGE},
               {1000, TAKE_EXPONENTIAL, NUMBER_OK},           {1000000, TAKE_EXPONENTIAL, NUMBER_TOO_LONG},
               {INT64_MAX, TAKE_EXPONENTIAL, NUMBER_TOO_LONG}};
  Arena *arena = &((Bench *)*state)->arena;
  Number got;
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    assert_int_equal(number_take(arena, CASES[i].function, number_whole(CASES[i].of), &got), CASES[i].fault);
    assert_int_equal(number_is_blank(got), CASES[i].fault != NUMBER_OK);
  }
  assert_int_equal(number_apply(arena, '^', number_whole(-8), ratio(1, 3), &got), NUMBER_OUT_OF_RANGE);
  assert_int_equal(number_apply(arena, '^', number_whole(0), ratio(-1, 2), &got), NUMBER_DIVIDED_BY_ZERO);
  assert_int_equal(number_apply(arena, '^', number_whole(10), ratio(INT64_MAX, 2), &got), NUMBER_TOO_LONG);
  assert_int_equal(number_sign(work(arena, number_whole(0), '^', ratio(1, 2))), 0);
  /* Whatever is left in the last digits of this difference, it is 0. */
  Number root = take(arena, TAKE_ROOT, number_whole(2));
  Number nothing = work(arena, work(arena, root, '*', root), '-', number_whole(2));
  assert_int_equal(number_apply(arena, '/', number_whole(1), nothing, &got), NUMBER_DIVIDED_BY_ZERO);
  for (int sign = -1; sign <= 1; sign += 2) {
    Number signed_nothing = work(arena, nothing, '*', number_whole(sign));
    assert_int_equal(number_sign(take(arena, TAKE_ROOT, signed_nothing)), 0);
    assert_int_equal(number_take(arena, TAKE_LOGARITHM, signed_nothing, &got), NUMBER_OUT_OF_RANGE);
  }
  number_forget_constants();
}

static int set_up(void **state) {
  Bench *bench = *state = memory_zeroed(1, sizeof *bench);
  if (!bench) return -1;
  gmp_randinit_mt(bench->random);
  gmp_randseed_ui(bench->random, SEED);
  mpq_inits(bench->a.exact, bench->b.exact, bench->expected, NULL);
  mpz_inits(bench->whole, bench->scratch, NULL);
  return 0;
}

static int tear_down(void **state) {
  Bench *bench = *state;
  gmp_randclear(bench->random);
  mpq_clears(bench->a.exact, bench->b.exact, bench->expected, NULL);
  mpz_clears(bench->whole, bench->scratch, NULL);
  arena_free(&bench->arena);
  buffer_free(&bench->text);
  free(bench);
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arithmetic_is_exact),
      cmocka_unit_test(comparisons_and_codes_keep_order),
      cmocka_unit_test(rounding_is_exact),
      cmocka_unit_test(roots_are_correctly_rounded),
      cmocka_unit_test(printing_is_exact),
      cmocka_unit_test(times_carry_into_minutes),
      cmocka_unit_test(faults_are_told),
      cmocka_unit_test(equal_values_are_level_however_they_are_reached),
      cmocka_unit_test(so_are_quotients_of_roots),
      cmocka_unit_test(whole_roots_round_to_themselves),
      cmocka_unit_test(inexact_values_have_thirty_digits),
      cmocka_unit_test(whole_powers_stay_exact),
      cmocka_unit_test(faults_of_roots_and_logarithms_are_told),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
