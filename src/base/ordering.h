/* Putting items in order by one key after another, and remembering which key parted each pair of neighbours.
 *
 * Each refinement sorts only within the runs that are still level, and is stable. Keys pack into one integer
 * where they can; exact comparison settles what that leaves level. */
#ifndef PODIUM_BASE_ORDERING_H
#define PODIUM_BASE_ORDERING_H

#include "base/memory.h"

typedef struct SortKey SortKey;
struct SortKey {
  /* Gives codes of `bits` bits that never fall as the items get later. May be NULL where `bits` is 0. */
  void (*encode)(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes);
  /* Negative where `a` comes first. NULL where items with equal codes are level. */
  int (*compare)(const SortKey *key, uint32_t a, uint32_t b);
  const void *data, *extra;
  int bits;
  int shift; /* For `encode` to use as it likes. */
  bool descending;
  uint16_t label; /* What `parted` says of the pairs that this key parts. */
};

enum { STILL_LEVEL = UINT16_MAX };

typedef struct {
  uint32_t *order;
  uint16_t *parted; /* For each position, what parts it from the next; never STILL_LEVEL for the last. */
  size_t count;
  size_t threads;
} Ordering;

/* Items 0 to `count` - 1, all level. The last position has label 0. */
bool ordering_init(Ordering *ordering, size_t count, size_t threads);
void ordering_free(Ordering *ordering);

bool ordering_refine(Ordering *ordering, const SortKey *keys, size_t key_count);

/* The position after the last that is level with this one. */
static inline size_t ordering_run_end(const Ordering *ordering, size_t position) {
  while (ordering->parted[position] == STILL_LEVEL) position++;
  return position + 1;
}

/* Keys for arrays of integers, each up to `largest`, rising. */
SortKey sort_key_of_ids(const uint32_t *ids, uint64_t largest, uint16_t label);
SortKey sort_key_of_words(const uint64_t *words, uint64_t largest, uint16_t label);

#endif
