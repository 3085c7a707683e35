/* calibrate and zscore: marks with their judge's habits taken out. */
#include "functions/across/judges.h"

#include "base/platform/threads.h"
#include "base/text/display.h"
#include "functions/across/offsets.h"
#include "functions/families.h"
#include "number/totals.h"

#include <math.h>

enum { ZSCORE_PLACES = 6, JUDGES_NAMED = 50, MARKS_AT_A_TIME = 2048 };

/* Of the marks or of their squares, which are made a step at a time. A square that fails is blank. */
static bool sum_by_judge(Arena *arena, const Numbers *marks, bool squares, const Grouping *judges,
                         Numbers *sums) {
  StateSlots slots = {arena_zeroed(arena, judges->count, sizeof(int64_t)), sizeof(int64_t), judges->count};
  Totals totals = {.kind = TOTAL_SUM};
  Arena scratch = {0};
  bool ok = slots.first;
  for (size_t from = 0; ok && from < marks->count; from += MARKS_AT_A_TIME) {
    Numbers values = numbers_slice(marks, from, size_min(MARKS_AT_A_TIME, marks->count - from));
    arena_reset(&scratch);
    ok = (!squares || numbers_apply(&scratch, '*', &values, &values, &values, &(uint8_t *){NULL})) &&
         totals_add(&totals, slots, judges->of + from, &values);
  }
  ok = ok && totals_finish(&totals, slots, arena, sums, &(uint8_t *){NULL});
  arena_free(&scratch);
  totals_free(&totals);
  return ok;
}

bool judges_find_spreads(Arena *arena, const Numbers *marks, const Grouping *judges, Spreads *spreads) {
  int64_t *counts = arena_zeroed(arena, judges->count, sizeof *counts);
  if (!counts) return false;
  for (size_t i = 0; i < marks->count; i++) counts[judges->of[i]] += !numbers_blank_at(marks, i);
  spreads->counts = numbers_of_scaled(counts, judges->count, 0);
  Numbers one = numbers_constant(judges->count, number_whole(1));
  Numbers sums;
  Numbers squares;
  Numbers freedom;
  uint8_t *faults = NULL; /* What fails is blank, which says enough. */
  return sum_by_judge(arena, marks, false, judges, &sums) &&
         numbers_apply(arena, '/', &sums, &spreads->counts, &spreads->means, &faults) &&
         sum_by_judge(arena, marks, true, judges, &squares) &&
         numbers_apply(arena, '*', &sums, &spreads->means, &sums, &faults) &&
         numbers_apply(arena, '-', &squares, &sums, &squares, &faults) &&
         numbers_apply(arena, '-', &spreads->counts, &one, &freedom, &faults) &&
         numbers_apply(arena, '/', &squares, &freedom, &spreads->variances, &faults);
}

/* ---- calibrate ---- */

static bool calibrate(Call *call) {
  const Field *field = &call->field;
  if (call->count == 0) return true;
  Panel panel = {*call_numbers(call, 0), field->entry, field->groups.of, field->entry_count,
                 field->groups.count};
  Numbers offsets;
  bool is_found = false;
  if (!offsets_find(call->arena, &panel, call_number(call, 1, 0), &offsets, &is_found)) return false;
  if (!is_found)
    return call_refuse(
        call, 0,
        text_of("the judges' offsets cannot be found to 9 places; scale the marks down, or give "
                "calibrate a larger penalty"));
  return numbers_gather(call->arena, &offsets, field->groups.of, call->count, &offsets) &&
         numbers_apply(call->arena, '-', &panel.marks, &offsets, &call->value.numbers, &call->problems);
}

static Number offset_at(Arena *arena, const Call *call, size_t unit) {
  return number_work(arena, call_number(call, 0, unit), '-', numbers_get(&call->value.numbers, unit));
}

/* ---- zscore. Its notes are the judges' Spreads. ---- */

static bool has_spread(const Spreads *spreads, size_t judge) {
  return !numbers_blank_at(&spreads->variances, judge) &&
         number_sign(numbers_get(&spreads->variances, judge)) > 0;
}

static bool refuse_flat_judges(Call *call, const Spreads *spreads) {
  const Field *field = &call->field;
  Buffer *message = call->scratch;
  message->size = 0;
  buffer_add_string(message, "zscore needs a spread of marks from each judge, but ");
  size_t found = 0;
  size_t first = 0;
  for (size_t judge = 0; judge < field->groups.count; judge++) {
    int marks = number_compare(numbers_get(&spreads->counts, judge), number_whole(1));
    if (marks < 0 || has_spread(spreads, judge) || found++ >= JUDGES_NAMED) continue;
    size_t row = field->groups.first[judge];
    if (found == 1) first = row;
    buffer_format(message, "%s%s gave %s (", found > 1 ? ", " : "",
                  quoted(cell_text(field->judges[judge])).text,
                  marks == 0 ? "only one mark" : "the same mark each time");
    field->print_line(field, row, first, message);
    buffer_add_byte(message, ')');
  }
  if (found > JUDGES_NAMED) buffer_format(message, ", and likewise %zu more", found - JUDGES_NAMED);
  buffer_add_string(message, "; use calibrate, which needs none");
  return found == 0 || call_refuse(call, first, buffer_text(message));
}

/* A judge's habits, roughly. `factor` takes a gap from the mean to units of the last place, and is NaN where
 * floating point cannot be trusted with this judge. */
typedef struct {
  double mean, factor;
} RoughSpread;

