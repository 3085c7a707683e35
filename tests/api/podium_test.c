/* The library as its users meet it: through podium.h alone. */
#include "run.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static const char by_mean[] = "entry name\nrank by mean(score) as \"mean\"\n";
static const char sheet[] = "name,score\nAda,1\nBen,2\nAda,1\nAda,2\n";
static const char sheet_standings[] = "place,name,mean\n1,Ben,2\n2,Ada,1.333333\n";

typedef struct {
  char text[256];
  size_t size;
} Page;

static bool write_to_page(void *context, const char *bytes, size_t size) {
  Page *page = context;
  if (size >= sizeof page->text - page->size) return false;
  memcpy(page->text + page->size, bytes, size);
  page->size += size;
  return true;
}

static bool write_csv(const podium_standings *standings, Page *page, podium_error *error) {
  podium_output *output = podium_output_new("csv", write_to_page, page, error);
  bool written = output && podium_write_standings(standings, output, error);
  podium_output_free(output);
  return written;
}

static void assert_result(Run *run, const char *csv) {
  assert_worked(run, try_finish(run));
  Page page = {0};
  assert_worked(run, write_csv(run->standings, &page, run->error));
  assert_string_equal(page.text, csv);
}

static void assert_cell(const Run *run, size_t row, size_t column, podium_form form, const char *text) {
  char *cell = podium_standings_cell(run->standings, row, column, form, run->error);
  assert_worked(run, cell != NULL);
  assert_string_equal(cell, text);
  free(cell);
}

static void rows_are_copied_as_they_are_added(void **state) {
  Run *run = start(state, "entry name\nrank by sum(score) as \"total\"\n");
  add_row(run, "name", "score");
  for (int row = 0; row < 30000; row++) {
    char name[] = {(char)('A' + row % 3), '\0'};
    char score[] = {'0', '.', (char)('1' + row % 3), '\0'};
    add_row(run, name, score);
  }
  assert_result(run, "place,name,total\n1,C,3000\n2,B,2000\n3,A,1000\n");
}

static void rows_and_sheets_mix_with_a_header_for_each_run(void **state) {
  Run *run = start(state, by_mean);
  add_row(run, "name", "score");
  add_row(run, "Ada", "1");
  read_text(run, "score;name\n2;Ben\n1;Ada\n");
  add_row(run, "score", "name");
  add_row(run, "2", "Ada");
  assert_result(run, sheet_standings);
}

static void a_buffer_is_not_read_past_its_end(void **state) {
  Run *run = start(state, by_mean);
  size_t size = sizeof sheet - 2;
  char *exact = malloc(size);
  if (exact) memcpy(exact, sheet, size);
  bool was_read =
      exact && podium_tally_read(run->tally, podium_input_new_buffer("sheet", exact, size), run->error);
  free(exact);
  assert_worked(run, was_read);
  assert_result(run, sheet_standings);
}

static void note_progress(void *context, uint64_t done, uint64_t total) {
  (void)total;
  *(uint64_t *)context = done;
}

static void a_descriptor_is_read_to_its_end_and_left_open(void **state) {
  Run *run = start(state, by_mean);
  uint64_t done = 0;
  podium_tally_on_progress(run->tally, note_progress, &done);
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  assert_int_equal(write(ends[1], sheet, strlen(sheet)), strlen(sheet));
  close(ends[1]);
  assert_worked(run, podium_tally_read(run->tally, podium_input_new_fd("pipe", ends[0]), run->error));
  assert_int_equal(close(ends[0]), 0);
  assert_int_equal(done, strlen(sheet));
  assert_result(run, sheet_standings);
}

static void a_failed_open_is_not_an_empty_sheet(void **state) {
  Run *run = start(state, by_mean);
  assert_failed(run, podium_tally_read(run->tally, podium_input_new_fd("sheet", -1), run->error),
                PODIUM_SYSTEM_ERROR, "system-error");
}

