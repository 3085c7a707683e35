/* What is settled at the top of a sheet: the header, the separator and the decimal marks. */
#include "read/table/survey.h"
#include "unit/read/reading.h"

static const Setup SCORES = {.wanted = {"entry", "score"}};
static const Setup SCORE_ALONE = {.wanted = {"score"}};
static const Setup NO_NAMES = {0};

static void test_titles_are_passed_over(void **state) {
  (void)state;
  expect("Autumn fair, day 2\n\nYear,2026\nEntry;SCORE\nAsh;7\n", SCORES,
         (Expected){.header = "4:Entry|SCORE", .rows = "5:Ash|7"});
  expect("Score\nentry;score\nAsh;7\n", SCORE_ALONE, (Expected){.header = "2:entry|score"});
  expect("Score,,\nYear,2026,\nentry,judge,score\nAsh,Ivo,7\n", SCORE_ALONE,
         (Expected){.header = "3:entry|judge|score"});
  expect("Sorted by,score\nentry,judge,score\nAsh,Ivo,7\n", SCORE_ALONE,
         (Expected){.header = "2:entry|judge|score"});
  expect("Year,2026\nentry,score\nAsh,7\n", SCORES, (Expected){.rows = "3:Ash|7"});
  expect("\"Two\nlines\"\n,entry,score\n0,Ash,7\n", SCORES,
         (Expected){.header = "3:(column A)|entry|score", .rows = "4:0|Ash|7"});
  expect("[Team],score\nAsh,7\n", SCORE_ALONE, (Expected){.header = "1:[Team]|score"});
}

static void test_header_is_within_100_rows(void **state) {
  (void)state;
  Buffer text = {0};
  add_times(&text, "title\n", 100);
  buffer_add_string(&text, "entry,score\nAsh,7\n");
  Text all = buffer_text(&text);
  expect_bytes(text_slice(all, strlen("title\n"), all.size), SCORES, (Expected){.header = "100:entry|score"});
  expect_bytes(all, SCORES, (Expected){.header = "1:title", .error = "in:101: this row has 2 cells"});
  expect_bytes(all, (Setup){.options.header_row = 101}, (Expected){.rows = "102:Ash|7"});
  buffer_free(&text);
}

static void test_nearest_row_stands_in(void **state) {
  (void)state;
  expect("Fair\nentry;points\nAsh;7\n", SCORES, (Expected){.header = "2:entry|points"});
  expect("Fair, day 2\nname;judge;points\nAsh;Ivo;7,5\nElm;Ivo;8,5\n", SCORES,
         (Expected){.header = "2:name|judge|points"});
  expect("", SCORES, (Expected){.error = "in: this input is empty"});
  expect(" \n,,\n", SCORES, (Expected){.error = "in: this input is empty"});
}

static void test_doubtful_headers(void **state) {
  (void)state;
  expect("entry,points\nAsh,7\nElm,9\nentry,score\nBirch,8\n", SCORES,
         (Expected){.rows = "5:Birch|8", .error = "in:2: 2 rows look like data"});
  expect("name;score\nAsh;8,5\nElm;7,5\n", NO_NAMES, (Expected){.header = "1:name|score"});
  expect("Fair,\nname,score\nAsh,8\n", NO_NAMES,
         (Expected){.header = "2:name|score", .warnings = "header-guessed:2"});
  expect("Ash,7\nBirch,8\n", NO_NAMES, (Expected){.error = "in:1: the rules name no column"});
  expect("Ash\nBirch\nAsh\n", NO_NAMES, (Expected){.error = "in:1: the rules name no column"});
  expect("vote\nAsh\nBirch\nAsh\n", NO_NAMES, (Expected){.rows = "2:Ash 3:Birch 4:Ash"});
}

static void test_further_rows_are_no_data(void **state) {
  (void)state;
  expect("Title\nentry,Marks,\n,score,extra\nAsh,7,1\nentry,Marks,\n,score,extra\nElm,8,2\n", SCORES,
         (Expected){.header = "2:entry|score|extra", .rows = "4:Ash|7|1 7:Elm|8|2"});
  expect("Notes\r\n\r\n|entry|score|\r\n|-|-|\r\n|Ash|7|\r\n\r\n|Elm||\r\nEnd", SCORES,
         (Expected){.header = "3:entry|score", .rows = "5:Ash|7 7:Elm|", .label = "Elm"});
}

