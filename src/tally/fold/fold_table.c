#include "tally/fold/fold_table.h"

#include "base/platform/threads.h"
#include "tally/keys/raw_keys.h"

enum { MERGE_STEP = 256 };

bool fold_table_init(FoldTable *table, const TallyContext *context, const FoldStage *stage) {
  Nodes nodes = stage->aggregates;
  *table = (FoldTable){context, stage, memory_zeroed(nodes.count + 1, sizeof(size_t)),
                       memory_zeroed(context->threads, sizeof(ThreadFold))};
  for (size_t i = 0; table->first_slots && i < nodes.count; i++)
    table->first_slots[i + 1] = table->first_slots[i] + accumulator_slots(nodes.items[i]);
  return table->first_slots && table->threads;
}

static void free_thread(const FoldTable *table, ThreadFold *fold) {
  for (size_t i = 0; fold->accumulators && i < table->stage->aggregates.count; i++)
    accumulator_free(&fold->accumulators[i]);
  memory_free(fold->accumulators);
  hash_table_free(&fold->records);
  *fold = (ThreadFold){0};
}

void fold_table_free(FoldTable *table) {
  for (size_t thread = 0; table->threads && thread < table->context->threads; thread++)
    free_thread(table, &table->threads[thread]);
  memory_free(table->threads);
  memory_free(table->first_slots);
  *table = (FoldTable){0};
}

static StateSlots slots_of(const FoldTable *table, const ThreadFold *fold, size_t aggregate) {
  return raw_keys_slots(&fold->records, table->first_slots[aggregate]);
}

/* ---- As the rows go by ---- */

bool fold_table_start(FoldTable *table, size_t thread, WarningLog *log) {
  ThreadFold *fold = &table->threads[thread];
  Nodes nodes = table->stage->aggregates;
  if (fold->accumulators) return true;
  fold->accumulators = memory_zeroed(nodes.count, sizeof(Accumulator));
  raw_keys_init(&fold->records, table->first_slots[nodes.count]);
  for (size_t i = 0; fold->accumulators && i < nodes.count; i++)
    if (!accumulator_init(&fold->accumulators[i], nodes.items[i], log)) return false;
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
  ThreadFold *fold = &table->threads[thread];
  for (size_t i = 0; i < table->stage->aggregates.count; i++) {
    const Node *node = table->stage->aggregates.items[i];
    for (size_t k = 0; (node->kind == NODE_ONE_VALUE) == one_values && k < node->inputs.count; k++)
      if (!accumulator_feed(&fold->accumulators[i], slots_of(table, fold, i), frame, node->inputs.items[k],
                            records))
        return false;
  }
  return true;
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
      if (!accumulator_merge(&ours->accumulators[i], slots_of(table, ours, i),
                             &(Merge){&theirs->accumulators[i].aggregate, slots_of(table, theirs, i),
                                      merging->sources + from, merging->targets + from, count}))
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

static bool merge_into_units(Accumulator *united, StateSlots slots, Accumulator *own, StateSlots own_slots,
                             const uint32_t *units) {
  uint32_t sources[MERGE_STEP];
  uint32_t targets[MERGE_STEP];
  (void)accumulator_begin_merge(united, own);
  for (uint32_t record = 0; record < own_slots.count;) {
    size_t count = 0;
    for (; record < own_slots.count && count < MERGE_STEP; record++) {
      sources[count] = record;
      targets[count] = units[record];
      count += units[record] != NO_INDEX;
    }
    if (!accumulator_merge(united, slots, &(Merge){&own->aggregate, own_slots, sources, targets, count}))
      return false;
  }
  return accumulator_take_values(united, own, units);
}

bool fold_table_finish(FoldTable *table, size_t aggregate, Frame *frame, const uint32_t *units) {
  Accumulator *own = &table->threads[0].accumulators[aggregate];
  StateSlots own_slots = slots_of(table, &table->threads[0], aggregate);
  const Node *node = own->node;
  Result *result = &frame->results[node->id];
  if (!units) return accumulator_finish(own, own_slots, frame, result);
  size_t count = frame->units[node->scope->id].count;
  size_t stride = accumulator_slots(node) * sizeof(int64_t);
  StateSlots slots = {memory_zeroed(count, stride), stride, count};
  Accumulator united;
  bool ok = accumulator_init(&united, node, frame->log) && slots.first &&
            merge_into_units(&united, slots, own, own_slots, units);
  accumulator_free(own);
  ok = ok && accumulator_finish(&united, slots, frame, result);
  accumulator_free(&united);
  memory_free(slots.first);
  return ok;
}
