/* CSV and TSV. The rows' values lie scattered in memory, and fetching them is most of the work. So each step
 * first asks for its own a column at a time, which lets the cache misses overlap; and a value that the
 * ranking found level with the row above is not fetched at all, but copied from that row. */
#include "base/display.h"
#include "number/print.h"
#include "write/writer.h"

#include <stdlib.h>

enum { STEP = 32, QUICK_ROOM = LONGEST_DECIMAL + 1 };
_Static_assert((int)CELL_BLOCK < (int)QUICK_ROOM, "a short name fits");

/* Where a column's cells can be had without the grid. With nothing set, they cannot. */
typedef struct {
  const Cell *names;
  const uint32_t *contests; /* With `names`, where those are the contests'. */
  const Numbers *numbers;
  bool is_place;
  int places;
  uint32_t repeats_from; /* It is as in the row above where that was parted from this one by this label or
                            later. */
} Shortcut;

typedef struct {
  Shortcut *shortcuts;
  Grid grid;
  const Destination *destination;
  char separator;
} Delimited;

static bool would_run(char first) {
  return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' || first == '\r';
}

static void add_text(const Delimited *format, Text text, bool is_figure, Buffer *out) {
  bool needs_quotes = false;
  for (size_t i = 0; i < text.size; i++)
    needs_quotes |= text.bytes[i] == format->separator || text.bytes[i] == '"' || text.bytes[i] == '\n' ||
                    text.bytes[i] == '\r';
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
  return (Sixteen)((bytes == ',') | (bytes == '"') | (bytes < ' '));
}

/* Whether a name is short, and can be copied as it is. */
static inline bool is_plain(Cell cell) {
  return cell.size <= CELL_BLOCK && !would_run(cell.bytes[0]) &&
         !cell_any_of(cell, special_bytes(load_sixteen(cell.bytes)),
                      special_bytes(load_sixteen(cell.bytes + sizeof(Sixteen))));
}

static Shortcut find_shortcut(const Delimited *format, const GridColumn *column) {
  const Scores *scores = format->grid.standings->scores;
  const Score *score =
      column->role == ROLE_CRITERION || column->role == ROLE_SHOWN ? &scores->outputs[column->index] : NULL;
  Shortcut shortcut = {
      .is_place = column->role == ROLE_PLACE, .places = column->places, .repeats_from = UINT32_MAX};
  if (column->role <= ROLE_ENTRY && !shortcut.is_place && !format->destination->terminal)
    shortcut.names = scores->entries.keys[column->index];
  if (score && !score->list && !score->vector.cells && column->format == FORMAT_PLAIN)
    shortcut.numbers = &score->vector.numbers;
  if (column->role == ROLE_CONTEST) shortcut.contests = scores->entries.contest;
  if (column->role == ROLE_CRITERION && shortcut.numbers)
    shortcut.repeats_from = (uint32_t)(PARTED_BY_CRITERION + column->index + 1);
  return shortcut;
}

/* Some rows that follow each other. */
typedef struct {
  size_t count;
  uint32_t positions[STEP], entries[STEP];
  uint16_t parted[STEP]; /* From the row above, where both have a place; otherwise PARTED_BY_CONTEST. */
} Step;

static void fetch(const Shortcut *shortcut, const Step *step) {
  const Shortcut from = *shortcut;
  if (from.numbers) {
    uint32_t needed[STEP];
    size_t count = 0;
    for (size_t i = 0; i < step->count; i++) {
      needed[count] = step->entries[i];
      count += step->parted[i] < from.repeats_from;
    }
    numbers_prefetch(from.numbers, needed, count);
  }
  for (size_t i = 0; from.names && i < step->count; i++)
    __builtin_prefetch(from.contests ? (const void *)&from.contests[step->entries[i]]
                                     : &from.names[step->entries[i]]);
}

static void fetch_text(const Shortcut *shortcut, const Step *step) {
  for (size_t i = 0; shortcut->names && !shortcut->contests && i < step->count; i++) {
    __builtin_prefetch(shortcut->names[step->entries[i]].bytes);
    __builtin_prefetch(shortcut->names[step->entries[i]].bytes + CELL_BLOCK - 1);
  }
}

/* A column's cell in the row above. Its size is negative where it was not printed quickly. */
typedef struct {
  char text[LONGEST_DECIMAL];
  ptrdiff_t size;
} Above;

