/* Columns of numbers against plain GMP: each form of column, at each scale, beside each size at which a fast
 * path could overflow. */
#include "number/read/parse.h"
#include "number/store.h"
#include "number/totals.h"
#include "property/chance.h"

#include <gmp.h>

enum { SEED = 20260403, ROUNDS = 6000, LENGTH = 6, GROUPS = 4, BATCHES = 5, LONGEST_TEXT = 1000 };

/* A value is blank where `is_filled` is not set. */
typedef struct {
  mpq_t value;
  bool is_filled;
} Exact;

typedef struct {
  Numbers numbers;
  Exact exact[LENGTH];
} Column;

typedef struct {
  Chance chance;
  Arena arena;
  Buffer text;
  Column a, b;
  Exact expected[LENGTH * BATCHES];
} Bench;

static void set_exact(Exact *exact, const Exact *from) {
  exact->is_filled = from && from->is_filled;
  if (exact->is_filled) mpq_set(exact->value, from->value);
}

static void set_whole(Exact *exact, long value) {
  exact->is_filled = true;
  mpq_set_si(exact->value, value, 1);
}

/* ---- Drawing ---- */

static int64_t draw_edge(Chance *chance) {
  static const int64_t EDGES[] = {INT64_MAX, INT64_MAX / 2, INT64_MAX / 8, INT64_MAX / 16, 3037000499};
  return one_in(chance, 3)
             ? 9
             : ONE_OF(chance, EDGES) / (one_in(chance, 2) ? 1 : POWERS_OF_TEN[below(chance, 9)]);
}

static int64_t draw_near(Chance *chance, int64_t edge) {
  int64_t size =
      one_in(chance, 3) ? (int64_t)below(chance, 4) : edge - (int64_t)below(chance, 3) + (edge < INT64_MAX);
  return one_in(chance, 3) ? -size : size;
}

static int draw_scale(Chance *chance) {
  return (int)below(chance, one_in(chance, 3) ? LARGEST_SCALE + 1 : 3);
}

static Number draw_number(Bench *bench, int64_t edge, int64_t denominator, bool may_be_blank, Exact *exact) {
  exact->is_filled = !may_be_blank || !one_in(&bench->chance, 3);
  int64_t numerator = draw_near(&bench->chance, edge);
  mpq_set_si(exact->value, numerator, (unsigned long)denominator);
  mpq_canonicalize(exact->value);
  return exact->is_filled ? (Number){.numerator = numerator, .denominator = denominator} : number_blank();
}

static void draw_column(Bench *bench, Column *column) {
  static const int64_t ODD_DENOMINATORS[] = {3, 4, 7, 625, INT64_MAX};
  enum { SCALED, CONSTANT, PACKED, ODD, BIG, FORMS };
  Chance *chance = &bench->chance;
  size_t form = one_in(chance, 2) ? SCALED : below(chance, FORMS);
  int64_t edge = draw_edge(chance);
  int scale = draw_scale(chance);
  bool may_be_blank = one_in(chance, 2);
  Number *values = arena_array(&bench->arena, LENGTH, sizeof *values);
  int64_t *scaled = arena_array(&bench->arena, LENGTH, sizeof *scaled);
  for (size_t i = 0; i < LENGTH; i++) {
    bool is_odd = (form == ODD || form == CONSTANT) && one_in(chance, 3);
    int64_t denominator = is_odd ? ONE_OF(chance, ODD_DENOMINATORS)
                                 : POWERS_OF_TEN[form == PACKED ? draw_scale(chance) : scale];
    values[i] = draw_number(bench, edge, denominator, may_be_blank, &column->exact[i]);
    scaled[i] = column->exact[i].is_filled ? values[i].numerator : SCALED_BLANK;
    if (form == CONSTANT) set_exact(&column->exact[i], &column->exact[0]);
    if (form != BIG || one_in(chance, 2)) continue;
    values[i] = number_work(&bench->arena, values[i], '*', values[i]);
    mpq_mul(column->exact[i].value, column->exact[i].value, column->exact[i].value);
  }
  column->numbers =
      form == SCALED ? numbers_of_scaled(scaled, LENGTH, scale) : numbers_constant(LENGTH, values[0]);
  if (form >= PACKED) assert_true(numbers_pack(&bench->arena, values, LENGTH, &column->numbers));
  if (form != SCALED || !one_in(chance, 4)) return;
  long divisor = ONE_OF(chance, ODD_DENOMINATORS);
  Numbers divisors = numbers_constant(LENGTH, number_whole(divisor));
  assert_true(numbers_apply(&bench->arena, '/', &column->numbers, &divisors, &column->numbers, NULL));
  for (size_t i = 0; i < LENGTH; i++) {
    mpz_mul_si(mpq_denref(column->exact[i].value), mpq_denref(column->exact[i].value), divisor);
    mpq_canonicalize(column->exact[i].value);
  }
}

