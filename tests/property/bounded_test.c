/* Bounded numbers against plain GMP. Each is made beside its exact value, and must answer as that does. */
#include "base/budget.h"
#include "base/platform/threads.h"
#include "number/bounded/node.h"
#include "number/totals.h"
#include "property/chance.h"

enum { SEED = 20261230, ROUNDS = 40, STEPS = 40, MOST_TERMS = 700, POOL = 64 };

/* `exact` is never bounded. */
typedef struct {
  Number number, exact;
} Value;

typedef struct {
  Chance chance;
  Arena arena;
  Value terms[MOST_TERMS];
  size_t term_count;
} Bench;

static Value plain(Number number) { return (Value){number, number}; }

static Value fraction(int64_t above, int64_t under) {
  return plain((Number){.numerator = above, .denominator = under});
}

static Value work(Bench *bench, Value a, char operation, Value b) {
  Value result;
  NumberFault fault = number_apply(&bench->arena, operation, a.exact, b.exact, &result.exact);
  assert_int_equal(number_apply(&bench->arena, operation, a.number, b.number, &result.number), fault);
  return result;
}

static Value tiny(Bench *bench, int places) { return work(bench, fraction(1, 10), '^', fraction(places, 1)); }

/* The values are shuffled, and shared between two totals that are then merged. */
static Value total_of(Bench *bench, TotalKind kind, Value *values, size_t count) {
  Totals totals[] = {{.kind = kind}, {.kind = kind}};
  int64_t words[2] = {0};
  StateSlots slots[] = {{(char *)&words[0], 0, 1}, {(char *)&words[1], 0, 1}};
  const uint32_t group = 0;
  size_t split = below(&bench->chance, count);
  Arena scratch = {0};
  mpq_t exact;
  mpq_init(exact);
  for (size_t i = 0; i < count; i++) {
    size_t other = i + below(&bench->chance, count - i);
    Value value = values[other];
    values[other] = values[i];
    values[i] = value;
    Numbers column = {.count = 1, .loose = &value.number};
    assert_true(totals_add(&totals[i < split], slots[i < split], &group, &column));
    BigView view;
    mpq_srcptr term = big_view(&view, value.exact);
    if (kind == TOTAL_SUM)
      mpq_add(exact, exact, term);
    else if (i == 0 || (mpq_cmp(term, exact) > 0) == (kind == TOTAL_GREATEST))
      mpq_set(exact, term);
  }
  (void)totals_begin_merge(&totals[0], &totals[1]);
  Numbers result;
  uint8_t *faults = NULL;
  assert_true(totals_merge(&totals[0], slots[0], &group, &totals[1], slots[1], &group, 1));
  assert_true(totals_finish(&totals[0], slots[0], &scratch, &result, &faults) && !faults);
  Value total = {number_keep(&bench->arena, numbers_get(&result, 0)), big_store(&bench->arena, exact)};
  totals_free(&totals[0]);
  totals_free(&totals[1]);
  arena_free(&scratch);
  mpq_clear(exact);
  return total;
}

static Value sum_of_terms(Bench *bench) {
  return total_of(bench, TOTAL_SUM, bench->terms, bench->term_count);
}

static void draw_terms_of(Bench *bench, int bits, size_t least_count) {
  Chance *chance = &bench->chance;
  bench->term_count = least_count + below(chance, 60);
  for (size_t i = 0; i < bench->term_count; i++) {
    int64_t above = (int64_t)(chance_word(chance) >> (64 - bits));
    bench->terms[i] =
        fraction(one_in(chance, 4) ? -above : above, 3 + (int64_t)(chance_word(chance) >> (64 - bits)));
  }
}

/* Few denominators, many that fit half a word, some that do, or none. */
static void draw_terms(Bench *bench) {
  static const int BITS[] = {7, 18, 31, 32, 55};
  int bits = ONE_OF(&bench->chance, BITS);
  draw_terms_of(bench, bits, bits <= 18 ? 270 : 90);
}

