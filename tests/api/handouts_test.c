/* Feedback and certificates through podium.h. What they say is in tests/cases/reports. */
#include "api/run.h"

#include <stdio.h>

typedef struct {
  char names[200];
  size_t count, most;
} Taken;

static bool take_file(void *context, const char *name, const char *bytes, size_t size) {
  Taken *taken = context;
  assert_non_null(memmem(bytes, size < 512 ? size : 512, PODIUM_FEEDBACK_MARK, strlen(PODIUM_FEEDBACK_MARK)));
  size_t used = strlen(taken->names);
  (void)snprintf(taken->names + used, sizeof taken->names - used, "%s ", name);
  return ++taken->count < taken->most;
}

static bool take_bytes(void *context, const char *bytes, size_t size) {
  (void)bytes;
  *(size_t *)context += size;
  return true;
}

static Run *rank_with(void **state, const char *option) {
  static const char SHEET[] = "name,score\nAda,1\nBen,3\nCy,2\n";
  Run *run = start(state, "entry name per row\nrank by score\ntop 1");
  assert_worked(run, podium_tally_set(run->tally, option, "yes", run->error));
  assert_worked(
      run, podium_tally_read(run->tally, podium_input_new_buffer("in", SHEET, strlen(SHEET)), run->error));
  run->standings = podium_tally_finish(run->tally, run->error);
  assert_worked(run, run->standings);
  return run;
}

static void test_pages_come_in_order_with_the_index_last(void **state) {
  Run *run = rank_with(state, "feedback");
  Taken taken = {.most = SIZE_MAX};
  assert_worked(run, podium_write_feedback(run->standings, take_file, &taken, run->error));
  assert_string_equal(taken.names, "ben.html cy.html ada.html index.html ");
  assert_int_equal(podium_standings_row_count(run->standings), 1);
}

static bool take_page(void *context, const char *const *headings, const char *const *keys, size_t count,
                      const char *bytes, size_t size) {
  assert_int_equal(count, 1);
  assert_string_equal(headings[0], "name");
  assert_non_null(memmem(bytes, size, keys[0], strlen(keys[0])));
  return take_file(context, keys[0], bytes, size);
}

static void test_pages_say_whose_they_are_even_past_top(void **state) {
  Run *run = rank_with(state, "feedback");
  Taken taken = {.most = SIZE_MAX};
  assert_worked(run, podium_write_feedback_pages(run->standings, take_page, &taken, run->error));
  assert_string_equal(taken.names, "Ben Cy Ada ");
}

static void test_a_page_that_is_refused_ends_it(void **state) {
  Run *run = rank_with(state, "feedback");
  Taken taken = {.most = 2};
  assert_failed(run, podium_write_feedback(run->standings, take_file, &taken, run->error),
                PODIUM_SYSTEM_ERROR, "system-error");
  assert_int_equal(taken.count, 2);
}

static void test_each_needs_its_option(void **state) {
  Run *run = rank_with(state, "fingerprints");
  size_t size = 0;
  assert_failed(run, podium_write_feedback_zip(run->standings, take_bytes, &size, run->error),
                PODIUM_BAD_REQUEST, "bad-request");
  assert_failed(run, podium_write_certificates(run->standings, true, take_bytes, &size, run->error),
                PODIUM_BAD_REQUEST, "bad-request");
  assert_int_equal(size, 0);
  assert_worked(run, podium_write_certificates(run->standings, false, take_bytes, &size, run->error));
  assert_true(size > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(test_pages_come_in_order_with_the_index_last, run_new, run_free),
      cmocka_unit_test_setup_teardown(test_pages_say_whose_they_are_even_past_top, run_new, run_free),
      cmocka_unit_test_setup_teardown(test_a_page_that_is_refused_ends_it, run_new, run_free),
      cmocka_unit_test_setup_teardown(test_each_needs_its_option, run_new, run_free),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
