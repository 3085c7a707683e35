/* How a plan's work can be shared among processes, each of which reads a part of the sheet. */
#ifndef PODIUM_RULES_PLAN_SHARING_H
#define PODIUM_RULES_PLAN_SHARING_H

#include "rules/plan/plan.h"

typedef enum { SHARDS_NONE, SHARDS_BY_ENTRY, SHARDS_BY_CONTEST } ShardKeys;

typedef struct {
  /* What a part keeps does not grow with its rows, or each row is an entry. Otherwise the rows must travel.
   */
  bool merges;
  /* What rows can be dealt out by, so that each shard has all that its entries' values need. */
  ShardKeys shard_keys;
  /* The values that a shard then hands on. They are the entries' first: nothing else of theirs needs a row.
   */
  Nodes handed_on;
  Nodes entry_matches;  /* The lookups' matches that follow from those. */
  const char *obstacle; /* Why there can be no shards, as the subject of "needs"; otherwise NULL. */
} Sharing;

bool sharing_find(Sharing *sharing, Arena *arena, const Plan *plan);

/* How many of the plan's keys, from the first, choose a row's shard. */
static inline size_t sharing_key_count(const Sharing *sharing, const Plan *plan) {
  return sharing->shard_keys == SHARDS_BY_ENTRY ? plan->key_count : plan->contest_key_count;
}

#endif
