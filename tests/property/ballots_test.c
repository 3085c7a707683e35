/* Copeland, Schulze and the instant run-off against naive counts, on small random elections that are full of
 * ties. Here every pair and every round is counted afresh from the ballots. */
#include "comparing.h"
#include "marks.h"

enum { SEED = 20260406, TRIALS = 2000, MOST_NAMES = 6, MOST_BALLOTS = 10, CONTESTS = 2 };

typedef enum { COPELAND, SCHULZE, RUNOFF, METHODS } Method;
typedef enum { UNSAID, LAST, IGNORED, UNRANKED_WAYS } Unranked;

typedef struct {
  int heat, weight, marks[MOST_NAMES];
} Ballot;

typedef struct {
  Chance chance;
  Papers papers;
  Method method;
  Unranked unranked;
  bool has_judges, lowest, has_weights, has_tie_break;
  int excluded; /* BLANK for nobody. */
  Ballot ballots[MOST_BALLOTS];
  int ballot_count, name_count;
  podium_status status;
  size_t ranked[UNRANKED_WAYS], stops, refusals, repeats, draws, indirect_wins;
  size_t spoilt, settled_by_rounds, settled_by_criteria, out_together;
} Trial;

/* One contest. */
typedef struct {
  int heat;
  bool is_entry[MOST_NAMES], takes_part[MOST_NAMES];
  int halves[MOST_NAMES]; /* Twice the value. */
  int merit[MOST_NAMES];  /* The greater is ahead. */
} Count;

/* ---- Drawing an election ---- */

static void draw_rules(Trial *trial) {
  static const char *const METHOD[METHODS] = {"copeland", "schulze", "runoff"};
  static const char *const UNRANKED[UNRANKED_WAYS] = {"", "unranked last\n", "unranked ignored\n"};
  Chance *chance = &trial->chance;
  Buffer *out = &trial->papers.rules;
  trial->name_count = 2 + (int)below(chance, MOST_NAMES - 1);
  trial->unranked = trial->method == RUNOFF ? UNSAID : (Unranked)below(chance, UNRANKED_WAYS);
  trial->has_judges = one_in(chance, 2);
  trial->lowest = one_in(chance, 2);
  trial->has_weights = one_in(chance, 2);
  trial->has_tie_break = one_in(chance, 2);
  trial->excluded = one_in(chance, 4) ? (int)below(chance, MOST_NAMES) : BLANK;
  buffer_format(out, "contest heat\nentry name\n%s", UNRANKED[trial->unranked]);
  if (trial->has_judges)
    buffer_add_string(out, "judge voter\n");
  else
    buffer_format(out, "stack A..%c as name, x\n", 'A' + trial->name_count - 1);
  if (trial->excluded != BLANK) buffer_format(out, "exclude if name = \"%c\"\n", 'A' + trial->excluded);
  buffer_format(out, "rank by %s(%sx%s) as \"value\"\n", METHOD[trial->method],
                trial->lowest ? "lowest " : "", trial->has_weights ? ", weight" : "");
  if (trial->has_tie_break)
    buffer_add_string(out, "then if(name in (\"A\", \"D\"), 2, name = \"B\", 1, 0)\n");
}

static int tie_break(const Trial *trial, int name) {
  static const int VALUES[MOST_NAMES] = {2, 1, 0, 2, 0, 0};
  return trial->has_tie_break ? VALUES[name] : 0;
}

static void draw_ballot(Trial *trial, Ballot *ballot, size_t heats, bool has_gaps) {
  Chance *chance = &trial->chance;
  bool is_strict = !one_in(chance, 3);
  ballot->heat = (int)below(chance, heats);
  ballot->weight = trial->has_weights ? 1 + (int)below(chance, 4) : 1;
  for (int name = 0; name < trial->name_count; name++) {
    size_t other = below(chance, (size_t)name + 1);
    ballot->marks[name] = ballot->marks[other];
    ballot->marks[other] = is_strict ? name : (int)below(chance, 3);
  }
  int spared = (int)below(chance, (size_t)trial->name_count);
  for (int name = 0; name < MOST_NAMES; name++)
    if (name >= trial->name_count || (has_gaps && name != spared && one_in(chance, 3)))
      ballot->marks[name] = BLANK;
}

