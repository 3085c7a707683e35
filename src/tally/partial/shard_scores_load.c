#include "tally/keys/raw_keys.h"
#include "tally/partial/level_matches.h"
#include "tally/partial/notes.h"
#include "tally/partial/row_streams.h"
#include "tally/partial/shard_scores.h"

enum { STAND_IN_BATCH_ROWS = 512 };

/* One node's, for the entries of all the shards in turn. */
typedef struct {
  VectorStore values;
  NumberStore order;
  Array faults, lines;
  bool has_faults, has_lines, has_order;
} HandedValues;

typedef struct {
  Gatherer gatherer;
  const Sharing *sharing;
  Frame frame; /* Has no plan where some shard found errors and left no values. */
} ShardScores;

/* All that the shards sent. Text and big numbers are in the tally's arena. */
typedef struct {
  const Plan *plan;
  const Sharing *sharing;
  Arena *arena;
  Array *names; /* For each of the plan's keys. */
  Array rows, lines;
  HandedValues *handed;
  HandedValues across; /* Only its faults, which are the frame's `entry_faults`. */
  HashTable contests, once_keys;
  size_t *firsts; /* For each shard its first entry, and then the end. */
  Loaders streams;
  const uint32_t *entry_of; /* For each that was sent. */
  RowStore stand_ins;
} Received;

static bool add_key_rows(Received *received, const KeyRows *key_rows, size_t part_count) {
  for (size_t k = 0; k < received->plan->key_count; k++) {
    Cell *cells = array_add(&received->names[k], k < part_count ? key_rows->parts[k] : NULL, key_rows->count,
                            sizeof(Cell));
    if (!cells) return false;
    for (size_t i = 0; k >= part_count && i < key_rows->count; i++) cells[i] = cell_blank();
  }
  return array_add(&received->rows, key_rows->rows, key_rows->count, sizeof(uint64_t)) &&
         array_add(&received->lines, key_rows->lines, key_rows->count, sizeof(Line));
}

static bool receive_faults(Loader *loader, Arena *arena, size_t count, HandedValues *handed) {
  Faults **faults = load_faults(loader, arena, count);
  void *added = array_add(&handed->faults, faults, count, sizeof(Faults *));
  if (added && !faults) memset(added, 0, count * sizeof(Faults *));
  handed->has_faults |= faults != NULL;
  return added;
}

static bool receive_value(Loader *loader, Arena *arena, const Node *node, const KeyRows *entries,
                          HandedValues *handed) {
  Vector values = load_vector(loader, arena, entries->count, node->has_text);
  Line *lines = array_add(&handed->lines, entries->lines, entries->count, sizeof *lines);
  if (arena->failed || !lines || !vector_store_add(&handed->values, NULL, &values) ||
      !receive_faults(loader, arena, entries->count, handed))
    return false;
  bool has_lines = wire_take_flag(&loader->wire);
  for (size_t i = 0; has_lines && i < entries->count; i++) lines[i] = load_line(loader);
  bool has_order = wire_take_flag(&loader->wire);
  Vector order =
      has_order ? load_vector(loader, arena, entries->count, false) : vector_of_cells(NULL, entries->count);
  handed->has_lines |= has_lines;
  handed->has_order |= has_order;
  return !arena->failed && number_store_add(&handed->order, NULL, &order.numbers);
}

static bool receive_shard(Received *received, Loader *loader, size_t shard) {
  const Plan *plan = received->plan;
  Arena *arena = received->arena;
  KeyRows entries = load_key_rows(loader, arena, plan->key_count);
  if (arena->failed || !add_key_rows(received, &entries, plan->key_count) ||
      !load_raw_keys(loader, arena, &received->contests, plan->contest_key_count, &(size_t){0}))
    return false;
  received->firsts[shard + 1] = received->rows.count;
  for (size_t i = 0; i < received->sharing->handed_on.count; i++)
    if (!receive_value(loader, arena, received->sharing->handed_on.items[i], &entries, &received->handed[i]))
      return false;
  if (!receive_faults(loader, arena, entries.count, &received->across) ||
      !load_raw_keys(loader, arena, &received->once_keys, plan->once_keys.count, &(size_t){0}))
    return false;
  received->streams.items[shard] = load_section(loader);
  return !arena->failed && wire_is_sound(&loader->wire);
}

