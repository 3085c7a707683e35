/* Cancelling a tally, and its limits. */
#include "run.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static const char by_sum[] = "entry name\nrank by sum(score)\n";

/* The caller frees it. */
static char *sheet_of(size_t rows, size_t entries) {
  enum { LONGEST_ROW = 24 };
  char *sheet = malloc((rows + 1) * LONGEST_ROW);
  assert_non_null(sheet);
  int size = snprintf(sheet, LONGEST_ROW, "name,score\n");
  for (size_t row = 0; row < rows; row++)
    size += snprintf(sheet + size, LONGEST_ROW, "e%zux,%zu\n", row % entries, row % 97);
  return sheet;
}

static bool rank(Run *run, const char *sheet) {
  return podium_tally_read(run->tally, input_of(sheet), run->error) && try_finish(run);
}

static void a_cancelled_tally_gives_no_standings(void **state) {
  Run *run = start(state, by_sum);
  read_text(run, "name,score\nAda,1\n");
  podium_tally_cancel(run->tally);
  assert_failed(run, try_finish(run), PODIUM_SYSTEM_ERROR, "cancelled");
}

typedef struct {
  podium_tally *tally;
  int pipe;
  size_t written;
} Feeder;

/* The pipe holds little, so the tally is reading by the time that it is cancelled. */
static void *feed_then_cancel(void *context) {
  Feeder *feeder = context;
  const char *line = "name,score\n";
  while (feeder->written < 4 << 20 && write(feeder->pipe, line, strlen(line)) > 0) {
    feeder->written += strlen(line);
    line = "Ada,1\nBen,2\nCy,3\nDee,4\nEd,5\nFay,6\nGus,7\nHal,8\nIvo,9\n";
  }
  podium_tally_cancel(feeder->tally);
  close(feeder->pipe);
  return NULL;
}

static void another_thread_cancels_a_read(void **state) {
  Run *run = start(state, by_sum);
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  Feeder feeder = {run->tally, ends[1], 0};
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, feed_then_cancel, &feeder), 0);
  bool worked = podium_tally_read(run->tally, podium_input_new_fd("pipe", ends[0]), run->error);
  assert_int_equal(pthread_join(thread, NULL), 0);
  close(ends[0]);
  assert_failed(run, worked, PODIUM_SYSTEM_ERROR, "cancelled");
}

typedef struct {
  podium_tally *tally;
  uint64_t done;
} Watcher;

static void cancel_after_a_while(void *context, uint64_t done, uint64_t total) {
  Watcher *watcher = context;
  watcher->done = done;
  if (done > total / 2) podium_tally_cancel(watcher->tally);
}

static void the_rest_of_the_input_is_not_read(void **state) {
  Run *run = start(state, by_sum);
  Watcher watcher = {run->tally, 0};
  set(run, "threads", "3");
  podium_tally_on_progress(run->tally, cancel_after_a_while, &watcher);
  char *sheet = sheet_of(1000000, 5);
  size_t size = strlen(sheet);
  bool worked = rank(run, sheet);
  free(sheet);
  assert_failed(run, worked, PODIUM_SYSTEM_ERROR, "cancelled");
  assert_true(watcher.done < size * 3 / 4);
}

static void rows_without_end_meet_the_time_limit(void **state) {
  Run *run = start(state, by_sum);
  set(run, "time-limit", "1");
  const char *const header[] = {"name", "score"};
  const char *const row[] = {"Ada", "1"};
  bool worked = podium_tally_add_row(run->tally, header, 2, run->error);
  for (size_t i = 0; worked && i < 100000000; i++)
    worked = podium_tally_add_row(run->tally, row, 2, run->error);
  assert_failed(run, worked, PODIUM_SYSTEM_ERROR, "time-limit");
}

static void memory_that_was_freed_does_not_count(void **state) {
  Run *run = start(state, by_sum);
  set(run, "memory-limit", "32");
  set(run, "time-limit", "100000000");
  set(run, "threads", "2");
  char *sheet = sheet_of(200000, 5);
  bool worked = true;
  for (int i = 0; worked && i < 40; i++) worked = podium_tally_read(run->tally, input_of(sheet), run->error);
  free(sheet);
  assert_worked(run, worked && try_finish(run));
}

/* The limit falls in each stage of the work in turn, on any of the threads, until it is enough. */
static void too_little_memory_ends_it_wherever_that_is_met(void **state) {
  Run *run = start(state, "entry name\nrank by median(score)\nthen sum(score) / overall(max(score))\n");
  char *sheet = sheet_of(150000, 50000);
  int limit = 1;
  for (;; limit++) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", limit);
    set(run, "memory-limit", digits);
    set(run, "threads", "3");
    if (rank(run, sheet)) break;
    assert_failed(run, false, PODIUM_SYSTEM_ERROR, "memory-limit");
    podium_tally_free(run->tally);
    run->tally = podium_tally_new(run->rules, run->error);
  }
  free(sheet);
  assert_true(limit > 4);
  assert_int_equal(podium_standings_row_count(run->standings), 50000);
}

static void one_tallys_end_is_not_anothers(void **state) {
  Run *run = start(state, by_sum);
  podium_tally *other = podium_tally_new(run->rules, NULL);
  podium_tally_cancel(other);
  assert_null(podium_tally_preview(other, input_of("name,score\nAda,1\n"), 1, NULL));
  podium_tally_free(other);
  assert_worked(run, rank(run, "name,score\nAda,1\n"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_cancelled_tally_gives_no_standings), TEST(another_thread_cancels_a_read),
      TEST(the_rest_of_the_input_is_not_read),    TEST(rows_without_end_meet_the_time_limit),
      TEST(memory_that_was_freed_does_not_count), TEST(too_little_memory_ends_it_wherever_that_is_met),
      TEST(one_tallys_end_is_not_anothers),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
