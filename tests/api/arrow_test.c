/* Arrow in and out. Only the calling thread may call a stream, and all that it gives is released once. */
#include "api/run.h"
#include "unit/arrow_support.h"

#include <stdio.h>

static Arena arena;
static Producer producer;

static int settle(void **state) {
  (void)run_free(state);
  arena_free(&arena);
  bool is_settled = producer_is_settled(&producer);
  producer = (Producer){0};
  return is_settled ? 0 : -1;
}

static podium_input *input_with(const Field *table) {
  producer.table = table;
  return producer_input(&producer);
}

static Field *scores_of(Field *scores) {
  static const char *const NAMES[] = {"Ada", "Ben", "Cy", "Di"};
  return table_of(&arena, field_of(&arena, "name", "u", 0, NAMES, (size_t)scores->array.length), scores);
}

/* Gives the run a new tally. */
static bool try_rank(Run *run, podium_input *input) {
  podium_standings_free(run->standings);
  podium_tally_free(run->tally);
  run->standings = NULL;
  run->tally = podium_tally_new(run->rules, run->error);
  return podium_tally_read(run->tally, input, run->error) && try_finish(run);
}

static void append(char *text, size_t size, const char *more) {
  (void)snprintf(text + strlen(text), size - strlen(text), "%s|", more);
}

static void assert_column(const Run *run, size_t column, const char *wanted) {
  char got[512] = "";
  for (size_t row = 0; row < podium_standings_row_count(run->standings); row++) {
    char *cell = podium_standings_cell(run->standings, row, column, PODIUM_PRINTED, run->error);
    append(got, sizeof got, cell);
    free(cell);
  }
  assert_string_equal(got, wanted);
}

/* ---- In ---- */

/* Of the last column: its heading, and then its cells. */
static void assert_cells(const Run *run, Field *field, const char *wanted) {
  podium_preview *preview = podium_tally_preview(run->tally, input_with(scores_of(field)), 9, run->error);
  assert_worked(run, preview);
  char got[512] = "";
  append(got, sizeof got, preview->columns[preview->column_count - 1].name);
  for (size_t row = 0; row < preview->row_count; row++) {
    assert_int_equal(preview->rows[row].line, row + 1);
    append(got, sizeof got, preview->rows[row].cells[preview->column_count - 1]);
  }
  podium_preview_free(preview);
  assert_string_equal(got, wanted);
}

