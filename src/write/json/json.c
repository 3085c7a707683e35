/* JSON and JSON Lines. A time is its seconds; a date, a lot and a countback are the text that CSV has. */
#include "write/json/json_text.h"
#include "write/writer.h"

static void add_value(const Grid *grid, const GridColumn *column, size_t position, Buffer *scratch,
                      Buffer *out) {
  Number number = grid_number(grid, column, position);
  if (!number_is_blank(number) && column->format <= FORMAT_TIME) {
    number_print(out, number, column->places);
    return;
  }
  grid_print(scratch, grid, column, position);
  json_add_taken(out, scratch);
}

static void add_key(Buffer *out, const GridColumn *column, bool *is_first) {
  if (!*is_first) buffer_add_string(out, ", ");
  *is_first = false;
  json_add_string(out, column->label);
  buffer_add_string(out, ": ");
}

/* The object of the columns that have these roles. */
static void add_object(const Grid *grid, Role from, Role to, size_t position, Buffer *scratch, Buffer *out) {
  bool is_first = true;
  buffer_add_byte(out, '{');
  for (const GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++) {
    if (column->role < from || column->role > to) continue;
    add_key(out, column, &is_first);
    add_value(grid, column, position, scratch, out);
  }
  buffer_add_byte(out, '}');
}

static void print_lines(const void *context, size_t from, size_t to, Buffer *out) {
  const Grid *grid = context;
  Buffer scratch = {0};
  for (size_t row = from; row < to; row++) {
    add_object(grid, ROLE_CONTEST, ROLE_WHY, standings_position(grid->standings, row), &scratch, out);
    buffer_add_byte(out, '\n');
  }
  buffer_free(&scratch);
}

bool write_json_lines(const Standings *standings, const Destination *destination) {
  Arena arena = {0};
  Grid grid;
  bool ok = grid_make(&grid, &arena, standings, destination->why, PLACES_IN_FILES) &&
            destination_send_rows(destination, standings, print_lines, &grid);
  arena_free(&arena);
  return ok;
}

static void add_exact(const Grid *grid, size_t position, Buffer *scratch, Buffer *out) {
  bool is_first = true;
  buffer_add_byte(out, '{');
  for (const GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++) {
    if (column->role != ROLE_CRITERION && column->role != ROLE_SHOWN) continue;
    add_key(out, column, &is_first);
    number_print_exact(scratch, grid_number(grid, column, position));
    json_add_taken(out, scratch);
  }
  buffer_add_byte(out, '}');
}

static void add_standing(const Grid *grid, size_t position, Buffer *scratch, Buffer *out) {
  buffer_add_string(out, "\n      {\"place\": ");
  add_value(grid, &(GridColumn){.role = ROLE_PLACE}, position, scratch, out);
  buffer_add_string(out, ", \"entry\": ");
  add_object(grid, ROLE_ENTRY, ROLE_ENTRY, position, scratch, out);
  buffer_add_string(out, ", \"values\": ");
  add_object(grid, ROLE_CRITERION, ROLE_SHOWN, position, scratch, out);
  buffer_add_string(out, ", \"exact\": ");
  add_exact(grid, position, scratch, out);
  buffer_add_string(out, ", \"decided_by\": ");
  add_value(grid, &(GridColumn){.role = ROLE_DECIDED_BY}, position, scratch, out);
  buffer_add_string(out, ", \"why\": ");
  add_value(grid, &(GridColumn){.role = ROLE_WHY}, position, scratch, out);
  buffer_add_byte(out, '}');
}

static bool send_contest(const Grid *grid, const Destination *destination, size_t contest, Buffer *scratch,
                         Buffer *out) {
  const Standings *standings = grid->standings;
  ContestSpan span = standings->ranking.contests[contest];
  bool is_first = true;
  buffer_format(out, "%s\n    {\"contest\": {", contest > 0 ? "," : "");
  for (size_t k = 0; k < standings->plan->contest_key_count; k++) {
    add_key(out, &grid->columns[k], &is_first);
    json_add_string(out, cell_text(standings->scores->entries.keys[k][contest]));
  }
  buffer_add_string(out, "}, \"standings\": [");
  for (size_t at = span.start; at < span.top_end; at++) {
    if (at > span.start) buffer_add_byte(out, ',');
    add_standing(grid, at, scratch, out);
    if (!destination_send_some(destination, out)) return false;
  }
  buffer_add_string(out, "\n    ]}");
  return true;
}

bool write_json(const Standings *standings, const Destination *destination) {
  Arena arena = {0};
  Buffer out = {0};
  Buffer scratch = {0};
  Grid grid;
  bool ok = grid_make(&grid, &arena, standings, false, PLACES_IN_FILES);
  buffer_add_string(&out, "{\n  \"title\": ");
  buffer_add(&scratch, standings->plan->rules->title);
  json_add_taken(&out, &scratch);
  buffer_add_string(&out, ",\n  \"contests\": [");
  for (size_t contest = 0; ok && contest < standings->scores->entries.contest_count; contest++)
    ok = send_contest(&grid, destination, contest, &scratch, &out);
  buffer_add_string(&out, "\n  ],\n  \"warnings\": ");
  json_add_warnings(&out, &standings->tally->diagnostics);
  buffer_add_string(&out, "\n}\n");
  ok = ok && destination_send(destination, &out);
  buffer_free(&out);
  buffer_free(&scratch);
  arena_free(&arena);
  return ok;
}
