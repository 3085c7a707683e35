/* A warning's cures stand apart from its message, in JSON and on a page. */
#include "write/html/html.h"
#include "write/json/members.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void add_warnings(Diagnostics *diagnostics) {
  static const char WORDS[] = "it is odd\0treat \"<5\" as 4\0allow odd";
  Buffer message = {0};
  buffer_add(&message, (Text){WORDS, sizeof WORDS});
  assert_non_null(diagnostics_add_warning(
      diagnostics,
      (Diagnostic){.at = {.file = "a.csv"}, .code = "odd", .message = message.bytes, .cure_count = 2}));
  assert_non_null(diagnostics_warn(diagnostics, "plain", (Location){.file = "b.csv", .input = 1}, "no cure"));
}

static void json_lists_cures(void **state) {
  (void)state;
  Diagnostics diagnostics = {0};
  add_warnings(&diagnostics);
  Json json = {0};
  json_object(&json, NULL);
  json_end_report(&json, &diagnostics);
  assert_string_equal(
      buffer_string(&json.out),
      "{\n  \"warnings\": [\n    {\"code\": \"odd\", \"message\": \"it is odd\", \"file\": \"a.csv\", "
      "\"lines\": [], "
      "\"cures\": [\"treat \\\"<5\\\" as 4\", \"allow odd\"]},\n"
      "    {\"code\": \"plain\", \"message\": \"no cure\", \"file\": \"b.csv\", \"lines\": [], "
      "\"cures\": []}\n  ]\n}\n");
  json_free(&json);
  diagnostics_free(&diagnostics);
}

static void a_page_sets_each_cure_apart(void **state) {
  (void)state;
  Rules rules = {0};
  Tally tally = {.plan = {.rules = &rules}};
  add_warnings(&tally.diagnostics);
  Buffer out = {0};
  page_close(&out, &(Standings){.plan = &tally.plan, .tally = &tally}, FOOT_WITHOUT_FINGERPRINTS);
  assert_non_null(strstr(buffer_string(&out),
                         "<li>a.csv: it is odd<p>To settle it, put one of these in the rules:</p>"
                         "<code>treat &quot;&lt;5&quot; as 4</code><code>allow odd</code></li>\n"
                         "<li>b.csv: no cure</li>\n"));
  buffer_free(&out);
  diagnostics_free(&tally.diagnostics);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(json_lists_cures),
                                     cmocka_unit_test(a_page_sets_each_cure_apart)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
