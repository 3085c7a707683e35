/* The strengths of Bradley and Terry's model, held towards 0 by half the sum of their squares. */
#ifndef PODIUM_FUNCTIONS_ACROSS_STRENGTHS_H
#define PODIUM_FUNCTIONS_ACROSS_STRENGTHS_H

#include "base/arena.h"

typedef struct {
  uint32_t a, b;
  double a_won, b_won; /* Each one's share of the match. */
} Meeting;

/* `strengths` starts as zeros. It runs until the correction is far below the six places that are kept, so the
 * order of the meetings has no say in those. False only when memory has run out. */
bool strengths_solve(const Meeting *meetings, size_t count, double *strengths, size_t entry_count);

#endif
