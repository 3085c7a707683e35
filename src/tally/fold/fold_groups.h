/* The stages that fold rows for `per` and `overall`, with a table for each.
 *
 * Of the rows, only the keys of a few are kept: the first of each record, and those with a blank key, which a
 * doubt counts. At the end these stand in for all the rows. The frame finds its groups and pools among them,
 * as it would among real rows, and each record then merges into the unit that its first row is in. */
#ifndef PODIUM_TALLY_FOLD_FOLD_GROUPS_H
#define PODIUM_TALLY_FOLD_FOLD_GROUPS_H

#include "tally/fold/fold_table.h"
#include "tally/gather/row_shares.h"

typedef struct {
  FoldTable *tables; /* For each of the plan's stages but the first. */
  size_t table_count;
  RowShares stand_ins; /* They have a column for each of the plan's `row_keys`. */
} FoldGroups;

/* Whether it succeeds or not, call fold_groups_free. */
bool fold_groups_init(FoldGroups *groups, const TallyContext *context);
void fold_groups_free(FoldGroups *groups);

/* Gives, for each table, the record of each of the frame's rows, which are all present. Called from several
 * threads at once, each with its own `thread`. */
uint32_t **fold_groups_add(FoldGroups *groups, size_t thread, Frame *frame);

/* Takes a frame with entries and no rows, and gives it the stand-ins and the stages' results. `spellings` has
 * the records of the entries' stage, and `entry_of_spelling` their entries, or is NULL where each is one. */
bool fold_groups_finish(FoldGroups *groups, Frame *frame, const HashTable *spellings,
                        const uint32_t *entry_of_spelling);

#endif
