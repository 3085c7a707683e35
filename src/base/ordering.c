#include "base/ordering.h"

#include "base/platform/threads.h"
#include "base/radix.h"

enum {
  STEP = 1024,         /* Items encoded at a time, so that their cache misses overlap. */
  LONG_RUN = 1 << 15,  /* A longer run is sorted by all the threads together. */
  JOB_ITEMS = 1 << 14, /* Shorter runs are shared out in spans of about this many positions. */
  FEWEST_USEFUL_BITS = 16,
  FEW = 8,
};

static bool make_level(void *context, size_t from, size_t to) {
  const Ordering *ordering = context;
  for (size_t i = from; i < to; i++) ordering->order[i] = (uint32_t)i;
  memset(ordering->parted + from, 0xFF, (to - from) * sizeof(uint16_t));
  return true;
}

bool ordering_init(Ordering *ordering, size_t count, size_t threads) {
  *ordering = (Ordering){memory_array(count, sizeof(uint32_t)), memory_array(count, sizeof(uint16_t)), count,
                         threads};
  if (!ordering->order || !ordering->parted || count >= NO_INDEX) {
    ordering_free(ordering);
    return false;
  }
  threads_share(threads, count, make_level, ordering);
  if (count > 0) ordering->parted[count - 1] = 0;
  return true;
}

void ordering_free(Ordering *ordering) {
  memory_free(ordering->order);
  memory_free(ordering->parted);
  *ordering = (Ordering){0};
}

/* Keys that share one code. Only the last may need comparison, and it may have had its code cut short. */
typedef struct {
  Ordering *ordering;
  const SortKey *keys;
  size_t key_count;
  int last_bits;
  uint16_t label_of_bit[64];
} Stage;

static size_t plan_stage(Stage *stage, const SortKey *keys, size_t key_count) {
  int free_bits = 64;
  size_t taken = 0;
  while (taken < key_count && (taken == 0 || !keys[taken - 1].compare)) {
    int bits = keys[taken].bits;
    if (bits > free_bits && (!keys[taken].compare || free_bits < FEWEST_USEFUL_BITS)) break;
    stage->last_bits = bits < free_bits ? bits : free_bits;
    free_bits -= stage->last_bits;
    taken++;
  }
  for (size_t k = taken, bit = 0; k-- > 0;)
    for (int i = 0; i < (k + 1 == taken ? stage->last_bits : keys[k].bits); i++)
      stage->label_of_bit[bit++] = keys[k].label;
  stage->keys = keys;
  stage->key_count = taken;
  return taken;
}

static void encode(const Stage *stage, const uint32_t *items, size_t count, Coded *coded) {
  uint64_t packed[STEP];
  uint64_t codes[STEP];
  for (size_t from = 0; from < count; from += STEP) {
    size_t step = size_min(STEP, count - from);
    memset(packed, 0, step * sizeof *packed);
    for (size_t k = 0; k < stage->key_count; k++) {
      const SortKey *key = &stage->keys[k];
      int bits = k + 1 == stage->key_count ? stage->last_bits : key->bits;
      if (bits == 0) continue;
      int cut = key->bits - bits;
      key->encode(key, items + from, step, codes);
      for (size_t i = 0; i < step; i++) packed[i] = packed[i] << (bits - 1) << 1 | codes[i] >> cut;
    }
    for (size_t i = 0; i < step; i++) coded[from + i] = (Coded){packed[i], items[from + i]};
  }
}

static void merge_sort(const SortKey *key, uint32_t *items, uint32_t *scratch, size_t count) {
  if (count <= FEW) {
    for (size_t i = 1; i < count; i++) {
      uint32_t item = items[i];
      size_t at = i;
      for (; at > 0 && key->compare(key, items[at - 1], item) > 0; at--) items[at] = items[at - 1];
      items[at] = item;
    }
    return;
  }
  size_t half = count / 2;
  merge_sort(key, items, scratch, half);
  merge_sort(key, items + half, scratch, count - half);
  if (key->compare(key, items[half - 1], items[half]) <= 0) return;
  memcpy(scratch, items, half * sizeof *items);
  for (size_t left = 0, right = half, at = 0; left < half; at++)
    items[at] = right < count && key->compare(key, scratch[left], items[right]) > 0 ? items[right++]
                                                                                    : scratch[left++];
}

static void settle_by_comparison(const Stage *stage, size_t position, size_t count, uint32_t *scratch) {
  const SortKey *key = &stage->keys[stage->key_count - 1];
  uint32_t *items = stage->ordering->order + position;
  size_t level = 1;
  while (level < count && key->compare(key, items[0], items[level]) == 0) level++;
  if (level == count) return;
  merge_sort(key, items, scratch, count);
  for (size_t i = 0; i + 1 < count; i++)
    if (key->compare(key, items[i], items[i + 1]) != 0) stage->ordering->parted[position + i] = key->label;
}

static uint16_t parting(const Stage *stage, uint64_t a, uint64_t b) {
  return a == b ? STILL_LEVEL : stage->label_of_bit[bits_for(a ^ b) - 1];
}

/* Writes sorted items back from `position` on. What parts the last from the next is left as it is. */
static void write_back(const Stage *stage, size_t position, const Coded *coded, size_t count, void *scratch) {
  uint32_t *order = stage->ordering->order + position;
  uint16_t *parted = stage->ordering->parted + position;
  for (size_t i = 0; i < count; i++) order[i] = coded[i].item;
  for (size_t i = 0; i + 1 < count; i++) parted[i] = parting(stage, coded[i].code, coded[i + 1].code);
  if (!stage->keys[stage->key_count - 1].compare) return;
  for (size_t from = 0, to = 1; from < count; from = to++) {
    while (to < count && parted[to - 1] == STILL_LEVEL) to++;
    if (to - from > 1) settle_by_comparison(stage, position + from, to - from, scratch);
  }
}

