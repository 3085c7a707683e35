/* Judges' offsets against an exact solve of the whole least-squares problem, the entries' levels included. */
#include "functions/across/offsets.h"
#include "property/chance.h"

#include <gmp.h>

enum { SEED = 20260407, ROUNDS = 1500, MOST = 7, UNKNOWNS = 2 * MOST, MOST_MARKS = 30 };

/* The normal equations. The judges come first, then the entries, and last the right-hand side. */
typedef struct {
  mpq_t cells[UNKNOWNS][UNKNOWNS + 1];
  mpq_t term, factor;
} Equations;

static void for_each_cell(Equations *equations, void (*act)(mpq_ptr)) {
  for (size_t i = 0; i < UNKNOWNS; i++)
    for (size_t k = 0; k <= UNKNOWNS; k++) act(equations->cells[i][k]);
  act(equations->term);
  act(equations->factor);
}

static void add_to(Equations *equations, size_t row, size_t column, Number number) {
  mpq_set_si(equations->term, number.numerator, (unsigned long)number.denominator);
  mpq_canonicalize(equations->term);
  mpq_add(equations->cells[row][column], equations->cells[row][column], equations->term);
}

static void set_up(Equations *equations, const Panel *panel, Number penalty) {
  for (size_t judge = 0; judge < MOST; judge++) add_to(equations, judge, judge, penalty);
  for (size_t i = 0; i < panel->marks.count; i++) {
    size_t both[] = {panel->judge[i], MOST + panel->entry[i]};
    for (size_t k = 0; k < 2 && !numbers_blank_at(&panel->marks, i); k++) {
      add_to(equations, both[k], both[0], number_whole(1));
      add_to(equations, both[k], both[1], number_whole(1));
      add_to(equations, both[k], UNKNOWNS, numbers_get(&panel->marks, i));
    }
  }
}

/* Gauss-Jordan. The matrix is positive definite, but for the rows of zeros of entries with no marks. */
static void solve(Equations *equations) {
  for (size_t pivot = 0; pivot < UNKNOWNS; pivot++) {
    for (size_t row = 0; mpq_sgn(equations->cells[pivot][pivot]) != 0 && row < UNKNOWNS; row++) {
      if (row == pivot) continue;
      mpq_div(equations->factor, equations->cells[row][pivot], equations->cells[pivot][pivot]);
      for (size_t k = pivot; k <= UNKNOWNS; k++) {
        mpq_mul(equations->term, equations->factor, equations->cells[pivot][k]);
        mpq_sub(equations->cells[row][k], equations->cells[row][k], equations->term);
      }
    }
  }
}

/* To OFFSET_PLACES, with halves away from zero. */
static Number rounded_offset(Equations *equations, size_t judge) {
  mpq_ptr offset = equations->term;
  mpq_div(offset, equations->cells[judge][UNKNOWNS], equations->cells[judge][judge]);
  mpz_mul_ui(mpq_numref(offset), mpq_numref(offset), 2 * (unsigned long)POWERS_OF_TEN[OFFSET_PLACES]);
  mpz_tdiv_q(mpq_numref(offset), mpq_numref(offset), mpq_denref(offset));
  int64_t halves = mpz_get_si(mpq_numref(offset));
  return number_decimal(halves / 2 + halves % 2, OFFSET_PLACES);
}

static void expect_exact_offsets(const Panel *panel, Number penalty) {
  Arena arena = {0};
  Numbers offsets;
  bool settled = false;
  assert_true(offsets_find(&arena, panel, penalty, &offsets, &settled) && settled);
  Equations equations;
  for_each_cell(&equations, mpq_init);
  set_up(&equations, panel, penalty);
  solve(&equations);
  for (size_t judge = 0; judge < panel->judge_count; judge++)
    assert_int_equal(number_compare(numbers_get(&offsets, judge), rounded_offset(&equations, judge)), 0);
  for_each_cell(&equations, mpq_clear);
  arena_free(&arena);
}

/* Panels may fall into parts that share no judge, and a judge may mark an entry twice or not at all. */
static void random_panels_get_the_exact_offsets(void **state) {
  (void)state;
  static const int64_t PENALTIES[][2] = {{1, 1}, {1, 1}, {1, 100}, {1, 3}, {5, 2}, {1000, 1}};
  Chance chance = {SEED};
  for (size_t round = 0; round < ROUNDS; round++) {
    int64_t marks[MOST_MARKS];
    uint32_t entry[MOST_MARKS];
    uint32_t judge[MOST_MARKS];
    size_t count = 1 + below(&chance, MOST_MARKS);
    Panel panel = {.entry = entry,
                   .judge = judge,
                   .entry_count = 1 + below(&chance, MOST),
                   .judge_count = 1 + below(&chance, MOST)};
    size_t highest = (size_t)POWERS_OF_TEN[1 + below(&chance, 4)];
    for (size_t i = 0; i < count; i++) {
      marks[i] = one_in(&chance, 10) ? SCALED_BLANK : (int64_t)below(&chance, highest) - 2;
      entry[i] = (uint32_t)below(&chance, panel.entry_count);
      judge[i] = (uint32_t)below(&chance, panel.judge_count);
    }
    panel.marks = numbers_of_scaled(marks, count, (int)below(&chance, 3));
    const int64_t *penalty = ONE_OF(&chance, PENALTIES);
    expect_exact_offsets(&panel, (Number){.numerator = penalty[0], .denominator = penalty[1]});
  }
}

/* Two judges who differ by 1 get ±1 / (2 + 2λ). For λ = 63 that is 0.0078125, a half at the seventh place. */
static void an_offset_on_a_half_rounds_away_from_zero(void **state) {
  (void)state;
  Panel panel = {numbers_of_scaled((int64_t[]){71, 61}, 2, 1), (uint32_t[]){0, 0}, (uint32_t[]){0, 1}, 1, 2};
  expect_exact_offsets(&panel, number_whole(63));
}

static void marks_too_large_for_nine_places_are_not_settled(void **state) {
  (void)state;
  Panel panel = {numbers_of_scaled((int64_t[]){INT64_MAX, 1, 7}, 3, 0), (uint32_t[]){0, 0, 0},
                 (uint32_t[]){0, 1, 2}, 1, 3};
  Arena arena = {0};
  Numbers offsets;
  bool settled = true;
  assert_true(offsets_find(&arena, &panel, number_whole(1), &offsets, &settled));
  assert_false(settled);
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_panels_get_the_exact_offsets),
      cmocka_unit_test(an_offset_on_a_half_rounds_away_from_zero),
      cmocka_unit_test(marks_too_large_for_nine_places_are_not_settled),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