static void test_every_type(void **state) {
  static const struct {
    const char *format, *values[3], *cells;
  } CASES[] = {
      {"n", {NULL}, "x||||"},
      {"b", {"1", "0"}, "x|true|false||"},
      {"c", {"-128", "127", "0"}, "x|-128|127|0|"},
      {"C", {"255", "1", "0"}, "x|255|1|0|"},
      {"s", {"-32768", "32767"}, "x|-32768|32767||"},
      {"S", {"65535"}, "x|65535|||"},
      {"i", {"-2147483648", "7"}, "x|-2147483648|7||"},
      {"I", {"4294967295"}, "x|4294967295|||"},
      {"l", {"-9223372036854775808", "9223372036854775807"}, "x|-9223372036854775808|9223372036854775807||"},
      {"L",
       {"18446744073709551615", "10000000000000000000"},
       "x|18446744073709551615|10000000000000000000||"},
      {"_pli128", {"-18446744073709551616", "-1"}, "x|-18446744073709551616|-1||"},
      {"_plu128", {"0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF"}, "x|340282366920938463463374607431768211455|||"},
      {"e", {"0x2E66", "0xFBFF", "0x7E00"}, "x|0.1|-65500||"},
      {"f", {"0.1", "16777216", "-1e-10"}, "x|0.1|16777216|-0.0000000001|"},
      {"g", {"0.30000000000000004", "-0.0", "nan"}, "x|0.30000000000000004|0||"},
      {"g", {"1e22", "5e-324", "1.5e-20"}, "x|10000000000000000000000|5e-324|0.000000000000000000015|"},
      {"g", {"inf", "-inf", "-1.5e300"}, "x|Infinity|-Infinity|-15e299|"},
      {"d:5,2,32", {"850", "-5", "0"}, "x|8.5|-0.05|0|"},
      {"d:18,18,64", {"1", "0"}, "x|0.000000000000000001|0||"},
      {"d:5,-3", {"12", "-9223372036854775807", "0"}, "x|12000|-9223372036854775807000|0|"},
      {"d:38,18", {"12500000000000000000", "-12500000000000000001"}, "x|12.5|-12.500000000000000001||"},
      {"d:76,40,256",
       {"-1", "0x100000000000000000000000000000000000000000000000000"},
       "x|-0.0000000000000000000000000000000000000001|160693804425899027554."
       "1962092341162602522202993782792835301376||"},
      {"tdD", {"20513", "-1", "2147483647"}, "x|2026-03-01|1969-12-31|a date outside the years 0 to 9999|"},
      {"tdm", {"86400000"}, "x|1970-01-02|||"},
      {"tts", {"86399"}, "x|23:59:59|||"},
      {"ttm", {"62350"}, "x|0:01:02.35|||"},
      {"ttu", {"1"}, "x|0:00:00.000001|||"},
      {"ttn", {"3600000000001"}, "x|1:00:00.000000001|||"},
      {"tDs", {"-90", "360000", "-9223372036854775808"}, "x|-0:01:30|100:00:00|a time that is out of range|"},
      {"tDm", {"1500"}, "x|0:00:01.5|||"},
      {"tDu", {"1500"}, "x|0:00:00.0015|||"},
      {"tDn", {"1500"}, "x|0:00:00.0000015|||"},
      {"tin", {"0x3B9ACA000000000100000000", "1"}, "x|24:00:01|an interval of months||"},
      {"tss:", {"61", "0"}, "x|1970-01-01 00:01:01|1970-01-01||"},
      {"tsm:Asia/Tokyo", {"-1", "0"}, "x|1969-12-31 23:59:59.999Z|1970-01-01 00:00:00Z||"},
      {"tsu:+01:00", {"1"}, "x|1970-01-01 00:00:00.000001Z|||"},
      {"tsn:", {"1"}, "x|1970-01-01 00:00:00.000000001|||"},
      {"u", {" a b\t", "\xC2\xA0é", " "}, "x|a b|é||"},
      {"U", {"a", "\xC3", ""}, "x|a|text that is not UTF-8||"},
      {"vu", {"twelve bytes", "thirteen bytes "}, "x|twelve bytes|thirteen bytes||"},
      {"+l", {"", "", ""}, "x|list|list|list|"},
  };
  Run *run = start(state, "");
  for (size_t i = 0; i < COUNT_OF(CASES); i++)
    for (producer.most_rows = 0; producer.most_rows < 2; producer.most_rows++)
      assert_cells(run, field_of(&arena, "x", CASES[i].format, i % 11, CASES[i].values, 3), CASES[i].cells);
}

static void test_structs_dictionaries_and_runs(void **state) {
  Run *run = start(state, "");
  Field *inner = field_of(&arena, "b", "+s", 1, (const char *[]){"", "", "", NULL, ""}, 5);
  field_add(inner, FIELD(&arena, "c", "i", "0", "1", "2", "3", "4", "5"));
  assert_cells(run, field_add(field_of(&arena, "a", "+s", 1, (const char *[]){"", NULL, "", ""}, 4), inner),
               "a.b.c|2|||5|");
  Field *words = FIELD(&arena, "", "vu", "no", NULL, "yes");
  assert_cells(run, field_with_dictionary(FIELD(&arena, "x", "C", "2", NULL, "1", "3"), words),
               "x|yes|||a value that its array lacks|");
  assert_cells(run, field_with_dictionary(FIELD(&arena, "x", "l", NULL), field_new(&arena, "", "u", 0, 0)),
               "x||");
  Field *runs = field_add(field_new(&arena, "x", "+r", 1, 4), FIELD(&arena, "", "s", "3", "4", "5"));
  assert_cells(run, field_add(runs, FIELD(&arena, "", "g", "0.5", NULL, "7")), "x|0.5|0.5||7|");
}

