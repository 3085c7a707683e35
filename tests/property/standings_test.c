/* The engine against naive.h, on small random contests that are full of ties. Here entries are compared pair
 * by pair, and a place is a count of those ahead. */
#include "naive.h"
#include "running.h"

enum { SEED = 20260401, TRIALS = 3000, MOST_CRITERIA = 5, CONTESTS = 2 };

typedef enum { BY_NAME, BY_ROW, BY_SIDE, FORMS } Form;
typedef enum { SHARE, DENSE, TIES_LAST, AVERAGE, REFUSE, TIE_WAYS } TieWay;

typedef struct {
  Chance chance;
  Heap heap;
  Form form;
  Row lines[MOST_LINES];
  size_t line_count;
  Criterion criteria[MOST_CRITERIA];
  size_t criterion_count;
  size_t block_start, block_end; /* The criteria of `among tied`. */
  bool repeats, excludes;
  TieWay ties;
  size_t top;
  Buffer rules, sheet, expected, actual;
  size_t parted_among_tied, parted_on_repeat, refusals; /* To show that the trials reach that far. */
} Trial;

/* ---- Drawing a contest ---- */

static Value draw_mark(Trial *trial, bool is_wild) {
  /* The cell, and then its value as GMP reads it. */
  static const char *const MARKS[][2] = {
      {"1", "1"},
      {"2", "2"},
      {"0", "0"},
      {"2.0", "2"},
      {"0.5", "1/2"},
      {"-1", "-1"},
      {"9223372036854775807", "9223372036854775807"},
      {"-922337203685477580.7", "-9223372036854775807/10"},
      {"1.0000000000000000001", "10000000000000000001/10000000000000000000"}};
  buffer_add_byte(&trial->sheet, ',');
  if (one_in(&trial->chance, 7)) return NULL;
  const char *const *mark =
      MARKS[below(&trial->chance, is_wild ? COUNT_OF(MARKS) : 2 + below(&trial->chance, 5))];
  buffer_add_string(&trial->sheet, mark[0]);
  mpq_ptr value = fresh(&trial->heap);
  assert_int_equal(mpq_set_str(value, mark[1], 10), 0);
  return value;
}

static void draw_sheet(Trial *trial) {
  Chance *chance = &trial->chance;
  size_t names = 2 + below(chance, MOST_NAMES - 1);
  size_t contests = one_in(chance, 3) ? CONTESTS : 1;
  bool is_wild = one_in(chance, 5);
  trial->line_count = 1 + size_max(below(chance, MOST_LINES), below(chance, MOST_LINES));
  buffer_add_string(&trial->sheet, "heat,home,away,round,a,b\n");
  for (size_t i = 0; i < trial->line_count; i++) {
    Row *line = &trial->lines[i];
    line->contest = i == 0 ? 0 : (int)below(chance, contests);
    line->name = (int)below(chance, names);
    line->rival = (int)(((size_t)line->name + 1 + below(chance, names - 1)) % names);
    line->entry = trial->form == BY_ROW ? (int)i : line->name;
    line->round = (int)below(chance, ROUNDS);
    buffer_format(&trial->sheet, "%d,%c,%c,%d", line->contest, 'A' + line->name, 'A' + line->rival,
                  line->round);
    line->x = line->a = draw_mark(trial, is_wild);
    line->y = line->b = draw_mark(trial, is_wild);
    buffer_add_byte(&trial->sheet, '\n');
  }
}

static Criterion draw_criterion(Chance *chance) {
  Criterion drawn = {.source = one_in(chance, 4) ? PLAIN : (Source)below(chance, SOURCES)};
  drawn.aggregate = (Aggregate)below(chance, AGGREGATES);
  drawn.lowest = one_in(chance, 2);
  drawn.by_round = drawn.aggregate >= COUNTBACK && one_in(chance, 2);
  drawn.n = below(chance, 4);
  if (drawn.aggregate < FIRST && !drawn.by_round && one_in(chance, 2))
    drawn.cut = (Cutting)below(chance, CUTS);
  if (drawn.aggregate != COUNTBACK && one_in(chance, 3)) drawn.outer = (Outer)below(chance, OUTERS);
  return drawn;
}