static RoughSpread rough_spread(const Spreads *spreads, size_t judge) {
  double variance =
      has_spread(spreads, judge) ? number_approximate(numbers_get(&spreads->variances, judge)) : 0;
  if (!(variance > 1e-18 && variance < 1e100)) return (RoughSpread){0, NAN};
  return (RoughSpread){number_approximate(numbers_get(&spreads->means, judge)),
                       (double)POWERS_OF_TEN[ZSCORE_PLACES] / sqrt(variance)};
}

typedef struct {
  const Call *call;
  const RoughSpread *spreads;
  int64_t *scores; /* In units of the last place. */
} Standardising;

/* Leaves a blank wherever the error of floating point could reach a half, and so change the rounding. The few
 * steps are each off by at most 2^-52 of `reach`, so the margin is hundreds of times what is needed. */
static bool round_clear_scores(void *context, size_t from, size_t to) {
  const Standardising *work = context;
  const Numbers marks = *call_numbers(work->call, 0);
  const uint32_t *judges = work->call->field.groups.of;
  for (size_t i = from; i < to; i++) {
    RoughSpread spread = work->spreads[judges[i]];
    long double closely = 0;
    double mark = number_divide_out(numbers_get(&marks, i), &closely) ? (double)closely : NAN;
    double score = (mark - spread.mean) * spread.factor;
    double reach = (fabs(mark) + fabs(spread.mean)) * spread.factor + 1;
    work->scores[i] = SCALED_BLANK;
    if (!(reach < 0x1p40)) continue;
    int64_t nearest = (int64_t)(score + copysign(0.5, score));
    if (0.5 - fabs(score - (double)nearest) > reach * 0x1p-42) work->scores[i] = nearest;
  }
  return true;
}

/* False where the numbers on the way are too long. */
static bool round_exactly(Arena *arena, Number mark, const Spreads *spreads, size_t judge, int64_t *score) {
  Number gap = number_work(arena, mark, '-', numbers_get(&spreads->means, judge));
  Number square =
      number_work(arena, number_work(arena, gap, '*', gap), '/', numbers_get(&spreads->variances, judge));
  return !number_is_blank(square) &&
         number_to_whole(number_work(arena, number_root(arena, square, ZSCORE_PLACES), '*',
                                     number_whole(number_sign(gap) * POWERS_OF_TEN[ZSCORE_PLACES])),
                         score);
}

static bool standardise(Call *call) {
  Arena *arena = call->arena;
  const Grouping *judges = &call->field.groups;
  const Numbers *marks = call_numbers(call, 0);
  int64_t *scores = arena_array(arena, call->count, sizeof *scores);
  Spreads *spreads = arena_array(arena, 1, sizeof *spreads);
  RoughSpread *rough = arena_array(arena, judges->count, sizeof *rough);
  if (arena->failed || !judges_find_spreads(arena, marks, judges, spreads) ||
      !refuse_flat_judges(call, spreads))
    return false;
  call->notes = spreads;
  for (size_t judge = 0; judge < judges->count; judge++) rough[judge] = rough_spread(spreads, judge);
  bool ok =
      threads_share(call->threads, call->count, round_clear_scores, &(Standardising){call, rough, scores});
  Arena scratch = {0};
  for (size_t i = 0; ok && i < call->count; i++) {
    if (scores[i] != SCALED_BLANK || numbers_blank_at(marks, i) || !has_spread(spreads, judges->of[i]))
      continue;
    arena_reset(&scratch);
    ok = round_exactly(&scratch, numbers_get(marks, i), spreads, judges->of[i], &scores[i]) ||
         (!scratch.failed && call_mark(call, i, PROBLEM_TOO_LONG));
  }
  arena_free(&scratch);
  call->value.numbers = numbers_of_scaled(scores, call->count, ZSCORE_PLACES);
  return ok;
}

static Number mean_at(Arena *arena, const Call *call, size_t unit) {
  (void)arena;
  return numbers_get(&((const Spreads *)call->notes)->means, call->field.groups.of[unit]);
}

static Number deviation_at(Arena *arena, const Call *call, size_t unit) {
  Number variance = numbers_get(&((const Spreads *)call->notes)->variances, call->field.groups.of[unit]);
  return number_is_blank(variance) ? variance : number_root(arena, variance, ZSCORE_PLACES);
}

/* clang-format off */
const Function JUDGE_FUNCTIONS[] = {
    {"calibrate", FUNCTION_ACROSS, 1, 2,
     {{TAKES_NUMBER, .name = "x"},
      {TAKES_SETTING, "penalty", 1, .misuse = "needs a plain number above 0 as its penalty"}},
     GIVES_NUMBER, PRINTS_AS_ARGUMENTS, "The mark less its judge's offset.", "mean(calibrate(score))",
     FUNCTION_OF_ROWS | FUNCTION_BY_JUDGE | FUNCTION_TAKES_OFF_OFFSET, .kernel = calibrate,
     .term = "judge's offset",
     .meaning = "how much higher this judge marks than the others, going by the entries that they share; "
                "calibrate takes it off the mark",
     .asides = {{"judge's offset", offset_at}}},
    {"zscore", FUNCTION_ACROSS, 1, 1, {{TAKES_NUMBER, .name = "x"}},
     GIVES_NUMBER, PRINTS_PLAIN, "How many of its judge's standard deviations the mark is above their mean.",
     "mean(zscore(score))", FUNCTION_OF_ROWS | FUNCTION_BY_JUDGE, .kernel = standardise,
     .term = "zscore",
     .meaning = "the mark less the judge's mean, divided by the judge's standard deviation, to 6 places",
     .asides = {{"judge's mean", mean_at}, {"judge's deviation", deviation_at}}},
    {0},
};
