/* Most significant digit first, starting at the highest bit in which the codes differ, so that bits which
 * part nothing cost nothing. */
#include "base/radix.h"

#include "base/threads.h"

#include <stdlib.h>

enum { FEW = 24, WIDEST_DIGIT = 12, SHARED_DIGIT = 10, BUCKETS = 1 << SHARED_DIGIT, RANGES_AHEAD = 8 };

static void insertion_sort(Coded *into, const Coded *items, size_t count) {
  for (size_t i = 0; i < count; i++) {
    Coded item = items[i];
    size_t at = i;
    for (; at > 0 && into[at - 1].code > item.code; at--) into[at] = into[at - 1];
    into[at] = item;
  }
}

uint64_t radix_differing_bits(const Coded *items, size_t count, uint64_t code) {
  uint64_t differ = 0;
  for (size_t i = 0; i < count; i++) differ |= items[i].code ^ code;
  return differ;
}

void radix_sort(Coded *items, Coded *scratch, size_t count) {
  if (count <= FEW) {
    insertion_sort(items, items, count);
    return;
  }
  int top = bits_for(radix_differing_bits(items, count, items[0].code));
  if (top == 0) return;
  int width = (int)size_min((size_t)top, size_min((size_t)bits_for(count), WIDEST_DIGIT));
  int shift = top - width;
  size_t mask = ((size_t)1 << width) - 1;

  uint32_t ends[1 << WIDEST_DIGIT];
  memset(ends, 0, (mask + 1) * sizeof *ends);
  for (size_t i = 0; i < count; i++) ends[items[i].code >> shift & mask]++;
  uint32_t largest = 0;
  for (uint32_t digit = 0, total = 0; digit <= mask; digit++) {
    uint32_t size = ends[digit];
    ends[digit] = total;
    total += size;
    largest = size > largest ? size : largest;
  }
  for (size_t i = 0; i < count; i++) scratch[ends[items[i].code >> shift & mask]++] = items[i];

  /* Large buckets are sorted here, and the small ones all in the one pass that moves the items back. */
  for (size_t digit = 0, from = 0; largest > FEW && shift > 0 && digit <= mask; from = ends[digit++])
    if (ends[digit] - from > FEW) radix_sort(scratch + from, items + from, ends[digit] - from);
  insertion_sort(items, scratch, count);
}

/* Each range of the items is put in order of its top digit where it lies, within the cache. A bucket then
 * collects its share of every range. So no second array is needed, and no write is scattered far. */
typedef struct {
  Coded *items;
  size_t range_count;
  int shift;
  uint32_t (*starts)[BUCKETS + 1]; /* For each range: where in it each bucket starts. */
  size_t positions[BUCKETS + 1];   /* Where each bucket starts in the result. */
  PieceSorted *done;
  void *context;
} SharedSort;

static bool split_range(void *context, size_t from, size_t to) {
  const SharedSort *sort = context;
  const int shift = sort->shift;
  Coded *items = sort->items + from;
  Coded *copy = memory_array(to - from, sizeof *copy);
  if (!copy) return false;
  uint32_t next[BUCKETS] = {0};
  for (size_t i = 0; i < to - from; i++) {
    copy[i] = items[i];
    next[(items[i].code >> shift) % BUCKETS]++;
  }
  uint32_t *starts = sort->starts[from / RANGE_ITEMS];
  starts[0] = 0;
  for (size_t bucket = 0; bucket < BUCKETS; bucket++) starts[bucket + 1] = starts[bucket] + next[bucket];
  memcpy(next, starts, sizeof next);
  for (size_t i = 0; i < to - from; i++) items[next[(copy[i].code >> shift) % BUCKETS]++] = copy[i];
  free(copy);
  return true;
}

static const Coded *share_of(const SharedSort *sort, size_t range, size_t bucket) {
  return sort->items + range * RANGE_ITEMS + sort->starts[range][bucket];
}

static bool sort_bucket(void *context, size_t bucket, size_t thread) {
  (void)thread;
  const SharedSort *sort = context;
  size_t end = sort->positions[bucket + 1];
  size_t count = end - sort->positions[bucket];
  Coded *items = count > 0 ? memory_array(2 * count, sizeof *items) : NULL;
  if (!items) return count == 0;
  for (size_t range = 0, at = 0; range < sort->range_count; range++) {
    if (range + RANGES_AHEAD < sort->range_count) prefetch(share_of(sort, range + RANGES_AHEAD, bucket));
    size_t size = sort->starts[range][bucket + 1] - sort->starts[range][bucket];
    memcpy(items + at, share_of(sort, range, bucket), size * sizeof *items);
    at += size;
  }
  radix_sort(items, items + count, count);
  size_t next = bucket + 1;
  while (next < BUCKETS && sort->positions[next + 1] == end) next++;
  sort->done(sort->context, &(SortedPiece){end - count, count, items, items + count,
                                           next < BUCKETS ? sort->shift + bits_for(bucket ^ next) - 1 : -1});
  free(items);
  return true;
}

bool radix_sort_shared(Coded *items, size_t count, uint64_t differing, size_t threads, PieceSorted *done,
                       void *context) {
  SharedSort sort = {items, (count + RANGE_ITEMS - 1) / RANGE_ITEMS, bits_for(differing >> SHARED_DIGIT),
                     .done = done, .context = context};
  sort.starts = memory_array(sort.range_count, sizeof *sort.starts);
  bool ok = sort.starts && threads_share(threads, count, split_range, &sort);
  for (size_t range = 0; ok && range < sort.range_count; range++)
    for (size_t bucket = 0; bucket <= BUCKETS; bucket++) sort.positions[bucket] += sort.starts[range][bucket];
  ok = ok && threads_run(threads, BUCKETS, sort_bucket, &sort);
  free(sort.starts);
  return ok;
}
