#include "tally/partial/wire/row_streams.h"

/* A row is the step from the last one's number, its flags, its line, any block, and then its cells. Where it
 * has numbers, each cell has one before it. */
enum { PRESENCE_MASK = 3, IS_SECOND_SIDE = 4, HAS_BLOCK = 8, HAS_NUMBERS = 16, LARGEST_FLAGS = 31 };

enum { SHARE_BATCH_ROWS = 512 };

static bool has_numbers(const Rows *rows) {
  for (size_t c = 0; rows->parsed && c < rows->column_count; c++)
    if (rows_parsed(rows, c)) return true;
  return false;
}

void row_stream_add(RowStream *stream, const Rows *rows, size_t row) {
  Buffer *out = &stream->bytes;
  bool with_numbers = has_numbers(rows);
  wire_put(out, rows->numbers[row] - stream->last_number);
  stream->last_number = rows->numbers[row];
  wire_put(out, (rows->presence ? rows->presence[row] : 0U) |
                    (rows_side_at(rows, row) ? IS_SECOND_SIDE : 0U) | (rows->blocks ? HAS_BLOCK : 0U) |
                    (with_numbers ? HAS_NUMBERS : 0U));
  save_line(out, rows->lines[row]);
  if (rows->blocks) save_line(out, rows->blocks[row]);
  for (size_t c = 0; c < rows->column_count; c++) {
    if (with_numbers)
      number_put(out, rows_parsed(rows, c) ? numbers_get(&rows->parsed[c], row) : number_blank());
    save_cell(out, rows->columns[c] ? rows->columns[c][row] : cell_blank());
  }
}

void save_rows(Buffer *out, const Rows *rows) {
  RowStream stream = {0};
  for (size_t row = 0; row < rows->count; row++) row_stream_add(&stream, rows, row);
  wire_put_buffer(out, &stream.bytes);
}

bool save_row_shares(Buffer *out, const RowShares *shares, bool wanted) {
  size_t count = wanted ? shares->count : 0;
  bool ok = true;
  wire_put(out, count);
  for (size_t thread = 0; ok && thread < count; thread++) {
    Arena arena = {0};
    Rows rows;
    ok = row_store_view(&shares->stores[thread], &arena, &rows);
    if (ok) save_rows(out, &rows);
    arena_free(&arena);
  }
  return ok;
}

/* ---- Loading ---- */

/* A stream, with the beginning of its next row read. */
typedef struct {
  Loader *loader;
  uint64_t saved_number, number, flags;
  Line line;
  uint64_t place; /* Of that row among all, by its number and side. UINT64_MAX at the end. */
} Cursor;

static void advance(Cursor *cursor, RowsSent kind) {
  Loader *loader = cursor->loader;
  Wire *wire = &loader->wire;
  cursor->place = UINT64_MAX;
  if (!wire_has_more(wire)) return;
  cursor->saved_number += wire_take(wire, ROSTER_ROWS - 1 - cursor->saved_number);
  cursor->number = load_row_number(loader, cursor->saved_number,
                                   kind == ROWS_AS_READ ? 0 : loader->context->plan->item_bits);
  cursor->flags = wire_take(wire, LARGEST_FLAGS);
  cursor->line = load_row_line(loader);
  if (wire_expect(wire, (cursor->flags & PRESENCE_MASK) <= ROW_NAMES_CONTEST &&
                            (kind == ROWS_OF_KEYS || !(cursor->flags & HAS_NUMBERS))))
    cursor->place = 2 * cursor->number + ((cursor->flags & IS_SECOND_SIDE) != 0);
}

typedef struct {
  const RowLoading *loading;
  size_t room; /* One more than a batch, so that the sides of a match are never parted. */
  Arena arrays, text;
  Rows rows;
  Number **numbers; /* For each column. */
  uint64_t flags;   /* Of any of the rows. */
  uint64_t last_place;
} LoadedRows;

static bool make_room(LoadedRows *batch) {
  Arena *arena = &batch->arrays;
  size_t room = batch->room;
  size_t width = batch->loading->column_count;
  batch->rows = (Rows){.columns = arena_array(arena, width, sizeof(Cell *)),
                       .column_count = width,
                       .lines = arena_array(arena, room, sizeof(Line)),
                       .numbers = arena_array(arena, room, sizeof(uint64_t)),
                       .sides = arena_array(arena, room, 1),
                       .presence = arena_array(arena, room, 1),
                       .blocks = arena_array(arena, room, sizeof(uint64_t))};
  batch->numbers = arena_zeroed(arena, width, sizeof(Number *));
  for (size_t c = 0; !arena->failed && c < width; c++) {
    batch->rows.columns[c] = arena_array(arena, room, sizeof(Cell));
    batch->numbers[c] = arena_array(arena, room, sizeof(Number));
  }
  return !arena->failed;
}

