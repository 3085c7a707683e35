/* JSON reads the same wherever it is cut, and on any number of threads. */
#include "property/chance.h"
#include "unit/read/reading.h"

typedef struct {
  const char *start, *between, *end;
  bool has_arrays;
} Shape;

static const Shape SHAPES[] = {
    {"", "\n", "\n", false},
    {"", "\r\n", "", false},
    {"", "\r", "\r", false},
    {"[", ",", "]", false},
    {"[\n  ", ",\n  ", "\n]\n", false},
    {"[", "]\n[", "]", false},
    {"{\"n\": [1], \"data\": [", ", ", "], \"more\": [{\"x\": 1}, {\"x\": 2}]}", false},
    {"[[\"a\", \"b\", \"c\"],", ",\n", "]", true},
    {"[[\"a\", \"b\", \"c\"],", "], [[\"c\", \"a\", \"b\"],", "]", true},
};

/* Several look like the start of a row. */
static const char *const VALUES[] = {
    "0",         "-12.5e+3",   "true",       "null",
    "-Infinity", "\"\"",       "\" 東京 \"", "\"\\ud83c\\udfc5\\\\\"",
    "\"},{\"",   "\"} {\"",    "\"],[\"",    "[{\"a\":1},{\"a\":2},\n{\"a\":3}]",
    "[[1],[2]]", "\"\\ud83c\""};
static const char *const FAULTS[] = {"01", "\"\xE9\"", "1}", "[", "\""};

static void add_row(Chance *chance, const Shape *shape, bool has_faults, Buffer *out) {
  static const char *const KEYS[] = {"a", "b", "c", "\\u0061", "late"};
  buffer_add_byte(out, shape->has_arrays ? '[' : '{');
  for (size_t i = 0, count = below(chance, 4); i < count; i++) {
    if (i > 0) buffer_add_string(out, one_in(chance, 4) ? ",\r\n" : ",");
    if (!shape->has_arrays) buffer_format(out, "\"%s\":", one_in(chance, 4) ? ONE_OF(chance, KEYS) : KEYS[i]);
    buffer_format(out, one_in(chance, 9) ? "{\"x\":%s}" : "%s",
                  has_faults && one_in(chance, 100) ? ONE_OF(chance, FAULTS) : ONE_OF(chance, VALUES));
  }
  buffer_add_byte(out, shape->has_arrays ? ']' : '}');
}

/* The first row is so long that the rest come after the header and the survey, and so on all threads. */
static Buffer draw_json(Chance *chance, const Shape *shape) {
  Buffer json = {0};
  buffer_add_string(&json, shape->start);
  buffer_add_string(&json, shape->has_arrays ? "[1,2,\"é" : "{\"a\":1,\"b\":2,\"c\":\"é");
  buffer_repeat(&json, 'x', 1 << 20);
  buffer_add_string(&json, shape->has_arrays ? "\"]" : "\"}");
  bool has_faults = one_in(chance, 3);
  for (size_t row = 0; row < 400; row++) {
    buffer_add_string(&json, shape->between);
    add_row(chance, shape, has_faults && row > 100, &json);
  }
  buffer_add_string(&json, shape->end);
  return json;
}

static void cuts_and_threads_change_nothing(void **state) {
  (void)state;
  Chance chance = {20261230};
  size_t refused = 0;
  for (size_t round = 0; round < 4 * COUNT_OF(SHAPES); round++) {
    Buffer json = draw_json(&chance, &SHAPES[round % COUNT_OF(SHAPES)]);
    Setup setup = {.wanted = {"a", "b"}, .only_wanted = true, .options.chunk_bytes = json.size + 1};
    Outcome whole = read_input(buffer_text(&json), setup);
    refused += whole.status != PODIUM_OK;
    Expected expected = {.header = buffer_string(&whole.header), .rows = buffer_string(&whole.rows)};
    if (whole.status != PODIUM_OK) expected = (Expected){.error = buffer_string(&whole.errors)};
    for (setup.threads = 1; setup.threads <= 7; setup.threads += 3) {
      setup.options.chunk_bytes = 20 + below(&chance, 300);
      expect_bytes(buffer_text(&json), setup, expected);
    }
    outcome_free(&whole);
    buffer_free(&json);
  }
  assert_in_range(refused, 4, 2 * COUNT_OF(SHAPES));
}

static void every_cut_in_a_token_is_mended(void **state) {
  (void)state;
  for (size_t bytes = 1; bytes < 80; bytes++)
    expect("[[\"a\",\"\\u0062\"],\r\n[-1.5e+3,\"\\ud83c\\udfc5é🏅\"],\r[false,-Infinity],[null,NaN]]\r",
           (Setup){.options.chunk_bytes = bytes},
           (Expected){.header = "1:a|b", .rows = "2:-1.5e+3|🏅é🏅 3:false|"});
}

static void a_late_first_row_makes_all_its_columns(void **state) {
  (void)state;
  Buffer json = {0};
  buffer_add_string(&json, "{}");
  buffer_repeat(&json, ' ', 1 << 20);
  buffer_format(&json, "{\"a\":1,%*s\"b\":2}", 1 << 20, "");
  expect_bytes(buffer_text(&json), (Setup){0}, (Expected){.header = "1:a|b", .rows = "1:1|2"});
  buffer_free(&json);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cuts_and_threads_change_nothing),
      cmocka_unit_test(every_cut_in_a_token_is_mended),
      cmocka_unit_test(a_late_first_row_makes_all_its_columns),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
