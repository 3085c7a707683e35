/* Saving the running state of a FoldStage, and adding it to another. */
#ifndef PODIUM_TALLY_PARTIAL_WIRE_ACCUMULATORS_H
#define PODIUM_TALLY_PARTIAL_WIRE_ACCUMULATORS_H

#include "tally/fold/stage_state.h"
#include "tally/partial/wire/values.h"

/* It fails, with a failure in the accumulators' log, where a sum is past the limit on digits. */
bool save_stage(Buffer *out, StageState state);

/* `records` has the state's record for each of the `count` that were saved, or NO_INDEX. */
bool load_stage(Loader *loader, StageState state, const uint32_t *records, size_t count);

#endif
