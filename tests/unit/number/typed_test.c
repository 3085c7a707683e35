/* Numbers and dates as people type them. */
#include "number/read/date.h"
#include "number/read/typed.h"

#include <setjmp.h>
#include <time.h>

#include <cmocka.h>

static const char *const VERDICTS[] = {[TYPED_NUMBER] = "",
                                       [TYPED_BLANK] = "blank",
                                       [TYPED_TEXT] = "text",
                                       [TYPED_BRACKETED] = "bracketed",
                                       [TYPED_AMBIGUOUS] = "ambiguous",
                                       [TYPED_OTHER_MARK] = "other",
                                       [TYPED_TOO_LONG] = "long"};

/* `expected` is the value as it prints, or the name of a verdict. */
static void expect(const char *cell, DecimalMark mark, const char *expected) {
  Arena arena = {0};
  Buffer got = {0};
  Typed typed = typed_number(&arena, text_of(cell), mark);
  buffer_add_string(&got, VERDICTS[typed.verdict]);
  number_print(&got, typed.value, 6);
  if (strcmp(buffer_string(&got), expected) != 0)
    fail_msg("\"%s\" under mark %d gave %s, not %s", cell, mark, got.bytes, expected);
  buffer_free(&got);
  arena_free(&arena);
}

static void numbers_read_as_their_marks_allow(void **state) {
  (void)state;
  static const struct {
    const char *cell, *value;
    MarkEvidence evidence;
  } CASES[] = {
      {"950", "950", EVIDENCE_NO_MARK},
      {"007", "7", EVIDENCE_NO_MARK},
      {"+3", "3", EVIDENCE_NO_MARK},
      {"−2", "-2", EVIDENCE_NO_MARK},
      {"-0", "0", EVIDENCE_NO_MARK},
      {"3.", "3", EVIDENCE_NO_MARK},
      {"1e3", "1000", EVIDENCE_NO_MARK},
      {"25E-3", "0.025", EVIDENCE_NO_MARK},
      {"80%", "0.8", EVIDENCE_NO_MARK},
      {"\u00A012\u202F000\u00A0", "12000", EVIDENCE_NO_MARK},
      {"-$3", "-3", EVIDENCE_NO_MARK},
      {"€ -3", "-3", EVIDENCE_NO_MARK},
      {"−3 €", "-3", EVIDENCE_NO_MARK},
      {"5EUR", "5", EVIDENCE_NO_MARK},
      {"2:03:59", "7439", EVIDENCE_NO_MARK},
      {"90:00", "5400", EVIDENCE_NO_MARK},
      {"9223372036854775808", "9223372036854775808", EVIDENCE_NO_MARK},
      {"8.5", "8.5", EVIDENCE_POINT},
      {"8.25", "8.25", EVIDENCE_POINT},
      {".5", "0.5", EVIDENCE_POINT},
      {".250", "0.25", EVIDENCE_POINT},
      {"1234.567", "1234.567", EVIDENCE_POINT},
      {"1.2500", "1.25", EVIDENCE_POINT},
      {"1.250e3", "1250", EVIDENCE_POINT},
      {"$1,200.50", "1200.5", EVIDENCE_POINT},
      {"1,200.500", "1200.5", EVIDENCE_POINT},
      {"1,200,300", "1200300", EVIDENCE_POINT},
      {"₹12,34,567", "1234567", EVIDENCE_POINT},
      {"1,00,00,000.5", "10000000.5", EVIDENCE_POINT},
      {"CHF 1’200.250", "1200.25", EVIDENCE_POINT},
      {"1:02.350", "62.35", EVIDENCE_POINT},
      {"-1:00:00.5", "-3600.5", EVIDENCE_POINT},
      {"8,5", "8.5", EVIDENCE_COMMA},
      {"8,25", "8.25", EVIDENCE_COMMA},
      {"0,250", "0.25", EVIDENCE_COMMA},
      {"12,5 %", "0.125", EVIDENCE_COMMA},
      {"1,50E+03", "1500", EVIDENCE_COMMA},
      {"1 200,50 €", "1200.5", EVIDENCE_COMMA},
      {"1.200,50", "1200.5", EVIDENCE_COMMA},
      {"1.200.300", "1200300", EVIDENCE_COMMA},
      {"1:02,35", "62.35", EVIDENCE_COMMA},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    expect(CASES[i].cell, MARK_OPEN, CASES[i].value);
    expect(CASES[i].cell, MARK_POINT, CASES[i].evidence == EVIDENCE_COMMA ? "other" : CASES[i].value);
    expect(CASES[i].cell, MARK_COMMA, CASES[i].evidence == EVIDENCE_POINT ? "other" : CASES[i].value);
    assert_int_equal(typed_evidence(text_of(CASES[i].cell)), CASES[i].evidence);
  }
}