/* ---- Long runs ---- */

typedef struct {
  const Stage *stage;
  size_t position;
  Coded *coded;
  uint64_t first_code;
  atomic_uint_least64_t differing;
} LongRun;

static bool encode_range(void *context, size_t from, size_t to) {
  LongRun *run = context;
  encode(run->stage, run->stage->ordering->order + run->position + from, to - from, run->coded + from);
  run->differing |= radix_differing_bits(run->coded + from, to - from, run->first_code);
  return true;
}

static void write_piece(void *context, const SortedPiece *piece) {
  const LongRun *run = context;
  size_t position = run->position + piece->position;
  write_back(run->stage, position, piece->items, piece->count, piece->scratch);
  if (piece->parting_bit >= 0)
    run->stage->ordering->parted[position + piece->count - 1] = run->stage->label_of_bit[piece->parting_bit];
}

static bool sort_long_run(const Stage *stage, size_t position, size_t count) {
  size_t threads = stage->ordering->threads;
  Coded first;
  encode(stage, stage->ordering->order + position, 1, &first);
  LongRun run = {stage, position, memory_array(count, sizeof(Coded)), first.code, 0};
  bool ok = run.coded && threads_share(threads, count, encode_range, &run) &&
            radix_sort_shared(run.coded, count, run.differing, threads, write_piece, &run);
  memory_free(run.coded);
  return ok;
}

/* ---- Short runs ---- */

typedef struct {
  size_t from, to;
} Span;

typedef struct {
  const Stage *stage;
  Span *spans; /* Each holds whole runs, none of them long. */
  size_t span_count, capacity;
} ShortRuns;

static bool sort_span(void *context, size_t job, size_t thread) {
  (void)thread;
  const ShortRuns *runs = context;
  const Ordering *ordering = runs->stage->ordering;
  Span span = runs->spans[job];
  Coded *coded = memory_array(2 * (span.to - span.from), sizeof *coded);
  if (!coded) return false;
  Coded *scratch = coded + (span.to - span.from);
  uint32_t *items = (uint32_t *)(void *)scratch;
  size_t count = 0;
  bool follows_level = false;
  for (size_t at = span.from; at < span.to; at++) {
    bool level = ordering->parted[at] == STILL_LEVEL;
    items[count] = ordering->order[at];
    count += level | follows_level;
    follows_level = level;
  }
  encode(runs->stage, items, count, coded);
  for (size_t at = span.from, end = 0, used = 0; used < count; at = end) {
    end = ordering_run_end(ordering, at);
    if (end - at == 1) continue;
    radix_sort(coded + used, scratch, end - at);
    write_back(runs->stage, at, coded + used, end - at, scratch);
    used += end - at;
  }
  memory_free(coded);
  return true;
}

static bool add_span(ShortRuns *runs, size_t from, size_t to) {
  if (from == to) return true;
  if (!memory_grow(&runs->spans, &runs->capacity, runs->span_count + 1, sizeof(Span))) return false;
  runs->spans[runs->span_count++] = (Span){from, to};
  return true;
}

static bool run_stage(const Stage *stage) {
  const Ordering *ordering = stage->ordering;
  ShortRuns runs = {.stage = stage};
  bool ok = true;
  /* A long run is longer than a span, so it always covers a span's end. */
  for (size_t from = 0, to = 0; ok && from < ordering->count; from = to) {
    size_t start = size_min(from + JOB_ITEMS, ordering->count) - 1;
    to = ordering_run_end(ordering, start);
    while (start > from && ordering->parted[start - 1] == STILL_LEVEL) start--;
    if (to - start > LONG_RUN)
      ok = add_span(&runs, from, start) && sort_long_run(stage, start, to - start);
    else
      ok = add_span(&runs, from, to);
  }
  ok = ok && threads_run(ordering->threads, runs.span_count, sort_span, &runs);
  memory_free(runs.spans);
  return ok;
}

static bool has_level_pairs(const Ordering *ordering) {
  for (size_t i = 0; i < ordering->count; i++)
    if (ordering->parted[i] == STILL_LEVEL) return true;
  return false;
}

bool ordering_refine(Ordering *ordering, const SortKey *keys, size_t key_count) {
  for (size_t done = 0; done < key_count && has_level_pairs(ordering);) {
    Stage stage = {.ordering = ordering};
    done += plan_stage(&stage, keys + done, key_count - done);
    if (!run_stage(&stage)) return false;
  }
  return true;
}

static void encode_ids(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const uint32_t *ids = key->data;
  for (size_t i = 0; i < count; i++) codes[i] = ids[items[i]];
}

static void encode_words(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const uint64_t *words = key->data;
  for (size_t i = 0; i < count; i++) codes[i] = words[items[i]];
}

SortKey sort_key_of_ids(const uint32_t *ids, uint64_t largest, uint16_t label) {
  return (SortKey){.encode = encode_ids, .data = ids, .bits = bits_for(largest), .label = label};
}

SortKey sort_key_of_words(const uint64_t *words, uint64_t largest, uint16_t label) {
  return (SortKey){.encode = encode_words, .data = words, .bits = bits_for(largest), .label = label};
}