static void print_aggregate(Buffer *out, Criterion criterion) {
  static const char *const SOURCE[SOURCES] = {"x",
                                              "x / 3 + y",
                                              "x where y > 1",
                                              "a..b",
                                              "in_round",
                                              "place(lowest x per round)",
                                              "x - overall(max(x) per round)",
                                              "overall(sum(x) per rival = name)"};
  static const char *const CUT[CUTS] = {"",     "largest", "smallest", "drop_largest", "drop_smallest",
                                        "trim", "distinct"};
  static const char *const NAME[AGGREGATES] = {"sum",   "mean",      "median", "min", "max",
                                               "count", "countback", "first",  "last"};
  buffer_format(out, "%s(%s%s%s", NAME[criterion.aggregate], CUT[criterion.cut], criterion.cut ? "(" : "",
                SOURCE[criterion.source]);
  if (criterion.cut != UNCUT && criterion.cut != DISTINCT) buffer_format(out, ", %zu", criterion.n);
  buffer_format(out, "%s%s)", criterion.cut ? ")" : "", criterion.by_round ? " by round" : "");
}

static bool is_in_block(const Trial *trial, size_t i) {
  return trial->block_start <= i && i < trial->block_end;
}

static void print_criterion(Trial *trial, size_t i) {
  Buffer *out = &trial->rules;
  Criterion criterion = trial->criteria[i];
  if (i > 0 && is_in_block(trial, i) && i > trial->block_start)
    buffer_add_string(out, ",");
  else
    buffer_add_string(out, i == 0                   ? "\nrank by"
                           : !is_in_block(trial, i) ? "\nthen"
                           : trial->repeats         ? "\nthen among tied repeat"
                                                    : "\nthen among tied");
  buffer_add_string(out, criterion.lowest ? " lowest " : " ");
  if (criterion.outer == PLACE || criterion.outer == AVERAGE_PLACE) buffer_add_string(out, "place(");
  print_aggregate(out, criterion);
  if (criterion.outer == ABOVE_MEAN) {
    buffer_add_string(out, " - overall(mean(");
    print_aggregate(out, criterion);
  }
  static const char *const ENDS[OUTERS] = {"", ")", ", \"average\")", "))"};
  buffer_format(out, "%s as \"c%zu\"", ENDS[criterion.outer], i);
}

static void draw_rules(Trial *trial) {
  static const char *const OPENINGS[FORMS] = {
      "entry name = home\nlet rival = away\nlet x = a\nlet y = b",
      "entry name = home per row\nlet rival = away\nlet x = a\nlet y = b",
      "entry name = home vs away\nlet rival = away vs home\nlet x = a vs b\nlet y = b vs a"};
  static const char *const TIES[TIE_WAYS] = {"share", "dense", "last", "average", "refuse"};
  Chance *chance = &trial->chance;
  trial->criterion_count = 1 + below(chance, MOST_CRITERIA);
  trial->block_start = 1 + one_in(chance, 4);
  trial->block_end =
      trial->form == BY_SIDE && !one_in(chance, 5) ? trial->block_start + 1 + below(chance, 3) : 0;
  trial->repeats = !one_in(chance, 3);
  trial->excludes = one_in(chance, 4);
  trial->ties = (TieWay)below(chance, TIE_WAYS);
  trial->top = one_in(chance, 3) ? 1 + below(chance, 4) : 0;
  buffer_format(&trial->rules, "contest heat\n%s\nlet in_round = sum(x) per round\nties %s",
                OPENINGS[trial->form], TIES[trial->ties]);
  if (trial->top > 0) buffer_format(&trial->rules, "\ntop %zu", trial->top);
  if (trial->excludes) buffer_add_string(&trial->rules, "\nexclude if min(x) = 0");
  for (size_t i = 0; i < trial->criterion_count; i++) {
    trial->criteria[i] = draw_criterion(chance);
    /* Few entries differ in this, which leaves large ties for the block. */
    if (i == 0 && trial->block_end > 0 && !one_in(chance, 3))
      trial->criteria[i] = (Criterion){.source = RANGE, .cut = LARGEST, .n = 1, .aggregate = COUNT};
    print_criterion(trial, i);
  }
}

