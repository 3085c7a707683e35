#include "column/keys.h"

#include "base/text/case_fold.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { STEP = 256, LONG_PART = 0xFF };

/* Folds a step of keys into the buffer. No UTF-8 holds the byte that stands between the parts. */
static bool fold_step(Keys keys, size_t from, size_t count, Buffer *buffer, Cell *folded) {
  buffer->size = 0;
  (void)buffer_room(buffer, 1);
  for (size_t i = from; i < from + count; i++) {
    size_t start = buffer->size;
    if (keys.within) buffer_add(buffer, (Text){(const char *)&keys.within[i], sizeof *keys.within});
    if (keys.apart) buffer_add(buffer, (Text){(const char *)&keys.apart[i], sizeof *keys.apart});
    for (size_t p = 0; p < keys.part_count; p++) {
      if (i + PREFETCH_DISTANCE < keys.count) prefetch(keys.parts[p][i + PREFETCH_DISTANCE].bytes);
      if (p > 0) buffer_add_byte(buffer, '\xFF');
      (keys.exact ? text_add_tidy : case_fold_key)(buffer, cell_text(keys.parts[p][i]));
    }
    folded[i - from] = (Cell){.size = (uint32_t)(buffer->size - start)};
  }
  for (size_t i = 0, at = 0; !buffer->failed && i < count; at += folded[i++].size)
    folded[i].bytes = buffer->bytes + at;
  return !buffer->failed;
}

static bool look_up(HashTable *array, const HashTable *fixed, Keys keys, uint32_t *ids) {
  Buffer buffer = {0};
  Cell folded[STEP];
  bool ok = true;
  for (size_t from = 0; ok && from < keys.count; from += STEP) {
    size_t count = size_min(STEP, keys.count - from);
    ok = fold_step(keys, from, count, &buffer, folded) &&
         (!array || hash_table_add(array, folded, count, ids + from));
    if (ok && fixed) hash_table_find(fixed, folded, count, ids + from);
  }
  buffer_free(&buffer);
  return ok;
}

bool keys_add(HashTable *table, Keys keys, uint32_t *ids) { return look_up(table, NULL, keys, ids); }
bool keys_find(const HashTable *table, Keys keys, uint32_t *ids) { return look_up(NULL, table, keys, ids); }

bool keys_deal(Keys keys, size_t shard_count, uint32_t *shards) {
  Buffer buffer = {0};
  Cell folded[STEP];
  bool ok = true;
  for (size_t from = 0; ok && from < keys.count; from += STEP) {
    size_t count = size_min(STEP, keys.count - from);
    ok = fold_step(keys, from, count, &buffer, folded);
    for (size_t i = 0; ok && i < count; i++)
      shards[from + i] = (uint32_t)(XXH3_64bits(folded[i].bytes, folded[i].size) % shard_count);
  }
  buffer_free(&buffer);
  return ok;
}

bool grouping_find_firsts(Arena *arena, size_t count, const uint64_t *rows, Grouping *grouping) {
  const uint32_t *of = grouping->of;
  uint32_t *first = grouping->first = arena_array(arena, grouping->count, sizeof *first);
  uint64_t *first_rows = memory_array(rows ? grouping->count : 0, sizeof *first_rows);
  for (size_t i = 0, seen = 0; first && first_rows && i < count; i++) {
    bool is_new = of[i] == seen;
    seen += is_new;
    if (!is_new && (!rows || rows[i] >= first_rows[of[i]])) continue;
    first[of[i]] = (uint32_t)i;
    if (rows) first_rows[of[i]] = rows[i];
  }
  bool ok = first && first_rows;
  memory_free(first_rows);
  return ok;
}

bool keys_group(Arena *arena, Keys keys, const uint64_t *rows, Grouping *grouping) {
  HashTable table;
  hash_table_init(&table, 0);
  *grouping = (Grouping){.of = arena_array(arena, keys.count, sizeof(uint32_t))};
  bool ok = grouping->of && keys_add(&table, keys, grouping->of);
  grouping->count = table.count;
  hash_table_free(&table);
  return ok && grouping_find_firsts(arena, keys.count, rows, grouping);
}

