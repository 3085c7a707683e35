#include "base/diagnostics.h"
#include "property/chance.h"

enum { SEED = 20260406 };

static Location line_at(uint64_t line) { return (Location){.file = "a.csv", .line = line}; }

static void expect_errors(const Diagnostics *diagnostics, const char *expected) {
  Buffer out = {0};
  diagnostics_print_errors(diagnostics, &out);
  assert_string_equal(buffer_string(&out), expected);
  buffer_free(&out);
}

static void the_earliest_errors_are_listed_however_they_were_shared_out(void **state) {
  (void)state;
  enum { LINES = 53, SHARES = 3 };
  Chance chance = {SEED};
  Buffer expected = {0};
  for (size_t line = 1; line <= ERRORS_LISTED; line++) buffer_format(&expected, "a.csv:%zu: bad\n", line);
  buffer_add_string(&expected, "53 errors in all; the other 33 are not listed");
  /* LINES is prime, so each step visits every line. */
  for (size_t step = 1; step < LINES; step++) {
    Diagnostics shares[SHARES] = {0};
    for (size_t i = 0; i < LINES; i++)
      diagnostics_error(&ONE_OF(&chance, shares), line_at(i * step % LINES + 1), "bad");
    for (size_t i = 1; i < SHARES; i++) diagnostics_merge(&shares[0], &shares[i]);
    assert_int_equal(diagnostics_status(&shares[0]), PODIUM_BAD_DATA);
    expect_errors(&shares[0], buffer_string(&expected));
    diagnostics_free(&shares[0]);
  }
  buffer_free(&expected);
}

static void the_earliest_failure_ends_the_list(void **state) {
  (void)state;
  Diagnostics diagnostics = {0};
  diagnostics_error(&diagnostics, line_at(9), "past it");
  diagnostics_error(&diagnostics, line_at(2), "said twice");
  diagnostics_error(&diagnostics, line_at(2), "said twice");
  assert_false(diagnostics_fail(&diagnostics, PODIUM_SYSTEM_ERROR, line_at(7), "later"));
  assert_false(diagnostics_fail(&diagnostics, PODIUM_BAD_REQUEST, line_at(5), "stop"));
  assert_false(diagnostics_fail(&diagnostics, PODIUM_SYSTEM_ERROR, line_at(0), "of the whole file"));
  assert_int_equal(diagnostics_status(&diagnostics), PODIUM_BAD_REQUEST);
  expect_errors(&diagnostics, "a.csv:2: said twice\na.csv:5: stop");
  diagnostics_free(&diagnostics);
}

static void a_kind_of_warning_is_said_once(void **state) {
  (void)state;
  Diagnostics diagnostics = {0};
  for (uint32_t input = 3; input-- > 0;)
    diagnostics_warn(&diagnostics, "odd", (Location){.file = "a.csv", .input = input, .line = 4}, "odd in %u",
                     input);
  diagnostics_warn(&diagnostics, "other", line_at(2), "other");
  diagnostics_say_once(&diagnostics, "odd");
  assert_int_equal(diagnostics_status(&diagnostics), PODIUM_OK);
  assert_int_equal(diagnostics.warning_count, 2);
  assert_string_equal(diagnostics.warnings[0].message, "other");
  assert_string_equal(diagnostics.warnings[1].message, "odd in 0 (likewise in 2 more files)");
  diagnostics_free(&diagnostics);
}

static void a_place_is_a_line_or_a_cell(void **state) {
  (void)state;
  static const struct {
    Location at;
    const char *printed;
  } PLACES[] = {
      {{0}, "podium: warning: x"},
      {{.file = "a\n.csv"}, "a\\n.csv: warning: x"},
      {{.file = "a.csv", .column = 3, .line = 7}, "a.csv:7: warning: x"},
      {{.file = "a.ods", .sheet = "Marks", .column = 26, .line = 7}, "a.ods:Marks!Z7: warning: x"},
      {{.file = "a.ods", .sheet = "Marks", .column = 27, .line = 7}, "a.ods:Marks!AA7: warning: x"},
      {{.file = "a.ods", .sheet = "Marks", .column = 16384, .line = 7}, "a.ods:Marks!XFD7: warning: x"}};
  for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
    Buffer out = {0};
    diagnostic_print(&(Diagnostic){.at = PLACES[i].at, .message = (char[]){"x"}}, "warning: ", &out);
    assert_string_equal(buffer_string(&out), PLACES[i].printed);
    buffer_free(&out);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_earliest_errors_are_listed_however_they_were_shared_out),
      cmocka_unit_test(the_earliest_failure_ends_the_list),
      cmocka_unit_test(a_kind_of_warning_is_said_once),
      cmocka_unit_test(a_place_is_a_line_or_a_cell),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
