/* When names are the same, how they are ordered, and how they are shown. */
#include "base/text/alphabet.h"
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "base/text/names.h"
#include "property/chance.h"

enum { SEED = 20260405 };

#define ACUTE "\u0301"
#define NO_BREAK "\u00A0"
#define FAMILY "👨\u200D👩\u200D👧"

static void expect_written(void (*write)(Buffer *, Text), const char *text, const char *expected) {
  Buffer out = {0};
  buffer_add_string(&out, "A  _");
  write(&out, text_of(text));
  assert_memory_equal(out.bytes, "A  _", 4);
  assert_string_equal(buffer_string(&out) + 4, expected);
  buffer_free(&out);
}

static void folding_drops_what_does_not_tell_names_apart(void **state) {
  (void)state;
  expect_written(text_add_composed, " Rene" ACUTE, " René");
  expect_written(text_add_tidy, NO_BREAK " Rene" ACUTE "  B\t", "René  B");
  expect_written(case_fold_key, " RENE" ACUTE NO_BREAK " Jean-Luc_2 ", "rené jean-luc_2");
  expect_written(case_fold_key, "Straße ΟΔΟΣ οδος", "strasse οδοσ οδοσ");
  expect_written(case_fold_key, " \t", "");
  expect_written(case_fold_name, "Home -_ Goals", "home goals");
  expect_written(case_fold_name, "Goals-", "goals ");
}

/* U+0390 grows most under folding, and this is past the size that is folded on the stack. */
static void long_names_fold_too(void **state) {
  (void)state;
  Buffer text = {0};
  Buffer expected = {0};
  for (size_t i = 0; i < 500; i++) {
    buffer_add_string(&text, "\u0390É");
    buffer_add_string(&expected, "\u0390é");
    expect_written(case_fold_key, buffer_string(&text), buffer_string(&expected));
  }
  buffer_free(&text);
  buffer_free(&expected);
}

static void the_quick_comparison_agrees_with_folding(void **state) {
  (void)state;
  static const char *const PIECES[] = {"e", "E", "é", ACUTE, " ", NO_BREAK, "s", "ß", "k", "\u212A"};
  Chance chance = {SEED};
  Buffer texts[2] = {0};
  Buffer keys[2] = {0};
  Buffer scratch = {0};
  size_t same = 0;
  for (size_t round = 0; round < 30000; round++) {
    for (size_t side = 0; side < 2; side++) {
      texts[side].size = keys[side].size = 0;
      for (size_t i = 1 + below(&chance, 3); i > 0; i--)
        buffer_add_string(&texts[side], ONE_OF(&chance, PIECES));
      case_fold_key(&keys[side], buffer_text(&texts[side]));
    }
    bool expected = text_equal(buffer_text(&keys[0]), buffer_text(&keys[1]));
    assert_int_equal(case_fold_same(&scratch, buffer_text(&texts[0]), buffer_text(&texts[1])), expected);
    same += expected;
  }
  assert_true(same > 500);
  for (size_t side = 0; side < 2; side++) buffer_free(&texts[side]), buffer_free(&keys[side]);
  buffer_free(&scratch);
}

static void an_exact_column_wins_over_loose_ones(void **state) {
  (void)state;
  const Text header[] = {text_of("Best Time"), text_of("best_time"), text_of(" Club "), text_of("x"),
                         text_of("x")};
  const Text asked[] = {text_of("best_time"), text_of("BEST-TIME"), text_of("club"), text_of("x"),
                        text_of("besttime")};
  static const NameMatch EXPECTED[] = {{NAME_FOUND, 1, 1},
                                       {NAME_UNCLEAR, 0, 1},
                                       {NAME_FOUND, 2, 2},
                                       {NAME_REPEATED, 3, 4},
                                       {NAME_MISSING, 0, 0}};
  Arena arena = {0};
  Names names;
  Names wanted;
  assert_true(names_init(&names, &arena, header, COUNT_OF(header)) &&
              names_init(&wanted, &arena, asked, COUNT_OF(asked)));
  for (size_t i = 0; i < COUNT_OF(asked); i++) {
    NameMatch match = names_find(&names, &wanted, i);
    assert_int_equal(match.verdict, EXPECTED[i].verdict);
    assert_int_equal(match.index, EXPECTED[i].index);
    assert_int_equal(match.other, EXPECTED[i].other);
  }
  arena_free(&arena);
}

static void the_nearest_name_takes_the_fewest_edits(void **state) {
  (void)state;
  assert_int_equal(names_distance(text_of("kitten"), text_of("sitting")), 3);
  assert_int_equal(names_distance(text_of("scroe"), text_of("SCORE")), 1);
  assert_int_equal(names_distance(text_of("Zoë"), text_of("Zoe")), 1);
  assert_int_equal(names_distance(text_of(""), text_of("abc")), 3);
  static const char *const OFFERS[] = {"mark", "judge", "", "bark"};
  for (size_t start = 0; start < COUNT_OF(OFFERS); start++) {
    Nearest near = {.wanted = text_of("park")};
    Nearest far = {.wanted = text_of("total")};
    for (size_t i = 0; i < COUNT_OF(OFFERS); i++) {
      nearest_offer(&near, text_of(OFFERS[(start + i) % COUNT_OF(OFFERS)]));
      nearest_offer(&far, text_of(OFFERS[(start + i) % COUNT_OF(OFFERS)]));
    }
    assert_true(text_equal(near.best, text_of("bark")) && nearest_is_close(&near));
    assert_false(nearest_is_close(&far));
  }
}

