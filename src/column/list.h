/* A list column: some values for each unit, none of them blank. They stand in one vector, unit after unit. */
#ifndef PODIUM_COLUMN_LIST_H
#define PODIUM_COLUMN_LIST_H

#include "column/vector.h"

/* Where a value came from. */
typedef struct {
  uint32_t feed; /* The id of the plan's node that offered it. */
  uint32_t unit; /* Of that node's scope. */
  uint64_t row, line;
} Origin;

/* The order in which `nth` counts a unit's values. It is not the order in which they are held. */
typedef enum { COUNTED_AS_HELD, COUNTED_FROM_HIGHEST, COUNTED_FROM_LOWEST } Counting;

/* Values that a list has only as totals, since they are far from both ends of their unit. A unit may have
 * several such totals. */
typedef struct {
  Numbers sums;
  const uint32_t *units;
  const int64_t *counts;
} ListMiddles;

typedef struct {
  size_t unit_count;
  uint32_t *starts; /* Each unit's first value, and then the end of the last. */
  Vector values;
  Numbers keys; /* Blank unless it is keyed. */
  bool is_keyed;
  bool *only_blanks; /* The unit was offered values, and they were all blank. */
  Origin *origins; /* With these, each unit's values are in input order. NULL for a list that was streamed. */
  Counting counting;
  /* A list that is left as its values came has each one's unit here, and no `starts` or `only_blanks`. Only
   * the kernel that asked for it can use it. */
  const uint32_t *owners;
  ListMiddles middles; /* Only where its node has an `end_size`. */
} List;

static inline size_t list_size(const List *list, size_t unit) {
  return list->starts[unit + 1] - list->starts[unit];
}

/* A list with these of the values, and units that begin at `starts`. Like all below, NULL after a failure. */
List *list_pick(Arena *arena, const List *list, uint32_t *starts, const uint32_t *picked);

/* A list with the values that are marked in `kept`. */
List *list_keep(Arena *arena, const List *list, const bool *kept);

/* Orders each unit's values. The caller frees the ordering if this succeeds. */
bool list_order_by_value(const List *list, bool descending, size_t threads, Ordering *ordering);

List *list_sort_by_value(Arena *arena, const List *list, bool descending, size_t threads);

/* The list must have origins. */
List *list_sort_by_row(Arena *arena, const List *list, size_t threads);

/* The list as a countback compares it: from the greatest key back where it is keyed, and best first. */
List *list_sort_for_countback(Arena *arena, const List *list, bool lowest_is_best, size_t threads);

#endif
