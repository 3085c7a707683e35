#include "base/table.h"

#include <stdlib.h>
#include <time.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "podium needs a little-endian platform");

enum {
  LONGEST_SHORT_KEY = sizeof(TableKey) - 1,
  SIZE_SHIFT = 56,
  LONG_KEY = 0xFF,
  FIRST_SLOT_BITS = 6,
  SPARSE_SLOT_BITS = 15, /* Up to here, room costs nothing. */
  WINDOW = 4,            /* Nearly every key is within this many slots of its home. */
  STEP = 128,            /* Keys in flight. */
};

void table_init(Table *table, size_t payload) {
  *table = (Table){.stride = sizeof(TableKey) + payload};
  struct timespec now = {0};
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  for (size_t i = 0; i < COUNT_OF(table->seeds); i++)
    table->seeds[i] = XXH3_64bits_withSeed(&now, sizeof now, (uintptr_t)table + i);
}

void table_free(Table *table) {
  free(table->slot_block);
  free(table->records);
  arena_free(&table->long_keys);
  *table = (Table){0};
}

void table_close(Table *table) {
  free(table->slot_block);
  table->slots = table->slot_block = NULL;
}

bool table_settle(Table *table, Arena *arena) {
  arena_adopt(arena, &table->long_keys);
  bool ok = arena_own(arena, table->records);
  table->records = NULL;
  table_free(table);
  return ok;
}

