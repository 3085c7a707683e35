/* The standings as the columns and rows that every format prints. */
#ifndef PODIUM_WRITE_GRID_H
#define PODIUM_WRITE_GRID_H

#include "write/why.h"

typedef enum {
  ROLE_CONTEST,
  ROLE_PLACE,
  ROLE_ENTRY,
  ROLE_DISPLAY,
  ROLE_CRITERION,
  ROLE_SHOWN,
  ROLE_PRIZE,
  ROLE_AMOUNT,
  ROLE_WAS,
  ROLE_MOVE,
  ROLE_DECIDED_BY,
  ROLE_WHY
} Role;

static inline bool role_counts_places(Role role) {
  return role == ROLE_PLACE || role == ROLE_WAS || role == ROLE_MOVE;
}

typedef struct {
  Role role;
  size_t index; /* Of its PlanKey or its criterion. */
  Text label;   /* Ends in NUL. No two are the same. */
  PrintFormat format;
  int places;
  bool is_fixed;             /* Each of its numbers has just those places. */
  const Score *score;        /* Its values, from ROLE_DISPLAY to ROLE_AMOUNT; otherwise NULL. */
  const bool *is_in_contest; /* For each contest, whether it has this column. NULL where all have. */
} GridColumn;

typedef struct {
  const Standings *standings;
  GridColumn *columns;
  size_t column_count;
  int least_places;
} Grid;

/* `places` is for numbers whose decimals never end; a column that needs more gets more. */
bool grid_make(Grid *grid, Arena *arena, const Standings *standings, bool with_why, int places);

/* The same, under `display`, `hide` and `decimals`. */
bool grid_make_for_people(Grid *grid, Arena *arena, const Standings *standings, bool with_why);

/* The two steps of grid_make. */
bool grid_lay_out(Grid *grid, Arena *arena, const Standings *standings, bool with_why, int places);
bool grid_find_places(Grid *grid);

bool grid_has_role(const Grid *grid, Role role);

static inline bool grid_column_is_in(const GridColumn *column, size_t contest) {
  return !column->is_in_contest || column->is_in_contest[contest];
}

/* A row has the value of the one above in this column where standings_parted_from_above is past this. */
static inline size_t grid_last_parting(const GridColumn *column) {
  return column->role == ROLE_CONTEST     ? PARTED_BY_CONTEST
         : column->role == ROLE_CRITERION ? PARTED_BY_CRITERION + column->index
                                          : STILL_LEVEL;
}

/* The cell's exact number, whatever its format; blank where it has none. */
Number grid_number(const Grid *grid, const GridColumn *column, size_t position);

/* Whether the cell is printed as a number, a time or a date, and so is not users' text. */
static inline bool grid_is_figure(const Grid *grid, const GridColumn *column, size_t position) {
  return !number_is_blank(grid_number(grid, column, position));
}

/* Whether each of its cells is a number, a time, a date or blank. It may look at every row. */
bool grid_holds_numbers(const Grid *grid, const GridColumn *column);

/* The cell as it is printed, with nothing escaped. */
void grid_print(Buffer *out, const Grid *grid, const GridColumn *column, size_t position);

#endif
