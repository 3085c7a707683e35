/* Head-to-head: the matches between entries that are level. */
#ifndef PODIUM_TALLY_EVALUATE_AMONG_H
#define PODIUM_TALLY_EVALUATE_AMONG_H

#include "tally/evaluate/frame.h"

/* A frame in which each group of level entries is a contest of its own, with only its own matches. `groups`
 * has the group of each of `from`'s entries, or NO_INDEX. `*picked` gets, in rising order, the entry of
 * `from` that each new one is. */
bool frame_among(const Frame *from, const uint32_t *groups, size_t group_count, Frame *result,
                 uint32_t **picked);

#endif
