/* A table that numbers tuples of small whole numbers 0, 1, 2… as they first come.
 *
 * A tuple is taken a pair at a time: its first two parts, then that pair's number and the third part, and so
 * on. Where most of the possible pairs occur, as when every judge marks every entry, a pair is its own place
 * in the index. Otherwise it is hashed. */
#ifndef PODIUM_BASE_TUPLE_TABLE_H
#define PODIUM_BASE_TUPLE_TABLE_H

#include "base/memory.h"

typedef struct PairTable PairTable;

/* Zeroed, it is empty and ready. */
typedef struct {
  size_t count;
  PairTable *levels;
  size_t level_count;
} TupleTable;

/* Gives each tuple's number, adding those that are new. Every call has the same `part_count`. */
bool tuple_table_add(TupleTable *table, const uint32_t *const *parts, size_t part_count, size_t count,
                     uint32_t *ids);
void tuple_table_free(TupleTable *table);

#endif