static void three_decimals_wait_for_the_mark(void **state) {
  (void)state;
  expect("1.250", MARK_OPEN, "ambiguous");
  expect("1.250", MARK_POINT, "1.25");
  expect("1.250", MARK_COMMA, "1250");
  expect("-$999,000", MARK_OPEN, "ambiguous");
  expect("-$999,000", MARK_POINT, "-999000");
  expect("-$999,000", MARK_COMMA, "-999");
  assert_int_equal(typed_evidence(text_of("1.250 €")), EVIDENCE_MAYBE_POINT);
  assert_int_equal(typed_evidence(text_of("1,250")), EVIDENCE_MAYBE_COMMA);
}

static void irregular_spellings_are_text(void **state) {
  (void)state;
  static const char *const CELLS[] = {"Ash",        "Team 7",      "1,2,3",    "1.2.3",        "1,23,45",
                                      "123,45,678", "1.23.456",    "1,234,56", "1234,567,890", "0,123,456",
                                      "1,234 567",  "1,234.567,8", "1.234.5",  "1,23.5",       "1 23",
                                      "1 23.5",     "12 34",       "1  200",   "5'11",         "1,",
                                      ".",          ",",           "+",        "--1",          "-$-1",
                                      "- 1",        "1-",          "3-1",      "1/2",          "0x1F",
                                      "inf",        "1e",          "e3",       "1e3.5",        "1,200,300e2",
                                      "$",          "$5%",         "$5€",      "5%%",          "1:60",
                                      "1:2",        "1:60:00",     "1:002",    "1:02:03:04",   ":30",
                                      "1:02.",      "$1:02",       "1:02%",    "2026-03-01",   "3.4.2026",
                                      "1st",        "5 kg",        "(a)",      "()",           "#N/A",
                                      "1_000"};
  for (size_t i = 0; i < COUNT_OF(CELLS); i++) {
    for (int mark = MARK_OPEN; mark <= MARK_COMMA; mark++) expect(CELLS[i], (DecimalMark)mark, "text");
    assert_int_equal(typed_evidence(text_of(CELLS[i])), EVIDENCE_NO_NUMBER);
  }
}

static void blanks_brackets_and_signs_are_told(void **state) {
  (void)state;
  static const char *const BLANKS[] = {"", "\u00A0", "N/A", "na", "NaN", "NULL", "-", "—"};
  for (size_t i = 0; i < COUNT_OF(BLANKS); i++) expect(BLANKS[i], MARK_OPEN, "blank");
  expect("(4)", MARK_OPEN, "bracketed");
  expect("($1,200.50)", MARK_COMMA, "bracketed");
  Arena arena = {0};
  assert_true(text_equal(typed_number(&arena, text_of("3 zł"), MARK_OPEN).currency, text_of("zł")));
  assert_true(typed_number(&arena, text_of("3%"), MARK_OPEN).is_percent);
  assert_true(typed_number(&arena, text_of("0:03"), MARK_OPEN).is_time);
  assert_false(typed_number(&arena, text_of("0.123456789012345678"), MARK_OPEN).is_time);
  assert_null(arena.blocks);
}