static void next_round(Bench *bench) {
  arena_reset(&bench->arena);
  draw_column(bench, &bench->a);
  draw_column(bench, &bench->b);
}

/* ---- Checking ---- */

/* The values, and also the bounds and the flag by which later operations skip their checks. */
static void expect_column(Bench *bench, const Numbers *numbers, size_t count) {
  assert_int_equal(numbers->count, count);
  for (size_t i = 0; i < count; i++) {
    char expected[LONGEST_TEXT] = "";
    if (bench->expected[i].is_filled)
      gmp_snprintf(expected, sizeof expected, "%Qd", bench->expected[i].value);
    Number number = numbers_get(numbers, i);
    bench->text.size = 0;
    number_print_exact(&bench->text, number);
    assert_string_equal(buffer_string(&bench->text), expected);
    assert_int_equal(numbers_blank_at(numbers, i), !bench->expected[i].is_filled);
    if (!numbers->is_decimal || number_is_blank(number)) continue;
    assert_true(number_compare(number_decimal(numbers->low, numbers->scale), number) <= 0);
    assert_true(number_compare(number_decimal(numbers->high, numbers->scale), number) >= 0);
  }
}

static void arithmetic_is_exact(void **state) {
  static void (*const OPERATIONS[])(mpq_ptr, mpq_srcptr, mpq_srcptr) = {mpq_add, mpq_sub, mpq_mul, mpq_div};
  Bench *bench = *state;
  for (size_t round = 0; round < 2 * ROUNDS; round++) {
    next_round(bench);
    /* The second step leans on the bounds that the first gave. */
    for (int step = 0; step < 2; step++) {
      size_t which = below(&bench->chance, COUNT_OF(OPERATIONS));
      uint8_t *faults = NULL;
      assert_true(numbers_apply(&bench->arena, "+-*/"[which], &bench -> a.numbers, &bench->b.numbers,
                                &bench->a.numbers, &faults));
      for (size_t i = 0; i < LENGTH; i++) {
        Exact *a = &bench->a.exact[i];
        const Exact *b = &bench->b.exact[i];
        bool fails = a->is_filled && b->is_filled && OPERATIONS[which] == mpq_div && mpq_sgn(b->value) == 0;
        assert_int_equal(faults ? faults[i] : NUMBER_OK, fails ? NUMBER_DIVIDED_BY_ZERO : NUMBER_OK);
        a->is_filled &= b->is_filled && !fails;
        if (a->is_filled) OPERATIONS[which](a->value, a->value, b->value);
        set_exact(&bench->expected[i], a);
      }
      expect_column(bench, &bench->a.numbers, LENGTH);
    }
  }
}

