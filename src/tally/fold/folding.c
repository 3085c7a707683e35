/* MODE_FOLD: each thread feeds the rows that it reads to the plan's FoldStages, and they merge at the
 * end. Memory follows the entries and the groups, and not the rows. */
#include "tally/fold/fold_groups.h"
#include "tally/fold/fold_table.h"
#include "tally/fold/once_log.h"
#include "tally/gather/gatherer.h"
#include "tally/intake/intake.h"
#include "tally/keys/lookups.h"
#include "tally/partial/wire/fold.h"

typedef struct {
  Gatherer gatherer;
  const TallyContext *context;
  FoldTable entries;
  FoldGroups groups;
  OnceLog once;
} Folding;

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  Folding *folding = (Folding *)gatherer;
  KeyRows key_rows;
  uint32_t *entries =
      fold_table_start(&folding->entries, thread, frame->log) && frame_key_rows(frame, &key_rows)
          ? fold_table_add(&folding->entries, thread, frame->arena, key_rows)
          : NULL;
  if (!entries || !frame_drop_absent(frame, entries) ||
      !once_log_add(&folding->once, thread, frame, entries) || !checks_run(frame, true))
    return false;
  uint32_t **groups = fold_groups_add(&folding->groups, thread, frame, entries);
  /* A column's one value is taken last, when the cell shows whether a warning has counted it already. */
  for (int one_values = 0; groups && one_values < 2; one_values++) {
    if (!fold_groups_feed(&folding->groups, thread, frame, groups, one_values)) return false;
    if (!fold_table_feed(&folding->entries, thread, frame, entries, one_values)) return false;
  }
  return groups;
}

static bool save(Gatherer *gatherer, Buffer *out) {
  const Folding *folding = (const Folding *)gatherer;
  return save_folded(out, &folding->entries, &folding->groups);
}

static bool load(Gatherer *gatherer, WarningLog *log, Arena *arena, Loaders loaders) {
  (void)arena;
  Folding *folding = (Folding *)gatherer;
  return load_folded(loaders, log, &folding->entries, &folding->groups);
}

/* ---- The end ---- */

static bool merge_thread(Folding *folding, size_t thread) {
  Arena arena = {0};
  const uint32_t *records = fold_table_merge(&folding->entries, thread, &arena);
  bool ok = records && once_log_merge(&folding->once, thread, records);
  arena_free(&arena);
  return ok;
}

static bool add_roster(Folding *folding, WarningLog *log) {
  const Plan *plan = folding->context->plan;
  Arena arena = {0};
  KeyRows found;
  KeyRows missing;
  bool ok =
      fold_table_list(&folding->entries, &arena, &found) && roster_key_rows(log, &arena, &found, &missing);
  /* A contest's name may be in a record, and records are about to move. */
  for (size_t i = 0; ok && i < missing.count * plan->contest_key_count; i++) {
    Cell *cell = &missing.parts[i / missing.count][i % missing.count];
    *cell = cell_keep(&arena, *cell);
  }
  ok = ok && fold_table_add(&folding->entries, 0, &arena, missing);
  arena_free(&arena);
  return ok;
}

static bool finish(Gatherer *gatherer, WarningLog *log, Arena *arena, Frame *frame, Scores *scores) {
  Folding *folding = (Folding *)gatherer;
  const TallyContext *context = folding->context;
  HashTable *records = &folding->entries.threads[0].records;
  if (!fold_table_start(&folding->entries, 0, log)) return false;
  for (size_t thread = 1; thread < context->threads; thread++)
    if (!merge_thread(folding, thread)) return false;
  if (context->plan->roster_match && !add_roster(folding, log)) return false;
  if (!plan_folds_by_keys(context->plan)) hash_table_close(records);

  KeyRows spellings;
  Entries entries;
  Grouping grouping;
  bool has_repeats = false;
  if (!fold_table_list(&folding->entries, arena, &spellings) ||
      !entries_from_key_rows(log, arena, &spellings, true, &entries, &grouping) ||
      !frame_init(frame, log, arena, (Rows){0}))
    return false;
  frame->threads = context->threads;
  frame_set_entries(frame, entries, array_of_indexes(arena, 0));
  if (!once_log_finish(&folding->once, frame, &spellings, grouping.of, &has_repeats)) return false;
  /* The rows that should not be there have been folded in, so there are no values to work out. */
  if (has_repeats) return true;
  if (plan_folds_by_keys(context->plan) && !fold_groups_finish(&folding->groups, frame, records, grouping.of))
    return false;
  return fold_table_finish(&folding->entries, frame, grouping.of) && hash_table_hand_over(records, arena) &&
         scores_evaluate(frame, scores);
}

static void destroy(Gatherer *gatherer) {
  Folding *folding = (Folding *)gatherer;
  fold_table_free(&folding->entries);
  fold_groups_free(&folding->groups);
  once_log_free(&folding->once);
  memory_free(folding);
}

Gatherer *folding_new(const TallyContext *context) {
  Folding *folding = memory_array(1, sizeof *folding);
  if (!folding) return NULL;
  *folding = (Folding){{take, finish, destroy, save, load}, .context = context};
  if (fold_table_init(&folding->entries, context, &context->plan->stages[0]) &&
      fold_groups_init(&folding->groups, context) && once_log_init(&folding->once, context))
    return &folding->gatherer;
  destroy(&folding->gatherer);
  return NULL;
}