/* ---- The naive standings ---- */

typedef struct {
  Field field;
  uint32_t placed;
  int names[MOST_LINES];
  Pile results[MOST_CRITERIA][MOST_LINES];
  int order[MOST_LINES][MOST_LINES]; /* Negative where the first is ahead. */
  size_t decider[MOST_LINES][MOST_LINES];
} Contest;

static void add_row(Contest *contest, Row row, bool is_played) {
  contest->field.entries |= 1U << row.entry;
  contest->names[row.entry] = row.name;
  if (is_played) contest->field.rows[contest->field.row_count++] = row;
}

static void gather_contest(Trial *trial, int number, Contest *contest) {
  contest->field.heap = &trial->heap;
  for (const Row *line = trial->lines; line < trial->lines + trial->line_count; line++) {
    if (line->contest != number) continue;
    bool is_played = trial->form != BY_SIDE || line->a || line->b;
    add_row(contest, *line, is_played);
    if (trial->form == BY_SIDE)
      add_row(contest,
              (Row){number, line->rival, line->rival, line->name, line->round, line->b, line->a, line->a,
                    line->b},
              is_played);
  }
}

static bool has_place(const Trial *trial, const Contest *contest, int entry) {
  const Field *field = &contest->field;
  Criterion first = trial->criteria[0];
  Value least = aggregate(field->heap, gather_x(field, entry, ANY, ANY), MIN);
  bool is_absent = first.lowest && first.aggregate == SUM && first.outer == BARE &&
                   pile_of(field, entry, first).count == 0;
  return contest->results[0][entry].count > 0 && !is_absent &&
         !(trial->excludes && least && mpq_sgn(least) == 0);
}

/* Returns how many pairs it parted. */
static size_t part_pairs(const Trial *trial, Contest *contest, uint32_t entries, size_t criterion,
                         const Pile *results) {
  size_t parted = 0;
  for (int a = 0; a < MOST_LINES; a++) {
    for (int b = 0; b < MOST_LINES; b++) {
      if (!has_entry(entries, a) || !has_entry(entries, b) || contest->order[a][b] != 0) continue;
      contest->order[a][b] = compare_results(&results[a], &results[b], trial->criteria[criterion].lowest);
      contest->decider[a][b] = criterion;
      parted += contest->order[a][b] < 0;
    }
  }
  return parted;
}

/* The placed entries that are level with this one, itself included, or else those ahead of it. */
static uint32_t others_of(const Contest *contest, int entry, bool ahead) {
  uint32_t others = 0;
  for (int other = 0; other < MOST_LINES; other++)
    if (ahead ? contest->order[other][entry] < 0 : contest->order[other][entry] == 0) others |= 1U << other;
  return others & contest->placed;
}

static size_t size_of(uint32_t entries) { return (size_t)__builtin_popcount(entries); }
static bool leads(uint32_t entries, int entry) { return entries != 0 && __builtin_ctz(entries) == entry; }

