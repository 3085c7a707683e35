/* Output, warnings and errors are the same bytes for any number of threads, wherever the input is cut, and
 * with or without vector instructions. */
#include "doubts/doubts.h"
#include "write/writer.h"

#include <inttypes.h>
#include <setjmp.h>

#include <cmocka.h>

typedef struct {
  size_t threads, chunk_bytes;
  bool portable;
} Way;

typedef struct {
  size_t rows, entries;
  unsigned odd_in_1000,
      bad_in_1000; /* Cells that draw a warning or leave the fast path; cells that are errors. */
} Recipe;

static uint64_t below(uint64_t *state, uint64_t limit) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (*state >> 33) % limit;
}

static const char *pick(uint64_t *state, const char *const *options, size_t count) {
  return options[below(state, count)];
}

static void add_score(Buffer *sheet, uint64_t *state, Recipe recipe) {
  static const char *const ODD[] = {
      "",   "N/A", "1e25", "0.000000000001", "40%", "\"$1,200.50\"", "€3", "1:02.5", "9223372036854775807",
      " 7 "};
  static const char *const BAD[] = {"seven", "(4)", "8..5", "1,2"};
  uint64_t draw = below(state, 1000);
  if (draw < recipe.bad_in_1000)
    buffer_add_string(sheet, pick(state, BAD, COUNT_OF(BAD)));
  else if (draw < recipe.bad_in_1000 + recipe.odd_in_1000)
    buffer_add_string(sheet, pick(state, ODD, COUNT_OF(ODD)));
  else
    buffer_format(sheet, "%s%" PRIu64 "%s", draw % 7 == 0 ? "-" : "", below(state, 9),
                  draw % 3 == 0 ? ".25" : "");
}

static void make_sheet(Buffer *sheet, Recipe recipe) {
  static const char *const NAMES[] = {"Ash", "Émile", "東京", "12\"\" pizza, large",
                                      "A name that is too long to stand in a key"};
  static const char *const RESPELLED[] = {"ASH", "E\xCC\x81mile", "\xC2\xA0東京", "12\"\"  Pizza, large",
                                          "a name that is too long to stand in a key"};
  static const char *const NOTES[] = {"", "5\" wide", "\"two\r\nlines\"", "\"\"\"é\"\"\""};
  uint64_t state = recipe.rows;
  buffer_add_string(sheet, "week,name,note,score,effort\r\n");
  for (size_t row = 0; row < recipe.rows; row++) {
    uint64_t entry = below(&state, recipe.entries);
    bool is_odd = below(&state, 1000) < recipe.odd_in_1000;
    buffer_format(sheet, "%c%" PRIu64 ",\"%s %" PRIu64 "\",%s,", is_odd ? 'w' : 'W', below(&state, 3),
                  (is_odd ? RESPELLED : NAMES)[entry % COUNT_OF(NAMES)], entry,
                  pick(&state, NOTES, COUNT_OF(NOTES)));
    add_score(sheet, &state, recipe);
    buffer_format(sheet, ",%" PRIu64 "%s",
                  below(&state, 1000) < recipe.bad_in_1000 ? 0 : 1 + below(&state, 6),
                  row % 5 == 0 ? "\n" : "\r\n");
  }
  buffer_add_string(sheet, ",Total,,99,1");
  assert_false(sheet->failed);
}

static bool collect(void *context, const char *bytes, size_t size) {
  buffer_add(context, (Text){bytes, size});
  return true;
}

static podium_status run(const Rules *rules, Text sheet, Way way, Buffer *out) {
  Tally tally = {.rules = rules,
                 .options = {.sheet = {.chunk_bytes = way.chunk_bytes, .portable_scanner = way.portable},
                             .threads = way.threads,
                             .prune = ranking_prune}};
  Standings standings = {0};
  bool ok = tally_read(&tally, (Source){.fd = -1, .bytes = sheet}, "sheet.csv") && tally_finish(&tally) &&
            standings_make(&standings, &tally, false) && doubts_check(&tally, &standings);
  tally_collect_diagnostics(&tally);
  podium_status status = diagnostics_status(&tally.diagnostics);
  assert_int_equal(ok, status == PODIUM_OK);
  if (ok) assert_true(write_csv(&standings, &(Destination){.write = collect, .context = out, .why = true}));
  for (size_t i = 0; ok && i < tally.diagnostics.warning_count; i++)
    diagnostic_print(&tally.diagnostics.warnings[i], "warning: ", out);
  diagnostics_print_errors(&tally.diagnostics, out);
  standings_free(&standings);
  tally_free(&tally);
  return status;
}

