/* The few lowest and the few highest values that each of many groups has had. A value that lies between them
 * can be at neither end of its group, whatever comes later. */
#ifndef PODIUM_NUMBER_ENDS_H
#define PODIUM_NUMBER_ENDS_H

#include "number/numbers.h"

/* Start it as `{.size = …}`. */
typedef struct {
  size_t size; /* Of each end, from 1. */
  int scale;
  int64_t *values; /* For each group, both ends in rising order. Blanks stand first until they are full. */
  size_t group_count, capacity;
} Ends;

/* Takes the values that `indexes` lists, none of them blank. Moves to `between` those that need not be kept
 * to have the ends, and leaves the others. It may leave any. */
bool ends_sift(Ends *ends, size_t group_count, const uint32_t *owners, const Numbers *values,
               uint32_t *indexes, size_t *count, uint32_t *between, size_t *between_count);

void ends_free(Ends *ends);

#endif
