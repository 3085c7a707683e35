#include "tally/fold/fold_groups.h"

#include "base/tuple_table.h"

struct ThreadStage {
  TupleTable records;
  Array words; /* Each item has all those of one record. */
  Accumulator *accumulators;
};

static Nodes row_keys(const FoldGroups *groups) { return groups->context->plan->row_keys; }

static size_t column_count(const FoldGroups *groups) {
  return row_keys(groups).count + groups->stage_count + 1;
}

static ThreadStage *thread_stage(const FoldGroups *groups, size_t stage, size_t thread) {
  return &groups->threads[stage * groups->context->threads + thread];
}

StageState fold_groups_state(const FoldGroups *groups, size_t stage, size_t thread) {
  const ThreadStage *own = thread_stage(groups, stage, thread);
  size_t stride = groups->stages[stage].aggregates.count * sizeof(int64_t);
  return (StageState){
      &groups->stages[stage], own->accumulators, {own->words.items, stride, own->words.count}};
}

bool fold_groups_init(FoldGroups *groups, const TallyContext *context) {
  const Plan *plan = context->plan;
  *groups = (FoldGroups){context, plan->stages + 1, plan->stage_count - 1,
                         memory_zeroed((plan->stage_count - 1) * context->threads, sizeof(ThreadStage)),
                         .dictionaries = memory_zeroed(plan->row_keys.count, sizeof(Dictionary *))};
  for (size_t k = 0; groups->dictionaries && k < plan->row_keys.count; k++)
    if (!(groups->dictionaries[k] = dictionary_new())) return false;
  return groups->threads && groups->dictionaries && row_shares_start(&groups->stand_ins, context->threads);
}

static void free_stage(FoldGroups *groups, size_t stage) {
  for (size_t thread = 0; thread < groups->context->threads; thread++) {
    ThreadStage *own = thread_stage(groups, stage, thread);
    tuple_table_free(&own->records);
    array_free(&own->words);
    stage_accumulators_free(&groups->stages[stage], own->accumulators);
    own->accumulators = NULL;
  }
}

void fold_groups_free(FoldGroups *groups) {
  for (size_t stage = 0; groups->threads && stage < groups->stage_count; stage++) free_stage(groups, stage);
  for (size_t k = 0; groups->dictionaries && k < row_keys(groups).count; k++)
    dictionary_free(groups->dictionaries[k]);
  memory_free(groups->threads);
  memory_free(groups->dictionaries);
  row_shares_free(&groups->stand_ins);
}

/* ---- As the rows go by ---- */

typedef struct {
  FoldGroups *groups;
  size_t thread;
  Frame *frame;
  const uint32_t *entries;
  uint32_t **columns; /* As the stand-ins have them, but for all the rows. NULL until one is needed. */
  bool *stands_in;
} Adding;

static const uint32_t *ids_of_key(const Adding *adding, const Node *key) {
  size_t k = 0;
  while (row_keys(adding->groups).items[k] != key) k++;
  Frame *frame = adding->frame;
  if (!adding->columns[k])
    adding->columns[k] = dictionary_add(adding->groups->dictionaries[k], frame->arena,
                                        frame_vector(frame, key)->cells, frame->rows.count);
  return adding->columns[k];
}

