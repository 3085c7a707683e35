/* An audit ranks only a part of a contest again. Here it is held to whole tallies of the changed sheet. */
#include "api/objects.h"
#include "audit/audit.h"
#include "audit/findings/likeness.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

enum { ENTRIES = 9, JUDGES = 10, SHEETS = 12, NO_JUDGE = -1 };

typedef struct {
  podium_rules *rules;
  podium_standings *standings;
  Audit audit;
} Run;

static void run_start(Run *run, const char *rules, Text sheet, const char *threads) {
  *run = (Run){.rules = podium_rules_new(NULL)};
  static const char ALLOWED[] = "allow too-few-to-trim, several-rows, totals-row";
  assert_true(podium_rules_add(run->rules, "rules", rules, strlen(rules), NULL) &&
              podium_rules_add(run->rules, "allowed", ALLOWED, strlen(ALLOWED), NULL) &&
              podium_rules_compile(run->rules, NULL));
  podium_tally *tally = podium_tally_new(run->rules, NULL);
  assert_true(podium_tally_set(tally, "audit", "yes", NULL) &&
              podium_tally_set(tally, "threads", threads, NULL));
  assert_true(podium_tally_read(tally, podium_input_new_buffer("sheet", sheet.bytes, sheet.size), NULL));
  run->standings = podium_tally_finish(tally, NULL);
  podium_tally_free(tally);
  assert_non_null(run->standings);
  assert_true(audit_make(&run->audit, &run->standings->standings));
}

static void run_end(Run *run) {
  audit_free(&run->audit);
  podium_standings_free(run->standings);
  podium_rules_free(run->rules);
}

static uint32_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*state >> 33);
}

typedef enum { SHEET_WITH_GAPS, SHEET_FULL, SHEET_BY_COLUMN } SheetKind;

/* Few different marks make for ties. Each entry has two marks at least. */
static void make_sheet(uint64_t seed, SheetKind kind, int without, Buffer *sheet) {
  bool by_column = kind == SHEET_BY_COLUMN;
  sheet->size = 0;
  buffer_add_string(sheet,
                    by_column ? "entry,track,j0,j1,j2,j3,j4,j5,j6,j7,j8,j9" : "entry,track,judge,score");
  for (int entry = 0; entry < ENTRIES; entry++) {
    if (by_column) buffer_format(sheet, "\ne%d,t%d", entry, entry % 2);
    for (int judge = 0; judge < JUDGES; judge++) {
      int score = (int)(next_random(&seed) % 4) - 1;
      bool is_drawn = next_random(&seed) % 2 > 0 || entry == judge || entry + 1 == judge;
      bool is_given = (is_drawn || kind == SHEET_FULL) && judge != without;
      if (by_column) buffer_add_byte(sheet, ',');
      if (is_given && !by_column) buffer_format(sheet, "\ne%d,t%d,j%d,", entry, entry % 2, judge);
      if (is_given) buffer_format(sheet, "%d", score);
    }
  }
  buffer_add_byte(sheet, '\n');
}

typedef struct {
  char text[ENTRIES + 1];
} Places;

/* Twice the place of each entry that is among the leaders. */
static Places places_of(const Run *run, const TrialOutcome *outcome) {
  Places places = {{0}};
  memset(places.text, '-', ENTRIES);
  for (size_t i = 0; i < outcome->leader_count; i++) {
    Cell name = run->standings->standings.scores->entries.keys[0][outcome->leaders[i].entry];
    places.text[name.bytes[1] - '0'] = (char)('A' + (int)(2 * number_approximate(outcome->leaders[i].place)));
  }
  return places;
}

static const TrialOutcome *outcome_without(const Audit *audit, int judge) {
  size_t number = 0;
  while (audit->contests[0].judges[number].bytes[1] != '0' + judge) number++;
  return &audit->contests[0].without[number];
}

static size_t count_findings(const Audit *audit, FindingCode code) {
  size_t count = 0;
  for (size_t i = 0; i < audit->finding_count; i++) count += audit->findings[i].code == code;
  return count;
}

enum { MOST_PRIZES = 3 };

/* For each prize and entry: 0 without it, and otherwise 1 more than the amount. */
typedef struct {
  double held[MOST_PRIZES][ENTRIES];
} Prizes;

static void set_prize(Prizes *prizes, const Run *run, PrizeId prize, uint32_t entry, bool holds,
                      Number amount) {
  Cell name = run->standings->standings.scores->entries.keys[0][entry];
  prizes->held[prize.number][name.bytes[1] - '0'] =
      holds + (number_is_blank(amount) ? 0 : number_approximate(amount));
}