/* Keeps the sum, by writing each n/d as 1/2d + (2n - 1)/2d, or as the like in thirds. */
static void split_terms(Bench *bench) {
  for (size_t i = 0, count = bench->term_count; i < count; i++) {
    Number term = bench->terms[i].number;
    int64_t parts = 2 + (int64_t)below(&bench->chance, 2);
    bench->terms[i] = fraction(1, parts * term.denominator);
    bench->terms[bench->term_count++] = fraction(parts * term.numerator - 1, parts * term.denominator);
  }
}

/* 1/k(k+1) from k = first adds up to 1/first, less 1/(last + 1), which is added too. */
static Value sum_that_is_one_over(Bench *bench, int64_t first) {
  for (bench->term_count = 0; bench->term_count < 400; bench->term_count++) {
    int64_t k = first + (int64_t)bench->term_count;
    bench->terms[bench->term_count] = fraction(1, k * (k + 1));
  }
  bench->terms[bench->term_count++] = fraction(1, first + 400);
  Value sum = sum_of_terms(bench);
  assert_true(number_is_bounded(sum.number));
  return sum;
}

/* ---- Checking ---- */

static void describe(Buffer *out, Arena *arena, Number number, size_t question) {
  static const int PLACES[] = {0, 2, 3, 6, 45, 70, -1};
  int64_t terms[2] = {0};
  Number result = number_blank();
  size_t rounding = question / 11 % 3;
  int places = PLACES[question / 33 % COUNT_OF(PLACES)];
  switch (question % 11) {
  case 0: number_print(out, number, abs(places)); break;
  case 1: buffer_format(out, "%d %d", number_sign(number), number_decimals_end(number)); break;
  case 2: buffer_format(out, "%a %a", number_approximate(number), (double)number_code(number)); break;
  case 3: buffer_format(out, "%d", number_is_long(number)); break;
  case 4: result = number_to_whole(number, terms) ? number_whole(terms[0]) : result; break;
  case 5: number_to_fraction(number, &terms[0], &terms[1]); break;
  case 6: (void)number_round(arena, number, places, (Rounding)rounding, &result); break;
  case 7: result = number_root(arena, number_abs(arena, number), abs(places)); break;
  case 8: (void)number_take(arena, TAKE_ROOT, number, &result); break;
  case 9:
    (void)number_take(arena, TAKE_ROOT, number_whole(2), &result);
    result = number_work(arena, number, "+*/"[rounding], result);
    break;
  default: result = number; break;
  }
  BigView view;
  if (terms[1] != 0) buffer_format(out, "%jd/%jd", (intmax_t)terms[0], (intmax_t)terms[1]);
  if (number_is_inexact(result)) result = big_store(arena, big_view_fully(&view, result));
  number_print_exact(out, result);
}

static bool answers_alike(Value value, size_t question) {
  Arena arena = {0};
  Buffer found = {0};
  Buffer expected = {0};
  describe(&found, &arena, value.number, question);
  describe(&expected, &arena, value.exact, question);
  bool alike = strcmp(buffer_string(&found), buffer_string(&expected)) == 0;
  if (!alike) print_error("question %zu: %.200s, not %.200s\n", question, found.bytes, expected.bytes);
  buffer_free(&found);
  buffer_free(&expected);
  arena_free(&arena);
  number_forget_constants();
  return alike;
}

/* The exact value is asked for last, since it leaves nothing to the bounds. */
static void expect_answers(Value value) {
  for (size_t question = 0; question < 231; question++)
    if (question % 11 != 10) assert_true(answers_alike(value, question));
  assert_true(answers_alike(value, 10));
}

static void expect_order(Value a, Value b) {
  assert_int_equal(number_compare(a.number, b.number), number_compare(a.exact, b.exact));
  assert_int_equal(number_compare(b.number, a.number), number_compare(b.exact, a.exact));
}

static void expect_unsettled(Value value) {
  assert_true(number_is_bounded(value.number));
  assert_null(value.number.bounded->exact);
}

