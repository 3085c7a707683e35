#include "pages/results/bars.h"

#include <math.h>

/* Not a number where the row has no bar. A date or a lot has no size to draw. */
static double bar_value(const Grid *grid, const GridColumn *column, size_t position) {
  Number number = grid_number(grid, column, position);
  return column->format > FORMAT_TIME || number_is_blank(number) ||
                 grid->standings->half_places[position] == 0
             ? NAN
             : number_approximate(number);
}

BarScale bars_measure(const Grid *grid, ContestSpan span) {
  BarScale scale = {0};
  for (const GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++)
    if (column->role == ROLE_CRITERION && column->index == 0) scale.column = column;
  for (size_t at = span.start; scale.column && at < span.top_end; at++) {
    double value = bar_value(grid, scale.column, at);
    scale.low = fmin(scale.low, value);
    scale.high = fmax(scale.high, value);
  }
  if (!isfinite(scale.high - scale.low)) scale.low = scale.high = 0;
  return scale;
}

bool bar_find(const Grid *grid, BarScale scale, size_t position, Bar *bar) {
  double value = bars_are_drawn(scale) ? bar_value(grid, scale.column, position) : NAN;
  if (isnan(value)) return false;
  bar->start = (int)lround((fmin(value, 0) - scale.low) / (scale.high - scale.low) * 1000);
  bar->length = (int)lround(fabs(value) / (scale.high - scale.low) * 1000);
  return true;
}