static void floors_and_sizes_are_exact(void **state) {
  Bench *bench = *state;
  Numbers no_places = numbers_constant(LENGTH, number_whole(0));
  for (size_t round = 0; round < ROUNDS; round++) {
    next_round(bench);
    Numbers result;
    uint8_t *faults = NULL;
    assert_true(numbers_round(&bench->arena, &bench->a.numbers, &no_places, ROUND_DOWN, &result, &faults));
    assert_true(numbers_abs(&bench->arena, &result, &result));
    for (size_t i = 0; i < LENGTH; i++) {
      mpq_ptr value = bench->expected[i].value;
      set_exact(&bench->expected[i], &bench->a.exact[i]);
      mpz_fdiv_q(mpq_numref(value), mpq_numref(value), mpq_denref(value));
      mpz_set_ui(mpq_denref(value), 1);
      mpq_abs(value, value);
    }
    assert_null(faults);
    expect_column(bench, &result, LENGTH);
  }
}

enum { UNKNOWN = -1 };

static Numbers compare_at_random(Bench *bench, int *truths) {
  int comparison = 1 + (int)below(&bench->chance, 6);
  Numbers result;
  draw_column(bench, &bench->b);
  const Column *b = one_in(&bench->chance, 8) ? &bench->a : &bench->b;
  assert_true(numbers_compare(&bench->arena, comparison, &bench->a.numbers, &b->numbers, &result));
  for (size_t i = 0; i < LENGTH; i++) {
    bool is_known = bench->a.exact[i].is_filled && b->exact[i].is_filled;
    truths[i] = is_known ? comparison_holds(comparison, mpq_cmp(bench->a.exact[i].value, b->exact[i].value))
                         : UNKNOWN;
    set_whole(&bench->expected[i], truths[i]);
    bench->expected[i].is_filled = is_known;
  }
  expect_column(bench, &result, LENGTH);
  return result;
}

static void conditions_follow_sql(void **state) {
  Bench *bench = *state;
  for (size_t round = 0; round < ROUNDS; round++) {
    next_round(bench);
    int x[LENGTH];
    int y[LENGTH];
    Numbers result = compare_at_random(bench, x);
    Numbers other = compare_at_random(bench, y);
    bool is_and = one_in(&bench->chance, 2);
    assert_true(numbers_join(&bench->arena, is_and, &result, &other, &result));
    uint32_t found[LENGTH];
    size_t found_count = numbers_find_true(&result, found);
    size_t true_count = 0;
    for (size_t i = 0; i < LENGTH; i++) {
      int settles = !is_and;
      int truth = x[i] == settles || y[i] == settles   ? settles
                  : x[i] == UNKNOWN || y[i] == UNKNOWN ? UNKNOWN
                                                       : is_and;
      set_whole(&bench->expected[i], truth);
      bench->expected[i].is_filled = truth != UNKNOWN;
      if (truth == 1) assert_int_equal(found[true_count++], i);
      if (truth == 0) assert_false(numbers_never_false(&result));
    }
    assert_int_equal(found_count, true_count);
    expect_column(bench, &result, LENGTH);
  }
}

static void picked_values_are_unchanged(void **state) {
  Bench *bench = *state;
  for (size_t round = 0; round < ROUNDS; round++) {
    next_round(bench);
    bool chooses = round % 2;
    bool may_miss = one_in(&bench->chance, 2);
    uint32_t picks[LENGTH];
    for (size_t i = 0; i < LENGTH; i++) {
      bool misses = may_miss && one_in(&bench->chance, 3);
      size_t pick = below(&bench->chance, chooses ? 2 : LENGTH);
      picks[i] = misses ? NO_INDEX : (uint32_t)pick;
      set_exact(&bench->expected[i], misses    ? NULL
                                     : chooses ? &(pick ? &bench->b : &bench->a)->exact[i]
                                               : &bench->a.exact[pick]);
    }
    Numbers options[] = {bench->a.numbers, bench->b.numbers};
    Numbers result;
    assert_true(chooses ? numbers_choose(&bench->arena, options, COUNT_OF(options), picks, LENGTH, &result)
                        : numbers_gather(&bench->arena, options, picks, LENGTH, &result));
    expect_column(bench, &result, LENGTH);
  }
}

/* Negative where `a` comes first. */
static int compare_exact(const Exact *a, const Exact *b, bool descending) {
  if (!a->is_filled || !b->is_filled) return b->is_filled - a->is_filled;
  return descending ? mpq_cmp(b->value, a->value) : mpq_cmp(a->value, b->value);
}

