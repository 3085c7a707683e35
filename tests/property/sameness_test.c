/* What must not change the result: whether rows are streamed or kept, how many threads read them, and their
 * order. */
#include "one_thread.h"
#include "rulebooks.h"

enum { SMALL_TRIALS = 3000, LARGE_TRIALS = 12, LARGE_ROWS = 25000, SHUFFLES = 300 };

/* The standings with their reasons and warnings, or else the kind of error: its wording may spell a name as
 * its row does, or as the entry was first spelled. Returns whether there were standings. */
static bool print_outcome(Job job, Buffer *out) {
  Run run = run_job(job);
  podium_output *output = podium_output_new("json", collect, out, NULL);
  bool has_standings = run.standings && !is_refused(run);
  out->size = 0;
  if (has_standings)
    assert_true(podium_write_standings(run.standings, output, NULL));
  else
    buffer_format(out, "status %d", is_refused(run) ? PODIUM_TIE_REFUSED : podium_error_status(run.error));
  podium_output_free(output);
  run_free(run);
  return has_standings;
}

static bool expect_same_outcome(Trial *trial, Job job, Job other) {
  bool has_standings = print_outcome(job, &trial->expected);
  (void)print_outcome(other, &trial->actual);
  expect_same(other, buffer_string(&trial->actual), buffer_string(&trial->expected));
  return has_standings;
}

static bool expect_same_when_kept(Trial *trial, Job job) {
  Job kept = job;
  kept.keeps_rows = true;
  return expect_same_outcome(trial, job, kept);
}

static void kept_rows_give_what_streamed_rows_do(void **state) {
  skip_under_thread_sanitizer();
  Trial *trial = *state;
  size_t ranked = 0;
  for (size_t i = 0; i < SMALL_TRIALS; i++) {
    const char *rules = i % 4 == 0 ? "entry name\n@x\nroster t = \"t\" on name\nrank by @k\n@x"
                                   : "@o\nlookup t = \"t\" on name\nrank by @k\n@x\n@x";
    ranked += expect_same_when_kept(trial, draw_job(trial, rules, 1 + below(&trial->chance, 10), 5));
  }
  assert_in_range(ranked, SMALL_TRIALS / 2, SMALL_TRIALS * 9 / 10);
}

/* These sheets fill many batches, and under `top` most of their rows are dropped on the way. */
static void so_do_large_sheets_on_several_threads(void **state) {
  static const char *const RULES[] = {
      "entry name per row\ntreat \"DNF\" as blank\nrank by a + b\nthen lowest round * a\nthen alphabetical "
      "name\ntop 5",
      "contest heat\nentry name per row\nrank by lowest number(a)\nthen row\nexclude if round = 1\ntop 3",
      "@o\ntreat \"DNF\" as blank\nlookup t = \"t\" on name\nrank by @k\nthen @k\nthen lowest min(row)\ntop "
      "20"};
  Trial *trial = *state;
  size_t ranked = 0;
  for (size_t i = 0; i < LARGE_TRIALS; i++) {
    Job job = draw_job(trial, RULES[size_min(i % 6, 2)], LARGE_ROWS, 300);
    job.workers = "3";
    ranked += expect_same_when_kept(trial, job);
  }
  assert_true(ranked > LARGE_TRIALS / 2);
}

/* Tries the rules on random sheets, and expects standings from enough of them. */
static void try_often(Trial *trial, const char *pattern, size_t trials, size_t rows, size_t fewest) {
  skip_under_thread_sanitizer();
  size_t ranked = 0;
  for (size_t i = 0; i < trials; i++)
    ranked += expect_same_when_kept(trial, draw_job(trial, pattern, 1 + below(&trial->chance, rows), 5));
  assert_in_range(ranked, fewest, trials);
}

static void so_do_prizes(void **state) {
  try_often(*state, "@o\nlookup t = \"t\" on name\nrank by @k\n@x\n@p", 800, 10, 300);
}

static void so_do_ballots_and_ratings(void **state) {
  try_often(*state, "lookup t = \"t\" on name\n@m\n@x", 800, 10, 300);
}

