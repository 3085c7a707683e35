/* Ranking a sheet by some rules, through podium.h. */
#ifndef PODIUM_TESTS_RUNNING_H
#define PODIUM_TESTS_RUNNING_H

#include "base/buffer.h"
#include "chance.h"
#include "podium.h"

#include <stdio.h>

typedef struct {
  const char *rules, *sheet;
  const char *table;   /* What any lookup or roster reads. */
  bool keeps_rows;     /* Otherwise the rules decide. */
  const char *workers; /* How many; NULL for one. */
  const char *memory_limit;
} Job;

typedef struct {
  podium_error *error;
  podium_rules *rules;
  podium_standings *standings; /* NULL after an error. */
} Run;

static inline bool open_table(void *table, const char *name, const char *file, podium_input **input) {
  (void)name;
  *input = podium_input_new_buffer(file, table, strlen(table));
  return true;
}

/* Random sheets run into these doubts, which have tests of their own. */
static const char ALLOWED[] = "allow blank-term, too-few-to-trim, unequal-counts, several-rows, own-summary, "
                              "self-match, other-contest, totals-row";

static inline Run run_job(Job job) {
  Run run = {podium_error_new(), podium_rules_new(NULL), NULL};
  if (!podium_rules_add(run.rules, "rules", job.rules, strlen(job.rules), run.error) ||
      !podium_rules_add(run.rules, "allowed", ALLOWED, strlen(ALLOWED), run.error) ||
      !podium_rules_compile(run.rules, run.error))
    return run;
  podium_tally *tally = podium_tally_new(run.rules, NULL);
  assert_true(podium_tally_set(tally, "audit", job.keeps_rows ? "yes" : "no", NULL));
  assert_true(podium_tally_set(tally, "threads", job.workers ? job.workers : "1", NULL));
  if (job.memory_limit) assert_true(podium_tally_set(tally, "memory-limit", job.memory_limit, NULL));
  podium_tally_on_table(tally, open_table, (void *)job.table);
  if (podium_tally_read(tally, podium_input_new_buffer("sheet", job.sheet, strlen(job.sheet)), run.error))
    run.standings = podium_tally_finish(tally, run.error);
  podium_tally_free(tally);
  return run;
}

static inline void run_free(Run run) {
  podium_standings_free(run.standings);
  podium_rules_free(run.rules);
  podium_error_free(run.error);
}

/* Where rows are kept for an audit, a refused tie is only a warning. */
static inline bool is_refused(Run run) {
  for (size_t i = 0; run.standings && podium_standings_warning_code(run.standings, i); i++)
    if (strcmp(podium_standings_warning_code(run.standings, i), "tie-refused") == 0) return true;
  return podium_error_status(run.error) == PODIUM_TIE_REFUSED;
}

/* Fails with all that it takes to try the case by hand. */
static inline void expect_same(Job job, const char *actual, const char *expected) {
  if (strcmp(actual, expected) == 0) return;
  (void)fprintf(stderr, "Rules:\n%s\nSheet:\n%.2000s\nExpected:\n%.4000s\nActual:\n%.4000s\n", job.rules,
                job.sheet, expected, actual);
  fail();
}

#endif
