#include "read/json/json.h"

#include "unit/read/records_support.h"

static void expect(const char *json, const char *expected) {
  expect_records(json_open, text_of(json), NULL, expected);
}

/* Empties the buffer. */
static void expect_built(Buffer *json, const char *expected) {
  expect(buffer_string(json), expected);
  buffer_free(json);
}

static void objects_become_rows(void **state) {
  (void)state;
  expect("[\n{\"a\": \" x \", \"b\": 8.10},\n\n{\"c\": true,\n\"a\": null}, {\"b\": -1E+400}]\n",
         "2: a|b|c\n2: x|=8.10\n4: ||true\n5: |=-1E+400\n");
  expect("{\"a\": 1}\r\n\r\n{\"a\": false}\r{\"a\": 3}", "1: a\n1: =1\n3: false\n4: =3\n");
  expect("{\"m\": {\"x\": 1, \"y\": {\"z\": 2}, \"w\": 3}, \"n\": 4}",
         "1: m.x|m.y.z|m.w|n\n1: =1|=2|=3|=4\n");
  expect("{\"\\u00e9\": \"\\ud83c\\udfc5 \\\\ud800\"}", "1: é\n1: 🏅 \\ud800\n");
  expect("[]", "");
}

static void what_is_not_one_value_is_an_error_cell(void **state) {
  (void)state;
  expect("{\"a\": [1, {\"b\": [2]}], \"c\": 3}", "1: a|c\n1: !a JSON array|=3\n");
  expect("{\"a\": null, \"a\": 2}\n{\"a\": 3}", "1: a\n1: !a key that is repeated in its object\n2: =3\n");
  expect("{\"a.b\": 1, \"a\": {\"b\": 2}}", "...1: !a key that is repeated");
  expect("{\"a\": {\"b\": 2}}\n{\"a\": 1}", "1: a.b|a\n1: =2|!a JSON object\n2: |=1\n");
}

static void arrays_are_rows_under_the_first(void **state) {
  (void)state;
  expect("[[\"a\", \" b\"],\n[1, \"x\"],\n[[2], {\"c\": 3}],\n[4]]",
         "1: a|b|b.c\n1: |\n2: =1|x\n3: !a JSON array|!a JSON object|=3\n4: =4\n");
  expect("[[\"a\", \"b\"], [1, 2]]\n[[\"b\", \"a\"], [3, 4]]", "...2: =4|=3\n");
}

static void rows_may_stand_under_a_key(void **state) {
  (void)state;
  expect("{\"n\": 2, \"tags\": [1, [2]], \"errors\": [],\n\"in\": {\"data\": [{\"a\": 1, \"b\": "
         "[{}]},\n{\"a\": 2}]}, \"m\": {}}\n",
         "2: a|b\n2: =1|!a JSON array\n3: =2\n");
  expect("{\"a\": 1, \"tags\": []}", "1: a|tags\n1: =1|!a JSON array\n");
  expect("{\"data\": [{\"a\": 1}]}\n{\"data\": 2}", "1: data\n1: !a JSON array\n2: =2\n");

  /* The look for lists ends within this one. */
  Buffer json = {0};
  for (size_t is_followed = 0; is_followed <= 1; is_followed++) {
    buffer_add_string(&json, "{\"data\": [");
    for (size_t i = 0; i < 20; i++) buffer_format(&json, "{\"a\": %zu}%*s,", i, 1 << 20, "");
    buffer_add_string(&json, is_followed ? "{}]}\n{\"a\": 1}\n" : "{}], \"more\": [{\"b\": 1}]}\n");
    expect_built(&json, is_followed ? "...in:2: a second object follows" : "...1: =19\n1: \n");
  }
}

