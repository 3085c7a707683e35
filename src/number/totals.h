/* A running sum, least or greatest value for each of many groups, in one word a group.
 *
 * The words are the caller's, and start as 0. They share one denominator. A group whose value outgrows its
 * word, or needs another denominator, spills into a wider total of its own, and the others stay fast. */
#ifndef PODIUM_NUMBER_TOTALS_H
#define PODIUM_NUMBER_TOTALS_H

#include "number/numbers.h"

/* One word for each group, `stride` bytes apart. */
typedef struct {
  char *first;
  size_t stride, count;
} StateSlots;

static inline int64_t *slot_at(StateSlots slots, size_t group) {
  return (int64_t *)(void *)(slots.first + group * slots.stride);
}

typedef enum { TOTAL_SUM, TOTAL_LEAST, TOTAL_GREATEST } TotalKind;
typedef struct Spill Spill;

/* Start it as `{.kind = …}`. */
typedef struct {
  TotalKind kind;
  int64_t denominator; /* 0 stands for 1. */
  uint64_t reach; /* A sum's: no word's value is further from 0, unless this is past what a word holds. */
  Spill *spills;
  size_t spill_count, spill_capacity;
} Totals;

/* Offers value i to group `owners[i]`. */
bool totals_add(Totals *totals, StateSlots slots, const uint32_t *owners, const Numbers *values);

/* Comes before merging the other totals, which may be the same ones, into these. Says whether that will touch
 * nothing but the words, so that threads may merge different groups at once. */
bool totals_begin_merge(Totals *totals, const Totals *other);

/* Adds each of the groups `sources` of the other totals to one of `targets`. */
bool totals_merge(Totals *totals, StateSlots slots, const uint32_t *targets, const Totals *other,
                  StateSlots other_slots, const uint32_t *sources, size_t count);

/* A group with no values is blank, except that a sum which was offered nothing is 0. `faults` is as for
 * numbers_apply, and starts as NULL. */
bool totals_finish(const Totals *totals, StateSlots slots, Arena *arena, Numbers *result, uint8_t **faults);

/* For a group that has been offered something: one or two values that would bring its total about again, and
 * their count. That is 0 where it is too long, and where the arena fails. */
size_t totals_terms(const Totals *totals, StateSlots slots, size_t group, Arena *arena, Number terms[2]);

void totals_free(Totals *totals);

#endif