/* The sheets are untidy on purpose. Rules that have an `allow` of their own go without this one. */
static const char ALLOWED[] = "allow totals-row, blank-contest, mixed-percent, mixed-currencies, time-units, "
                              "too-few-to-trim, unequal-counts, zero-time";

static void expect_one_result(const char *text, Text sheet, const Way *ways, size_t way_count,
                              podium_status status) {
  Rules rules;
  Diagnostics diagnostics = {0};
  assert_true(
      rules_init(&rules) && rules_add(&rules, "rules", text_of(text), false, &diagnostics) &&
      rules_add(&rules, "allowed", text_of(strstr(text, "allow") ? "" : ALLOWED), false, &diagnostics) &&
      rules_compile(&rules, &diagnostics));
  Buffer expected = {0};
  if (run(&rules, sheet, (Way){1, 0, true}, &expected) != status)
    fail_msg("%s\ngave %.300s", text, buffer_string(&expected));
  for (size_t i = 0; i < way_count; i++) {
    Buffer got = {0};
    (void)run(&rules, sheet, ways[i], &got);
    size_t same = 0;
    while (same < size_min(got.size, expected.size) && got.bytes[same] == expected.bytes[same]) same++;
    size_t from = same - size_min(same, 100);
    if (same < size_max(got.size, expected.size))
      fail_msg("%s\nway %zu gave\n%.300s\ninstead of\n%.300s", text, i, buffer_string(&got) + from,
               buffer_string(&expected) + from);
    buffer_free(&got);
  }
  buffer_free(&expected);
  rules_free(&rules);
}

static const char *const RULES[] = {
    "entry name\nrank by sum(score)\nthen max(score)\nthen count()\nshow min(score), sum(score / effort)",
    "contest week\nentry name\nrank by mean(score)\nthen lowest min(row)\nshow first(note), last(score by "
    "effort)\ntop 2",
    "entry name\nrank by median(score)\nthen countback(effort)\nshow mean(trim(score, 2)), "
    "count(distinct(week))",
    "entry name\nexclude if count() < 3\ncheck effort > 0\nrank by lowest sum(score / effort where effort != "
    "2)\nshow place(max(score))",
    "contest week\nentry name per row\nrank by score * effort\nthen alphabetical note\ntop 3",
    "entry name per row\nalphabet bytes\nrank by lowest score / effort\nshow row",
    "entry name per row\nalphabet bytes\nrank by number(score)\nthen 1 / effort\nties average\ntop 5",
    "contest week\nentry name\nlet best = max(score)\nrank by count(score = best)\nthen sum(place(score per "
    "effort))",
};

static void try_all_rules(Recipe recipe, const Way *ways, size_t way_count) {
  Buffer sheet = {0};
  make_sheet(&sheet, recipe);
  for (size_t i = 0; i < COUNT_OF(RULES); i++)
    expect_one_result(RULES[i], buffer_text(&sheet), ways, way_count,
                      recipe.bad_in_1000 > 0 ? PODIUM_BAD_DATA : PODIUM_OK);
  buffer_free(&sheet);
}

static const Way TINY_CUTS[] = {{1, 0, false}, {2, 1, false}, {3, 7, true}, {4, 61, false}, {7, 333, false}};

static void tiny_batches_give_the_same_standings(void **state) {
  (void)state;
  try_all_rules((Recipe){600, 40, 60, 0}, TINY_CUTS, COUNT_OF(TINY_CUTS));
}

static void tiny_batches_give_the_same_errors(void **state) {
  (void)state;
  try_all_rules((Recipe){600, 40, 60, 90}, TINY_CUTS, COUNT_OF(TINY_CUTS));
}

/* Enough rows for the sort, the merge, the pruning and the writing to be shared out too. */
static void many_entries_give_the_same_standings(void **state) {
  (void)state;
  static const Way WAYS[] = {{3, 20000, false}};
  try_all_rules((Recipe){50000, 60000, 1, 0}, WAYS, COUNT_OF(WAYS));
}