static Prizes prizes_after(const Run *run, const TrialOutcome *outcome) {
  Prizes prizes = {0};
  const ContestAudit *contest = &run->audit.contests[0];
  for (const Holding *held = contest->holdings; held < contest->holdings + contest->holding_count; held++)
    set_prize(&prizes, run, held->prize, standings_entry(&run->standings->standings, held->position), true,
              held->amount);
  for (size_t i = 0; i < outcome->change_count; i++) {
    const PrizeChange *change = &outcome->changes[i];
    set_prize(&prizes, run, change->prize, change->entry, change->kind != CHANGE_LOSES, change->after);
  }
  return prizes;
}

static void assert_same_outcome(const Run *run, const TrialOutcome *outcome, const Run *other) {
  const TrialOutcome *expected = &other->audit.contests[0].result;
  assert_int_equal(outcome->leader_count, expected->leader_count);
  Places ours = places_of(run, outcome);
  Places theirs = places_of(other, expected);
  assert_string_equal(ours.text, theirs.text);
  for (size_t i = 0; i < outcome->leader_count; i++)
    assert_int_equal(number_compare(outcome->leaders[i].value, expected->leaders[i].value), 0);
  Prizes claimed = prizes_after(run, outcome);
  Prizes given = prizes_after(other, expected);
  assert_memory_equal(&claimed, &given, sizeof claimed);
}

static void leaving_out_a_judge_is_tallying_without_them(void **state) {
  (void)state;
#define JUDGED "entry entry\njudge judge\n"
#define PRIZES                                                                                               \
  "\nprize \"A\" pays 5, 3\nprize \"B\" per track\nprize \"C\" exactly 1 by max(score) then lowest "         \
  "lot(\"seed\")"
  static const struct {
    SheetKind kind;
    const char *rules;
  } CASES[] = {
      {SHEET_FULL, JUDGED "rank by sum(score)"},
      {SHEET_FULL, JUDGED "rank by lowest sum(score)\nties dense"},
      {SHEET_FULL, JUDGED "rank by sum(score)\nthen countback(score)\ntop 5"},
      {SHEET_FULL, JUDGED "let each = max(score) per judge\nrank by sum(each)\nthen last(score)"},
      {SHEET_FULL, JUDGED "rank by sum(largest(score, 3))\nthen count(score > 0)"},
      {SHEET_WITH_GAPS, JUDGED "rank by mean(trim(score, 1))\nthen countback(score)\nties average\ntop 1"},
      {SHEET_WITH_GAPS, JUDGED "rank by median(score)\nthen stdev(score)"},
      {SHEET_WITH_GAPS, JUDGED "rank by mean(score) - overall(max(mean(score where score < 2)))"},
      {SHEET_WITH_GAPS, JUDGED "rank by mean(score)\nthen last(score)" PRIZES "\none prize each"},
      {SHEET_WITH_GAPS, JUDGED "rank by mean(score)\nthen last(score)\nprize \"A\" where place() > 4"},
      {SHEET_WITH_GAPS, JUDGED "rank by mean(calibrate(score, 2))" PRIZES},
      {SHEET_WITH_GAPS, JUDGED "rank by lowest mean(place(score per judge))\nties last"},
      {SHEET_FULL, JUDGED "rank by sum(zscore(score))"},
      {SHEET_WITH_GAPS, JUDGED "rank by schulze(score)\nunranked last"},
      {SHEET_WITH_GAPS, JUDGED "rank by copeland(lowest score)\nthen sum(score)\nunranked ignored"},
      {SHEET_WITH_GAPS, JUDGED "rank by runoff(score)\nthen mean(score)\nthen lowest lot(\"seed\")"},
      {SHEET_BY_COLUMN, "rank by mean(j0..j9)\nthen max(j0..j9)"},
      {SHEET_BY_COLUMN, "rank by mean(trim(j0..j9, 1))\nthen count(j0..j9)"},
      {SHEET_BY_COLUMN, "let panel = median(j0..j9) per row\nrank by lowest 2 * mean(panel)"},
  };
  Buffer sheet = {0};
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    size_t decisive = 0;
    for (uint64_t seed = i * SHEETS; seed < (i + 1) * SHEETS; seed++) {
      Run whole;
      make_sheet(seed, CASES[i].kind, NO_JUDGE, &sheet);
      run_start(&whole, CASES[i].rules, buffer_text(&sheet), "3");
      for (int judge = 0; judge < JUDGES; judge++) {
        Run part;
        make_sheet(seed, CASES[i].kind, judge, &sheet);
        run_start(&part, CASES[i].rules, buffer_text(&sheet), "1");
        assert_same_outcome(&whole, outcome_without(&whole.audit, judge), &part);
        decisive += outcome_without(&whole.audit, judge)->kind == OUTCOME_CHANGED;
        run_end(&part);
      }
      run_end(&whole);
    }
    assert_in_range(decisive, 1, SHEETS * JUDGES - 1);
  }
  buffer_free(&sheet);
}

