#include "tally/fold/once_log.h"

#include "tally/gather/once.h"
#include "tally/keys/raw_keys.h"

typedef struct {
  uint32_t entry, key;
  Line line;
} LoggedRow;

struct ThreadOnce {
  HashTable keys;
  Array rows;
};

bool once_log_init(OnceLog *once, const TallyContext *context) {
  *once = (OnceLog){0};
  if (!rules_state(context->plan->rules, ONCE_ONCE)) return true;
  once->threads = memory_zeroed(context->threads, sizeof(ThreadOnce));
  for (; once->threads && once->thread_count < context->threads; once->thread_count++)
    raw_keys_init(&once->threads[once->thread_count].keys, 0);
  return once->threads;
}

void once_log_free(OnceLog *once) {
  for (size_t thread = 0; thread < once->thread_count; thread++) {
    hash_table_free(&once->threads[thread].keys);
    array_free(&once->threads[thread].rows);
  }
  memory_free(once->threads);
  *once = (OnceLog){0};
}

bool once_log_add(OnceLog *once, size_t thread, Frame *frame, const uint32_t *entries) {
  const Rows *rows = &frame->rows;
  Keys keys;
  if (!once->threads || rows->count == 0) return true;
  if (!frame_keys(frame, plan_rows(frame->plan), frame->plan->once_keys, &keys)) return false;
  frame_note_blank_keys(frame, frame->plan->once_keys);
  KeyRows key_rows = {rows->count, (Cell **)keys.parts, rows->numbers, rows->lines, NULL};
  const uint32_t *ids = raw_keys_add(&once->threads[thread].keys, frame->arena, &key_rows, keys.part_count);
  LoggedRow *logged = ids ? array_add(&once->threads[thread].rows, NULL, rows->count, sizeof *logged) : NULL;
  for (size_t i = 0; logged && i < rows->count; i++)
    logged[i] = (LoggedRow){entries[i], ids[i], rows->lines[i]};
  return logged;
}

bool once_log_merge(OnceLog *once, size_t thread, const uint32_t *entries) {
  if (!once->threads) return true;
  ThreadOnce *theirs = &once->threads[thread];
  uint32_t *keys = memory_array(theirs->keys.count, sizeof *keys);
  bool ok = keys && raw_keys_merge(&once->threads[0].keys, &theirs->keys, once->thread_count, keys);
  LoggedRow *rows = theirs->rows.items;
  for (size_t i = 0; ok && i < theirs->rows.count; i++)
    rows[i] = (LoggedRow){entries[rows[i].entry], keys[rows[i].key], rows[i].line};
  memory_free(keys);
  hash_table_close(&theirs->keys);
  return ok;
}

/* ---- The end ---- */

typedef struct {
  const OnceLog *once;
  Frame *frame;
  Arena arena;
  const KeyRows *spellings;
  const uint32_t *entry_of_spelling;
  Grouping keys;     /* Of the frame's `once_keys`. */
  bool *has_repeats; /* For each entry; NULL where none has. */
} RepeatSearch;

static uint32_t entry_of(const RepeatSearch *search, const LoggedRow *row) {
  return search->entry_of_spelling ? search->entry_of_spelling[row->entry] : row->entry;
}

/* A counting sort of the rows' keys by entry. `ends` gets where each entry's end. */
static uint32_t *sort_keys(RepeatSearch *search, size_t *ends) {
  const OnceLog *once = search->once;
  size_t total = 0;
  for (const ThreadOnce *thread = once->threads; thread < once->threads + once->thread_count; thread++) {
    const LoggedRow *rows = thread->rows.items;
    for (size_t i = 0; i < thread->rows.count; i++) ends[entry_of(search, &rows[i]) + 1]++;
    total += thread->rows.count;
  }
  for (size_t entry = 0; entry < search->frame->entries.count; entry++) ends[entry + 1] += ends[entry];
  uint32_t *sorted = arena_array(&search->arena, total, sizeof *sorted);
  for (const ThreadOnce *thread = once->threads; thread < once->threads + once->thread_count; thread++) {
    const LoggedRow *rows = thread->rows.items;
    for (size_t i = 0; sorted && i < thread->rows.count; i++)
      sorted[ends[entry_of(search, &rows[i])]++] = search->keys.of[rows[i].key];
  }
  return sorted;
}