static inline uint64_t mix(uint64_t a, uint64_t b) {
  __extension__ unsigned __int128 product = (unsigned __int128)a * b;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Short keys are hashed with no branch on their length, which names vary in. Returns the hash's top half. */
static inline uint32_t prepare(const Table *table, Cell cell, TableKey *key) {
  if (cell.size > LONGEST_SHORT_KEY) {
    uint64_t hash = XXH3_64bits_withSeed(cell.bytes, cell.size, table->seeds[0]);
    *key = (TableKey){{(uintptr_t)cell.bytes, hash, (uint64_t)LONG_KEY << SIZE_SHIFT | cell.size}};
    return (uint32_t)(hash >> 32);
  }
  uint64_t first = cell_word(cell, 0);
  uint64_t second = cell_word(cell, 1);
  uint64_t third = cell_word(cell, 2) | (uint64_t)cell.size << SIZE_SHIFT;
  *key = (TableKey){{first, second, third}};
  const uint64_t *seeds = table->seeds;
  return (uint32_t)(mix(mix(first ^ seeds[0], second ^ seeds[1]) ^ seeds[2], third ^ seeds[3]) >> 32);
}

static inline TableKey *key_at(const Table *table, size_t id) {
  return (TableKey *)(void *)(table->records + id * table->stride);
}

static inline bool is_long(const TableKey *key) { return key->words[2] >> SIZE_SHIFT == LONG_KEY; }

static inline const char *long_bytes(const TableKey *key) {
  const char *bytes = NULL;
  memcpy(&bytes, &key->words[0], sizeof bytes);
  return bytes;
}

Cell table_key(const Table *table, size_t id) {
  const TableKey *key = key_at(table, id);
  if (is_long(key)) return (Cell){.bytes = long_bytes(key), .size = (uint32_t)key->words[2]};
  return (Cell){.bytes = (const char *)key, .size = (uint32_t)(key->words[2] >> SIZE_SHIFT)};
}

static inline bool same_key(const TableKey *a, const TableKey *b) {
  uint64_t differ = (a->words[1] ^ b->words[1]) | (a->words[2] ^ b->words[2]);
  if (!is_long(b)) return (differ | (a->words[0] ^ b->words[0])) == 0;
  return differ == 0 && memcmp(long_bytes(a), long_bytes(b), (uint32_t)b->words[2]) == 0;
}

/* The start of a window, which lies within one cache line. */
static inline size_t home(int slot_bits, uint32_t tag) {
  return (uint64_t)tag >> (32 - slot_bits) & ~(size_t)(WINDOW - 1);
}

/* The slot that holds the key, or the empty one where it belongs. */
static inline uint64_t *probe(const Table *table, const TableKey *key, uint32_t tag) {
  size_t mask = ((size_t)1 << table->slot_bits) - 1;
  for (size_t at = home(table->slot_bits, tag);; at = (at + 1) & mask) {
    uint64_t slot = table->slots[at];
    if (slot == 0 || (slot >> 32 == tag && same_key(key_at(table, (uint32_t)slot - 1), key)))
      return &table->slots[at];
  }
}

/* The record that most likely has the key, found with no branch; NO_INDEX if none near its home does. */
static inline uint32_t guess(const Table *table, uint32_t tag) {
  const uint64_t *window = &table->slots[home(table->slot_bits, tag)];
  uint64_t found = UINT64_MAX;
  for (size_t i = 0; i < WINDOW; i++) {
    uint64_t difference = (window[i] ^ (uint64_t)tag << 32) - 1; /* The record's number, if the tags match. */
    found = difference < found ? difference : found;
  }
  return found < table->count ? (uint32_t)found : NO_INDEX;
}

static bool has_room(int slot_bits, size_t count) {
  return count <= (size_t)1 << (slot_bits - (slot_bits < SPARSE_SLOT_BITS ? 2 : 1));
}

/* A slot's place is the top of its tag, so growing reads and writes the slots in order, and no record. */
static bool reserve(Table *table, size_t count) {
  if (count > INT32_MAX || !memory_grow(&table->records, &table->capacity, count, table->stride))
    return false;
  if (table->slots && has_room(table->slot_bits, count)) return true;
  int bits = table->slots ? table->slot_bits : FIRST_SLOT_BITS;
  while (!has_room(bits, count)) bits++;
  uint64_t *block = memory_zeroed(((size_t)1 << bits) + WINDOW, sizeof *block);
  if (!block) return false;
  uint64_t *slots = block + -((uintptr_t)block / sizeof *block) % WINDOW;
  /* The full slots are first closed up, which takes no branch that is hard to foresee. */
  size_t full = 0;
  for (size_t i = 0; table->slots && i < (size_t)1 << table->slot_bits; i++) {
    uint64_t slot = table->slots[full] = table->slots[i];
    full += slot != 0;
  }
  for (size_t i = 0; i < full; i++) {
    size_t at = home(bits, (uint32_t)(table->slots[i] >> 32));
    while (slots[at] != 0) at = (at + 1) & (((size_t)1 << bits) - 1);
    slots[at] = table->slots[i];
  }
  free(table->slot_block);
  table->slot_block = block;
  table->slots = slots;
  table->slot_bits = bits;
  return true;
}

static bool insert(Table *table, uint64_t *slot, TableKey key, uint32_t tag) {
  if (is_long(&key)) {
    key.words[0] = (uintptr_t)arena_string(&table->long_keys, long_bytes(&key), (uint32_t)key.words[2]);
    if (key.words[0] == 0) return false;
  }
  *key_at(table, table->count) = key;
  memset(table_payload(table, table->count), 0, table->stride - sizeof key);
  *slot = (uint64_t)tag << 32 | ++table->count;
  return true;
}

/* Some keys on their way through the table. */
typedef struct {
  TableKey keys[STEP];
  uint32_t tags[STEP];
  uint16_t missing[STEP]; /* Those that the guess did not find. */
  size_t missing_count;
} Step;

/* Each loop asks for the memory that the next will use, so that many cache misses are under way at once. */
static void find_likely(const Table *from, const Cell *cells, size_t count, uint32_t *restrict ids,
                        Step *restrict step) {
  const Table table = *from;
  for (size_t i = 0; i < count; i++) {
    step->tags[i] = prepare(&table, cells[i], &step->keys[i]);
    prefetch(&table.slots[home(table.slot_bits, step->tags[i])]);
  }
  for (size_t i = 0; i < count; i++) {
    ids[i] = guess(&table, step->tags[i]);
    table_prefetch(&table, ids[i] == NO_INDEX ? 0 : ids[i]);
  }
  for (size_t i = 0; table.long_keys.blocks && i < count; i++) {
    const TableKey *key = key_at(&table, ids[i] == NO_INDEX ? 0 : ids[i]);
    const char *bytes = is_long(key) ? long_bytes(key) : (const char *)key;
    prefetch(bytes);
    prefetch(bytes + sizeof *key);
  }
  size_t missing = 0;
  for (size_t i = 0; i < count; i++) {
    step->missing[missing] = (uint16_t)i;
    missing += ids[i] == NO_INDEX || !same_key(key_at(&table, ids[i]), &step->keys[i]);
  }
  step->missing_count = missing;
}

bool table_add(Table *table, const Cell *keys, size_t count, uint32_t *ids) {
  Step step;
  for (size_t from = 0; from < count; from += STEP) {
    size_t size = size_min(STEP, count - from);
    if (!reserve(table, table->count + size)) return false;
    find_likely(table, keys + from, size, ids + from, &step);
    for (size_t k = 0; k < step.missing_count; k++) {
      size_t i = step.missing[k];
      uint64_t *slot = probe(table, &step.keys[i], step.tags[i]);
      if (*slot == 0 && !insert(table, slot, step.keys[i], step.tags[i])) return false;
      ids[from + i] = (uint32_t)*slot - 1;
    }
  }
  return true;
}

void table_find(const Table *table, const Cell *keys, size_t count, uint32_t *ids) {
  Step step;
  for (size_t i = 0; i < count && !table->slots; i++) ids[i] = NO_INDEX;
  for (size_t from = 0; from < count && table->slots; from += STEP) {
    find_likely(table, keys + from, size_min(STEP, count - from), ids + from, &step);
    for (size_t k = 0; k < step.missing_count; k++) {
      size_t i = step.missing[k];
      ids[from + i] = (uint32_t)*probe(table, &step.keys[i], step.tags[i]) - 1;
    }
  }
}
