/* Earlier standings, through podium.h. */
#include "api/run.h"

static Run *start_since(void **state, const char *rules, const char *earlier) {
  Run *run = start(state, rules);
  podium_input *input = podium_input_new_buffer("earlier", earlier, strlen(earlier));
  assert_worked(run, podium_tally_since(run->tally, input, run->error));
  read_text(run, "name,x\nAda,1\nBen,2\nCy,0\n");
  return run;
}

static void moves_are_columns_of_numbers(void **state) {
  enum { WAS = 3, MOVE = 4 };
  Run *run = start_since(state, "rank by x", "place,name,x\n1,Ada,9\n2.5,Ben,8\n2.5,Di,8\n");
  assert_worked(run, try_finish(run));
  assert_int_equal(podium_standings_role(run->standings, WAS), PODIUM_ROLE_WAS);
  assert_int_equal(podium_standings_role(run->standings, MOVE), PODIUM_ROLE_MOVE);
  assert_int_equal(podium_standings_type(run->standings, MOVE), PODIUM_TYPE_NUMBER);
  podium_number number;
  assert_true(podium_standings_number(run->standings, 0, MOVE, &number));
  assert_int_equal(number.numerator, 3);
  assert_int_equal(number.denominator, 2);
  assert_true(podium_standings_number(run->standings, 1, MOVE, &number));
  assert_int_equal(number.numerator, -1);
  assert_false(podium_standings_number(run->standings, 2, WAS, &number));
}

static void a_refusal_has_a_code_and_a_place(void **state) {
  Run *run = start_since(state, "rank by x", "place,name\n1,Ada\n2,Ada\n");
  assert_place(assert_failed(run, try_finish(run), PODIUM_BAD_DATA, "bad-since"), "earlier", 3, 0);
}

static void it_must_come_before_the_rows(void **state) {
  Run *run = start(state, "rank by x");
  add_row(run, "name", "x");
  assert_failed(run, podium_tally_since(run->tally, input_of("place,name\n1,Ada\n"), run->error),
                PODIUM_BAD_REQUEST, "bad-request");
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(moves_are_columns_of_numbers),
                                     TEST(a_refusal_has_a_code_and_a_place),
                                     TEST(it_must_come_before_the_rows)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
