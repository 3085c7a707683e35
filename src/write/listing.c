#include "write/listing.h"

enum { LOT_DIGITS_SHOWN = 12, LONGEST_TYPED_FIGURE = 24 };

/* As `show` prints a cell such as 8.50 or 1:02.35, which the rules never read as a number. */
static bool looks_like_figure(Text text) {
  for (size_t i = 0; i < text.size; i++)
    if (!ascii_is_digit(text.bytes[i]) && text.bytes[i] != '.' && text.bytes[i] != ':' &&
        (i > 0 || text.bytes[i] != '-'))
      return false;
  return text.size > 0 && text.size <= LONGEST_TYPED_FIGURE && ascii_is_digit(text.bytes[text.size - 1]);
}

static bool holds_values(const GridColumn *column) {
  return column->score && column->role != ROLE_DISPLAY && column->role != ROLE_PRIZE;
}

static CellStyle style_of(const Grid *grid, const GridColumn *column, size_t position) {
  if (role_counts_places(column->role)) return STYLE_FIGURE;
  if (!holds_values(column)) return STYLE_PLAIN;
  const Score *score = column->score;
  if (score->list) return STYLE_SERIES;
  if (position == NO_INDEX) return STYLE_PLAIN;
  return grid_is_figure(grid, column, position) ||
                 looks_like_figure(
                     cell_text(vector_cell(&score->vector, standings_entry(grid->standings, position))))
             ? STYLE_FIGURE
             : STYLE_PLAIN;
}

static DocumentCell make_heading(const Grid *grid, const GridColumn *column) {
  const Standings *standings = grid->standings;
  CellStyle style = style_of(grid, column, NO_INDEX);
  for (size_t row = 0; holds_values(column) && style == STYLE_PLAIN && row < standings->row_count; row++)
    style = style_of(grid, column, standings_position(standings, row));
  return (DocumentCell){column->label, style};
}

void listing_narrow(Listing *listing, size_t contest) {
  const Grid *grid = &listing->grid;
  size_t end = grid->column_count - listing->with_why;
  listing->count = 0;
  for (size_t c = grid->standings->plan->contest_key_count; c < end; c++) {
    const GridColumn *column = &grid->columns[c];
    if (contest != NO_INDEX && !grid_column_is_in(column, contest)) continue;
    listing->columns[listing->count] = *column;
    listing->headings[listing->count++] = listing->all_headings[c];
  }
  listing->headings[listing->count++] = (DocumentCell){text_of(listing->with_why ? "why" : ""), STYLE_NOTE};
}

static bool lay_out(Listing *listing, const Standings *standings, bool with_why) {
  const Plan *plan = standings->plan;
  Grid *grid = &listing->grid;
  Arena *arena = &listing->arena;
  listing->naming_count = 1 + (plan->display != NO_INDEX ? 1 : plan->key_count - plan->contest_key_count);
  listing->with_why = with_why;
  if (!grid_make_for_people(grid, arena, standings, with_why)) return false;
  listing->columns = arena_array(arena, grid->column_count, sizeof(GridColumn));
  listing->all_headings = arena_array(arena, grid->column_count, sizeof(DocumentCell));
  listing->headings = arena_array(arena, grid->column_count + 1, sizeof(DocumentCell));
  listing->cells = arena_array(arena, grid->column_count + 1, sizeof(DocumentCell));
  listing->hides_values = arena_array(arena, plan->criterion_count, sizeof(bool));
  if (arena->failed) return false;
  for (size_t c = 0; c < grid->column_count; c++)
    listing->all_headings[c] = make_heading(grid, &grid->columns[c]);
  for (size_t i = 0; i < plan->criterion_count; i++)
    listing->hides_values[i] =
        rules_hide(plan->rules, standings->tally->plan.outputs[i].label, &listing->text);
  listing_narrow(listing, NO_INDEX);
  return true;
}

bool listing_make(Listing *listing, const Standings *standings, bool with_why) {
  *listing = (Listing){0};
  return lay_out(listing, standings, with_why);
}

bool listing_make_public(Listing *listing, const Standings *standings, bool with_why) {
  *listing = (Listing){0};
  PublicView *view = arena_array(&listing->arena, 1, sizeof *view);
  if (!view || !public_view_make(view, &listing->arena, standings) ||
      !lay_out(listing, &view->standings, with_why))
    return false;
  listing->public_view = view;
  /* Several columns may be headed "score", so a note must use the heading with its number. */
  for (size_t c = 0; c + 1 < listing->count; c++)
    if (listing->columns[c].role == ROLE_CRITERION)
      view->plan.outputs[listing->columns[c].index].label = listing->columns[c].label;
  return true;
}

void listing_free(Listing *listing) {
  arena_free(&listing->arena);
  buffer_free(&listing->text);
}

static bool has_note(const Listing *listing, size_t position) {
  const Standings *standings = listing->grid.standings;
  uint32_t criterion = ranking_decider(&standings->ranking, position);
  return standings->half_places[position] == 0 ||
         (criterion != NO_INDEX && (criterion > 0 || listing->with_why));
}

bool listing_has_notes(const Listing *listing, size_t contest) {
  ContestSpan span = listing->grid.standings->ranking.contests[contest];
  for (size_t at = span.start; at < span.top_end; at++)
    if (has_note(listing, at)) return true;
  return listing->with_why;
}

