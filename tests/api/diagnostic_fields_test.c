/* Errors and warnings as data. */
#include "run.h"

static const char by_sum[] = "entry name\nrank by sum(score)\n";

static void an_error_in_the_rules_has_a_span_in_characters(void **state) {
  Run *run = *state;
  const char *rules = "entry name\nrank by `é` + summ(score)\n";
  bool worked = podium_rules_add(run->rules, "mine", rules, strlen(rules), run->error) &&
                podium_rules_compile(run->rules, run->error);
  const podium_diagnostic *error = assert_failed(run, worked, PODIUM_BAD_REQUEST, "bad-rules");
  assert_place(error, "mine", 2, 15);
  assert_int_equal(error->end_line, 2);
  assert_int_equal(error->end_column, 19);
  assert_int_equal(error->severity, PODIUM_ERROR);
  assert_null(strchr(error->message, '\n'));
  assert_non_null(strstr(error->details, "^^^^"));
}

static void a_cure_settles_its_error(void **state) {
  Run *run = start(state, by_sum);
  const char *sheet = "name,score\nAda,DNF\nBen,2\n";
  read_text(run, sheet);
  const podium_diagnostic *error = assert_failed(run, try_finish(run), PODIUM_BAD_DATA, "not-a-number");
  assert_int_equal(error->cure_count, 1);
  podium_rules_free(run->rules);
  run->rules = podium_rules_new(NULL);
  assert_true(podium_rules_add(run->rules, "cure", error->cures[0], strlen(error->cures[0]), NULL));
  start(state, by_sum);
  read_text(run, sheet);
  assert_worked(run, try_finish(run));
}

static void a_semicolon_in_a_cell_does_not_begin_the_advice(void **state) {
  Run *run = start(state, "entry name\nrank by sum(2 ^ score)\n");
  read_text(run, "name,score\nAda,\"a; b\"\n");
  const podium_diagnostic *error = assert_failed(run, try_finish(run), PODIUM_BAD_DATA, "not-a-number");
  assert_non_null(strstr(error->message, "\"a; b\""));
  assert_true(error->advice[0] != '\0');
  assert_non_null(strstr(podium_error_message(run->error), error->advice));
}

static void a_message_without_advice_stays_whole(void **state) {
  Run *run = start(state, by_sum);
  bool worked = podium_tally_set(run->tally, "decimal", "a; b", run->error);
  const podium_diagnostic *error = assert_failed(run, worked, PODIUM_BAD_REQUEST, "bad-read-option");
  assert_non_null(strstr(error->message, "\"a; b\""));
  assert_string_equal(error->advice, "");
  assert_null(strstr(podium_error_message(run->error), "--"));
}

static void a_workbooks_error_has_its_tab(void **state) {
  Run *run = start(state, "entry mark\nrank by sum(crew)\n");
  assert_worked(run,
                podium_tally_read(run->tally, podium_input_new_file("tests/data/regatta-libreoffice.xlsx"),
                                  run->error));
  assert_string_equal(assert_failed(run, try_finish(run), PODIUM_BAD_DATA, "not-a-number")->tab, "Heats");
}

static void errors_past_the_list_are_counted(void **state) {
  Run *run = start(state, by_sum);
  add_row(run, "name", "score");
  for (int row = 0; row < 25; row++) add_row(run, "Ada", "x");
  assert_false(try_finish(run));
  assert_place(podium_error_diagnostic(run->error, 19), "<rows>", 21, 2);
  assert_null(podium_error_diagnostic(run->error, 20));
  assert_int_equal(podium_error_unlisted_count(run->error), 5);
  assert_null(podium_output_new("yaml", NULL, NULL, run->error));
  assert_null(podium_error_diagnostic(run->error, 1));
  assert_int_equal(podium_error_unlisted_count(run->error), 0);
}

static const char with_blanks[] = "name,score\nAda,\nAda,1\nBen,\nBen,2\n";

static void a_warning_has_its_lines_and_cures(void **state) {
  Run *run = start(state, by_sum);
  read_text(run, with_blanks);
  assert_worked(run, try_finish(run));
  assert_null(podium_error_diagnostic(run->error, 0));
  const podium_diagnostic *warning = podium_standings_diagnostic(run->standings, 0);
  assert_string_equal(warning->code, "blank-cells");
  assert_int_equal(warning->severity, PODIUM_WARNING);
  assert_int_equal(warning->line_count, 2);
  assert_int_equal(warning->lines[1], 4);
  assert_string_equal(warning->cures[0], "allow blank in score");
  assert_null(podium_standings_diagnostic(run->standings, 1));
}

static void strict_makes_an_error_of_each_warning(void **state) {
  Run *run = start(state, by_sum);
  set(run, "strict", "yes");
  read_text(run, with_blanks);
  assert_int_equal(assert_failed(run, try_finish(run), PODIUM_BAD_DATA, "blank-cells")->severity,
                   PODIUM_ERROR);
  assert_string_equal(podium_error_diagnostic(run->error, 1)->code, "strict");
  assert_null(strstr(podium_error_message(run->error), "--"));
}

static void rules_without_a_criterion_get_a_proposal(void **state) {
  Run *run = start(state, "");
  bool worked = podium_tally_read(run->tally, input_of("id,team,score\n1,Ash,7\n"), run->error);
  const podium_diagnostic *error = assert_failed(run, worked, PODIUM_BAD_REQUEST, "no-criterion");
  assert_string_equal(error->facts[0].name, "statement");
  assert_string_equal(error->facts[0].value, "entry   team");
  assert_string_equal(error->facts[2].name, "statement");
  assert_string_equal(error->facts[2].value, "rank by sum(score) as \"total\"");
  assert_null(strstr(podium_error_message(run->error), "--"));
}

static char *reword_line_three(void *context, const podium_diagnostic *diagnostic) {
  return diagnostic->line == 3 ? strdup(context) : NULL;
}

static void a_program_may_use_its_own_words(void **state) {
  Run *run = start(state, by_sum);
  podium_error_on_reword(run->error, reword_line_three, (char[]){"my words"});
  read_text(run, "name,score\nAda,x\nBen,y\n");
  const podium_diagnostic *first = assert_failed(run, try_finish(run), PODIUM_BAD_DATA, "not-a-number");
  assert_non_null(strstr(podium_error_message(run->error), first->message));
  assert_non_null(strstr(podium_error_message(run->error), "\nsheet:3: my words\n"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(an_error_in_the_rules_has_a_span_in_characters),
      TEST(a_cure_settles_its_error),
      TEST(a_semicolon_in_a_cell_does_not_begin_the_advice),
      TEST(a_message_without_advice_stays_whole),
      TEST(a_workbooks_error_has_its_tab),
      TEST(errors_past_the_list_are_counted),
      TEST(a_warning_has_its_lines_and_cures),
      TEST(strict_makes_an_error_of_each_warning),
      TEST(rules_without_a_criterion_get_a_proposal),
      TEST(a_program_may_use_its_own_words),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