static void print_wide_sheet(Trial *trial) {
  Buffer *out = &trial->papers.sheet;
  buffer_add_string(out, "heat,weight");
  for (int name = 0; name < trial->name_count; name++) buffer_format(out, ",%c", 'A' + name);
  for (const Ballot *ballot = trial->ballots; ballot < trial->ballots + trial->ballot_count; ballot++) {
    buffer_format(out, "\n%d,%d", ballot->heat, ballot->weight);
    for (int name = 0; name < trial->name_count; name++) {
      buffer_add_byte(out, ',');
      if (ballot->marks[name] != BLANK) buffer_format(out, "%d", ballot->marks[name]);
    }
  }
  buffer_add_byte(out, '\n');
}

/* A judge's rows lie apart, and some marks have a worse one before or after them. Judges are numbered within
 * their contest, so one may vote in both. */
static void print_long_sheet(Trial *trial) {
  Buffer *out = &trial->papers.sheet;
  buffer_add_string(out, "heat,weight,voter,name,x\n");
  for (int name = 0; name < trial->name_count; name++) {
    int voters[CONTESTS] = {0};
    for (const Ballot *ballot = trial->ballots; ballot < trial->ballots + trial->ballot_count; ballot++) {
      int voter = voters[ballot->heat]++;
      if (ballot->marks[name] == BLANK) continue;
      size_t copies = one_in(&trial->chance, 8) ? 2 : 1;
      size_t best = below(&trial->chance, copies);
      trial->repeats += copies - 1;
      for (size_t i = 0; i < copies; i++)
        buffer_format(out, "%d,%d,v%d,%c,%d\n", ballot->heat, ballot->weight, voter, 'A' + name,
                      ballot->marks[name] + (i == best       ? 0
                                             : trial->lowest ? 2
                                                             : -2));
    }
  }
}

static void draw_sheet(Trial *trial) {
  Chance *chance = &trial->chance;
  size_t heats = one_in(chance, 4) ? CONTESTS : 1;
  bool has_gaps = one_in(chance, trial->unranked == UNSAID ? 3 : 1);
  trial->ballot_count = 1 + (int)size_max(below(chance, MOST_BALLOTS), below(chance, MOST_BALLOTS));
  for (int i = 0; i < trial->ballot_count; i++) draw_ballot(trial, &trial->ballots[i], heats, has_gaps);
  (trial->has_judges ? print_long_sheet : print_wide_sheet)(trial);
}

/* ---- Pairs ---- */

static int prefer(const Trial *trial, const Count *count, int a, int b) {
  int votes = 0;
  for (const Ballot *ballot = trial->ballots; ballot < trial->ballots + trial->ballot_count; ballot++)
    if (ballot->heat == count->heat && count->takes_part[a] && count->takes_part[b] &&
        (trial->unranked == LAST || ballot->marks[b] != BLANK) &&
        compare_marks(ballot->marks[a], ballot->marks[b], trial->lowest) < 0)
      votes += ballot->weight;
  return votes;
}

/* A ballot that marks only excluded entries is no ballot. */
static bool leaves_one_out(const Trial *trial, const Count *count) {
  for (const Ballot *ballot = trial->ballots; ballot < trial->ballots + trial->ballot_count; ballot++) {
    bool has_mark = false;
    bool has_gap = false;
    for (int name = 0; name < MOST_NAMES; name++) {
      has_mark |= count->takes_part[name] && ballot->marks[name] != BLANK;
      has_gap |= count->takes_part[name] && ballot->marks[name] == BLANK;
    }
    if (ballot->heat == count->heat && has_mark && has_gap) return true;
  }
  return false;
}

/* Tries every path that avoids the visited entries. */
static int strongest_path(int (*links)[MOST_NAMES], int from, int to, unsigned visited) {
  int best = links[from][to];
  visited |= 1U << from;
  for (int next = 0; next < MOST_NAMES; next++) {
    if (next == to || visited >> next & 1 || links[from][next] <= best) continue;
    int rest = strongest_path(links, next, to, visited);
    if (rest > best) best = rest < links[from][next] ? rest : links[from][next];
  }
  return best;
}

