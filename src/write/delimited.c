/* CSV and TSV. Rows are printed in an order that is scattered in memory, so each step first fetches its
 * values a column at a time, which lets the cache misses overlap. */
#include "base/display.h"
#include "number/print.h"
#include "write/writer.h"

enum { STEP = 256 };

typedef struct {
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

/* The top bit of some byte is set if any byte is `byte`. */
static inline uint64_t has_byte(uint64_t word, uint8_t byte) {
  uint64_t differences = word ^ EACH_BYTE(byte);
  return (differences - EACH_BYTE(1)) & ~differences;
}

/* Whether a short name can be copied as it is. */
static inline bool is_plain(Cell cell) {
  if (cell.size > CELL_BLOCK) return false;
  uint64_t special = 0;
  for (size_t i = 0; i < CELL_BLOCK / 8; i++) {
    uint64_t word = cell_word_padded(cell, i, 'a');
    special |= has_byte(word, ',') | has_byte(word, '"') | ((word - EACH_BYTE(' ')) & ~word);
  }
  return (special & EACH_BYTE(0x80)) == 0 && !would_run(cell.bytes[0]);
}

/* One column's values for a step. With neither array, each cell is printed by the grid. */
typedef struct {
  const Cell *names;
  const Numbers *numbers;
} Fetched;

static Fetched fetch(const Delimited *format, const GridColumn *column, const uint32_t *entries, size_t count,
                     Arena *arena) {
  const Scores *scores = format->grid.standings->scores;
  if (column->role == ROLE_CONTEST)
    entries = array_gather(arena, scores->entries.contest, sizeof *entries, entries, count);
  if (entries && (column->role == ROLE_CONTEST || column->role == ROLE_ENTRY) &&
      !format->destination->terminal) {
    const Cell *names =
        array_gather(arena, scores->entries.keys[column->index], sizeof(Cell), entries, count);
    for (size_t i = 0; names && i < count; i++) {
      __builtin_prefetch(names[i].bytes);
      __builtin_prefetch(names[i].bytes + CELL_BLOCK - 1);
    }
    return (Fetched){names, NULL};
  }
  const Score *score =
      column->role == ROLE_CRITERION || column->role == ROLE_SHOWN ? &scores->outputs[column->index] : NULL;
  Numbers *numbers = score && !score->list && !score->vector.cells && column->format == FORMAT_PLAIN
                         ? arena_array(arena, 1, sizeof *numbers)
                         : NULL;
  return (Fetched){NULL, numbers && numbers_gather(arena, &score->vector.numbers, entries, count, numbers)
                             ? numbers
                             : NULL};
}

static inline void add_cell(const Delimited *format, const GridColumn *column, Fetched fetched, size_t i,
                            size_t position, Buffer *scratch, Buffer *out) {
  if (fetched.numbers) {
    numbers_print_at(out, fetched.numbers, i, column->places);
  } else if (column->role == ROLE_PLACE) {
    number_print_quickly(out, standings_place(format->grid.standings, position), 0);
  } else if (!fetched.names) {
    scratch->size = 0;
    grid_print(scratch, &format->grid, column, position);
    add_text(format, buffer_text(scratch), grid_is_figure(&format->grid, column, position), out);
  } else if (is_plain(fetched.names[i])) {
    char *room = buffer_room(out, CELL_BLOCK);
    if (room) out->size += (size_t)(cell_copy(room, fetched.names[i]) - room);
  } else {
    add_text(format, cell_text(fetched.names[i]), false, out);
  }
}

static void print_rows(const void *context, size_t from, size_t to, Buffer *out) {
  const Delimited *format = context;
  const Grid *grid = &format->grid;
  Arena arena = {0};
  Buffer scratch = {0};
  uint32_t entries[STEP];
  for (; from < to && !arena.failed; from += STEP) {
    size_t count = size_min(STEP, to - from);
    for (size_t i = 0; i < count; i++)
      entries[i] = standings_entry(grid->standings, standings_position(grid->standings, from + i));
    arena_reset(&arena);
    Fetched *fetched = arena_array(&arena, grid->column_count, sizeof *fetched);
    for (size_t c = 0; fetched && c < grid->column_count; c++)
      fetched[c] = fetch(format, &grid->columns[c], entries, count, &arena);
    for (size_t i = 0; fetched && i < count; i++) {
      for (size_t c = 0; c < grid->column_count; c++) {
        add_cell(format, &grid->columns[c], fetched[c], i, standings_position(grid->standings, from + i),
                 &scratch, out);
        buffer_add_byte(out, (char)(c + 1 < grid->column_count ? format->separator : '\n'));
      }
    }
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
