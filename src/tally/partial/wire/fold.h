/* Saving what has been folded, and adding it to another tally's.
 *
 * A thread's share is its table of entries, its stand-ins, and then the state of each further stage. Loading
 * takes the stand-ins of all the shares for rows, in their order. So each finds its record again, and only
 * those that are still the first of one are kept. */
#ifndef PODIUM_TALLY_PARTIAL_WIRE_FOLD_H
#define PODIUM_TALLY_PARTIAL_WIRE_FOLD_H

#include "tally/fold/fold_groups.h"
#include "tally/fold/fold_table.h"

bool save_folded(Buffer *out, const FoldTable *entries, const FoldGroups *groups);
bool load_folded(Loaders loaders, WarningLog *log, FoldTable *entries, FoldGroups *groups);

#endif
