/* The bars that stand beside the first criterion. They begin at zero, so that their lengths compare as the
 * values do. */
#ifndef PODIUM_PAGES_RESULTS_BARS_H
#define PODIUM_PAGES_RESULTS_BARS_H

#include "write/grid.h"

/* What the bars of one contest span. */
typedef struct {
  const GridColumn *column; /* The first criterion's, or NULL where it has none. */
  double low, high;
} BarScale;

/* In thousandths of the scale. */
typedef struct {
  int start, length;
} Bar;

BarScale bars_measure(const Grid *grid, ContestSpan span);

static inline bool bars_are_drawn(BarScale scale) { return scale.high > scale.low; }

/* False where the position has no bar. */
bool bar_find(const Grid *grid, BarScale scale, size_t position, Bar *bar);

#endif