static void test_two_separators(void **state) {
  (void)state;
  expect("a,score,b;score\n1,2,3;4\n", SCORE_ALONE,
         (Expected){.error = "in:1: either a comma or a semicolon could separate"});
  expect("score\t\n7\t\n", SCORE_ALONE, (Expected){.rows = "2:7"});
  expect("name, first;score\nVoss, M;7,5\n", SCORE_ALONE, (Expected){.rows = "2:Voss, M|7,5"});
  expect("score\nAsh;7\nElm;8\n", SCORE_ALONE, (Expected){.error = "in:2: this row has 2 cells"});
  expect("score\n7,5\n", SCORE_ALONE, (Expected){.error = "in:2: this row has 2 cells"});
  expect("name\nAsh\nA|B\nElm\n", (Setup){.wanted = {"name"}}, (Expected){.rows = "2:Ash 3:A|B 4:Elm"});
  expect("a,score,b;score\n1,2,3;4\n", (Setup){.options.separator = ';'}, (Expected){.rows = "2:1,2,3|4"});
  expect("a,b\tc\n1,2\t3\n", (Setup){.options.format = "tsv"}, (Expected){.rows = "2:1,2|3"});
}

static void test_options_place_the_header(void **state) {
  (void)state;
  Setup none = {.wanted = {"A", "B"}, .options.no_header = true};
  expect("A;B\nAsh;7\nA;B\n", none, (Expected){.header = "1:A|B", .rows = "1:A|B 2:Ash|7 3:A|B"});
  expect("Ash,7\nBirch,8,5\nElm,9\n", none,
         (Expected){.error = "in:2: this row has 3 cells, but other rows have 2"});
  expect("Ash;7,5\n", none, (Expected){.error = "in:1: either a comma or a semicolon"});
  Setup third = {.wanted = {"score"}, .options.header_row = 3};
  expect("entry,\"score\r\n\r\nname,score\r\nAsh,7\r\n", third,
         (Expected){.header = "3:name|score", .rows = "4:Ash|7"});
  expect("a\nb\n\nname,score\n", third, (Expected){.error = "in:3: header-row names this line, but"});
  expect("name,score\n", third, (Expected){.error = "in:3: header-row names this line, but"});
}

static void test_option_values(void **state) {
  (void)state;
  static const char *const GOOD[][2] = {{"from", "TSV"},     {"sheet", "Marks"},     {"separator", "tab"},
                                        {"decimal", ","},    {"encoding", "latin2"}, {"header-row", "12"},
                                        {"no-header", "yes"}};
  static const char *const BAD[][2] = {{"from", "doc"},
                                       {"sheet", ""},
                                       {"separator", "\""},
                                       {"separator", ";;"},
                                       {"separator", "7"},
                                       {"decimal", ";"},
                                       {"encoding", "klingon"},
                                       {"encoding", ""},
                                       {"header-row", "0"},
                                       {"header-row", "1x"},
                                       {"header-row", "99999999999999999999"},
                                       {"no-header", "perhaps"}};
  Arena arena = {0};
  Diagnostics diagnostics = {0};
  SheetOptions options = {0};
  bool known = true;
  assert_true(sheet_option_set(&options, &arena, &diagnostics, "strict", "yes", &known) && !known);
  for (size_t i = 0; i < COUNT_OF(GOOD); i++)
    assert_true(sheet_option_set(&options, &arena, &diagnostics, GOOD[i][0], GOOD[i][1], &known) && known);
  assert_true(options.separator == '\t' && options.decimal == MARK_COMMA && options.header_row == 12 &&
              options.no_header);
  assert_string_equal(options.sheets[0].bytes, "Marks");
  assert_string_equal(options.encoding, "latin2");
  for (size_t i = 0; i < COUNT_OF(BAD); i++) {
    assert_false(sheet_option_set(&options, &arena, &diagnostics, BAD[i][0], BAD[i][1], &known));
    assert_int_equal(diagnostics_status(&diagnostics), PODIUM_BAD_REQUEST);
    diagnostics_free(&diagnostics);
  }
  arena_free(&arena);
}

