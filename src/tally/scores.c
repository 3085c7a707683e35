#include "tally/scores.h"

#include "base/text/display.h"
#include "tally/faults/faults.h"
#include "tally/intake/intake.h"

static void raise_unless_excluded(Frame *frame, Faults *const *faults, const Cell *exclusions) {
  for (size_t entry = 0; faults && entry < frame->entries.count; entry++)
    if (!exclusions || exclusions[entry].size == 0) faults_raise(frame->log, faults[entry]);
}

static bool sort_countback(Frame *frame, const Output *output, Score *score) {
  score->list = list_sort_for_countback(frame->arena, frame->results[output->node->id].list,
                                        output->direction == DIRECTION_LOWEST, frame->threads);
  return score->list;
}

bool score_evaluate(Frame *frame, const Output *output, const Cell *exclusions, Score *score) {
  Faults **faults = NULL;
  if (exclusions ? !faults_gather(frame, output->node, &faults) : !faults_report(frame, output->node, NULL))
    return false;
  raise_unless_excluded(frame, faults, exclusions);
  const Result *result = &frame->results[output->node->id];
  *score = (Score){result->vector, .order = result->call ? result->call->order : NULL};
  return output->is_countback ? sort_countback(frame, output, score)
                              : faults_blank_out(frame->arena, faults, &score->vector);
}

bool scores_evaluate_late(Frame *frame, Scores *scores, size_t output, const uint8_t *needed) {
  const Plan *plan = frame->plan;
  const Output *late = &plan->outputs[output];
  if (!faults_report(frame, late->node, needed)) return false;
  const Result *result = &frame->results[late->node->id];
  scores->outputs[output] = (Score){result->vector, .list = NULL};
  raise_unless_excluded(frame, frame->entry_faults,
                        plan->exclusion == NO_INDEX ? NULL : scores->outputs[plan->exclusion].vector.cells);
  return !late->is_countback || sort_countback(frame, late, &scores->outputs[output]);
}

bool scores_evaluate(Frame *frame, Scores *scores) {
  const Plan *plan = frame->plan;
  *scores = (Scores){frame->entries, arena_array(frame->arena, plan->output_count, sizeof(Score))};
  if (!scores->outputs || context_is_shard(frame->context)) return scores->outputs;
  if (!checks_run(frame, false)) return false;
  const Cell *exclusions = NULL;
  if (plan->exclusion != NO_INDEX) {
    if (!score_evaluate(frame, &plan->outputs[plan->exclusion], NULL, &scores->outputs[plan->exclusion]))
      return false;
    exclusions = scores->outputs[plan->exclusion].vector.cells;
  }
  for (size_t i = 0; i < plan->output_count; i++) {
    const Output *output = &plan->outputs[i];
    if (output->block || output->is_late) {
      scores->outputs[i] = (Score){vector_of_cells(NULL, frame->entries.count), .list = NULL};
    } else if (i == plan->added || i == plan->row_count) {
      /* What could be wrong in these is wrong in a criterion too. */
      if (!frame_evaluate(frame, output->node)) return false;
      scores->outputs[i] = (Score){*frame_vector(frame, output->node), .list = NULL};
    } else if (i != plan->exclusion && !score_evaluate(frame, output, exclusions, &scores->outputs[i])) {
      return false;
    }
  }
  raise_unless_excluded(frame, frame->entry_faults, exclusions);
  return log_ok(frame->log);
}
