/* Elo against a naive replay of the matches with MPFR, and Bradley-Terry against what defines it. */
#include "comparing.h"
#include "marks.h"

#include <math.h>
#include <mpfr.h>

enum { SEED = 20260407, TRIALS = 1500, MOST_NAMES = 6, MOST_MATCHES = 24, CONTESTS = 2, DAYS = 12 };
enum { MILLION = 1000000, BITS = 256 };

#define SIDES "contest heat\nentry name = home vs away\nlet share = result vs (1 - result)\n"

static const char *const LABELS[] = {"heat", "name", "rating", NULL};

typedef struct {
  int heat, day, home, away;
  int quarters; /* The home side's share. */
} Match;

typedef struct {
  Chance chance;
  Papers papers;
  Match matches[MOST_MATCHES];
  size_t match_count;
} Trial;

/* In some contests the earlier name wins every match, so that some sides never win or never lose. */
static void draw_matches(Trial *trial) {
  Chance *chance = &trial->chance;
  size_t names = 2 + below(chance, MOST_NAMES - 1);
  size_t heats = one_in(chance, 3) ? CONTESTS : 1;
  bool is_one_sided = one_in(chance, 5);
  trial->match_count = 1 + below(chance, MOST_MATCHES);
  for (Match *match = trial->matches; match < trial->matches + trial->match_count; match++) {
    match->heat = (int)below(chance, heats);
    match->day = (int)below(chance, DAYS);
    match->home = (int)below(chance, names);
    match->away = (int)(((size_t)match->home + 1 + below(chance, names - 1)) % names);
    match->quarters = is_one_sided ? 4 * (match->home < match->away) : (int)below(chance, 5);
  }
}

static void print_sheet(Trial *trial) {
  static const char *const RESULTS[] = {"0", "0.25", "0.5", "0.75", "1"};
  Buffer *out = &trial->papers.sheet;
  out->size = 0;
  buffer_add_string(out, "heat,day,played,home,away,result\n");
  for (const Match *match = trial->matches; match < trial->matches + trial->match_count; match++)
    buffer_format(out, "%d,%d,2026-03-%02d,%c,%c,%s\n", match->heat, match->day, match->day + 1,
                  'A' + match->home, 'A' + match->away, RESULTS[match->quarters]);
}

/* ---- Elo. Ratings are in millionths. ---- */

static long gain(long own, long theirs, int quarters, long k) {
  mpfr_t x;
  mpfr_init2(x, BITS);
  mpfr_set_si(x, theirs - own, MPFR_RNDN);
  mpfr_div_si(x, x, 400L * MILLION, MPFR_RNDN);
  mpfr_exp10(x, x, MPFR_RNDN);
  mpfr_add_si(x, x, 1, MPFR_RNDN);
  mpfr_si_div(x, 4, x, MPFR_RNDN);
  mpfr_si_sub(x, quarters, x, MPFR_RNDN);
  mpfr_mul_si(x, x, k * MILLION / 4, MPFR_RNDN);
  mpfr_round(x, x);
  long gained = mpfr_get_si(x, MPFR_RNDN);
  mpfr_clear(x);
  return gained;
}

/* Returns how many matches were played before one that is above them in the sheet. */
static size_t print_elo(Trial *trial, int heat, bool by_day, long k) {
  long ratings[MOST_NAMES];
  bool has_played[MOST_NAMES] = {0};
  const Match *previous = trial->matches;
  size_t moved = 0;
  for (int name = 0; name < MOST_NAMES; name++) ratings[name] = 1500L * MILLION;
  for (int day = 0; day < DAYS; day++) {
    for (const Match *match = trial->matches; match < trial->matches + trial->match_count; match++) {
      if (match->heat != heat || (by_day ? match->day : 0) != day) continue;
      long home = ratings[match->home];
      long away = ratings[match->away];
      ratings[match->home] += gain(home, away, match->quarters, k);
      ratings[match->away] += gain(away, home, 4 - match->quarters, k);
      has_played[match->home] = has_played[match->away] = true;
      moved += match < previous;
      previous = match;
    }
  }
  for (int name = 0; name < MOST_NAMES; name++) {
    if (!has_played[name]) continue;
    buffer_format(&trial->papers.expected, "%d,%c,", heat, 'A' + name);
    print_fraction(&trial->papers.expected, ratings[name], MILLION);
    buffer_add_byte(&trial->papers.expected, '\n');
  }
  return moved;
}

