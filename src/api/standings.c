#include "api/objects.h"

#include <stdlib.h>

void podium_standings_free(podium_standings *standings) {
  if (!standings) return;
  standings_free(&standings->standings);
  tally_free(&standings->tally);
  pthread_mutex_destroy(&standings->grid_lock);
  free(standings);
}

size_t podium_standings_row_count(const podium_standings *standings) {
  return standings->standings.row_count;
}

size_t podium_standings_column_count(const podium_standings *standings) {
  return standings->grid.column_count;
}

const char *podium_standings_label(const podium_standings *standings, size_t column) {
  return column < standings->grid.column_count ? standings->grid.columns[column].label.bytes : NULL;
}

/* That takes a sort of some columns, which a caller who only writes the standings should not pay for twice.
 */
static bool find_places(const podium_standings *standings) {
  podium_standings *shared = (podium_standings *)standings;
  pthread_mutex_lock(&shared->grid_lock);
  if (!shared->grid_has_places) shared->grid_has_places = grid_find_places(&shared->grid);
  bool ok = shared->grid_has_places;
  pthread_mutex_unlock(&shared->grid_lock);
  return ok;
}

char *podium_standings_cell(const podium_standings *standings, size_t row, size_t column, podium_form form,
                            podium_error *error) {
  const Grid *grid = &standings->grid;
  if (row >= standings->standings.row_count || column >= grid->column_count) {
    (void)error_refuse(error, "the standings have no cell in row %zu, column %zu; both count from 0", row,
                       column);
    return NULL;
  }
  size_t position = standings_position(grid->standings, row);
  Buffer cell = {0};
  if (!find_places(standings))
    buffer_fail(&cell);
  else if (form == PODIUM_EXACT && grid_is_figure(grid, &grid->columns[column], position))
    number_print_exact(&cell, grid_number(grid, &grid->columns[column], position));
  else
    grid_print(&cell, grid, &grid->columns[column], position);
  (void)buffer_string(&cell);
  if (cell.failed) (void)error_no_memory(error);
  return cell.bytes;
}

const char *podium_standings_warning(const podium_standings *standings, size_t index) {
  return index < standings->tally.diagnostics.warning_count ? standings->warnings[index] : NULL;
}

const char *podium_standings_warning_code(const podium_standings *standings, size_t index) {
  return index < standings->tally.diagnostics.warning_count
             ? standings->tally.diagnostics.warnings[index].code
             : NULL;
}

const podium_diagnostic *podium_standings_diagnostic(const podium_standings *standings, size_t index) {
  return diagnostic_list_at(&standings->diagnostics, index);
}
