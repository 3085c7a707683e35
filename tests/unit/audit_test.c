/* An audit ranks only a part of a contest again. Here it is held to whole tallies of the changed sheet. */
#include "api/objects.h"
#include "audit/audit.h"
#include "audit/findings/likeness.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

enum { ENTRIES = 9, JUDGES = 4, SHEETS = 25, NO_JUDGE = -1 };

typedef struct {
  podium_rules *rules;
  podium_standings *standings;
  Audit audit;
} Run;

static void run_start(Run *run, const char *rules, Text sheet, const char *threads) {
  *run = (Run){.rules = podium_rules_new(NULL)};
  static const char ALLOWED[] = "allow too-few-to-trim, unequal-counts, several-rows, totals-row";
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

/* Few different marks and many gaps make for ties, and for entries that one judge alone has seen. */
static void make_sheet(uint64_t seed, bool by_column, int without, Buffer *sheet) {
  sheet->size = 0;
  buffer_add_string(sheet, by_column ? "entry,j0,j1,j2,j3" : "entry,judge,score");
  for (int entry = 0; entry < ENTRIES; entry++) {
    if (by_column) buffer_format(sheet, "\ne%d", entry);
    for (int judge = 0; judge < JUDGES; judge++) {
      int score = (int)(next_random(&seed) % 4) - 1;
      bool is_given = (next_random(&seed) % 3 > 0 || entry == judge) && judge != without;
      if (by_column) buffer_add_byte(sheet, ',');
      if (is_given && !by_column) buffer_format(sheet, "\ne%d,j%d,", entry, judge);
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
  for (const Finding *finding = audit->findings; finding < audit->findings + audit->finding_count; finding++)
    if (finding->kind == FINDING_DECISIVE_JUDGE &&
        audit->contests[0].judges[finding->judges[0]].bytes[1] == '0' + judge)
      return &finding->outcome;
  return &audit->contests[0].result;
}

static void leaving_out_a_judge_is_tallying_without_them(void **state) {
  (void)state;
  static const char *const RULES[] = {
      "judge judge\nrank by sum(score)",
      "judge judge\nrank by lowest sum(score)\nties dense",
      "judge judge\nrank by mean(trim(score, 1))\nthen countback(score)\nties average\ntop 1",
      "judge judge\nrank by mean(calibrate(score, 2))",
      "judge judge\nrank by lowest mean(place(score per judge))\nties last",
      "judge judge\nlet each = max(score) per judge\nrank by sum(each)\nthen last(score)",
      "rank by mean(j0..j3)\nthen max(j0..j3)",
      "let panel = median(j0..j3) per row\nrank by lowest 2 * sum(panel)",
  };
  Buffer sheet = {0};
  size_t decisive = 0;
  for (size_t i = 0; i < COUNT_OF(RULES) * SHEETS; i++) {
    const char *rules = RULES[i / SHEETS];
    bool by_column = strstr(rules, "j0..j3");
    Run whole;
    make_sheet(i, by_column, NO_JUDGE, &sheet);
    run_start(&whole, rules, buffer_text(&sheet), "3");
    for (int judge = 0; judge < JUDGES; judge++) {
      Run part;
      make_sheet(i, by_column, judge, &sheet);
      run_start(&part, rules, buffer_text(&sheet), "1");
      const TrialOutcome *claimed = outcome_without(&whole.audit, judge);
      Places expected = places_of(&part, &part.audit.contests[0].result);
      Places found = places_of(&whole, claimed);
      Places standing = places_of(&whole, &whole.audit.contests[0].result);
      assert_string_equal(found.text, expected.text);
      assert_int_equal(claimed->kind == OUTCOME_CHANGED, strcmp(expected.text, standing.text) != 0);
      decisive += claimed->kind == OUTCOME_CHANGED;
      run_end(&part);
    }
    run_end(&whole);
  }
  assert_in_range(decisive, 1, COUNT_OF(RULES) * SHEETS * JUDGES - 1);
  buffer_free(&sheet);
}

static void assert_same_leaders(const Run *run, const TrialOutcome *outcome, const char *rules, Text sheet) {
  Run other;
  run_start(&other, rules, sheet, "1");
  const TrialOutcome *expected = &other.audit.contests[0].result;
  assert_int_equal(outcome->leader_count, expected->leader_count);
  Places ours = places_of(run, outcome);
  Places theirs = places_of(&other, expected);
  assert_string_equal(ours.text, theirs.text);
  for (size_t i = 0; i < outcome->leader_count; i++)
    assert_int_equal(number_compare(outcome->leaders[i].value, expected->leaders[i].value), 0);
  run_end(&other);
}

static void the_mean_and_calibration_are_the_languages_own(void **state) {
  (void)state;
  Buffer sheet = {0};
  for (uint64_t seed = 0; seed < SHEETS; seed++) {
    Run run;
    make_sheet(seed, false, NO_JUDGE, &sheet);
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
      cmocka_unit_test(names_are_alike_or_not),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
