/* CSV and TSV. The rows' values lie scattered in memory, and fetching them is most of the work. So each step
 * first gathers its own a column at a time, which lets the cache misses overlap. */
#include "base/text/display.h"
#include "number/print.h"
#include "write/writer.h"

enum { STEP = 1024, QUICK_ROOM = LONGEST_DECIMAL + 1 };
_Static_assert((int)CELL_BLOCK < (int)QUICK_ROOM, "a short name fits");

typedef struct {
  Grid grid;
  const Destination *destination;
  char separator;
} Delimited;

static bool would_run(char first) {
  return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' || first == '\r';
}

/* A spreadsheet may split a CSV file at semicolons and tabs too, and would run what followed one. */
static bool may_end_cell(const Delimited *format, char byte) {
  return byte == '\t' || byte == '\n' || byte == '\r' ||
         (format->separator == ',' && (byte == ',' || byte == ';'));
}

static void add_text(const Delimited *format, Text text, bool is_figure, Buffer *out) {
  bool needs_quotes = false;
  for (size_t i = 0; i < text.size; i++)
    needs_quotes |= text.bytes[i] == '"' || may_end_cell(format, text.bytes[i]);
  if (needs_quotes) buffer_add_byte(out, '"');
  if (text.size > 0 && !is_figure && !format->destination->raw_text && would_run(text.bytes[0]))
    buffer_add_byte(out, '\'');
  for (size_t from = 0, at = 0; from < text.size; from = at) {
    while (at < text.size && text.bytes[at++] != '"') continue;
    (format->destination->terminal ? display_add : buffer_add)(out, text_slice(text, from, at));
    if (text.bytes[at - 1] == '"') buffer_add_byte(out, '"');
  }
  if (needs_quotes) buffer_add_byte(out, '"');
}

static inline Sixteen special_bytes(Sixteen bytes) {
  return (Sixteen)((bytes == ',') | (bytes == ';') | (bytes == '"') | (bytes < ' '));
}

/* Whether a name is short, and can be copied as it is. */
static inline bool is_plain(Cell cell) {
  return cell.size <= CELL_BLOCK && !would_run(cell.bytes[0]) &&
         !cell_any_of(cell, special_bytes(load_sixteen(cell.bytes)),
                      special_bytes(load_sixteen(cell.bytes + sizeof(Sixteen))));
}

/* Some rows that follow each other. */
typedef struct {
  size_t count;
  uint32_t positions[STEP], entries[STEP];
  uint16_t parted[STEP]; /* From the row above, if that is in the step. */
} Step;

typedef struct {
  char bytes[CELL_BLOCK];
} ShortText;

/* One column of a step. With nothing set, each cell is printed by the grid. */
typedef struct {
  bool is_place, is_numbers;
  Numbers numbers;
  int places;
  Cell *names; /* A short one points to a copy close by. */
} Fetched;

static Cell *fetch_names(const Cell *names, const uint32_t *indexes, size_t count, Arena *arena) {
  Cell *fetched = arena_array(arena, count, sizeof *fetched);
  ShortText *copies = arena_array(arena, count, sizeof *copies);
  if (arena->failed) return NULL;
  for (size_t i = 0; i < count; i++) {
    cells_look_ahead(names, indexes, i, count);
    Cell name = names[indexes[i]];
    memcpy(&copies[i], name.bytes, sizeof *copies);
    fetched[i] = (Cell){.bytes = name.size <= CELL_BLOCK ? copies[i].bytes : name.bytes, .size = name.size};
  }
  return fetched;
}

/* Where the ranking found a row level with the one above up to this label, the value is that row's, which is
 * in the cache already. */
static void reuse_above(const Step *step, size_t label, uint32_t *entries) {
  for (uint32_t i = 0, entry = 0; i < step->count; i++)
    entries[i] = entry = step->parted[i] > label ? entry : step->entries[i];
}

