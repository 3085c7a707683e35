#include "audit/trials/variations.h"

#include <stdlib.h>

/* Batches go the long way, so there must be at least so many trials for each. */
enum { TRIALS_FOR_EACH_BATCH = 2 };

typedef struct {
  Trial *first;  /* To make it. */
  uint32_t turn; /* How many variations its entry had before. */
} FirstSeen;

typedef struct {
  Variations *variations;
  Auditor *auditor;
  HashTable known; /* Numbers the variations by their entries and their changes. Each has a FirstSeen. */
  Buffer key;
  Array made;       /* The variations of one trial after another. */
  uint32_t *counts; /* For each entry, how many variations it has. */
} Census;

static int compare_changes(const void *left, const void *right) {
  const TermChange *a = *(const TermChange *const *)left;
  const TermChange *b = *(const TermChange *const *)right;
  return a->entry != b->entry ? indexes_compare(&a->entry, &b->entry) : (a > b) - (a < b);
}

static void spell(Buffer *key, const TermChange *change) {
  uint32_t words[] = {change->entry, change->aggregate, change->had_value, number_is_blank(change->before),
                      number_is_blank(change->after)};
  buffer_add(key, (Text){(const char *)words, sizeof words});
  if (!number_is_blank(change->before)) number_add_spelling(key, change->before);
  if (!number_is_blank(change->after)) number_add_spelling(key, change->after);
}

/* The key has been spelled. */
static bool add_variation(Census *census, Trial *trial, uint32_t entry) {
  Auditor *auditor = census->auditor;
  size_t count = census->known.count;
  uint32_t id = 0;
  Cell key = cell_new(&auditor->scratch, buffer_text(&census->key), CELL_PLAIN);
  census->key.size = 0;
  if (census->key.failed || auditor->scratch.failed || !hash_table_add(&census->known, &key, 1, &id) ||
      !array_add(&census->made, &id, 1, sizeof id))
    return false;
  if (id < count) return true;
  *(FirstSeen *)hash_table_payload(&census->known, id) = (FirstSeen){trial, census->counts[entry]++};
  uint32_t *slot = arena_push(&auditor->arena, &census->variations->entries, &count, sizeof *slot);
  if (slot) *slot = entry;
  return slot;
}

static bool look_at_trial(Census *census, Trial *trial) {
  Arena *arena = &census->auditor->scratch;
  size_t count = 0;
  const TermChange *changes =
      terms_list_changes(arena, &census->variations->terms, census->auditor, trial, &count);
  const TermChange **sorted = arena_array(arena, count, sizeof(TermChange *));
  if (arena->failed) return false;
  for (size_t i = 0; i < count; i++) sorted[i] = &changes[i];
  qsort((void *)sorted, count, sizeof(TermChange *), compare_changes);
  for (size_t i = 0; i < count; i++) {
    spell(&census->key, sorted[i]);
    if ((i + 1 == count || sorted[i + 1]->entry != sorted[i]->entry) &&
        !add_variation(census, trial, sorted[i]->entry))
      return false;
  }
  arena_reset(arena);
  return true;
}

/* ---- Batches ---- */

/* Takes from each variation's first trial what that does to its entry. */
static Trial *make_batch(Census *census, const uint32_t *ids, size_t count) {
  Auditor *auditor = census->auditor;
  Variations *variations = census->variations;
  Arena *arena = &auditor->scratch;
  uint32_t *dropped = NULL;
  Edit *edits = NULL;
  Trial batch = {0};
  const Trial *trial = NULL;
  for (const uint32_t *id = ids; id < ids + count; id++) {
    trial = ((const FirstSeen *)hash_table_payload(&census->known, *id))->first;
    for (size_t i = 0; i < trial->dropped_count; i++) {
      if (auditor_entry(auditor, trial->dropped[i]) != variations->entries[*id]) continue;
      uint32_t *slot = arena_push(arena, &dropped, &batch.dropped_count, sizeof *slot);
      if (slot) *slot = trial->dropped[i];
    }
    for (size_t i = 0; i < trial->edit_count; i++) {
      if (auditor_entry(auditor, trial->edits[i].row) != variations->entries[*id]) continue;
      Edit *slot = arena_push(arena, &edits, &batch.edit_count, sizeof *slot);
      if (slot) *slot = trial->edits[i];
    }
  }
  Readout readout = {variations->nodes, ids, count, variations->entries, variations->values};
  batch.dropped = dropped;
  batch.edits = edits;
  batch.readout = arena_copy(&auditor->arena, &readout, 1, sizeof readout);
  return trial && !arena->failed ? auditor_keep_trial(auditor, trial->contest, batch) : NULL;
}

static bool make_batches(Census *census, size_t trial_count) {
  Auditor *auditor = census->auditor;
  Variations *variations = census->variations;
  Arena *arena = &auditor->arena;
  const Entries *entries = &auditor->frame->entries;
  size_t count = census->known.count;
  uint32_t *starts = arena_zeroed(arena, entries->contest_count + 1, sizeof *starts);
  uint32_t *batch_of = arena_array(arena, count, sizeof *batch_of);
  variations->values = arena_zeroed(arena, count * variations->nodes.count, sizeof(Number));
  if (arena->failed) return false;
  for (size_t entry = 0; entry < entries->count; entry++) {
    uint32_t *most = &starts[entries_contest(entries, entry) + 1];
    if (census->counts[entry] > *most) *most = census->counts[entry];
  }
  for (size_t contest = 0; contest < entries->contest_count; contest++)
    starts[contest + 1] += starts[contest];
  size_t batch_count = starts[entries->contest_count];
  if (batch_count * TRIALS_FOR_EACH_BATCH > trial_count) return true;
  for (size_t id = 0; id < count; id++)
    batch_of[id] = starts[entries_contest(entries, variations->entries[id])] +
                   ((const FirstSeen *)hash_table_payload(&census->known, id))->turn;
  Lists lists;
  variations->batches = arena_array(arena, batch_count, sizeof(Trial *));
  if (!lists_make(arena, batch_of, count, batch_count, &lists)) return false;
  for (size_t i = 0; i < batch_count; i++) {
    variations->batches[variations->batch_count] =
        make_batch(census, lists_items(lists, i), lists_size(lists, i));
    if (!variations->batches[variations->batch_count++]) return false;
  }
  return true;
}

bool variations_find(Variations *variations, Auditor *auditor, const bool *is_wanted) {
  Arena *arena = &auditor->arena;
  Census census = {variations, auditor,
                   .counts = arena_zeroed(arena, auditor->frame->entries.count, sizeof(uint32_t))};
  uint32_t *starts = variations->of_trial.starts =
      arena_zeroed(arena, auditor->trial_count + 1, sizeof *starts);
  hash_table_init(&census.known, (sizeof(FirstSeen) + 7) / 8 * 8);
  bool ok = !arena->failed;
  size_t wanted = 0;
  for (size_t i = 0; ok && variations->nodes.count > 0 && i < auditor->trial_count; i++) {
    wanted += is_wanted[i];
    ok = !is_wanted[i] || look_at_trial(&census, auditor->trials[i]);
    starts[i + 1] = (uint32_t)census.made.count;
  }
  variations->of_trial.items =
      ok ? arena_copy(arena, census.made.items, census.made.count, sizeof(uint32_t)) : NULL;
  ok = variations->of_trial.items && make_batches(&census, wanted);
  hash_table_free(&census.known);
  buffer_free(&census.key);
  array_free(&census.made);
  arena->failed |= !ok;
  return ok;
}
