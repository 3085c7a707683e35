#include "tally/keys/raw_keys.h"

#include "base/platform/threads.h"

enum { STEP = 1024 };

typedef struct {
  uint64_t row; /* 0 in a record that is new. */
  Line line;
} First;

static First *first_of(const Table *table, size_t id) { return table_payload(table, id); }

void spelled_init(Table *table, size_t words) { table_init(table, sizeof(First) + words * sizeof(int64_t)); }

Words spelled_words(const Table *table, size_t word) {
  return (Words){table->records ? (char *)(first_of(table, 0) + 1) + word * sizeof(int64_t) : NULL,
                 table->stride, table->count};
}

uint32_t *spelled_add(Table *table, Arena *arena, const Mentions *mentions, size_t part_count) {
  size_t next = table->count;
  const Cell *keys =
      keys_join(arena, (Keys){mentions->count, mentions->parts, part_count, .apart = mentions->apart});
  uint32_t *ids = arena_array(arena, mentions->count, sizeof *ids);
  if (arena->failed || !table_add(table, keys, mentions->count, ids)) return NULL;
  for (size_t i = 0; next < table->count; i++)
    if (ids[i] == next) *first_of(table, next++) = (First){mentions->rows[i], mentions->lines[i]};
  return ids;
}

typedef struct {
  Table *table;
  const Table *other;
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
    for (size_t i = 0; i < count; i++) keys[i] = table_key(merging->other, from + i);
    table_find(merging->table, keys, count, merging->ids + from);
    for (size_t id = from; id < from + count; id++)
      if (merging->ids[id] != NO_INDEX) take_earlier(merging, id);
  }
  return true;
}

bool spelled_merge(Table *table, const Table *other, size_t threads, uint32_t *ids) {
  Merging merging = {table, other, ids};
  threads_share(threads, other->count, find_some, &merging);
  Cell keys[STEP];
  uint32_t sources[STEP];
  uint32_t added[STEP];
  for (size_t id = 0; id < other->count;) {
    size_t count = 0;
    for (; id < other->count && count < STEP; id++) {
      if (ids[id] != NO_INDEX) continue;
      keys[count] = table_key(other, id);
      sources[count++] = (uint32_t)id;
    }
    if (!table_add(table, keys, count, added)) return false;
    for (size_t i = 0; i < count; i++) {
      ids[sources[i]] = added[i];
      take_earlier(&merging, sources[i]);
    }
  }
  return true;
}

typedef struct {
  const Table *table;
  size_t part_count;
  Mentions *mentions;
} Splitting;

static bool split_some(void *context, size_t from, size_t to) {
  const Splitting *splitting = context;
  const Table *table = splitting->table;
  Mentions mentions = *splitting->mentions;
  for (size_t id = from; id < to; id++) {
    keys_split(table_key(table, id), mentions.parts, splitting->part_count, mentions.apart, id);
    mentions.rows[id] = first_of(table, id)->row;
    mentions.lines[id] = first_of(table, id)->line;
  }
  return true;
}

bool spelled_mentions(const Table *table, Arena *arena, size_t part_count, size_t all_parts, bool has_apart,
                      size_t threads, Mentions *mentions) {
  size_t count = table->count;
  *mentions = (Mentions){count, arena_zeroed(arena, all_parts, sizeof(Cell *)),
                         arena_array(arena, count, sizeof(uint64_t)), arena_array(arena, count, sizeof(Line)),
                         has_apart ? arena_array(arena, count, sizeof(uint64_t)) : NULL};
  for (size_t p = 0; mentions->parts && p < part_count; p++)
    mentions->parts[p] = arena_array(arena, count, sizeof(Cell));
  return !arena->failed &&
         threads_share(threads, count, split_some, &(Splitting){table, part_count, mentions});
}
