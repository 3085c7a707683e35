/* MODE_FOLD: each thread feeds the rows that it reads into accumulators of its own, and they merge at the
 * end. Memory follows the entries, and not the rows. */
#include "base/platform/threads.h"
#include "tally/evaluate/accumulator.h"
#include "tally/gather/gatherer.h"
#include "tally/intake/intake.h"
#include "tally/keys/lookups.h"
#include "tally/keys/raw_keys.h"

enum { MERGE_STEP = 256 };

/* One thread's. Each record of its table has the words of every accumulator. */
typedef struct {
  HashTable table;
  Accumulator *accumulators;
} ThreadState;

typedef struct {
  Gatherer gatherer;
  const TallyContext *context;
  Nodes nodes;
  size_t *first_slots; /* Of each accumulator, and then their total. */
  ThreadState *states;
} Folding;

static bool start_state(const Folding *folding, ThreadState *state, WarningLog *log) {
  if (state->accumulators) return true;
  state->accumulators = memory_zeroed(folding->nodes.count, sizeof(Accumulator));
  raw_keys_init(&state->table, folding->first_slots[folding->nodes.count]);
  for (size_t i = 0; state->accumulators && i < folding->nodes.count; i++)
    if (!accumulator_init(&state->accumulators[i], folding->nodes.items[i], log)) return false;
  return state->accumulators;
}

static void free_state(const Folding *folding, ThreadState *state) {
  for (size_t i = 0; state->accumulators && i < folding->nodes.count; i++)
    accumulator_free(&state->accumulators[i]);
  memory_free(state->accumulators);
  hash_table_free(&state->table);
  *state = (ThreadState){0};
}

static uint32_t *add_key_rows(const Folding *folding, ThreadState *state, Arena *arena, KeyRows key_rows) {
  /* Keys are joined alike in every input, whether it has blocks or not. */
  const Plan *plan = folding->context->plan;
  if (plan->entry_is_block && !key_rows.apart)
    key_rows.apart = arena_zeroed(arena, key_rows.count, sizeof(uint64_t));
  return arena->failed ? NULL : raw_keys_add(&state->table, arena, &key_rows, plan->key_count);
}

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  Folding *folding = (Folding *)gatherer;
  ThreadState *state = &folding->states[thread];
  KeyRows key_rows;
  uint32_t *owners = start_state(folding, state, frame->log) && frame_key_rows(frame, &key_rows)
                         ? add_key_rows(folding, state, frame->arena, key_rows)
                         : NULL;
  if (!owners || !frame_drop_absent(frame, owners) || !checks_run(frame, false)) return false;
  for (size_t i = 0; i < folding->nodes.count; i++) {
    Nodes inputs = folding->nodes.items[i]->inputs;
    for (size_t k = 0; k < inputs.count; k++)
      if (!accumulator_feed(&state->accumulators[i], raw_keys_slots(&state->table, folding->first_slots[i]),
                            frame, inputs.items[k], owners))
        return false;
  }
  return true;
}

/* ---- The end ---- */

typedef struct {
  const Folding *folding;
  ThreadState *ours, *theirs;
  const uint32_t *targets, *sources;
  size_t count;
  const uint32_t *map; /* The group that each of theirs becomes. */
} Merging;

/* A step at a time, so that each record is fetched once for all the accumulators. */
static bool merge_range(void *context, size_t start, size_t end) {
  const Merging *merging = context;
  const Folding *folding = merging->folding;
  ThreadState *ours = merging->ours;
  ThreadState *theirs = merging->theirs;
  for (size_t from = start; from < end; from += MERGE_STEP) {
    size_t count = size_min(MERGE_STEP, end - from);
    for (size_t k = from; k < from + count; k++) hash_table_prefetch(&ours->table, merging->targets[k]);
    for (size_t i = 0; i < folding->nodes.count; i++)
      if (!accumulator_merge(&ours->accumulators[i], raw_keys_slots(&ours->table, folding->first_slots[i]),
                             &(Merge){&theirs->accumulators[i].aggregate,
                                      raw_keys_slots(&theirs->table, folding->first_slots[i]),
                                      merging->sources + from, merging->targets + from, count}))
        return false;
  }
  return true;
}

/* More than one thread may be offered only where the targets all differ. */
static bool merge_accumulators(Merging *merging, size_t threads) {
  const Folding *folding = merging->folding;
  ThreadState *ours = merging->ours;
  ThreadState *theirs = merging->theirs;
  for (size_t i = 0; i < folding->nodes.count; i++)
    if (!accumulator_begin_merge(&ours->accumulators[i], &theirs->accumulators[i])) threads = 1;
  if (!threads_share(threads, merging->count, merge_range, merging)) return false;
  for (size_t i = 0; i < folding->nodes.count; i++)
    if (!accumulator_take_values(&ours->accumulators[i], &theirs->accumulators[i], merging->map))
      return false;
  return true;
}