/* ---- Making the frame ---- */

static bool list_keys(HashTable *table, Arena *arena, size_t part_count, KeyRows *key_rows) {
  return spelled_key_rows(table, arena, part_count, part_count, false, 1, key_rows) &&
         hash_table_hand_over(table, arena);
}

/* Key rows that name only their contests come last, and give each its first spelling. */
static bool find_entries(Received *received, Frame *frame, Grouping *grouping) {
  const Plan *plan = received->plan;
  Arena *arena = received->arena;
  KeyRows contests;
  if (!list_keys(&received->contests, arena, plan->contest_key_count, &contests) ||
      !add_key_rows(received, &contests, plan->contest_key_count))
    return false;
  KeyRows all = {.count = received->rows.count, .parts = arena_array(arena, plan->key_count, sizeof(Cell *))};
  all.rows = array_hand_over(&received->rows, arena);
  all.lines = array_hand_over(&received->lines, arena);
  for (size_t k = 0; all.parts && k < plan->key_count; k++)
    all.parts[k] = array_hand_over(&received->names[k], arena);
  return !arena->failed && entries_from_key_rows(frame->log, arena, &all, false, &frame->entries, grouping);
}

static Faults **pick_faults(Arena *arena, const HandedValues *handed, const Grouping *entries) {
  return handed->has_faults
             ? array_gather(arena, handed->faults.items, sizeof(Faults *), entries->first, entries->count)
             : NULL;
}

static bool give_result(Arena *arena, const HandedValues *handed, const Grouping *entries, Result *result) {
  Vector values = vector_store_view(&handed->values);
  Numbers orders = number_store_view(&handed->order);
  *result = (Result){
      .is_done = true, .has_faults = handed->has_faults, .faults = pick_faults(arena, handed, entries)};
  if (handed->has_lines)
    result->lines = array_gather(arena, handed->lines.items, sizeof(Line), entries->first, entries->count);
  if (handed->has_order) {
    Numbers *order = arena_array(arena, 1, sizeof *order);
    if (!order || !numbers_gather(arena, &orders, entries->first, entries->count, order)) return false;
    result->call = arena_copy(arena, &(Call){.order = order}, 1, sizeof(Call));
  }
  return !arena->failed && vector_gather(arena, &values, entries->first, entries->count, &result->vector);
}

static bool take_stand_ins(void *context, size_t shard, Arena *arena, Rows *rows) {
  Received *received = context;
  size_t last = rows->column_count - 1;
  size_t first = received->firsts[shard];
  uint32_t *entries = arena_array(arena, rows->count, sizeof *entries);
  rows->ids = arena_zeroed(arena, rows->column_count, sizeof(TextIds));
  if (arena->failed) return false;
  for (size_t i = 0; i < rows->count; i++) {
    int64_t own = -1;
    bool is_known = number_to_whole(numbers_get(&rows->parsed[last], i), &own) &&
                    (uint64_t)own < received->firsts[shard + 1] - first;
    entries[i] = is_known ? received->entry_of[first + (size_t)own] : NO_INDEX;
    if (!wire_expect(&received->streams.items[shard].wire, entries[i] != NO_INDEX)) return false;
  }
  rows->ids[last].ids = entries;
  rows->parsed = NULL;
  return row_store_add(&received->stand_ins, received->arena, rows);
}

static bool give_stand_ins(Received *received, Frame *frame) {
  Nodes keys = received->plan->row_keys;
  Rows rows;
  if (!load_row_streams(received->streams, &(RowLoading){ROWS_OF_KEYS, keys.count + 1, STAND_IN_BATCH_ROWS,
                                                         take_stand_ins, received}) ||
      !row_store_hand_over(&received->stand_ins, frame->arena, keys.count + 1, 1, &rows))
    return false;
  frame_set_rows(frame, (Rows){.count = rows.count, .lines = rows.lines, .numbers = rows.numbers});
  for (size_t k = 0; k < keys.count; k++)
    frame->results[keys.items[k]->id] =
        (Result){.is_done = true, .vector = vector_of_cells(rows.columns[k], rows.count)};
  frame_set_entries(frame, frame->entries,
                    arena_copy(frame->arena, rows.ids[keys.count].ids, rows.count, sizeof(uint32_t)));
  return frame->entry_of_row;
}