static Fetched fetch(const Delimited *format, const GridColumn *column, const Step *step, Arena *arena) {
  const Scores *scores = format->grid.standings->scores;
  Fetched fetched = {.is_place = column->role == ROLE_PLACE, .places = column->places};
  uint32_t indexes[STEP];
  reuse_above(step, grid_last_parting(column), indexes);
  for (size_t i = 0; column->role == ROLE_CONTEST && i < step->count; i++)
    indexes[i] = scores->entries.contest[indexes[i]];
  if ((column->role == ROLE_CONTEST || column->role == ROLE_ENTRY) && !format->destination->terminal)
    fetched.names = fetch_names(scores->entries.keys[column->index], indexes, step->count, arena);
  const Score *score = column->score;
  if (score && !score->list && !score->vector.cells && column->format == FORMAT_PLAIN)
    fetched.is_numbers =
        numbers_gather(arena, &score->vector.numbers, indexes, step->count, &fetched.numbers);
  return fetched;
}

/* Writes the cell in QUICK_ROOM bytes, or returns NULL. */
static inline char *print_quickly(char *into, const Fetched *column, size_t i, Number place) {
  if (column->is_numbers) return print_short_at(into, &column->numbers, i, column->places);
  if (column->is_place) return print_short_whole(into, place);
  return column->names && is_plain(column->names[i]) ? cell_copy(into, column->names[i]) : NULL;
}

static void print_row(const Delimited *format, const Fetched *columns, size_t i, size_t position,
                      Buffer *scratch, Buffer *out) {
  const Grid *grid = &format->grid;
  const size_t count = grid->column_count;
  const char separator = format->separator;
  const Number place = standings_place(grid->standings, position);
  char *at = buffer_room(out, count * QUICK_ROOM);
  for (size_t c = 0; at && c < count; c++) {
    char *end = print_quickly(at, &columns[c], i, place);
    if (!end) {
      out->size = (size_t)(at - out->bytes);
      scratch->size = 0;
      grid_print(scratch, grid, &grid->columns[c], position);
      add_text(format, buffer_text(scratch), grid_is_figure(grid, &grid->columns[c], position), out);
      end = buffer_room(out, (count - c) * QUICK_ROOM);
      if (!end) return;
    }
    *end = separator;
    at = end + 1;
  }
  if (!at) return;
  at[-1] = '\n';
  out->size = (size_t)(at - out->bytes);
}

static void start_step(const Standings *standings, size_t from, size_t count, Step *step) {
  step->count = count;
  for (size_t i = 0; i < count; i++) {
    size_t position = standings_position(standings, from + i);
    step->positions[i] = (uint32_t)position;
    step->entries[i] = standings_entry(standings, position);
    step->parted[i] = i > 0 ? standings_parted_from_above(standings, from + i) : PARTED_BY_CONTEST;
  }
}

static void print_rows(const void *context, size_t from, size_t to, Buffer *out) {
  const Delimited *format = context;
  const Grid *grid = &format->grid;
  Arena arena = {0};
  Buffer scratch = {0};
  Step step;
  for (; from < to && !arena.failed; from += STEP) {
    start_step(grid->standings, from, size_min(STEP, to - from), &step);
    arena_reset(&arena);
    Fetched *columns = arena_array(&arena, grid->column_count, sizeof *columns);
    for (size_t c = 0; columns && c < grid->column_count; c++)
      columns[c] = fetch(format, &grid->columns[c], &step, &arena);
    for (size_t i = 0; columns && i < step.count; i++)
      print_row(format, columns, i, step.positions[i], &scratch, out);
  }
  if (arena.failed || scratch.failed) buffer_fail(out);
  arena_free(&arena);
  buffer_free(&scratch);
}

static bool write_delimited(const Standings *standings, const Destination *destination, char separator) {
  Arena arena = {0};
  Buffer header = {0};
  Delimited format = {.destination = destination, .separator = separator};
  bool ok = grid_make(&format.grid, &arena, standings, destination->why, PLACES_IN_FILES);
  for (size_t c = 0; ok && c < format.grid.column_count; c++) {
    add_text(&format, format.grid.columns[c].label, false, &header);
    buffer_add_byte(&header, (char)(c + 1 < format.grid.column_count ? separator : '\n'));
  }
  ok = ok && destination_send(destination, &header) &&
       destination_send_rows(destination, standings, print_rows, &format);
  buffer_free(&header);
  arena_free(&arena);
  return ok;
}

bool write_csv(const Standings *standings, const Destination *destination) {
  return write_delimited(standings, destination, ',');
}
bool write_tsv(const Standings *standings, const Destination *destination) {
  return write_delimited(standings, destination, '\t');
}