static void assert_same_leaders(const Run *run, const TrialOutcome *outcome, const char *rules, Text sheet) {
  Run other;
  run_start(&other, rules, sheet, "1");
  assert_same_outcome(run, outcome, &other);
  run_end(&other);
}

static void the_mean_and_calibration_are_the_languages_own(void **state) {
  (void)state;
  Buffer sheet = {0};
  for (uint64_t seed = 0; seed < SHEETS; seed++) {
    Run run;
    make_sheet(seed, SHEET_WITH_GAPS, NO_JUDGE, &sheet);
    run_start(&run, "judge judge\nlet total = sum(score)\nrank by 2 * total\nthen total", buffer_text(&sheet),
              "2");
    assert_same_leaders(&run, &run.audit.contests[0].by_mean, "rank by 2 * mean(score)\nthen sum(score)",
                        buffer_text(&sheet));
    assert_same_leaders(&run, &run.audit.contests[0].calibrated,
                        "judge judge\nrank by 2 * sum(calibrate(score))\nthen sum(score)",
                        buffer_text(&sheet));
    run_end(&run);
  }
  buffer_free(&sheet);
}

static bool skips_trials(const char *rules, Text sheet, uint64_t allowance) {
  Run run;
  run_start(&run, rules, sheet, "2");
  audit_free(&run.audit);
  assert_true(audit_make_within(&run.audit, &run.standings->standings, allowance));
  bool skips = count_findings(&run.audit, FINDING_RERUNS_SKIPPED) == 1;
  run_end(&run);
  return skips;
}

/* 100 judges mark 40 entries. Going through those rows for each judge would take 400,000 of the allowance. */
static void trials_keep_to_their_allowance(void **state) {
  (void)state;
  Buffer sheet = {0};
  uint64_t seed = 1;
  buffer_add_string(&sheet, "entry,judge,score\n");
  for (int i = 0; i < 4000; i++)
    buffer_format(&sheet, "e%d,j%d,%u\n", i % 40, i / 40, next_random(&seed) % 5);
  Text text = buffer_text(&sheet);
  assert_false(skips_trials(JUDGED "rank by sum(score)", text, 50000));
  assert_false(skips_trials(JUDGED "rank by median(score)", text, 50000));
  assert_true(skips_trials(JUDGED "rank by mean(calibrate(score))", text, 50000));
  /* Ballots pay for their pairs of entries, and not for their rows. */
  assert_true(skips_trials(JUDGED "rank by schulze(score)", text, 50000));
  assert_false(skips_trials(JUDGED "rank by schulze(score)", text, 300000));
  buffer_free(&sheet);
}

static size_t count_pairs(const Text *names, size_t count) {
  Arena arena = {0};
  NamePair *pairs = NULL;
  assert_true(likeness_find(&arena, names, count, &pairs, &count));
  arena_free(&arena);
  return count;
}

static void names_are_alike_or_not(void **state) {
  (void)state;
  static const struct {
    const char *first, *second;
    bool are_alike;
  } PAIRS[] = {
      {"Tom Reed", "Tom Reid", true},
      {"Voss, Mira", "Mira Voss", true},
      {"Red Fox", "RedFox", true},
      {"Zoë", "Zoe", true},
      {"Jon Smith", "Smith, John", true},
      {"O'Neil", "ONeil", true},
      {"Ana", "Anna", true},
      {"Brian", "Brain", true},
      {"Team 1", "Team 01", true},
      {"Team 7", "Taem 7", true},
      {"Марна", "Марина", true},
      {"Team 1", "Team 2", false},
      {"Team 1", "Team 11", false},
      {"Team A", "Team B", false},
      {"TeamA", "TeamB", false},
      {"Crew II", "Crew III", false},
      {"Mark", "Mary", false},
      {"1.25", "12.5", false},
      {"Row 1 Seat 2", "Row 2 Seat 1", false},
      {"山田太郎", "山田次郎", false},
      {"Ada", "Ada", false},
  };
  for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
    if (count_pairs((Text[]){text_of(PAIRS[i].first), text_of(PAIRS[i].second)}, 2) != PAIRS[i].are_alike)
      fail_msg("%s and %s", PAIRS[i].first, PAIRS[i].second);
  Text series[] = {text_of("stalla"), text_of("stallb"), text_of("stallc"), text_of("stalld"),
                   text_of("stalle")};
  assert_int_equal(count_pairs(series, COUNT_OF(series)), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(leaving_out_a_judge_is_tallying_without_them),
      cmocka_unit_test(the_mean_and_calibration_are_the_languages_own),
      cmocka_unit_test(trials_keep_to_their_allowance),
      cmocka_unit_test(names_are_alike_or_not),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