bool keys_group_spellings(Arena *arena, Keys keys, const uint64_t *rows, size_t threads, Grouping *grouping) {
  HashTable table;
  Arena scratch = {0};
  hash_table_init(&table, 0);
  *grouping = (Grouping){.of = arena_array(arena, keys.count, sizeof(uint32_t))};
  const Cell *joined = keys_join(&scratch, keys);
  bool ok = grouping->of && !scratch.failed &&
            hash_table_add_shared(&table, joined, keys.count, threads, grouping->of);
  grouping->count = table.count;
  arena_free(&scratch);
  hash_table_free(&table);
  return ok && grouping_find_firsts(arena, keys.count, rows, grouping);
}

/* Each part but the last has its size in front: one byte, or LONG_PART and four more. */
const Cell *keys_join(Arena *arena, Keys keys) {
  if (keys.part_count == 1 && !keys.apart) return keys.parts[0];
  size_t total = keys.count * (keys.part_count * (1 + sizeof(uint32_t)) + sizeof *keys.apart);
  for (size_t p = 0; p < keys.part_count; p++)
    for (size_t i = 0; i < keys.count; i++) total += keys.parts[p][i].size;
  Cell *joined = arena_array(arena, keys.count, sizeof *joined);
  char *at = arena_bytes(arena, total + CELL_BLOCK);
  if (!joined || !at) return NULL;
  for (size_t i = 0; i < keys.count; i++) {
    char *start = at;
    if (keys.apart) at = (char *)memcpy(at, &keys.apart[i], sizeof *keys.apart) + sizeof *keys.apart;
    for (size_t p = 0; p < keys.part_count; p++) {
      Cell part = keys.parts[p][i];
      if (p + 1 < keys.part_count) *at++ = (char)size_min(part.size, LONG_PART);
      if (p + 1 < keys.part_count && part.size >= LONG_PART)
        at = (char *)memcpy(at, &part.size, sizeof part.size) + sizeof part.size;
      at = cell_copy(at, part);
    }
    joined[i] = (Cell){.bytes = start, .size = (uint32_t)(at - start)};
  }
  return joined;
}

void keys_split(Cell joined, Cell *const *parts, size_t part_count, uint64_t *apart, size_t i) {
  const char *at = joined.bytes;
  if (apart) {
    apart[i] = load_word(at);
    at += sizeof *apart;
  }
  for (size_t p = 0; p < part_count; p++) {
    uint32_t size = p + 1 < part_count ? (unsigned char)*at++ : (uint32_t)(joined.bytes + joined.size - at);
    if (p + 1 < part_count && size == LONG_PART) {
      memcpy(&size, at, sizeof size);
      at += sizeof size;
    }
    parts[p][i] = (Cell){.bytes = at, .size = size};
    at += size;
  }
}

bool keys_tidy(Arena *arena, Cell *cells, size_t count) {
  Buffer tidy = {0};
  for (size_t i = 0; i < count; i++) {
    if (cell_is_ascii(cells[i])) continue;
    tidy.size = 0;
    text_add_tidy(&tidy, cell_text(cells[i]));
    if (!text_equal(buffer_text(&tidy), cell_text(cells[i])))
      cells[i] = cell_new(arena, buffer_text(&tidy), CELL_TYPED);
  }
  bool ok = !tidy.failed && !arena->failed;
  buffer_free(&tidy);
  return ok;
}

void keys_print(Cell *const *parts, size_t part_count, size_t i, Buffer *out) {
  size_t start = out->size;
  for (size_t p = 0; p < part_count; p++) {
    if (out->size > start && parts[p][i].size > 0) buffer_add_byte(out, ' ');
    buffer_add(out, cell_text(parts[p][i]));
  }
}

bool keys_blank_at(Cell *const *parts, size_t part_count, size_t i) {
  for (size_t p = 0; p < part_count; p++)
    if (!cell_is_blank(parts[p][i])) return false;
  return true;
}