static void print_why_unplaced(Buffer *out, const Listing *listing, size_t position) {
  const Standings *standings = listing->grid.standings;
  uint32_t entry = standings_entry(standings, position);
  if (listing->public_view && ranking_standing(&standings->ranking, entry) == UNPLACED_EXCLUDED)
    buffer_add(out, public_view_exclusion(listing->public_view, entry));
  else
    why_print_place(out, standings, position, PLACES_IN_TABLES);
}

static bool is_last_printed(const Standings *standings, size_t position) {
  uint32_t contest = entries_contest(&standings->scores->entries, standings_entry(standings, position));
  return position + 1 == standings->ranking.contests[contest].top_end;
}

static void print_why_ahead(Buffer *out, const Listing *listing, size_t position) {
  const Standings *standings = listing->grid.standings;
  uint32_t criterion = ranking_decider(&standings->ranking, position);
  bool hides_next = listing->public_view && is_last_printed(standings, position);
  bool hides_values = hides_next || listing->hides_values[criterion] ||
                      (listing->public_view && listing->public_view->hides_values[criterion]);
  if (listing->with_why && !hides_values) {
    why_print_place(out, standings, position, PLACES_IN_TABLES);
    return;
  }
  buffer_add_string(out, "ahead ");
  /* Without the name, the last of a joint place would seem to be ahead of those who share it. */
  if (listing->with_why || standings_is_shared(standings, position)) {
    buffer_add_string(out, hides_next ? "of the next entry" : "of ");
    if (!hides_next) standings_print_name(standings, standings_entry(standings, position + 1), out);
    buffer_add_byte(out, ' ');
  }
  buffer_add_string(out, "on ");
  criterion_print(out, standings->plan, criterion);
  const Output *output = &standings->plan->outputs[criterion];
  if (hides_values || output->is_entry || standings->formats[output->node->id] == FORMAT_HEX) return;
  ScoreOf ahead;
  ScoreOf behind;
  ranking_parted_scores(&standings->ranking, position, &ahead, &behind);
  buffer_add_string(out, ": ");
  contrast_print(out, standings, criterion, ahead, behind, PLACES_IN_TABLES);
}

static uint32_t earlier_place_at(const Grid *grid, size_t position) {
  return grid->standings->earlier_places[standings_entry(grid->standings, position)];
}

static void print_move(Buffer *out, const Grid *grid, const GridColumn *column, size_t position) {
  Number move = grid_number(grid, column, position);
  if (earlier_place_at(grid, position) == EARLIER_ABSENT) buffer_add_string(out, "new");
  if (number_is_blank(move)) return;
  int sign = number_sign(move);
  buffer_add_string(out, sign > 0 ? "▲" : sign < 0 ? "▼" : "–");
  move.numerator *= sign;
  if (sign != 0) number_print(out, move, 0);
}

static void print_cell(Buffer *out, const Grid *grid, const GridColumn *column, size_t position) {
  if (column->role == ROLE_MOVE) {
    print_move(out, grid, column, position);
    return;
  }
  size_t start = out->size;
  if (column->role == ROLE_WAS && earlier_place_at(grid, position) == 0) buffer_add_string(out, "-");
  if (column->role == ROLE_PLACE && standings_is_shared(grid->standings, position)) buffer_add_byte(out, '=');
  grid_print(out, grid, column, position);
  if (column->role == ROLE_PLACE && out->size == start) buffer_add_string(out, "-");
  if (column->format == FORMAT_HEX && grid_is_figure(grid, column, position) &&
      out->size > start + LOT_DIGITS_SHOWN) {
    out->size = start + LOT_DIGITS_SHOWN;
    buffer_add_string(out, "…");
  }
}

const DocumentCell *listing_row(Listing *listing, size_t position) {
  Buffer *text = &listing->text;
  text->size = 0;
  for (size_t c = 0; c < listing->count; c++) {
    size_t start = text->size;
    bool is_note = c + 1 == listing->count;
    if (!is_note) print_cell(text, &listing->grid, &listing->columns[c], position);
    if (is_note && has_note(listing, position))
      (listing->grid.standings->half_places[position] == 0 ? print_why_unplaced
                                                           : print_why_ahead)(text, listing, position);
    if (is_note && listing->with_why && !listing->public_view)
      why_print_prizes(text, listing->grid.standings, position, start);
    listing->cells[c] =
        (DocumentCell){{NULL, text->size - start},
                       is_note ? STYLE_NOTE : style_of(&listing->grid, &listing->columns[c], position)};
  }
  /* The buffer may have moved as it grew. */
  for (size_t c = 0, at = 0; c < listing->count; at += listing->cells[c++].text.size)
    listing->cells[c].text =
        text->failed || !text->bytes ? (Text){0} : (Text){text->bytes + at, listing->cells[c].text.size};
  return listing->cells;
}

Text listing_contest(Listing *listing, size_t contest) {
  const Standings *standings = listing->grid.standings;
  Buffer *text = &listing->text;
  text->size = 0;
  for (size_t k = 0; k < standings->plan->contest_key_count; k++) {
    Text name = cell_text(standings->scores->entries.keys[k][contest]);
    if (k > 0) buffer_add_string(text, ", ");
    buffer_add(text, standings->plan->keys[k].label);
    buffer_add_string(text, ": ");
    buffer_add(text, name.size > 0 ? name : text_of("(blank)"));
  }
  return text->failed ? (Text){0} : buffer_text(text);
}
