/* Delimited text: dialects, faults and limits. */
#include "unit/read/reading.h"

static const Setup SCORES = {.wanted = {"entry", "score"}};

static void test_separators_and_line_ends(void **state) {
  (void)state;
  static const char *const LINE_ENDS[] = {"\n", "\r\n", "\r"};
  for (const char *separator = ",;\t|"; *separator; separator++) {
    for (size_t i = 0; i < COUNT_OF(LINE_ENDS); i++) {
      const char *end = LINE_ENDS[i];
      char s = *separator;
      Buffer text = {0};
      buffer_format(&text, "entry%cscore%s\"A%s%sb\"%c7%s%sBirch%c8", s, end, end, end, s, end, end, s);
      Expected expected = {.header = "1:entry|score", .rows = "2:A\n\nb|7 6:Birch|8", .label = "Birch"};
      expect(buffer_string(&text), SCORES, expected);
      buffer_add_string(&text, end);
      expect(buffer_string(&text), SCORES, expected);
      buffer_free(&text);
    }
  }
}

static void test_quotes_and_spaces(void **state) {
  (void)state;
  static const char *const CELLS[][2] = {{"\"Voss, Mira\"", "Voss, Mira"},
                                         {"12\" pizza", "12\" pizza"},
                                         {"\"say \"\"hi\"\"\"", "say \"hi\""},
                                         {"  \" a,b \"\t", "a,b"},
                                         {"\"Big\" Al", "\"Big\" Al"},
                                         {"\"a\" and \"b\"", "\"a\" and \"b\""},
                                         {"\"\"", ""},
                                         {"\"\"\"\"", "\""},
                                         {" \t Ash  ", "Ash"},
                                         {"a\"\"b", "a\"\"b"},
                                         {"!", "!"},
                                         {"pizza 12\"", "pizza 12\""}};
  for (size_t i = 0; i < COUNT_OF(CELLS); i++) {
    Buffer text = {0};
    Buffer rows = {0};
    buffer_format(&text, "entry,score,note\n%s,7,%s\r\nBirch,8,x\n", CELLS[i][0], CELLS[i][0]);
    buffer_format(&rows, "2:%s|7|%s 3:Birch|8|x", CELLS[i][1], CELLS[i][1]);
    expect(buffer_string(&text), SCORES, (Expected){.rows = buffer_string(&rows)});
    buffer_free(&text);
    buffer_free(&rows);
  }
  expect("entry,score\n\"a\"\"\"\"b\",7\n",
         (Setup){.wanted = {"entry", "score", "entry"}, .only_wanted = true},
         (Expected){.rows = "2:a\"\"b|7|a\"\"b"});
}

static void test_rows_that_are_passed_over(void **state) {
  (void)state;
  expect("entry,score\n\n,\nAsh,7\n \"\" , \nENTRY , \"Score\"\n,,,,\nentry,8\n\n,\n", SCORES,
         (Expected){.rows = "4:Ash|7 8:entry|8", .label = "entry"});
  expect("\xEF\xBB\xBF\"entry\",score\nAsh,7\n\xEF\xBB\xBF\"entry\",score\n\xEF\xBB\xBF"
         "entry,score\nBirch,8\n",
         SCORES, (Expected){.rows = "2:Ash|7 5:Birch|8"});
  expect("entry,score\n", SCORES, (Expected){.header = "1:entry|score", .rows = ""});
  expect("entry,score\nAsh,7\n,\"15\"\n,\n", SCORES, (Expected){.label = "15"});
  expect("entry,score\nAsh,7\nTotal,7\nentry,score\n", SCORES,
         (Expected){.rows = "2:Ash|7 3:Total|7", .label = ""});
}

static void test_sep_line(void **state) {
  (void)state;
  expect("sep=;\r\nentry;score\r\nA,b;7\r\n", SCORES, (Expected){.rows = "3:A,b|7"});
  expect("\"SEP=:\"\nentry:score\nAsh:7\n", SCORES, (Expected){.rows = "3:Ash|7"});
  expect("sep=,\nentry;score\nAsh;7\n", (Setup){.options.separator = ';'}, (Expected){.rows = "3:Ash|7"});
}

static void test_short_and_long_rows(void **state) {
  (void)state;
  expect("entry,score\nAsh\nBirch,8,\nCedar,9,,\n", SCORES, (Expected){.rows = "2:Ash| 3:Birch|8 4:Cedar|9"});
  expect("entry,score\nAsh,7\nBir", SCORES,
         (Expected){.rows = "2:Ash|7 3:Bir|", .error = "in:3: the last row has only 1"});
  expect("entry,score,\nAsh,7,\nBirch,8,late\nCedar,9\n", SCORES,
         (Expected){.header = "1:entry|score", .rows = "2:Ash|7 3:Birch|8 4:Cedar|9"});
  expect(
      "entry,score\nAsh,7\nBirch,8,5\nCedar,9\n", SCORES,
      (Expected){.rows = "2:Ash|7 4:Cedar|9", .error = "in:3: this row has 3 cells, but the header has 2;"});
  expect("entry,score,\nAsh,7,\nBirch,8,5,\n", SCORES, (Expected){.error = "in:3: this row has 3 cells"});
  expect("entry,score,\nAsh,7,\nBirch,8,5\n", SCORES,
         (Expected){.error = "in:3: this row has a number in cell 3"});
  expect("entry,score,note\nAsh,7,\nBirch,8,5,\n", SCORES,
         (Expected){.error = "in:3: this row is longer than the header"});
  expect("entry,score,note\nAsh,7,,\nBirch,8,late,\n", SCORES, (Expected){.rows = "2:Ash|7| 3:Birch|8|late"});
}

