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

static CellStyle style_of(const Grid *grid, const GridColumn *column, size_t position) {
  if (column->role == ROLE_PLACE) return STYLE_FIGURE;
  if (column->role != ROLE_CRITERION && column->role != ROLE_SHOWN) return STYLE_PLAIN;
  const Score *score = &grid->standings->scores->outputs[column->index];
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
  bool is_value = column->role == ROLE_CRITERION || column->role == ROLE_SHOWN;
  for (size_t row = 0; is_value && style == STYLE_PLAIN && row < standings->row_count; row++)
    style = style_of(grid, column, standings_position(standings, row));
  return (DocumentCell){column->label, style};
}

bool listing_make(Listing *listing, const Standings *standings, bool with_why) {
  const Plan *plan = standings->plan;
  *listing = (Listing){.naming_count = 1 + plan->key_count - plan->contest_key_count, .with_why = with_why};
  if (!grid_make(&listing->grid, &listing->arena, standings, with_why, PLACES_IN_TABLES)) return false;
  listing->columns = listing->grid.columns + plan->contest_key_count;
  listing->count = listing->grid.column_count - plan->contest_key_count + (with_why ? 0 : 1);
  listing->headings = arena_array(&listing->arena, listing->count, sizeof(DocumentCell));
  listing->cells = arena_array(&listing->arena, listing->count, sizeof(DocumentCell));
  if (listing->arena.failed) return false;
  for (size_t c = 0; c + 1 < listing->count; c++)
    listing->headings[c] = make_heading(&listing->grid, &listing->columns[c]);
  listing->headings[listing->count - 1] = (DocumentCell){text_of(with_why ? "why" : ""), STYLE_NOTE};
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

static void print_note(Buffer *out, const Listing *listing, size_t position) {
  const Standings *standings = listing->grid.standings;
  if (listing->with_why || standings->half_places[position] == 0) {
    why_print(out, standings, position, PLACES_IN_TABLES);
    return;
  }
  uint32_t criterion = ranking_decider(&standings->ranking, position);
  buffer_add_string(out, "ahead ");
  /* Without the name, the last of a joint place would seem to be ahead of those who share it. */
  if (standings_is_shared(standings, position)) {
    buffer_add_string(out, "of ");
    entries_print_name(standings->plan, &standings->scores->entries, standings_entry(standings, position + 1),
                       out);
    buffer_add_byte(out, ' ');
  }
  buffer_add_string(out, "on ");
  criterion_print(out, standings->plan, criterion);
  const Output *output = &standings->plan->outputs[criterion];
  if (output->is_entry || standings->formats[output->node->id] == FORMAT_HEX) return;
  ScoreOf ahead;
  ScoreOf behind;
  ranking_parted_scores(&standings->ranking, position, &ahead, &behind);
  buffer_add_string(out, ": ");
  contrast_print(out, standings, criterion, ahead, behind, PLACES_IN_TABLES);
}

static void print_cell(Buffer *out, const Grid *grid, const GridColumn *column, size_t position) {
  size_t start = out->size;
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
    if (is_note && has_note(listing, position)) print_note(text, listing, position);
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
