#include "read/table/record_table.h"

#include "read/stream/decode.h"
#include "read/table/batcher.h"

/* Whether the header has to be looked for, and may come again further down. */
static bool is_free_form(const RecordTable *table, const SheetRequest *request) {
  return !request->input->is_layout && !table->records->header_is_first;
}

/* The next row that is not empty, unless `table->ended` is set. */
static bool next_filled(RecordTable *table, const SheetRequest *request, Record *record) {
  do {
    *record = (Record){0};
    if (!table->records->next(table->records, record, &table->ended)) return false;
    if (table->ended) return true;
  } while (record_extent(record) == 0);
  return table->records->checks_utf8 || record_is_utf8(record) ||
         decode_fail_not_utf8(request->diagnostics, request->input, record->line);
}

static bool keep(RecordTable *table, const Record *record) {
  size_t count = record_extent(record);
  Cell *cells = arena_array(&table->arena, count, sizeof *cells);
  Record *kept = arena_push(&table->arena, &table->kept, &table->kept_count, sizeof *kept);
  if (!cells || !kept) return false;
  for (size_t i = 0; i < count; i++) {
    cells[i] = cell_keep(&table->arena, record->cells[i]);
    table->kept_bytes += cells[i].size + 1;
  }
  *kept = *record;
  kept->cells = cells;
  kept->count = count;
  return !table->arena.failed;
}

/* Rows are measured as delimited text would spell them. */
static bool read_ahead(RecordTable *table, const SheetRequest *request) {
  bool free_form = is_free_form(table, request);
  uint64_t first_line = free_form ? request->options->header_row : 0;
  while (table->kept_bytes < SURVEYED_BYTES ||
         (free_form && table->kept_count < HEADER_SEARCH_ROWS && table->kept_bytes < ROW_BYTES_LIMIT)) {
    Record record;
    if (!next_filled(table, request, &record)) return false;
    if (table->ended) break;
    if (record.line >= first_line && !keep(table, &record)) return false;
  }
  if (request->input->is_layout) return true;
  return (table->kept_count > 0 && (first_line == 0 || table->kept[0].line == first_line)) ||
         header_fail_no_rows(request);
}

static bool find_header(RecordTable *table, const SheetRequest *request) {
  if (request->input->is_layout) {
    table->header = (Header){.names = *request->layout_columns, .line = 1};
    return true;
  }
  bool free_form = is_free_form(table, request);
  if (free_form && request->options->no_header) {
    size_t width = 0;
    for (size_t i = 0; i < table->kept_count; i++) width = size_max(width, table->kept[i].count);
    return header_make_up(&table->header, width, table->kept[0].line, request->arena);
  }
  TopRows top = {.count = free_form ? size_min(table->kept_count, HEADER_SEARCH_ROWS) : 1};
  memcpy(top.rows, table->kept, top.count * sizeof *top.rows);
  HeaderChoice choice = {0};
  if (free_form && !header_choose(&top, request, &choice)) return false;
  table->first_data = choice.row + 1 + choice.further;
  return header_adopt(&table->header, &top, choice, request);
}

bool record_table_is_data(const RecordTable *table, const Record *record) {
  return table->records->header_is_first || !header_is_repeated(&table->header, record);
}

bool record_table_open(RecordTable *table, Survey *survey, const SheetRequest *request) {
  if (!read_ahead(table, request) || !find_header(table, request) ||
      !survey_init(survey, request->arena, table->header.names.count))
    return false;
  for (size_t i = table->first_data; i < table->kept_count; i++)
    if (record_table_is_data(table, &table->kept[i])) survey_add(survey, &table->kept[i]);
  return true;
}

bool record_table_read_ahead(RecordTable *table, const SheetRequest *request, size_t rows, size_t bytes) {
  while (!table->ended && table->kept_count - table->first_data <= rows && table->kept_bytes <= bytes) {
    Record record;
    if (!next_filled(table, request, &record) || (!table->ended && !keep(table, &record))) return false;
  }
  return true;
}

static bool add_rows(RecordTable *table, const SheetRequest *request, Batcher *batcher) {
  for (size_t i = table->first_data; i < table->kept_count; i++)
    if (record_table_is_data(table, &table->kept[i]) && !batcher_add(batcher, &table->kept[i])) return false;
  while (!table->ended && !table->records->read_rest) {
    Record record;
    if (!next_filled(table, request, &record)) return false;
    if (!table->ended && record_table_is_data(table, &record) && !batcher_add(batcher, &record)) return false;
  }
  return true;
}

bool record_table_read(RecordTable *table, const SheetRequest *request, const SheetReading *reading) {
  Batcher *batcher = batcher_new(reading, request->input);
  bool ok =
      batcher && add_rows(table, request, batcher) && batcher_finish(batcher, is_free_form(table, request));
  batcher_free(batcher);
  if (ok && !table->ended && table->records->read_rest)
    ok = table->records->read_rest(table->records, reading);
  if (ok && table->records->warn) table->records->warn(table->records);
  return ok;
}

void record_table_close(RecordTable *table) {
  if (table->records) table->records->close(table->records);
  arena_free(&table->arena);
}
