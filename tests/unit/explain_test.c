/* Explanations agree with the standings, in random contests that are full of ties. What they say is checked
 * against the values themselves, by comparisons of this file's own. */
#include "api/objects.h"
#include "explain/explain.h"
#include "explain/explanation.h"
#include "one_thread.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { CONTESTS = 2, TEAMS = 7, SEEDS = 60 };

static const char MATCHES[] = "contest group\nentry team = home vs away\n"
                              "let scored = a vs b\nlet conceded = b vs a\n"
                              "let points = sum(if(scored > conceded, 2, scored = conceded, 1, 0))\n";

/* Between them they fold rows, keep them, and make each an entry. */
static const char *const RULEBOOKS[][2] = {
    {"contest group\nentry home\n", "rank by max(a)\nthen lowest min(b)\nthen mean(a where b > 0)\n"},
    {"contest group\nentry home\nwhere a + b > 0\ntreat 2 as blank in b\n",
     "exclude if count() < 2\nrank by median(a)\nthen countback(b)\nthen sum(trim(a, 1))\ntop 2\n"},
    {"contest group\nentry home per row\n", "rank by a\nthen lowest b\nthen alphabetical away\ntop 3\n"},
    {"contest group\nentry home\njudge away\n",
     "let best = max(a) per b\nrank by round(mean(calibrate(a)))\nthen lowest min(place(best per b))\n"
     "then sum(a) / (1 + overall(max(b)))\nthen lowest lot(\"seed\")\n"},
    {MATCHES, "rank by points\nthen among tied points, sum(scored)\nthen sum(scored)\n"},
    {MATCHES, "rank by floor(points / 6)\nthen among tied repeat points, sum(scored - conceded)\n"
              "then max(scored)\nthen among tied repeat count(scored > 0), points\n"},
};

static uint32_t draw(uint64_t *state, uint32_t bound) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*state >> 33) % bound;
}

static void make_sheet(Buffer *sheet, uint64_t seed, size_t rows, uint32_t teams) {
  buffer_add_string(sheet, "group,home,away,a,b\n");
  for (size_t i = 0; i < rows; i++) {
    uint32_t home = draw(&seed, teams);
    uint32_t away = (home + 1 + draw(&seed, teams - 1)) % teams;
    uint32_t group = draw(&seed, CONTESTS);
    uint32_t a = draw(&seed, 3);
    buffer_format(sheet, "G%u,T%u,T%u,%u,%u\n", group, home, away, a, draw(&seed, 3));
  }
}

typedef struct {
  podium_rules *rules;
  podium_standings *standings;
} Ranked;

static Ranked rank(size_t rulebook, const Buffer *sheet, const char *option, const char *value,
                   const char *threads) {
  podium_rules *rules = podium_rules_new(NULL);
  for (size_t i = 0; i < 2; i++)
    assert_true(
        podium_rules_add(rules, "rules", RULEBOOKS[rulebook][i], strlen(RULEBOOKS[rulebook][i]), NULL));
  static const char ALLOWED[] = "allow blank-term, too-few-to-trim, unequal-counts, self-match";
  assert_true(podium_rules_add(rules, "allowed", ALLOWED, strlen(ALLOWED), NULL) &&
              podium_rules_compile(rules, NULL));
  podium_tally *tally = podium_tally_new(rules, NULL);
  assert_true(podium_tally_set(tally, option, value, NULL));
  assert_true(podium_tally_set(tally, "threads", threads, NULL));
  assert_true(podium_tally_read(tally, podium_input_new_buffer("in.csv", sheet->bytes, sheet->size), NULL));
  podium_standings *standings = podium_tally_finish(tally, NULL);
  assert_non_null(standings);
  podium_tally_free(tally);
  return (Ranked){rules, standings};
}

static void ranked_free(Ranked ranked) {
  podium_standings_free(ranked.standings);
  podium_rules_free(ranked.rules);
}

/* ---- Negative where ours is better ---- */

static int order_of_numbers(Number ours, Number theirs, Direction direction) {
  if (number_is_blank(ours) || number_is_blank(theirs))
    return number_is_blank(ours) - number_is_blank(theirs);
  return direction == DIRECTION_HIGHEST ? number_compare(theirs, ours) : number_compare(ours, theirs);
}

static Number result_at(ScoreOf score, size_t i) {
  const List *list = score.score->list;
  size_t at = list->starts[score.index] + i;
  return at < list->starts[score.index + 1] ? numbers_get(&list->values.numbers, at) : number_blank();
}

