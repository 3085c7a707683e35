/* Partial tallies, snapshots and plans. tests/property/parts_test.c holds them to one tally's results. */
#include "run.h"

typedef struct {
  char bytes[1 << 17];
  size_t size;
} Saved;

static bool collect(void *context, const char *bytes, size_t size) {
  Saved *saved = context;
  assert_true(size < sizeof saved->bytes - saved->size);
  memcpy(saved->bytes + saved->size, bytes, size);
  saved->size += size;
  return true;
}

static bool open_table(void *table, const char *name, const char *file, podium_input **input) {
  (void)name;
  *input = podium_input_new_buffer(file, table, strlen(table));
  return true;
}

typedef struct {
  const char *rules, *part, *sheet, *table, *shards;
  size_t shard;
} Reading;

static Saved *save_part(Reading reading) {
  static Saved saved;
  void *state = NULL;
  assert_int_equal(run_new(&state), 0);
  Run *run = start(&state, reading.rules);
  set(run, "part", reading.part);
  if (reading.shards) set(run, "shards", reading.shards);
  if (reading.table) podium_tally_on_table(run->tally, open_table, (void *)reading.table);
  read_text(run, reading.sheet);
  saved.size = 0;
  assert_worked(run, podium_tally_save(run->tally, reading.shard, collect, &saved, run->error));
  (void)run_free(&state);
  return &saved;
}

static bool merge(Run *run, const Saved *saved) {
  return podium_tally_merge(run->tally, saved->bytes, saved->size, run->error);
}

static void assert_cell(const podium_standings *standings, size_t row, size_t column, const char *expected) {
  char *cell = podium_standings_cell(standings, row, column, PODIUM_EXACT, NULL);
  assert_string_equal(cell, expected);
  free(cell);
}

static const char THIRDS[] = "rank by sum(n / 3)";
static const char SHEET[] = "name,n\nAda,1\nBen,2\n";

static void a_part_counts_once(void **state) {
  Run *run = start(state, THIRDS);
  assert_worked(run, merge(run, save_part((Reading){THIRDS, "2", .sheet = "name,n\nADA,2\n"})));
  const Saved *first = save_part((Reading){THIRDS, "1", .sheet = SHEET});
  assert_worked(run, merge(run, first));
  assert_failed(run, merge(run, first), PODIUM_BAD_REQUEST, "same-part");
  assert_worked(run, try_finish(run));
  assert_cell(run->standings, 0, 1, "Ada");
  assert_cell(run->standings, 0, 2, "1");
  assert_cell(run->standings, 1, 2, "2/3");
}

static void a_tally_does_not_merge_the_part_that_it_reads(void **state) {
  Run *run = start(state, THIRDS);
  set(run, "part", "1");
  assert_worked(run, merge(run, save_part((Reading){THIRDS, "1", .sheet = SHEET})));
  read_text(run, SHEET);
  assert_failed(run, try_finish(run), PODIUM_BAD_REQUEST, "same-part");
}

static void rows_need_a_place_among_the_parts(void **state) {
  Run *run = start(state, THIRDS);
  assert_worked(run, merge(run, save_part((Reading){THIRDS, "1", .sheet = SHEET})));
  assert_failed(run, podium_tally_read(run->tally, input_of(SHEET), run->error), PODIUM_BAD_REQUEST,
                "bad-request");
}

static void other_rules_are_refused(void **state) {
  Run *run = start(state, THIRDS);
  assert_failed(run, merge(run, save_part((Reading){"rank by sum(n / 4)", "1", .sheet = SHEET})),
                PODIUM_BAD_REQUEST, "other-rules");
}

static void so_are_other_lookups(void **state) {
  static const char RULES[] = "lookup t = \"t\" on name\nrank by sum(n * t.weight)";
  static const char TABLE[] = "name,weight\nAda,1\nBen,2\n";
  Run *run = start(state, RULES);
  podium_tally_on_table(run->tally, open_table, "name,weight\nAda,1\nBen,4\n");
  assert_worked(run, merge(run, save_part((Reading){RULES, "1", SHEET, .table = TABLE})));
  assert_failed(run,
                merge(run, save_part((Reading){RULES, "2", SHEET, .table = "name,weight\nAda,1\nBen,3\n"})),
                PODIUM_BAD_REQUEST, "other-lookups");
  assert_failed(run, try_finish(run), PODIUM_BAD_REQUEST, "other-lookups");
}

