#include "api/objects.h"
#include "number/fixed.h"
#include "write/arrow/arrow_out.h"

void podium_standings_free(podium_standings *standings) {
  if (!standings) return;
  standings_free(&standings->standings);
  tally_free(&standings->tally);
  pthread_mutex_destroy(&standings->grid_lock);
  memory_free(standings);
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

podium_role podium_standings_role(const podium_standings *standings, size_t column) {
  static const podium_role ROLES[] = {
      [ROLE_CONTEST] = PODIUM_ROLE_CONTEST, [ROLE_PLACE] = PODIUM_ROLE_PLACE,
      [ROLE_ENTRY] = PODIUM_ROLE_ENTRY,     [ROLE_CRITERION] = PODIUM_ROLE_CRITERION,
      [ROLE_SHOWN] = PODIUM_ROLE_SHOWN,     [ROLE_DECIDED_BY] = PODIUM_ROLE_DECIDED_BY,
      [ROLE_WHY] = PODIUM_ROLE_WHY,         [ROLE_DISPLAY] = PODIUM_ROLE_DISPLAY,
      [ROLE_PRIZE] = PODIUM_ROLE_PRIZE,     [ROLE_AMOUNT] = PODIUM_ROLE_AMOUNT,
      [ROLE_WAS] = PODIUM_ROLE_WAS,         [ROLE_MOVE] = PODIUM_ROLE_MOVE};
  return column < standings->grid.column_count ? ROLES[standings->grid.columns[column].role]
                                               : PODIUM_ROLE_NONE;
}

podium_type podium_standings_type(const podium_standings *standings, size_t column) {
  static const podium_type TYPES[] = {[FORMAT_PLAIN] = PODIUM_TYPE_NUMBER,
                                      [FORMAT_TIME] = PODIUM_TYPE_TIME,
                                      [FORMAT_DATE] = PODIUM_TYPE_DATE};
  const Grid *grid = &standings->grid;
  return column < grid->column_count && grid_holds_numbers(grid, &grid->columns[column])
             ? TYPES[grid->columns[column].format]
             : PODIUM_TYPE_TEXT;
}

static bool has_cell(const podium_standings *standings, size_t row, size_t column) {
  return row < standings->standings.row_count && column < standings->grid.column_count;
}

bool podium_standings_number(const podium_standings *standings, size_t row, size_t column,
                             podium_number *number) {
  const Grid *grid = &standings->grid;
  *number = (podium_number){0};
  if (!has_cell(standings, row, column) || grid->columns[column].format == FORMAT_HEX) return false;
  Number exact = grid_number(grid, &grid->columns[column], standings_position(grid->standings, row));
  if (number_is_blank(exact)) return false;
  number_to_fraction(exact, &number->numerator, &number->denominator);
  number->approximate = number_nearest_double(exact);
  return true;
}

bool podium_standings_text(const podium_standings *standings, size_t row, size_t column, podium_form form,
                           podium_text *text, podium_error *error) {
  const Grid *grid = &standings->grid;
  if (!has_cell(standings, row, column))
    return error_refuse(error, "the standings have no cell in row %zu, column %zu; both count from 0", row,
                        column);
  size_t position = standings_position(grid->standings, row);
  Buffer cell = {.bytes = text->bytes, .capacity = text->capacity};
  if (!find_places(standings))
    buffer_fail(&cell);
  else if (form == PODIUM_EXACT && grid_is_figure(grid, &grid->columns[column], position))
    number_print_exact(&cell, grid_number(grid, &grid->columns[column], position));
  else
    grid_print(&cell, grid, &grid->columns[column], position);
  (void)buffer_string(&cell);
  *text = (podium_text){cell.bytes, cell.size, cell.capacity};
  return !cell.failed || error_no_memory(error);
}

void podium_text_free(podium_text *text) {
  memory_free(text->bytes);
  *text = (podium_text){0};
}

char *podium_standings_cell(const podium_standings *standings, size_t row, size_t column, podium_form form,
                            podium_error *error) {
  podium_text text = {0};
  (void)podium_standings_text(standings, row, column, form, &text, error);
  return text.bytes;
}

bool podium_standings_arrow(const podium_standings *standings, bool with_why, ArrowArrayStream *out,
                            podium_error *error) {
  *out = (ArrowArrayStream){0};
  return (find_places(standings) && arrow_out_make(&standings->grid, with_why, out)) ||
         error_no_memory(error);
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
