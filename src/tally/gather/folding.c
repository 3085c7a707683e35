/* MODE_FOLD: each thread feeds the rows that it reads into accumulators of its own, and they merge at the
 * end. Memory follows the entries, and not the rows. */
#include "base/platform/threads.h"
#include "tally/evaluate/accumulator.h"
#include "tally/gather/gatherer.h"
#include "tally/intake/intake.h"
#include "tally/keys/lookups.h"
#include "tally/keys/raw_keys.h"

#include <stdlib.h>

enum { MERGE_STEP = 256 };

/* One thread's. Each record of its table has the words of every accumulator. */
typedef struct {
  Table table;
  Accumulator *accumulators;
} Share;

typedef struct {
  Gatherer gatherer;
  const Ground *ground;
  Nodes nodes;
  size_t *first_words; /* Of each accumulator, and then their total. */
  Share *shares;
} Folding;

static bool start_share(const Folding *folding, Share *share, Notes *notes) {
  if (share->accumulators) return true;
  share->accumulators = memory_array(folding->nodes.count, sizeof(Accumulator));
  for (size_t i = 0; share->accumulators && i < folding->nodes.count; i++)
    accumulator_init(&share->accumulators[i], folding->nodes.items[i], notes);
  spelled_init(&share->table, folding->first_words[folding->nodes.count]);
  return share->accumulators;
}

static void free_share(const Folding *folding, Share *share) {
  for (size_t i = 0; share->accumulators && i < folding->nodes.count; i++)
    accumulator_free(&share->accumulators[i]);
  free(share->accumulators);
  table_free(&share->table);
  *share = (Share){0};
}

static uint32_t *add_mentions(const Folding *folding, Share *share, Arena *arena, Mentions mentions) {
  /* Keys are joined alike in every input, whether it has blocks or not. */
  const Plan *plan = folding->ground->plan;
  if (plan->entry_is_block && !mentions.apart)
    mentions.apart = arena_zeroed(arena, mentions.count, sizeof(uint64_t));
  return arena->failed ? NULL : spelled_add(&share->table, arena, &mentions, plan->key_count);
}

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  Folding *folding = (Folding *)gatherer;
  Share *share = &folding->shares[thread];
  Mentions mentions;
  uint32_t *owners = start_share(folding, share, frame->notes) && frame_mentions(frame, &mentions)
                         ? add_mentions(folding, share, frame->arena, mentions)
                         : NULL;
  if (!owners || !frame_drop_absent(frame, owners) || !checks_run(frame, false)) return false;
  for (size_t i = 0; i < folding->nodes.count; i++) {
    Nodes inputs = folding->nodes.items[i]->inputs;
    for (size_t k = 0; k < inputs.count; k++)
      if (!accumulator_feed(&share->accumulators[i], spelled_words(&share->table, folding->first_words[i]),
                            frame, inputs.items[k], owners))
        return false;
  }
  return true;
}

/* ---- The end ---- */

typedef struct {
  const Folding *folding;
  Share *ours, *theirs;
  const uint32_t *targets, *sources;
  size_t count;
  const uint32_t *map; /* The group that each of theirs becomes. */
} Merging;

/* A step at a time, so that each record is fetched once for all the accumulators. */
static bool merge_range(void *context, size_t start, size_t end) {
  const Merging *merging = context;
  const Folding *folding = merging->folding;
  Share *ours = merging->ours;
  Share *theirs = merging->theirs;
  for (size_t from = start; from < end; from += MERGE_STEP) {
    size_t count = size_min(MERGE_STEP, end - from);
    for (size_t k = from; k < from + count; k++) table_prefetch(&ours->table, merging->targets[k]);
    for (size_t i = 0; i < folding->nodes.count; i++)
      if (!accumulator_merge(&ours->accumulators[i], spelled_words(&ours->table, folding->first_words[i]),
                             merging->targets + from, &theirs->accumulators[i],
                             spelled_words(&theirs->table, folding->first_words[i]), merging->sources + from,
                             count))
        return false;
  }
  return true;
}

/* More than one thread may be offered only where the targets all differ. */
static bool merge_accumulators(Merging *merging, size_t threads) {
  const Folding *folding = merging->folding;
  Share *ours = merging->ours;
  Share *theirs = merging->theirs;
  for (size_t i = 0; i < folding->nodes.count; i++)
    if (!accumulator_begin_merge(&ours->accumulators[i], &theirs->accumulators[i])) threads = 1;
  if (!threads_share(threads, merging->count, merge_range, merging)) return false;
  for (size_t i = 0; i < folding->nodes.count; i++)
    if (!accumulator_take_values(&ours->accumulators[i], &theirs->accumulators[i], merging->map))
      return false;
  return true;
}

