#include "base/tuple_table.h"

#include "base/budget.h"

#include <time.h>

/* A direct index may have 2^SPARE_BITS times as many slots as a hashed one would. */
enum { STEP = 256, SPARE_BITS = 1 };

struct PairTable {
  uint64_t *pairs; /* The first part is the upper half. */
  size_t count, capacity;
  uint32_t *index; /* A pair's number plus 1; 0 where the slot is empty. */
  int bits;
  uint64_t used;  /* Every bit that some pair has set. */
  bool is_direct; /* A pair's slot is its parts side by side, with `second_bits` for the second. */
  int second_bits;
  uint64_t seed;
};

static inline size_t slot_of(const PairTable *table, uint64_t pair) {
  if (table->is_direct) return (size_t)((pair >> 32) << table->second_bits | (uint32_t)pair);
  uint64_t mixed = (pair ^ table->seed) * 0x9E3779B97F4A7C15U;
  return (size_t)((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U >> (64 - table->bits));
}

/* The slot that has the pair, or else the one that it would take. */
static inline uint32_t *search(const PairTable *table, uint64_t pair, size_t slot) {
  while (!table->is_direct && table->index[slot] != 0 && table->pairs[table->index[slot] - 1] != pair)
    slot = (slot + 1) & (((size_t)1 << table->bits) - 1);
  return &table->index[slot];
}

/* Nothing but speed depends on the seed, which keeps a sheet from being made to collide. */
static uint64_t fresh_seed(const PairTable *table) {
  struct timespec now = {0};
  (void)timespec_get(&now, TIME_UTC);
  return ((uint64_t)now.tv_nsec ^ (uintptr_t)table) * 0x9E3779B97F4A7C15U;
}

/* Makes room for a step of pairs, whose bits are among `used` by now. */
static bool reserve(PairTable *table) {
  if (table->count > INT32_MAX - STEP ||
      !memory_grow(&table->pairs, &table->capacity, table->count + STEP, sizeof *table->pairs))
    return false;
  int second_bits = bits_for((uint32_t)table->used);
  int direct_bits = bits_for(table->used >> 32) + second_bits;
  int hashed_bits = bits_for(2 * ((uint64_t)table->count + STEP) - 1);
  if (table->index && (table->is_direct ? direct_bits : hashed_bits) == table->bits) return true;
  table->is_direct = direct_bits <= hashed_bits + SPARE_BITS;
  table->bits = table->is_direct ? direct_bits : hashed_bits;
  table->second_bits = second_bits;
  table->seed = fresh_seed(table);
  memory_free(table->index);
  uint64_t slots = (uint64_t)1 << table->bits;
  table->index = memory_zeroed((size_t)uint64_min(slots, SIZE_MAX), sizeof *table->index);
  for (size_t id = 0; table->index && id < table->count; id++) {
    if (id + PREFETCH_DISTANCE < table->count)
      prefetch(&table->index[slot_of(table, table->pairs[id + PREFETCH_DISTANCE])]);
    size_t slot = slot_of(table, table->pairs[id]);
    while (table->index[slot] != 0) slot = (slot + 1) & (size_t)(slots - 1);
    table->index[slot] = (uint32_t)id + 1;
  }
  return table->index;
}

/* Each loop asks for the memory that the next will use. `ids` may be `firsts`. */
static bool add_step(PairTable *table, const uint32_t *firsts, const uint32_t *seconds, size_t count,
                     uint32_t *ids) {
  uint64_t pairs[STEP];
  size_t slots[STEP];
  uint64_t used = 0;
  for (size_t i = 0; i < count; i++) {
    pairs[i] = (uint64_t)firsts[i] << 32 | seconds[i];
    used |= pairs[i];
  }
  table->used |= used;
  if (!reserve(table)) return false;
  PairTable at = *table;
  for (size_t i = 0; i < count; i++) {
    slots[i] = slot_of(&at, pairs[i]);
    prefetch(&at.index[slots[i]]);
  }
  for (size_t i = 0; !at.is_direct && i < count; i++) prefetch(&at.pairs[at.index[slots[i]]]);
  for (size_t i = 0; i < count; i++) {
    uint32_t *slot = search(&at, pairs[i], slots[i]);
    uint32_t is_new = *slot == 0;
    at.pairs[at.count] = pairs[i];
    at.count += is_new;
    *slot |= (0U - is_new) & (uint32_t)at.count;
    ids[i] = *slot - 1;
  }
  table->count = at.count;
  return true;
}

bool tuple_table_add(TupleTable *table, const uint32_t *const *parts, size_t part_count, size_t count,
                     uint32_t *ids) {
  static const uint32_t ZEROS[STEP];
  size_t level_count = size_max(part_count, 2) - 1;
  if (!table->levels) table->levels = memory_zeroed(level_count, sizeof(PairTable));
  if (!table->levels || !budget_holds()) return false;
  table->level_count = level_count;
  for (size_t from = 0; from < count; from += STEP) {
    for (size_t k = 0; k < level_count; k++) {
      const uint32_t *firsts = k > 0 ? ids + from : part_count > 0 ? parts[0] + from : ZEROS;
      if (!add_step(&table->levels[k], firsts, part_count > 1 ? parts[k + 1] + from : ZEROS,
                    size_min(STEP, count - from), ids + from))
        return false;
    }
  }
  table->count = table->levels[level_count - 1].count;
  return true;
}

void tuple_table_free(TupleTable *table) {
  for (size_t k = 0; k < table->level_count; k++) {
    memory_free(table->levels[k].pairs);
    memory_free(table->levels[k].index);
  }
  memory_free(table->levels);
  *table = (TupleTable){0};
}
