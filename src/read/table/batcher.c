#include "read/table/batcher.h"

/* A batch of very long rows is delivered early, to keep memory flat. */
enum { BATCH_BYTES = 4 << 20 };

/* A full batch waits for one more row, so that batcher_finish always has the last. */
struct Batcher {
  SheetReading reading;
  const Input *input;
  Arena arrays;
  Arena texts; /* Of the rows that are waiting. */
  size_t text_bytes;
  Cell *cells; /* `batch_rows` for each column. */
  Cell **columns;
  Line *lines;
  uint64_t *blocks;
  uint8_t *presence;
  size_t count;
  bool has_blocks, has_error_cells;
  Buffer label;
};

Batcher *batcher_new(const SheetReading *reading, const Input *input) {
  Batcher *batcher = memory_array(1, sizeof *batcher);
  if (!batcher) return NULL;
  *batcher = (Batcher){.reading = *reading, .input = input};
  Arena *arena = &batcher->arrays;
  batcher->cells = arena_array(arena, reading->batch_rows * reading->column_count, sizeof(Cell));
  batcher->columns = arena_array(arena, reading->column_count, sizeof(Cell *));
  batcher->lines = arena_array(arena, reading->batch_rows, sizeof(Line));
  batcher->blocks = arena_array(arena, reading->batch_rows, sizeof(uint64_t));
  batcher->presence = arena_array(arena, reading->batch_rows, sizeof(uint8_t));
  if (!arena->failed) return batcher;
  batcher_free(batcher);
  return NULL;
}

static bool deliver(Batcher *batcher, bool ends_sheet) {
  const SheetReading *reading = &batcher->reading;
  for (size_t i = 0; i < reading->column_count; i++)
    batcher->columns[i] = batcher->cells + i * reading->batch_rows;
  Batch batch = {.count = batcher->count,
                 .columns = batcher->columns,
                 .lines = batcher->lines,
                 .first_row = *reading->rows_read + 1,
                 .blocks = batcher->has_blocks ? batcher->blocks : NULL,
                 .presence = batcher->has_blocks ? batcher->presence : NULL,
                 .has_error_cells = batcher->has_error_cells,
                 .ends_sheet = ends_sheet,
                 .last_label = ends_sheet ? buffer_text(&batcher->label) : (Text){0}};
  *reading->rows_read += batch.count;
  bool ok = reading->sink(reading->context, 0, &batch);
  arena_reset(&batcher->texts);
  batcher->count = batcher->text_bytes = 0;
  batcher->has_error_cells = false;
  return ok;
}

bool batcher_add(Batcher *batcher, const Record *record) {
  const SheetReading *reading = &batcher->reading;
  bool is_full = batcher->count == reading->batch_rows || batcher->text_bytes > BATCH_BYTES;
  if (is_full && !deliver(batcher, false)) return false;
  size_t row = batcher->count++;
  for (size_t i = 0; i < reading->column_count; i++) {
    size_t position = reading->positions[i];
    Cell cell = position < record->count ? cell_keep(&batcher->texts, record->cells[position]) : cell_blank();
    batcher->cells[i * reading->batch_rows + row] = cell;
    batcher->text_bytes += cell.size;
    batcher->has_error_cells |= cell.kind == CELL_ERROR;
  }
  batcher->lines[row] = line_of(batcher->input->index, record->line);
  batcher->blocks[row] = line_of(batcher->input->index, record->block);
  batcher->presence[row] = (uint8_t)record->presence;
  batcher->has_blocks |= record->block > 0;
  batcher->label.size = 0;
  bool has_label = !batcher->input->is_layout && !batcher->input->is_json;
  for (size_t i = 0; has_label && i < record->count && batcher->label.size == 0; i++)
    buffer_add(&batcher->label, cell_text(record->cells[i]));
  return !batcher->texts.failed && !batcher->label.failed;
}

bool batcher_finish(Batcher *batcher, bool ends_sheet) {
  return batcher->count == 0 || deliver(batcher, ends_sheet && !batcher->input->is_json);
}

void batcher_free(Batcher *batcher) {
  if (!batcher) return;
  arena_free(&batcher->arrays);
  arena_free(&batcher->texts);
  buffer_free(&batcher->label);
  memory_free(batcher);
}