static void sorting_and_cutting_off_go_by_value(void **state) {
  Bench *bench = *state;
  for (size_t round = 0; round < ROUNDS; round++) {
    next_round(bench);
    const Exact *exact = bench->a.exact;
    bool descending = round % 2;
    SortKey key = numbers_sort_key(&bench->a.numbers, descending, 1);
    Ordering ordering;
    assert_true(ordering_init(&ordering, LENGTH, 1) && ordering_refine(&ordering, &key, 1));
    for (size_t i = 0; i + 1 < LENGTH; i++) {
      int order = compare_exact(&exact[ordering.order[i]], &exact[ordering.order[i + 1]], descending);
      assert_true(ordering.parted[i] == STILL_LEVEL ? order == 0 : order < 0);
    }
    ordering_free(&ordering);

    const Column *bars = one_in(&bench->chance, 2) ? &bench->a : &bench->b;
    if (!bars->exact[0].is_filled) continue;
    uint32_t found[LENGTH];
    size_t found_count =
        numbers_find_reaching(&bench->a.numbers, numbers_get(&bars->numbers, 0), descending, found);
    size_t reaching = 0;
    for (size_t i = 0; i < LENGTH; i++)
      if (compare_exact(&exact[i], &bars->exact[0], descending) <= 0) assert_int_equal(found[reaching++], i);
    assert_int_equal(found_count, reaching);
  }
}

/* (k·d ± 1) / d for two denominators that are neighbours: as close as fractions of their size can be. */
static void the_closest_fractions_are_told_apart(void **state) {
  (void)state;
  for (int64_t d = 3; d < INT32_MAX; d = 2 * d + 1) {
    for (int64_t k = -2; k <= 2; k++) {
      const Number rising[] = {{.numerator = k * (d - 1) - 1, .denominator = d - 1},
                               {.numerator = k * d - 1, .denominator = d},
                               number_whole(k),
                               {.numerator = k * d + 1, .denominator = d},
                               {.numerator = k * (d - 1) + 1, .denominator = d - 1},
                               {.numerator = 2 * (k * (d - 1) + 1), .denominator = 2 * (d - 1)}};
      for (size_t count = COUNT_OF(rising) - 1; count <= COUNT_OF(rising); count++) {
        Numbers column = {.count = count, .loose = rising};
        SortKey key = numbers_sort_key(&column, false, 1);
        Ordering ordering;
        assert_true(ordering_init(&ordering, count, 1) && ordering_refine(&ordering, &key, 1));
        for (size_t i = 0; i + 1 < count; i++) {
          assert_int_equal(ordering.order[i], i);
          assert_int_equal(ordering.parted[i], i < 4 ? 1 : STILL_LEVEL);
        }
        ordering_free(&ordering);
      }
    }
  }
}

static void a_store_outlasts_what_it_was_given(void **state) {
  Bench *bench = *state;
  for (size_t round = 0; round < ROUNDS; round++) {
    NumberStore store = {0};
    Arena lasting = {0};
    size_t count = 0;
    for (size_t batch = below(&bench->chance, BATCHES); batch > 0; batch--) {
      next_round(bench);
      bool is_blank = one_in(&bench->chance, 4);
      Numbers more = is_blank ? numbers_constant(LENGTH, number_blank()) : bench->a.numbers;
      assert_true(number_store_add(&store, &lasting, &more));
      for (size_t i = 0; i < LENGTH; i++)
        set_exact(&bench->expected[count++], is_blank ? NULL : &bench->a.exact[i]);
    }
    next_round(bench);
    Numbers result;
    assert_true(number_store_hand_over(&store, &lasting, &result));
    expect_column(bench, &result, count);
    arena_free(&lasting);
  }
}

/* ---- Totals ---- */

static void offer_exact(Exact *total, const Exact *value, TotalKind kind) {
  if (!value->is_filled) return;
  if (total->is_filled && kind == TOTAL_SUM)
    mpq_add(total->value, total->value, value->value);
  else if (compare_exact(value, total, kind == TOTAL_GREATEST) < 0)
    set_exact(total, value);
}