/* ---- Tests ---- */

static void ties_and_near_ties_are_told_apart(void **state) {
  Bench *bench = *state;
  for (int round = 0; round < ROUNDS / 4; round++) {
    draw_terms(bench);
    Value sum = sum_of_terms(bench);
    Value shuffled = sum_of_terms(bench);
    expect_order(sum, shuffled);
    split_terms(bench);
    Value split = sum_of_terms(bench);
    assert_int_equal(number_compare(sum.number, split.number), 0);
    expect_order(work(bench, split, '+', tiny(bench, 60)), sum);
    expect_order(work(bench, split, '-', tiny(bench, 400)), shuffled);
    expect_unsettled(sum);
    expect_order(sum, plain(sum.exact));
    arena_reset(&bench->arena);
  }
}

static void boundaries_and_endings_are_exact(void **state) {
  static const int64_t FIRSTS[] = {1, 2, 3, 8, 200, 2000, 2000000, 1 << 30, 1220703125};
  Bench *bench = *state;
  for (size_t i = 0; i < COUNT_OF(FIRSTS); i++) {
    expect_answers(sum_that_is_one_over(bench, FIRSTS[i]));
    expect_answers(work(bench, fraction(-7, 1), '/',
                        work(bench, sum_that_is_one_over(bench, FIRSTS[i]), '*', fraction(1 << 20, 1))));
    expect_answers(work(bench, sum_that_is_one_over(bench, FIRSTS[i]), '-', tiny(bench, 60)));
    expect_answers(work(bench, tiny(bench, 200), '-', sum_that_is_one_over(bench, FIRSTS[i])));
    arena_reset(&bench->arena);
  }
}

/* Its decimals end after 300 places, and only the divisor's last binary digits show that they might. */
static void a_quotient_may_end_late(void **state) {
  Bench *bench = *state;
  for (int64_t base = 2; base <= 5; base += 3) {
    for (int64_t power = 5; power <= 300; power += power < 40 ? 5 : 130) {
      Value gap = work(bench, work(bench, fraction(base, 1), '^', fraction(power, 1)), '-', fraction(1, 3));
      Value quotient =
          work(bench, fraction(1, 1), '/', work(bench, sum_that_is_one_over(bench, 3), '+', gap));
      assert_true(number_decimals_end(quotient.number));
      expect_answers(quotient);
    }
  }
}

static void a_sum_that_cancels_is_zero(void **state) {
  Bench *bench = *state;
  draw_terms(bench);
  Value sum = sum_of_terms(bench);
  split_terms(bench);
  Value zero = work(bench, sum, '-', sum_of_terms(bench));
  Value near = work(bench, zero, '+', tiny(bench, 300));
  Number result;
  expect_answers(work(bench, sum, '/', near));
  assert_int_equal(number_apply(&bench->arena, '/', sum.number, zero.number, &result),
                   NUMBER_DIVIDED_BY_ZERO);
  assert_int_equal(number_apply(&bench->arena, '^', zero.number, number_whole(-2), &result),
                   NUMBER_DIVIDED_BY_ZERO);
  expect_answers(zero);
}

/* Each denominator has some 60 bits, so the exact sum is past the limit on digits. */
static void a_running_sum_never_grows_too_long(void **state) {
  enum { COUNT = 12000 };
  Bench *bench = *state;
  Number *terms = arena_array(&bench->arena, COUNT, sizeof *terms);
  Number sum = number_whole(0);
  for (size_t i = 0; i < COUNT; i++) {
    terms[i] = fraction(1, 1 + (int64_t)(chance_word(&bench->chance) >> 2)).number;
    sum = number_work(&bench->arena, sum, '+', terms[i]);
    assert_false(number_is_blank(sum));
  }
  assert_int_equal(number_compare(sum, number_sum(&bench->arena, terms, COUNT)), 0);
  assert_true(number_compare(sum, number_sum(&bench->arena, terms, COUNT - 1)) > 0);
}

