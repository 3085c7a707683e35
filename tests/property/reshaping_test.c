/* `stack`, `split` and `keep … by` against a naive evaluation, which writes out every row that they make. */
#include "comparing.h"
#include "marks.h"

enum { SEED = 20260405, TRIALS = 3000, MOST_LINES = 8, JUDGES = 3, MOST_ITEMS = 3, NAMES = 3 };

typedef enum { KEEP_ALL, KEEP_FIRST, KEEP_LAST, KEEPS } Keep;
typedef enum { BY_SHEET, BY_NUMBER, BY_DATE, BY_MARK, KEYS } Key;
typedef enum { PER_ENTRY, PER_JUDGE, PER_TAG, PERS } Per;

/* The order of these as numbers is not their order as text. */
static const char *const NUMBERS[] = {"-1", "2.5", "9", "10"};
static const char *const DATES[] = {"2025-12-31", "2026-01-02", "2026-01-02 09:30", "2026-10-01"};

typedef struct {
  int row, name, judge, mark, tag, first_cell, keys[KEYS];
} Row;

typedef struct {
  Chance chance;
  Papers papers;
  bool stacks, splits, ranks_tags, has_where;
  Keep keep;
  Key key;
  Per per;
  const char *separator;
  Row rows[MOST_LINES * JUDGES * MOST_ITEMS];
  int row_count;
  size_t ranked, stacked_and_split, empty_items, dropped[KEEPS][KEYS], level_keys;
} Trial;

static void draw_rules(Trial *trial) {
  static const char *const SEPARATORS[] = {";", "|", "--"};
  static const char *const PER[PERS] = {"", " per who", " per tag"};
  static const char *const KEY[KEYS] = {"", " by version", " by sent", " by mark"};
  Chance *chance = &trial->chance;
  Buffer *out = &trial->papers.rules;
  trial->stacks = !one_in(chance, 3);
  trial->splits = !one_in(chance, 3);
  trial->ranks_tags = trial->splits && one_in(chance, 3);
  trial->has_where = one_in(chance, 3);
  trial->keep = (Keep)below(chance, KEEPS);
  trial->key = (Key)below(chance, KEYS);
  trial->per = (Per)below(chance, !trial->ranks_tags ? PERS : trial->stacks ? PER_TAG : PER_JUDGE);
  trial->separator = ONE_OF(chance, SEPARATORS);
  buffer_add_string(out, trial->ranks_tags ? "entry tag\n" : "entry name\n");
  buffer_add_string(out, trial->stacks ? "stack J0..J2 as who, mark\n" : "let who = \"J0\"\nlet mark = J0\n");
  if (trial->splits) buffer_format(out, "split tag on \"%s\"\n", trial->separator);
  if (trial->has_where) buffer_add_string(out, "where mark != 1\n");
  if (trial->keep != KEEP_ALL)
    buffer_format(out, "once%s keep %s%s\n", PER[trial->per], trial->keep == KEEP_FIRST ? "first" : "last",
                  KEY[trial->key]);
  buffer_add_string(out, "rank by count() as \"rows\"\n"
                         "show sum((1 + mark) * row * row) as \"marks\", sum(default(J0, 9)) as \"cells\"\n"
                         "show first(who) as \"first judge\", first(tag) as \"first tag\"\n"
                         "show last(who) as \"last judge\", last(tag) as \"last tag\"\n");
}

/* Writes the cell of tags, and returns how many items in it are not empty. */
static int draw_tags(Trial *trial, int *tags) {
  Chance *chance = &trial->chance;
  Buffer *out = &trial->papers.sheet;
  int count = 0;
  buffer_add_byte(out, ',');
  for (size_t i = 0, items = trial->splits ? 1 + below(chance, MOST_ITEMS) : 1; i < items; i++) {
    if (i > 0) buffer_add_string(out, trial->separator);
    if (one_in(chance, 3)) buffer_add_byte(out, ' ');
    if (trial->splits && one_in(chance, 5)) {
      trial->empty_items++;
      continue;
    }
    tags[count] = (int)below(chance, NAMES);
    buffer_format(out, "%c%s", 'p' + tags[count++], i + 1 < items && one_in(chance, 3) ? " " : "");
  }
  return count;
}