static void so_are_other_columns(void **state) {
  static const char RULES[] = "rank by sum(a..c)";
  Run *run = start(state, RULES);
  assert_worked(run, merge(run, save_part((Reading){RULES, "1", .sheet = "name,a,b,c\nAda,1,2,3\n"})));
  assert_failed(run, merge(run, save_part((Reading){RULES, "2", .sheet = "name,a,c,b\nAda,1,2,3\n"})),
                PODIUM_BAD_REQUEST, "other-plan");
}

static void columns_are_matched_by_name(void **state) {
  static const char RULES[] = "entry name\nrank by sum(a - b)";
  Run *run = start(state, RULES);
  assert_worked(run, merge(run, save_part((Reading){RULES, "1", .sheet = "name,a,b\nAda,5,1\n"})));
  assert_worked(run, merge(run, save_part((Reading){RULES, "2", .sheet = "B,note,A,Name\n1,,3,Ada\n"})));
  assert_worked(run, try_finish(run));
  assert_cell(run->standings, 0, 2, "6");
}

static void marks_out_of_two_numbers_are_refused(void **state) {
  Run *run = start(state, THIRDS);
  assert_worked(run, merge(run, save_part((Reading){THIRDS, "1", .sheet = "name,n\nAda,4 / 5\n"})));
  assert_worked(run, merge(run, save_part((Reading){THIRDS, "2", .sheet = "name,n\nBen,6 / 10\n"})));
  assert_failed(run, try_finish(run), PODIUM_BAD_DATA, "not-a-number");
}

static void damage_is_refused(void **state) {
  Run *run = start(state, THIRDS);
  Saved *saved = save_part((Reading){THIRDS, "1", .sheet = SHEET});
  for (size_t at = 0; at < saved->size; at++) {
    assert_failed(run, podium_tally_merge(run->tally, saved->bytes, at, run->error), PODIUM_BAD_DATA,
                  "damaged-partial");
    saved->bytes[at] ^= 1;
    assert_false(merge(run, saved));
    saved->bytes[at] ^= 1;
  }
  assert_worked(run, merge(run, saved));
}

static void another_version_is_refused(void **state) {
  Run *run = start(state, THIRDS);
  Saved *saved = save_part((Reading){THIRDS, "1", .sheet = SHEET});
  char *version = memmem(saved->bytes, saved->size, podium_version(), strlen(podium_version()));
  assert_non_null(version);
  *version = '0';
  assert_failed(run, merge(run, saved), PODIUM_BAD_REQUEST, "other-version");
}

static const char MEDIAN[] = "rank by median(n)";

static void every_shard_is_needed(void **state) {
  Run *run = start(state, MEDIAN);
  Saved scores = {.size = 0};
  assert_worked(run, merge(run, save_part((Reading){MEDIAN, "1", SHEET, .shards = "2", .shard = 1})));
  assert_failed(run, merge(run, save_part((Reading){MEDIAN, "2", SHEET, .shards = "2", .shard = 0})),
                PODIUM_BAD_REQUEST, "other-shard");
  assert_failed(run, podium_tally_snapshot(run->tally, run->error), PODIUM_BAD_REQUEST, "other-shard");
  assert_worked(run, podium_tally_save_scores(run->tally, collect, &scores, run->error));
  podium_tally_free(run->tally);
  run->tally = podium_tally_new(run->rules, NULL);
  assert_worked(run, merge(run, &scores));
  assert_failed(run, merge(run, &scores), PODIUM_BAD_REQUEST, "same-part");
  assert_failed(run, try_finish(run), PODIUM_BAD_REQUEST, "other-shard");
}

