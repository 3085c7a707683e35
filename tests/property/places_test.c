/* `place`, with several criteria or with none, against a naive evaluation. Here an entry, a group and a row
 * are each a set of lines, and a place is a count of the sets that are ahead. */
#include "comparing.h"
#include "marks.h"

enum { SEED = 20260404, TRIALS = 3000, MOST_LINES = 14, MOST_NAMES = 7, MOST_CRITERIA = 3, ROUNDS = 2 };

/* Who competes. FINAL is the entries too, but in the order of the standings. */
typedef enum { ENTRIES, GROUPS, ROWS, FINAL, FORMS } Form;
typedef enum { UNSAID, SHARE, DENSE, LAST, AVERAGE, WAYS } Way;
typedef enum { MAX, MIN, COUNT, COUNTBACK, AGGREGATES } Aggregate;

typedef struct {
  Aggregate aggregate;
  int column;
  bool lowest;
} Criterion;

typedef struct {
  int name, heat, club, round, marks[2];
} Line;

typedef struct {
  Chance chance;
  Papers papers;
  Form form;
  Way way;
  Line lines[MOST_LINES];
  Criterion criteria[MOST_CRITERIA];
  int line_count, criterion_count;
  bool has_where, has_per, excludes;
  size_t shared[FORMS][WAYS], parted_later[FORMS], unplaced[FORMS];
} Trial;

/* ---- Drawing a contest ---- */

static void draw_sheet(Trial *trial) {
  Chance *chance = &trial->chance;
  Buffer *out = &trial->papers.sheet;
  size_t names = 2 + below(chance, MOST_NAMES - 1);
  size_t heats = one_in(chance, 3) ? 2 : 1;
  size_t marks = 2 + below(chance, 2);
  trial->line_count = 3 + (int)below(chance, MOST_LINES - 2);
  buffer_add_string(out, "name,club,heat,round,x,y\n");
  for (int i = 0; i < trial->line_count; i++) {
    Line *line = &trial->lines[i];
    line->name = (int)below(chance, names);
    line->club = line->name % 2;
    buffer_format(out, "%c,%d", 'A' + line->name, line->club);
    line->heat = draw_mark(chance, out, heats, 0);
    line->round = draw_mark(chance, out, ROUNDS, 0);
    for (int k = 0; k < 2; k++) line->marks[k] = draw_mark(chance, out, marks, i == 0 ? 0 : 7);
    buffer_add_byte(out, '\n');
  }
}

static void print_value(Trial *trial, Criterion criterion) {
  static const char *const NAME[AGGREGATES] = {"max", "min", "count", "countback"};
  char column = "xy"[criterion.column];
  if (trial->form == ROWS)
    buffer_add_byte(&trial->papers.rules, column);
  else
    buffer_format(&trial->papers.rules, "%s(%c)", NAME[criterion.aggregate], column);
}

static void print_criteria(Trial *trial) {
  Buffer *out = &trial->papers.rules;
  for (int i = 0; i < trial->criterion_count; i++) {
    if (i > 0) buffer_add_string(out, trial->form == FINAL ? "\nthen " : " then ");
    if (trial->criteria[i].lowest) buffer_add_string(out, "lowest ");
    if (i == 0 && trial->form == GROUPS)
      buffer_add_string(out, "in_round");
    else
      print_value(trial, trial->criteria[i]);
  }
}

static void draw_criteria(Trial *trial) {
  Chance *chance = &trial->chance;
  trial->criterion_count = 1 + (int)below(chance, MOST_CRITERIA);
  for (int i = 0; i < trial->criterion_count; i++) {
    Criterion *criterion = &trial->criteria[i];
    size_t aggregates = trial->form == ROWS ? 1 : trial->form == GROUPS && i == 0 ? COUNTBACK : AGGREGATES;
    criterion->aggregate = (Aggregate)below(chance, aggregates);
    criterion->column = (int)below(chance, 2);
    criterion->lowest = one_in(chance, 2);
  }
}

/* The places of an entry's groups or rows are added up, each with a weight of its own. */
static void draw_rules(Trial *trial) {
  static const char *const WAY[WAYS] = {"", "share", "dense", "last", "average"};
  static const char *const SHOWN[FORMS] = {"p", "sum(p * (1 + 100 * round))", "sum(p * row * row)", "p"};
  Chance *chance = &trial->chance;
  Buffer *out = &trial->papers.rules;
  Form form = trial->form = (Form)below(chance, FORMS);
  trial->way = (Way)below(chance, WAYS);
  trial->has_where = one_in(chance, 3);
  trial->has_per = one_in(chance, 2);
  trial->excludes = (form == ENTRIES || form == FINAL) && one_in(chance, 3);
  draw_criteria(trial);
  buffer_add_string(out, "contest heat\nentry name\n");
  if (trial->excludes) buffer_add_string(out, "exclude if name = \"B\"\n");
  if (form == GROUPS) {
    buffer_add_string(out, "let in_round = ");
    print_value(trial, trial->criteria[0]);
    buffer_add_string(out, " per round\n");
  }
  buffer_add_string(out, form == FINAL ? "rank by " : "rank by count()\nlet p = place(");
  print_criteria(trial);
  if (form == FINAL) buffer_add_string(out, "\nlet p = place(");
  if (trial->has_where) buffer_add_string(out, " where name != \"A\"");
  if (trial->has_per) buffer_add_string(out, form == GROUPS || form == ROWS ? " per round" : " per club");
  bool is_bare = form == FINAL && !trial->has_where && !trial->has_per;
  if (is_bare) trial->way = UNSAID;
  if (trial->way != UNSAID) buffer_format(out, ", \"%s\"", WAY[trial->way]);
  buffer_format(out, ")\nshow %s as \"p\"\n", SHOWN[form]);
}