static void draw_line(Trial *trial, int number) {
  Chance *chance = &trial->chance;
  Buffer *out = &trial->papers.sheet;
  Row row = {.row = number, .name = (int)below(chance, NAMES)};
  int marks[JUDGES];
  int tags[MOST_ITEMS];
  row.keys[BY_NUMBER] = (int)below(chance, COUNT_OF(NUMBERS));
  row.keys[BY_DATE] = (int)below(chance, COUNT_OF(DATES));
  buffer_format(out, "%c,%s,%s", 'A' + row.name, NUMBERS[row.keys[BY_NUMBER]], DATES[row.keys[BY_DATE]]);
  int tag_count = draw_tags(trial, tags);
  for (int i = 0; i < JUDGES; i++) marks[i] = draw_mark(chance, out, 4, trial->stacks ? 3 : 0);
  buffer_add_byte(out, '\n');
  row.first_cell = marks[0] == BLANK ? 9 : marks[0];
  for (row.judge = 0; row.judge < (trial->stacks ? JUDGES : 1); row.judge++) {
    row.keys[BY_MARK] = row.mark = marks[row.judge];
    if (row.mark == BLANK || (trial->has_where && row.mark == 1)) continue;
    for (int i = 0; i < tag_count; i++) {
      row.tag = tags[i];
      trial->rows[trial->row_count++] = row;
    }
  }
}

static int entry_of(const Trial *trial, const Row *row) { return trial->ranks_tags ? row->tag : row->name; }

/* Unless `once` goes by something that differs among the rows of a line, they stay or go together. */
static bool keeps_whole_lines(const Trial *trial) {
  return !trial->ranks_tags && !(trial->stacks && (trial->per == PER_JUDGE || trial->key == BY_MARK)) &&
         !(trial->splits && trial->per == PER_TAG);
}

static bool is_kept(Trial *trial, const Row *row) {
  for (const Row *other = trial->rows; trial->keep != KEEP_ALL && other < trial->rows + trial->row_count;
       other++) {
    if (other == row || (other->row == row->row && keeps_whole_lines(trial)) ||
        entry_of(trial, other) != entry_of(trial, row) ||
        (trial->per == PER_JUDGE && other->judge != row->judge) ||
        (trial->per == PER_TAG && other->tag != row->tag))
      continue;
    int order = other->keys[trial->key] - row->keys[trial->key];
    bool is_earlier = order != 0 ? order < 0 : other < row;
    if (is_earlier != (trial->keep == KEEP_FIRST)) continue;
    trial->dropped[trial->keep][trial->key]++;
    trial->level_keys += order == 0 && trial->key != BY_SHEET;
    return false;
  }
  return true;
}

static void print_entry(Trial *trial, int entry) {
  const Row *first = NULL;
  const Row *last = NULL;
  int count = 0;
  int marks = 0;
  int cells = 0;
  for (const Row *row = trial->rows; row < trial->rows + trial->row_count; row++) {
    if (entry_of(trial, row) != entry || !is_kept(trial, row)) continue;
    if (!first) first = row;
    last = row;
    count++;
    marks += (1 + row->mark) * row->row * row->row;
    cells += row->first_cell;
  }
  if (!first) return;
  buffer_format(&trial->papers.expected, "%c,%d,%d,%d,J%d,%c,J%d,%c,\n",
                (trial->ranks_tags ? 'p' : 'A') + entry, count, marks, cells, first->judge, 'p' + first->tag,
                last->judge, 'p' + last->tag);
}

static void rows_are_those_of_a_naive_evaluation(void **state) {
  (void)state;
  const char *labels[] = {"",          "rows",       "marks",    "cells", "first judge",
                          "first tag", "last judge", "last tag", NULL};
  Trial trial = {.chance = {SEED}};
  for (size_t i = 0; i < TRIALS; i++) {
    papers_clear(&trial.papers);
    trial.row_count = 0;
    draw_rules(&trial);
    buffer_add_string(&trial.papers.sheet, "name,version,sent,tag,J0,J1,J2\n");
    for (int line = 1, lines = 1 + (int)below(&trial.chance, MOST_LINES); line <= lines; line++)
      draw_line(&trial, line);
    for (int entry = 0; entry < NAMES; entry++) print_entry(&trial, entry);
    labels[0] = trial.ranks_tags ? "tag" : "name";
    expect_outcome(&trial.papers, trial.row_count > 0 ? PODIUM_OK : PODIUM_BAD_DATA, labels);
    trial.ranked += trial.row_count > 0;
    trial.stacked_and_split += trial.row_count > 0 && trial.stacks && trial.splits;
  }
  EXPECT_AT_LEAST(trial.ranked, TRIALS * 9 / 10);
  EXPECT_AT_LEAST(trial.stacked_and_split, TRIALS / 3);
  EXPECT_AT_LEAST(trial.empty_items, 1000);
  EXPECT_AT_LEAST(trial.level_keys, 1000);
  for (int keep = KEEP_FIRST; keep < KEEPS; keep++)
    for (int key = 0; key < KEYS; key++) EXPECT_AT_LEAST(trial.dropped[keep][key], 300);
  papers_free(&trial.papers);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(rows_are_those_of_a_naive_evaluation)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