static void standings_can_be_walked(void **state) {
  Run *run = start(state, by_mean);
  read_text(run, sheet);
  read_text(run, "name,score\n\"=Cy, Jr\",\n");
  assert_worked(run, try_finish(run));
  static const char *const labels[] = {"place", "name", "mean", "decided_by", "why"};
  assert_int_equal(podium_standings_row_count(run->standings), 3);
  assert_int_equal(podium_standings_column_count(run->standings), 5);
  for (size_t i = 0; i < 5; i++) assert_string_equal(podium_standings_label(run->standings, i), labels[i]);
  assert_null(podium_standings_label(run->standings, 5));
  assert_cell(run, 0, 3, PODIUM_PRINTED, "mean");
  assert_cell(run, 1, 2, PODIUM_PRINTED, "1.333333");
  assert_cell(run, 1, 2, PODIUM_EXACT, "4/3");
  assert_cell(run, 2, 0, PODIUM_PRINTED, "");
  assert_cell(run, 2, 1, PODIUM_PRINTED, "=Cy, Jr");
  assert_null(podium_standings_cell(run->standings, 3, 0, PODIUM_PRINTED, NULL));
  assert_null(podium_standings_cell(run->standings, 0, 5, PODIUM_PRINTED, run->error));
  assert_int_equal(podium_error_status(run->error), PODIUM_BAD_REQUEST);
}

static void a_null_cell_is_blank_and_draws_a_warning(void **state) {
  Run *run = start(state, by_mean);
  add_row(run, "name", "score");
  add_row(run, "Ada", NULL);
  add_row(run, "Ada", "4");
  assert_result(run, "place,name,mean\n1,Ada,4\n");
  assert_string_equal(podium_standings_warning_code(run->standings, 0), "blank-cells");
  assert_non_null(strstr(podium_standings_warning(run->standings, 0), "score"));
  assert_null(podium_standings_warning(run->standings, 1));
  assert_null(podium_standings_warning_code(run->standings, 1));
}

static const char with_lookup[] = "entry name\nlookup extra = \"bonus.csv\" on name\n"
                                  "rank by sum(score) + extra.bonus as \"total\"\n";

static bool open_bonus(void *context, const char *name, const char *file, podium_input **input) {
  Page *asked = context;
  asked->size +=
      (size_t)snprintf(asked->text + asked->size, sizeof asked->text - asked->size, "%s=%s;", name, file);
  *input = input_of("name,bonus\nAda,0\nBen,10\n");
  return true;
}

static void a_lookup_comes_once_through_the_callback(void **state) {
  Run *run = start(state, with_lookup);
  Page asked = {0};
  podium_tally_on_table(run->tally, open_bonus, &asked);
  read_text(run, sheet);
  read_text(run, "name,score\nAda,1\n");
  assert_result(run, "place,name,total\n1,Ben,12\n2,Ada,5\n");
  assert_string_equal(asked.text, "extra=bonus.csv;");
}

static void a_lookup_fails_without_a_callback(void **state) {
  Run *run = start(state, with_lookup);
  bool worked = podium_tally_read(run->tally, input_of(sheet), run->error) && try_finish(run);
  assert_failed(run, worked, PODIUM_BAD_REQUEST, "bad-rules");
}

static bool refuse_table(void *context, const char *name, const char *file, podium_input **input) {
  (void)context, (void)name, (void)file, (void)input;
  return false;
}

static void the_callback_may_refuse_a_file(void **state) {
  Run *run = start(state, with_lookup);
  podium_tally_on_table(run->tally, refuse_table, NULL);
  bool worked = podium_tally_read(run->tally, input_of(sheet), run->error);
  assert_int_equal(assert_failed(run, worked, PODIUM_BAD_REQUEST, "bad-rules")->line, 2);
}

static void bad_rules_are_a_bad_request(void **state) {
  Run *run = *state;
  assert_int_equal(podium_error_status(run->error), PODIUM_OK);
  bool worked = podium_rules_add_criterion(run->rules, "mine", "summ(score)", run->error) &&
                podium_rules_compile(run->rules, run->error);
  assert_failed(run, worked, PODIUM_BAD_REQUEST, "bad-rules");
}

static void calls_out_of_order_are_refused(void **state) {
  Run *run = *state;
  assert_null(podium_tally_new(run->rules, NULL));
  start(state, by_mean);
  read_text(run, sheet);
  assert_failed(run, podium_tally_set(run->tally, "decimal", ",", run->error), PODIUM_BAD_REQUEST,
                "bad-request");
}

static void an_unknown_option_is_refused(void **state) {
  Run *run = start(state, by_mean);
  assert_failed(run, podium_tally_set(run->tally, "speed", "yes", run->error), PODIUM_BAD_REQUEST,
                "bad-request");
  assert_failed(run, podium_output_new("yaml", write_to_page, NULL, run->error), PODIUM_BAD_REQUEST,
                "bad-request");
}

