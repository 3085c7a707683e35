#include "tally/keys/raw_keys.h"

#include "base/platform/threads.h"

enum { STEP = 1024 };

typedef struct {
  uint64_t row; /* 0 in a record that is new. */
  Line line;
} First;

static First *first_of(const HashTable *table, size_t id) { return hash_table_payload(table, id); }

void raw_keys_init(HashTable *table, size_t slots) {
  hash_table_init(table, sizeof(First) + slots * sizeof(int64_t));
}

StateSlots raw_keys_slots(const HashTable *table, size_t slot) {
  return (StateSlots){table->records ? (char *)(first_of(table, 0) + 1) + slot * sizeof(int64_t) : NULL,
                      table->stride, table->count};
}

uint32_t *raw_keys_add(HashTable *table, Arena *arena, const KeyRows *key_rows, size_t part_count) {
  size_t next = table->count;
  const Cell *keys =
      keys_join(arena, (Keys){key_rows->count, key_rows->parts, part_count, .apart = key_rows->apart});
  uint32_t *ids = arena_array(arena, key_rows->count, sizeof *ids);
  if (arena->failed || !hash_table_add(table, keys, key_rows->count, ids)) return NULL;
  for (size_t i = 0; next < table->count; i++)
    if (ids[i] == next) *first_of(table, next++) = (First){key_rows->rows[i], key_rows->lines[i]};
  return ids;
}

uint32_t *raw_keys_offer(HashTable *table, Arena *arena, const KeyRows *key_rows, size_t part_count) {
  uint32_t *ids = raw_keys_add(table, arena, key_rows, part_count);
  for (size_t i = 0; ids && i < key_rows->count; i++)
    if (key_rows->rows[i] < first_of(table, ids[i])->row)
      *first_of(table, ids[i]) = (First){key_rows->rows[i], key_rows->lines[i]};
  return ids;
}

typedef struct {
  HashTable *table;
  const HashTable *other;
  uint32_t *ids;
} Merging;

static void take_earlier(const Merging *merging, size_t id) {
  First *ours = first_of(merging->table, merging->ids[id]);
  const First *theirs = first_of(merging->other, id);
  if (ours->row == 0 || theirs->row < ours->row) *ours = *theirs;
}

static bool find_some(void *context, size_t start, size_t end) {
  const Merging *merging = context;
  Cell keys[STEP];
  for (size_t from = start; from < end; from += STEP) {
    size_t count = size_min(STEP, end - from);
    for (size_t i = 0; i < count; i++) keys[i] = hash_table_key(merging->other, from + i);
    hash_table_find(merging->table, keys, count, merging->ids + from);
    for (size_t id = from; id < from + count; id++)
      if (merging->ids[id] != NO_INDEX) take_earlier(merging, id);
  }
  return true;
}

bool raw_keys_merge(HashTable *table, const HashTable *other, size_t threads, uint32_t *ids) {
  Merging merging = {table, other, ids};
  threads_share(threads, other->count, find_some, &merging);
  Cell keys[STEP];
  uint32_t sources[STEP];
  uint32_t added[STEP];
  for (size_t id = 0; id < other->count;) {
    size_t count = 0;
    for (; id < other->count && count < STEP; id++) {
      if (ids[id] != NO_INDEX) continue;
      keys[count] = hash_table_key(other, id);
      sources[count++] = (uint32_t)id;
    }
    if (!hash_table_add(table, keys, count, added)) return false;
    for (size_t i = 0; i < count; i++) {
      ids[sources[i]] = added[i];
      take_earlier(&merging, sources[i]);
    }
  }
  return true;
}

typedef struct {
  const HashTable *table;
  size_t part_count;
  KeyRows *key_rows;
} Splitting;

static bool split_some(void *context, size_t from, size_t to) {
  const Splitting *splitting = context;
  const HashTable *table = splitting->table;
  KeyRows key_rows = *splitting->key_rows;
  for (size_t id = from; id < to; id++) {
    keys_split(hash_table_key(table, id), key_rows.parts, splitting->part_count, key_rows.apart, id);
    key_rows.rows[id] = first_of(table, id)->row;
    key_rows.lines[id] = first_of(table, id)->line;
  }
  return true;
}

bool spelled_key_rows(const HashTable *table, Arena *arena, size_t part_count, size_t all_parts,
                      bool has_apart, size_t threads, KeyRows *key_rows) {
  size_t count = table->count;
  *key_rows = (KeyRows){count, arena_zeroed(arena, all_parts, sizeof(Cell *)),
                        arena_array(arena, count, sizeof(uint64_t)), arena_array(arena, count, sizeof(Line)),
                        has_apart ? arena_array(arena, count, sizeof(uint64_t)) : NULL};
  for (size_t p = 0; key_rows->parts && p < part_count; p++)
    key_rows->parts[p] = arena_array(arena, count, sizeof(Cell));
  return !arena->failed &&
         threads_share(threads, count, split_some, &(Splitting){table, part_count, key_rows});
}
