/* The survey remembers short cells, and that changes nothing of what it finds. */
#include "read/table/survey.h"

#include <setjmp.h>

#include <cmocka.h>

static void a_cell_counts_alike_each_time(void **state) {
  (void)state;
  enum { TIMES = 3, WIDTH = 2 };
  static const char *const TEXTS[] = {"7",      "0",      "1.5", "1,5", "1.250",
                                      "$1,250", "9 / 10", "N/A", "J47", "1:02"};
  for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
    Arena arena = {0};
    Survey survey;
    assert_true(survey_init(&survey, &arena, WIDTH));
    Cell cell = cell_new(&arena, text_of(TEXTS[i]), CELL_TYPED);
    const Cell cells[WIDTH] = {cell, cell};
    survey_add(&survey, &(Record){.cells = cells, .count = 1});
    const ColumnSurvey once = survey.columns[0];
    for (int time = 1; time < TIMES; time++) survey_add(&survey, &(Record){.cells = cells, .count = WIDTH});
    for (uint32_t c = 0; c < WIDTH; c++) {
      const ColumnSurvey *column = &survey.columns[c];
      uint32_t times = TIMES - c;
      assert_int_equal(column->numbers, times * once.numbers);
      assert_int_equal(column->texts, times * once.texts);
      assert_int_equal(column->maybe_points, times * once.maybe_points);
      assert_int_equal(column->maybe_commas, times * once.maybe_commas);
      assert_int_equal(column->maybe_prices, times * once.maybe_prices);
      assert_int_equal(column->out_ofs, times * once.out_ofs);
      assert_int_equal(column->shown, once.shown);
      assert_int_equal(column->clear_digits, once.clear_digits);
    }
    arena_free(&arena);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_cell_counts_alike_each_time)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
