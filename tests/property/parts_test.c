/* Any split of a sheet, merged in any order, gives the standings, warnings and errors of one tally. So does
 * dealing its rows into shards. */
#include "one_thread.h"
#include "rulebooks.h"

enum { MOST_PARTS = 5, TRIALS = 1600, LARGE_TRIALS = 32, PADDING_ROWS = 120001 };

typedef struct {
  Chance *chance;
  Job job;
  podium_rules *rules;
  podium_error *error;
  const char *explained; /* An entry, or NULL. */
  Buffer sheets[MOST_PARTS], saved[MOST_PARTS];
  size_t count;
} Split;

static void cut_sheet(Split *split, const char *padding) {
  const char *rows = strchr(split->job.sheet, '\n') + 1;
  const char *end = rows + strlen(rows);
  split->count = 1 + below(split->chance, MOST_PARTS);
  const char *at = rows;
  for (size_t part = 0; part < split->count; part++) {
    size_t left = split->count - part;
    const char *cut = left == 1 ? end : at + below(split->chance, 2 * (size_t)(end - at) / left);
    while (cut[-1] != '\n') cut++;
    buffer_add(&split->sheets[part], (Text){split->job.sheet, (size_t)(rows - split->job.sheet)});
    buffer_add(&split->sheets[part], (Text){at, (size_t)(cut - at)});
    at = cut;
  }
  buffer_add_string(&split->sheets[below(split->chance, split->count)], padding);
}

/* A padded key, a name that a lookup nearly has, or a totals row, in any part. */
static void add_slip(Split *split) {
  static const char *const ROWS[] = {"x,n1,West,01,1,1\n", "x,n 9,West,1,1,1\n",      "y,n2,,2,1,1\n",
                                     "x,Total,,,9,9\n",    "x,n1,West,1.2E+11,1,1\n", "x,,West,1,1,1\n"};
  buffer_add_string(&split->sheets[below(split->chance, split->count)], ONE_OF(split->chance, ROWS));
}

static void set_number(podium_tally *tally, const char *option, size_t value) {
  char text[32];
  (void)snprintf(text, sizeof text, "%zu", value);
  assert_true(podium_tally_set(tally, option, text, NULL));
}

static podium_tally *new_tally(const Split *split) {
  podium_tally *tally = podium_tally_new(split->rules, NULL);
  set_number(tally, "threads", 1 + below(split->chance, 3));
  if (split->explained) assert_true(podium_tally_set(tally, "explain", split->explained, NULL));
  podium_tally_on_table(tally, open_table, (void *)split->job.table);
  return tally;
}

static podium_input *input_of(const Split *split, size_t part) {
  char name[] = {(char)('a' + part), '\0'};
  return podium_input_new_buffer(name, split->sheets[part].bytes, split->sheets[part].size);
}

static bool merge(const Split *split, podium_tally *tally, const Buffer *saved) {
  return podium_tally_merge(tally, saved->bytes, saved->size, split->error);
}

/* Frees the tally. Says whether there were standings. */
static bool print_outcome(const Split *split, podium_tally *tally, bool ok, Buffer *out) {
  podium_standings *standings = ok ? podium_tally_finish(tally, split->error) : NULL;
  podium_tally_free(tally);
  podium_output *output = podium_output_new("json", collect, out, NULL);
  out->size = 0;
  if (standings) assert_true(podium_write_standings(standings, output, NULL));
  if (!standings || (split->explained &&
                     !podium_write_explanation(standings, split->explained, NULL, output, split->error)))
    buffer_format(out, "status %d: %s", podium_error_status(split->error),
                  podium_error_message(split->error));
  podium_output_free(output);
  podium_standings_free(standings);
  return standings;
}

static bool tally_whole(const Split *split, Buffer *out) {
  podium_tally *tally = new_tally(split);
  bool ok = true;
  for (size_t part = 0; ok && part < split->count; part++)
    ok = podium_tally_read(tally, input_of(split, part), split->error);
  return print_outcome(split, tally, ok, out);
}

static podium_tally *read_part(const Split *split, size_t part, size_t shards, bool *ok) {
  podium_tally *tally = new_tally(split);
  set_number(tally, "part", 3 * part + 1);
  if (shards > 0) set_number(tally, "shards", shards);
  *ok = *ok && podium_tally_read(tally, input_of(split, part), split->error);
  return tally;
}

/* Some that are saved are merged and saved again, until the tally that has read one part merges what is left.
 */
