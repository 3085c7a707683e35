/* The standings as JSON and as JSON Lines. A time is its seconds; a date, a lot and a countback are the text
 * that CSV has. */
#include "write/json/members.h"
#include "write/writer.h"

static void add_value(Json *json, const char *key, const Grid *grid, const GridColumn *column,
                      size_t position) {
  Number number = grid_number(grid, column, position);
  if (!number_is_blank(number) && column->format <= FORMAT_TIME) {
    json_number(json, key, number, column->places);
    return;
  }
  grid_print(&json->draft, grid, column, position);
  json_draft(json, key);
}

/* The object of the columns whose roles lie between these two. */
static void add_columns(Json *json, const char *key, const Grid *grid, Role first, Role last,
                        size_t position) {
  json_object(json, key);
  for (const GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++) {
    if (column->role < first || column->role > last) continue;
    json_label(json, column->label);
    add_value(json, NULL, grid, column, position);
  }
  json_end_object(json);
}

static void print_lines(const void *context, size_t from, size_t to, Buffer *out) {
  const Grid *grid = context;
  Json json = {.out = *out};
  for (size_t row = from; row < to; row++) {
    add_columns(&json, NULL, grid, ROLE_CONTEST, ROLE_WHY, standings_position(grid->standings, row));
    json_end_document(&json);
  }
  *out = json.out;
  buffer_free(&json.draft);
}

bool write_json_lines(const Standings *standings, const Destination *destination) {
  Arena arena = {0};
  Grid grid;
  bool ok = grid_make(&grid, &arena, standings, destination->why, PLACES_IN_FILES) &&
            destination_send_rows(destination, standings, print_lines, &grid);
  arena_free(&arena);
  return ok;
}

static void add_standing(Json *json, const Grid *grid, size_t position) {
  json_object(json, NULL);
  add_value(json, "place", grid, &(GridColumn){.role = ROLE_PLACE}, position);
  add_columns(json, "entry", grid, ROLE_ENTRY, ROLE_ENTRY, position);
  add_columns(json, "values", grid, ROLE_CRITERION, ROLE_SHOWN, position);
  json_object(json, "exact");
  for (const GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++) {
    if (column->role != ROLE_CRITERION && column->role != ROLE_SHOWN) continue;
    json_label(json, column->label);
    json_exact(json, NULL, grid_number(grid, column, position));
  }
  json_end_object(json);
  add_value(json, "decided_by", grid, &(GridColumn){.role = ROLE_DECIDED_BY}, position);
  add_value(json, "why", grid, &(GridColumn){.role = ROLE_WHY}, position);
  json_end_object(json);
}

static bool send_contest(Json *json, const Grid *grid, size_t contest, const Destination *destination) {
  const Standings *standings = grid->standings;
  ContestSpan span = standings->ranking.contests[contest];
  json_break(json, 4);
  json_object(json, NULL);
  /* These labels are the grid's, which no other column repeats, and not the plan's. */
  json_object(json, "contest");
  for (size_t k = 0; k < standings->plan->contest_key_count; k++) {
    json_label(json, grid->columns[k].label);
    json_text(json, NULL, cell_text(standings->scores->entries.keys[k][contest]));
  }
  json_end_object(json);
  json_array(json, "standings");
  for (size_t at = span.start; at < span.top_end; at++) {
    json_break(json, 6);
    add_standing(json, grid, at);
    if (!destination_send_some(destination, &json->out)) return false;
  }
  json_break(json, 4);
  json_end_array(json);
  json_end_object(json);
  return true;
}

bool write_json(const Standings *standings, const Destination *destination) {
  Arena arena = {0};
  Json json = {0};
  Grid grid;
  bool ok = grid_make(&grid, &arena, standings, false, PLACES_IN_FILES);
  json_begin_report(&json, standings);
  json_section(&json, "contests");
  for (size_t contest = 0; ok && contest < standings->scores->entries.contest_count; contest++)
    ok = send_contest(&json, &grid, contest, destination);
  json_end_section(&json);
  json_end_report(&json, &standings->tally->diagnostics);
  ok = ok && destination_send(destination, &json.out);
  json_free(&json);
  arena_free(&arena);
  return ok;
}