static void controls_are_made_visible(void **state) {
  (void)state;
  expect_written(display_add, "a\tb\r\n\x1B[0m\x7F\xC2\x9B", "a\\tb\\r\\n\\x1B[0m\\x7F\\x9B");
  const char reorders[] = {'\xE2', '\x80', '\xAE', 0};
  expect_written(display_add, reorders, "\\u202E");
  expect_written(display_add, "bad\xFF!", "bad\uFFFD!");
  assert_string_equal(quoted(text_of("a\nb")).text, "\"a\\nb\"");
}

static void a_long_excerpt_ends_on_a_whole_character(void **state) {
  (void)state;
  Buffer text = {0};
  for (size_t i = 0; i < 100; i++) buffer_add_string(&text, "語");
  Excerpt cut = quoted(buffer_text(&text));
  size_t size = strlen(cut.text);
  assert_string_equal(cut.text + size - strlen("語…\""), "語…\"");
  buffer_free(&text);
}

static void width_goes_by_grapheme(void **state) {
  (void)state;
  static const struct {
    const char *text;
    size_t width;
  } WIDTHS[] = {{"", 0},     {"Ada", 3}, {"e" ACUTE, 1}, {"ゆき", 4},
                {FAMILY, 2}, {"🇮🇸", 2},  {"❤\uFE0F", 2}, {"\u1112\u1161\u11AB", 2}};
  for (size_t i = 0; i < COUNT_OF(WIDTHS); i++)
    assert_int_equal(display_width(text_of(WIDTHS[i].text)), WIDTHS[i].width);
  Text name = text_of("e" ACUTE FAMILY "x");
  assert_true(text_equal(display_prefix(name, 2), text_of("e" ACUTE)));
  assert_true(text_equal(display_prefix(name, 3), text_of("e" ACUTE FAMILY)));
  assert_true(text_equal(display_prefix(text_of("Ada"), 2), text_of("Ad")));
}

static void expect_order(const char *locale, const char *expected) {
  static const char *const NAMES[] = {"", "Öst", "Long name 10", "Zoe", "Long name 9", "ada", "Long"};
  Alphabet alphabet = {0};
  if (locale) assert_int_equal(alphabet_open(&alphabet, text_of(locale)), ALPHABET_OK);
  Arena arena = {0};
  Cell cells[COUNT_OF(NAMES)];
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) cells[i] = cell_new(&arena, text_of(NAMES[i]), CELL_TYPED);
  SortKey key = alphabet_sort_key(&alphabet, cells, 1);
  Ordering ordering;
  assert_true(ordering_init(&ordering, COUNT_OF(NAMES), 1) && ordering_refine(&ordering, &key, 1));
  Buffer out = {0};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) buffer_format(&out, "%s/", NAMES[ordering.order[i]]);
  assert_string_equal(buffer_string(&out), expected);
  buffer_free(&out);
  ordering_free(&ordering);
  arena_free(&arena);
  alphabet_close(&alphabet);
}

static void each_alphabet_has_its_order_with_blanks_last(void **state) {
  (void)state;
  expect_order(NULL, "Long/Long name 10/Long name 9/Zoe/ada/Öst//");
  expect_order("und", "ada/Long/Long name 10/Long name 9/Öst/Zoe//");
  expect_order("sv_SE", "ada/Long/Long name 10/Long name 9/Zoe/Öst//");
  expect_order("en-u-kn", "ada/Long/Long name 9/Long name 10/Öst/Zoe//");
}

static void a_locale_is_known_or_refused(void **state) {
  (void)state;
  static const char *const KNOWN[] = {
      "is", "de", "nl", "pt-BR", "de-u-co-phonebk", "es-u-co-trad", "zh-u-co-pinyin"};
  static const char *const UNKNOWN[] = {"", "xx", "swedish", "en US", "en-u-co-phonebk"};
  Alphabet alphabet;
  for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
    assert_int_equal(alphabet_open(&alphabet, text_of(KNOWN[i])), ALPHABET_OK);
    alphabet_close(&alphabet);
  }
  for (size_t i = 0; i < COUNT_OF(UNKNOWN); i++)
    assert_int_equal(alphabet_open(&alphabet, text_of(UNKNOWN[i])), ALPHABET_UNKNOWN);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(folding_drops_what_does_not_tell_names_apart),
      cmocka_unit_test(long_names_fold_too),
      cmocka_unit_test(the_quick_comparison_agrees_with_folding),
      cmocka_unit_test(an_exact_column_wins_over_loose_ones),
      cmocka_unit_test(the_nearest_name_takes_the_fewest_edits),
      cmocka_unit_test(controls_are_made_visible),
      cmocka_unit_test(a_long_excerpt_ends_on_a_whole_character),
      cmocka_unit_test(width_goes_by_grapheme),
      cmocka_unit_test(each_alphabet_has_its_order_with_blanks_last),
      cmocka_unit_test(a_locale_is_known_or_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
