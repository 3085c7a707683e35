/* For the tests of podium.h: rules, a tally and its standings, which are freed after each test. */
#ifndef PODIUM_TESTS_RUN_H
#define PODIUM_TESTS_RUN_H

#include <podium.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
  podium_error *error;
  podium_rules *rules;
  podium_tally *tally;
  podium_standings *standings;
} Run;

static inline int run_new(void **state) {
  Run *run = calloc(1, sizeof *run);
  *state = run;
  return run && (run->error = podium_error_new()) && (run->rules = podium_rules_new(run->error)) ? 0 : -1;
}

static inline int run_free(void **state) {
  Run *run = *state;
  podium_standings_free(run->standings);
  podium_tally_free(run->tally);
  podium_rules_free(run->rules);
  podium_error_free(run->error);
  free(run);
  return 0;
}

static inline void assert_worked(const Run *run, bool worked) {
  if (!worked) fail_msg("%s", podium_error_message(run->error));
}

/* Returns the first diagnostic. */
static inline const podium_diagnostic *assert_failed(const Run *run, bool worked, podium_status status,
                                                     const char *code) {
  assert_false(worked);
  const podium_diagnostic *first = podium_error_diagnostic(run->error, 0);
  if (strcmp(first->code, code) != 0)
    fail_msg("%s is not %s: %s", first->code, code, podium_error_message(run->error));
  assert_int_equal(podium_error_status(run->error), status);
  return first;
}

static inline void assert_place(const podium_diagnostic *diagnostic, const char *file, uint64_t line,
                                uint64_t column) {
  assert_string_equal(diagnostic->file, file);
  assert_int_equal(diagnostic->line, line);
  assert_int_equal(diagnostic->column, column);
}

static inline Run *start(void **state, const char *rules) {
  Run *run = *state;
  assert_worked(run, podium_rules_add(run->rules, "rules", rules, strlen(rules), run->error));
  assert_worked(run, podium_rules_compile(run->rules, run->error));
  run->tally = podium_tally_new(run->rules, run->error);
  assert_worked(run, run->tally != NULL);
  return run;
}

static inline podium_input *input_of(const char *text) {
  return podium_input_new_buffer("sheet", text, strlen(text));
}

static inline void read_text(Run *run, const char *text) {
  assert_worked(run, podium_tally_read(run->tally, input_of(text), run->error));
}

static inline void add_row(Run *run, const char *first, const char *second) {
  assert_worked(run, podium_tally_add_row(run->tally, (const char *[]){first, second}, 2, run->error));
}

/* The tally goes at once, as standings must not need it. */
static inline bool try_finish(Run *run) {
  run->standings = podium_tally_finish(run->tally, run->error);
  podium_tally_free(run->tally);
  run->tally = NULL;
  return run->standings != NULL;
}

static inline void set(Run *run, const char *option, const char *value) {
  assert_worked(run, podium_tally_set(run->tally, option, value, run->error));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, run_new, run_free)

#endif
