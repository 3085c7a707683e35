/* One column of the standings in Arrow's buffers, with the first type that holds all its values. */
#ifndef PODIUM_WRITE_ARROW_ARROW_VALUES_H
#define PODIUM_WRITE_ARROW_ARROW_VALUES_H

#include "write/grid.h"

typedef struct {
  char format[16];
  int64_t null_count;
  size_t buffer_count;
  void *buffers[3]; /* From the heap. */
} ArrowValues;

/* `values` is zeroed. Its buffers are the caller's to free, also after a failure. */
bool arrow_values_make(const Grid *grid, const GridColumn *column, ArrowValues *values);

#endif
