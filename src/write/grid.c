#include "write/grid.h"

static bool claim_label(HashTable *labels, Buffer *label, bool *taken) {
  size_t known = labels->count;
  uint32_t id = 0;
  const char *bytes = buffer_string(label);
  if (label->failed ||
      !hash_table_add(labels, &(Cell){.bytes = bytes, .size = (uint32_t)label->size}, 1, &id))
    return false;
  *taken = id < known;
  size_t *uses = hash_table_payload(labels, id);
  ++*uses;
  if (*taken) buffer_format(label, " (%zu)", *uses);
  return true;
}

static bool is_own(Role role) { return role == ROLE_PLACE || role == ROLE_DISPLAY || role >= ROLE_PRIZE; }

/* A label that repeats gets a number, as in "place (2)"; podium's own columns keep theirs. */
static bool make_labels_differ(Grid *grid, Arena *arena) {
  HashTable labels;
  hash_table_init(&labels, sizeof(size_t));
  Buffer label = {0};
  bool ok = true;
  for (int own = 1; own >= 0; own--) {
    for (GridColumn *column = grid->columns; ok && column < grid->columns + grid->column_count; column++) {
      if (is_own(column->role) != own) continue;
      label.size = 0;
      buffer_add(&label, column->label);
      for (bool taken = true; ok && taken;) ok = claim_label(&labels, &label, &taken);
      column->label = (Text){arena_string(arena, label.bytes, label.size), label.size};
    }
  }
  buffer_free(&label);
  hash_table_free(&labels);
  return ok && !arena->failed;
}

static bool find_column_places(const Grid *grid, GridColumn *column) {
  const Standings *standings = grid->standings;
  const Numbers *numbers = &column->score->vector.numbers;
  if (numbers_all_decimal(numbers) && !column->is_fixed) return true;
  uint32_t *entries = memory_array(standings->row_count, sizeof *entries);
  size_t count = 0;
  for (size_t row = 0; entries && row < standings->row_count; row++)
    if (standings_parted_from_above(standings, row) <= grid_last_parting(column))
      entries[count++] = standings_entry(standings, standings_position(standings, row));
  bool ok = entries && places_for_column(numbers, entries, count, standings->tally->context.threads,
                                         column->is_fixed, &column->places);
  memory_free(entries);
  return ok;
}

bool grid_find_places(Grid *grid) {
  for (GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++)
    if (column->score && !find_column_places(grid, column)) return false;
  return true;
}

static GridColumn *add_column(Grid *grid, Role role, size_t index, Text label) {
  grid->columns[grid->column_count] = (GridColumn){role, index, label, .places = grid->least_places};
  return &grid->columns[grid->column_count++];
}

static void add_output(Grid *grid, size_t index) {
  const Standings *standings = grid->standings;
  const Output *output = &standings->plan->outputs[index];
  if (output->block || output->is_entry) return;
  GridColumn *column = add_column(
      grid, index < standings->plan->criterion_count ? ROLE_CRITERION : ROLE_SHOWN, index, output->label);
  column->format = standings->formats[output->node->id];
  column->score = &standings->scores->outputs[index];
}

static void add_shown(Grid *grid) {
  const Standings *standings = grid->standings;
  const Plan *plan = standings->plan;
  for (size_t i = 0, next = 0; i <= plan->show_count; i++) {
    for (; next < standings->spread_column_count && standings->spread_columns[next].spread->shows_before == i;
         next++) {
      const SpreadColumn *spread = &standings->spread_columns[next];
      GridColumn *column = add_column(grid, ROLE_SHOWN, 0, spread->label);
      column->format = standings->formats[spread->spread->node->id];
      column->score = &spread->score;
      column->is_in_contest = spread->is_in_contest;
    }
    if (i < plan->show_count) add_output(grid, plan->criterion_count + i);
  }
}

bool grid_lay_out(Grid *grid, Arena *arena, const Standings *standings, bool with_why, int places) {
  const Plan *plan = standings->plan;
  size_t most = plan->key_count + plan->output_count + standings->spread_column_count + ROLE_WHY;
  *grid = (Grid){standings, arena_array(arena, most, sizeof(GridColumn)), 0, places};
  if (!grid->columns) return false;
  for (size_t k = 0; k < plan->key_count; k++) {
    if (k == plan->contest_key_count) add_column(grid, ROLE_PLACE, 0, text_of("place"));
    add_column(grid, k < plan->contest_key_count ? ROLE_CONTEST : ROLE_ENTRY, k, plan->keys[k].label);
  }
  if (plan->display != NO_INDEX)
    add_column(grid, ROLE_DISPLAY, 0, text_of("display"))->score = &standings->displayed;
  for (size_t i = 0; i < plan->criterion_count; i++) add_output(grid, i);
  add_shown(grid);
  if (plan->prize_count > 0) add_column(grid, ROLE_PRIZE, 0, text_of("prize"))->score = &standings->prizes;
  if (standings->awards.pays)
    add_column(grid, ROLE_AMOUNT, 0, text_of("amount"))->score = &standings->amounts;
  if (standings->earlier_places) add_column(grid, ROLE_WAS, 0, text_of("was"));
  if (standings->earlier_places) add_column(grid, ROLE_MOVE, 0, text_of("move"));
  if (with_why) add_column(grid, ROLE_DECIDED_BY, 0, text_of("decided_by"));
  if (with_why) add_column(grid, ROLE_WHY, 0, text_of("why"));
  return make_labels_differ(grid, arena);
}

