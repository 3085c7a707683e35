/* Groups and `once` on sheets of many batches, read by several threads, with answers that are known. */
#include "property/running.h"

#include <stdlib.h>

enum { TEAMS = 40, JUDGES = 25, GROUPS = TEAMS * JUDGES, ROUNDS = 400 };

/* In each round every judge marks every team, with the team's number and the round's added up. From the
 * second round on, the names have capitals. */
static const char *print_sheet(Buffer *out, size_t rounds) {
  buffer_add_string(out, "team,judge,round,mark\n");
  for (size_t round = 1; round <= rounds; round++)
    for (size_t i = 0; i < GROUPS; i++)
      buffer_format(out, "%c%zu,%c%zu,%zu,%zu\n", round > 1 ? 'T' : 't', i % TEAMS, round > 1 ? 'J' : 'j',
                    i / TEAMS, round, i % TEAMS + round);
  return buffer_string(out);
}

static void expect_cell(const podium_standings *standings, size_t column, const char *expected) {
  char *cell = podium_standings_cell(standings, 0, column, false, NULL);
  assert_string_equal(cell, expected);
  free(cell);
}

static void expect_winner(const char *sheet, const char *rules, const char *value) {
  Run run = run_job((Job){rules, sheet, .workers = "3"});
  assert_non_null(run.standings);
  expect_cell(run.standings, 1, "t39");
  expect_cell(run.standings, 2, value);
  run_free(run);
}

static void groups_and_once_give_the_known_totals(void **state) {
  const char *sheet = print_sheet(*state, ROUNDS);
  expect_winner(sheet, "entry team\nlet best = max(mark) per judge\nrank by sum(best)", "10975");
  expect_winner(sheet,
                "entry team\nlet m = median(mark) per judge\nlet s = sum(mark) per round\n"
                "rank by min(m) + max(s)",
                "11214.5");
  expect_winner(sheet, "entry team\nrank by max(mark) - overall(mean(mark))", "219");
  expect_winner(sheet, "entry team\nonce per judge keep last\nrank by sum(mark)", "10975");
  expect_winner(sheet, "entry team\nonce per judge keep first\nrank by sum(mark)", "1000");
  expect_winner(sheet, "entry team\nonce per judge, round\nrank by max(mark)", "439");
}

static void groups_fit_where_their_rows_would_not(void **state) {
  Job job = {"entry team\nlet best = max(mark) per judge\nrank by sum(best)", print_sheet(*state, ROUNDS),
             .workers = "2", .memory_limit = "32"};
  Run folded = run_job(job);
  job.keeps_rows = true;
  Run kept = run_job(job);
  assert_non_null(folded.standings);
  assert_string_equal(podium_error_diagnostic(kept.error, 0)->code, "memory-limit");
  run_free(folded);
  run_free(kept);
}

static void a_repeat_is_found_across_threads_and_spellings(void **state) {
  Buffer *sheet = *state;
  (void)print_sheet(sheet, ROUNDS);
  buffer_add_string(sheet, "T1,J0,1,5\n");
  Run run = run_job(
      (Job){"entry team\nonce per judge, round\nrank by sum(mark)", buffer_string(sheet), .workers = "3"});
  const podium_diagnostic *error = podium_error_diagnostic(run.error, 0);
  assert_string_equal(error->code, "second-row");
  assert_int_equal(error->line, 2 + GROUPS * ROUNDS);
  assert_non_null(strstr(error->message, "on line 3"));
  assert_null(podium_error_diagnostic(run.error, 1));
  run_free(run);
}

static void a_large_sheet_still_stops_for_a_blank_key(void **state) {
  static const char *const RULES[] = {"entry team\nlet best = max(mark) per judge\nrank by sum(best)",
                                      "entry team\nonce per judge, round\nrank by sum(mark)",
                                      "entry team\nonce per judge keep last\nrank by sum(mark)"};
  Buffer *sheet = *state;
  (void)print_sheet(sheet, ROUNDS / 2);
  buffer_add_string(sheet, "t1,,1,5\n");
  for (size_t i = 0; i < COUNT_OF(RULES); i++) {
    Run run = run_job((Job){RULES[i], buffer_string(sheet), .workers = "3"});
    const podium_diagnostic *error = podium_error_diagnostic(run.error, 0);
    assert_string_equal(error->code, "blank-key");
    assert_int_equal(error->line, 2 + GROUPS * ROUNDS / 2);
    run_free(run);
  }
}

static void a_large_sheet_still_stops_for_a_near_match(void **state) {
  Buffer *sheet = *state;
  (void)print_sheet(sheet, ROUNDS / 2);
  buffer_add_string(sheet, "t1,Margaret Smyth,1,5\n");
  Run run = run_job((Job){
      "entry team\nlookup w = 'w' on judge\nlet best = max(mark * w.weight) per round\nrank by sum(best)",
      buffer_string(sheet), "judge,weight\nj0,1\nMargaret Smith,2\n", .workers = "3"});
  assert_string_equal(podium_error_diagnostic(run.error, 0)->code, "near-match");
  run_free(run);
}

/* The rows that are kept are all in one stretch, in many, or in none from some point on. */
static void kept_rows_know_their_numbers_and_lines(void **state) {
  static const char *const CONDITIONS[] = {"row > 0", "mod(row, 500) != 7",
                                           "row < 30000 or mod(row, 3) != 1"};
  enum { SOME_ROUNDS = 80, LAST_ROW = GROUPS * SOME_ROUNDS };
  Buffer *sheet = *state;
  char rules[200];
  (void)print_sheet(sheet, SOME_ROUNDS);
  for (size_t blank_lines = 0; blank_lines < 2; blank_lines++) {
    buffer_add_string(sheet, blank_lines > 0 ? "\nt1,j1,1,2\n" : "");
    for (size_t i = 0; i < COUNT_OF(CONDITIONS); i++) {
      (void)snprintf(rules, sizeof rules,
                     "entry team\nwhere %s\nrank by max(row * place(0 * mark per round))", CONDITIONS[i]);
      if (blank_lines == 0) expect_winner(buffer_string(sheet), rules, "80000");
      (void)snprintf(rules, sizeof rules,
                     "entry team\nwhere %s\nrank by max(place(mark per round) / (row - %zu))", CONDITIONS[i],
                     LAST_ROW + blank_lines);
      Run run = run_job((Job){rules, buffer_string(sheet), .workers = "3"});
      assert_int_equal(podium_error_diagnostic(run.error, 0)->line, 1 + LAST_ROW + 2 * blank_lines);
      run_free(run);
    }
  }
}

static int set_up(void **state) {
  *state = test_calloc(1, sizeof(Buffer));
  return 0;
}

static int tear_down(void **state) {
  buffer_free(*state);
  test_free(*state);
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(groups_and_once_give_the_known_totals, set_up, tear_down),
      cmocka_unit_test_setup_teardown(groups_fit_where_their_rows_would_not, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_large_sheet_still_stops_for_a_near_match, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_repeat_is_found_across_threads_and_spellings, set_up, tear_down),
      cmocka_unit_test_setup_teardown(kept_rows_know_their_numbers_and_lines, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_large_sheet_still_stops_for_a_blank_key, set_up, tear_down),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