static void words_may_give_a_number(void **state) {
  (void)state;
  static const char *const CASES[][2] = {{"4 - Very good", "4"},
                                         {"10 – Überragend", "10"},
                                         {"5=Best", "5"},
                                         {"-2 - Disagree", "-2"},
                                         {"3- Fair", "3"},
                                         {"4½", "4.5"},
                                         {"4 ½", "4.5"},
                                         {"¾", "0.75"},
                                         {"-1¼", "-1.25"},
                                         {"TRUE", "1"},
                                         {"false", "0"},
                                         {"WAHR", "1"},
                                         {"1h02m03s", "3723"},
                                         {"26H 35M 25S", "95725"},
                                         {"1 hour 2 mins", "3720"},
                                         {"1 day, 2 hours and 1 sec", "93601"},
                                         {"1m 23.456s", "83.456"},
                                         {"1m 23,456s", "83.456"},
                                         {"45s", "45"},
                                         {"5 min", "300"},
                                         {"2s 50ms", "2.05"}};
  Arena arena = {0};
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    for (int mark = MARK_OPEN; mark <= MARK_COMMA; mark++)
      expect(CASES[i][0], (DecimalMark)mark, CASES[i][1]);
    assert_true(typed_number(&arena, text_of(CASES[i][0]), MARK_OPEN).is_word_form);
  }
  expect("1,250 ms", MARK_POINT, "1.25");
  expect("1,250 ms", MARK_OPEN, "ambiguous");
  expect("1.5h", MARK_OPEN, "5400");
  arena_free(&arena);
}

static void other_words_are_text(void **state) {
  (void)state;
  static const char *const CELLS[] = {
      "2 - 1",   "2-1",     "3 - 5 years", "4-H Club", "3-Mar",   "2026 - Spring",  "4 -",
      "58 - DQ", "0 - N/A", "9.5 - Good",  "9 / 10",   "½-½",     "1.5½",           "½ point",
      "truest",  "5.2m",    "5 M",         "3D",       "1m 85cm", "3s 2m",          "1m 2m",
      "1.5h 2m", "1h 30",   "h",           "1h m",     "1.2.3s",  "9999999999h 1s", "2nd"};
  for (size_t i = 0; i < COUNT_OF(CELLS); i++) expect(CELLS[i], MARK_POINT, "text");
}

static void a_time_tells_how_it_was_written(void **state) {
  (void)state;
  static const struct {
    const char *cell;
    bool is_time, has_plus;
    int fields;
  } CASES[] = {{"+1:05.2", true, true, 2},
               {"0:01:05", true, false, 3},
               {"+13.043", false, true, 0},
               {"+1m 5s", true, true, 0}};
  Arena arena = {0};
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    Typed typed = typed_number(&arena, text_of(CASES[i].cell), MARK_POINT);
    assert_int_equal(typed.is_time, CASES[i].is_time);
    assert_int_equal(typed.has_plus, CASES[i].has_plus);
    assert_int_equal(typed.time_fields, CASES[i].fields);
  }
  arena_free(&arena);
}

static void a_number_has_limits(void **state) {
  (void)state;
  Buffer digits = {0};
  buffer_repeat(&digits, '9', CELL_DIGITS_LIMIT);
  expect(buffer_string(&digits), MARK_OPEN, buffer_string(&digits));
  buffer_add_string(&digits, ".9");
  expect(buffer_string(&digits), MARK_OPEN, "long");
  digits.size = 1;
  buffer_repeat(&digits, '0', CELL_EXPONENT_LIMIT);
  expect("9e400", MARK_OPEN, buffer_string(&digits));
  expect("9e401", MARK_OPEN, "long");
  expect("9e-401", MARK_OPEN, "long");
  expect("9e99999999999999999999", MARK_OPEN, "long");
  buffer_free(&digits);
}

static void expect_date(const char *text, DateStyle style, const char *expected) {
  static const char *const NAMES[] = {[DATE_OK] = "",
                                      [DATE_NOT_A_DATE] = "text",
                                      [DATE_NEEDS_ORDER] = "order",
                                      [DATE_IMPOSSIBLE] = "impossible"};
  Arena arena = {0};
  Buffer got = {0};
  Number seconds;
  buffer_add_string(&got, NAMES[date_read(&arena, text_of(text), style, &seconds)]);
  date_print(&got, seconds);
  if (strcmp(buffer_string(&got), expected) != 0)
    fail_msg("\"%s\" gave %s, not %s", text, got.bytes, expected);
  buffer_free(&got);
  arena_free(&arena);
}