static void test_no_quote_swallows_rows_silently(void **state) {
  (void)state;
  Setup setup = {.wanted = {"entry", "score"}, .only_wanted = true};
  expect("entry,score,note\nAsh,7,\nBirch,8,\"late\nCedar,9,\n", setup,
         (Expected){.rows = "2:Ash|7", .error = "in:3: a quote opens a cell here and is never closed"});
  expect("entry,score,note\n\"A\nsh\",7,\"late\nBirch,8,\"fine\"\nCedar,9,\n", setup,
         (Expected){.rows = "5:Cedar|9", .error = "in:3: a quote opens a cell here, but text follows"});
  expect("entry,score\n\"Voss, M\" Jr,7\n", setup,
         (Expected){.error = "in:2: a quote opens a cell here, but"});
  expect("entry,score,\"note\nAsh,7,\n", setup,
         (Expected){.error = "in:1: a quote in this row is not closed"});
  expect("entry,score,note\nAsh,7,\"\nBirch,8,\"\nCedar,9,\n", setup,
         (Expected){.error = "in:2: a quoted cell here runs over"});
  expect("entry,score\r\n\"Ash,7\r\nBirch,8\r\n12\",9\r\n", setup,
         (Expected){.error = "in:2: a quoted cell here runs over"});
  expect("entry,score,note\nAsh,7,\"good\nyes, very, good\"\nBirch,8,\"1\n2, 3\"\n", setup,
         (Expected){.rows = "2:Ash|7 4:Birch|8"});
}

/* The second line is `lead`, then `filler` so many times, then `tail`. */
static void expect_long_row(const char *lead, char filler, size_t times, const char *tail,
                            const char *error) {
  Buffer text = {0};
  buffer_format(&text, "entry,score\n%s", lead);
  buffer_repeat(&text, filler, times);
  buffer_add_string(&text, tail);
  expect_bytes(buffer_text(&text), (Setup){.wanted = {"score"}, .only_wanted = true},
               (Expected){.rows = error ? "" : "2:7 3:8", .error = error});
  buffer_free(&text);
}

static void test_limits(void **state) {
  (void)state;
  const char *too_long = "in:2: this row is longer than the limit of 16 MiB";
  expect_long_row("", 'a', ROW_BYTES_LIMIT - 2, ",7\r\nBirch,8\n", NULL);
  expect_long_row("", 'a', ROW_BYTES_LIMIT - 1, ",7\r\nBirch,8\n", too_long);
  expect_long_row("\"a", '\n', (size_t)ROW_BYTES_LIMIT * 3 / 2, "", too_long);
  expect_long_row("Ash,7", ',', COLUMNS_LIMIT - 2, "\nBirch,8\n", NULL);
  expect_long_row("Ash,7", ',', COLUMNS_LIMIT - 1, "\nBirch,8\n",
                  "in:2: this row has more than the limit of 16,384");

  Buffer text = {0};
  add_times(&text, "a;", COLUMNS_LIMIT + 1);
  expect_bytes(buffer_text(&text), SCORES,
               (Expected){.error = "in:1: this row has more than the limit of 16,384"});
  text.size = 0;
  buffer_repeat(&text, 'a', (size_t)ROW_BYTES_LIMIT + (1 << 20));
  expect_bytes(buffer_text(&text), SCORES, (Expected){.error = "in:1: this row is longer than the limit"});
  buffer_free(&text);
}

static void test_empty_rows_are_no_long_row(void **state) {
  (void)state;
  Buffer text = {0};
  buffer_add_string(&text, "entry,score\nAsh,7\n");
  add_times(&text, ",              \n", ROW_BYTES_LIMIT / 16 + 100000);
  expect_bytes(buffer_text(&text), SCORES, (Expected){.rows = "2:Ash|7", .label = "Ash"});
  buffer_add_string(&text, "Birch,8\n");
  expect_bytes(buffer_text(&text), SCORES, (Expected){.rows = "2:Ash|7 1148579:Birch|8", .label = "Birch"});
  buffer_free(&text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_separators_and_line_ends),
      cmocka_unit_test(test_quotes_and_spaces),
      cmocka_unit_test(test_rows_that_are_passed_over),
      cmocka_unit_test(test_sep_line),
      cmocka_unit_test(test_short_and_long_rows),
      cmocka_unit_test(test_no_quote_swallows_rows_silently),
      cmocka_unit_test(test_limits),
      cmocka_unit_test(test_empty_rows_are_no_long_row),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