/* Writes the cell in QUICK_ROOM bytes, or returns NULL. */
static inline char *print_quickly(char *into, const Shortcut *shortcut, Above *above,
                                  const Standings *standings, const Step *step, size_t i) {
  uint32_t entry = step->entries[i];
  if (shortcut->numbers) {
    if (step->parted[i] >= shortcut->repeats_from && above->size >= 0)
      return (char *)memcpy(into, above->text, sizeof above->text) + above->size;
    char *end = print_short_at(into, shortcut->numbers, entry, shortcut->places);
    above->size = end ? end - into : -1;
    if (i + 1 < step->count && step->parted[i + 1] >= shortcut->repeats_from)
      memcpy(above->text, into, sizeof above->text);
    return end;
  }
  if (shortcut->is_place) return print_short(into, standings_place(standings, step->positions[i]), 0);
  if (!shortcut->names) return NULL;
  Cell name = shortcut->names[shortcut->contests ? shortcut->contests[entry] : entry];
  return is_plain(name) ? cell_copy(into, name) : NULL;
}

static void print_row(const Delimited *format, const Step *step, size_t i, Above *above, Buffer *scratch,
                      Buffer *out) {
  const Grid *grid = &format->grid;
  const size_t count = grid->column_count;
  const Shortcut *shortcuts = format->shortcuts;
  const char separator = format->separator;
  char *at = buffer_room(out, count * QUICK_ROOM);
  for (size_t c = 0; at && c < count; c++) {
    char *end = print_quickly(at, &shortcuts[c], &above[c], grid->standings, step, i);
    if (!end) {
      out->size = (size_t)(at - out->bytes);
      scratch->size = 0;
      grid_print(scratch, grid, &grid->columns[c], step->positions[i]);
      add_text(format, buffer_text(scratch), grid_is_figure(grid, &grid->columns[c], step->positions[i]),
               out);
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

static void start_step(const Delimited *format, size_t from, size_t to, Step *step) {
  const Standings *standings = format->grid.standings;
  step->count = from < to ? size_min(STEP, to - from) : 0;
  for (size_t i = 0; i < step->count; i++) {
    size_t position = standings_position(standings, from + i);
    bool follows = i > 0 && step->positions[i - 1] + 1U == position && standings->half_places[position] > 0;
    step->positions[i] = (uint32_t)position;
    step->entries[i] = standings_entry(standings, position);
    step->parted[i] = follows ? standings->ranking.ordering.parted[position - 1] : PARTED_BY_CONTEST;
  }
  for (size_t c = 0; c < format->grid.column_count; c++) fetch(&format->shortcuts[c], step);
}

/* While one step is printed, the next one's text and the values of the one after are on their way. */
static void print_rows(const void *context, size_t from, size_t to, Buffer *out) {
  const Delimited *format = context;
  Above *above = memory_zeroed(format->grid.column_count, sizeof *above);
  Buffer scratch = {0};
  Step steps[3];
  start_step(format, from, to, &steps[0]);
  start_step(format, from + STEP, to, &steps[1]);
  for (size_t k = 0; above && from < to; k++, from += STEP) {
    for (size_t c = 0; c < format->grid.column_count; c++)
      fetch_text(&format->shortcuts[c], &steps[(k + 1) % 3]);
    const Step *step = &steps[k % 3];
    for (size_t i = 0; i < step->count / 2; i++) print_row(format, step, i, above, &scratch, out);
    start_step(format, from + 2 * (size_t)STEP, to, &steps[(k + 2) % 3]);
    for (size_t i = step->count / 2; i < step->count; i++) print_row(format, step, i, above, &scratch, out);
  }
  if (!above || scratch.failed) buffer_fail(out);
  free(above);
  buffer_free(&scratch);
}

static bool write_delimited(const Standings *standings, const Destination *destination, char separator) {
  Arena arena = {0};
  Buffer header = {0};
  Delimited format = {.destination = destination, .separator = separator};
  bool ok = grid_make(&format.grid, &arena, standings, destination->why, PLACES_IN_FILES);
  format.shortcuts = arena_array(&arena, format.grid.column_count, sizeof(Shortcut));
  ok = ok && format.shortcuts;
  for (size_t c = 0; ok && c < format.grid.column_count; c++) {
    format.shortcuts[c] = find_shortcut(&format, &format.grid.columns[c]);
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