static void expect_snapshots(void **state, const char *rules, const char *first, const char *last) {
  Run *run = start(state, rules);
  set(run, "part", "1");
  assert_failed(run, podium_tally_snapshot(run->tally, run->error), PODIUM_BAD_DATA, "nothing-to-rank");
  add_row(run, "name", "n");
  add_row(run, "Ada", "1");
  podium_standings *early = podium_tally_snapshot(run->tally, run->error);
  assert_worked(run, early);
  add_row(run, "Ada", "5");
  assert_worked(run, try_finish(run));
  assert_cell(early, 0, 2, first);
  assert_cell(run->standings, 0, 2, last);
  podium_standings_free(early);
}

static void a_tally_goes_on_after_a_snapshot(void **state) { expect_snapshots(state, THIRDS, "1/3", "2"); }
static void so_does_one_that_keeps_its_rows(void **state) { expect_snapshots(state, MEDIAN, "1", "3"); }

/* Past a small sheet, no row travels. */
static void a_part_that_merges_does_not_grow_with_its_rows(void **state) {
  Run *run = start(state, "let best = max(n) per n\nrank by sum(best)");
  Saved saved = {.size = 0};
  set(run, "part", "1");
  add_row(run, "name", "n");
  for (size_t i = 0; i < 200000; i++) add_row(run, i % 2 ? "Ada" : "Ben", i % 3 ? "1" : "2");
  assert_worked(run, podium_tally_save(run->tally, 0, collect, &saved, run->error));
  assert_in_range(saved.size, 1, 500);
}

static void the_plan_says_how_the_work_is_shared(void **state) {
  static const struct {
    const char *rules;
    podium_sharing sharing;
  } CASES[] = {{"rank by mean(n)\nshow place(), overall(max(n))", PODIUM_MERGE},
               {"entry name per row\nrank by n\ntop 3", PODIUM_MERGE},
               {"rank by median(n) / overall(max(median(n)))\nprize \"P\"", PODIUM_BY_ENTRY},
               {"once per judge keep last\nrank by sum(n)", PODIUM_BY_ENTRY},
               {"judge judge\nrank by mean(zscore(n))", PODIUM_BY_CONTEST},
               {"contest heat\njudge judge\nrank by runoff(n)", PODIUM_BY_CONTEST},
               {"entry side = name vs judge\nrank by count()\nthen among tied sum(n)", PODIUM_BY_CONTEST},
               {"where row > 1\nrank by sum(n)", PODIUM_WHOLE},
               {"rank by countback(n)", PODIUM_WHOLE}};
  for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
    Run *run = start(state, CASES[i].rules);
    podium_plan *plan = podium_tally_plan(run->tally, input_of("name,heat,judge,note,n\n"), run->error);
    assert_worked(run, plan);
    assert_int_equal(plan->sharing, CASES[i].sharing);
    assert_int_equal(plan->reason[0] != '\0', plan->sharing >= PODIUM_BY_CONTEST);
    assert_string_equal(plan->columns[0], "name");
    assert_string_equal(plan->columns[plan->column_count - 1], "n");
    for (size_t c = 0; c < plan->column_count; c++) assert_string_not_equal(plan->columns[c], "note");
    podium_plan_free(plan);
    (void)run_free(state);
    assert_int_equal(run_new(state), 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_part_counts_once),
      TEST(a_tally_does_not_merge_the_part_that_it_reads),
      TEST(rows_need_a_place_among_the_parts),
      TEST(other_rules_are_refused),
      TEST(so_are_other_lookups),
      TEST(so_are_other_columns),
      TEST(columns_are_matched_by_name),
      TEST(marks_out_of_two_numbers_are_refused),
      TEST(damage_is_refused),
      TEST(another_version_is_refused),
      TEST(every_shard_is_needed),
      TEST(a_tally_goes_on_after_a_snapshot),
      TEST(so_does_one_that_keeps_its_rows),
      TEST(a_part_that_merges_does_not_grow_with_its_rows),
      TEST(the_plan_says_how_the_work_is_shared),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
