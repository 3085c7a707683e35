#include "base/hash_table.h"

#include "base/platform/processor.h"
#include "base/platform/threads.h"

#include <time.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#ifdef WITH_AVX2
#include <immintrin.h>
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "podium needs a little-endian platform");

enum {
  LONGEST_SHORT_KEY = sizeof(HashKey) - 1,
  LAST_WORD = sizeof(HashKey) / 8 - 1,
  SIZE_SHIFT = 56,
  LONG_KEY = 0xFF,
  CACHE_LINE = 64,
  BUCKET_SLOTS = 8,
  STEP = 128, /* Keys in flight. */
};

/* One cache line. Its slots fill from the first, and a key that finds it full goes on to the next. With half
 * of all slots empty, that is seldom. */
struct Bucket {
  uint32_t tags[BUCKET_SLOTS]; /* Half of the hash, whose top bits choose the bucket. */
  uint32_t ids[BUCKET_SLOTS];  /* The record's number plus 1; 0 where the slot is empty. */
};

typedef uint32_t FourSlots __attribute__((vector_size(16)));

void hash_table_init(HashTable *table, size_t payload) {
  *table = (HashTable){.stride = sizeof(HashKey) + payload};
  struct timespec now = {0};
  (void)timespec_get(&now, TIME_UTC);
  for (size_t i = 0; i < COUNT_OF(table->seeds); i++)
    table->seeds[i] = XXH3_64bits_withSeed(&now, sizeof now, (uintptr_t)table + i);
}

void hash_table_free(HashTable *table) {
  memory_free(table->bucket_block);
  memory_free(table->record_block);
  arena_free(&table->long_keys);
  *table = (HashTable){0};
}

void hash_table_close(HashTable *table) {
  memory_free(table->bucket_block);
  table->buckets = table->bucket_block = NULL;
}

bool hash_table_hand_over(HashTable *table, Arena *arena) {
  arena_adopt(arena, &table->long_keys);
  bool ok = arena_own(arena, table->record_block);
  table->record_block = NULL;
  hash_table_free(table);
  return ok;
}

