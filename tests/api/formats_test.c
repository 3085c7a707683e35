/* The list of output formats, and the distance between names, as podium.h gives them. */
#include <podium.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static bool discard(void *context, const char *bytes, size_t size) {
  (void)context;
  (void)bytes;
  (void)size;
  return true;
}

static void every_listed_format_makes_an_output(void **state) {
  (void)state;
  size_t count = 0;
  for (; podium_format_name(count); count++) {
    podium_output *output = podium_output_new(podium_format_name(count), discard, NULL, NULL);
    assert_non_null(output);
    assert_true(podium_format_writes(podium_format_name(count), PODIUM_STANDINGS));
    podium_output_free(output);
  }
  assert_true(count > 1);
}

static void a_format_tells_its_endings_and_reports(void **state) {
  (void)state;
  assert_string_equal(podium_format_ending("markdown", 0), "md");
  assert_string_equal(podium_format_ending("markdown", 1), "markdown");
  assert_null(podium_format_ending("markdown", 2));
  assert_null(podium_format_ending("table", 0));
  assert_null(podium_format_ending("pdf", 0));
  assert_true(podium_format_writes("html", PODIUM_AUDIT));
  assert_false(podium_format_writes("html", PODIUM_EXPLANATION));
  assert_false(podium_format_writes("pdf", PODIUM_STANDINGS));
}

static void a_name_is_folded_as_a_key_is(void **state) {
  (void)state;
  podium_text text = {0};
  assert_true(podium_name_fold(" \u00C9MILE  O\u2019Neil", &text));
  assert_string_equal(text.bytes, "\u00E9mile o'neil");
  podium_text_free(&text);
}

static void a_swap_is_one_edit_and_case_is_none(void **state) {
  (void)state;
  assert_int_equal(podium_name_distance("JOSN", "json"), 1);
  assert_int_equal(podium_name_distance("", "csv"), 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_listed_format_makes_an_output),
                                     cmocka_unit_test(a_format_tells_its_endings_and_reports),
                                     cmocka_unit_test(a_name_is_folded_as_a_key_is),
                                     cmocka_unit_test(a_swap_is_one_edit_and_case_is_none)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