/* ---- The naive places. A competitor goes by the first of its lines. ---- */

static bool is_same_entry(const Line *a, const Line *b) { return a->heat == b->heat && a->name == b->name; }

static bool is_same_competitor(const Trial *trial, const Line *a, const Line *b) {
  if (trial->form == ROWS) return a == b;
  return is_same_entry(a, b) && (trial->form != GROUPS || a->round == b->round);
}

/* The competitor's marks from best to worst, or their one aggregate, and then blanks. */
static void evaluate(const Trial *trial, const Line *who, Criterion criterion, int *values) {
  bool rises = criterion.aggregate == COUNTBACK ? criterion.lowest : criterion.aggregate == MIN;
  int count = 0;
  for (const Line *line = trial->lines; line < trial->lines + trial->line_count; line++) {
    int mark = line->marks[criterion.column];
    if (mark == BLANK || !is_same_competitor(trial, who, line)) continue;
    int at = count++;
    for (; at > 0 && compare_marks(mark, values[at - 1], rises) < 0; at--) values[at] = values[at - 1];
    values[at] = mark;
  }
  for (int i = count; i < MOST_LINES; i++) values[i] = BLANK;
  for (int i = 1; i < count && criterion.aggregate != COUNTBACK; i++) values[i] = BLANK;
  if (criterion.aggregate == COUNT) values[0] = count;
}

/* Negative where the first is ahead. Its size is the number of the criterion that decides, from 1. */
static int compare_competitors(const Trial *trial, const Line *a, const Line *b) {
  for (int i = 0; i < trial->criterion_count; i++) {
    int of_a[MOST_LINES];
    int of_b[MOST_LINES];
    evaluate(trial, a, trial->criteria[i], of_a);
    evaluate(trial, b, trial->criteria[i], of_b);
    for (int k = 0; k < MOST_LINES; k++) {
      int order = compare_marks(of_a[k], of_b[k], trial->criteria[i].lowest);
      if (order != 0) return order < 0 ? -1 - i : 1 + i;
    }
  }
  return 0;
}

static bool competes(const Trial *trial, const Line *who) {
  int values[MOST_LINES];
  for (const Line *line = trial->lines; line < who; line++)
    if (is_same_competitor(trial, who, line)) return false;
  evaluate(trial, who, trial->criteria[0], values);
  return values[0] != BLANK && !(trial->has_where && who->name == 0) && !(trial->excludes && who->name == 1);
}

static bool is_rival(const Trial *trial, const Line *who, const Line *other) {
  bool is_near =
      trial->form == GROUPS || trial->form == ROWS ? who->round == other->round : who->club == other->club;
  return who->heat == other->heat && (is_near || !trial->has_per) && competes(trial, other);
}

static long twice_the_place(Trial *trial, const Line *who) {
  long first = 1;
  long dense = 1;
  long level = 0;
  for (const Line *other = trial->lines; other < trial->lines + trial->line_count; other++) {
    if (!is_rival(trial, who, other)) continue;
    int order = compare_competitors(trial, other, who);
    bool is_new = true;
    for (const Line *earlier = trial->lines; earlier < other; earlier++)
      if (is_rival(trial, who, earlier) && compare_competitors(trial, earlier, other) == 0) is_new = false;
    first += order < 0;
    dense += order < 0 && is_new;
    level += order == 0;
    trial->parted_later[trial->form] += order < -1;
  }
  trial->shared[trial->form][trial->way] += level > 1;
  long last = first + level - 1;
  long twice[WAYS] = {2 * first, 2 * first, 2 * dense, 2 * last, first + last};
  return twice[trial->way];
}

static void print_entry(Trial *trial, const Line *entry) {
  Buffer *out = &trial->papers.expected;
  long total = 0;
  for (const Line *line = trial->lines; line < trial->lines + trial->line_count; line++) {
    if (!is_same_entry(entry, line)) continue;
    if (line < entry) return;
    long row = line - trial->lines + 1;
    long weights[FORMS] = {1, 1 + 100 * line->round, row * row, 1};
    if (competes(trial, line)) total += weights[trial->form] * twice_the_place(trial, line);
  }
  buffer_format(out, "%d,%c,", entry->heat, 'A' + entry->name);
  if (total > 0) print_fraction(out, total, 2);
  buffer_add_string(out, total > 0 ? "\n" : ",\n");
  trial->unplaced[trial->form] += total == 0;
}

static void places_are_those_of_a_naive_evaluation(void **state) {
  (void)state;
  static const char *const LABELS[] = {"heat", "name", "p", NULL};
  Trial trial = {.chance = {SEED}};
  for (size_t i = 0; i < TRIALS; i++) {
    papers_clear(&trial.papers);
    draw_sheet(&trial);
    draw_rules(&trial);
    for (int line = 0; line < trial.line_count; line++) print_entry(&trial, &trial.lines[line]);
    expect_outcome(&trial.papers, PODIUM_OK, LABELS);
  }
  for (int form = 0; form < FORMS; form++) {
    for (int way = 0; way < WAYS; way++) EXPECT_AT_LEAST(trial.shared[form][way], 50);
    EXPECT_AT_LEAST(trial.parted_later[form], 200);
    EXPECT_AT_LEAST(trial.unplaced[form], 200);
  }
  papers_free(&trial.papers);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(places_are_those_of_a_naive_evaluation)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
