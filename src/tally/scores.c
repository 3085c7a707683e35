#include "tally/scores.h"

#include "base/display.h"
#include "tally/faults.h"
#include "tally/intake.h"
#include "tally/lists.h"

static void raise_unless_excluded(Frame *frame, Faults *const *faults, const Cell *exclusions) {
  for (size_t entry = 0; faults && entry < frame->entries.count; entry++)
    if (!exclusions || exclusions[entry].size == 0) faults_raise(frame->notes, faults[entry]);
}

bool score_evaluate(Frame *frame, const Output *output, const Cell *exclusions, Score *score) {
  Faults **faults = NULL;
  if (exclusions ? !faults_gather(frame, output->node, &faults) : !faults_report(frame, output->node, NULL))
    return false;
  raise_unless_excluded(frame, faults, exclusions);
  const Result *result = &frame->results[output->node->id];
  *score = (Score){result->vector, NULL};
  if (!output->is_countback) return faults_blank_out(frame->arena, faults, &score->vector);
  score->list =
      list_for_countback(frame, result->list, frame->entries.count, output->direction == DIRECTION_LOWEST);
  return score->list;
}

bool scores_evaluate(Frame *frame, Scores *scores) {
  const Plan *plan = frame->plan;
  *scores = (Scores){frame->entries, arena_array(frame->arena, plan->output_count, sizeof(Score))};
  if (!scores->outputs || !checks_run(frame, true)) return false;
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
  return notes_ok(frame->notes);
}

static void sight_entry(Notes *notes, const Entries *entries, size_t entry, SightingKind kind) {
  if (!sightings_admit(&notes->sightings[kind], entries->lines[entry])) return;
  notes->scratch.size = 0;
  entries_print_name(notes->ground->plan, entries, entry, &notes->scratch);
  notes_sight(notes, &notes->sightings[kind], entries->lines[entry], buffer_text(&notes->scratch));
}

static void warn_of_rows(Notes *notes, const Scores *scores) {
  const Plan *plan = notes->ground->plan;
  const Numbers *counts = &scores->outputs[plan->row_count].vector.numbers;
  bool any_has_several = false;
  for (size_t entry = 0; entry < counts->count; entry++) {
    if (number_compare(numbers_get(counts, entry), number_whole(1)) <= 0) continue;
    any_has_several = true;
    if (plan->expects_one_row) sight_entry(notes, &scores->entries, entry, SIGHTING_SEVERAL_ROWS);
  }
  if (!plan->self_compared || any_has_several || counts->count == 0) return;
  Excerpt call = excerpt(span_text(plan->self_compared->span));
  diagnostics_warn(&notes->diagnostics, "own-summary", span_location(plan->self_compared->span),
                   "each entry has one row, so %s is just the entry's own value; to compare with all the "
                   "entries, write overall(%s)",
                   call.text, call.text);
}

void scores_warn(Notes *notes, const Scores *scores) {
  const Plan *plan = notes->ground->plan;
  for (size_t entry = 0; plan->roster_match && entry < scores->entries.count; entry++)
    if (scores->entries.rows[entry] >= ROSTER_ROWS)
      sight_entry(notes, &scores->entries, entry, SIGHTING_NO_ROWS);
  if (plan->row_count != NO_INDEX) warn_of_rows(notes, scores);
  const Node *entry = plan->keys[plan->key_count - 1].node;
  if (!plan->entry_is_default || !node_column(plan, entry)->is_numeric) return;
  const Input *input = notes->ground->inputs[plan->sheet_count - 1];
  diagnostics_warn(&notes->diagnostics, "entry-is-score", input_location(input, 0, 0),
                   "the entries are taken from the first column, %s, which is also used as a number; name "
                   "the right one with `entry COLUMN`, or --entry COLUMN",
                   quoted(node_column(plan, entry)->name).text);
}