static void test_floats_tie_as_decimals(void **state) {
  Run *run = start(state, "entry name\nrank by sum(x)\nallow totals-row");
  for (const char *const *format = (const char *const[]){"f", "g", NULL}; *format; format++) {
    Field *names = FIELD(&arena, "name", "u", "Ada", "Ben", "Ada", "Total");
    Field *scores = FIELD(&arena, "x", *format, "0.1", "0.3", "0.2", "0.6");
    assert_worked(run, try_rank(run, input_with(table_of(&arena, names, scores))));
    assert_column(run, 0, "1|2|2|");
    assert_column(run, 1, "Total|Ada|Ben|");
  }
}

static void test_strings_are_read_as_typed(void **state) {
  Run *run = start(state, "entry name\nrank by sum(x)");
  assert_worked(run, try_rank(run, input_with(scores_of(FIELD(&arena, "x", "u", "8,5", "1.250", "9")))));
  assert_column(run, 2, "1250|9|8.5|");
  bool worked = try_rank(run, input_with(scores_of(FIELD(&arena, "x", "u", "8", "1.250"))));
  assert_place(assert_failed(run, worked, PODIUM_BAD_DATA, "decimal-mark"), "frame", 2, 2);
}

static void test_messages_speak_of_rows(void **state) {
  Run *run = start(state, "entry name\ncheck x < 9\nrank by sum(x)");
  assert_worked(run, try_rank(run, input_with(scores_of(FIELD(&arena, "x", "g", "1", "nan", NULL)))));
  assert_non_null(strstr(podium_standings_warning(run->standings, 0),
                         "frame, row 2: warning: x has 2 blank cells, on rows 2 and 3;"));
  bool worked = try_rank(run, input_with(scores_of(FIELD(&arena, "x", "g", "9.5", "inf"))));
  assert_failed(run, worked, PODIUM_BAD_DATA, "row-fails-check");
  assert_non_null(
      strstr(podium_error_message(run->error), "frame, row 1: this row fails `check x < 9`: x is 9.5;"));
  assert_non_null(
      strstr(podium_error_message(run->error), "frame, row 2: \"Infinity\" in x is not a number"));
}

static void test_another_type_fails_only_where_it_is_used(void **state) {
  Run *run = start(state, "entry name\nrank by sum(x)");
  Field *unused = field_add(scores_of(FIELD(&arena, "x", "i", "1")), FIELD(&arena, "tags", "+l", ""));
  assert_worked(run, try_rank(run, input_with(unused)));
  assert_failed(run, try_rank(run, input_with(scores_of(FIELD(&arena, "x", "z", "1")))), PODIUM_BAD_DATA,
                "column-type");
  assert_string_equal(
      podium_error_message(run->error),
      "frame: the column \"x\" has the type binary, which podium cannot read; cast it to a string");
}

static void test_what_is_no_table(void **state) {
  Run *run = start(state, "entry name\nrank by sum(x)");
  Field *ragged = table_of(&arena, FIELD(&arena, "name", "u", "Ada", "Ben"), FIELD(&arena, "x", "i", "1"));
  producer.most_rows = 1;
  assert_place(assert_failed(run, try_rank(run, input_with(ragged)), PODIUM_BAD_DATA, "bad-data"), "frame", 2,
               0);
  assert_failed(run, try_rank(run, input_with(FIELD(&arena, "x", "i", "1"))), PODIUM_BAD_DATA, "bad-data");
  assert_failed(run, try_rank(run, input_with(field_new(&arena, "", "+s", 0, 1))), PODIUM_BAD_DATA,
                "bad-data");
  assert_failed(run, try_rank(run, input_with(scores_of(FIELD(&arena, "\xFF", "i", "1")))), PODIUM_BAD_DATA,
                "wrong-encoding");
  assert_failed(run, try_rank(run, podium_input_new_arrow("frame", &(ArrowArrayStream){0})),
                PODIUM_BAD_REQUEST, "bad-request");
  podium_input_free(input_with(ragged));
}

