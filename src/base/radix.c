/* Most significant digit first, starting at the highest bit in which the codes differ, so that bits which
 * part nothing cost nothing. */
#include "base/radix.h"

#include "base/threads.h"

#include <stdlib.h>

enum { FEW = 24, WIDEST_DIGIT = 12 };

static void insertion_sort(Coded *into, const Coded *items, size_t count) {
  for (size_t i = 0; i < count; i++) {
    Coded item = items[i];
    size_t at = i;
    for (; at > 0 && into[at - 1].code > item.code; at--) into[at] = into[at - 1];
    into[at] = item;
  }
}

static uint64_t differing_bits(const Coded *items, size_t count, uint64_t code) {
  uint64_t differ = 0;
  for (size_t i = 0; i < count; i++) differ |= items[i].code ^ code;
  return differ;
}

void radix_sort(Coded *items, Coded *scratch, size_t count) {
  if (count <= FEW) {
    insertion_sort(items, items, count);
    return;
  }
  int top = bits_for(differing_bits(items, count, items[0].code));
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

typedef struct {
  Coded *items, *sorted;
  size_t count, parts;
  atomic_uint_least64_t differ;
  int shift;
  size_t (*places)[SHARED_BUCKETS]; /* For each part: its count in each bucket, then where they go. */
  RangeSorted *done;
  void *context;
} SharedSort;

static size_t part_start(const SharedSort *sort, size_t part) { return sort->count * part / sort->parts; }

static bool survey_part(void *context, size_t part, size_t thread) {
  (void)thread;
  SharedSort *sort = context;
  size_t from = part_start(sort, part);
  sort->differ |= differing_bits(sort->items + from, part_start(sort, part + 1) - from, sort->items[0].code);
  return true;
}

static bool count_part(void *context, size_t part, size_t thread) {
  (void)thread;
  const SharedSort sort = *(SharedSort *)context;
  for (size_t i = part_start(&sort, part), end = part_start(&sort, part + 1); i < end; i++)
    sort.places[part][(sort.items[i].code >> sort.shift) % SHARED_BUCKETS]++;
  return true;
}

static bool scatter_part(void *context, size_t part, size_t thread) {
  (void)thread;
  const SharedSort sort = *(SharedSort *)context;
  for (size_t i = part_start(&sort, part), end = part_start(&sort, part + 1); i < end; i++)
    sort.sorted[sort.places[part][(sort.items[i].code >> sort.shift) % SHARED_BUCKETS]++] = sort.items[i];
  return true;
}

static bool sort_bucket(void *context, size_t bucket, size_t thread) {
  (void)thread;
  const SharedSort *sort = context;
  const size_t *ends = sort->places[sort->parts - 1];
  size_t from = bucket > 0 ? ends[bucket - 1] : 0;
  if (from == ends[bucket]) return true;
  radix_sort(sort->sorted + from, sort->items + from, ends[bucket] - from);
  sort->done(sort->context, from, ends[bucket]);
  return true;
}

bool radix_sort_shared(Coded *items, Coded *sorted, size_t count, size_t threads, RangeSorted *done,
                       void *context) {
  SharedSort sort = {items, sorted, count, threads, .done = done, .context = context};
  sort.places = memory_zeroed(threads, sizeof *sort.places);
  if (!sort.places) return false;
  threads_run(threads, threads, survey_part, &sort);
  sort.shift = bits_for(sort.differ >> SHARED_DIGIT);
  threads_run(threads, threads, count_part, &sort);
  for (size_t bucket = 0, total = 0; bucket < SHARED_BUCKETS; bucket++) {
    for (size_t part = 0; part < threads; part++) {
      size_t size = sort.places[part][bucket];
      sort.places[part][bucket] = total;
      total += size;
    }
  }
  threads_run(threads, threads, scatter_part, &sort);
  threads_run(threads, SHARED_BUCKETS, sort_bucket, &sort);
  free(sort.places);
  return true;
}