static void count_pairs(Trial *trial, Count *count) {
  int links[MOST_NAMES][MOST_NAMES];
  if (trial->unranked == UNSAID && leaves_one_out(trial, count)) trial->status = PODIUM_BAD_DATA;
  for (int a = 0; a < MOST_NAMES; a++)
    for (int b = 0; b < MOST_NAMES; b++)
      links[a][b] = prefer(trial, count, a, b) > prefer(trial, count, b, a) ? prefer(trial, count, a, b) : 0;
  for (int a = 0; a < MOST_NAMES; a++) {
    for (int b = 0; b < MOST_NAMES; b++) {
      if (a == b || !count->takes_part[a] || !count->takes_part[b]) continue;
      bool draws = links[a][b] == links[b][a];
      bool has_stronger_path = strongest_path(links, a, b, 0) > strongest_path(links, b, a, 0);
      count->halves[a] += trial->method == SCHULZE ? 2 * has_stronger_path : 2 * (links[a][b] > 0) + draws;
      trial->draws += draws;
      trial->indirect_wins += has_stronger_path && links[b][a] > 0;
    }
    count->merit[a] = count->halves[a];
  }
}

/* ---- The run-off ---- */

typedef struct {
  bool stands[MOST_NAMES];
  int votes[MOST_NAMES + 1][MOST_NAMES];
  int round;
} Runoff;

/* Returns whether one entry has more than half of the ballots that count. */
static bool count_round(Trial *trial, const Count *count, Runoff *runoff) {
  int *votes = runoff->votes[runoff->round];
  int total = 0;
  for (const Ballot *ballot = trial->ballots; ballot < trial->ballots + trial->ballot_count; ballot++) {
    for (int name = 0; name < MOST_NAMES; name++) {
      if (ballot->heat != count->heat || !runoff->stands[name] || ballot->marks[name] == BLANK) continue;
      int better = 0;
      int level = 0;
      for (int other = 0; other < MOST_NAMES; other++) {
        int order = compare_marks(ballot->marks[other], ballot->marks[name], trial->lowest);
        better += runoff->stands[other] && order < 0;
        level += runoff->stands[other] && order == 0;
      }
      trial->spoilt += better == 0 && level > 1;
      if (better > 0 || level > 1) continue;
      votes[name] += ballot->weight;
      total += ballot->weight;
    }
  }
  for (int name = 0; name < MOST_NAMES; name++)
    if (2 * votes[name] > total) return true;
  return false;
}

/* Strikes from the weakest all that have more than the least of these values. Returns how many it struck. */
static size_t keep_least(bool *is_weakest, const int *values) {
  size_t struck = 0;
  for (int name = 0; name < MOST_NAMES; name++) {
    for (int other = 0; other < MOST_NAMES && is_weakest[name]; other++) {
      if (!is_weakest[other] || values[other] >= values[name]) continue;
      is_weakest[name] = false;
      struck++;
    }
  }
  return struck;
}

/* Whether some entry has more votes than all those with fewer have together. Such a group holds the weakest.
 */
static bool has_bottom_group(const Runoff *runoff) {
  const int *votes = runoff->votes[runoff->round];
  for (int next = 0; next < MOST_NAMES; next++) {
    int size = 0;
    int together = 0;
    for (int name = 0; name < MOST_NAMES; name++) {
      if (!runoff->stands[name] || votes[name] >= votes[next]) continue;
      size++;
      together += votes[name];
    }
    if (size > 0 && together < votes[next]) return true;
  }
  return false;
}

static int count_true(const bool *flags) {
  int count = 0;
  for (int name = 0; name < MOST_NAMES; name++) count += flags[name];
  return count;
}

static void put_out_weakest(Trial *trial, Count *count, Runoff *runoff) {
  bool is_weakest[MOST_NAMES];
  int tie_breaks[MOST_NAMES];
  for (int name = 0; name < MOST_NAMES; name++) {
    is_weakest[name] = runoff->stands[name];
    tie_breaks[name] = tie_break(trial, name);
  }
  (void)keep_least(is_weakest, runoff->votes[runoff->round]);
  for (int round = runoff->round - 1; round >= 0; round--)
    trial->settled_by_rounds += keep_least(is_weakest, runoff->votes[round]);
  trial->settled_by_criteria += keep_least(is_weakest, tie_breaks);
  if (count_true(is_weakest) > 1 && !has_bottom_group(runoff)) trial->status = PODIUM_TIE_REFUSED;
  trial->out_together += count_true(is_weakest) > 1 && trial->status == PODIUM_OK;
  for (int name = 0; name < MOST_NAMES; name++) {
    if (!is_weakest[name]) continue;
    runoff->stands[name] = false;
    count->merit[name] = runoff->round - MOST_NAMES;
  }
}

