/* The outside of a saved tally: what it was made by and from, and a checksum. The bytes are for transport
 * between processes of one version, and are no stored format. */
#ifndef PODIUM_TALLY_PARTIAL_ENVELOPE_H
#define PODIUM_TALLY_PARTIAL_ENVELOPE_H

#include "base/wire.h"
#include "tally/context.h"

enum { MOST_PARTS = 100000000, MOST_SHARDS = 100000 };

/* Its description and its rows number the inputs and the rows as if it were the only part. */
typedef struct {
  uint64_t number, row_count;
  size_t input_count;
  Text description; /* Of its inputs. Of the shards' scores, only the first has it. */
  Text rows;        /* Empty unless they must travel. */
} SavedPart;

typedef struct {
  uint64_t rules_hash;
  uint64_t tables_hash, plan_hash; /* Both are 0 where no part has an input. */
  size_t shard, shard_count;       /* Both are 0 where there are no shards. */
  bool has_scores;                 /* The shard has been worked through, and has no rows. */
  SavedPart *parts;                /* In rising order, and one at least. */
  size_t part_count;
  Text state; /* What has been merged of them all. It may be empty. */
} Partial;

uint64_t partial_hash_rules(const Rules *rules);
uint64_t partial_hash_tables(const TallyContext *context);
uint64_t partial_hash(Text bytes);

bool partial_write(const Partial *partial, podium_write_fn *write, void *context, Diagnostics *diagnostics);

/* The partial points into the bytes and the arena. */
bool partial_read(Partial *partial, Text bytes, Arena *arena, Diagnostics *diagnostics);

/* Fails unless the two belong to one tally, and have nothing in common. */
bool partials_fit(const Partial *a, const Partial *b, Diagnostics *diagnostics);

/* The same for the hashes alone. */
bool partials_agree(const Partial *a, const Partial *b, Diagnostics *diagnostics);

bool partial_fail_as_damaged(Diagnostics *diagnostics);

#endif