static bool merge_state(Folding *folding, ThreadState *theirs) {
  ThreadState *ours = &folding->states[0];
  Arena arena = {0};
  size_t count = theirs->table.count;
  uint32_t *ids = arena_array(&arena, count, sizeof *ids);
  Merging merging = {folding, ours, theirs, ids, array_of_indexes(&arena, count), count, ids};
  bool ok = !arena.failed && raw_keys_merge(&ours->table, &theirs->table, folding->context->threads, ids) &&
            merge_accumulators(&merging, folding->context->threads);
  arena_free(&arena);
  free_state(folding, theirs);
  return ok;
}

static bool list_key_rows(const Folding *folding, Arena *arena, KeyRows *key_rows) {
  const Plan *plan = folding->context->plan;
  return spelled_key_rows(&folding->states[0].table, arena, plan->key_count, plan->key_count,
                          plan->entry_is_block, folding->context->threads, key_rows);
}

static bool add_roster(Folding *folding, WarningLog *log) {
  const Plan *plan = folding->context->plan;
  Arena arena = {0};
  KeyRows found;
  KeyRows missing;
  bool ok = list_key_rows(folding, &arena, &found);
  ok = ok && roster_key_rows(log, &arena, &found, &missing);
  /* A contest's name may be in a record, and records are about to move. */
  for (size_t i = 0; ok && i < missing.count * plan->contest_key_count; i++) {
    Cell *cell = &missing.parts[i / missing.count][i % missing.count];
    *cell = cell_keep(&arena, *cell);
  }
  ok = ok && add_key_rows(folding, &folding->states[0], &arena, missing);
  arena_free(&arena);
  return ok;
}

/* Merges each entry's other spellings into its first, and gives the records with one for each entry. */
static bool unite_spellings(Folding *folding, Arena *arena, const Grouping *grouping, HashTable *records) {
  ThreadState *state = &folding->states[0];
  uint32_t *targets = arena_array(arena, records->count, sizeof *targets);
  uint32_t *sources = arena_array(arena, records->count, sizeof *sources);
  Merging merging = {folding, state, state, targets, sources, 0, grouping->of};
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

static bool finish(Gatherer *gatherer, WarningLog *log, Arena *arena, Frame *frame, Scores *scores) {
  Folding *folding = (Folding *)gatherer;
  const TallyContext *context = folding->context;
  ThreadState *state = &folding->states[0];
  if (!start_state(folding, state, log)) return false;
  for (size_t thread = 1; thread < context->threads; thread++)
    if (folding->states[thread].accumulators && !merge_state(folding, &folding->states[thread])) return false;
  if (context->plan->roster_match && !add_roster(folding, log)) return false;

  hash_table_close(&state->table);
  KeyRows key_rows;
  Entries entries;
  Grouping grouping;
  HashTable records = state->table;
  if (!list_key_rows(folding, arena, &key_rows) ||
      !entries_from_key_rows(log, arena, &key_rows, true, &entries, &grouping) ||
      (grouping.of && !unite_spellings(folding, arena, &grouping, &records)) ||
      !frame_init(frame, log, arena, (Rows){0}))
    return false;
  frame->threads = context->threads;
  frame_set_entries(frame, entries, array_of_indexes(arena, 0));
  for (size_t i = 0; i < folding->nodes.count; i++)
    if (!accumulator_finish(&state->accumulators[i], raw_keys_slots(&records, folding->first_slots[i]), frame,
                            &frame->results[folding->nodes.items[i]->id]))
      return false;
  return hash_table_hand_over(&state->table, arena) && scores_evaluate(frame, scores);
}

static void destroy(Gatherer *gatherer) {
  Folding *folding = (Folding *)gatherer;
  for (size_t thread = 0; folding->states && thread < folding->context->threads; thread++)
    free_state(folding, &folding->states[thread]);
  memory_free(folding->states);
  memory_free(folding->first_slots);
  memory_free(folding);
}

Gatherer *folding_new(const TallyContext *context) {
  Nodes nodes = context->plan->streamed;
  Folding *folding = memory_array(1, sizeof *folding);
  if (!folding) return NULL;
  *folding = (Folding){{take, finish, destroy},
                       context,
                       nodes,
                       memory_zeroed(nodes.count + 1, sizeof(size_t)),
                       memory_zeroed(context->threads, sizeof(ThreadState))};
  if (!folding->first_slots || !folding->states) {
    destroy(&folding->gatherer);
    return NULL;
  }
  for (size_t i = 0; i < nodes.count; i++)
    folding->first_slots[i + 1] = folding->first_slots[i] + accumulator_slots(nodes.items[i]);
  return &folding->gatherer;
}