static void apply_block(Trial *trial, Contest *contest, uint32_t entries, bool is_repeat) {
  uint32_t ties[MOST_LINES];
  for (int entry = 0; entry < MOST_LINES; entry++)
    ties[entry] = has_entry(entries, entry) ? others_of(contest, entry, false) : 0;
  for (int entry = 0; entry < MOST_LINES; entry++) {
    uint32_t tied = ties[entry];
    if (!leads(tied, entry) || size_of(tied) == 1 || (is_repeat && tied == entries)) continue;
    Field among = {.heap = &trial->heap, .entries = tied};
    for (const Row *row = contest->field.rows; row < contest->field.rows + contest->field.row_count; row++)
      if (has_entry(tied, row->entry) && has_entry(tied, row->rival)) among.rows[among.row_count++] = *row;
    for (size_t i = trial->block_start; i < size_min(trial->block_end, trial->criterion_count); i++) {
      evaluate(&among, trial->criteria[i], contest->results[i]);
      *(is_repeat ? &trial->parted_on_repeat : &trial->parted_among_tied) +=
          part_pairs(trial, contest, tied, i, contest->results[i]);
    }
    if (trial->repeats) apply_block(trial, contest, tied, true);
  }
}

static void rank_contest(Trial *trial, Contest *contest) {
  for (size_t i = 0; i < trial->criterion_count; i++) {
    if (is_in_block(trial, i)) {
      if (i == trial->block_start) apply_block(trial, contest, contest->placed, false);
      continue;
    }
    evaluate(&contest->field, trial->criteria[i], contest->results[i]);
    for (int entry = 0; i == 0 && entry < MOST_LINES; entry++)
      if (has_entry(contest->field.entries, entry) && has_place(trial, contest, entry))
        contest->placed |= 1U << entry;
    (void)part_pairs(trial, contest, contest->placed, i, contest->results[i]);
  }
}

static size_t count_ahead(const Contest *contest, int entry) {
  return has_entry(contest->placed, entry) ? size_of(others_of(contest, entry, true)) : MOST_LINES;
}

static void print_place(Trial *trial, const Contest *contest, int entry) {
  size_t first = count_ahead(contest, entry) + 1;
  size_t last = first + size_of(others_of(contest, entry, false)) - 1;
  size_t dense = 1;
  for (int other = 0; other < MOST_LINES; other++)
    dense +=
        has_entry(others_of(contest, entry, true), other) && leads(others_of(contest, other, false), other);
  size_t halves[TIE_WAYS] = {2 * first, 2 * dense, 2 * last, first + last, 2 * first};
  buffer_format(&trial->expected, "%zu%s", halves[trial->ties] / 2, halves[trial->ties] % 2 ? ".5" : "");
}

static void print_entry(Trial *trial, const Contest *contest, int number, int entry, int next) {
  Buffer *out = &trial->expected;
  buffer_format(out, "%d,", number);
  if (has_entry(contest->placed, entry)) print_place(trial, contest, entry);
  buffer_format(out, ",%c,", 'A' + contest->names[entry]);
  for (size_t i = 0; i < trial->criterion_count; i++) {
    if (is_in_block(trial, i) || trial->criteria[i].aggregate == COUNTBACK) continue;
    char value[400] = "";
    if (contest->results[i][entry].count > 0)
      gmp_snprintf(value, sizeof value, "%Qd", contest->results[i][entry].values[0]);
    buffer_format(out, "%s,", value);
  }
  size_t decider = contest->decider[entry][next];
  if (contest->order[entry][next] != 0)
    buffer_format(out, "c%zu%s", decider, is_in_block(trial, decider) ? " among tied" : "");
  buffer_add_string(out, ",\n");
}

static bool has_better_results(const Trial *trial, const Contest *contest, int a, int b) {
  int order = 0;
  for (size_t i = 0; order == 0 && i < trial->criterion_count; i++)
    order = compare_results(&contest->results[i][a], &contest->results[i][b], trial->criteria[i].lowest);
  return order < 0;
}

/* Adds an entry, after its namesakes unless they have no place and worse results. */
static void add_listed(const Trial *trial, const Contest *contest, int entry, int *listed, size_t *count) {
  size_t at = (*count)++;
  for (; at > 0 && !has_entry(contest->placed, listed[at - 1]) &&
         contest->names[listed[at - 1]] == contest->names[entry] &&
         has_better_results(trial, contest, entry, listed[at - 1]);
       at--)
    listed[at] = listed[at - 1];
  listed[at] = entry;
}

