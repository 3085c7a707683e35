#include "tally/fold/fold_table.h"

#include "base/platform/threads.h"
#include "tally/keys/raw_keys.h"
#include "tally/partial/wire/accumulators.h"

enum { MERGE_STEP = 256 };

bool fold_table_init(FoldTable *table, const TallyContext *context, const FoldStage *stage) {
  *table = (FoldTable){context, stage, memory_zeroed(context->threads, sizeof(ThreadFold))};
  return table->threads;
}

static void free_thread(const FoldTable *table, ThreadFold *fold) {
  stage_accumulators_free(table->stage, fold->accumulators);
  hash_table_free(&fold->records);
  *fold = (ThreadFold){0};
}

void fold_table_free(FoldTable *table) {
  for (size_t thread = 0; table->threads && thread < table->context->threads; thread++)
    free_thread(table, &table->threads[thread]);
  memory_free(table->threads);
  *table = (FoldTable){0};
}

static StageState state_of(const FoldTable *table, const ThreadFold *fold) {
  return (StageState){table->stage, fold->accumulators, raw_keys_slots(&fold->records, 0)};
}

/* ---- As the rows go by ---- */

bool fold_table_start(FoldTable *table, size_t thread, WarningLog *log) {
  ThreadFold *fold = &table->threads[thread];
  if (fold->accumulators) return true;
  raw_keys_init(&fold->records, table->stage->aggregates.count);
  fold->accumulators = stage_accumulators_new(table->stage, log);
  return fold->accumulators;
}

uint32_t *fold_table_add(FoldTable *table, size_t thread, Arena *arena, KeyRows key_rows) {
  /* Keys are joined alike in every input, whether it has blocks or not. */
  if (table->context->plan->entry_is_block && !key_rows.apart)
    key_rows.apart = arena_zeroed(arena, key_rows.count, sizeof(uint64_t));
  return arena->failed
             ? NULL
             : raw_keys_add(&table->threads[thread].records, arena, &key_rows, table->stage->keys.count);
}

bool fold_table_feed(FoldTable *table, size_t thread, Frame *frame, const uint32_t *records,
                     bool one_values) {
  return stage_feed(state_of(table, &table->threads[thread]), frame, records, one_values);
}

/* ---- Saving ---- */

bool fold_table_save(const FoldTable *table, size_t thread, Buffer *out) {
  const ThreadFold *fold = &table->threads[thread];
  return save_raw_keys(out, &fold->records, table->stage->keys.count) &&
         save_stage(out, state_of(table, fold));
}

bool fold_table_load(FoldTable *table, Loader *loader) {
  Arena arena = {0};
  size_t count = 0;
  const uint32_t *records =
      load_raw_keys(loader, &arena, &table->threads->records, table->stage->keys.count, &count);
  bool ok = records && load_stage(loader, state_of(table, table->threads), records, count);
  arena_free(&arena);
  return ok;
}

/* ---- Merging threads ---- */

typedef struct {
  const FoldTable *table;
  ThreadFold *ours, *theirs;
  const uint32_t *targets, *sources;
} Merging;

/* A step at a time, so that each record is fetched once for all the accumulators. */
static bool merge_range(void *context, size_t start, size_t end) {
  const Merging *merging = context;
  const FoldTable *table = merging->table;
  ThreadFold *ours = merging->ours;
  ThreadFold *theirs = merging->theirs;
  for (size_t from = start; from < end; from += MERGE_STEP) {
    size_t count = size_min(MERGE_STEP, end - from);
    for (size_t k = from; k < from + count; k++) hash_table_prefetch(&ours->records, merging->targets[k]);
    for (size_t i = 0; i < table->stage->aggregates.count; i++)
      if (!accumulator_merge(&ours->accumulators[i], stage_slots(state_of(table, ours), i),
                             &(Merge){&theirs->accumulators[i].aggregate,
                                      stage_slots(state_of(table, theirs), i), merging->sources + from,
                                      merging->targets + from, count}))
        return false;
  }
  return true;
}

/* The targets all differ, so threads can share them. */
static bool merge_accumulators(Merging *merging) {
  const FoldTable *table = merging->table;
  Accumulator *ours = merging->ours->accumulators;
  Accumulator *theirs = merging->theirs->accumulators;
  size_t threads = table->context->threads;
  for (size_t i = 0; i < table->stage->aggregates.count; i++)
    if (!accumulator_begin_merge(&ours[i], &theirs[i])) threads = 1;
  if (!threads_share(threads, merging->theirs->records.count, merge_range, merging)) return false;
  for (size_t i = 0; i < table->stage->aggregates.count; i++)
    if (!accumulator_take_values(&ours[i], &theirs[i], merging->targets)) return false;
  return true;
}

const uint32_t *fold_table_merge(FoldTable *table, size_t thread, Arena *arena) {
  ThreadFold *ours = &table->threads[0];
  ThreadFold *theirs = &table->threads[thread];
  uint32_t *ids = arena_array(arena, theirs->records.count, sizeof *ids);
  Merging merging = {table, ours, theirs, ids, array_of_indexes(arena, theirs->records.count)};
  bool ok = !arena->failed && (!theirs->accumulators || (raw_keys_merge(&ours->records, &theirs->records,
                                                                        table->context->threads, ids) &&
                                                         merge_accumulators(&merging)));
  free_thread(table, theirs);
  return ok ? ids : NULL;
}

/* ---- From records to units ---- */

bool fold_table_list(const FoldTable *table, Arena *arena, KeyRows *key_rows) {
  size_t parts = table->stage->keys.count;
  return spelled_key_rows(&table->threads[0].records, arena, parts, parts,
                          table->context->plan->entry_is_block, table->context->threads, key_rows);
}

bool fold_table_finish(FoldTable *table, Frame *frame, const uint32_t *entries) {
  StageState state = state_of(table, &table->threads[0]);
  return entries ? stage_unite(&state, &entries, 1, frame) : stage_finish(state, frame);
}