/* Each of these gives standings on any sheet, so that none of them goes untried. */
static void one_thread_gives_what_several_do(void **state) {
  static const char *const RULES[] = {
      "entry name\nstack a..b as column, mark\nsplit club on \"t\"\nonce per column, club keep last by "
      "round\nrank by sum(row)\nshow last(mark), count() per column",
      "entry name per row\nrank by part(a, 1)\nthen sqrt(mod(row, 97))\ntop 5\nprize \"P\" top 1% per heat "
      "pays 3, 2\nprize \"Q\" by row\none prize each",
      "entry name\nlet best = max(part(a, 1)) per round\nrank by sum(place(best then count() per round, "
      "\"dense\"))\nshow stdev(row), sum(ln(round)), place()",
      "contest heat\nentry name\njudge voter = mod(row, 501)\nunranked last\nrank by schulze(part(a, "
      "1))\nthen copeland(lowest round)",
      "entry name\njudge voter = floor(row / 4)\nrank by runoff(lowest round, 2)\nthen alphabetical name",
      "entry side = name vs heat\nlet r = mod(row * round, 3) / 2\nrank by elo(r vs (1 - r) by round, "
      "16)\nthen bradley_terry(r vs (1 - r))"};
  Trial *trial = *state;
  for (size_t i = 0; i < COUNT_OF(RULES); i++) {
    Job job = draw_job(trial, RULES[i], LARGE_ROWS, 40);
    Job shared = job;
    shared.workers = "3";
    assert_true(expect_same_outcome(trial, job, shared));
    shared.keeps_rows = true;
    (void)print_outcome(shared, &trial->actual);
    expect_same(shared, buffer_string(&trial->actual), buffer_string(&trial->expected));
  }
}

/* An audit keeps every row as its cells: it has no ids, drops no beaten row and sums no middles. */
static void expect_same_in_every_way(Trial *trial, const char *rules, size_t rows, size_t names) {
  Job job = draw_job(trial, rules, rows, names);
  job.workers = "3";
  assert_true(expect_same_when_kept(trial, job));
}

#define LENIENT "let x = part(a, 1)\nlet y = row / if(row > 9000, 8, 1) - 700 * round\n"

static void lists_that_keep_only_their_ends_give_the_same(void **state) {
  static const char *const RULES[] = {
      LENIENT "entry name\nrank by mean(trim(x, 1))\nshow min(trim(x, 2)), count(drop_largest(x, 3))",
      LENIENT "entry name\nrank by sum(drop_smallest(y, 2))\nshow max(trim(y, 1)), median(largest(y, 4))",
      LENIENT "contest heat\nentry name\nlet m = mean(trim(x, y, 1)) per round\nrank by sum(m)\n"
              "exclude if min(smallest(y, 2)) < -2000",
      LENIENT "entry name\nrank by sum(trim(y, 1))\nshow median(trim(y, 1)), sum(trim(y / 3, 0))"};
  for (size_t i = 0; i < COUNT_OF(RULES); i++) expect_same_in_every_way(*state, RULES[i], LARGE_ROWS, 12);
}

static void so_do_keys_that_are_kept_as_ids(void **state) {
  static const char *const RULES[] = {
      LENIENT "entry name\nrank by sum(place(lowest x per heat))\nshow sum(y - overall(min(y) per name))",
      LENIENT "contest heat\nentry name\njudge round\nrank by mean(zscore(y))\nshow first(club)",
      LENIENT "entry name\nlet best = max(x) per heat, round\nrank by sum(best)\n"
              "show count(distinct(club)), count(distinct(a)), sum(distinct(x))"};
  for (size_t i = 0; i < COUNT_OF(RULES); i++) expect_same_in_every_way(*state, RULES[i], LARGE_ROWS, 900);
}

/* There are rows enough for threads to drop those that are beaten on the way. */
static void so_do_rows_that_once_leaves_out(void **state) {
  static const char *const RULES[] = {
      LENIENT "entry name\nonce per heat, round keep last\nrank by sum(y)\nshow last(club)",
      LENIENT "contest heat\nentry name\nonce per round keep first by mod(row, 101)\nrank by sum(y)"};
  for (size_t i = 0; i < COUNT_OF(RULES); i++) expect_same_in_every_way(*state, RULES[i], 150000, 2000);
}

static void expect_same_on_threads(Trial *trial, const char *rules, size_t rows) {
  Job job = draw_job(trial, rules, rows, 40);
  Job shared = job;
  shared.workers = "3";
  assert_true(expect_same_outcome(trial, job, shared));
}

static void threads_share_the_totals_of_kept_rows(void **state) {
  expect_same_on_threads(*state,
                         "entry name\nlet gap = row - overall(min(row) per round)\nrank by mean(gap)\n"
                         "show min(gap), sum(gap * 1e13), max(if(round > 1, gap))",
                         400000);
}

static void namesakes_that_are_displayed_apart_keep_their_order(void **state) {
  expect_same_on_threads(*state, "entry name per row\nrank by round\ndisplay join(name, club)", 130000);
}

/* Floating point cannot hold the shifted marks, so their scores are worked out exactly. In the first sheet
 * they fall on halves of the last place, as 1/128 does. */
