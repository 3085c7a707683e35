/* Most significant digit first, starting at the highest bit in which the codes differ, so that bits which
 * part nothing cost nothing. */
#include "base/radix.h"

#include "base/platform/threads.h"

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
 * collects its share of every range, so no write is scattered far. Where one bucket has most of the items, as
 * beside an outsized value, they are moved to the front, and go round again on their next digit. */
typedef struct {
  Coded *items;
  size_t count, position;
  int parting_bit; /* Of the last piece. */
  int shift;
  uint32_t (*starts)[BUCKETS + 1]; /* For each range: where in it each bucket starts. */
  size_t ends[BUCKETS];            /* Where each bucket ends in the result. */
  size_t crowded;                  /* The bucket that goes round again, or BUCKETS. */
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
  memory_free(copy);
  return true;
}

static const Coded *share_of(const SharedSort *sort, size_t range, size_t bucket) {
  return sort->items + range * RANGE_ITEMS + sort->starts[range][bucket];
}

static void collect(const SharedSort *sort, size_t bucket, Coded *into) {
  for (size_t range = 0, count = threads_range_count(sort->count); range < count; range++) {
    if (range + RANGES_AHEAD < count) prefetch(share_of(sort, range + RANGES_AHEAD, bucket));
    size_t size = sort->starts[range][bucket + 1] - sort->starts[range][bucket];
    memmove(into, share_of(sort, range, bucket), size * sizeof *into);
    into += size;
  }
}

/* Where the bucket stands in the result. It has no items yet. */
static SortedPiece piece_of(const SharedSort *sort, size_t bucket) {
  size_t start = bucket > 0 ? sort->ends[bucket - 1] : 0;
  size_t next = bucket + 1;
  while (next < BUCKETS && start < sort->ends[bucket] && sort->ends[next] == sort->ends[bucket]) next++;
  return (SortedPiece){sort->position + start, sort->ends[bucket] - start,
                       .parting_bit =
                           next < BUCKETS ? sort->shift + bits_for(bucket ^ next) - 1 : sort->parting_bit};
}

static bool sort_bucket(void *context, size_t bucket, size_t thread) {
  (void)thread;
  const SharedSort *sort = context;
  SortedPiece piece = piece_of(sort, bucket);
  if (piece.count == 0 || bucket == sort->crowded) return true;
  Coded *items = memory_array(2 * piece.count, sizeof *items);
  if (!items) return false;
  collect(sort, bucket, items);
  piece.items = items;
  piece.scratch = items + piece.count;
  radix_sort(items, piece.scratch, piece.count);
  sort->done(sort->context, &piece);
  memory_free(items);
  return true;
}

/* Leaves only the crowded bucket's items, if there is one. */
static bool sort_by_digit(SharedSort *sort, uint64_t differing, size_t threads) {
  sort->shift = bits_for(differing >> SHARED_DIGIT);
  if (!threads_share(threads, sort->count, split_range, sort)) return false;
  memset(sort->ends, 0, sizeof sort->ends);
  for (size_t range = 0; range < threads_range_count(sort->count); range++)
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) sort->ends[bucket] += sort->starts[range][bucket + 1];
  for (sort->crowded = 0; sort->crowded < BUCKETS; sort->crowded++)
    if (piece_of(sort, sort->crowded).count > size_max(sort->count / 2, RANGE_ITEMS)) break;
  if (!threads_run(threads, BUCKETS, sort_bucket, sort)) return false;
  SortedPiece rest = {0};
  if (sort->crowded < BUCKETS) {
    rest = piece_of(sort, sort->crowded);
    collect(sort, sort->crowded, sort->items);
  }
  sort->count = rest.count;
  sort->position = rest.position;
  sort->parting_bit = rest.parting_bit;
  return true;
}

bool radix_sort_shared(Coded *items, size_t count, uint64_t differing, size_t threads, PieceSorted *done,
                       void *context) {
  SharedSort sort = {items, count, .parting_bit = -1, .done = done, .context = context};
  sort.starts = memory_array(threads_range_count(count), sizeof *sort.starts);
  bool ok = sort.starts;
  for (; ok && differing != 0; differing = radix_differing_bits(items, sort.count, items[0].code))
    ok = sort_by_digit(&sort, differing, threads);
  memory_free(sort.starts);
  if (!ok || sort.count == 0) return ok;
  Coded *scratch = memory_array(sort.count, sizeof *scratch);
  if (!scratch) return false;
  done(context, &(SortedPiece){sort.position, sort.count, items, scratch, sort.parting_bit});
  memory_free(scratch);
  return true;
}
