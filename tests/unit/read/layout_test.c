/* The contest layouts. */
#include "unit/read/reading.h"

static const Setup LIST = {.wanted = {"name", "score"}, .layout = LAYOUT_LIST};
static const Setup REST = {.wanted = {"gold", "nation"}, .layout = LAYOUT_LIST, .takes_rest = true};
static const Setup BLOCKS = {
    .wanted = {"week", "cake", "look", "taste"}, .layout = LAYOUT_BLOCKS, .batch_rows = 2};

static void test_list(void **state) {
  (void)state;
  expect("2\nash 1\nTotal 2\n", LIST,
         (Expected){.header = "1:name|score",
                    .rows = "2:ash|1 3:Total|2",
                    .marks = "..",
                    .numeric = "ny",
                    .label = ""});
  expect(" 2 a,\"b 1\tname score", LIST, (Expected){.rows = "1:a,\"b|1 1:name|score"});
  expect("\r\n2\r\n\r\nash\r\n1\rbirch 2", LIST, (Expected){.rows = "4:ash|1 6:birch|2"});
  expect("0\n", LIST, (Expected){.rows = ""});
  expect("2\r\n1  2nd  Isle, \"A\" \r\n3 Élan", REST, (Expected){.rows = "2:1|2nd  Isle, \"A\" 3:3|Élan"});
}

static void test_list_faults(void **state) {
  (void)state;
  expect("3\nash 1\nelm 2\n", LIST,
         (Expected){.error = "in:1: this count promises 3 entries, but the input ends after 2"});
  expect("2\nash 1\nelm", LIST,
         (Expected){.error = "in:1: this count promises 2 entries, but the input ends after 1"});
  expect("1\nash 1\nelm 2\n", LIST,
         (Expected){.error = "in:3: the count on line 1 promises 1 entry, so the end"});
  expect("18446744073709551617\nash 1\n", LIST,
         (Expected){.error = "in:1: the count 18446744073709551617 is more"});
  expect("2\nÉ 1\n\xFF 2\n", LIST, (Expected){.error = "in:3: this line is not valid UTF-8"});
}

static void test_list_on_one_long_line(void **state) {
  (void)state;
  enum { NAME_BYTES = 1000, COUNT = ROW_BYTES_LIMIT / NAME_BYTES + 1 };
  Buffer text = {0};
  buffer_format(&text, "%d", COUNT);
  for (size_t i = 0; i < COUNT; i++) buffer_format(&text, " %0*d 7", NAME_BYTES, 1);
  Outcome outcome = read_input(buffer_text(&text), LIST);
  assert_int_equal(outcome.status, PODIUM_OK);
  assert_int_equal(outcome.row_count, COUNT);
  outcome_free(&outcome);
  text.size = 0;
  buffer_add_string(&text, "1\n");
  buffer_repeat(&text, 'a', ROW_BYTES_LIMIT + 1);
  expect_bytes(buffer_text(&text), LIST, (Expected){.error = "in:2: this row is longer than the limit"});
  buffer_free(&text);
}

static void test_tables_are_no_layout(void **state) {
  (void)state;
  expect("score,name\n1,ash\n", LIST, (Expected){.rows = "2:1|ash", .label = "1"});
  expect("2026 results\nname,score\nash,1\n", LIST, (Expected){.rows = "3:ash|1"});
  expect("2026\tname\tscore\nx\tash\t1\n", LIST, (Expected){.rows = "2:x|ash|1"});
  expect("2026\nname,score\nash,1\n", (Setup){.wanted = {"name"}}, (Expected){.rows = "3:ash|1"});
}

static void test_blocks(void **state) {
  (void)state;
  expect("2\r\nFig\r\nJ 1 2\r\n\r\n J  3\t4 \r\nFig\r\nJ 5 6\r\n*\r\n1\r\nNut\r\nJ 7 8\r\n*", BLOCKS,
         (Expected){.rows = "3/2:1|Fig|1|2 5/2:1|Fig|3|4 7/6:1|Fig|5|6 11/10:2|Nut|7|8", .label = ""});
  expect("3\nJ\nJ 1 2\n*\nJ 3 4\n7\n*\n0\n*\n2\n*\nJ\n*\n", BLOCKS,
         (Expected){.rows = "3/2:1|J|1|2 5/4:1|*|3|4 6/6e:1|7|| 8/8c:2||| 11/11e:3|*|| 12/12e:3|J||"});
}

static void test_block_faults(void **state) {
  (void)state;
  static const char *const CASES[][2] = {
      {"2\nFig\nJ 1 2\n", "in:1: this count promises 2 entries, but the input ends after 1"},
      {"1\nFig\nJ 1 2\n", "in:1: the input ends before the line *"},
      {"2\nFig\nJ 1 2\n*\n", "in:1: the input ends before the line *"},
      {"1\nFig\nJ 1 2\nNut\nJ 1 2\n*\n", "in:4: the count on line 1 promises 1 entry, so a line *"},
      {"1\nFig\nJ 1\n*\n", "in:3: this line has 1 mark after its J, but each judge gives 2"},
      {"1\nFig\nJ 1 2 3\n*\n", "in:3: this line has 3 marks"},
      {"1\nJ 1 2\n*\n", "in:2: these marks belong to no entry"},
      {"1\nFig roll\n*\n", "in:2: \"Fig roll\" is neither"},
      {"1\nFig\n*\nNut\n", "in:4: a contest begins with its number of entries"},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) expect(CASES[i][0], BLOCKS, (Expected){.error = CASES[i][1]});
  expect("4\nFig\nJ 1 2\n*\n1\nNut\nJ 3 4\n*\n", BLOCKS,
         (Expected){.error = "in:4: this * and the number after it"});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_list),
      cmocka_unit_test(test_list_faults),
      cmocka_unit_test(test_list_on_one_long_line),
      cmocka_unit_test(test_tables_are_no_layout),
      cmocka_unit_test(test_blocks),
      cmocka_unit_test(test_block_faults),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
