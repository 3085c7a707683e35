#include "tally/gather/once_filter.h"

#include "base/platform/threads.h"
#include "base/tuple_table.h"
#include "column/dictionary.h"

/* A thread drops its beaten rows when they are this many, and this share of all that it holds. */
enum { FEWEST_WORTH_DROPPING = 1 << 14, SHARE_WORTH_DROPPING = 4 };

/* A row is known by its number, its side and its thread, in one word that rises with the input. 0 is none. */
enum { THREAD_BITS = 8 };
_Static_assert(MOST_THREADS <= 1 << THREAD_BITS, "a thread's number fits");

typedef struct {
  uint64_t first, preferred;
} Leaders;

typedef struct {
  Array beaten;   /* Of its rows. The lock guards it. */
  size_t dropped; /* Since the text of dropped rows was last freed. */
} ThreadFilter;

struct OnceFilter {
  const TallyContext *context;
  RowShares *shares;
  Nodes keys;                /* Those of the entry, and then those of `once`. */
  Dictionary **dictionaries; /* For each, in case the rows do not have its ids. */
  ThreadFilter *threads;
  pthread_mutex_t lock; /* Guards the rest. */
  TupleTable spellings;
  Array leaders;
  Array values; /* Under `by`, that of each preferred row. */
  Arena arena;  /* For those that are big. */
};

OnceFilter *once_filter_new(const TallyContext *context, RowShares *shares) {
  const Plan *plan = context->plan;
  size_t key_count = plan->key_count + plan->once_keys.count;
  OnceFilter *filter = memory_array(1, sizeof *filter);
  if (!filter) return NULL;
  *filter = (OnceFilter){context,
                         shares,
                         {memory_array(key_count, sizeof(Node *)), key_count},
                         memory_zeroed(key_count, sizeof(Dictionary *)),
                         memory_zeroed(context->threads, sizeof(ThreadFilter)),
                         .lock = PTHREAD_MUTEX_INITIALIZER};
  bool ok = filter->keys.items && filter->dictionaries && filter->threads;
  for (size_t k = 0; ok && k < key_count; k++) {
    filter->keys.items[k] =
        k < plan->key_count ? plan->keys[k].node : plan->once_keys.items[k - plan->key_count];
    filter->dictionaries[k] = dictionary_new();
    ok = filter->dictionaries[k];
  }
  if (!ok) once_filter_free(filter);
  return ok ? filter : NULL;
}

static void forget_spellings(OnceFilter *filter) {
  for (size_t k = 0; filter->dictionaries && k < filter->keys.count; k++)
    dictionary_free(filter->dictionaries[k]);
  memory_free(filter->dictionaries);
  filter->dictionaries = NULL;
  tuple_table_free(&filter->spellings);
  array_free(&filter->leaders);
  array_free(&filter->values);
}

void once_filter_free(OnceFilter *filter) {
  if (!filter) return;
  forget_spellings(filter);
  for (size_t thread = 0; filter->threads && thread < filter->context->threads; thread++)
    array_free(&filter->threads[thread].beaten);
  memory_free(filter->threads);
  memory_free(filter->keys.items);
  pthread_mutex_destroy(&filter->lock);
  arena_free(&filter->arena);
  memory_free(filter);
}

static uint64_t row_word(uint64_t number, uint8_t side, size_t thread) {
  return (2 * number + side) << THREAD_BITS | thread;
}

/* ---- Dropping ---- */

/* The words in rising order, and then one that is no row's. */
static uint64_t *sort_words(const Array *words) {
  uint64_t largest = 0;
  for (size_t i = 0; i < words->count; i++)
    largest = uint64_max(largest, ((const uint64_t *)words->items)[i]);
  SortKey key = sort_key_of_words(words->items, largest, 0);
  Ordering ordering;
  uint64_t *sorted = ordering_init(&ordering, words->count, 1) && ordering_refine(&ordering, &key, 1)
                         ? memory_array(words->count + 1, sizeof *sorted)
                         : NULL;
  if (sorted) array_pick(sorted, words->items, sizeof *sorted, ordering.order, words->count);
  if (sorted) sorted[words->count] = 0;
  ordering_free(&ordering);
  return sorted;
}

