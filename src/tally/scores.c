#include "tally/scores.h"

#include "base/text/display.h"
#include "tally/faults/faults.h"
#include "tally/intake/intake.h"

static void raise_unless_excluded(Frame *frame, Faults *const *faults, const Cell *exclusions) {
  for (size_t entry = 0; faults && entry < frame->entries.count; entry++)
    if (!exclusions || exclusions[entry].size == 0) faults_raise(frame->log, faults[entry]);
}

bool score_evaluate(Frame *frame, const Output *output, const Cell *exclusions, Score *score) {
  Faults **faults = NULL;
  if (exclusions ? !faults_gather(frame, output->node, &faults) : !faults_report(frame, output->node, NULL))
    return false;
  raise_unless_excluded(frame, faults, exclusions);
  const Result *result = &frame->results[output->node->id];
  *score = (Score){result->vector, NULL};
  if (!output->is_countback) return faults_blank_out(frame->arena, faults, &score->vector);
  score->list = list_sort_for_countback(frame->arena, result->list, output->direction == DIRECTION_LOWEST,
                                        frame->threads);
  return score->list;
}

bool scores_evaluate(Frame *frame, Scores *scores) {
  const Plan *plan = frame->plan;
  *scores = (Scores){frame->entries, arena_array(frame->arena, plan->output_count, sizeof(Score))};
  if (!scores->outputs || !checks_run(frame, false)) return false;
  const Cell *exclusions = NULL;
  if (plan->exclusion != NO_INDEX) {
    if (!score_evaluate(frame, &plan->outputs[plan->exclusion], NULL, &scores->outputs[plan->exclusion]))
      return false;
    exclusions = scores->outputs[plan->exclusion].vector.cells;
  }
  for (size_t i = 0; i < plan->output_count; i++) {
    const Output *output = &plan->outputs[i];
    if (output->block) {
      scores->outputs[i] = (Score){vector_of_cells(NULL, frame->entries.count), NULL};
    } else if (i == plan->added || i == plan->row_count) {
      /* What could be wrong in these is wrong in a criterion too. */
      if (!frame_evaluate(frame, output->node)) return false;
      scores->outputs[i] = (Score){*frame_vector(frame, output->node), NULL};
    } else if (i != plan->exclusion && !score_evaluate(frame, output, exclusions, &scores->outputs[i])) {
      return false;
    }
  }
  raise_unless_excluded(frame, frame->entry_faults, exclusions);
  return log_ok(frame->log);
}
