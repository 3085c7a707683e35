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

static bool is_fixed(Role role) { return role == ROLE_PLACE || role >= ROLE_DECIDED_BY; }

/* A label that repeats gets a number, as in "place (2)"; podium's own columns keep theirs. */
static bool make_labels_differ(Grid *grid, Arena *arena) {
  HashTable labels;
  hash_table_init(&labels, sizeof(size_t));
  Buffer label = {0};
  bool ok = true;
  for (int fixed = 1; fixed >= 0; fixed--) {
    for (GridColumn *column = grid->columns; ok && column < grid->columns + grid->column_count; column++) {
      if (is_fixed(column->role) != fixed) continue;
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
  const Numbers *numbers = &standings->scores->outputs[column->index].vector.numbers;
  if (numbers_all_decimal(numbers)) return true;
  uint32_t *entries = memory_array(standings->row_count, sizeof *entries);
  size_t count = 0;
  for (size_t row = 0; entries && row < standings->row_count; row++)
    if (standings_parted_from_above(standings, row) <= grid_last_parting(column))
      entries[count++] = standings_entry(standings, standings_position(standings, row));
  bool ok = entries && places_for_column(numbers, entries, count, standings->tally->context.threads,
                                         grid->least_places, &column->places);
  memory_free(entries);
  return ok;
}

bool grid_find_places(Grid *grid) {
  for (GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++)
    if ((column->role == ROLE_CRITERION || column->role == ROLE_SHOWN) && !find_column_places(grid, column))
      return false;
  return true;
}

static void add_column(Grid *grid, Role role, size_t index, Text label) {
  const Standings *standings = grid->standings;
  PrintFormat format = role == ROLE_CRITERION || role == ROLE_SHOWN
                           ? standings->formats[standings->plan->outputs[index].node->id]
                           : FORMAT_PLAIN;
  grid->columns[grid->column_count++] = (GridColumn){role, index, label, format, grid->least_places};
}

bool grid_lay_out(Grid *grid, Arena *arena, const Standings *standings, bool with_why, int places) {
  const Plan *plan = standings->plan;
  *grid = (Grid){standings, arena_array(arena, plan->key_count + plan->output_count + 3, sizeof(GridColumn)),
                 0, places};
  if (!grid->columns) return false;
  for (size_t k = 0; k < plan->key_count; k++) {
    if (k == plan->contest_key_count) add_column(grid, ROLE_PLACE, 0, text_of("place"));
    add_column(grid, k < plan->contest_key_count ? ROLE_CONTEST : ROLE_ENTRY, k, plan->keys[k].label);
  }
  for (size_t i = 0; i < plan->criterion_count + plan->show_count; i++)
    if (!plan->outputs[i].block && !plan->outputs[i].is_entry)
      add_column(grid, i < plan->criterion_count ? ROLE_CRITERION : ROLE_SHOWN, i, plan->outputs[i].label);
  if (with_why) add_column(grid, ROLE_DECIDED_BY, 0, text_of("decided_by"));
  if (with_why) add_column(grid, ROLE_WHY, 0, text_of("why"));
  return make_labels_differ(grid, arena);
}

bool grid_make(Grid *grid, Arena *arena, const Standings *standings, bool with_why, int places) {
  return grid_lay_out(grid, arena, standings, with_why, places) && grid_find_places(grid);
}

Number grid_number(const Grid *grid, const GridColumn *column, size_t position) {
  const Standings *standings = grid->standings;
  if (column->role == ROLE_PLACE) return standings_place(standings, position);
  if (column->role != ROLE_CRITERION && column->role != ROLE_SHOWN) return number_blank();
  return numbers_get(&standings->scores->outputs[column->index].vector.numbers,
                     standings_entry(standings, position));
}

void grid_print(Buffer *out, const Grid *grid, const GridColumn *column, size_t position) {
  const Standings *standings = grid->standings;
  const Entries *entries = &standings->scores->entries;
  uint32_t entry = standings_entry(standings, position);
  switch (column->role) {
  case ROLE_CONTEST:
    buffer_add(out, cell_text(entries->keys[column->index][entries_contest(entries, entry)]));
    break;
  case ROLE_PLACE: number_print(out, standings_place(standings, position), 0); break;
  case ROLE_ENTRY: buffer_add(out, cell_text(entries->keys[column->index][entry])); break;
  case ROLE_DECIDED_BY: decider_print(out, standings, position); break;
  case ROLE_WHY: why_print(out, standings, position, grid->least_places); break;
  default:
    score_print(out, (ScoreOf){&standings->scores->outputs[column->index], entry}, column->format,
                column->places);
    break;
  }
}
