#include "tally/fold/fold_groups.h"

enum { KEYS_AT_A_TIME = 2048 };

bool fold_groups_init(FoldGroups *groups, const TallyContext *context) {
  const Plan *plan = context->plan;
  *groups = (FoldGroups){.tables = memory_zeroed(plan->stage_count, sizeof(FoldTable))};
  while (groups->tables && groups->table_count + 1 < plan->stage_count) {
    size_t i = groups->table_count++;
    if (!fold_table_init(&groups->tables[i], context, &plan->stages[i + 1])) return false;
  }
  return groups->tables && row_shares_start(&groups->stand_ins, context->threads);
}

void fold_groups_free(FoldGroups *groups) {
  for (size_t i = 0; i < groups->table_count; i++) fold_table_free(&groups->tables[i]);
  memory_free(groups->tables);
  row_shares_free(&groups->stand_ins);
}

/* ---- As the rows go by ---- */

static uint32_t *add_records(FoldTable *table, size_t thread, Frame *frame, bool *stands_in) {
  const Rows *rows = &frame->rows;
  Keys keys;
  if (!fold_table_start(table, thread, frame->log) ||
      !frame_keys(frame, plan_rows(frame->plan), table->stage->keys, &keys))
    return NULL;
  const HashTable *known = &table->threads[thread].records;
  size_t next = known->count;
  uint32_t *records =
      fold_table_add(table, thread, frame->arena,
                     (KeyRows){rows->count, (Cell **)keys.parts, rows->numbers, rows->lines, NULL});
  for (size_t i = 0; records && next < known->count; i++) {
    stands_in[i] |= records[i] == next;
    next += records[i] == next;
  }
  return records;
}

static void mark_blank_keys(const Frame *frame, bool *stands_in) {
  const Plan *plan = frame->plan;
  for (size_t k = 0; k < plan->row_keys.count; k++) {
    const Node *key = plan->row_keys.items[k];
    const Cell *cells = frame_vector(frame, key)->cells;
    if (!plan_doubts_blank_key(plan, key) || plan_names_entry(plan, key)) continue;
    for (size_t i = 0; i < frame->rows.count; i++) stands_in[i] |= cell_is_blank(cells[i]);
  }
}

static bool keep_stand_ins(FoldGroups *groups, size_t thread, Frame *frame, const bool *stands_in) {
  Nodes keys = frame->plan->row_keys;
  Rows rows = {frame->rows.count, arena_array(frame->arena, keys.count, sizeof(Cell *)), keys.count,
               frame->rows.lines, .numbers = frame->rows.numbers};
  uint32_t *picked = arena_array(frame->arena, rows.count, sizeof *picked);
  if (!picked || !rows.columns) return false;
  size_t count = 0;
  for (uint32_t i = 0; i < rows.count; i++) {
    picked[count] = i;
    count += stands_in[i];
  }
  for (size_t k = 0; k < keys.count; k++) rows.columns[k] = frame_vector(frame, keys.items[k])->cells;
  return count == 0 || (rows_gather(frame->arena, &rows, picked, count, &rows) &&
                        row_shares_add(&groups->stand_ins, thread, &rows));
}

uint32_t **fold_groups_add(FoldGroups *groups, size_t thread, Frame *frame) {
  uint32_t **records = arena_array(frame->arena, groups->table_count, sizeof *records);
  if (!plan_folds_by_keys(frame->plan)) return records;
  bool *stands_in = arena_zeroed(frame->arena, frame->rows.count, sizeof *stands_in);
  if (!records || !stands_in) return NULL;
  for (size_t i = 0; i < groups->table_count; i++)
    if (!(records[i] = add_records(&groups->tables[i], thread, frame, stands_in))) return NULL;
  if (frame->rows.count == 0) return records;
  mark_blank_keys(frame, stands_in);
  return keep_stand_ins(groups, thread, frame, stands_in) ? records : NULL;
}

/* ---- The end ---- */

static bool add_stand_ins(FoldGroups *groups, Frame *frame) {
  Nodes keys = frame->plan->row_keys;
  Rows rows;
  if (!row_shares_join(&groups->stand_ins, frame->arena, keys.count, &rows)) return false;
  frame_set_rows(frame, (Rows){.count = rows.count, .lines = rows.lines, .numbers = rows.numbers});
  for (size_t k = 0; k < keys.count; k++)
    frame->results[keys.items[k]->id] =
        (Result){true, .vector = vector_of_cells(rows.columns[k], rows.count)};
  return true;
}

/* Gives each stand-in's record in a table by these keys. */
static bool find_records(const Frame *frame, const HashTable *table, Nodes keys, uint32_t *records) {
  Arena scratch = {0};
  for (size_t from = 0; !scratch.failed && from < frame->rows.count; from += KEYS_AT_A_TIME) {
    size_t count = size_min(KEYS_AT_A_TIME, frame->rows.count - from);
    arena_reset(&scratch);
    Cell **parts = arena_array(&scratch, keys.count, sizeof(Cell *));
    for (size_t k = 0; parts && k < keys.count; k++)
      parts[k] = frame_vector(frame, keys.items[k])->cells + from;
    const Cell *joined = parts ? keys_join(&scratch, (Keys){count, parts, .part_count = keys.count}) : NULL;
    if (!scratch.failed) hash_table_find(table, joined, count, records + from);
  }
  bool ok = !scratch.failed;
  arena_free(&scratch);
  return ok;
}

static bool find_entries(Frame *frame, const HashTable *spellings, const uint32_t *entry_of_spelling) {
  uint32_t *entries = arena_array(frame->arena, frame->rows.count, sizeof *entries);
  if (!entries || !find_records(frame, spellings, frame->plan->stages[0].keys, entries)) return false;
  for (size_t i = 0; entry_of_spelling && i < frame->rows.count; i++)
    entries[i] = entry_of_spelling[entries[i]];
  frame_set_entries(frame, frame->entries, entries);
  return true;
}

static bool finish_table(FoldTable *table, Frame *frame, Arena *scratch) {
  HashTable *known = &table->threads[0].records;
  bool ok = fold_table_start(table, 0, frame->log);
  for (size_t thread = 1; ok && thread < frame->context->threads; thread++)
    ok = fold_table_merge(table, thread, scratch);
  uint32_t *records = arena_array(scratch, frame->rows.count, sizeof *records);
  uint32_t *unit_of_record = arena_array(scratch, known->count, sizeof *unit_of_record);
  if (!ok || scratch->failed || !find_records(frame, known, table->stage->keys, records)) return false;
  hash_table_close(known);
  const Units *units = frame_units(frame, table->stage->scope);
  if (!units) return false;
  for (size_t row = 0; row < frame->rows.count; row++) unit_of_record[records[row]] = units->grouping.of[row];
  for (size_t i = 0; i < table->stage->aggregates.count; i++)
    if (!fold_table_finish(table, i, frame, unit_of_record)) return false;
  return true;
}

bool fold_groups_finish(FoldGroups *groups, Frame *frame, const HashTable *spellings,
                        const uint32_t *entry_of_spelling) {
  bool ok = add_stand_ins(groups, frame) && find_entries(frame, spellings, entry_of_spelling);
  for (size_t i = 0; ok && i < groups->table_count; i++) {
    Arena scratch = {0};
    ok = finish_table(&groups->tables[i], frame, &scratch);
    fold_table_free(&groups->tables[i]);
    arena_free(&scratch);
  }
  return ok;
}