static void a_fraction_is_long_past_its_limit(void **state) {
  Bench *bench = *state;
  for (int digits = LONG_FRACTION_DIGITS - 2; digits < LONG_FRACTION_DIGITS + 120;
       digits += digits < 1008 ? 1 : 9) {
    Value one = work(bench, sum_that_is_one_over(bench, 1 << 30), '*', fraction(1 << 30, 1));
    Value under = work(bench, work(bench, fraction(10, 1), '^', fraction(digits, 1)), '-', fraction(3, 1));
    assert_int_equal(number_is_long(work(bench, one, '/', under).number), digits > LONG_FRACTION_DIGITS);
    assert_int_equal(number_is_long(work(bench, one, '*', under).number), digits > LONG_FRACTION_DIGITS);
  }
}

/* This is what keeps the time in proportion to the rows. */
static void shares_of_a_mean_need_no_exact_mean(void **state) {
  Bench *bench = *state;
  draw_terms_of(bench, 55, 200);
  size_t count = bench->term_count;
  Value mean = work(bench, sum_of_terms(bench), '/', fraction((int64_t)count, 1));
  Value shares[MOST_TERMS];
  for (size_t i = 0; i < count; i++) shares[i] = work(bench, bench->terms[i], '/', mean);
  Value gaps[] = {work(bench, shares[1], '-', fraction(1, 1)),
                  work(bench, work(bench, bench->terms[1], '/', mean), '-', fraction(1, 1))};
  Value values[] = {total_of(bench, TOTAL_SUM, shares, 5), total_of(bench, TOTAL_SUM, shares, 5),
                    work(bench, gaps[0], '^', fraction(2, 1)), work(bench, gaps[1], '^', fraction(2, 1))};
  for (size_t i = 0; i < COUNT_OF(values); i++) {
    expect_order(values[i], values[i ^ 1]);
    for (size_t question = 0; question < 10; question++) assert_true(answers_alike(values[i], question));
    expect_unsettled(values[i]);
  }
  expect_unsettled(mean);
  expect_answers(work(bench, fraction(-7, 3), '/', mean));
  expect_answers(work(bench, bench->terms[0], '/', work(bench, fraction(0, 1), '-', mean)));
  expect_answers(total_of(bench, TOTAL_SUM, shares, count));
}

static void the_same_marks_tie_with_no_exact_value(void **state) {
  Bench *bench = *state;
  draw_terms_of(bench, 55, 200);
  Value mean = sum_of_terms(bench);
  Value totals[2];
  for (size_t entry = 0; entry < COUNT_OF(totals); entry++) {
    Value points[4];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
      Value share = work(bench, bench->terms[i], '/', mean);
      points[i] = work(bench, share, '/', work(bench, share, '+', fraction(2, 1)));
    }
    totals[entry] = total_of(bench, TOTAL_SUM, points, COUNT_OF(points));
  }
  assert_int_equal(number_compare(totals[0].number, totals[1].number), 0);
  expect_unsettled(mean);
  expect_order(work(bench, totals[0], '+', tiny(bench, 400)), work(bench, totals[1], '+', tiny(bench, 401)));
  expect_order(work(bench, totals[0], '+', tiny(bench, 400)), work(bench, totals[1], '-', tiny(bench, 400)));
}

static Value draw_step(Bench *bench, Value *pool, size_t count) {
  Chance *chance = &bench->chance;
  Value a = pool[below(chance, count)];
  Value b = one_in(chance, 3) ? fraction((int64_t)below(chance, 41) - 20, 1 + (int64_t)below(chance, 10))
                              : pool[below(chance, count)];
  Value some[] = {a, b, pool[below(chance, count)]};
  char operation = "+-*/"[below(chance, 4)];
  switch (below(chance, 8)) {
  case 0: return total_of(bench, (TotalKind)below(chance, 3), some, COUNT_OF(some));
  case 1: return work(bench, a, '^', fraction((int64_t)below(chance, 5) - 2, 1));
  case 2: return work(bench, work(bench, a, '+', b), '-', b);
  case 3: return work(bench, work(bench, a, '/', b), '*', b);
  case 4: return work(bench, b, operation, a);
  default: return work(bench, a, operation, b);
  }
}

