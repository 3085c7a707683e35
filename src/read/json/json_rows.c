#include "read/json/json_rows.h"

#include "read/table/header.h"

_Static_assert(COLUMNS_LIMIT <= UINT16_MAX, "a field must hold any key's index");

static const char REPEATED_KEY[2 * MEMORY_PADDING] = "a key that is repeated in its object";

bool json_rows_end_row(JsonRows *rows, uint64_t line) {
  if (rows->count == rows->capacity &&
      !memory_grow(&rows->items, &rows->capacity, rows->count + 1, sizeof(JsonRow)))
    return false;
  rows->items[rows->count++] = (JsonRow){rows->open, rows->field_count, line};
  rows->open = rows->field_count;
  return true;
}

bool json_rows_make_header(JsonRows *rows, const JsonKeys *keys, Record *header) {
  rows->cell_count = keys->column_count + keys->lacking.count;
  rows->cells = memory_array(rows->cell_count, sizeof(Cell));
  if (rows->cells) json_keys_name_columns(keys, rows->cells);
  *header = (Record){.cells = rows->cells, .count = rows->cell_count};
  return rows->cells;
}

static inline Text field_text(const JsonField *field) {
  Text text = {field->bytes, field->size};
  bool is_trimmed = text.size == 0 ||
                    (ascii_is_above_space(text.bytes[0]) && ascii_is_above_space(text.bytes[text.size - 1]));
  return is_trimmed ? text : text_trim(text);
}

static inline Cell cell_of_field(const JsonField *field) {
  Text text = field_text(field);
  return (Cell){text.bytes, (uint32_t)text.size, field->kind, 0};
}

/* For a column that has several values in the row. */
static Cell choose_cell(const JsonRows *rows, const JsonKeys *keys, size_t row, int column) {
  const JsonField *chosen = NULL;
  size_t count = 0;
  for (size_t i = rows->items[row].first; i < rows->items[row].end && count < 2; i++) {
    const JsonKey *key = &keys->keys[rows->fields[i].key];
    if (key->column != column || key->yields) continue;
    chosen = &rows->fields[i];
    count++;
  }
  return count == 1 ? cell_of_field(chosen)
                    : (Cell){REPEATED_KEY, (uint32_t)strlen(REPEATED_KEY), CELL_ERROR, 0};
}

/* A blank that a key has been seen for is told from the others by its address. */
static inline void fill_cell(Cell *cell, const JsonRows *rows, const JsonKeys *keys, size_t row,
                             const JsonField *field) {
  if (cell->bytes == CELL_NOTHING)
    *cell = cell_of_field(field);
  else if (cell->bytes != REPEATED_KEY)
    *cell = choose_cell(rows, keys, row, keys->keys[field->key].column);
}

Record json_rows_record(JsonRows *rows, const JsonKeys *keys, size_t row) {
  while (rows->cell_count > 0) rows->cells[--rows->cell_count] = cell_blank();
  for (size_t i = rows->items[row].first; i < rows->items[row].end; i++) {
    int column = keys->keys[rows->fields[i].key].column;
    if (column == JSON_NONE) continue;
    fill_cell(&rows->cells[column], rows, keys, row, &rows->fields[i]);
    rows->cell_count = size_max(rows->cell_count, (size_t)column + 1);
  }
  return (Record){.cells = rows->cells, .count = rows->cell_count, .line = rows->items[row].line};
}

bool json_rows_fill(const JsonRows *rows, const JsonKeys *keys, size_t first, size_t count, const int *uses,
                    Cell *cells) {
  bool has_error_cells = false;
  for (size_t row = 0; row < count; row++) {
    const JsonField *end = rows->fields + rows->items[first + row].end;
    for (const JsonField *field = rows->fields + rows->items[first + row].first; field < end; field++) {
      int column = keys->keys[field->key].column;
      if (column == JSON_NONE || uses[column] == JSON_NONE) continue;
      Cell *cell = &cells[(size_t)uses[column] * count + row];
      fill_cell(cell, rows, keys, first + row, field);
      has_error_cells |= cell->kind == CELL_ERROR;
    }
  }
  return has_error_cells;
}

static bool is_filled(JsonRows *rows, const JsonKeys *keys, size_t row) {
  for (size_t i = rows->items[row].first; i < rows->items[row].end; i++)
    if (keys->keys[rows->fields[i].key].column != JSON_NONE && field_text(&rows->fields[i]).size > 0)
      return true;
  /* Two blanks under one key make an error. */
  Record record = json_rows_record(rows, keys, row);
  return record_extent(&record) > 0;
}

void json_rows_keep_filled(JsonRows *rows, const JsonKeys *keys, size_t given) {
  size_t count = 0;
  for (size_t row = given; row < rows->count; row++)
    if (is_filled(rows, keys, row)) rows->items[count++] = rows->items[row];
  rows->count = count;
}

void json_rows_clear(JsonRows *rows) {
  rows->field_count = rows->open = rows->count = 0;
  arena_reset(&rows->texts);
}

void json_rows_free(JsonRows *rows) {
  memory_free(rows->fields);
  memory_free(rows->items);
  memory_free(rows->cells);
  arena_free(&rows->texts);
}