static void run_off(Trial *trial, Count *count) {
  Runoff runoff = {0};
  memcpy(runoff.stands, count->takes_part, sizeof runoff.stands);
  for (; trial->status == PODIUM_OK; runoff.round++) {
    bool is_won = count_round(trial, count, &runoff);
    for (int name = 0; name < MOST_NAMES; name++)
      if (runoff.stands[name])
        count->merit[name] = count->halves[name] = 2 * runoff.votes[runoff.round][name];
    if (is_won || count_true(runoff.stands) <= 1) return;
    put_out_weakest(trial, count, &runoff);
  }
}

/* ---- The standings ---- */

static void print_contest(Trial *trial, int heat) {
  Buffer *out = &trial->papers.expected;
  Count count = {.heat = heat};
  for (int name = 0; name < MOST_NAMES; name++) {
    for (const Ballot *ballot = trial->ballots; ballot < trial->ballots + trial->ballot_count; ballot++)
      count.is_entry[name] |= ballot->heat == heat && ballot->marks[name] != BLANK;
    count.takes_part[name] = count.is_entry[name] && name != trial->excluded;
  }
  (trial->method == RUNOFF ? run_off : count_pairs)(trial, &count);
  for (int name = 0; name < MOST_NAMES; name++) {
    if (count.is_entry[name] && !count.takes_part[name]) buffer_format(out, "%d,%c,,,\n", heat, 'A' + name);
    if (!count.takes_part[name]) continue;
    int place = 1;
    for (int other = 0; other < MOST_NAMES; other++) {
      int lead = count.merit[other] - count.merit[name];
      place += count.takes_part[other] &&
               (lead != 0 ? lead > 0 : tie_break(trial, other) > tie_break(trial, name));
    }
    buffer_format(out, "%d,%c,%d,", heat, 'A' + name, place);
    print_fraction(out, count.halves[name], 2);
    buffer_add_byte(out, '\n');
  }
}

static void run_trials(Trial *trial) {
  static const char *const LABELS[] = {"heat", "name", "place", "value", NULL};
  for (size_t i = 0; i < TRIALS; i++) {
    papers_clear(&trial->papers);
    trial->status = PODIUM_OK;
    draw_rules(trial);
    draw_sheet(trial);
    for (int heat = 0; heat < CONTESTS; heat++) print_contest(trial, heat);
    expect_outcome(&trial->papers, trial->status, LABELS);
    trial->ranked[trial->unranked] += trial->status == PODIUM_OK;
    trial->stops += trial->status == PODIUM_BAD_DATA;
    trial->refusals += trial->status == PODIUM_TIE_REFUSED;
  }
  papers_free(&trial->papers);
  EXPECT_AT_LEAST(trial->repeats, 1000);
}

static void try_pairs(Method method) {
  Trial trial = {.chance = {SEED + method}, .method = method};
  run_trials(&trial);
  for (int way = 0; way < UNRANKED_WAYS; way++) EXPECT_AT_LEAST(trial.ranked[way], TRIALS / 6);
  EXPECT_AT_LEAST(trial.stops, 100);
  EXPECT_AT_LEAST(trial.draws, 1000);
  EXPECT_AT_LEAST(trial.indirect_wins, 100);
}

static void copeland_is_that_of_a_naive_count(void **state) {
  (void)state;
  try_pairs(COPELAND);
}

static void schulze_is_that_of_a_naive_count(void **state) {
  (void)state;
  try_pairs(SCHULZE);
}

static void a_runoff_is_that_of_a_naive_count(void **state) {
  (void)state;
  Trial trial = {.chance = {SEED + RUNOFF}, .method = RUNOFF};
  run_trials(&trial);
  EXPECT_AT_LEAST(trial.ranked[UNSAID], TRIALS / 2);
  EXPECT_AT_LEAST(trial.refusals, 100);
  EXPECT_AT_LEAST(trial.spoilt, 1000);
  EXPECT_AT_LEAST(trial.settled_by_rounds, 30);
  EXPECT_AT_LEAST(trial.settled_by_criteria, 100);
  EXPECT_AT_LEAST(trial.out_together, 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(copeland_is_that_of_a_naive_count),
      cmocka_unit_test(schulze_is_that_of_a_naive_count),
      cmocka_unit_test(a_runoff_is_that_of_a_naive_count),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
