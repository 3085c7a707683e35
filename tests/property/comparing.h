/* Holding some columns of the standings against what a naive evaluation expects, in any order of the rows. */
#ifndef PODIUM_TESTS_COMPARING_H
#define PODIUM_TESTS_COMPARING_H

#include "running.h"

#include <gmp.h>

typedef struct {
  Buffer rules, sheet, expected, actual;
} Papers;

static inline void papers_clear(Papers *papers) {
  papers->rules.size = papers->sheet.size = papers->expected.size = papers->actual.size = 0;
}

static inline void papers_free(Papers *papers) {
  Buffer *buffers[] = {&papers->rules, &papers->sheet, &papers->expected, &papers->actual};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
}

/* Adds a cell and its comma, as PODIUM_EXACT has it. */
static inline void print_fraction(Buffer *out, long above, unsigned long under) {
  char text[64];
  mpq_t value;
  mpq_init(value);
  mpq_set_si(value, above, under);
  mpq_canonicalize(value);
  buffer_format(out, "%s,", mpq_get_str(text, 10, value));
  mpq_clear(value);
}

static inline int compare_lines(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static inline void sort_lines(Buffer *text) {
  char copy[4096];
  char *lines[64];
  size_t count = 0;
  assert_true(snprintf(copy, sizeof copy, "%s", buffer_string(text)) < (int)sizeof copy);
  for (char *line = strtok(copy, "\n"); line; line = strtok(NULL, "\n")) {
    assert_true(count < COUNT_OF(lines));
    lines[count++] = line;
  }
  qsort(lines, count, sizeof *lines, compare_lines);
  text->size = 0;
  for (size_t i = 0; i < count; i++) buffer_format(text, "%s\n", lines[i]);
}

/* Past the last column if there is none of that name. */
static inline size_t find_column(const podium_standings *standings, const char *label) {
  size_t column = 0;
  while (column < podium_standings_column_count(standings) &&
         strcmp(podium_standings_label(standings, column), label) != 0)
    column++;
  return column;
}

/* A line for each row, with a comma after each cell. The labels end with NULL, and a column that the
 * standings lack is blank. */
static inline void print_columns(Buffer *out, const podium_standings *standings, const char *const *labels) {
  for (size_t row = 0; row < podium_standings_row_count(standings); row++) {
    for (const char *const *label = labels; *label; label++) {
      size_t column = find_column(standings, *label);
      char *cell = column < podium_standings_column_count(standings)
                       ? podium_standings_cell(standings, row, column, PODIUM_EXACT, NULL)
                       : NULL;
      buffer_format(out, "%s,", cell ? cell : "");
      free(cell);
    }
    buffer_add_byte(out, '\n');
  }
  sort_lines(out);
}

/* The run must end with this status, and any standings must be the expected ones, whether rows are streamed
 * or kept. */
static inline void expect_outcome(Papers *papers, podium_status status, const char *const *labels) {
  if (status != PODIUM_OK) {
    papers->expected.size = 0;
    buffer_format(&papers->expected, "status %d\n", status);
  }
  sort_lines(&papers->expected);
  for (int keeps_rows = 0; keeps_rows < 2; keeps_rows++) {
    Job job = {buffer_string(&papers->rules), buffer_string(&papers->sheet), .keeps_rows = keeps_rows};
    Run run = run_job(job);
    podium_status got = is_refused(run) ? PODIUM_TIE_REFUSED : podium_error_status(run.error);
    papers->actual.size = 0;
    if (got == PODIUM_OK)
      print_columns(&papers->actual, run.standings, labels);
    else
      buffer_format(&papers->actual, "status %d\n%s", got,
                    got == status ? "" : podium_error_message(run.error));
    run_free(run);
    expect_same(job, buffer_string(&papers->actual), buffer_string(&papers->expected));
  }
}

/* Shows that the trials reach a kind of outcome often enough to have tested it. */
#define EXPECT_AT_LEAST(count, fewest) assert_in_range(count, fewest, SIZE_MAX)

#endif