/* Returns whether a place that is printed is shared. */
static bool print_contest(Trial *trial, const Contest *contest, int number) {
  int listed[MOST_LINES];
  size_t count = 0;
  for (size_t ahead = 0; ahead <= MOST_LINES; ahead++)
    for (int name = 0; name < MOST_NAMES; name++)
      for (int entry = 0; entry < MOST_LINES; entry++)
        if (has_entry(contest->field.entries, entry) && contest->names[entry] == name &&
            count_ahead(contest, entry) == ahead)
          add_listed(trial, contest, entry, listed, &count);
  bool is_shared = false;
  for (size_t i = 0; i < count && (trial->top == 0 || count_ahead(contest, listed[i]) < trial->top); i++) {
    print_entry(trial, contest, number, listed[i], listed[size_min(i + 1, count - 1)]);
    is_shared |= has_entry(contest->placed, listed[i]) && size_of(others_of(contest, listed[i], false)) > 1;
  }
  return is_shared;
}

static void print_expected(Trial *trial) {
  bool is_shared = false;
  for (int number = 0; number < CONTESTS; number++) {
    Contest *contest = test_calloc(1, sizeof *contest);
    gather_contest(trial, number, contest);
    rank_contest(trial, contest);
    is_shared |= print_contest(trial, contest, number);
    test_free(contest);
  }
  if (!is_shared || trial->ties != REFUSE) return;
  trial->expected.size = 0;
  trial->refusals++;
  buffer_add_string(&trial->expected, "refused");
}

/* ---- The engine's ---- */

/* Every column but `why` and the countbacks. */
static void print_actual(Trial *trial, Run run) {
  Buffer *out = &trial->actual;
  out->size = 0;
  if (is_refused(run) || !run.standings) {
    buffer_add_string(out, is_refused(run) ? "refused" : podium_error_message(run.error));
    return;
  }
  for (size_t row = 0; row < podium_standings_row_count(run.standings); row++) {
    for (size_t column = 0; column + 1 < podium_standings_column_count(run.standings); column++) {
      const char *label = podium_standings_label(run.standings, column);
      if (label[0] == 'c' && trial->criteria[label[1] - '0'].aggregate == COUNTBACK) continue;
      char *cell = podium_standings_cell(run.standings, row, column,
                                         label[0] == 'c' ? PODIUM_EXACT : PODIUM_PRINTED, NULL);
      buffer_format(out, "%s,", cell);
      free(cell);
    }
    buffer_add_byte(out, '\n');
  }
}

static void standings_are_those_of_a_naive_evaluation(void **state) {
  (void)state;
  Trial trial = {.chance = {SEED}, .heap = {test_calloc(HEAP_SIZE, sizeof(mpq_t)), 0}};
  for (size_t i = 0; i < HEAP_SIZE; i++) mpq_init(trial.heap.values[i]);
  for (size_t i = 0; i < TRIALS; i++) {
    trial.heap.used = trial.rules.size = trial.sheet.size = trial.expected.size = 0;
    trial.form = one_in(&trial.chance, 3) ? BY_SIDE : (Form)below(&trial.chance, FORMS);
    draw_sheet(&trial);
    draw_rules(&trial);
    print_expected(&trial);
    for (int keeps_rows = 0; keeps_rows < 2; keeps_rows++) {
      Job job = {buffer_string(&trial.rules), buffer_string(&trial.sheet), .keeps_rows = keeps_rows};
      Run run = run_job(job);
      print_actual(&trial, run);
      run_free(run);
      expect_same(job, buffer_string(&trial.actual), buffer_string(&trial.expected));
    }
  }
  assert_true(trial.parted_among_tied > 1000 && trial.parted_on_repeat > 30 && trial.refusals > 30);
  for (size_t i = 0; i < HEAP_SIZE; i++) mpq_clear(trial.heap.values[i]);
  test_free(trial.heap.values);
  Buffer *buffers[] = {&trial.rules, &trial.sheet, &trial.expected, &trial.actual};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(standings_are_those_of_a_naive_evaluation)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
