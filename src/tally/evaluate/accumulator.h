/* The running state of a node that accumulates, for many groups: its aggregate, and the faults of the values
 * that went into it. The caller keeps a zeroed word for each group. */
#ifndef PODIUM_TALLY_EVALUATE_ACCUMULATOR_H
#define PODIUM_TALLY_EVALUATE_ACCUMULATOR_H

#include "functions/aggregate.h"
#include "tally/faults/faults.h"

typedef struct {
  Aggregate aggregate; /* Its context is the accumulator, which therefore must not move. */
  const Node *node;
  WarningLog *log;
  Array faults; /* For each group up to the last that has any, those that it carries, or NULL. */
} Accumulator;

/* Whether it succeeds or not, call accumulator_free. */
bool accumulator_init(Accumulator *accumulator, const Node *node, WarningLog *log);
void accumulator_free(Accumulator *accumulator);

/* Adds one of the node's inputs, as the frame has it. `owners` gives the group of each unit of its scope. */
bool accumulator_feed(Accumulator *accumulator, StateSlots slots, Frame *frame, const Node *input,
                      const uint32_t *owners);

/* Adds to the faults that a group carries. `more` may be NULL. */
bool accumulator_carry(Accumulator *accumulator, size_t group, const Faults *more);

/* These are the aggregate's operations of the same names. */
bool accumulator_begin_merge(Accumulator *accumulator, const Accumulator *other);
bool accumulator_merge(Accumulator *accumulator, StateSlots slots, const Merge *merge);
bool accumulator_take_values(Accumulator *accumulator, Accumulator *other, const uint32_t *map);

/* Gives a value for each group, which are the units of the node's scope in the frame. The frame's arena takes
 * over the accumulator's memory. */
bool accumulator_finish(Accumulator *accumulator, StateSlots slots, Frame *frame, Result *result);

/* one_value.c: the operations of a NODE_ONE_VALUE. */
extern const AggregateOperations ONE_VALUE;

/* Once those have finished, reports each group whose rows differ, and gives the result its lines. */
bool one_value_check(const Node *node, StateSlots slots, Frame *frame, Result *result);

#endif