static uint32_t *add_records(const Adding *adding, size_t index) {
  Frame *frame = adding->frame;
  const FoldStage *stage = &adding->groups->stages[index];
  ThreadStage *own = thread_stage(adding->groups, index, adding->thread);
  const uint32_t **parts = arena_array(frame->arena, stage->keys.count, sizeof *parts);
  uint32_t *records = arena_array(frame->arena, frame->rows.count, sizeof *records);
  if (!own->accumulators) own->accumulators = stage_accumulators_new(stage, frame->log);
  if (!parts || !records || !own->accumulators ||
      !frame_keys(frame, plan_rows(frame->plan), stage->keys, &(Keys){0}))
    return NULL;
  /* A group's first keys are its entry's, which have been looked up already. */
  size_t known = stage->scope->kind == SCOPE_GROUP ? frame->plan->key_count : 0;
  size_t part_count = 0;
  if (known > 0) parts[part_count++] = adding->entries;
  for (size_t k = known; k < stage->keys.count; k++)
    if (!(parts[part_count++] = ids_of_key(adding, stage->keys.items[k]))) return NULL;
  size_t next = own->records.count;
  size_t stride = stage->aggregates.count * sizeof(int64_t);
  if (!tuple_table_add(&own->records, parts, part_count, frame->rows.count, records)) return NULL;
  void *words = array_add(&own->words, NULL, own->records.count - next, stride);
  if (!words) return NULL;
  memset(words, 0, (own->records.count - next) * stride);
  for (size_t i = 0; next < own->records.count; i++) {
    adding->stands_in[i] |= records[i] == next;
    next += records[i] == next;
  }
  /* The accumulators would otherwise wait for each record in turn. */
  for (size_t i = 0; i < frame->rows.count; i++) prefetch((char *)own->words.items + records[i] * stride);
  return records;
}

static void mark_blank_keys(const Frame *frame, bool *stands_in) {
  const Plan *plan = frame->plan;
  for (size_t k = 0; k < plan->row_keys.count; k++) {
    const Node *key = plan->row_keys.items[k];
    const Cell *cells = frame_vector(frame, key)->cells;
    if (!plan_doubts_blank_key(plan, key) || plan_names_entry(plan, key)) continue;
    for (size_t i = 0, count = frame->rows.count; i < count; i++)
      if (cell_is_blank(cells[i])) stands_in[i] = true;
  }
}

static const uint32_t *pick_column(const Adding *adding, size_t column, const uint32_t *picked,
                                   size_t count) {
  Arena *arena = adding->frame->arena;
  Nodes keys = row_keys(adding->groups);
  if (adding->columns[column])
    return array_gather(arena, adding->columns[column], sizeof(uint32_t), picked, count);
  if (column < keys.count) {
    const Cell *cells = frame_pick_cells(adding->frame, arena, keys.items[column], picked, count);
    return cells ? dictionary_add(adding->groups->dictionaries[column], arena, cells, count) : NULL;
  }
  uint32_t *threads = arena_array(arena, count, sizeof *threads);
  for (size_t i = 0; threads && i < count; i++) threads[i] = (uint32_t)adding->thread;
  return threads;
}

static bool keep_stand_ins(const Adding *adding) {
  Arena *arena = adding->frame->arena;
  const Rows *all = &adding->frame->rows;
  uint32_t *picked = arena_array(arena, all->count, sizeof *picked);
  if (!picked) return false;
  size_t count = 0;
  for (uint32_t i = 0; i < all->count; i++) {
    picked[count] = i;
    count += adding->stands_in[i];
  }
  if (count == 0) return true;
  Rows rows = {count, .column_count = column_count(adding->groups),
               .lines = array_gather(arena, all->lines, sizeof(Line), picked, count),
               .numbers = array_gather(arena, all->numbers, sizeof(uint64_t), picked, count),
               .ids = arena_zeroed(arena, column_count(adding->groups), sizeof(TextIds))};
  for (size_t c = 0; !arena->failed && c < rows.column_count; c++)
    if (!(rows.ids[c].ids = pick_column(adding, c, picked, count))) return false;
  return !arena->failed && row_shares_add(&adding->groups->stand_ins, adding->thread, &rows);
}

uint32_t **fold_groups_add(FoldGroups *groups, size_t thread, Frame *frame, const uint32_t *entries) {
  Adding adding = {
      groups, thread, frame, entries, arena_zeroed(frame->arena, column_count(groups), sizeof(uint32_t *)),
      NULL};
  if (!adding.columns || !plan_folds_by_keys(frame->plan)) return adding.columns;
  uint32_t **records = adding.columns + row_keys(groups).count;
  adding.stands_in = arena_zeroed(frame->arena, frame->rows.count, sizeof(bool));
  if (!adding.stands_in) return NULL;
  for (size_t stage = 0; stage < groups->stage_count; stage++)
    if (!(records[stage] = add_records(&adding, stage))) return NULL;
  if (frame->rows.count == 0) return records;
  mark_blank_keys(frame, adding.stands_in);
  return keep_stand_ins(&adding) ? records : NULL;
}

