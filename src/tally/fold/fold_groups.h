/* The stages that fold rows for `per` and `overall`. The threads share a dictionary for each key, and each
 * has its own record for each tuple of a stage's ids.
 *
 * Of the rows, only the ids of a few are kept: the first of each record, and those with a blank key, which a
 * doubt counts. At the end these stand in for all the rows. The frame finds its groups and pools among them,
 * as it would among real rows, and each record then merges into the unit that its first row is in. */
#ifndef PODIUM_TALLY_FOLD_FOLD_GROUPS_H
#define PODIUM_TALLY_FOLD_FOLD_GROUPS_H

#include "column/dictionary.h"
#include "tally/fold/stage_state.h"
#include "tally/gather/row_shares.h"

typedef struct ThreadStage ThreadStage;

typedef struct {
  const TallyContext *context;
  const FoldStage *stages; /* All of the plan's but the first. */
  size_t stage_count;
  ThreadStage *threads;      /* For each of those, and each thread. */
  Dictionary **dictionaries; /* For each of the plan's `row_keys`. */
  /* Their columns are all ids: one for each of those keys, the record in each stage, and the thread. */
  RowShares stand_ins;
} FoldGroups;

/* Whether it succeeds or not, call fold_groups_free. */
bool fold_groups_init(FoldGroups *groups, const TallyContext *context);
void fold_groups_free(FoldGroups *groups);

/* ---- These two are called from several threads at once, each with its own `thread`. ---- */

/* Gives, for each stage, the record of each of the frame's rows, which are all present. `entries` has their
 * records in the thread's table of entries. */
uint32_t **fold_groups_add(FoldGroups *groups, size_t thread, Frame *frame, const uint32_t *entries);

/* As stage_feed, for each stage. */
bool fold_groups_feed(FoldGroups *groups, size_t thread, Frame *frame, uint32_t *const *records,
                      bool one_values);

/* As the thread has it. Its accumulators are NULL until it has had a row. */
StageState fold_groups_state(const FoldGroups *groups, size_t stage, size_t thread);

/* ---- The end ---- */

/* Takes a frame with entries and no rows, and gives it the stand-ins and the stages' results. `spellings` has
 * the records of the entries' stage, and `entry_of_spelling` their entries, or is NULL where each is one. */
bool fold_groups_finish(FoldGroups *groups, Frame *frame, const HashTable *spellings,
                        const uint32_t *entry_of_spelling);

#endif
