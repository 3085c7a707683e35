#include "read/table/preview_cells.h"
#include "tally/partial/shard_scores.h"
#include "tally/partial/wire/notes.h"
#include "tally/partial/wire/row_streams.h"

static bool save_entries(Buffer *out, Frame *frame) {
  const Plan *plan = frame->plan;
  const Entries *entries = &frame->entries;
  Cell **parts = arena_copy(frame->arena, entries->keys, plan->key_count, sizeof(Cell *));
  for (size_t k = 0; parts && entries->contest && k < plan->contest_key_count; k++)
    parts[k] = array_gather(frame->arena, parts[k], sizeof(Cell), entries->contest, entries->count);
  if (frame->arena->failed) return false;
  save_key_rows(out, &(KeyRows){entries->count, parts, entries->rows, entries->lines, NULL}, plan->key_count);
  return save_raw_keys(out, &frame->log->contests, plan->contest_key_count);
}

static bool save_value(Buffer *out, Frame *frame, const Node *node) {
  const Result *result = &frame->results[node->id];
  size_t count = frame->entries.count;
  Faults **faults = NULL;
  if (!faults_gather(frame, node, &faults)) return false;
  save_vector(out, &result->vector, 0, count);
  save_faults(out, frame->context, faults, count);
  wire_put(out, result->lines != NULL);
  for (size_t entry = 0; result->lines && entry < count; entry++) save_line(out, result->lines[entry]);
  const Numbers *order = result->call ? result->call->order : NULL;
  wire_put(out, order != NULL);
  if (order) save_vector(out, &(Vector){*order, NULL}, 0, count);
  return true;
}

/* A doubt passes over a key that has more spellings than a small sheet has rows. */
static bool mark_stand_ins(Frame *frame, const Node *key, bool *stands_in) {
  const Result *result = &frame->results[key->id];
  const TextIds *ids = frame_ids(frame, key);
  Grouping spellings;
  if ((!ids && !frame_evaluate(frame, key)) ||
      !keys_group_by_ids(frame->arena,
                         (Keys){frame->rows.count, &result->vector.cells, 1, .exact = true, .ids = &ids},
                         NULL, frame->threads, &spellings, &(bool){false}))
    return false;
  if (plan_names_entry(frame->plan, key)) return true;
  for (size_t i = 0; i < size_min(spellings.count, SMALL_SHEET_ROWS + 1); i++)
    stands_in[spellings.first[i]] = true;
  for (size_t row = 0; plan_doubts_blank_key(frame->plan, key) && row < frame->rows.count; row++)
    stands_in[row] |= cell_is_blank(frame_cell(frame, key, row));
  return true;
}

/* Their columns are the plan's `row_keys`, and then the number of their entry. */
static bool save_stand_ins(Buffer *out, Frame *frame) {
  Arena *arena = frame->arena;
  Nodes keys = frame->plan->row_keys;
  bool *stands_in = arena_zeroed(arena, frame->rows.count, sizeof *stands_in);
  uint32_t *picked = arena_array(arena, frame->rows.count, sizeof *picked);
  if (arena->failed) return false;
  for (size_t k = 0; frame->rows.count > 0 && k < keys.count; k++)
    if (!mark_stand_ins(frame, keys.items[k], stands_in)) return false;
  size_t count = 0;
  for (uint32_t row = 0; row < frame->rows.count; row++)
    if (stands_in[row]) picked[count++] = row;
  Rows rows = {count,
               arena_zeroed(arena, keys.count + 1, sizeof(Cell *)),
               keys.count + 1,
               array_gather(arena, frame->rows.lines, sizeof(Line), picked, count),
               array_gather(arena, frame->rows.numbers, sizeof(uint64_t), picked, count),
               .parsed = arena_zeroed(arena, keys.count + 1, sizeof(Numbers))};
  int64_t *entries = arena_array(arena, count, sizeof *entries);
  for (size_t k = 0; !arena->failed && k < keys.count; k++)
    rows.columns[k] = frame_pick_cells(frame, arena, keys.items[k], picked, count);
  if (arena->failed) return false;
  for (size_t i = 0; i < count; i++) entries[i] = frame->entry_of_row[picked[i]];
  rows.parsed[keys.count] = numbers_of_scaled(entries, count, 0);
  save_rows(out, &rows);
  return true;
}

bool save_shard_scores(Buffer *out, const Sharing *sharing, Frame *frame) {
  wire_put(out, frame != NULL);
  if (!frame) return true;
  /* Working one value out may mark another's cells as noted. */
  for (size_t i = 0; i < sharing->handed_on.count; i++)
    if (!frame_evaluate(frame, sharing->handed_on.items[i])) return false;
  if (!save_entries(out, frame)) return false;
  for (size_t i = 0; i < sharing->handed_on.count; i++)
    if (!save_value(out, frame, sharing->handed_on.items[i])) return false;
  save_faults(out, frame->context, frame->entry_faults, frame->entries.count);
  save_key_rows(out, &frame->once_keys, frame->plan->once_keys.count);
  return save_stand_ins(out, frame);
}
