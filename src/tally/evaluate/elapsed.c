/* elapsed: results in which the winner has a time, and the others have their gaps behind it. */
#include "tally/evaluate/evaluate.h"

typedef struct {
  Number time; /* Blank until one is found. */
  bool has_rivals;
} WinningTime;

bool evaluate_elapsed(Frame *frame, const Node *node, size_t count, Result *result) {
  const Node *read = node->inputs.items[0];
  const Numbers *times = frame_numbers(frame, read);
  Nodes per = {node->inputs.items + 1, node->inputs.count - 1};
  Grouping races;
  if (!faults_report_across(frame, read) || !frame_group_in_contests(frame, node->scope, per, &races))
    return false;
  frame_note_blank_keys(frame, per);
  WinningTime *winners = arena_zeroed(frame->arena, races.count, sizeof *winners);
  bool *is_gap = arena_zeroed(frame->arena, count, sizeof *is_gap);
  Number *values = arena_array(frame->arena, count, sizeof *values);
  if (frame->arena->failed) return false;

  for (size_t i = 0; i < count; i++) {
    values[i] = numbers_get(times, i);
    if (number_is_blank(values[i])) continue;
    is_gap[i] = cell_typed(frame, read, i).has_plus;
    /* A time that `treat` gives to those who did not finish is not the winner's. */
    if (is_gap[i] ||
        column_is_treated_to(node_column(frame->plan, read), input_vector(frame, read, 0)->cells[i]))
      continue;
    WinningTime *winner = &winners[races.of[i]];
    winner->has_rivals |= !number_is_blank(winner->time) && number_compare(winner->time, values[i]) != 0;
    winner->time = values[i];
  }
  for (size_t i = 0; i < count; i++) {
    WinningTime winner = winners[races.of[i]];
    if (!is_gap[i]) continue;
    values[i] = winner.has_rivals ? number_blank() : number_work(frame->arena, winner.time, '+', values[i]);
    if (number_is_blank(values[i]) &&
        !result_mark(frame, result, i,
                     winner.has_rivals ? PROBLEM_SEVERAL_WINNING_TIMES : PROBLEM_NO_WINNING_TIME))
      return false;
  }
  return numbers_pack(frame->arena, values, count, &result->vector.numbers);
}
