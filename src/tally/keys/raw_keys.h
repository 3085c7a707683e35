/* A table of keys as they are spelled, with where each was first seen and some words for the caller. Taking a
 * row costs the same in any script; spellings of one name are brought together once, at the end. */
#ifndef PODIUM_TALLY_KEYS_RAW_KEYS_H
#define PODIUM_TALLY_KEYS_RAW_KEYS_H

#include "number/totals.h"
#include "tally/keys/entries.h"

void raw_keys_init(HashTable *table, size_t slots);

/* Gives the record of each key row, by its first `part_count` parts. Key rows come in input order. */
uint32_t *raw_keys_add(HashTable *table, Arena *arena, const KeyRows *key_rows, size_t part_count);

/* The same, for key rows in any order. */
uint32_t *raw_keys_offer(HashTable *table, Arena *arena, const KeyRows *key_rows, size_t part_count);

/* Gives the record in `table` of each of `other`'s, adding those that it lacks. The words are left to the
 * caller to merge. */
bool raw_keys_merge(HashTable *table, const HashTable *other, size_t threads, uint32_t *ids);

/* A key row for each record. The parts after `part_count`, up to `all_parts`, are NULL. */
bool spelled_key_rows(const HashTable *table, Arena *arena, size_t part_count, size_t all_parts,
                      bool has_apart, size_t threads, KeyRows *key_rows);

/* The caller's word number `slot` of each record, until records move. */
StateSlots raw_keys_slots(const HashTable *table, size_t slot);

#endif
