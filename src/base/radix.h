/* Stable sorts of items by a 64-bit code. */
#ifndef PODIUM_BASE_RADIX_H
#define PODIUM_BASE_RADIX_H

#include "base/memory.h"

typedef struct __attribute__((packed, aligned(4))) {
  uint64_t code;
  uint32_t item;
} Coded;

/* `scratch` has room for `count`. */
void radix_sort(Coded *items, Coded *scratch, size_t count);

/* A shared sort has at most this many ranges. */
enum { SHARED_DIGIT = 10, SHARED_BUCKETS = 1 << SHARED_DIGIT };

/* Hears of a range of the items that is now in its final order. Equal codes are never parted. */
typedef void RangeSorted(void *context, size_t from, size_t to);

/* Sorts `items` into `sorted` on several threads, and spoils `items`. */
bool radix_sort_shared(Coded *items, Coded *sorted, size_t count, size_t threads, RangeSorted *done,
                       void *context);

#endif
