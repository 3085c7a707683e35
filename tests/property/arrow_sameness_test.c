/* An Arrow table gives the standings, the warnings and the errors of the same table as CSV, whatever its
 * types, wherever it is cut, and on any number of threads. */
#include "rulebooks.h"
#include "unit/arrow_support.h"

#include <inttypes.h>

enum { COLUMNS = 6 };

/* The sheet has no quotes. Gives each column's heading and then its cells, with NULL for a blank. */
static void split_sheet(Arena *arena, const char *sheet, size_t rows, const char **columns[COLUMNS]) {
  for (size_t c = 0; c < COLUMNS; c++) columns[c] = arena_array(arena, rows + 1, sizeof(char *));
  for (size_t i = 0; i < (rows + 1) * COLUMNS; i++) {
    size_t size = strcspn(sheet, ",\n");
    columns[i % COLUMNS][i / COLUMNS] = size > 0 ? arena_string(arena, sheet, size) : NULL;
    sheet += size + 1;
  }
}

/* Each format can hold all that those before it can. */
enum { FIRST_FOR_TENTHS = 8, FIRST_FOR_TEXT = 15 };
static const char *const FORMATS[] = {"c", "C", "s",        "S",        "i",     "I",         "l", "L", "f",
                                      "g", "g", "d:9,1,32", "d:9,1,64", "d:9,1", "d:9,1,256", "u", "U", "vu"};

static Field *draw_field(Arena *arena, Chance *chance, const char **column, size_t rows) {
  const char **cells = column + 1;
  size_t first = 0;
  for (size_t row = 0; row < rows; row++) {
    const char *cell = cells[row] ? cells[row] : "0";
    bool is_digit = ascii_is_digit(cell[0]) && !cell[1];
    first = size_max(first, is_digit ? 0 : strcmp(cell, "2.5") == 0 ? FIRST_FOR_TENTHS : FIRST_FOR_TEXT);
  }
  const char *format = FORMATS[first + below(chance, COUNT_OF(FORMATS) - first)];
  for (size_t row = 0; format[0] == 'd' && row < rows; row++)
    if (cells[row]) cells[row] = cells[row][1] ? "25" : arena_string(arena, (char[]){cells[row][0], '0'}, 2);
  Field *field = field_of(arena, column[0], format, below(chance, 20), cells, rows);
  if (!one_in(chance, 4)) return field;
  Field *indexes = field_new(arena, column[0], "i", 0, rows);
  int32_t *values = exact_block(arena, rows * sizeof *values);
  for (size_t row = 0; row < rows; row++) values[row] = (int32_t)row;
  indexes->buffers[1] = values;
  return field_with_dictionary(indexes, field);
}

/* The words differ only where they speak of lines. */
static void describe(const podium_diagnostic *diagnostic, bool has_header, Buffer *out) {
  uint64_t line =
      diagnostic->line - (has_header && strcmp(diagnostic->file, "frame") == 0 && diagnostic->line > 0);
  const char *message = diagnostic->message;
  buffer_format(out, "%s %" PRIu64 ":%" PRIu64 " %s\n", diagnostic->code, line, diagnostic->column,
                strstr(message, "line") || strstr(message, "row") ? "" : message);
}

/* `threads` is NULL for CSV. Gives whether there were standings. */
static bool rank(const podium_rules *rules, podium_input *input, const char *threads, Buffer *out) {
  podium_error *error = podium_error_new();
  podium_tally *tally = podium_tally_new(rules, error);
  assert_true(podium_tally_set(tally, "threads", threads ? threads : "1", error));
  podium_tally_on_table(tally, open_table, (void *)TABLE);
  podium_standings *standings =
      podium_tally_read(tally, input, error) ? podium_tally_finish(tally, error) : NULL;
  podium_output *output = podium_output_new("csv", collect, out, error);
  out->size = 0;
  assert_true(podium_output_set(output, "why", "yes", error));
  assert_true(!standings || podium_write_standings(standings, output, error));
  for (size_t i = 0; standings && podium_standings_diagnostic(standings, i); i++)
    describe(podium_standings_diagnostic(standings, i), !threads, out);
  for (size_t i = 0; !standings && podium_error_diagnostic(error, i); i++)
    describe(podium_error_diagnostic(error, i), !threads, out);
  bool has_standings = standings;
  podium_output_free(output);
  podium_standings_free(standings);
  podium_tally_free(tally);
  podium_error_free(error);
  return has_standings;
}

static bool compare(Trial *trial, Job job, const podium_rules *rules, size_t rows) {
  static const char *const THREADS[] = {"1", "2", "5"};
  Chance *chance = &trial->chance;
  Arena arena = {0};
  const char **columns[COLUMNS];
  split_sheet(&arena, job.sheet, rows, columns);
  Field *table = field_new(&arena, "", "+s", 0, rows);
  for (size_t c = 0; c < COLUMNS; c++) field_add(table, draw_field(&arena, chance, columns[c], rows));
  Producer producer = {table, one_in(chance, 3) ? 0 : 1 + below(chance, rows), .seed = chance->state};
  bool has_standings =
      rank(rules, podium_input_new_buffer("frame", job.sheet, strlen(job.sheet)), NULL, &trial->expected);
  (void)rank(rules, producer_input(&producer), ONE_OF(chance, THREADS), &trial->actual);
  arena_free(&arena);
  expect_same(job, buffer_string(&trial->actual), buffer_string(&trial->expected));
  assert_true(producer_is_settled(&producer));
  return has_standings;
}

static void compare_many(Trial *trial, size_t count, size_t fewest_rows, size_t most_rows) {
  static const char *const PATTERNS[] = {"@o\nlookup t = \"t\" on name\nrank by @k\n@x\n@x",
                                         "@o\nroster t = \"t\" on name\nrank by @k\n@x", "@m"};
  size_t ranked = 0;
  for (size_t i = 0; i < count; i++) {
    size_t rows = fewest_rows + below(&trial->chance, most_rows - fewest_rows);
    Job job;
    /* Most sheets have only numbers for marks, as only those can be other than strings. */
    do job = draw_job(trial, PATTERNS[i % 8 < 6 ? 0 : i % 8 - 5], rows, 2 + rows / 8);
    while (i % 5 > 0 && strstr(job.sheet, "N/A"));
    podium_rules *rules = podium_rules_new(NULL);
    if (podium_rules_add(rules, "rules", job.rules, strlen(job.rules), NULL) &&
        podium_rules_add(rules, "allowed", ALLOWED, strlen(ALLOWED), NULL) &&
        podium_rules_compile(rules, NULL))
      ranked += compare(trial, job, rules, rows);
    podium_rules_free(rules);
  }
  assert_in_range(ranked, count / 4, count);
}

static void test_small_tables(void **state) { compare_many(*state, 1000, 1, 60); }

static void test_tables_that_threads_share(void **state) { compare_many(*state, 6, 9000, 20000); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(test_small_tables, set_up, tear_down),
      cmocka_unit_test_setup_teardown(test_tables_that_threads_share, set_up, tear_down)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