static int order_of(const Standings *standings, const Contrast *contrast) {
  const Output *output = &standings->plan->outputs[contrast->criterion];
  for (size_t i = 0; output->is_countback; i++) {
    int order =
        order_of_numbers(result_at(contrast->ours, i), result_at(contrast->theirs, i), output->direction);
    if (order != 0 || number_is_blank(result_at(contrast->ours, i))) return order;
  }
  Shown ours = shown_of_score(standings, contrast->criterion, contrast->ours);
  Shown theirs = shown_of_score(standings, contrast->criterion, contrast->theirs);
  return output->direction == DIRECTION_ALPHABETICAL
             ? text_compare(ours.text, theirs.text)
             : order_of_numbers(ours.number, theirs.number, output->direction);
}

/* ---- The properties ---- */

/* How often the cases that are hardest to get right came up. */
typedef struct {
  size_t level, after_level, in_later_round, steps;
} Seen;

static void check_comparison(const Explanation *explanation, const Comparison *comparison, Seen *seen) {
  const Standings *standings = explanation->standings;
  uint32_t ours = standings->half_places[explanation->position];
  uint32_t theirs = standings->half_places[comparison->position];
  assert_int_equal(comparison->outcome, ours == 0 || theirs == 0 ? OUTCOME_UNPLACED
                                        : ours == theirs         ? OUTCOME_LEVEL
                                        : ours < theirs          ? OUTCOME_AHEAD
                                                                 : OUTCOME_BEHIND);
  if (comparison->outcome == OUTCOME_UNPLACED) return;
  bool is_decided = comparison_is_decided(comparison);
  size_t end = is_decided ? comparison->decider.criterion : standings->plan->criterion_count;
  uint32_t tried = 0;
  for (size_t i = 0; i < comparison->level_count; i++) {
    assert_int_equal(order_of(standings, &comparison->level[i]), 0);
    tried |= 1U << comparison->level[i].criterion;
  }
  assert_int_equal(tried & ((1U << end) - 1), (1U << end) - 1);
  seen->level += !is_decided;
  if (!is_decided) return;
  int order = order_of(standings, &comparison->decider);
  assert_true(ours < theirs ? order < 0 : order > 0);
  if (comparison->position == explanation->position + 1)
    assert_int_equal(comparison->decider.criterion,
                     ranking_decider(&standings->ranking, explanation->position));
  if (!shown_is_blank(comparison->margin)) assert_true(number_sign(comparison->margin.number) > 0);
  seen->after_level += comparison->level_count > 0;
  seen->in_later_round += comparison->decider.round > 1;
}

/* The working, which starts again from the rows, must arrive at the value that was ranked. */
static void check_working(const Standings *standings, const Working *working, size_t criterion, ScoreOf score,
                          Seen *seen) {
  assert_true(working->is_known);
  for (size_t i = 0; i < working->step_count; i++) {
    if (!text_equal(working->steps[i].label, standings->plan->outputs[criterion].label)) continue;
    assert_int_equal(order_of_numbers(working->steps[i].value.number,
                                      shown_of_score(standings, criterion, score).number, DIRECTION_LOWEST),
                     0);
    seen->steps++;
  }
}

static void check_workings(const Explanation *explanation, Seen *seen) {
  const Standings *standings = explanation->standings;
  for (size_t i = 0; i < standings->plan->criterion_count; i++)
    if (!standings->plan->outputs[i].block)
      check_working(standings, &explanation->working, i,
                    (ScoreOf){&standings->scores->outputs[i], explanation->entry}, seen);
  for (size_t t = 0; t < explanation->mini_table_count; t++) {
    const Round *round = explanation->mini_tables[t].round;
    for (size_t i = 0; i < round->criterion_count; i++)
      check_working(standings, &explanation->mini_tables[t].working, round->first_criterion + i,
                    (ScoreOf){&round->scores[i], round_find(round, explanation->entry)}, seen);
  }
}

