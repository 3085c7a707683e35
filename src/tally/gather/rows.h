/* Rows of the main sheet, with the columns that the plan uses.
 *
 * A column is text, or it is parsed, or it has ids. One with ids has no cells until a node needs them. A
 * parsed one has its plain numbers in `parsed`, with a blank for every other cell. Only those others are
 * among its cells, which are NULL if there are none. */
#ifndef PODIUM_TALLY_GATHER_ROWS_H
#define PODIUM_TALLY_GATHER_ROWS_H

#include "column/keys.h"
#include "column/vector.h"
#include "read/batch.h"

typedef struct {
  size_t count;
  Cell **columns; /* For each PlanColumn; then, where they are kept, each again as it was before `treat`. */
  size_t column_count;
  Line *lines;
  uint64_t *numbers; /* Positions in the input, from 1, above the plan's `item_bits`. The sides of a match
                        share one. */
  uint8_t *sides;    /* 0 or 1; NULL unless the rules use `vs`. */
  uint8_t
      *presence; /* A RowPresence; NULL where every row is present. An unplayed match only names entries. */
  uint64_t *blocks; /* Rows in different blocks are different entries; NULL where there are none. */
  bool has_error_cells;
  Numbers *parsed; /* For each column, with a count of 0 where it is text. NULL where all are. */
  TextIds *ids;    /* For each column, zeroed where it has none. NULL where none has. */
} Rows;

/* NULL for a column that has none. */
static inline const TextIds *rows_ids(const Rows *rows, size_t column) {
  return rows->ids && rows->ids[column].ids ? &rows->ids[column] : NULL;
}

/* NULL for a column that is text. */
static inline const Numbers *rows_parsed(const Rows *rows, size_t column) {
  return rows->parsed && rows->parsed[column].count > 0 ? &rows->parsed[column] : NULL;
}

/* Whether the column is parsed, and has a plain number in this row. */
static inline bool rows_have_number(const Rows *rows, size_t column, size_t i) {
  return rows_parsed(rows, column) && !numbers_blank_at(&rows->parsed[column], i);
}

/* The cell that a plain number of a batch's parsed column stands for. A failure shows in the arena. */
Cell cell_of_number(Arena *arena, Number number);

/* A batch's rows with every column as text. */
bool rows_spell_out(Arena *arena, const Rows *rows, Rows *result);

static inline bool rows_present_at(const Rows *rows, size_t i) {
  return !rows->presence || rows->presence[i] == ROW_PRESENT;
}

/* Text is not copied. `result` may be `rows`. */
bool rows_gather(Arena *arena, const Rows *rows, const uint32_t *indexes, size_t count, Rows *result);

/* Where rows that are in input order have this one, or NO_INDEX. */
uint32_t rows_find(const Rows *rows, uint64_t number, uint8_t side);

static inline uint8_t rows_side_at(const Rows *rows, size_t i) { return rows->sides ? rows->sides[i] : 0; }

/* The rows' numbers, sorted by owner unless that is NULL, and then as in the input. The sides of a match stay
 * in order. */
uint32_t *rows_order(Arena *arena, const Rows *rows, const uint32_t *owners);

/* What it takes to keep them, as text. */
uint64_t rows_bytes(const Rows *rows);

#endif
