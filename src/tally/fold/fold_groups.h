/* The stage that folds rows for `per` and `overall`. Its records are by the entry's keys and the keys of all
 * those scopes together, so each record lies within one unit of each of them.
 *
 * At the end each record stands in for its rows: the frame gets one row for it, with the keys and no cells,
 * and finds its groups and pools among those as it would among real rows. */
#ifndef PODIUM_TALLY_FOLD_FOLD_GROUPS_H
#define PODIUM_TALLY_FOLD_FOLD_GROUPS_H

#include "tally/fold/fold_table.h"

/* Gives the record of each of the frame's rows, which are all present. */
uint32_t *fold_groups_add(FoldTable *groups, size_t thread, Frame *frame);

/* Takes a frame with entries and no rows, and gives it those rows and the stage's results. `spellings` has
 * the records of the entries' stage, and `entry_of_spelling` their entries, or is NULL where each is one. */
bool fold_groups_finish(FoldTable *groups, Frame *frame, const HashTable *spellings,
                        const uint32_t *entry_of_spelling);

#endif
