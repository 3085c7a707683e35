/* calibrate and zscore: marks with their judge's habits taken out. */
#include "tally/evaluate/judges.h"

#include "base/text/display.h"
#include "functions/offsets.h"
#include "number/totals.h"
#include "tally/evaluate/evaluate.h"

enum { ZSCORE_PLACES = 6, JUDGES_NAMED = 50 };

static bool sum_by_judge(Arena *arena, const Numbers *values, const Grouping *judges, Numbers *sums) {
  StateSlots slots = {arena_zeroed(arena, judges->count, sizeof(int64_t)), sizeof(int64_t), judges->count};
  Totals totals = {.kind = TOTAL_SUM};
  uint8_t *faults = NULL;
  bool ok = slots.first && totals_add(&totals, slots, judges->of, values) &&
            totals_finish(&totals, slots, arena, sums, &faults);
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
  uint8_t *row_faults = NULL; /* What fails is blank, which says enough. */
  uint8_t *faults = NULL;
  return sum_by_judge(arena, marks, judges, &sums) &&
         numbers_apply(arena, '/', &sums, &spreads->counts, &spreads->means, &faults) &&
         numbers_apply(arena, '*', marks, marks, &squares, &row_faults) &&
         sum_by_judge(arena, &squares, judges, &squares) &&
         numbers_apply(arena, '*', &sums, &spreads->means, &sums, &faults) &&
         numbers_apply(arena, '-', &squares, &sums, &squares, &faults) &&
         numbers_apply(arena, '-', &spreads->counts, &one, &freedom, &faults) &&
         numbers_apply(arena, '/', &squares, &freedom, &spreads->variances, &faults);
}

static bool find_judges(Frame *frame, const Node *node, size_t count, Grouping *judges) {
  if (!faults_report_across(frame, node->inputs.items[0])) return false;
  if (frame->judges)
    *judges = *frame->judges;
  else if (!frame_group_in_contests(frame, node->scope, (Nodes){node->inputs.items + 1, 1}, judges))
    return false;
  for (size_t i = 0; i < count; i++)
    if (cell_is_blank(input_vector(frame, node, 1)->cells[i]) &&
        !numbers_blank_at(input_numbers(frame, node, 0), i))
      diagnostics_error(&frame->log->diagnostics, context_location(frame->context, frame->rows.lines[i]),
                        "this mark has no judge, and %s needs one; fill it in",
                        node->kind == NODE_ZSCORE ? "zscore" : "calibrate");
  return true;
}

bool evaluate_calibrate(Frame *frame, const Node *node, size_t count, Result *result) {
  Diagnostics *diagnostics = &frame->log->diagnostics;
  Grouping judges;
  const uint32_t *entries = frame_map(frame, node->scope, plan_entries(frame->plan));
  if (!entries || !find_judges(frame, node, count, &judges)) return false;
  if (count == 0) return true;
  Number penalty = numbers_get(input_numbers(frame, node, 2), 0);
  if (number_is_blank(penalty) || number_sign(penalty) <= 0)
    return span_fail(diagnostics, node->span, "calibrate needs a number above 0 as its penalty");
  Panel panel = {*input_numbers(frame, node, 0), entries, judges.of, frame->entries.count, judges.count};
  Numbers offsets;
  bool settled = false;
  if (!offsets_find(frame->arena, &panel, penalty, &offsets, &settled)) return false;
  if (!settled)
    return diagnostics_fail(diagnostics, PODIUM_BAD_DATA,
                            context_location(frame->context, frame->rows.lines[0]),
                            "the judges' offsets cannot be found to 9 places; scale the marks down, or give "
                            "calibrate a larger penalty");
  return numbers_gather(frame->arena, &offsets, judges.of, count, &offsets) &&
         numbers_apply(frame->arena, '-', &panel.marks, &offsets, &result->vector.numbers, &result->problems);
}

static bool has_spread(const Spreads *spreads, size_t judge) {
  return !numbers_blank_at(&spreads->variances, judge) &&
         number_sign(numbers_get(&spreads->variances, judge)) > 0;
}

static void refuse_flat_judges(Frame *frame, const Node *node, const Grouping *judges,
                               const Spreads *spreads) {
  Buffer *names = &frame->log->scratch;
  names->size = 0;
  size_t found = 0;
  Line first = 0;
  for (size_t judge = 0; judge < judges->count; judge++) {
    int marks = number_compare(numbers_get(&spreads->counts, judge), number_whole(1));
    if (marks < 0 || has_spread(spreads, judge) || found++ >= JUDGES_NAMED) continue;
    size_t row = judges->first[judge];
    if (found == 1) first = frame->rows.lines[row];
    buffer_format(names, "%s%s gave %s (", found > 1 ? ", " : "",
                  quoted(cell_text(input_vector(frame, node, 1)->cells[row])).text,
                  marks == 0 ? "only one mark" : "the same mark each time");
    context_print_line(frame->context, frame->rows.lines[row], first, names);
    buffer_add_byte(names, ')');
  }
  if (found > JUDGES_NAMED) buffer_format(names, ", and likewise %zu more", found - JUDGES_NAMED);
  if (found > 0)
    diagnostics_error(
        &frame->log->diagnostics, context_location(frame->context, first),
        "zscore needs a spread of marks from each judge, but %s; use calibrate, which needs none",
        buffer_string(names));
}

bool evaluate_zscore(Frame *frame, const Node *node, size_t count, Result *result) {
  Arena *arena = frame->arena;
  const Numbers *marks = input_numbers(frame, node, 0);
  Number *scores = arena_zeroed(arena, count, sizeof *scores);
  Grouping judges;
  Spreads spreads;
  if (!scores || !find_judges(frame, node, count, &judges) ||
      !judges_find_spreads(arena, marks, &judges, &spreads))
    return false;
  refuse_flat_judges(frame, node, &judges, &spreads);
  result->judge_stats = arena_copy(arena, &(JudgeStats){spreads, judges.of}, 1, sizeof(JudgeStats));
  for (size_t i = 0; i < count; i++) {
    if (numbers_blank_at(marks, i) || !has_spread(&spreads, judges.of[i])) continue;
    Number gap = number_work(arena, numbers_get(marks, i), '-', numbers_get(&spreads.means, judges.of[i]));
    Number square = number_work(arena, number_work(arena, gap, '*', gap), '/',
                                numbers_get(&spreads.variances, judges.of[i]));
    if (number_is_blank(square) && !result_mark(frame, result, i, PROBLEM_TOO_LONG)) return false;
    if (!number_is_blank(square))
      scores[i] =
          number_work(arena, number_root(arena, square, ZSCORE_PLACES), '*', number_whole(number_sign(gap)));
  }
  return numbers_pack(arena, scores, count, &result->vector.numbers);
}
