/* A list that is only ever cut near its ends need not keep the values between those. It is enough to know how
 * many there are, and what they add up to. */
#ifndef PODIUM_FUNCTIONS_MIDDLES_H
#define PODIUM_FUNCTIONS_MIDDLES_H

#include "functions/aggregate.h"
#include "number/ends.h"

/* Zeroed, it is empty and ready. */
typedef struct {
  Ends ends;
  Totals totals;
  Array running; /* For each group, the word of its total and then its count. */
  /* What has been settled, as ListMiddles has it. */
  Array owners, counts;
  NumberStore sums;
} Middles;

/* Takes values out of those that `filled` lists, and leaves the list `end_size` at each end of each group. */
bool middles_take(Middles *middles, Arena *scratch, size_t end_size, size_t group_count,
                  const AggregateInput *input, uint32_t *filled, size_t *count);

/* Adds the other's, which may be the same ones: those of its group g go to `map[g]`.
 * Big sums are made in the arena. */
bool middles_merge(Middles *middles, Middles *other, const uint32_t *map, Arena *arena);

bool middles_hand_over(Middles *middles, Arena *arena, ListMiddles *result);
void middles_free(Middles *middles);

#endif