static void test_a_schema_alone_is_a_header(void **state) {
  Run *run = start(state, "entry name\nrank by sum(x)");
  Field *empty = scores_of(field_new(&arena, "x", "g", 0, 0));
  assert_cells(run, field_new(&arena, "x", "g", 0, 0), "x|");
  assert_failed(run, try_rank(run, input_with(empty)), PODIUM_BAD_DATA, "nothing-to-rank");
}

static Field *long_table(size_t count) {
  Field *names = field_new(&arena, "name", "i", 0, count);
  Field *scores = field_new(&arena, "x", "c", 0, count);
  int32_t *ids = exact_block(&arena, count * sizeof *ids);
  for (size_t i = 0; i < count; i++) ids[i] = 1000000000 + (int32_t)(i % 3);
  names->buffers[1] = ids;
  scores->buffers[1] = memset(exact_block(&arena, count), 1, count);
  return table_of(&arena, names, scores);
}

static void test_a_stream_that_fails(void **state) {
  Run *run = start(state, "entry name\nrank by sum(x)");
  producer = (Producer){.most_rows = 30000, .failure = "the disk; it\x1B broke\nat line 3\n"};
  for (size_t count = 1; count <= 100000; count *= 100000) {
    const podium_diagnostic *failure = assert_failed(run, try_rank(run, input_with(long_table(count))),
                                                     PODIUM_SYSTEM_ERROR, "stream-failed");
    assert_non_null(strstr(failure->message, "failed: the disk; it"));
    assert_null(strchr(failure->message, '\x1B'));
    assert_string_equal(failure->details, "at line 3");
  }
  producer = (Producer){.lacks_schema = true};
  assert_failed(run, try_rank(run, input_with(NULL)), PODIUM_SYSTEM_ERROR, "stream-failed");
}

typedef struct {
  podium_tally *tally;
  uint64_t done, cancel_at;
} Watch;

static void watch_progress(void *context, uint64_t done, uint64_t total) {
  Watch *watch = context;
  if (done <= watch->done || total != 0) abort();
  watch->done = done;
  if (done >= watch->cancel_at) podium_tally_cancel(watch->tally);
}

static void test_progress_counts_rows(void **state) {
  Run *run = start(state, "entry name\nrank by sum(x)");
  Watch watch = {run->tally, 0, UINT64_MAX};
  podium_tally_on_progress(run->tally, watch_progress, &watch);
  set(run, "threads", "2");
  producer.most_rows = 50000;
  assert_worked(run,
                podium_tally_read(run->tally, input_with(long_table(700001)), run->error) && try_finish(run));
  assert_int_equal(watch.done, 700001);
  assert_column(run, 2, "233334|233334|233333|");
}

static void test_cancelling_within_one_record_batch(void **state) {
  Run *run = start(state, "entry name\nrank by sum(x)");
  Watch watch = {run->tally, 0, 1};
  podium_tally_on_progress(run->tally, watch_progress, &watch);
  set(run, "threads", "3");
  assert_failed(run, podium_tally_read(run->tally, input_with(long_table(300000)), run->error),
                PODIUM_SYSTEM_ERROR, "cancelled");
  assert_in_range(watch.done, 1, 100000);
}