bool fold_groups_feed(FoldGroups *groups, size_t thread, Frame *frame, uint32_t *const *records,
                      bool one_values) {
  for (size_t stage = 0; stage < groups->stage_count; stage++)
    if (!stage_feed(fold_groups_state(groups, stage, thread), frame, records[stage], one_values))
      return false;
  return true;
}

/* ---- The end ---- */

static bool add_stand_ins(FoldGroups *groups, Frame *frame, Rows *rows) {
  Nodes keys = row_keys(groups);
  for (size_t i = 0; i < groups->stage_count * groups->context->threads; i++)
    tuple_table_free(&groups->threads[i].records);
  if (!row_shares_join(&groups->stand_ins, frame->arena, column_count(groups), rows)) return false;
  frame_set_rows(frame, (Rows){.count = rows->count, .lines = rows->lines, .numbers = rows->numbers});
  for (size_t k = 0; k < keys.count; k++) {
    frame->results[keys.items[k]->id] = (Result){.ids = &rows->ids[k]};
    if (!dictionary_hand_over(groups->dictionaries[k], frame->arena, frame->plan->rules->names_exact,
                              frame->threads, &rows->ids[k]))
      return false;
  }
  return true;
}

static bool find_entries(Frame *frame, Arena *scratch, const HashTable *records,
                         const uint32_t *entry_of_record) {
  KeyRows spellings;
  Grouping grouping;
  if (!frame_spell_entries(frame, scratch, &spellings, &grouping, &(bool){false})) return false;
  const Cell *joined =
      keys_join(scratch, (Keys){spellings.count, spellings.parts, .part_count = frame->plan->key_count});
  uint32_t *entries = arena_array(scratch, spellings.count, sizeof *entries);
  if (scratch->failed) return false;
  hash_table_find(records, joined, spellings.count, entries);
  for (size_t i = 0; entry_of_record && i < spellings.count; i++) entries[i] = entry_of_record[entries[i]];
  frame_set_entries(frame, frame->entries,
                    array_gather(frame->arena, entries, sizeof *entries, grouping.of, frame->rows.count));
  return frame->entry_of_row;
}

static bool finish_stage(FoldGroups *groups, size_t stage, const Rows *stand_ins, Frame *frame,
                         Arena *scratch) {
  size_t thread_count = groups->context->threads;
  const Units *units = frame_units(frame, groups->stages[stage].scope);
  StageState *states = arena_array(scratch, thread_count, sizeof *states);
  uint32_t **unit_of_record = arena_array(scratch, thread_count, sizeof *unit_of_record);
  for (size_t thread = 0; !scratch->failed && thread < thread_count; thread++) {
    states[thread] = fold_groups_state(groups, stage, thread);
    unit_of_record[thread] = arena_array(scratch, states[thread].slots.count, sizeof(uint32_t));
  }
  if (!units || scratch->failed) return false;
  const uint32_t *records = stand_ins->ids[row_keys(groups).count + stage].ids;
  const uint32_t *threads = stand_ins->ids[column_count(groups) - 1].ids;
  for (size_t row = 0; row < stand_ins->count; row++)
    unit_of_record[threads[row]][records[row]] = units->grouping.of[row];
  return stage_unite(states, (const uint32_t *const *)unit_of_record, thread_count, frame);
}

bool fold_groups_finish(FoldGroups *groups, Frame *frame, const HashTable *spellings,
                        const uint32_t *entry_of_spelling) {
  Arena scratch = {0};
  Rows stand_ins;
  bool ok =
      add_stand_ins(groups, frame, &stand_ins) && find_entries(frame, &scratch, spellings, entry_of_spelling);
  for (size_t stage = 0; ok && stage < groups->stage_count; stage++) {
    arena_reset(&scratch);
    ok = finish_stage(groups, stage, &stand_ins, frame, &scratch);
    free_stage(groups, stage);
  }
  arena_free(&scratch);
  return ok;
}
