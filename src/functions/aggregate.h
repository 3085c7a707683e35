/* The running state of one aggregate, for many groups.
 *
 * Each group has one word, which the caller keeps and which starts as 0. What does not fit there is in the
 * aggregate's own state. Aggregates merge to the same result in any order, so threads share nothing until the
 * end, and a state that is saved can be loaded into another. */
#ifndef PODIUM_FUNCTIONS_AGGREGATE_H
#define PODIUM_FUNCTIONS_AGGREGATE_H

#include "functions/function.h"
#include "number/totals.h"

/* Values on their way to their groups. Some may be blank. */
typedef struct {
  const uint32_t *owners;
  Vector values;
  Numbers keys;
  bool is_keyed;
  /* Where they came from: either `origins`, or else these units of the feed (all in order, where NULL). */
  const Origin *origins;
  uint32_t feed;
  const uint32_t *units;
  const uint64_t *rows, *lines;
  const int64_t *counts; /* Where each value is the sum of so many; only for `sum` and `count`. */
} AggregateInput;

Origin input_origin(const AggregateInput *input, size_t i);

typedef struct {
  const AggregateOperations *operations;
  int variant;         /* The function's. */
  bool keeps_origins;  /* A list's values remember where they came from. */
  size_t end_size;     /* Unless 0, a list needs only so many values at each end: see middles.h. */
  const void *context; /* For operations that are the engine's own. */
  Arena arena;         /* The result may point into it. */
  void *state;         /* It starts zeroed. */
} Aggregate;

/* Some groups of one aggregate, each of which is to be added to a group of another, or of the same one. */
typedef struct {
  const Aggregate *from;
  StateSlots from_slots;
  const uint32_t *sources, *targets;
  size_t count;
} Merge;

/* A state is saved as the few values that would bring it about again, and is loaded by `update`. */
typedef struct {
  uint32_t group;
  int64_t count; /* As AggregateInput's `counts`. */
  Number number;
  uint64_t row, line; /* Where the row is 0, these and the rest do not matter. */
  Number key;
  Cell cell;
} SavedValue;

typedef void ValueSink(void *context, const SavedValue *value);

struct AggregateOperations {
  size_t state_size;
  bool (*update)(Aggregate *aggregate, StateSlots slots, const AggregateInput *input);
  bool (*merge)(Aggregate *aggregate, StateSlots slots, const Merge *merge);
  bool (*finish)(Aggregate *aggregate, StateSlots slots, Call *call);
  /* Fails only where `scratch` does, or a total is past the limit on digits. A list has none, since it is as
   * long as the rows that it came from. */
  bool (*save)(const Aggregate *aggregate, StateSlots slots, Arena *scratch, ValueSink *take, void *context);

  /* The rest may be NULL. */
  /* Comes before merging, and says whether threads may then merge different groups at once. */
  bool (*begin_merge)(Aggregate *aggregate, const Aggregate *other);
  /* Comes after it, for values that are not held by group: those of the other's group g go to `map[g]`. */
  bool (*take_values)(Aggregate *aggregate, Aggregate *other, const uint32_t *map);
  void (*release)(Aggregate *aggregate);
};

/* Whether it succeeds or not, call aggregate_free. */
bool aggregate_init(Aggregate *aggregate, const AggregateOperations *operations, int variant);
void aggregate_free(Aggregate *aggregate);

/* As `update`. Where there are many values to few groups, threads each take a share of them. */
bool aggregate_update_shared(Aggregate *aggregate, StateSlots slots, const AggregateInput *input,
                             size_t threads);

/* A word may hold a pointer. */
static inline void *slot_pointer(const int64_t *slot) {
  void *pointer = NULL;
  memcpy(&pointer, slot, sizeof pointer);
  return pointer;
}

static inline void slot_set_pointer(int64_t *slot, const void *pointer) {
  memcpy(slot, &pointer, sizeof pointer);
}

/* gather_list.c: keeps every value, and gives a list. Its variant is a Gathering. */
typedef enum { GATHER_ALL, GATHER_WITHOUT_REPEATS, GATHER_AS_THEY_COME } Gathering;
extern const AggregateOperations GATHER_LIST;

#endif