static void test_the_memory_limit(void **state) {
  Run *run = start(state, "entry name per row\nrank by x");
  set(run, "memory-limit", "4");
  assert_failed(run, podium_tally_read(run->tally, input_with(long_table(300000)), run->error),
                PODIUM_SYSTEM_ERROR, "memory-limit");
}

static bool open_table(void *context, const char *name, const char *file, podium_input **input) {
  (void)context, (void)name, (void)file;
  *input = input_with(scores_of(FIELD(&arena, "bonus", "d:3,1", "5", "25", "0")));
  return true;
}

static void test_a_roster(void **state) {
  Run *run = start(state, "entry name\nroster list = 'list' on name\nrank by sum(x) + list.bonus");
  podium_tally_on_table(run->tally, open_table, NULL);
  read_text(run, "name,x\nAda,2\nBen,1\nCy,3\n");
  assert_true(producer_is_settled(&producer));
  assert_worked(run, try_finish(run));
  assert_column(run, 2, "3.5|3|2.5|");
}

static void test_a_proposal(void **state) {
  Run *run = start(state, "");
  Field *table = field_add(scores_of(FIELD(&arena, "points", "i", "1", "5", "3")),
                           FIELD(&arena, "tags", "+l", "", "", ""));
  podium_proposal *proposal = podium_tally_propose(run->tally, input_with(table), NULL, run->error);
  assert_worked(run, proposal);
  assert_non_null(strstr(proposal->rules, "rank by sum(points)"));
  podium_proposal_free(proposal);
}

/* ---- Out ---- */

static podium_input *take_standings(Run *run) {
  ArrowArrayStream stream;
  assert_worked(run, podium_standings_arrow(run->standings, true, &stream, run->error));
  podium_standings_free(run->standings);
  run->standings = NULL;
  return podium_input_new_arrow("standings", &stream);
}

static void test_the_types_of_standings(void **state) {
  static const char *const CASES[][4] = {
      {"x + 0", "2.0\nb,-1", "l", "2|-1||"},
      {"x + 0", "2.50\nb,-1.125", "d:38,3", "2.5|-1.125||"},
      {"x + 0", "-1e37\nb,1", "d:38,0", "1|-10000000000000000000000000000000000000||"},
      {"x / 8", "1e-30\nb,0", "d:38,33", "0.000000000000000000000000000000125|0||"},
      {"x + 0", "1e38\nb,1", "g", "100000000000000000000000000000000000000|1||"},
      {"x / 3", "3\nb,1", "g", "1|0.3333333333333333||"},
      {"sqrt(x)", "2\nb,1", "g", "1.4142135623730951|1||"},
      {"x", "1:02.35\nb,0:59", "tDu", "0:01:02.35|0:00:59||"},
      {"x / 3", "1:02\nb,1:00", "tDn", "0:00:20.666666667|0:00:20||"},
      {"date(x)", "2026-03-01\nb,1969-12-31", "tdD", "2026-03-01|1969-12-31||"},
      {"date(x)", "2026-03-01 10:00+01:00\nb,2026-03-01", "tsu:UTC",
       "2026-03-01 09:00:00Z|2026-03-01 00:00:00Z||"},
      {"date(x)", "9999-03-01 10:00:00.1234567\nb,", "tsu:UTC", "9999-03-01 10:00:00.123457Z|||"},
      {"alphabetical x", "é\nb,z", "u", "é|z||"},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    char text[128];
    (void)snprintf(text, sizeof text, "entry name per row\nrank by %s as 'value'", CASES[i][0]);
    assert_int_equal(run_free(state) + run_new(state), 0);
    Run *run = start(state, text);
    (void)snprintf(text, sizeof text, "name,x\na,%s\nc,\n", CASES[i][1]);
    assert_worked(run, try_rank(run, input_of(text)));
    ArrowArrayStream stream;
    ArrowSchema schema;
    assert_worked(run, podium_standings_arrow(run->standings, true, &stream, run->error));
    assert_int_equal(stream.get_schema(&stream, &schema), 0);
    assert_int_equal(schema.n_children, podium_standings_column_count(run->standings));
    assert_string_equal(schema.children[0]->format, "l");
    assert_string_equal(schema.children[2]->name, "value");
    assert_string_equal(schema.children[2]->format, CASES[i][2]);
    stream.release(&stream);
    schema.release(&schema);

    run->tally = podium_tally_new(run->rules, run->error);
    podium_preview *preview = podium_tally_preview(run->tally, take_standings(run), 9, run->error);
    assert_worked(run, preview);
    text[0] = '\0';
    for (size_t row = 0; row < preview->row_count; row++)
      append(text, sizeof text, preview->rows[row].cells[2]);
    podium_preview_free(preview);
    assert_string_equal(text, CASES[i][3]);
  }
}

