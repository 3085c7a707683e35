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

static void add_prize_name(Json *json, const Standings *standings, const Award *award, uint32_t field) {
  json_text(json, "name", award->prize->name);
  award_print_group(award, standings->scores, field, &json->draft);
  json_draft(json, "group");
}

static void add_amount(Json *json, const Award *award, uint32_t entry) {
  Number amount = award->amounts ? award->amounts[entry] : number_blank();
  json_number(json, "amount", amount, PLACES_IN_FILES);
  json_exact(json, "exact", amount);
}

static void add_prizes(Json *json, const Standings *standings, uint32_t entry) {
  const Awards *awards = &standings->awards;
  json_array(json, "prizes");
  for (size_t i = awards->first_won[entry]; i < awards->count; i++) {
    if (awards->items[i].verdicts[entry] != VERDICT_WON) continue;
    json_object(json, NULL);
    add_prize_name(json, standings, &awards->items[i], awards->items[i].field_of[entry]);
    add_amount(json, &awards->items[i], entry);
    json_end_object(json);
  }
  json_end_array(json);
  if (awards->pays) json_number(json, "amount", awards->paid[entry], PLACES_IN_FILES);
}

static void add_winners(Json *json, const Standings *standings, const Award *award, uint32_t field) {
  json_array(json, "winners");
  for (size_t at = award->starts[field]; at < award->starts[field + 1]; at++) {
    uint32_t entry = award->contenders[at];
    if (award->verdicts[entry] != VERDICT_WON) continue;
    json_object(json, NULL);
    json_entry(json, "entry", standings, entry);
    add_amount(json, award, entry);
    json_end_object(json);
  }
  json_end_array(json);
}

/* `fields` has the next field of each prize, as the contests are gone through in order. */
static void add_contest_prizes(Json *json, const Standings *standings, size_t contest, uint32_t *fields) {
  json_array(json, "prizes");
  for (size_t i = 0; i < standings->awards.count; i++) {
    const Award *award = &standings->awards.items[i];
    for (; fields[i] < award->field_count &&
           entries_contest(&standings->scores->entries, award->namers[fields[i]]) == contest;
         fields[i]++) {
      json_break(json, 6);
      json_object(json, NULL);
      add_prize_name(json, standings, award, fields[i]);
      add_winners(json, standings, award, fields[i]);
      json_end_object(json);
    }
  }
  json_break(json, 4);
  json_end_array(json);
}

static void add_standing(Json *json, const Grid *grid, size_t position) {
  json_object(json, NULL);
  add_value(json, "place", grid, &(GridColumn){.role = ROLE_PLACE}, position);
  add_columns(json, "entry", grid, ROLE_ENTRY, ROLE_ENTRY, position);
  const Standings *standings = grid->standings;
  uint32_t entry = standings_entry(standings, position);
  if (standings->plan->display != NO_INDEX)
    json_text(json, "display", cell_text(standings->displayed.vector.cells[entry]));
  add_columns(json, "values", grid, ROLE_CRITERION, ROLE_SHOWN, position);
  json_object(json, "exact");
  for (const GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++) {
    if (column->role != ROLE_CRITERION && column->role != ROLE_SHOWN) continue;
    json_label(json, column->label);
    json_exact(json, NULL, grid_number(grid, column, position));
  }
  json_end_object(json);
  if (standings->awards.count > 0) add_prizes(json, standings, entry);
  if (standings->earlier_places) {
    add_value(json, "was", grid, &(GridColumn){.role = ROLE_WAS}, position);
    add_value(json, "move", grid, &(GridColumn){.role = ROLE_MOVE}, position);
  }
  add_value(json, "decided_by", grid, &(GridColumn){.role = ROLE_DECIDED_BY}, position);
  add_value(json, "why", grid, &(GridColumn){.role = ROLE_WHY}, position);
  json_end_object(json);
}

static bool send_contest(Json *json, const Grid *grid, size_t contest, uint32_t *fields,
                         const Destination *destination) {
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
  if (standings->awards.count > 0) add_contest_prizes(json, standings, contest, fields);
  json_end_object(json);
  return true;
}

bool write_json(const Standings *standings, const Destination *destination) {
  Arena arena = {0};
  Json json = {0};
  Grid grid;
  uint32_t *fields = arena_zeroed(&arena, standings->awards.count, sizeof *fields);
  bool ok = fields && grid_make(&grid, &arena, standings, false, PLACES_IN_FILES);
  json_begin_report(&json, standings);
  json_section(&json, "contests");
  for (size_t contest = 0; ok && contest < standings->scores->entries.contest_count; contest++)
    ok = send_contest(&json, &grid, contest, fields, destination);
  json_end_section(&json);
  json_end_report(&json, &standings->tally->diagnostics);
  ok = ok && destination_send(destination, &json.out);
  json_free(&json);
  arena_free(&arena);
  return ok;
}