static void take_row(LoadedRows *batch, Cursor *cursor) {
  Loader *loader = cursor->loader;
  Rows *rows = &batch->rows;
  size_t row = rows->count++;
  /* Of a match, two stand-ins may have one number and no sides. */
  (void)wire_expect(&loader->wire,
                    cursor->place + (batch->loading->kind == ROWS_OF_KEYS) > batch->last_place);
  batch->last_place = cursor->place;
  batch->flags |= cursor->flags;
  rows->numbers[row] = cursor->number;
  rows->lines[row] = cursor->line;
  rows->sides[row] = (cursor->flags & IS_SECOND_SIDE) != 0;
  rows->presence[row] = cursor->flags & PRESENCE_MASK;
  rows->blocks[row] = cursor->flags & HAS_BLOCK ? load_line(loader) : 0;
  for (size_t c = 0; c < rows->column_count; c++) {
    batch->numbers[c][row] =
        cursor->flags & HAS_NUMBERS ? number_take_from(&loader->wire, &batch->text) : number_blank();
    rows->columns[c][row] = load_cell(loader, &batch->text);
    rows->has_error_cells |= rows->columns[c][row].kind == CELL_ERROR;
  }
  advance(cursor, batch->loading->kind);
}

static bool joins_batch(const LoadedRows *batch, const Cursor *cursor) {
  const Rows *rows = &batch->rows;
  uint64_t last = rows->numbers[rows->count - 1];
  return line_input(cursor->line) == line_input(rows->lines[0]) &&
         (batch->loading->kind != ROWS_AS_READ || cursor->number == last + 1) &&
         rows->count + (cursor->number != last) < batch->room;
}

static bool deliver(LoadedRows *batch, const Plan *plan, size_t stream) {
  const RowLoading *loading = batch->loading;
  Arena *arena = &batch->text;
  Rows rows = batch->rows;
  rows.columns = arena_copy(arena, rows.columns, rows.column_count, sizeof(Cell *));
  if (loading->kind != ROWS_TAKEN_IN || !plan->has_sides) rows.sides = NULL;
  if (!(batch->flags & PRESENCE_MASK)) rows.presence = NULL;
  if (!(batch->flags & HAS_BLOCK)) rows.blocks = NULL;
  if (loading->kind == ROWS_OF_KEYS) rows.parsed = arena_array(arena, rows.column_count, sizeof(Numbers));
  for (size_t c = 0; rows.parsed && c < rows.column_count; c++)
    (void)numbers_pack(arena, batch->numbers[c], rows.count, &rows.parsed[c]);
  bool ok = !arena->failed && loading->sink(loading->context, stream, arena, &rows);
  arena_reset(arena);
  batch->rows.count = batch->flags = 0;
  batch->rows.has_error_cells = false;
  return ok;
}

static bool load_in_order(LoadedRows *batch, Cursor *cursors, size_t count) {
  for (;;) {
    size_t first = 0;
    uint64_t next_place = UINT64_MAX;
    for (size_t i = 1; i < count; i++) {
      next_place = uint64_min(next_place, uint64_max(cursors[i].place, cursors[first].place));
      if (cursors[i].place < cursors[first].place) first = i;
    }
    Cursor *cursor = &cursors[first];
    if (cursor->place == UINT64_MAX) return wire_is_sound(&cursor->loader->wire);
    do take_row(batch, cursor);
    while (cursor->place < next_place && joins_batch(batch, cursor));
    if (!wire_is_sound(&cursor->loader->wire) || !deliver(batch, cursor->loader->context->plan, first))
      return false;
  }
}

bool load_row_streams(Loaders streams, const RowLoading *loading) {
  if (streams.count == 0) return true;
  LoadedRows batch = {loading, .room = loading->batch_rows + 1};
  Cursor *cursors = arena_zeroed(&batch.arrays, streams.count, sizeof *cursors);
  for (size_t i = 0; cursors && i < streams.count; i++) {
    cursors[i].loader = &streams.items[i];
    advance(&cursors[i], loading->kind);
  }
  bool ok = cursors && make_room(&batch) && load_in_order(&batch, cursors, streams.count);
  arena_free(&batch.arrays);
  arena_free(&batch.text);
  return ok;
}

static bool add_to_shares(void *shares, size_t stream, Arena *arena, Rows *rows) {
  (void)stream, (void)arena;
  return row_shares_add(shares, 0, rows);
}

bool load_row_shares(Loaders loaders, RowShares *shares, size_t column_count) {
  Arena arena = {0};
  Loaders streams = load_shares(loaders, &arena);
  bool ok =
      !arena.failed && (shares->count == 0 ||
                        load_row_streams(streams, &(RowLoading){ROWS_TAKEN_IN, column_count, SHARE_BATCH_ROWS,
                                                                add_to_shares, shares}));
  arena_free(&arena);
  return ok;
}