static void a_zscore_is_rounded_as_exact_arithmetic_does(void **state) {
  skip_under_thread_sanitizer();
  static const char RULES[] = "entry name\njudge round\nlet x = part(a, 1) / 10 + 0.7\nrank by count()\n"
                              "check zscore(x) = zscore(x + 1e30)";
  static const char HALVES[] = "name,round,a\nn0,1,299\nn1,1,301\nn2,1,179\nn3,1,421\nn4,1,294\n"
                               "n5,1,306\nn6,1,299\nn7,1,301\nn8,1,57\nn9,1,543\n";
  Trial *trial = *state;
  assert_true(print_outcome((Job){RULES, HALVES, .table = NULL}, &trial->actual));
  for (size_t i = 0; i < 40; i++) assert_true(print_outcome(draw_job(trial, RULES, 100, 5), &trial->actual));
}

enum { PANEL_ROWS = 40 };

static const char *print_panel(Buffer *out, size_t (*marks)[4]) {
  out->size = 0;
  buffer_add_string(out, "name,judge,round,mark\n");
  for (size_t i = 0; i < PANEL_ROWS; i++)
    buffer_format(out, "n%zu,j%zu,%zu,%zu.%zu\n", marks[i][0], marks[i][1], marks[i][2], marks[i][3] / 10,
                  marks[i][3] % 10);
  return buffer_string(out);
}

static void the_order_of_rows_has_no_say(void **state) {
  skip_under_thread_sanitizer();
  static const char *const RULES[] = {
      "judge judge\nrank by mean(calibrate(mark))\nshow sum(calibrate(mark, 0.01)), max(calibrate(mark / 7, "
      "128))",
      "judge judge\nrank by round(mean(zscore(mark)))\nthen countback(mark by round)",
      "let best = max(mark) per round\nrank by floor(mean(largest(best, 2)))\nthen lowest "
      "countback(place(mark per judge))",
      "entry side = name vs judge\nlet won = (mark > 5) vs (mark < 5)\nrank by count(won)\nthen among tied "
      "repeat count(won)",
      "rank by median(distinct(round))\nthen sum(mark - overall(mean(mark) per judge))\nties average\ntop 4",
      "judge judge\nunranked ignored\nrank by schulze(mark)\nthen copeland(lowest round)\nprize \"P\" top "
      "30% pays 5, 3",
      "judge judge\nrank by runoff(mark)\nthen alphabetical name",
      "rank by sum(sqrt(mark))\nthen stdev(mark)\nshow product(1 + round), mean(ln(1 + mark))"};
  Trial *trial = *state;
  Chance *chance = &trial->chance;
  for (size_t i = 0; i < SHUFFLES; i++) {
    size_t marks[PANEL_ROWS][4];
    size_t shuffled[PANEL_ROWS][4] = {0};
    size_t limits[] = {2 + below(chance, 15), 0, 3, 100};
    size_t judges = 2 + below(chance, 8);
    for (size_t row = 0; row < PANEL_ROWS; row++) {
      for (size_t k = 0; k < COUNT_OF(limits); k++)
        marks[row][k] = k == 1 ? row % judges : below(chance, limits[k]);
      size_t other = below(chance, row + 1);
      memmove(shuffled[row], shuffled[other], sizeof *marks);
      memcpy(shuffled[other], marks[row], sizeof *marks);
    }
    const char *rules = RULES[i % COUNT_OF(RULES)];
    assert_true(expect_same_outcome(trial, (Job){rules, print_panel(&trial->sheet, marks), .table = NULL},
                                    (Job){rules, print_panel(&trial->rules, shuffled), .table = NULL}));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(kept_rows_give_what_streamed_rows_do, set_up, tear_down),
      cmocka_unit_test_setup_teardown(so_do_large_sheets_on_several_threads, set_up, tear_down),
      cmocka_unit_test_setup_teardown(so_do_prizes, set_up, tear_down),
      cmocka_unit_test_setup_teardown(so_do_ballots_and_ratings, set_up, tear_down),
      cmocka_unit_test_setup_teardown(one_thread_gives_what_several_do, set_up, tear_down),
      cmocka_unit_test_setup_teardown(lists_that_keep_only_their_ends_give_the_same, set_up, tear_down),
      cmocka_unit_test_setup_teardown(so_do_keys_that_are_kept_as_ids, set_up, tear_down),
      cmocka_unit_test_setup_teardown(so_do_rows_that_once_leaves_out, set_up, tear_down),
      cmocka_unit_test_setup_teardown(threads_share_the_totals_of_kept_rows, set_up, tear_down),
      cmocka_unit_test_setup_teardown(namesakes_that_are_displayed_apart_keep_their_order, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_zscore_is_rounded_as_exact_arithmetic_does, set_up, tear_down),
      cmocka_unit_test_setup_teardown(the_order_of_rows_has_no_say, set_up, tear_down),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