/* Two sets of totals are fed apart. The second joins the first, whose last group then joins its first too. */
static void totals_survive_spills_and_merges(void **state) {
  static const uint32_t SAME[GROUPS] = {0, 1, 2, 3};
  Bench *bench = *state;
  for (size_t round = 0; round < ROUNDS; round++) {
    TotalKind kind = (TotalKind)(round % 3);
    Totals totals[2] = {{.kind = kind}, {.kind = kind}};
    int64_t storage[GROUPS][2] = {0};
    StateSlots words[2] = {{(char *)&storage[0][0], sizeof *storage, GROUPS},
                           {(char *)&storage[0][1], sizeof *storage, GROUPS}};
    bool was_offered[GROUPS] = {0};
    for (size_t group = 0; group < GROUPS; group++) bench->expected[group].is_filled = false;
    for (size_t batch = below(&bench->chance, BATCHES); batch > 0; batch--) {
      next_round(bench);
      uint32_t owners[LENGTH];
      for (size_t i = 0; i < LENGTH; i++) {
        owners[i] = (uint32_t)below(&bench->chance, 1 + round % GROUPS);
        was_offered[owners[i]] = true;
        offer_exact(&bench->expected[owners[i]], &bench->a.exact[i], kind);
      }
      size_t side = below(&bench->chance, 2);
      assert_true(totals_add(&totals[side], words[side], owners, &bench->a.numbers));
    }
    bool touches_words_alone = totals_begin_merge(&totals[0], &totals[1]);
    const Totals before = totals[0];
    assert_true(totals_merge(&totals[0], words[0], SAME, &totals[1], words[1], SAME, GROUPS));
    if (touches_words_alone)
      assert_true(totals[0].spill_count == 0 && totals[0].denominator == before.denominator);
    (void)totals_begin_merge(&totals[0], &totals[0]);
    assert_true(totals_merge(&totals[0], words[0], SAME, &totals[0], words[0], SAME + GROUPS - 1, 1));
    offer_exact(&bench->expected[0], &bench->expected[GROUPS - 1], kind);
    was_offered[0] |= was_offered[GROUPS - 1];
    for (size_t group = 0; group < GROUPS; group++)
      if (kind == TOTAL_SUM && !was_offered[group]) set_whole(&bench->expected[group], 0);
    Numbers result;
    uint8_t *faults = NULL;
    assert_true(totals_finish(&totals[0], words[0], &bench->arena, &result, &faults));
    assert_null(faults);
    expect_column(bench, &result, GROUPS);
    totals_free(&totals[0]);
    totals_free(&totals[1]);
  }
}

/* ---- Parsing ---- */

/* Digits follow each cell, as they may in a sheet. */
static Cell draw_cell(Bench *bench, bool is_whole, size_t longest) {
  static const char STRAY[] = ".,-+e/: \xC2";
  Chance *chance = &bench->chance;
  char *bytes = memset(arena_bytes(&bench->arena, 24 + MEMORY_PADDING), '7', 24 + MEMORY_PADDING);
  size_t size = below(chance, longest) + (is_whole || !one_in(chance, 20));
  for (size_t i = 0; i < size; i++) bytes[i] = (char)(one_in(chance, 2) ? '9' : '0' + below(chance, 10));
  if (!is_whole && one_in(chance, 2)) bytes[below(chance, size)] = ".,"[below(chance, 2)];
  if (!is_whole && one_in(chance, 8)) bytes[below(chance, size)] = STRAY[below(chance, sizeof STRAY - 1)];
  if (!is_whole && one_in(chance, 4)) bytes[0] = '-';
  return (Cell){bytes, (uint32_t)size, one_in(chance, 4) ? CELL_PLAIN : CELL_TYPED, false};
}

