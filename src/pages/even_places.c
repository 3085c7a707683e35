#include "pages/even_places.h"

enum { PLACES_KEPT_WHOLE = 3 };

/* The fewest that show all of it, or one more than are kept whole. */
static int places_needed(Arena *arena, Number number) {
  int places = 0;
  for (Number rounded; places <= PLACES_KEPT_WHOLE; places++) {
    arena_reset(arena);
    (void)number_round(arena, number, places, ROUND_DOWN, &rounded);
    if (number_is_blank(rounded) || number_compare(rounded, number) == 0) break;
  }
  return places;
}

/* A cell that `show` takes from the sheet may be a code, such as project 1.10, and stays as it was typed. */
static bool may_be_evened(const GridColumn *column) {
  return column->score && !column->score->list && !column->is_fixed && column->format <= FORMAT_TIME &&
         !(column->role == ROLE_SHOWN && column->score->vector.cells);
}

static int larger(int a, int b) { return a > b ? a : b; }

/* A small number gets its three digits where all are small, and its first at least where others are not. */
static void even_column(const Grid *grid, GridColumn *column, Arena *arena) {
  enum { FURTHER_DIGITS = 2 };
  int needed = 0;
  int for_largest = INT32_MAX;
  int for_smallest = 0;
  for (size_t row = 0; row < grid->standings->row_count; row++) {
    Number number = grid_number(grid, column, standings_position(grid->standings, row));
    if (number_is_blank(number) || number_sign(number) == 0) continue;
    if (needed <= PLACES_KEPT_WHOLE) needed = larger(needed, places_needed(arena, number));
    int places = value_places(number, PLACES_IN_TABLES);
    for_largest = places < for_largest ? places : for_largest;
    for_smallest = larger(for_smallest, places - FURTHER_DIGITS);
  }
  if (needed == 0 || for_smallest > for_largest + FURTHER_DIGITS) return;
  column->is_fixed = true;
  column->places = needed > PLACES_KEPT_WHOLE ? larger(for_largest, for_smallest) : needed;
  if (column->role == ROLE_AMOUNT) column->places = larger(column->places, PLACES_IN_TABLES);
}

bool grid_even_places(Grid *grid) {
  Arena arena = {0};
  for (GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++)
    if (may_be_evened(column)) even_column(grid, column, &arena);
  bool ok = !arena.failed && grid_find_places(grid);
  arena_free(&arena);
  return ok;
}
