#include "tally/partial/wire/fold.h"

#include "tally/partial/wire/accumulators.h"
#include "tally/partial/wire/row_streams.h"

enum { STAND_IN_BATCH_ROWS = 512 };

/* They are sent with the text of each key, and then the number of their record in each stage. */
static bool save_stand_ins(Buffer *out, Arena *arena, const FoldGroups *groups, size_t thread) {
  size_t key_count = groups->context->plan->row_keys.count;
  Rows rows;
  if (!row_store_view(&groups->stand_ins.stores[thread], arena, &rows)) return false;
  rows.column_count = rows.count > 0 ? key_count + groups->stage_count : 0;
  for (size_t c = 0; c < rows.column_count; c++) {
    const uint32_t *ids = rows.ids[c].ids;
    Cell *cells = rows.columns[c] = c < key_count ? arena_array(arena, rows.count, sizeof *cells) : NULL;
    int64_t *records = c < key_count ? NULL : arena_array(arena, rows.count, sizeof *records);
    if (arena->failed) return false;
    for (size_t i = 0; cells && i < rows.count; i++)
      cells[i] = dictionary_cell(groups->dictionaries[c], ids[i]);
    for (size_t i = 0; records && i < rows.count; i++) records[i] = ids[i];
    if (records) rows.parsed[c] = numbers_of_scaled(records, rows.count, 0);
  }
  save_rows(out, &rows);
  return true;
}

static bool save_share(Buffer *out, const FoldTable *entries, const FoldGroups *groups, size_t thread) {
  Arena arena = {0};
  bool ok = fold_table_save(entries, thread, out);
  for (size_t stage = 0; stage < groups->stage_count; stage++)
    wire_put(out, fold_groups_state(groups, stage, thread).slots.count);
  ok = ok && save_stand_ins(out, &arena, groups, thread);
  for (size_t stage = 0; ok && stage < groups->stage_count; stage++) {
    StageState state = fold_groups_state(groups, stage, thread);
    ok = state.slots.count == 0 || save_stage(out, state);
  }
  arena_free(&arena);
  return ok;
}

bool save_folded(Buffer *out, const FoldTable *entries, const FoldGroups *groups) {
  size_t count = 0;
  for (size_t thread = 0; thread < entries->context->threads; thread++)
    count += entries->threads[thread].accumulators != NULL;
  wire_put(out, count);
  bool ok = true;
  for (size_t thread = 0; ok && thread < entries->context->threads; thread++) {
    if (!entries->threads[thread].accumulators) continue;
    Buffer share = {0};
    ok = save_share(&share, entries, groups, thread);
    wire_put_buffer(out, &share);
  }
  return ok;
}

/* ---- Loading ---- */

/* The record that each of a share's has become, in one stage. */
typedef struct {
  uint32_t *records;
  size_t count;
} RecordMap;

typedef struct {
  WarningLog *log;
  FoldTable *entries;
  FoldGroups *groups;
  Loaders streams;
  RecordMap *maps; /* For each share, and each stage. */
} Refolding;

static bool take_stand_ins(void *context, size_t share, Arena *arena, Rows *rows) {
  const Refolding *refolding = context;
  Nodes keys = refolding->log->context->plan->row_keys;
  size_t stage_count = refolding->groups->stage_count;
  Frame frame;
  KeyRows key_rows;
  if (!frame_init(&frame, refolding->log, arena,
                  (Rows){.count = rows->count, .lines = rows->lines, .numbers = rows->numbers}))
    return false;
  for (size_t k = 0; k < keys.count; k++)
    frame.results[keys.items[k]->id] =
        (Result){.is_done = true, .vector = vector_of_cells(rows->columns[k], rows->count)};
  const uint32_t *entries =
      frame_key_rows(&frame, &key_rows) ? fold_table_add(refolding->entries, 0, arena, key_rows) : NULL;
  uint32_t **records = entries ? fold_groups_add(refolding->groups, 0, &frame, entries) : NULL;
  for (size_t stage = 0; records && stage < stage_count; stage++) {
    const RecordMap *map = &refolding->maps[share * stage_count + stage];
    for (size_t i = 0; i < rows->count; i++) {
      int64_t saved = -1;
      bool is_known = number_to_whole(numbers_get(&rows->parsed[keys.count + stage], i), &saved) &&
                      (uint64_t)saved < map->count;
      if (!wire_expect(&refolding->streams.items[share].wire, is_known)) return false;
      map->records[saved] = records[stage][i];
    }
  }
  return records;
}

static bool open_share(Refolding *refolding, Arena *arena, Loader *loader, size_t share) {
  size_t stage_count = refolding->groups->stage_count;
  if (!fold_table_load(refolding->entries, loader)) return false;
  for (RecordMap *map = refolding->maps + share * stage_count;
       map < refolding->maps + (share + 1) * stage_count; map++) {
    map->count = wire_take_count(&loader->wire);
    map->records = arena_array(arena, map->count, sizeof(uint32_t));
    if (!map->records) return false;
    memset(map->records, 0xFF, map->count * sizeof(uint32_t));
  }
  refolding->streams.items[share] = load_section(loader);
  return wire_expect(&loader->wire, stage_count > 0 || refolding->streams.items[share].wire.rest.size == 0);
}

static bool close_share(const Refolding *refolding, Loader *loader, size_t share) {
  for (size_t stage = 0; stage < refolding->groups->stage_count; stage++) {
    const RecordMap *map = &refolding->maps[share * refolding->groups->stage_count + stage];
    StageState state = fold_groups_state(refolding->groups, stage, 0);
    if (map->count > 0 && !(wire_expect(&loader->wire, state.accumulators) &&
                            load_stage(loader, state, map->records, map->count)))
      return false;
  }
  return true;
}

bool load_folded(Loaders loaders, WarningLog *log, FoldTable *entries, FoldGroups *groups) {
  Arena arena = {0};
  Loaders shares = load_shares(loaders, &arena);
  Refolding refolding = {log,
                         entries,
                         groups,
                         {arena_array(&arena, shares.count, sizeof(Loader)), shares.count},
                         arena_array(&arena, shares.count * groups->stage_count, sizeof(RecordMap))};
  bool ok = !arena.failed && fold_table_start(entries, 0, log);
  for (size_t i = 0; ok && i < shares.count; i++) ok = open_share(&refolding, &arena, &shares.items[i], i);
  ok = ok &&
       load_row_streams(refolding.streams,
                        &(RowLoading){ROWS_OF_KEYS, log->context->plan->row_keys.count + groups->stage_count,
                                      STAND_IN_BATCH_ROWS, take_stand_ins, &refolding});
  for (size_t i = 0; ok && i < shares.count; i++) ok = close_share(&refolding, &shares.items[i], i);
  arena_free(&arena);
  return ok;
}