static void read_plainly(Cell cell, DecimalMark mark, Exact *exact) {
  int point = cell.kind == CELL_PLAIN || mark == MARK_POINT ? '.' : mark == MARK_COMMA ? ',' : 0;
  bool is_negative = cell.size > 0 && cell.bytes[0] == '-';
  size_t digits = 0;
  size_t points = 0;
  set_whole(exact, 0);
  for (size_t i = is_negative; i < cell.size; i++) {
    points += cell.bytes[i] == point;
    if (!ascii_is_digit(cell.bytes[i])) continue;
    digits++;
    mpz_mul_ui(mpq_numref(exact->value), mpq_numref(exact->value), 10);
    mpz_add_ui(mpq_numref(exact->value), mpq_numref(exact->value), (unsigned long)(cell.bytes[i] - '0'));
    mpz_mul_ui(mpq_denref(exact->value), mpq_denref(exact->value), points > 0 ? 10 : 1);
  }
  mpq_canonicalize(exact->value);
  if (is_negative) mpq_neg(exact->value, exact->value);
  exact->is_filled = digits > 0 && digits <= LARGEST_SCALE && points <= 1 &&
                     is_negative + digits + points == cell.size && cell.bytes[cell.size - 1] != point;
}

static void plain_cells_are_read_and_the_rest_listed(void **state) {
  static const DecimalMark MARKS[] = {MARK_OPEN, MARK_POINT, MARK_COMMA};
  Bench *bench = *state;
  for (size_t round = 0; round < 3 * ROUNDS; round++) {
    next_round(bench);
    DecimalMark mark = ONE_OF(&bench->chance, MARKS);
    size_t wholes = below(&bench->chance, LENGTH + 1);
    size_t longest = 1 + below(&bench->chance, 22);
    Cell cells[LENGTH];
    for (size_t i = 0; i < LENGTH; i++) {
      cells[i] = draw_cell(bench, i < wholes, longest);
      read_plainly(cells[i], mark, &bench->expected[i]);
    }
    Numbers result;
    uint32_t odd[LENGTH];
    size_t odd_count = 0;
    assert_true(numbers_parse(&bench->arena, cells, LENGTH, mark, &result, odd, &odd_count));
    expect_column(bench, &result, LENGTH);

    Number patches[LENGTH];
    size_t patched = 0;
    for (size_t i = 0; i < LENGTH; i++) {
      if (bench->expected[i].is_filled) continue;
      assert_int_equal(odd[patched], i);
      patches[patched++] = numbers_get(&bench->a.numbers, i);
      set_exact(&bench->expected[i], &bench->a.exact[i]);
    }
    assert_int_equal(odd_count, patched);
    assert_true(numbers_patch(&bench->arena, &result, odd, patches, patched));
    expect_column(bench, &result, LENGTH);
  }
}

static void for_each_value(Bench *bench, void (*act)(mpq_ptr)) {
  for (size_t i = 0; i < LENGTH; i++) act(bench->a.exact[i].value), act(bench->b.exact[i].value);
  for (size_t i = 0; i < COUNT_OF(bench->expected); i++) act(bench->expected[i].value);
}

static int set_up(void **state) {
  Bench *bench = test_calloc(1, sizeof *bench);
  bench->chance.state = SEED;
  for_each_value(bench, mpq_init);
  *state = bench;
  return 0;
}

static int tear_down(void **state) {
  Bench *bench = *state;
  for_each_value(bench, mpq_clear);
  arena_free(&bench->arena);
  buffer_free(&bench->text);
  test_free(bench);
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arithmetic_is_exact),
      cmocka_unit_test(floors_and_sizes_are_exact),
      cmocka_unit_test(conditions_follow_sql),
      cmocka_unit_test(picked_values_are_unchanged),
      cmocka_unit_test(sorting_and_cutting_off_go_by_value),
      cmocka_unit_test(the_closest_fractions_are_told_apart),
      cmocka_unit_test(a_store_outlasts_what_it_was_given),
      cmocka_unit_test(totals_survive_spills_and_merges),
      cmocka_unit_test(plain_cells_are_read_and_the_rest_listed),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
