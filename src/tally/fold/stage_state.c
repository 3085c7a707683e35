#include "tally/fold/stage_state.h"

enum { MERGE_STEP = 256 };

Accumulator *stage_accumulators_new(const FoldStage *stage, WarningLog *log) {
  Accumulator *accumulators = memory_zeroed(stage->aggregates.count, sizeof(Accumulator));
  for (size_t i = 0; accumulators && i < stage->aggregates.count; i++) {
    if (accumulator_init(&accumulators[i], stage->aggregates.items[i], log)) continue;
    stage_accumulators_free(stage, accumulators);
    return NULL;
  }
  return accumulators;
}

void stage_accumulators_free(const FoldStage *stage, Accumulator *accumulators) {
  for (size_t i = 0; accumulators && i < stage->aggregates.count; i++) accumulator_free(&accumulators[i]);
  memory_free(accumulators);
}

StateSlots stage_slots(StageState state, size_t aggregate) {
  if (state.slots.first) state.slots.first += aggregate * sizeof(int64_t);
  return state.slots;
}

bool stage_feed(StageState state, Frame *frame, const uint32_t *records, bool one_values) {
  for (size_t i = 0; i < state.stage->aggregates.count; i++) {
    const Node *node = state.stage->aggregates.items[i];
    for (size_t k = 0; (node->kind == NODE_ONE_VALUE) == one_values && k < node->inputs.count; k++)
      if (!accumulator_feed(&state.accumulators[i], stage_slots(state, i), frame, node->inputs.items[k],
                            records))
        return false;
  }
  return true;
}

bool stage_finish(StageState state, Frame *frame) {
  for (size_t i = 0; i < state.stage->aggregates.count; i++)
    if (!accumulator_finish(&state.accumulators[i], stage_slots(state, i), frame,
                            &frame->results[state.stage->aggregates.items[i]->id]))
      return false;
  return true;
}

static bool merge_into_units(Accumulator *united, StateSlots slots, Accumulator *own, StateSlots own_slots,
                             const uint32_t *units) {
  uint32_t sources[MERGE_STEP];
  uint32_t targets[MERGE_STEP];
  (void)accumulator_begin_merge(united, own);
  for (uint32_t record = 0; record < own_slots.count;) {
    size_t count = 0;
    for (; record < own_slots.count && count < MERGE_STEP; record++) {
      if (units[record] == NO_INDEX) continue;
      prefetch(slot_at(slots, units[record]));
      sources[count] = record;
      targets[count++] = units[record];
    }
    if (!accumulator_merge(united, slots, &(Merge){&own->aggregate, own_slots, sources, targets, count}))
      return false;
  }
  bool ok = accumulator_take_values(united, own, units);
  accumulator_free(own);
  return ok;
}

static bool unite(const StageState *states, const uint32_t *const *units, size_t count, size_t aggregate,
                  Frame *frame) {
  const Node *node = states->stage->aggregates.items[aggregate];
  size_t unit_count = frame->units[node->scope->id].count;
  StateSlots slots = {memory_zeroed(unit_count, sizeof(int64_t)), sizeof(int64_t), unit_count};
  Accumulator united;
  bool ok = accumulator_init(&united, node, frame->log) && slots.first;
  for (size_t i = 0; ok && i < count; i++)
    ok = !states[i].accumulators || merge_into_units(&united, slots, &states[i].accumulators[aggregate],
                                                     stage_slots(states[i], aggregate), units[i]);
  ok = ok && accumulator_finish(&united, slots, frame, &frame->results[node->id]);
  accumulator_free(&united);
  memory_free(slots.first);
  return ok;
}

bool stage_unite(const StageState *states, const uint32_t *const *units, size_t count, Frame *frame) {
  for (size_t i = 0; i < states->stage->aggregates.count; i++)
    if (!unite(states, units, count, i, frame)) return false;
  return true;
}
