/* A hash table that numbers byte strings 0, 1, 2… as they first come, and keeps a record for each.
 *
 * A record is the key and then the caller's payload, zeroed, so that finding a key brings its payload into
 * the cache. Keys are taken many at a time, which lets the misses of a large table overlap. The hash is
 * seeded afresh for each table; nothing but speed depends on it. */
#ifndef PODIUM_BASE_HASH_TABLE_H
#define PODIUM_BASE_HASH_TABLE_H

#include "base/cell.h"

/* A short key stands in the words, with its size in the last byte. A long one is a pointer, a hash and a
 * size, with 0xFF in the last byte. */
typedef struct {
  uint64_t words[CELL_BLOCK / 8];
} HashKey;

typedef struct Bucket Bucket;

typedef struct {
  Bucket *buckets;
  int bucket_bits;
  char *records;
  size_t count, capacity, stride;
  void *bucket_block, *record_block; /* What was allocated; the arrays begin at a cache line within. */
  uint64_t seeds[5];
  Arena long_keys;
  bool portable; /* Leaves the processor's vector instructions unused. The results are the same. */
} HashTable;

/* `payload` is a multiple of 8. */
void hash_table_init(HashTable *table, size_t payload);
void hash_table_free(HashTable *table);

/* Gives each key's number, adding those that are new. Records may move. */
bool hash_table_add(HashTable *table, const Cell *keys, size_t count, uint32_t *ids);

/* Gives each key's number, or NO_INDEX. Any number of threads may do this at once. */
void hash_table_find(const HashTable *table, const Cell *keys, size_t count, uint32_t *ids);

/* Follows hash_table_find: adds the keys that it did not find, and gives their numbers. */
bool hash_table_add_missing(HashTable *table, const Cell *keys, size_t count, uint32_t *ids);

/* As hash_table_add, on several threads. It gains where most keys are known already or come many times. */
bool hash_table_add_shared(HashTable *table, const Cell *keys, size_t count, size_t threads, uint32_t *ids);

/* It lasts until records move. */
Cell hash_table_key(const HashTable *table, size_t id);

static inline void *hash_table_payload(const HashTable *table, size_t id) {
  return table->records + id * table->stride + sizeof(HashKey);
}

static inline void hash_table_prefetch(const HashTable *table, size_t id) {
  const char *record = table->records + id * table->stride;
  prefetch(record);
  prefetch(record + table->stride - 1);
}

/* Frees what it takes to add and find keys. The records stay. */
void hash_table_close(HashTable *table);

/* Hands the records and their keys to the arena, where they stay put, and leaves the table empty. */
bool hash_table_hand_over(HashTable *table, Arena *arena);

#endif
