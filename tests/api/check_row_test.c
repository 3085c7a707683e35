/* Checking one row against the rules. */
#include "run.h"

#include <stdio.h>

static bool check(Run *run, const char *team, const char *score) {
  return podium_tally_check_row(run->tally, (const char *[]){"judge", "team", "score"},
                                (const char *[]){"Ivo", team, score}, 3, run->error);
}

static void a_row_is_held_to_its_checks_and_is_not_added(void **state) {
  Run *run = start(state, "entry team\ncheck 0 <= score <= 10\ntreat \"full\" as 10\nrank by sum(score)\n");
  assert_place(assert_failed(run, check(run, "Ash", "11"), PODIUM_BAD_DATA, "row-fails-check"), "<rows>", 2,
               3);
  assert_failed(run, check(run, "Ash", "ten"), PODIUM_BAD_DATA, "not-a-number");
  assert_place(assert_failed(run, check(run, NULL, "5"), PODIUM_BAD_DATA, "blank-entry"), "<rows>", 2, 2);
  assert_worked(run, check(run, "Ash", "full") && check(run, "Ash", NULL));
  read_text(run, "team,score\nElm,3\n");
  assert_failed(run, check(run, "Ash", "1"), PODIUM_BAD_REQUEST, "bad-request");
  assert_worked(run, try_finish(run));
  assert_int_equal(podium_standings_row_count(run->standings), 1);
}

static void what_other_rows_could_mend_passes(void **state) {
  Run *run = start(
      state, "entry team\njudge judge\nonce per judge\ncheck count() >= 3\ncheck score <= 10\n"
             "check score < overall(max(score))\nrank by mean(trim(score, 1))\nthen mean(zscore(score))\n");
  assert_worked(run, check(run, "Ash", "7"));
  assert_failed(run, check(run, "Ash", "12"), PODIUM_BAD_DATA, "row-fails-check");
  assert_null(podium_error_diagnostic(run->error, 1));
}

static void a_row_that_where_leaves_out_passes(void **state) {
  Run *run = start(state, "entry team per row\nwhere team != \"Test\"\ncheck score <= 10\nrank by score\n");
  assert_worked(run, check(run, "Test", "99"));
  assert_failed(run, check(run, "Ash", "99"), PODIUM_BAD_DATA, "row-fails-check");
}

static void a_missing_column_is_a_bad_request(void **state) {
  Run *run = start(state, "entry team\nrank by sum(points)\n");
  assert_failed(run, check(run, "Ash", "7"), PODIUM_BAD_REQUEST, "unknown-column");
}

static bool open_roster(void *context, const char *name, const char *file, podium_input **input) {
  (void)name, (void)file;
  *input = input_of(context);
  return true;
}

/* More entries lack rows than errors are listed, and they must not crowd out the row's own. */
static void a_row_is_held_to_the_roster(void **state) {
  Run *run = start(state, "entry team\nroster teams = \"f\" on team\ncheck count() >= 3\ncheck score <= "
                          "teams.most\nrank by sum(score)\n");
  char roster[400] = "team,most\n";
  for (int i = 0; i < 30; i++) (void)snprintf(roster + strlen(roster), 10, "T%d,%d\n", i, i);
  podium_tally_on_table(run->tally, open_roster, roster);
  assert_worked(run, check(run, "T7", "7"));
  assert_failed(run, check(run, "T7", "8"), PODIUM_BAD_DATA, "row-fails-check");
  assert_failed(run, check(run, "Ash", "1"), PODIUM_BAD_DATA, "not-on-roster");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_row_is_held_to_its_checks_and_is_not_added),
      TEST(what_other_rows_could_mend_passes),
      TEST(a_row_that_where_leaves_out_passes),
      TEST(a_missing_column_is_a_bad_request),
      TEST(a_row_is_held_to_the_roster),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