static inline uint64_t mix(uint64_t a, uint64_t b) {
  __extension__ unsigned __int128 product = (unsigned __int128)a * b;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Short keys are hashed with no branch on their length, which names vary in. Returns the hash's top half. */
static inline uint32_t short_tag(const HashTable *table, const HashKey *key) {
  const uint64_t *seeds = table->seeds;
  uint64_t front = mix(key->words[0] ^ seeds[0], key->words[1] ^ seeds[1]);
  uint64_t back = mix(key->words[2] ^ seeds[2], key->words[LAST_WORD] ^ seeds[3]);
  return (uint32_t)((front ^ back) * (seeds[4] | 1) >> 32);
}

static inline uint32_t prepare(const HashTable *table, Cell cell, HashKey *key) {
  if (cell.size > LONGEST_SHORT_KEY) {
    uint64_t hash = XXH3_64bits_withSeed(cell.bytes, cell.size, table->seeds[0]);
    *key = (HashKey){{(uintptr_t)cell.bytes, hash, 0, (uint64_t)LONG_KEY << SIZE_SHIFT | cell.size}};
    return (uint32_t)(hash >> 32);
  }
  *key = (HashKey){{cell_word(cell, 0), cell_word(cell, 1), cell_word(cell, 2),
                    cell_word(cell, LAST_WORD) | (uint64_t)cell.size << SIZE_SHIFT}};
  return short_tag(table, key);
}

static inline HashKey *key_at(const HashTable *table, size_t id) {
  return (HashKey *)(void *)(table->records + id * table->stride);
}

static inline bool is_long(const HashKey *key) { return key->words[LAST_WORD] >> SIZE_SHIFT == LONG_KEY; }

static inline const char *long_bytes(const HashKey *key) {
  const char *bytes = NULL;
  memcpy(&bytes, &key->words[0], sizeof bytes);
  return bytes;
}

Cell hash_table_key(const HashTable *table, size_t id) {
  const HashKey *key = key_at(table, id);
  if (is_long(key)) return (Cell){.bytes = long_bytes(key), .size = (uint32_t)key->words[LAST_WORD]};
  return (Cell){.bytes = (const char *)key, .size = (uint32_t)(key->words[LAST_WORD] >> SIZE_SHIFT)};
}

static inline bool same_key(const HashKey *a, const HashKey *b) {
  uint64_t differ =
      (a->words[1] ^ b->words[1]) | (a->words[2] ^ b->words[2]) | (a->words[LAST_WORD] ^ b->words[LAST_WORD]);
  if (!is_long(b)) return (differ | (a->words[0] ^ b->words[0])) == 0;
  return differ == 0 && memcmp(long_bytes(a), long_bytes(b), (uint32_t)b->words[LAST_WORD]) == 0;
}

static inline Bucket *home(const HashTable *table, uint32_t tag) {
  return &table->buckets[(uint64_t)tag >> (32 - table->bucket_bits)];
}

static inline Bucket *next_bucket(const HashTable *table, const Bucket *bucket) {
  return &table->buckets[(size_t)(bucket + 1 - table->buckets) & (((size_t)1 << table->bucket_bits) - 1)];
}

static inline FourSlots four_slots(const uint32_t *slots) { return (FourSlots)load_sixteen(slots); }

/* The id in the slot that has this tag, with no branch: 0 if none has, and nonsense if two have. */
static inline uint32_t id_with_tag(const Bucket *bucket, uint32_t tag) {
  FourSlots found = ((FourSlots)(four_slots(bucket->tags) == tag) & four_slots(bucket->ids)) |
                    ((FourSlots)(four_slots(bucket->tags + 4) == tag) & four_slots(bucket->ids + 4));
  uint64_t halves[2];
  memcpy(halves, &found, sizeof halves);
  return (uint32_t)((halves[0] | halves[1]) >> 32 | halves[0] | halves[1]);
}

static inline size_t filled_slots(const Bucket *bucket) {
  FourSlots full = (FourSlots)(four_slots(bucket->ids) != 0) + (FourSlots)(four_slots(bucket->ids + 4) != 0);
  return 0U - (full[0] + full[1] + full[2] + full[3]);
}

static uint32_t search(const HashTable *table, const HashKey *key, uint32_t tag) {
  for (const Bucket *bucket = home(table, tag);; bucket = next_bucket(table, bucket)) {
    for (size_t slot = id_with_tag(bucket, tag) == 0 ? BUCKET_SLOTS : 0;
         slot < BUCKET_SLOTS && bucket->ids[slot] != 0; slot++)
      if (bucket->tags[slot] == tag && same_key(key_at(table, bucket->ids[slot] - 1), key))
        return bucket->ids[slot] - 1;
    if (bucket->ids[BUCKET_SLOTS - 1] == 0) return NO_INDEX;
  }
}

static void fill_slot(const HashTable *table, uint32_t tag, uint32_t id_plus_1) {
  Bucket *bucket = home(table, tag);
  while (bucket->ids[BUCKET_SLOTS - 1] != 0) bucket = next_bucket(table, bucket);
  size_t slot = filled_slots(bucket);
  bucket->tags[slot] = tag;
  bucket->ids[slot] = id_plus_1;
}

static char *line_within(void *block) { return (char *)block + -(uintptr_t)block % CACHE_LINE; }

static bool reserve_records(HashTable *table, size_t count) {
  if (count <= table->capacity) return true;
  size_t capacity = size_max(count, 2 * table->capacity);
  size_t lead = table->records ? (size_t)(table->records - (char *)table->record_block) : 0;
  char *block = count <= INT32_MAX
                    ? memory_resize_table(table->record_block, 1, capacity * table->stride + CACHE_LINE)
                    : NULL;
  if (!block) return false;
  table->record_block = block;
  table->records = line_within(block);
  table->capacity = capacity;
  if (table->records != block + lead) memmove(table->records, block + lead, table->count * table->stride);
  return true;
}

/* A bucket is chosen by the top of a tag, so growing reads and writes the buckets in order, and no record. */
static bool reserve_buckets(HashTable *table, size_t count) {
  const HashTable old = *table;
  int bits = bits_for((size_max(2 * count, BUCKET_SLOTS) - 1) / BUCKET_SLOTS);
  if (old.buckets && bits <= old.bucket_bits) return true;
  void *block = memory_resize_table(NULL, ((size_t)1 << bits) + 1, sizeof(Bucket));
  if (!block) return false;
  memset(line_within(block), 0, sizeof(Bucket) << bits);
  table->bucket_block = block;
  table->buckets = (Bucket *)(void *)line_within(block);
  table->bucket_bits = bits;
  for (size_t i = 0; old.buckets && i < (size_t)1 << old.bucket_bits; i++)
    for (size_t slot = 0; slot < BUCKET_SLOTS && old.buckets[i].ids[slot] != 0; slot++)
      fill_slot(table, old.buckets[i].tags[slot], old.buckets[i].ids[slot]);
  memory_free(old.bucket_block);
  return true;
}

/* Returns its number, or NO_INDEX when memory has run out. */
static uint32_t insert(HashTable *table, HashKey key, uint32_t tag) {
  if (is_long(&key)) {
    key.words[0] =
        (uintptr_t)arena_string(&table->long_keys, long_bytes(&key), (uint32_t)key.words[LAST_WORD]);
    if (key.words[0] == 0) return NO_INDEX;
  }
  *key_at(table, table->count) = key;
  memset(hash_table_payload(table, table->count), 0, table->stride - sizeof key);
  fill_slot(table, tag, (uint32_t)++table->count);
  return (uint32_t)table->count - 1;
}

/* Some keys on their way through the table. */
typedef struct {
  HashKey keys[STEP];
  uint32_t tags[STEP];
  uint16_t missing[STEP]; /* Those that were not found at home. */
  size_t missing_count;
} Step;

/* Each loop asks for the memory that the next will use, so that many cache misses are under way at once. */
static void find_at_home_portably(const HashTable *from, const Cell *cells, size_t count,
                                  uint32_t *restrict ids, Step *restrict step) {
  const HashTable table = *from;
  for (size_t i = 0; i < count; i++) {
    step->tags[i] = prepare(&table, cells[i], &step->keys[i]);
    prefetch(home(&table, step->tags[i]));
  }
  /* Where there is no likely record, any will do: its key will not match. */
  for (size_t i = 0; table.count > 0 && i < count; i++) {
    ids[i] = (uint32_t)size_min(id_with_tag(home(&table, step->tags[i]), step->tags[i]) - 1, table.count - 1);
    hash_table_prefetch(&table, ids[i]);
  }
  for (size_t i = 0; table.count > 0 && table.long_keys.blocks && i < count; i++) {
    const HashKey *key = key_at(&table, ids[i]);
    const char *bytes = is_long(key) ? long_bytes(key) : (const char *)key;
    prefetch(bytes);
    prefetch(bytes + sizeof *key);
  }
  size_t missing = 0;
  for (size_t i = 0; i < count; i++) {
    step->missing[missing] = (uint16_t)i;
    missing += table.count == 0 || !same_key(key_at(&table, ids[i]), &step->keys[i]);
  }
  step->missing_count = missing;
}

#ifdef WITH_AVX2
WITH_AVX2 static inline __m256i load_256(const void *from) { return _mm256_loadu_si256(from); }

/* The same for short keys, in a table that is not empty. False where a key is long. */
WITH_AVX2 static bool find_at_home_avx2(const HashTable *from, const Cell *cells, size_t count,
                                        uint32_t *restrict ids, Step *restrict step) {
  const HashTable table = *from;
  for (size_t i = 0; i < count; i++) {
    Cell cell = cells[i];
    if (cell.size > LONGEST_SHORT_KEY) return false;
    __m256i key = (load_256(cell.bytes) & load_256((const char *)CELL_MASKS + CELL_BLOCK - cell.size)) |
                  (_mm256_slli_epi32(_mm256_set1_epi32((int)cell.size), 24) &
                   _mm256_setr_epi32(0, 0, 0, 0, 0, 0, 0, -1));
    _mm256_storeu_si256((void *)&step->keys[i], key);
  }
  for (size_t i = 0; i < count; i++) {
    step->tags[i] = short_tag(&table, &step->keys[i]);
    prefetch(home(&table, step->tags[i]));
  }
  for (size_t i = 0; i < count; i++) {
    const Bucket *bucket = home(&table, step->tags[i]);
    __m256i same = _mm256_cmpeq_epi32(load_256(bucket->tags), _mm256_set1_epi32((int)step->tags[i]));
    uint32_t slots = (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(same));
    uint32_t id = bucket->ids[_tzcnt_u32(slots) % BUCKET_SLOTS] & -(uint32_t)(slots != 0);
    ids[i] = id - (id > 0);
    hash_table_prefetch(&table, ids[i]);
  }
  size_t missing = 0;
  for (size_t i = 0; i < count; i++) {
    __m256i differences = load_256(key_at(&table, ids[i])) ^ load_256(&step->keys[i]);
    step->missing[missing] = (uint16_t)i;
    missing += !_mm256_testz_si256(differences, differences);
  }
  step->missing_count = missing;
  return true;
}
#endif

static void find_at_home(const HashTable *table, const Cell *cells, size_t count, uint32_t *ids, Step *step) {
#ifdef WITH_AVX2
  if (!table->portable && table->count > 0 && has_avx2() && find_at_home_avx2(table, cells, count, ids, step))
    return;
#endif
  find_at_home_portably(table, cells, count, ids, step);
}

bool hash_table_add(HashTable *table, const Cell *keys, size_t count, uint32_t *ids) {
  Step step;
  for (size_t from = 0; from < count; from += STEP) {
    size_t size = size_min(STEP, count - from);
    if (!reserve_records(table, table->count + size) || !reserve_buckets(table, table->count + size))
      return false;
    find_at_home(table, keys + from, size, ids + from, &step);
    for (size_t k = 0; k < step.missing_count; k++) {
      size_t i = step.missing[k];
      uint32_t id = search(table, &step.keys[i], step.tags[i]);
      ids[from + i] = id != NO_INDEX ? id : insert(table, step.keys[i], step.tags[i]);
      if (ids[from + i] == NO_INDEX) return false;
    }
  }
  return true;
}

void hash_table_find(const HashTable *table, const Cell *keys, size_t count, uint32_t *ids) {
  Step step;
  for (size_t i = 0; i < count && !table->buckets; i++) ids[i] = NO_INDEX;
  for (size_t from = 0; from < count && table->buckets; from += STEP) {
    find_at_home(table, keys + from, size_min(STEP, count - from), ids + from, &step);
    for (size_t k = 0; k < step.missing_count; k++)
      ids[from + step.missing[k]] = search(table, &step.keys[step.missing[k]], step.tags[step.missing[k]]);
  }
}

typedef struct {
  const HashTable *table;
  const Cell *keys;
  uint32_t *ids;
} Finding;

static bool find_range(void *context, size_t from, size_t to) {
  const Finding *finding = context;
  hash_table_find(finding->table, finding->keys + from, to - from, finding->ids + from);
  return true;
}

bool hash_table_add_missing(HashTable *table, const Cell *keys, size_t count, uint32_t *ids) {
  Cell missing[STEP];
  uint32_t *targets[STEP];
  uint32_t added[STEP];
  for (size_t at = 0; at < count;) {
    size_t size = 0;
    for (; at < count && size < STEP; at++) {
      if (ids[at] != NO_INDEX) continue;
      missing[size] = keys[at];
      targets[size++] = &ids[at];
    }
    if (!hash_table_add(table, missing, size, added)) return false;
    for (size_t i = 0; i < size; i++) *targets[i] = added[i];
  }
  return true;
}

/* In rounds that grow: all threads look for the keys, and then one adds those that were not found. */
bool hash_table_add_shared(HashTable *table, const Cell *keys, size_t count, size_t threads, uint32_t *ids) {
  for (size_t from = 0, size = 0; from < count; from += size) {
    size = size_min(size_max(from / 2, 2 * (size_t)RANGE_ITEMS), count - from);
    threads_share(threads, size, find_range, &(Finding){table, keys + from, ids + from});
    if (!hash_table_add_missing(table, keys + from, size, ids + from)) return false;
  }
  return true;
}