/* Rows of changing length bring every byte of each word to the edge of a chunk. */
static void nan_and_infinity_are_blank(void **state) {
  (void)state;
  expect("{\"a\": NaN, \"b\": -Infinity, \"c\": \"\\\"NaN\", \"Infinity\": Infinity}",
         "1: a|b|c|Infinity\n1: ||\"NaN|\n");
  expect("{\"a\": NaNa}", "...not valid JSON");
  Buffer json = {0};
  Buffer expected = {0};
  buffer_add_string(&expected, "1: a|b\n");
  for (int row = 1; row <= 200000; row++) {
    bool is_odd = row / 9000 % 2;
    buffer_format(&json, "%c{\"a\":%*s%s,\"b\":\"\\\\\\\" %s\"}", row > 1 ? ',' : '[', row % 7, "",
                  is_odd ? "-Infinity" : "null", is_odd ? "NaN" : "x");
    buffer_format(&expected, "1: |\\\" %s\n", is_odd ? "NaN" : "x");
  }
  buffer_add_byte(&json, ']');
  expect_built(&json, buffer_string(&expected));
  buffer_free(&expected);
}

static void bad_json_names_its_line(void **state) {
  (void)state;
  expect("{\"a\": 1}\n{\"a\": 01}", "...status 1 in:2: this is not valid JSON");
  expect("[{\"a\": 1},\n2]", "...in:2: this is not an object");
  expect("[[1, 2]]", "...in:1: the first array should name the columns");
  expect("[[\"a\"],\n[1, 2]]", "...in:2: this array is longer than the first");
  expect("{\"a\": 1}\n\"open", "...cut short");
  static const char *const HALVES[] = {"\\ud800", "\\ud800x", "\\udc00", "\\ud800\\u0041", "\\ud800\\ud800"};
  static const char *const BAD_BYTES[] = {"\xE9", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"};
  Buffer json = {0};
  for (size_t i = 0; i < COUNT_OF(HALVES); i++) {
    buffer_format(&json, "\n{\"a\": \"%s\"}", HALVES[i]);
    expect_built(&json, "2: a\n2: !text with half a surrogate pair\n");
  }
  for (size_t i = 0; i < 2 * COUNT_OF(BAD_BYTES); i++) {
    buffer_format(&json, i % 2 ? "\n{\"a\": \"%s\"}" : "\n{\"%s\": 1}", BAD_BYTES[i / 2]);
    expect_built(&json, "...in:2: this text is not UTF-8");
  }
}

static void every_cut_is_an_error(void **state) {
  (void)state;
  static const char *const WHOLE[] = {"[{\"a\": 12, \"b\": {\"c\": \"\\u00e9\"}}, {\"a\": true}]",
                                      "{\"a\": 12}"};
  for (size_t i = 0; i < COUNT_OF(WHOLE); i++)
    for (size_t size = 1; size < strlen(WHOLE[i]); size++)
      expect_records(json_open, (Text){WHOLE[i], size}, NULL, "...cut short");
}

/* Rows of changing length bring every byte of a row to the edge of a chunk. */
static void a_long_file_reads_across_chunks(void **state) {
  (void)state;
  Buffer json = {0};
  Buffer expected = {0};
  buffer_add_string(&expected, "1: n|t.x\n");
  for (int row = 1; row <= 100000; row++) {
    buffer_format(&json, "{\"n\":%d,%*s\"t\":{\"x\":\"\\\\\\ud83c\\udfc5é\"}%s}\r\n", row, row % 7, "",
                  row > 90000 ? ",\"late\":1" : "");
    buffer_format(&expected, "%d: =%d|\\🏅é\n", row, row);
  }
  expect_built(&json, buffer_string(&expected));
  buffer_free(&expected);
}

static void only_good_json_is_read(void **state) {
  (void)state;
  static const char *const BAD[] = {
      "01",     "-01",     "1.",          ".5",          "-",          "+1",     "1e",       "1e+",
      "1.e2",   "1.5.2",   "0x1",         "--1",         "nul",        "truer",  "False",    "Inf",
      "'a'",    "",        "1,",          "1 2",         "1:",         "[1,]",   "[,1]",     "[1 2]",
      "[1}",    "{1: 2}",  "{\"a\"}",     "{\"a\" 1}",   "{\"a\": 1]", "{,}",    "{NaN: 1}", "\"\t\"",
      "\"\n\"", "\"\\q\"", "\"\\u12g4\"", "\"\\u12\"  ", "/**/1",      "\u00A01"};
  Buffer json = {0};
  for (size_t i = 0; i < 2 * COUNT_OF(BAD); i++) {
    buffer_format(&json, i % 2 ? "\n{\"a\": %s}" : "\n{\"a\": [{\"passed over\": %s}]}", BAD[i / 2]);
    expect_built(&json, "...in:2: this is not valid JSON");
  }
  expect("{\"a\"\n:\t-0.0e-0 "
         ",\"b\":123456789012345678901234567890,\"c\":\"x\\\"\\\\\\/\\b\\f\\n\\r\\t\\u0041\\u20Acx\x7F\"}",
         "1: a|b|c\n1: =-0.0e-0|=123456789012345678901234567890|x\"\\/\b\f\n\r\tA€x\x7F\n");
}

/* They differ only past their first bytes, in their length, or in their parent. */
static void like_keys_stay_apart(void **state) {
  (void)state;
  Buffer json = {0};
  Buffer expected = {0};
  for (int row = 1; row <= 40; row++) {
    buffer_format(&expected, "%d: ", row);
    for (int i = 0; i < 3000; i++) {
      int key = (i + 7 * row - 7) % 3000;
      buffer_format(&json, "%c\"%0*d\":{\"x\":%d}", i ? ',' : '{', 4 + key % 30, key / 30, key);
      buffer_format(&expected, "%s=%d", i ? "|" : "", i);
    }
    buffer_add_string(&json, "}\n");
    buffer_add_byte(&expected, '\n');
  }
  Buffer got = read_records(json_open, buffer_text(&json), NULL);
  assert_string_equal(strchr(buffer_string(&got), '\n') + 1, buffer_string(&expected));
  buffer_free(&got);
  buffer_free(&json);
  buffer_free(&expected);
}

static void limits_are_named(void **state) {
  (void)state;
  Buffer json = {0};
  for (size_t arrays = 199; arrays <= 200; arrays++) {
    buffer_add_string(&json, "{\"a\":[0,");
    buffer_repeat(&json, '[', arrays - 1);
    buffer_repeat(&json, ']', arrays);
    buffer_add_string(&json, "}");
    expect_built(&json, arrays < 200 ? "1: a\n1: !a JSON array\n" : "...more than 200 deep");
  }
  for (int keys = COLUMNS_LIMIT; keys <= COLUMNS_LIMIT + 1; keys++) {
    for (int i = 0; i < keys; i++) buffer_format(&json, "%c\"%d\":%d", i ? ',' : '{', i, i);
    buffer_add_string(&json, "}");
    expect_built(&json, keys == COLUMNS_LIMIT ? "...|=16383\n" : "...more than 16,384");
  }
  for (size_t more = 0; more <= 1; more++) {
    buffer_add_string(&json, "{\"a\":\"");
    buffer_repeat(&json, 'x', ROW_BYTES_LIMIT - strlen("{'a':'','b':1}") + more);
    buffer_add_string(&json, "\",\"b\":1}");
    expect_built(&json, more ? "...in:1: this object is larger than 16 MiB" : "...xx|=1\n");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(objects_become_rows),
      cmocka_unit_test(what_is_not_one_value_is_an_error_cell),
      cmocka_unit_test(arrays_are_rows_under_the_first),
      cmocka_unit_test(rows_may_stand_under_a_key),
      cmocka_unit_test(nan_and_infinity_are_blank),
      cmocka_unit_test(bad_json_names_its_line),
      cmocka_unit_test(every_cut_is_an_error),
      cmocka_unit_test(a_long_file_reads_across_chunks),
      cmocka_unit_test(only_good_json_is_read),
      cmocka_unit_test(like_keys_stay_apart),
      cmocka_unit_test(limits_are_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