static void tally_in_a_tree(Split *split, Buffer *out) {
  Buffer *saved = split->saved;
  size_t own = below(split->chance, split->count + 1);
  size_t count = 0;
  bool ok = true;
  for (size_t part = 0; part < split->count; part++) {
    if (part == own) continue;
    podium_tally *tally = read_part(split, part, 0, &ok);
    size_t place = below(split->chance, count + 1);
    Buffer moved = saved[place];
    saved[place] = saved[count];
    saved[count++] = moved;
    ok = ok && podium_tally_save(tally, 0, collect, &saved[place], split->error);
    podium_tally_free(tally);
  }
  for (; ok && count > 1 && !one_in(split->chance, 3); count--) {
    podium_tally *tally = new_tally(split);
    Buffer *other = &saved[below(split->chance, count - 1)];
    ok = merge(split, tally, &saved[count - 1]) && merge(split, tally, other);
    other->size = 0;
    ok = ok && podium_tally_save(tally, 0, collect, other, split->error);
    podium_tally_free(tally);
  }
  podium_tally *tally = own < split->count ? read_part(split, own, 0, &ok) : new_tally(split);
  for (size_t i = 0; ok && i < count; i++) {
    ok = merge(split, tally, &saved[i]);
    if (ok && one_in(split->chance, 4)) podium_standings_free(podium_tally_snapshot(tally, NULL));
  }
  (void)print_outcome(split, tally, ok, out);
}

/* False where the rules can have no shards. */
static bool tally_in_shards(Split *split, Buffer *out) {
  size_t shards = 1 + below(split->chance, 4);
  podium_tally *parts[MOST_PARTS];
  podium_tally *last = new_tally(split);
  Buffer *saved = split->saved;
  bool ok = true;
  for (size_t part = 0; part < split->count; part++) parts[part] = read_part(split, part, shards, &ok);
  bool has_shards = ok || strcmp(podium_error_diagnostic(split->error, 0)->code, "other-shard") != 0;
  for (size_t shard = shards; ok && shard-- > 0;) {
    podium_tally *worker = new_tally(split);
    for (size_t i = 0; ok && i < split->count; i++) {
      saved->size = 0;
      ok = podium_tally_save(parts[(i + shard) % split->count], shard, collect, saved, split->error) &&
           merge(split, worker, saved);
    }
    saved->size = 0;
    ok = ok && podium_tally_save_scores(worker, collect, saved, split->error) && merge(split, last, saved);
    podium_tally_free(worker);
  }
  for (size_t part = 0; part < split->count; part++) podium_tally_free(parts[part]);
  (void)print_outcome(split, last, ok, out);
  return has_shards;
}

typedef struct {
  size_t ranked, dealt;
} Counts;

/* What follows from a first error may differ in shards, and so may the spelling of a name. But they must find
 * one of the same kind on the same line. */
static void expect_same_error(const Split *split, const podium_error *whole) {
  assert_int_equal(podium_error_status(split->error), podium_error_status(whole));
  const podium_diagnostic *ours = NULL;
  const podium_diagnostic *theirs = NULL;
  for (size_t i = 0; (ours = podium_error_diagnostic(whole, i)); i++)
    for (size_t k = 0; (theirs = podium_error_diagnostic(split->error, k)); k++)
      if (ours->line == theirs->line && strcmp(ours->file, theirs->file) == 0 &&
          strcmp(ours->code, theirs->code) == 0)
        return;
  expect_same(split->job, podium_error_message(split->error), podium_error_message(whole));
}

static void try_once(Trial *trial, Job job, const char *padding, Counts *counts) {
  Split split = {&trial->chance, job, podium_rules_new(NULL), podium_error_new(), .count = 0};
  split.explained = one_in(split.chance, 8) ? "n1" : NULL;
  if (podium_rules_add(split.rules, "rules", job.rules, strlen(job.rules), NULL) &&
      (one_in(split.chance, 4) || podium_rules_add(split.rules, "allowed", ALLOWED, strlen(ALLOWED), NULL)) &&
      podium_rules_compile(split.rules, NULL)) {
    cut_sheet(&split, padding);
    if (one_in(split.chance, 3)) add_slip(&split);
    bool has_standings = tally_whole(&split, &trial->expected);
    counts->ranked += has_standings;
    podium_error *whole = split.error;
    split.error = podium_error_new();
    tally_in_a_tree(&split, &trial->actual);
    expect_same(job, buffer_string(&trial->actual), buffer_string(&trial->expected));
    if (tally_in_shards(&split, &trial->actual)) {
      counts->dealt += has_standings;
      if (has_standings)
        expect_same(job, buffer_string(&trial->actual), buffer_string(&trial->expected));
      else
        expect_same_error(&split, whole);
    }
    podium_error_free(whole);
  }
  for (size_t part = 0; part < MOST_PARTS; part++) {
    buffer_free(&split.sheets[part]);
    buffer_free(&split.saved[part]);
  }
  podium_rules_free(split.rules);
  podium_error_free(split.error);
}

