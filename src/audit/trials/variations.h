/* Medians, trimmed means and the like, for many trials at once.
 *
 * Such a value depends on which marks an entry has, and not on who gave them. So all the trials that take a 7
 * from one entry share a variation of it, which is worked out once. A batch is a trial that makes one
 * variation of every entry, so marks from 1 to 10 need ten batches, however many judges gave them. */
#ifndef PODIUM_AUDIT_TRIALS_VARIATIONS_H
#define PODIUM_AUDIT_TRIALS_VARIATIONS_H

#include "audit/trials/terms.h"

/* Start it zeroed, and fill in its first members. */
typedef struct {
  Terms terms; /* Of the aggregates over rows that the nodes are made from. */
  Nodes nodes;
  Lists of_trial;    /* For each trial, by its number, the variations that it makes. */
  uint32_t *entries; /* For each variation. */
  Number *values;    /* For each variation, and then each node. Blank until its batch has been run. */
  Trial **batches;
  size_t batch_count;
} Variations;

/* Finds those of the trials that `is_wanted` marks. It makes no batches where they would save little. */
bool variations_find(Variations *variations, Auditor *auditor, const bool *is_wanted);

#endif
