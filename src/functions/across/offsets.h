/* Judges' offsets: the one step that is numerical. The b that minimise Σ(mark − q_entry − b_judge)² + λΣb².
 */
#ifndef PODIUM_FUNCTIONS_ACROSS_OFFSETS_H
#define PODIUM_FUNCTIONS_ACROSS_OFFSETS_H

#include "number/numbers.h"

enum { OFFSET_PLACES = 6 };

typedef struct {
  Numbers marks;                 /* Blank ones are left out. */
  const uint32_t *entry, *judge; /* Of each mark. */
  size_t entry_count, judge_count;
} Panel;

/* Gives each judge's offset, rounded to OFFSET_PLACES. `settled` says whether they were found to 10⁻⁹, which
 * fails only for huge marks or a tiny penalty. */
bool offsets_find(Arena *arena, const Panel *panel, Number penalty, Numbers *offsets, bool *settled);

#endif