#define TABLED "lookup t = \"t\" on name\n"
#define LISTED "roster t = \"t\" on name\n"

static const char *const PATTERNS[] = {
    (TABLED "@o\nrank by @k\n@x\n@x"),
    (TABLED "@o\nrank by @k\n@x\n@p"),
    (LISTED "entry name\nrank by @k\n@x\n@x"),
    (LISTED "contest heat\nentry name\nrank by @k\n@x"),
    (TABLED "@m\n@x"),
    (TABLED "contest heat\nentry side = name vs club\nrank by count(a > 1)\n"
            "then among tied repeat sum(a vs b), max(@r)\nthen @k\nthen among tied count(@c)\nshow @e"),
    (TABLED "@o\nrank by sum(@a)\nshow last(@a), overall(max(@a) per heat)\n@x"),
    (TABLED "contest heat\nentry name\nlet m = mean(@a) per club\nrank by max(m)\n@x")};

static void parts_give_what_one_tally_does(void **state) {
  Trial *trial = *state;
  Counts counts = {0};
  for (size_t i = 0; i < TRIALS; i++)
    try_once(trial, draw_job(trial, PATTERNS[i % COUNT_OF(PATTERNS)], 1 + below(&trial->chance, 20), 5), "",
             &counts);
  assert_in_range(counts.ranked, TRIALS / 3, TRIALS * 9 / 10);
  assert_true(counts.dealt > TRIALS / 8);
}

/* The doubts about a large sheet go by its notes, and not by a second look at its rows. */
static void so_do_those_of_a_large_sheet(void **state) {
  skip_under_thread_sanitizer();
  Trial *trial = *state;
  Counts counts = {0};
  Buffer padding = {0};
  Buffer pattern = {0};
  for (size_t i = 0; i < PADDING_ROWS; i++) buffer_add_string(&padding, "z,n0,W,1,1,1\n");
  for (size_t i = 0; i < LARGE_TRIALS; i++) {
    pattern.size = 0;
    buffer_format(&pattern, "where heat != \"z\"\n%s", PATTERNS[i % COUNT_OF(PATTERNS)]);
    try_once(trial, draw_job(trial, buffer_string(&pattern), 1 + below(&trial->chance, 20), 5),
             buffer_string(&padding), &counts);
  }
  assert_true(counts.ranked > LARGE_TRIALS / 3);
  buffer_free(&padding);
  buffer_free(&pattern);
}

/* Each part fills several threads' chunks, or has entries enough to be pruned, or sums that are long. */
static void so_do_parts_that_threads_share(void **state) {
  static const char *const RULES[] = {
      ("entry name\nlet best = max(part(a, 1)) per club, round\nrank by sum(best)\n"
       "show last(club), overall(count())\nallow blank-key"),
      "contest heat\nentry name per row\nrank by part(a, 1) + round\nthen alphabetical name\ntop 3",
      ("entry name\nrank by sum(round / (1 + number(match(name, \"([0-9]+)\")) + part(b, 1)))\n"
       "show sum(sqrt(round))"),
      ("contest heat\nentry name\nlet x = round / (1 + mod(row, 997))\nlet share = sum(x) per round\n"
       "rank by sum(share / overall(sum(x)))\ntop 5"),
      "entry name\nonce per heat, round keep last\nrank by median(part(a, 1))\nthen mean(trim(round, 1))"};
  Trial *trial = *state;
  Counts counts = {0};
  for (size_t i = 0; i < COUNT_OF(RULES); i++)
    try_once(trial, draw_job(trial, RULES[i], 150000, 300), "", &counts);
  assert_int_equal(counts.ranked, COUNT_OF(RULES));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(parts_give_what_one_tally_does, set_up, tear_down),
      cmocka_unit_test_setup_teardown(so_do_those_of_a_large_sheet, set_up, tear_down),
      cmocka_unit_test_setup_teardown(so_do_parts_that_threads_share, set_up, tear_down),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