static void test_decimal_marks(void **state) {
  (void)state;
  static const char *const CASES[][2] = {
      {"a;b;c\n1.250;1;x\n8,5;2;x\n", ",,"}, /* The column's own cells. */
      {"a;b;c\n8.5;8,5;x\n8,5;1;x\n", ".,"}, /* The first of them. */
      {"a;b;c\n1.250;8,5;8.5\n", ",,"},      /* Wanted columns before the others. */
      {"a;b;c\n1.250;1;8,5\n", ",?"},        /* The others settle nothing beside bare numbers. */
      {"a;b\n1.250;7.1\n950;7.2\n", "?."},   /* Nor does a wanted one, against the size of the numbers. */
      {"a,b\n\"13,266\",\"13,266\"\n14,140\n", "?."},
      {"a;b;c;d\n1.250;1;8,5;8.5\n9;1;1;1\n", "??"}, /* Others that disagree. */
      {"a;b;c\n1.250;1;1.5\n9;1;x\n9;1;y\n", "??"},  /* A column of text is no witness. */
      {"a,b\n\"1,250\",1.250\n950,1\n", ".."},
      {"a,b\n\"1,250\",\"8,5\"\n", ",,"},
      {"a;b\n1.250;1,250\nN/A;2,500\n", ".~,~"},
      {"a\tb\n1.250\t1.250\n950\t1,250\n", "??"},
  };
  Setup setup = {.wanted = {"a", "b"}, .only_wanted = true};
  for (size_t i = 0; i < COUNT_OF(CASES); i++) expect(CASES[i][0], setup, (Expected){.marks = CASES[i][1]});
  setup.options.decimal = MARK_COMMA;
  expect("a;b\n1.250;8.5\n", setup, (Expected){.marks = ",,"});
  expect("a,b,c,d\n1,x,,1\na,b,c,d\nN/A,2,,\n", setup, (Expected){.numeric = "yn"});
}

static void test_survey_ends_at_a_whole_row(void **state) {
  (void)state;
  /* Cut at any of its bytes, the last row would seem to show a mark, or to leave a quote open. */
  const char *last = "\"x\n1,5;\";1,250\n";
  for (size_t inside = 0; inside < strlen(last); inside += 2) {
    Buffer text = {0};
    buffer_add_string(&text, "a;b\n");
    buffer_repeat(&text, 'x', SURVEYED_BYTES - inside - strlen(";7\n"));
    buffer_format(&text, ";7\n%sy;8,5\n", last);
    expect_bytes(buffer_text(&text), (Setup){.wanted = {"b"}, .only_wanted = true},
                 (Expected){.rows = "2:7 3:1,250 5:8,5", .marks = "?", .numeric = "y"});
    buffer_free(&text);
  }
}

static void test_long_row_follows_the_header(void **state) {
  (void)state;
  Buffer text = {0};
  buffer_add_string(&text, "score,entry\r17,");
  buffer_repeat(&text, 'x', SURVEYED_BYTES);
  expect_bytes(buffer_text(&text), (Setup){.wanted = {"score"}, .only_wanted = true},
               (Expected){.rows = "2:17"});
  buffer_free(&text);
}

static void test_json_is_told_by_content(void **state) {
  (void)state;
  expect(" [\n{\"a\": 1.250, \"b\": \"1.250\"},\n{\"a\": \"a\", \"b\": \"b\"}]", NO_NAMES,
         (Expected){.rows = "2:1.250|1.250 3:a|b", .marks = "?.~", .label = ""});
  expect("{\"a\": 8.5, \"b\": \"1,250\", \"c\": \"2,5\"}\n", NO_NAMES,
         (Expected){.marks = ",,,", .numeric = "yyy"});
}

static void test_workbooks_are_told_by_content(void **state) {
  (void)state;
  static const char *const PATHS[] = {"tests/data/regatta-libreoffice.xlsx",
                                      "tests/data/regatta-libreoffice.ods"};
  for (size_t i = 0; i < COUNT_OF(PATHS); i++)
    expect("", (Setup){.path = PATHS[i], .wanted = {"mark", "time"}, .only_wanted = true},
           (Expected){.rows = "4:8.1|1:02.35 5:-1200.5|26:03:59 6:|0:59.8", .warnings = "hidden-rows:6"});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_titles_are_passed_over),
      cmocka_unit_test(test_header_is_within_100_rows),
      cmocka_unit_test(test_nearest_row_stands_in),
      cmocka_unit_test(test_doubtful_headers),
      cmocka_unit_test(test_further_rows_are_no_data),
      cmocka_unit_test(test_two_separators),
      cmocka_unit_test(test_options_place_the_header),
      cmocka_unit_test(test_option_values),
      cmocka_unit_test(test_decimal_marks),
      cmocka_unit_test(test_survey_ends_at_a_whole_row),
      cmocka_unit_test(test_long_row_follows_the_header),
      cmocka_unit_test(test_json_is_told_by_content),
      cmocka_unit_test(test_workbooks_are_told_by_content),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