static void test_a_column_outlasts_its_table(void **state) {
  Run *run = start(state, "entry name per row\nrank by row");
  enum { COUNT = 70000 };
  assert_worked(run, try_rank(run, input_with(long_table(COUNT))));
  ArrowArrayStream stream;
  ArrowArray batch;
  assert_worked(run, podium_standings_arrow(run->standings, true, &stream, run->error));
  assert_int_equal(stream.get_next(&stream, &batch), 0);
  ArrowArray names = *batch.children[1];
  batch.children[1]->release = NULL;
  assert_int_equal(batch.children[batch.n_children - 1]->null_count, 1);
  batch.release(&batch);
  assert_int_equal(stream.get_next(&stream, &batch), 0);
  assert_null(batch.release);
  stream.release(&stream);
  assert_int_equal(names.length, COUNT);
  for (size_t row = 0; row < COUNT; row++) {
    assert_int_equal(((const int32_t *)names.buffers[1])[row + 1], 10 * (row + 1));
    assert_int_equal(((const char *)names.buffers[2])[10 * row + 9], '0' + (COUNT - 1 - row) % 3);
  }
  names.release(&names);
}

static void test_earlier_standings(void **state) {
  Run *run = start(state, "entry name\nrank by sum(x)\nties average");
  assert_worked(run, try_rank(run, input_of("name,x\nAda,2\nBen,1\nCy,1\n")));
  run->tally = podium_tally_new(run->rules, run->error);
  assert_worked(run, podium_tally_since(run->tally, take_standings(run), run->error));
  read_text(run, "name,x\nAda,1\nBen,3\nCy,2\n");
  assert_worked(run, try_finish(run));
  assert_column(run, 3, "2.5|2.5|1|");

  run->tally = podium_tally_new(run->rules, run->error);
  assert_worked(run, podium_tally_since(run->tally, input_with(long_table(1)), run->error));
}

#define ARROW_TEST(name) cmocka_unit_test_setup_teardown(name, run_new, settle)

int main(void) {
  const struct CMUnitTest tests[] = {
      ARROW_TEST(test_every_type),
      ARROW_TEST(test_structs_dictionaries_and_runs),
      ARROW_TEST(test_floats_tie_as_decimals),
      ARROW_TEST(test_strings_are_read_as_typed),
      ARROW_TEST(test_messages_speak_of_rows),
      ARROW_TEST(test_another_type_fails_only_where_it_is_used),
      ARROW_TEST(test_what_is_no_table),
      ARROW_TEST(test_a_schema_alone_is_a_header),
      ARROW_TEST(test_a_stream_that_fails),
      ARROW_TEST(test_progress_counts_rows),
      ARROW_TEST(test_cancelling_within_one_record_batch),
      ARROW_TEST(test_the_memory_limit),
      ARROW_TEST(test_a_roster),
      ARROW_TEST(test_a_proposal),
      ARROW_TEST(test_the_types_of_standings),
      ARROW_TEST(test_a_column_outlasts_its_table),
      ARROW_TEST(test_earlier_standings),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
