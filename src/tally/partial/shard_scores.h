/* What a shard hands on once it has worked through its rows, and the gatherer that makes one frame of what
 * all the shards hand on.
 *
 * A shard gives its entries, and their values of each node that the plan's Sharing hands on. The rest is
 * worked out in that frame, as it would be from rows. For the doubts, a few rows stand in for all: the first
 * with each spelling of a key, and those with none. */
#ifndef PODIUM_TALLY_PARTIAL_SHARD_SCORES_H
#define PODIUM_TALLY_PARTIAL_SHARD_SCORES_H

#include "rules/plan/sharing.h"
#include "tally/gather/gatherer.h"

/* `frame` is as a shard's gatherer finished it. It is NULL where that found errors and left no values. */
bool save_shard_scores(Buffer *out, const Sharing *sharing, Frame *frame);

/* It takes no rows, and cannot be saved. */
Gatherer *shard_scores_new(const Sharing *sharing);

#endif