static size_t list_unbeaten(const RowStore *store, size_t thread, const uint64_t *beaten, uint32_t *kept) {
  const uint64_t *numbers = store->arrays[STORED_NUMBERS].items;
  const uint8_t *sides = store->arrays[STORED_SIDES].items;
  size_t count = 0;
  for (uint32_t row = 0; row < store->count; row++) {
    bool is_beaten = *beaten == row_word(numbers[row], sides ? sides[row] : 0, thread);
    kept[count] = row;
    count += !is_beaten;
    beaten += is_beaten;
  }
  return count;
}

/* It frees `beaten`. */
static bool drop(OnceFilter *filter, size_t thread, Array *beaten) {
  if (beaten->count == 0) return true;
  RowStore *store = &filter->shares->stores[thread];
  size_t *dropped = &filter->threads[thread].dropped;
  uint64_t *sorted = sort_words(beaten);
  uint32_t *kept = memory_array(store->count, sizeof *kept);
  bool ok = sorted && kept && row_store_spell_out(store) &&
            row_store_keep(store, kept, list_unbeaten(store, thread, sorted, kept));
  *dropped += beaten->count;
  memory_free(sorted);
  memory_free(kept);
  array_free(beaten);
  if (!ok || *dropped < store->count) return ok;
  *dropped = 0;
  return row_shares_move_text(filter->shares, thread);
}

static bool drop_last(void *context, size_t job, size_t thread) {
  (void)thread;
  OnceFilter *filter = context;
  return drop(filter, job, &filter->threads[job].beaten);
}

bool once_filter_finish(OnceFilter *filter) {
  size_t threads = size_min(filter->context->threads, threads_range_count(filter->leaders.count));
  forget_spellings(filter);
  return threads_run(threads, filter->context->threads, drop_last, filter);
}

/* ---- Choosing ---- */

/* One batch. */
typedef struct {
  const Rows *rows;
  size_t thread;
  const uint32_t **parts;
  size_t part_count;
  const Numbers *by;
  bool *must_stay; /* Such a row beats none, and none beats it. */
  uint32_t *spellings, *kept;
  size_t kept_count;
} Rivals;

static bool beat(OnceFilter *filter, uint64_t row) {
  Array *beaten = &filter->threads[row & ((1 << THREAD_BITS) - 1)].beaten;
  if (beaten->count == beaten->capacity) return array_add(beaten, &row, 1, sizeof row);
  ((uint64_t *)beaten->items)[beaten->count++] = row;
  return true;
}

/* Whether the row takes the place of the one that its spelling has preferred. */
static bool takes_lead(OnceFilter *filter, const Rivals *rivals, size_t i, uint64_t row, uint64_t preferred) {
  bool keeps_last = filter->context->plan->rules->once_keep == KEEP_LAST;
  bool leads = preferred == 0 || (row > preferred) == keeps_last;
  if (!rivals->by) return leads;
  Number value = numbers_get(rivals->by, i);
  Number *known = (Number *)filter->values.items + rivals->spellings[i];
  int order = preferred == 0 ? 0 : number_compare(value, *known);
  if (order != 0) leads = (order > 0) == keeps_last;
  if (leads) *known = number_keep(&filter->arena, value);
  return leads;
}

static bool choose(OnceFilter *filter, Rivals *rivals) {
  const Rows *rows = rivals->rows;
  if (!tuple_table_add(&filter->spellings, rivals->parts, rivals->part_count, rows->count, rivals->spellings))
    return false;
  size_t fresh = filter->spellings.count - filter->leaders.count;
  Leaders *added = array_add(&filter->leaders, NULL, fresh, sizeof *added);
  if (!added || (rivals->by && !array_add(&filter->values, NULL, fresh, sizeof(Number)))) return false;
  memset(added, 0, fresh * sizeof *added);
  Leaders *all = filter->leaders.items;
  for (uint32_t i = 0; i < rows->count; i++) {
    if (i + 2 * PREFETCH_DISTANCE < rows->count) prefetch(&all[rivals->spellings[i + 2 * PREFETCH_DISTANCE]]);
    uint64_t row = row_word(rows->numbers[i], rows_side_at(rows, i), rivals->thread);
    Leaders *now = &all[rivals->spellings[i]];
    const Leaders was = *now;
    if (!rivals->must_stay[i] && (was.first == 0 || row < was.first)) now->first = row;
    if (!rivals->must_stay[i] && takes_lead(filter, rivals, i, row, was.preferred)) now->preferred = row;
    if (rivals->must_stay[i] || now->first == row || now->preferred == row)
      rivals->kept[rivals->kept_count++] = i;
    if (was.first == 0) continue;
    if ((was.first != now->first && was.first != now->preferred && !beat(filter, was.first)) ||
        (was.preferred != was.first && was.preferred != now->preferred && !beat(filter, was.preferred)))
      return false;
  }
  return !filter->arena.failed;
}

