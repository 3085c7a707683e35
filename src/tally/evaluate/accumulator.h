/* The running state of one aggregate, for many groups. Accumulators merge, so threads share nothing until the
 * end. The caller keeps a few zeroed words for each group. */
#ifndef PODIUM_TALLY_EVALUATE_ACCUMULATOR_H
#define PODIUM_TALLY_EVALUATE_ACCUMULATOR_H

#include "number/totals.h"
#include "tally/faults/faults.h"

/* Values on their way to their groups. */
typedef struct {
  const uint32_t *owners;
  Vector values;
  Numbers keys;
  bool is_keyed;
  /* Where they came from: either `origins`, or else these units of the feed (all in order, where NULL). */
  const Origin *origins;
  const Node *feed;
  const uint32_t *units;
  const uint64_t *rows;
  const Line *lines;
} AggregateInput;

Origin input_origin(const AggregateInput *offer, size_t i);

/* The values of a list while they are gathered. */
typedef struct {
  Array owners, origins;
  VectorStore values;
  NumberStore keys;
  bool is_keyed, keeps_origins;
} Pooled;

typedef struct {
  const Node *node; /* A NODE_FOLD or a NODE_POOL. */
  WarningLog *log;
  Arena arena;
  Totals totals;
  Pooled pooled;
} Accumulator;

/* How many words each group needs. */
size_t accumulator_slots(const Node *node);

void accumulator_init(Accumulator *accumulator, const Node *node, WarningLog *log);
void accumulator_free(Accumulator *accumulator);

/* Adds one of the node's inputs, as the frame has it. `owners` gives the group of each unit of its scope. */
bool accumulator_feed(Accumulator *accumulator, StateSlots slots, Frame *frame, const Node *input,
                      const uint32_t *owners);

/* Comes before accumulator_merge, and says whether threads may then merge different groups at once. */
bool accumulator_begin_merge(Accumulator *accumulator, const Accumulator *other);

/* Adds each of the groups `sources` of `other`, which may be the same accumulator, to one of `targets`. The
 * values of a list move with accumulator_take_values instead. */
bool accumulator_merge(Accumulator *accumulator, StateSlots slots, const uint32_t *targets,
                       const Accumulator *other, StateSlots other_slots, const uint32_t *sources,
                       size_t count);

/* Takes the other's listed values, which may be its own, and gives those of its group g to group `map[g]`. */
bool accumulator_take_values(Accumulator *accumulator, Accumulator *other, const uint32_t *map);

/* Gives a value for each group, which are the units of the node's scope in the frame. The frame's arena takes
 * over the accumulator's memory. */
bool accumulator_finish(Accumulator *accumulator, StateSlots slots, Frame *frame, Result *result);

/* picks.c: first, last, and a column's one value. */
bool picks_add(Accumulator *accumulator, StateSlots slots, const AggregateInput *offer);
bool picks_merge(Accumulator *accumulator, int64_t *slot, int64_t other_slot);
bool picks_finish(Accumulator *accumulator, StateSlots slots, Frame *frame, Result *result);

/* lists.c */
bool pooled_add(Accumulator *accumulator, StateSlots slots, const AggregateInput *offer);
bool pooled_finish(Accumulator *accumulator, StateSlots slots, Frame *frame, Result *result);
void pooled_free(Pooled *pooled);

/* A word may hold a pointer. */
static inline void *slot_pointer(const int64_t *slot) {
  void *pointer = NULL;
  memcpy(&pointer, slot, sizeof pointer);
  return pointer;
}

static inline void slot_set_pointer(int64_t *slot, const void *pointer) {
  memcpy(slot, &pointer, sizeof pointer);
}

#endif
