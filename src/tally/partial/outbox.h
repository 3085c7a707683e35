/* The gatherer of a part whose rows must travel. It writes them to a stream for each thread and each shard.
 */
#ifndef PODIUM_TALLY_PARTIAL_OUTBOX_H
#define PODIUM_TALLY_PARTIAL_OUTBOX_H

#include "read/batch.h"
#include "tally/gather/gatherer.h"

/* It has no `finish`, and nothing to save but its rows. */
Gatherer *outbox_new(const TallyContext *context, size_t shard_count, size_t key_count);

/* In place of `take`, where rows are sent as they were read. They go to the first shard. */
bool outbox_take_batch(Gatherer *outbox, size_t thread, const Batch *batch);

/* Puts a shard's streams, as load_shares takes them. */
void outbox_save(const Gatherer *outbox, size_t shard, Buffer *out);

#endif
