/* The matches that `among tied` may need, which a shard hands on with its scores. They are those between
 * entries that the criteria before it do not part. */
#ifndef PODIUM_TALLY_PARTIAL_LEVEL_MATCHES_H
#define PODIUM_TALLY_PARTIAL_LEVEL_MATCHES_H

#include "tally/partial/values.h"

/* It works criteria out, and notes what the tally that finishes will note again. So it must follow the saving
 * of the shard's log. */
bool save_level_matches(Buffer *out, Frame *frame);

/* Gives the frame its `matches`. The entries that shard i sent are those of `entry_of` from `firsts[i]` up to
 * `firsts[i + 1]`. */
bool load_level_matches(Loaders shards, const size_t *firsts, const uint32_t *entry_of, Frame *frame);

#endif