static size_t fill_pool(Bench *bench, Value *pool) {
  draw_terms(bench);
  size_t count = 0;
  pool[count++] = sum_of_terms(bench);
  split_terms(bench);
  pool[count++] = sum_of_terms(bench);
  pool[count++] = sum_that_is_one_over(bench, 1 + (int64_t)below(&bench->chance, 16));
  pool[count++] = tiny(bench, 60);
  for (int step = 0; step < STEPS; step++) {
    pool[count] = draw_step(bench, pool, count);
    count += !number_is_blank(pool[count].exact) && operand_bits(pool[count].exact) < 30000;
  }
  return count;
}

static void any_formula_answers_exactly(void **state) {
  Bench *bench = *state;
  for (int round = 0; round < ROUNDS; round++) {
    Value pool[POOL];
    size_t count = fill_pool(bench, pool);
    for (size_t i = 0; i < 8 * count; i++) {
      Value value = pool[below(&bench->chance, count)];
      expect_order(value, pool[below(&bench->chance, count)]);
      assert_true(answers_alike(value, below(&bench->chance, 231)));
    }
    arena_reset(&bench->arena);
  }
}

static bool ask_of_pool(void *context, size_t job, size_t thread) {
  (void)thread;
  const Value *pool = context;
  Value a = pool[job / 11 % 16];
  Value b = pool[job % 16];
  return number_compare(a.number, b.number) == number_compare(a.exact, b.exact) && answers_alike(a, job);
}

static void threads_may_ask_at_once(void **state) {
  Bench *bench = *state;
  for (int round = 0; round < ROUNDS / 8; round++) {
    Value pool[POOL];
    assert_true(fill_pool(bench, pool) >= 16);
    assert_true(threads_run(4, 176, ask_of_pool, pool));
  }
}

static void stopped_work_leaves_no_wrong_answer(void **state) {
  Bench *bench = *state;
  Value pool[POOL];
  size_t count = fill_pool(bench, pool);
  Budget budget = {.is_cancelled = true};
  (void)budget_switch(&budget);
  for (size_t i = 0; i < count * count; i++) {
    Number number = pool[i / count].number;
    (void)number_compare(number, pool[i % count].number);
    if (i % count == 0) (void)(number_is_long(number) + number_decimals_end(number));
  }
  (void)budget_switch(NULL);
  for (size_t i = 0; i < count; i++) {
    for (size_t k = 0; k < count; k++) expect_order(pool[i], pool[k]);
    for (size_t question = 0; question < 11; question++) assert_true(answers_alike(pool[i], question));
  }
}

int main(void) {
  static Bench bench = {.chance = {SEED}};
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(ties_and_near_ties_are_told_apart, &bench),
      cmocka_unit_test_prestate(boundaries_and_endings_are_exact, &bench),
      cmocka_unit_test_prestate(a_quotient_may_end_late, &bench),
      cmocka_unit_test_prestate(a_sum_that_cancels_is_zero, &bench),
      cmocka_unit_test_prestate(a_running_sum_never_grows_too_long, &bench),
      cmocka_unit_test_prestate(a_fraction_is_long_past_its_limit, &bench),
      cmocka_unit_test_prestate(shares_of_a_mean_need_no_exact_mean, &bench),
      cmocka_unit_test_prestate(the_same_marks_tie_with_no_exact_value, &bench),
      cmocka_unit_test_prestate(any_formula_answers_exactly, &bench),
      cmocka_unit_test_prestate(threads_may_ask_at_once, &bench),
      cmocka_unit_test_prestate(stopped_work_leaves_no_wrong_answer, &bench),
  };
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  arena_free(&bench.arena);
  return failed;
}