static bool make_frame(Received *received, WarningLog *log, Frame *frame) {
  const Plan *plan = received->plan;
  Nodes handed_on = received->sharing->handed_on;
  Grouping entries;
  if (!frame_init(frame, log, received->arena, (Rows){0}) || !find_entries(received, frame, &entries))
    return false;
  frame->threads = log->context->threads;
  frame->entry_faults = pick_faults(frame->arena, &received->across, &entries);
  received->entry_of = entries.of;
  for (size_t i = 0; i < handed_on.count; i++)
    if (!give_result(frame->arena, &received->handed[i], &entries, &frame->results[handed_on.items[i]->id]))
      return false;
  return give_stand_ins(received, frame) &&
         (plan->once_keys.count == 0 ||
          list_keys(&received->once_keys, frame->arena, plan->once_keys.count, &frame->once_keys));
}

static void free_handed(HandedValues *handed) {
  vector_store_free(&handed->values);
  number_store_free(&handed->order);
  array_free(&handed->faults);
  array_free(&handed->lines);
}

static void free_received(Received *received) {
  for (size_t k = 0; received->names && k < received->plan->key_count; k++) array_free(&received->names[k]);
  for (size_t i = 0; received->handed && i < received->sharing->handed_on.count; i++)
    free_handed(&received->handed[i]);
  free_handed(&received->across);
  array_free(&received->rows);
  array_free(&received->lines);
  hash_table_free(&received->contests);
  hash_table_free(&received->once_keys);
  row_store_free(&received->stand_ins);
}

static bool load(Gatherer *gatherer, WarningLog *log, Arena *arena, Loaders loaders) {
  ShardScores *own = (ShardScores *)gatherer;
  const Plan *plan = log->context->plan;
  for (size_t shard = 0; shard < loaders.count; shard++)
    if (!wire_take_flag(&loaders.items[shard].wire))
      return wire_expect(&loaders.items[shard].wire, log->diagnostics.listed > 0);
  Received received = {plan,
                       own->sharing,
                       arena,
                       arena_zeroed(arena, plan->key_count, sizeof(Array)),
                       .handed = arena_zeroed(arena, own->sharing->handed_on.count, sizeof(HandedValues)),
                       .firsts = arena_zeroed(arena, loaders.count + 1, sizeof(size_t)),
                       .streams = {arena_array(arena, loaders.count, sizeof(Loader)), loaders.count}};
  raw_keys_init(&received.contests, 0);
  raw_keys_init(&received.once_keys, 0);
  bool ok = !arena->failed;
  for (size_t shard = 0; ok && shard < loaders.count; shard++)
    ok = receive_shard(&received, &loaders.items[shard], shard);
  ok = ok && make_frame(&received, log, &own->frame) &&
       (plan->opponent.count == 0 ||
        load_level_matches(loaders, received.firsts, received.entry_of, &own->frame));
  free_received(&received);
  return ok;
}

/* A doubt looks for near misses among the matches that are at hand. */
static bool finish(Gatherer *gatherer, WarningLog *log, Arena *arena, Frame *frame, Scores *scores) {
  (void)log, (void)arena;
  const ShardScores *own = (const ShardScores *)gatherer;
  *frame = own->frame;
  for (size_t i = 0; frame->plan && i < own->sharing->entry_matches.count; i++)
    if (!frame_evaluate(frame, own->sharing->entry_matches.items[i])) return false;
  return !frame->plan || scores_evaluate(frame, scores);
}

static void destroy(Gatherer *gatherer) { memory_free(gatherer); }

Gatherer *shard_scores_new(const Sharing *sharing) {
  ShardScores *own = memory_array(1, sizeof *own);
  if (own) *own = (ShardScores){{.finish = finish, .destroy = destroy, .load = load}, .sharing = sharing};
  return own ? &own->gatherer : NULL;
}
