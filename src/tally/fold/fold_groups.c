#include "tally/fold/fold_groups.h"

/* The two sides of a match share a row, so a record is marked with twice its first row, and then the side. */
uint32_t *fold_groups_add(FoldTable *groups, size_t thread, Frame *frame) {
  const Rows *rows = &frame->rows;
  uint64_t *marks = arena_array(frame->arena, rows->count, sizeof *marks);
  Keys keys;
  if (!marks || !frame_keys(frame, plan_rows(frame->plan), groups->stage->keys, &keys)) return NULL;
  for (size_t i = 0; i < rows->count; i++) marks[i] = 2 * rows->numbers[i] + rows_side_at(rows, i);
  return fold_table_add(groups, thread, frame->arena,
                        (KeyRows){rows->count, (Cell **)keys.parts, marks, rows->lines, NULL});
}

/* Gives the frame a row for each record, in the order of the input. `order` gets the record of each. */
static bool add_rows(const FoldTable *groups, Frame *frame, Arena *scratch, const uint32_t **order) {
  KeyRows records;
  if (!fold_table_list(groups, scratch, &records)) return false;
  size_t count = records.count;
  *order = rows_order(scratch, &(Rows){.count = count, .numbers = records.rows}, NULL);
  if (!*order) return false;
  Nodes keys = groups->stage->keys;
  records = key_rows_gather(frame->arena, &records, keys.count, *order, count);
  if (frame->arena->failed) return false;
  for (size_t i = 0; i < count; i++) records.rows[i] /= 2;
  frame_set_rows(frame, (Rows){.count = count, .lines = records.lines, .numbers = records.rows});
  for (size_t k = 0; k < keys.count; k++)
    frame->results[keys.items[k]->id] = (Result){true, .vector = vector_of_cells(records.parts[k], count)};
  return true;
}

static bool find_entries(Frame *frame, Arena *scratch, const HashTable *spellings,
                         const uint32_t *entry_of_spelling) {
  KeyRows key_rows;
  size_t count = frame->rows.count;
  uint32_t *entries = arena_array(frame->arena, count, sizeof *entries);
  if (!entries || !frame_key_rows(frame, &key_rows)) return false;
  const Cell *names = keys_join(scratch, (Keys){count, key_rows.parts, .part_count = frame->plan->key_count});
  if (scratch->failed) return false;
  hash_table_find(spellings, names, count, entries);
  for (size_t i = 0; entry_of_spelling && i < count; i++) entries[i] = entry_of_spelling[entries[i]];
  frame_set_entries(frame, frame->entries, entries);
  return true;
}

static bool finish_aggregates(FoldTable *groups, Frame *frame, Arena *scratch, const uint32_t *order) {
  uint32_t *unit_of_record = arena_array(scratch, frame->rows.count, sizeof *unit_of_record);
  for (size_t i = 0; unit_of_record && i < groups->stage->aggregates.count; i++) {
    const Units *units = frame_units(frame, groups->stage->aggregates.items[i]->scope);
    for (size_t row = 0; units && row < frame->rows.count; row++)
      unit_of_record[order[row]] = units->grouping.of[row];
    if (!units || !fold_table_finish(groups, i, frame, unit_of_record)) return false;
  }
  return unit_of_record;
}

bool fold_groups_finish(FoldTable *groups, Frame *frame, const HashTable *spellings,
                        const uint32_t *entry_of_spelling) {
  Arena scratch = {0};
  const uint32_t *order = NULL;
  bool ok = fold_table_start(groups, 0, frame->log);
  for (size_t thread = 1; ok && thread < frame->context->threads; thread++)
    ok = fold_table_merge(groups, thread, &scratch);
  hash_table_close(&groups->threads[0].records);
  ok = ok && add_rows(groups, frame, &scratch, &order) &&
       find_entries(frame, &scratch, spellings, entry_of_spelling) &&
       finish_aggregates(groups, frame, &scratch, order) &&
       hash_table_hand_over(&groups->threads[0].records, frame->arena);
  arena_free(&scratch);
  return ok;
}
