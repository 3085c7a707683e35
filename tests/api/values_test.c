/* The roles, types and values of the standings' columns. */
#include "run.h"

enum {
  CONTEST,
  PLACE,
  ENTRY,
  MEAN,
  TIME,
  COUNTBACK,
  LOT,
  DATE,
  NOTE,
  HUGE_NUMBER,
  DECIDED_BY,
  WHY,
  PAST_THE_LAST
};

static const podium_standings *rank(void **state) {
  Run *run = start(state, "contest class\nentry name\nrank by mean(score)\nthen lowest min(time)\n"
                          "then countback(score)\nthen lot(\"x\")\n"
                          "show max(date(day)), last(note), sum(score) ^ 99\n");
  read_text(run, "class,name,score,time,day,note\n"
                 "A,Ada,0.1,1:02.5,1970-01-02,7\nA,Ada,0.1,1:03,1970-01-01,7\nA,Ben,-4,,1970-01-01,late\n");
  assert_worked(run, try_finish(run));
  return run->standings;
}

static void each_column_has_a_role_and_a_type(void **state) {
  static const struct {
    podium_role role;
    podium_type type;
  } columns[] = {
      [CONTEST] = {PODIUM_ROLE_CONTEST, PODIUM_TYPE_TEXT},
      [PLACE] = {PODIUM_ROLE_PLACE, PODIUM_TYPE_NUMBER},
      [ENTRY] = {PODIUM_ROLE_ENTRY, PODIUM_TYPE_TEXT},
      [MEAN] = {PODIUM_ROLE_CRITERION, PODIUM_TYPE_NUMBER},
      [TIME] = {PODIUM_ROLE_CRITERION, PODIUM_TYPE_TIME},
      [COUNTBACK] = {PODIUM_ROLE_CRITERION, PODIUM_TYPE_TEXT},
      [LOT] = {PODIUM_ROLE_CRITERION, PODIUM_TYPE_TEXT},
      [DATE] = {PODIUM_ROLE_SHOWN, PODIUM_TYPE_DATE},
      [NOTE] = {PODIUM_ROLE_SHOWN, PODIUM_TYPE_TEXT},
      [HUGE_NUMBER] = {PODIUM_ROLE_SHOWN, PODIUM_TYPE_NUMBER},
      [DECIDED_BY] = {PODIUM_ROLE_DECIDED_BY, PODIUM_TYPE_TEXT},
      [WHY] = {PODIUM_ROLE_WHY, PODIUM_TYPE_TEXT},
      [PAST_THE_LAST] = {PODIUM_ROLE_NONE, PODIUM_TYPE_TEXT},
  };
  const podium_standings *standings = rank(state);
  for (size_t i = 0; i <= PAST_THE_LAST; i++) {
    assert_int_equal(podium_standings_role(standings, i), columns[i].role);
    assert_int_equal(podium_standings_type(standings, i), columns[i].type);
  }
}

static double assert_fraction(const podium_standings *standings, size_t row, size_t column, int64_t numerator,
                              int64_t denominator) {
  podium_number number;
  assert_true(podium_standings_number(standings, row, column, &number));
  assert_int_equal(number.numerator, numerator);
  assert_int_equal(number.denominator, denominator);
  return number.approximate;
}

static void numbers_come_in_lowest_terms(void **state) {
  const podium_standings *standings = rank(state);
  assert_true(assert_fraction(standings, 0, MEAN, 1, 10) == 0.1);
  assert_fraction(standings, 1, MEAN, -4, 1);
  assert_fraction(standings, 1, PLACE, 2, 1);
  assert_fraction(standings, 0, TIME, 125, 2);
  assert_fraction(standings, 0, DATE, 86400, 1);
  assert_true(assert_fraction(standings, 1, HUGE_NUMBER, 0, 0) == -0x1p198);
  podium_number number;
  const size_t without[][2] = {{1, TIME}, {0, ENTRY}, {0, COUNTBACK},    {0, LOT},
                               {1, NOTE}, {2, MEAN},  {0, PAST_THE_LAST}};
  for (size_t i = 0; i < sizeof without / sizeof without[0]; i++)
    assert_false(podium_standings_number(standings, without[i][0], without[i][1], &number));
}

static void one_text_serves_every_cell(void **state) {
  const podium_standings *standings = rank(state);
  podium_text text = {0};
  assert_true(podium_standings_text(standings, 0, TIME, PODIUM_PRINTED, &text, NULL));
  assert_string_equal(text.bytes, "1:02.5");
  const char *room = text.bytes;
  assert_true(podium_standings_text(standings, 1, TIME, PODIUM_PRINTED, &text, NULL));
  assert_string_equal(text.bytes, "");
  assert_false(podium_standings_text(standings, 2, TIME, PODIUM_PRINTED, &text, NULL));
  assert_true(podium_standings_text(standings, 0, MEAN, PODIUM_EXACT, &text, NULL));
  assert_string_equal(text.bytes, "1/10");
  assert_int_equal(text.size, 4);
  assert_ptr_equal(text.bytes, room);
  podium_text_free(&text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(each_column_has_a_role_and_a_type),
      TEST(numbers_come_in_lowest_terms),
      TEST(one_text_serves_every_cell),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