static void faults_in_cells_are_listed_at_the_finish(void **state) {
  Run *run = start(state, by_mean);
  read_text(run, "name,score\nAda,one\nBen,2\nCy,three\n");
  bool worked = try_finish(run);
  assert_place(assert_failed(run, worked, PODIUM_BAD_DATA, "not-a-number"), "sheet", 2, 2);
  assert_place(podium_error_diagnostic(run->error, 1), "sheet", 4, 2);
  assert_null(podium_error_diagnostic(run->error, 2));
}

static void a_null_input_is_a_lack_of_memory(void **state) {
  Run *run = start(state, by_mean);
  assert_failed(run, podium_tally_read(run->tally, NULL, run->error), PODIUM_SYSTEM_ERROR, "no-memory");
}

static void a_write_that_fails_is_reported(void **state) {
  Run *run = start(state, by_mean);
  read_text(run, sheet);
  assert_worked(run, try_finish(run));
  Page full = {.size = sizeof full.text - 1};
  assert_false(write_csv(run->standings, &full, run->error));
  assert_int_equal(podium_error_status(run->error), PODIUM_SYSTEM_ERROR);
}

static void every_built_in_compiles(void **state) {
  Run *run = *state;
  size_t count = 0;
  for (; podium_builtin_name(count); count++) {
    const char *text = podium_builtin_text(podium_builtin_name(count));
    podium_rules *rules = podium_rules_new(run->error);
    assert_worked(run, rules && podium_rules_add(rules, "built-in", text, strlen(text), run->error) &&
                           podium_rules_compile(rules, run->error));
    podium_rules_free(rules);
  }
  assert_true(count >= 3);
  assert_null(podium_builtin_text("absent"));
}

typedef struct {
  const podium_rules *rules;
  const podium_standings *shared;
  const char *sheet, *result;
  int right;
} Worker;

enum { ROUNDS = 50 };

/* cmocka's assertions are not for threads, so it counts the rounds that came out right. */
static void *work(void *context) {
  Worker *worker = context;
  for (int round = 0; round < ROUNDS; round++) {
    podium_tally *tally = podium_tally_new(worker->rules, NULL);
    podium_standings *standings = tally && podium_tally_read(tally, input_of(worker->sheet), NULL)
                                      ? podium_tally_finish(tally, NULL)
                                      : NULL;
    Page own = {0};
    Page shared = {0};
    char *why = podium_standings_cell(worker->shared, 0, 4, PODIUM_PRINTED, NULL);
    worker->right += why && standings && write_csv(standings, &own, NULL) &&
                     write_csv(worker->shared, &shared, NULL) && strcmp(own.text, worker->result) == 0 &&
                     strcmp(shared.text, sheet_standings) == 0;
    free(why);
    podium_standings_free(standings);
    podium_tally_free(tally);
  }
  return NULL;
}

static void two_threads_share_rules_and_standings(void **state) {
  Run *run = start(state, by_mean);
  read_text(run, sheet);
  assert_worked(run, try_finish(run));
  /* The columns stand in different orders, and the tie needs the alphabet. */
  Worker workers[] = {
      {run->rules, run->standings, "name,score\nZoe,1\nÉva,1\n", "place,name,mean\n1,Éva,1\n1,Zoe,1\n", 0},
      {run->rules, run->standings, "score;x;name\n0,5;;Bo\n0,5;;al\n",
       "place,name,mean\n1,al,0.5\n1,Bo,0.5\n", 0},
  };
  pthread_t threads[2];
  for (size_t i = 0; i < 2; i++) assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
  for (size_t i = 0; i < 2; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
  for (size_t i = 0; i < 2; i++) assert_int_equal(workers[i].right, ROUNDS);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(rows_are_copied_as_they_are_added),
      TEST(rows_and_sheets_mix_with_a_header_for_each_run),
      TEST(a_buffer_is_not_read_past_its_end),
      TEST(a_descriptor_is_read_to_its_end_and_left_open),
      TEST(a_failed_open_is_not_an_empty_sheet),
      TEST(standings_can_be_walked),
      TEST(a_null_cell_is_blank_and_draws_a_warning),
      TEST(a_lookup_comes_once_through_the_callback),
      TEST(a_lookup_fails_without_a_callback),
      TEST(the_callback_may_refuse_a_file),
      TEST(bad_rules_are_a_bad_request),
      TEST(calls_out_of_order_are_refused),
      TEST(an_unknown_option_is_refused),
      TEST(faults_in_cells_are_listed_at_the_finish),
      TEST(a_null_input_is_a_lack_of_memory),
      TEST(a_write_that_fails_is_reported),
      TEST(every_built_in_compiles),
      TEST(two_threads_share_rules_and_standings),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
