/* One thread's running state for the aggregates of a FoldStage: an accumulator for each, and for each record
 * a word of each, side by side. */
#ifndef PODIUM_TALLY_FOLD_STAGE_STATE_H
#define PODIUM_TALLY_FOLD_STAGE_STATE_H

#include "tally/evaluate/accumulator.h"

typedef struct {
  const FoldStage *stage;
  Accumulator *accumulators; /* NULL for a thread that has had no rows. */
  StateSlots slots;          /* Those of the first aggregate. */
} StageState;

Accumulator *stage_accumulators_new(const FoldStage *stage, WarningLog *log);

/* Accepts NULL. */
void stage_accumulators_free(const FoldStage *stage, Accumulator *accumulators);

StateSlots stage_slots(StageState state, size_t aggregate);

/* Feeds the frame's rows to their records' NODE_ONE_VALUEs, or else to all their other aggregates. */
bool stage_feed(StageState state, Frame *frame, const uint32_t *records, bool one_values);

/* Gives the frame the aggregates' results, where record i is unit i of the stage's scope. */
bool stage_finish(StageState state, Frame *frame);

/* The same for several states. For each, `units` has the unit that each record is part of, or NO_INDEX. */
bool stage_unite(const StageState *states, const uint32_t *const *units, size_t count, Frame *frame);

#endif