static const uint32_t *half_of_blocks(Arena *arena, const Rows *rows, int shift) {
  uint32_t *halves = arena_zeroed(arena, rows->count, sizeof *halves);
  for (size_t i = 0; halves && rows->blocks && i < rows->count; i++)
    halves[i] = (uint32_t)(rows->blocks[i] >> shift);
  return halves;
}

/* A row stays if it has a fault that must be left to be reported, or a blank key, which a doubt counts. */
static bool find_keys(const OnceFilter *filter, Frame *frame, Rivals *rivals) {
  const Plan *plan = frame->plan;
  const Rows *rows = rivals->rows;
  const Result *by = plan->once_by ? frame_evaluate(frame, plan->once_by) : NULL;
  if (plan->once_by && !by) return false;
  rivals->by = by ? &by->vector.numbers : NULL;
  bool has_faults = by && by->has_faults;
  for (size_t k = 0; k < filter->keys.count; k++) {
    const Result *key = frame_evaluate(frame, filter->keys.items[k]);
    if (!key) return false;
    uint32_t column = node_text_column(filter->keys.items[k]);
    rivals->parts[k] =
        column != NO_INDEX && rows_ids(rows, column)
            ? rows->ids[column].ids
            : dictionary_add(filter->dictionaries[k], frame->arena, key->vector.cells, rows->count);
    if (!rivals->parts[k]) return false;
    if (k < plan->key_count) continue;
    has_faults |= key->has_faults;
    for (size_t i = 0; i < rows->count; i++)
      if (cell_is_blank(key->vector.cells[i])) rivals->must_stay[i] = true;
  }
  for (size_t i = 0; (has_faults || by || rows->presence) && i < rows->count; i++)
    rivals->must_stay[i] |=
        has_faults || !rows_present_at(rows, i) || (by && numbers_blank_at(rivals->by, i));
  rivals->part_count = filter->keys.count;
  for (int shift = 0; plan->entry_is_block && shift < 64; shift += 32)
    rivals->parts[rivals->part_count++] = half_of_blocks(frame->arena, rows, shift);
  return !frame->arena->failed;
}

bool once_filter_add(OnceFilter *filter, size_t thread, const Frame *frame, const Rows *rows) {
  Arena *arena = frame->arena;
  Rivals rivals = {rows,
                   thread,
                   arena_array(arena, filter->keys.count + 2, sizeof(uint32_t *)),
                   .must_stay = arena_zeroed(arena, rows->count, sizeof(bool)),
                   .spellings = arena_array(arena, rows->count, sizeof(uint32_t)),
                   .kept = arena_array(arena, rows->count, sizeof(uint32_t))};
  /* A batch's own frame would note which lookups match, before the rows are known to count. */
  Frame own;
  if (arena->failed || !frame_init(&own, frame->log, arena, frame->rows) || !find_keys(filter, &own, &rivals))
    return false;
  Array *beaten = &filter->threads[thread].beaten;
  Array due = {0};
  size_t held = filter->shares->stores[thread].count;
  pthread_mutex_lock(&filter->lock);
  bool ok = choose(filter, &rivals);
  if (beaten->count >= size_max(FEWEST_WORTH_DROPPING, held / SHARE_WORTH_DROPPING)) {
    due = *beaten;
    *beaten = (Array){0};
  }
  pthread_mutex_unlock(&filter->lock);
  Rows kept = *rows;
  ok =
      ok &&
      (rivals.kept_count == rows->count || rows_gather(arena, rows, rivals.kept, rivals.kept_count, &kept)) &&
      (kept.count == 0 || row_shares_add(filter->shares, thread, &kept)) && drop(filter, thread, &due);
  array_free(&due);
  return ok;
}