static bool find_entries_with_repeats(RepeatSearch *search) {
  size_t entry_count = search->frame->entries.count;
  size_t *ends = arena_zeroed(&search->arena, entry_count + 1, sizeof *ends);
  /* For each key, one more than the last entry that had it. */
  uint32_t *seen_by = arena_zeroed(&search->arena, search->keys.count, sizeof *seen_by);
  bool *has_repeats = arena_zeroed(&search->arena, entry_count, sizeof *has_repeats);
  const uint32_t *keys = search->arena.failed ? NULL : sort_keys(search, ends);
  for (size_t entry = 0, at = 0; keys && entry < entry_count; entry++) {
    for (; at < ends[entry]; at++) {
      has_repeats[entry] |= seen_by[keys[at]] == entry + 1;
      seen_by[keys[at]] = (uint32_t)entry + 1;
    }
    if (has_repeats[entry]) search->has_repeats = has_repeats;
  }
  return keys;
}

/* Where `firsts` keeps the first row of that row's entry and key. NULL after a failure. */
static const LoggedRow **first_of(const RepeatSearch *search, HashTable *firsts, const LoggedRow *row) {
  uint32_t pair[MEMORY_PADDING / sizeof(uint32_t)] = {entry_of(search, row), search->keys.of[row->key]};
  uint32_t id = 0;
  return hash_table_add(firsts, &(Cell){.bytes = (const char *)pair, .size = 2 * sizeof *pair}, 1, &id)
             ? hash_table_payload(firsts, id)
             : NULL;
}

/* Goes through the rows of the entries that have repeats: once to find the first of each key, and again to
 * report the others. */
static bool visit_repeats(const RepeatSearch *search, HashTable *firsts, bool reports) {
  const OnceLog *once = search->once;
  for (const ThreadOnce *thread = once->threads; thread < once->threads + once->thread_count; thread++) {
    for (size_t i = 0; i < thread->rows.count; i++) {
      const LoggedRow *row = (const LoggedRow *)thread->rows.items + i;
      if (!search->has_repeats[entry_of(search, row)]) continue;
      const LoggedRow **first = first_of(search, firsts, row);
      if (!first) return false;
      if (!*first || row->line < (*first)->line) *first = row;
      if (reports && row != *first)
        once_report(search->frame->log, (Repeat){search->spellings, &search->frame->once_keys, row->entry,
                                                 row->key, row->line, (*first)->line});
    }
  }
  return true;
}

static bool report_repeats(const RepeatSearch *search) {
  HashTable firsts;
  hash_table_init(&firsts, sizeof(uint64_t));
  bool ok = visit_repeats(search, &firsts, false) && visit_repeats(search, &firsts, true);
  hash_table_free(&firsts);
  return ok;
}

bool once_log_finish(OnceLog *once, Frame *frame, const KeyRows *spellings, const uint32_t *entry_of_spelling,
                     bool *has_repeats) {
  if (!once->threads) return true;
  HashTable *table = &once->threads[0].keys;
  size_t part_count = frame->plan->once_keys.count;
  RepeatSearch search = {once, frame, .spellings = spellings, .entry_of_spelling = entry_of_spelling};
  bool ok = spelled_key_rows(table, frame->arena, part_count, part_count, false, frame->threads,
                             &frame->once_keys) &&
            keys_group(&search.arena,
                       (Keys){table->count, frame->once_keys.parts, part_count,
                              .exact = frame->plan->rules->names_exact},
                       NULL, &search.keys) &&
            find_entries_with_repeats(&search) && (!search.has_repeats || report_repeats(&search)) &&
            hash_table_hand_over(table, frame->arena);
  *has_repeats = search.has_repeats;
  arena_free(&search.arena);
  once_log_free(once);
  return ok;
}