static bool merge_share(Folding *folding, Share *theirs) {
  Share *ours = &folding->shares[0];
  Arena arena = {0};
  size_t count = theirs->table.count;
  uint32_t *ids = arena_array(&arena, count, sizeof *ids);
  Merging merging = {folding, ours, theirs, ids, array_of_indexes(&arena, count), count, ids};
  bool ok = !arena.failed && spelled_merge(&ours->table, &theirs->table, folding->ground->threads, ids) &&
            merge_accumulators(&merging, folding->ground->threads);
  arena_free(&arena);
  free_share(folding, theirs);
  return ok;
}

static bool list_mentions(const Folding *folding, Arena *arena, Mentions *mentions) {
  const Plan *plan = folding->ground->plan;
  return spelled_mentions(&folding->shares[0].table, arena, plan->key_count, plan->key_count,
                          plan->entry_is_block, folding->ground->threads, mentions);
}

static bool add_roster(Folding *folding, Notes *notes) {
  const Plan *plan = folding->ground->plan;
  Arena arena = {0};
  Mentions found;
  Mentions missing;
  bool ok = list_mentions(folding, &arena, &found);
  ok = ok && roster_mentions(notes, &arena, &found, &missing);
  /* A contest's name may be in a record, and records are about to move. */
  for (size_t i = 0; ok && i < missing.count * plan->contest_key_count; i++) {
    Cell *cell = &missing.parts[i / missing.count][i % missing.count];
    *cell = cell_keep(&arena, *cell);
  }
  ok = ok && add_mentions(folding, &folding->shares[0], &arena, missing);
  arena_free(&arena);
  return ok;
}

/* Merges each entry's other spellings into its first, and gives the records with one for each entry. */
static bool unite_spellings(Folding *folding, Arena *arena, const Grouping *grouping, Table *records) {
  Share *share = &folding->shares[0];
  uint32_t *targets = arena_array(arena, records->count, sizeof *targets);
  uint32_t *sources = arena_array(arena, records->count, sizeof *sources);
  Merging merging = {folding, share, share, targets, sources, 0, grouping->of};
  for (uint32_t id = 0; targets && sources && id < records->count; id++) {
    if (grouping->of[id] == NO_INDEX || grouping->first[grouping->of[id]] == id) continue;
    targets[merging.count] = grouping->first[grouping->of[id]];
    sources[merging.count++] = id;
  }
  if (arena->failed || !merge_accumulators(&merging, 1)) return false;
  records->records = array_gather(arena, records->records, records->stride, grouping->first, grouping->count);
  records->count = grouping->count;
  return !arena->failed;
}

static bool finish(Gatherer *gatherer, Notes *notes, Arena *arena, Frame *frame, Scores *scores) {
  Folding *folding = (Folding *)gatherer;
  const Ground *ground = folding->ground;
  Share *share = &folding->shares[0];
  if (!start_share(folding, share, notes)) return false;
  for (size_t thread = 1; thread < ground->threads; thread++)
    if (folding->shares[thread].accumulators && !merge_share(folding, &folding->shares[thread])) return false;
  if (ground->plan->roster_match && !add_roster(folding, notes)) return false;

  table_close(&share->table);
  Mentions mentions;
  Entries entries;
  Grouping grouping;
  Table records = share->table;
  if (!list_mentions(folding, arena, &mentions) ||
      !entries_from_mentions(notes, arena, &mentions, true, &entries, &grouping) ||
      (grouping.of && !unite_spellings(folding, arena, &grouping, &records)) ||
      !frame_init(frame, notes, arena, (Rows){0}))
    return false;
  frame->threads = ground->threads;
  frame_set_entries(frame, entries, array_of_indexes(arena, 0));
  for (size_t i = 0; i < folding->nodes.count; i++)
    if (!accumulator_finish(&share->accumulators[i], spelled_words(&records, folding->first_words[i]), frame,
                            &frame->results[folding->nodes.items[i]->id]))
      return false;
  return table_settle(&share->table, arena) && scores_evaluate(frame, scores);
}

static void destroy(Gatherer *gatherer) {
  Folding *folding = (Folding *)gatherer;
  for (size_t thread = 0; folding->shares && thread < folding->ground->threads; thread++)
    free_share(folding, &folding->shares[thread]);
  free(folding->shares);
  free(folding->first_words);
  free(folding);
}

Gatherer *folding_new(const Ground *ground) {
  Nodes nodes = ground->plan->streamed;
  Folding *folding = memory_array(1, sizeof *folding);
  if (!folding) return NULL;
  *folding = (Folding){{take, finish, destroy},
                       ground,
                       nodes,
                       memory_zeroed(nodes.count + 1, sizeof(size_t)),
                       memory_zeroed(ground->threads, sizeof(Share))};
  if (!folding->first_words || !folding->shares) {
    destroy(&folding->gatherer);
    return NULL;
  }
  for (size_t i = 0; i < nodes.count; i++)
    folding->first_words[i + 1] = folding->first_words[i] + accumulator_words(nodes.items[i]);
  return &folding->gatherer;
}