bool grid_make(Grid *grid, Arena *arena, const Standings *standings, bool with_why, int places) {
  return grid_lay_out(grid, arena, standings, with_why, places) && grid_find_places(grid);
}

static bool has_fractions(const Grid *grid, const GridColumn *column) {
  for (size_t row = 0; column->score && column->format <= FORMAT_TIME && row < grid->standings->row_count;
       row++) {
    Number number = grid_number(grid, column, standings_position(grid->standings, row));
    if (!number_is_blank(number) && !number_to_whole(number, &(int64_t){0})) return true;
  }
  return false;
}

bool grid_make_for_people(Grid *grid, Arena *arena, const Standings *standings, bool with_why) {
  const Plan *plan = standings->plan;
  if (!grid_lay_out(grid, arena, standings, with_why, PLACES_IN_TABLES)) return false;
  Buffer scratch = {0};
  size_t kept = 0;
  for (size_t c = 0; c < grid->column_count; c++) {
    GridColumn column = grid->columns[c];
    /* A label may have been covered, or given a number. */
    bool is_output = (column.role == ROLE_CRITERION || column.role == ROLE_SHOWN) && !column.is_in_contest;
    Text label = is_output ? standings->tally->plan.outputs[column.index].label : column.label;
    if (column.role == ROLE_ENTRY
            ? plan->display != NO_INDEX
            : column.score && column.role != ROLE_DISPLAY && rules_hide(plan->rules, label, &scratch))
      continue;
    if (column.role == ROLE_DISPLAY) column.label = text_of("name");
    column.is_fixed = rules_state(plan->rules, ONCE_DECIMALS) && has_fractions(grid, &column);
    if (column.is_fixed) column.places = plan->rules->decimals;
    grid->columns[kept++] = column;
  }
  grid->column_count = kept;
  bool ok = !scratch.failed && grid_find_places(grid);
  buffer_free(&scratch);
  return ok;
}

static uint32_t earlier_half_place(const Standings *standings, size_t position) {
  uint32_t halves = standings->earlier_places[standings_entry(standings, position)];
  return halves == EARLIER_ABSENT || halves == EARLIER_CUT_OFF ? 0 : halves;
}

static Number places_gained(const Standings *standings, size_t position) {
  int64_t before = earlier_half_place(standings, position);
  int64_t now = standings->half_places[position];
  if (before == 0 || now == 0) return number_blank();
  return (before - now) % 2 == 0 ? number_whole((before - now) / 2) : number_decimal((before - now) * 5, 1);
}

Number grid_number(const Grid *grid, const GridColumn *column, size_t position) {
  const Standings *standings = grid->standings;
  if (column->role == ROLE_PLACE) return standings_place(standings, position);
  if (column->role == ROLE_WAS) return place_of_halves(earlier_half_place(standings, position));
  if (column->role == ROLE_MOVE) return places_gained(standings, position);
  return column->score ? numbers_get(&column->score->vector.numbers, standings_entry(standings, position))
                       : number_blank();
}

void grid_print(Buffer *out, const Grid *grid, const GridColumn *column, size_t position) {
  const Standings *standings = grid->standings;
  const Entries *entries = &standings->scores->entries;
  uint32_t entry = standings_entry(standings, position);
  switch (column->role) {
  case ROLE_CONTEST:
    buffer_add(out, cell_text(entries->keys[column->index][entries_contest(entries, entry)]));
    break;
  case ROLE_PLACE:
  case ROLE_WAS:
  case ROLE_MOVE: number_print(out, grid_number(grid, column, position), 0); break;
  case ROLE_ENTRY: buffer_add(out, cell_text(entries->keys[column->index][entry])); break;
  case ROLE_DECIDED_BY: decider_print(out, standings, position); break;
  case ROLE_WHY: why_print(out, standings, position, grid->least_places); break;
  default:
    if (column->is_fixed && grid_is_figure(grid, column, position))
      value_print_fixed(out, grid_number(grid, column, position), column->format, column->places);
    else
      score_print(out, (ScoreOf){column->score, entry}, column->format, column->places);
    break;
  }
}

bool grid_holds_numbers(const Grid *grid, const GridColumn *column) {
  const Standings *standings = grid->standings;
  const Score *score = column->score;
  if (column->format == FORMAT_HEX) return false;
  if (!score) return role_counts_places(column->role);
  if (score->list || column->role == ROLE_PRIZE) return false;
  for (size_t row = 0; score->vector.cells && row < standings->row_count; row++) {
    size_t position = standings_position(standings, row);
    if (!grid_is_figure(grid, column, position) &&
        !score_blank_at(score, standings_entry(standings, position)))
      return false;
  }
  return true;
}

bool grid_has_role(const Grid *grid, Role role) {
  for (size_t c = 0; c < grid->column_count; c++)
    if (grid->columns[c].role == role) return true;
  return false;
}