/* Plain names and numbers, which take the quick ways through the merge and the search for respellings. */
static void many_plain_entries_do_too(void **state) {
  (void)state;
  static const Way WAYS[] = {{2, 20000, false}};
  Buffer sheet = {0};
  uint64_t seed = 1;
  buffer_add_string(&sheet, "week,name,score\n");
  for (size_t row = 0; row < 140000; row++) {
    uint64_t entry = below(&seed, 100000);
    buffer_format(&sheet, "%" PRIu64 ",Team %" PRIu64 ",%" PRIu64 "\n", entry % 999, entry, below(&seed, 9));
  }
  expect_one_result("contest week\nentry name\nrank by mean(score)\nthen max(score)", buffer_text(&sheet),
                    WAYS, COUNT_OF(WAYS), PODIUM_OK);
  buffer_free(&sheet);
}

static void texts_that_are_level_keep_the_order_of_their_rows(void **state) {
  (void)state;
  Buffer sheet = {0};
  uint64_t seed = 1;
  buffer_add_string(&sheet, "name,note\n");
  for (size_t row = 0; row < 20000; row++)
    buffer_add_string(&sheet, below(&seed, 2) ? "A,é\n" : "A,e\xCC\x81\n");
  expect_one_result("entry name per row\nrank by 1\nthen alphabetical note", buffer_text(&sheet),
                    &(Way){4, 333, false}, 1, PODIUM_OK);
  buffer_free(&sheet);
}

static void stops_are_reported_alike(void **state) {
  (void)state;
  static const char *const DOUBTFUL[] = {
      "allow blank-cells\nentry name\nrank by sum(score)",
      "allow totals-row\nentry name\nrank by sum(score)",
      "allow totals-row, mixed-percent\nentry name\nexclude if count() > 4\nrank by sum(score)",
      "allow totals-row\nentry name\nrank by sum(score + effort)",
      "allow totals-row\nentry name per row\nrank by score\ntop 3",
  };
  Buffer sheet = {0};
  make_sheet(&sheet, (Recipe){400, 150, 200, 0});
  for (size_t i = 0; i < COUNT_OF(DOUBTFUL); i++)
    expect_one_result(DOUBTFUL[i], buffer_text(&sheet), TINY_CUTS, COUNT_OF(TINY_CUTS), PODIUM_BAD_DATA);
  buffer_free(&sheet);
}

/* One thread has 80,000 groups, and two have more between them than a small sheet has rows. */
static void a_padded_key_stops_any_number_of_threads(void **state) {
  (void)state;
  static const Way WAYS[] = {{2, 0, false}, {4, 0, false}};
  Buffer sheet = {0};
  buffer_add_string(&sheet, "name,round,score\ne1,3.0,9\n");
  for (int row = 0; row < 320000; row++) buffer_format(&sheet, "e%d,%d,1\n", row / 8 % 10000, row % 8);
  expect_one_result("entry name\nlet best = max(score) per round\nrank by sum(best)", buffer_text(&sheet),
                    WAYS, COUNT_OF(WAYS), PODIUM_BAD_DATA);
  buffer_free(&sheet);
}

static void a_column_with_two_values_is_reported_alike(void **state) {
  (void)state;
  Buffer sheet = {0};
  make_sheet(&sheet, (Recipe){400, 150, 60, 0});
  expect_one_result("entry name\nrank by effort\nshow week", buffer_text(&sheet), TINY_CUTS,
                    COUNT_OF(TINY_CUTS), PODIUM_BAD_DATA);
  buffer_free(&sheet);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tiny_batches_give_the_same_standings),
      cmocka_unit_test(tiny_batches_give_the_same_errors),
      cmocka_unit_test(many_entries_give_the_same_standings),
      cmocka_unit_test(many_plain_entries_do_too),
      cmocka_unit_test(stops_are_reported_alike),
      cmocka_unit_test(a_padded_key_stops_any_number_of_threads),
      cmocka_unit_test(texts_that_are_level_keep_the_order_of_their_rows),
      cmocka_unit_test(a_column_with_two_values_is_reported_alike),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