static void dates_read_in_their_styles(void **state) {
  (void)state;
  static const struct {
    const char *text;
    DateStyle style;
    const char *expected;
  } CASES[] = {
      {"2026-03-01", DATE_ISO_ONLY, "2026-03-01"},
      {"2026-03-01T10:00Z", DATE_ISO_ONLY, "2026-03-01 10:00:00"},
      {"2026-03-01 00:30:07.250+01:00", DATE_ISO_ONLY, "2026-02-28 23:30:07.25"},
      {"20260301T100000-0530", DATE_ISO_ONLY, "2026-03-01 15:30:00"},
      {"2026-12-31T24:00:00", DATE_ISO_ONLY, "2027-01-01"},
      {"1969-12-31 23:59:59,123456789012345", DATE_ISO_ONLY, "1969-12-31 23:59:59.123456789012345"},
      {"20260301", DATE_ISO_ONLY, "text"},
      {"2026/03/01", DATE_ISO_ONLY, "text"},
      {"3 Mar 2026", DATE_ISO_ONLY, "text"},
      {"03/04/2026", DATE_ISO_ONLY, "text"},
      {"2026/03/01 10:00:00 AM GMT+1", DATE_ANY_CLEAR, "2026-03-01 09:00:00"},
      {"2026/03/01 12:05:00 AM GMT+5:30", DATE_ANY_CLEAR, "2026-02-28 18:35:00"},
      {"2026/03/01 12:05:00\u202FPM PST", DATE_ANY_CLEAR, "2026-03-01 20:05:00"},
      {"3 Mar 2026", DATE_ANY_CLEAR, "2026-03-03"},
      {"3-Mar-26", DATE_ANY_CLEAR, "2026-03-03"},
      {"Tuesday, March 3rd, 2026 at 3 p.m.", DATE_ANY_CLEAR, "2026-03-03 15:00:00"},
      {"Sept. 4 1999", DATE_ANY_CLEAR, "1999-09-04"},
      {"25/12/2026", DATE_ANY_CLEAR, "order"},
      {"3/4/2026 9:05:00", DATE_MONTH_FIRST, "2026-03-04 09:05:00"},
      {"3/4/99, 9:05 pm", DATE_MONTH_FIRST, "1999-03-04 21:05:00"},
      {"3.4.2026", DATE_DAY_FIRST, "2026-04-03"},
      {"2026-03-04", DATE_DAY_FIRST, "2026-03-04"},
      {"25/12/2026", DATE_MONTH_FIRST, "impossible"},
      {"2100-02-29", DATE_ISO_ONLY, "impossible"},
      {"2026-04-31", DATE_ISO_ONLY, "impossible"},
      {"2026-03-01 24:00:01", DATE_ISO_ONLY, "impossible"},
      {"2026-03-01 10:60", DATE_ISO_ONLY, "impossible"},
      {"2026-03-01 13:00 PM", DATE_ISO_ONLY, "impossible"},
      {"2026-03-01 10:00 XYZ", DATE_ANY_CLEAR, "text"},
      {"2026-03-01 10", DATE_ANY_CLEAR, "text"},
      {"2026-03/01", DATE_ANY_CLEAR, "text"},
      {"March 2026", DATE_ANY_CLEAR, "text"},
      {"3 Mar 10:00", DATE_ANY_CLEAR, "text"},
      {"", DATE_ANY_CLEAR, "text"},
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) expect_date(CASES[i].text, CASES[i].style, CASES[i].expected);
}

static void dates_agree_with_the_c_library(void **state) {
  (void)state;
  Arena arena = {0};
  for (time_t moment = -30000000000; moment < 250000000000; moment += 7776013) {
    struct tm parts;
    char text[32];
    Number seconds;
    assert_true(strftime(text, sizeof text, moment % 86400 ? "%F %T" : "%F", gmtime_r(&moment, &parts)) > 0);
    assert_int_equal(date_read(&arena, text_of(text), DATE_ISO_ONLY, &seconds), DATE_OK);
    assert_int_equal(number_compare(seconds, number_whole(moment)), 0);
    expect_date(text, DATE_ISO_ONLY, text);
  }
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_read_as_their_marks_allow),
      cmocka_unit_test(three_decimals_wait_for_the_mark),
      cmocka_unit_test(irregular_spellings_are_text),
      cmocka_unit_test(blanks_brackets_and_signs_are_told),
      cmocka_unit_test(words_may_give_a_number),
      cmocka_unit_test(other_words_are_text),
      cmocka_unit_test(a_time_tells_how_it_was_written),
      cmocka_unit_test(a_number_has_limits),
      cmocka_unit_test(dates_read_in_their_styles),
      cmocka_unit_test(dates_agree_with_the_c_library),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