/* Beside its neighbours, and then beside every other entry of its contest. */
static void check_position(const Standings *standings, size_t position, Seen *seen) {
  Arena arena = {0};
  Explanation explanation;
  ExplainRequest request = {.position = position, .most_rows = 2};
  assert_true(explanation_make(&explanation, &arena, standings, request));
  ContestSpan contest = explanation.contest;
  assert_int_equal(explanation.comparison_count > 0,
                   position < contest.placed_end && contest.placed_end > contest.start + 1);
  for (size_t i = 0; i < explanation.comparison_count; i++)
    check_comparison(&explanation, &explanation.comparisons[i], seen);
  check_workings(&explanation, seen);

  size_t *others = arena_array(&arena, contest.end - contest.start, sizeof *others);
  for (size_t at = contest.start; at < contest.end; at++)
    if (at != position) others[request.other_count++] = at;
  request.others = others;
  assert_true(explanation_make(&explanation, &arena, standings, request));
  assert_int_equal(explanation.comparison_count, request.other_count);
  for (size_t i = 0; i < explanation.comparison_count; i++)
    check_comparison(&explanation, &explanation.comparisons[i], seen);
  arena_free(&arena);

  Document document = {0};
  assert_true(explain_position(standings, position, &document));
  document_free(&document);
}

static void explanations_agree_with_the_standings(void **state) {
  (void)state;
  skip_under_thread_sanitizer();
  Seen seen = {0};
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    Buffer sheet = {0};
    make_sheet(&sheet, seed, 10 + seed % 30, TEAMS);
    for (size_t rulebook = 0; rulebook < COUNT_OF(RULEBOOKS); rulebook++) {
      Ranked ranked = rank(rulebook, &sheet, seed % 4 == 0 ? "audit" : "report", "yes", "1");
      const Standings *standings = &ranked.standings->standings;
      for (size_t at = 0; at < standings->scores->entries.count; at++) check_position(standings, at, &seen);
      ranked_free(ranked);
    }
    buffer_free(&sheet);
  }
  assert_true(seen.level > 100 && seen.after_level > 100 && seen.in_later_round > 20 && seen.steps > 1000);
}

/* ---- Which rows are kept ---- */

static bool collect(void *context, const char *bytes, size_t size) {
  buffer_add(context, (Text){bytes, size});
  return true;
}

static bool explain(Ranked ranked, const char *entry, Buffer *out) {
  podium_output *output = podium_output_new("json", collect, out, NULL);
  bool ok = podium_write_explanation(ranked.standings, entry, NULL, output, NULL);
  podium_output_free(output);
  return ok;
}

static void any_number_of_threads_keeps_the_same_rows(void **state) {
  (void)state;
  Buffer sheet = {0};
  make_sheet(&sheet, 1, 90000, 900);
  for (size_t rulebook = 0; rulebook < 3; rulebook++) {
    Buffer outs[2] = {0};
    for (size_t i = 0; i < 2; i++) {
      Ranked ranked = rank(rulebook, &sheet, "explain", "t17", i == 0 ? "1" : "4");
      assert_true(explain(ranked, "T17", &outs[i]));
      assert_in_range(ranked.standings->tally.named.rows.count, 50, 150);
      assert_false(explain(ranked, "T18", &outs[i]));
      ranked_free(ranked);
    }
    assert_true(text_equal(buffer_text(&outs[0]), buffer_text(&outs[1])));
    buffer_free(&outs[0]);
    buffer_free(&outs[1]);
  }
  buffer_free(&sheet);
}

static void a_report_gives_rows_up_past_its_limits(void **state) {
  (void)state;
  static const struct {
    size_t rulebook, rows;
    uint32_t teams;
    bool covers_all, has_rows;
  } CASES[] = {{2, 2000, 5, true, true},
               {2, 2001, 5, false, false},
               {2, 30000, 5, false, false},
               {0, 9000, 3000, false, false},
               {0, 400000, 5, true, false}};
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    Buffer sheet = {0};
    make_sheet(&sheet, 2, CASES[i].rows, CASES[i].teams);
    Ranked ranked = rank(CASES[i].rulebook, &sheet, "report", "yes", "2");
    assert_int_equal(explain_covers_all(&ranked.standings->standings), CASES[i].covers_all);
    assert_int_equal(ranked.standings->tally.all.has_rows, CASES[i].has_rows);
    assert_int_equal(strlen(ranked.standings->tally.context.inputs[0]->sha256), SHA256_HEX_SIZE - 1);
    Document document = {0};
    assert_true(explain_position(&ranked.standings->standings, 0, &document));
    assert_int_equal(
        text_starts_with(document.blocks[document.block_count - 1].text, "The sheet is too large"),
        !CASES[i].has_rows);
    document_free(&document);
    ranked_free(ranked);
    buffer_free(&sheet);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(explanations_agree_with_the_standings),
      cmocka_unit_test(any_number_of_threads_keeps_the_same_rows),
      cmocka_unit_test(a_report_gives_rows_up_past_its_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