static void elo_is_that_of_a_naive_replay(void **state) {
  (void)state;
  static const char *const KEYS[] = {"", " by day", " by played"};
  static const long FACTORS[] = {1, 10, 32, 400, 800};
  Trial trial = {.chance = {SEED}};
  size_t moved = 0;
  for (size_t i = 0; i < TRIALS; i++) {
    const char *key = ONE_OF(&trial.chance, KEYS);
    long k = ONE_OF(&trial.chance, FACTORS);
    papers_clear(&trial.papers);
    draw_matches(&trial);
    print_sheet(&trial);
    buffer_format(&trial.papers.rules, SIDES "rank by elo(share%s, %ld) as \"rating\"\n", key, k);
    for (int heat = 0; heat < CONTESTS; heat++) moved += print_elo(&trial, heat, key[0] != '\0', k);
    expect_outcome(&trial.papers, PODIUM_OK, LABELS);
  }
  EXPECT_AT_LEAST(moved, TRIALS);
  papers_free(&trial.papers);
  mpfr_free_cache();
}

/* ---- Bradley-Terry ---- */

static void read_strengths(const podium_standings *standings, double (*strengths)[MOST_NAMES]) {
  for (size_t row = 0; row < podium_standings_row_count(standings); row++) {
    char *heat = podium_standings_cell(standings, row, find_column(standings, "heat"), PODIUM_PRINTED, NULL);
    char *name = podium_standings_cell(standings, row, find_column(standings, "name"), PODIUM_PRINTED, NULL);
    podium_number number;
    assert_true(podium_standings_number(standings, row, find_column(standings, "rating"), &number));
    assert_true(number.denominator > 0 && MILLION % number.denominator == 0);
    strengths[heat[0] - '0'][name[0] - 'A'] = number.approximate;
    free(heat);
    free(name);
  }
}

/* Rounding moves a strength by half a millionth at most, and so the slope of each match by a quarter of one.
 */
static bool is_at_the_peak(const Trial *trial, int heat, int name, const double *strengths) {
  double slope = -strengths[name];
  double slack = 0.501 / MILLION;
  for (const Match *match = trial->matches; match < trial->matches + trial->match_count; match++) {
    if (match->heat != heat || (match->home != name && match->away != name)) continue;
    double surprise = match->quarters / 4.0 - 1 / (1 + exp(strengths[match->away] - strengths[match->home]));
    slope += match->home == name ? surprise : -surprise;
    slack += 0.25 / MILLION;
  }
  return fabs(slope) <= slack;
}

/* The sides of some matches change places too. */
static void shuffle_matches(Trial *trial) {
  for (size_t i = 0; i < trial->match_count; i++) {
    size_t other = below(&trial->chance, i + 1);
    Match match = trial->matches[i];
    if (one_in(&trial->chance, 2))
      match = (Match){match.heat, match.day, match.away, match.home, 4 - match.quarters};
    trial->matches[i] = trial->matches[other];
    trial->matches[other] = match;
  }
}

static void bradley_terry_is_at_the_peak_in_any_order(void **state) {
  (void)state;
  Trial trial = {.chance = {SEED}};
  size_t strong = 0;
  for (size_t i = 0; i < TRIALS; i++) {
    double strengths[CONTESTS][MOST_NAMES] = {0};
    papers_clear(&trial.papers);
    draw_matches(&trial);
    print_sheet(&trial);
    buffer_add_string(&trial.papers.rules, SIDES "rank by bradley_terry(share) as \"rating\"\n");
    Job job = {buffer_string(&trial.papers.rules), buffer_string(&trial.papers.sheet), .table = NULL};
    Run run = run_job(job);
    expect_same(job, run.standings ? "" : podium_error_message(run.error), "");
    read_strengths(run.standings, strengths);
    print_columns(&trial.papers.expected, run.standings, LABELS);
    run_free(run);
    for (int heat = 0; heat < CONTESTS; heat++) {
      for (int name = 0; name < MOST_NAMES; name++) {
        if (!is_at_the_peak(&trial, heat, name, strengths[heat]))
          expect_same(job, buffer_string(&trial.papers.expected), "strengths at which the gradient is 0");
        strong += strengths[heat][name] > 0.5;
      }
    }
    shuffle_matches(&trial);
    print_sheet(&trial);
    expect_outcome(&trial.papers, PODIUM_OK, LABELS);
  }
  EXPECT_AT_LEAST(strong, TRIALS / 3);
  papers_free(&trial.papers);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(elo_is_that_of_a_naive_replay),
      cmocka_unit_test(bradley_terry_is_at_the_peak_in_any_order),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
