/* The rows of some JSON, each a run of fields. A field has a key and not yet a column, since a later row may
 * give its key one. A zeroed JsonRows is empty. */
#ifndef PODIUM_READ_JSON_JSON_ROWS_H
#define PODIUM_READ_JSON_JSON_ROWS_H

#include "read/json/json_keys.h"
#include "read/records.h"

/* Its text is padded, as a cell's is, and not trimmed. */
typedef struct {
  const char *bytes;
  uint32_t size;
  uint16_t kind; /* A CellKind. */
  uint16_t key;
} JsonField;

typedef struct {
  size_t first, end; /* Among the fields. */
  uint64_t line;
} JsonRow;

typedef struct {
  JsonField *fields;
  size_t field_count, field_capacity;
  size_t open; /* The first field of the row that has not ended. */
  JsonRow *items;
  size_t count, capacity;
  Arena texts; /* Those that are not in the chunk as it came. */
  Cell *cells; /* Of the latest record, and blank from `cell_count` on. */
  size_t cell_count;
} JsonRows;

static inline bool json_rows_add_field(JsonRows *rows, JsonField field) {
  if (rows->field_count == rows->field_capacity &&
      !memory_grow(&rows->fields, &rows->field_capacity, rows->field_count + 1, sizeof field))
    return false;
  rows->fields[rows->field_count++] = field;
  return true;
}

bool json_rows_end_row(JsonRows *rows, uint64_t line);

/* Comes once the keys are settled, and before the calls below. It gives the header, without its line. */
bool json_rows_make_header(JsonRows *rows, const JsonKeys *keys, Record *header);

/* The record lasts until the next. */
Record json_rows_record(JsonRows *rows, const JsonKeys *keys, size_t row);

/* Lays rows out as columns, each of `count` cells. `uses` has the number of the one that each of the keys'
 * columns goes to, or JSON_NONE. The cells must be blank. Says whether any is now an error. */
bool json_rows_fill(const JsonRows *rows, const JsonKeys *keys, size_t first, size_t count, const int *uses,
                    Cell *cells);

/* Drops the first `given` rows, and all whose cells are blank. */
void json_rows_keep_filled(JsonRows *rows, const JsonKeys *keys, size_t given);

void json_rows_clear(JsonRows *rows);
void json_rows_free(JsonRows *rows);

#endif
