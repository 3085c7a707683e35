/* Makes a sheet of marks whose true order is known.
 *
 *   fairness-sheet SCENARIO SEED ENTRIES JUDGES MARKS_EACH
 *
 * Entry e1 is the best, e2 the next, and so on. The rows are shuffled. A mark is the entry's quality, plus
 * the judge's harshness, plus noise, to one decimal place. The same arguments give the same sheet. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Quality has a standard deviation of 1, and the others are measured against that. */
typedef struct {
  const char *name;
  double harshness, noise;
  double slips;  /* The share of marks that are drawn at random. */
  double absent; /* The share of marks, past an entry's second, that are never given. */
  enum {
    MIXED,
    STREAMED,
    BY_TOPIC
  } draw; /* Whom an entry gets: anyone; one of several panels, each with a band of quality; neighbours on a
             ring. */
} Scenario;

static const Scenario SCENARIOS[] = {
    {"harsh", 1, 0.6, 0, 0, MIXED},         {"alike", 0, 0.6, 0, 0, MIXED},
    {"uneven", 0.3, 0.6, 0, 0.25, MIXED},   {"slips", 0.3, 0.4, 0.1, 0, MIXED},
    {"streamed", 0.3, 0.6, 0, 0, STREAMED}, {"topics", 1, 0.6, 0, 0, BY_TOPIC},
};

enum { MOST_MARKS_EACH = 100, LARGEST = 10000000, TOPIC_PANELS = 4 };

/* SplitMix64, in [0, 1). */
static double uniform(uint64_t *state) {
  uint64_t z = *state += 0x9E3779B97F4A7C15U;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
  z = (z ^ z >> 27) * 0x94D049BB133111EBU;
  return (double)((z ^ z >> 31) >> 11) / 0x1p53;
}

static size_t below(uint64_t *state, size_t limit) { return (size_t)(uniform(state) * (double)limit); }

/* Near enough to normal, and the same on every machine, as a logarithm need not be. */
static double normal(uint64_t *state) {
  double sum = -6;
  for (int i = 0; i < 12; i++) sum += uniform(state);
  return sum;
}

static int falling(const void *a, const void *b) {
  return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

typedef struct {
  const Scenario *scenario;
  uint64_t state;
  size_t entries, judges, each;
} Contest;

typedef struct {
  size_t entry, judge;
  double score;
} Row;

static void draw_panel(Contest *contest, size_t entry, size_t *panel) {
  size_t first = 0;
  size_t choice = contest->judges;
  if (contest->scenario->draw == STREAMED) {
    choice = contest->each;
    first = entry * (contest->judges / contest->each) / contest->entries * contest->each;
  } else if (contest->scenario->draw == BY_TOPIC && TOPIC_PANELS * contest->each < choice) {
    choice = TOPIC_PANELS * contest->each;
    first = below(&contest->state, contest->judges);
  }
  for (size_t count = 0; count < contest->each;) {
    panel[count] = first + below(&contest->state, choice);
    if (panel[count] >= contest->judges) panel[count] -= contest->judges;
    size_t same = 0;
    while (panel[same] != panel[count]) same++;
    count += same == count;
  }
}

static size_t mark_all(Contest *contest, double *qualities, double *habits, Row *rows) {
  const Scenario *scenario = contest->scenario;
  uint64_t *state = &contest->state;
  for (size_t entry = 0; entry < contest->entries; entry++) qualities[entry] = normal(state);
  qsort(qualities, contest->entries, sizeof *qualities, falling);
  for (size_t judge = 0; judge < contest->judges; judge++)
    habits[judge] = scenario->harshness * normal(state);
  size_t count = 0;
  for (size_t entry = 0; entry < contest->entries; entry++) {
    size_t panel[MOST_MARKS_EACH] = {0};
    draw_panel(contest, entry, panel);
    for (size_t i = 0; i < contest->each; i++) {
      if (uniform(state) < scenario->absent && i >= 2) continue;
      double score = 10 + qualities[entry] + habits[panel[i]] + scenario->noise * normal(state);
      if (uniform(state) < scenario->slips) score = 5 + 10 * uniform(state);
      size_t place = below(state, count + 1);
      rows[count++] = rows[place];
      rows[place] = (Row){entry, panel[i], round(10 * score) / 10};
    }
  }
  return count;
}

static bool read_arguments(char **arguments, Contest *contest) {
  for (size_t i = 0; i < sizeof SCENARIOS / sizeof *SCENARIOS; i++)
    if (strcmp(arguments[1], SCENARIOS[i].name) == 0) contest->scenario = &SCENARIOS[i];
  contest->state = strtoull(arguments[2], NULL, 10);
  contest->entries = strtoul(arguments[3], NULL, 10);
  contest->judges = strtoul(arguments[4], NULL, 10);
  contest->each = strtoul(arguments[5], NULL, 10);
  return contest->scenario && contest->entries > 0 && contest->entries <= LARGEST &&
         contest->judges <= LARGEST && contest->each > 0 && contest->each <= contest->judges &&
         contest->each <= MOST_MARKS_EACH;
}

int main(int count, char **arguments) {
  Contest contest = {0};
  if (count != 6 || !read_arguments(arguments, &contest)) {
    (void)fputs(
        "usage: fairness-sheet harsh|alike|uneven|slips|streamed|topics SEED ENTRIES JUDGES MARKS_EACH\n",
        stderr);
    return 2;
  }
  double *qualities = calloc(contest.entries, sizeof *qualities);
  double *habits = calloc(contest.judges, sizeof *habits);
  Row *rows = calloc(contest.entries * contest.each, sizeof *rows);
  bool ok = qualities && habits && rows && puts("entry,judge,score") >= 0;
  size_t marks = ok ? mark_all(&contest, qualities, habits, rows) : 0;
  for (size_t i = 0; ok && i < marks; i++)
    ok = printf("e%zu,j%zu,%.1f\n", rows[i].entry + 1, rows[i].judge + 1, rows[i].score) > 0;
  free(qualities);
  free(habits);
  free(rows);
  return ok && fflush(stdout) == 0 ? 0 : 1;
}
