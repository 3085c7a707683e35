/* Rows of the main sheet, with the columns that the plan uses. */
#ifndef PODIUM_TALLY_GATHER_ROWS_H
#define PODIUM_TALLY_GATHER_ROWS_H

#include "column/vector.h"
#include "read/batch.h"

typedef struct {
  size_t count;
  Cell **columns; /* For each PlanColumn; then, where they are kept, each again as it was before `treat`. */
  size_t column_count;
  Line *lines;
  uint64_t *numbers; /* Positions in the input, from 1. The two sides of a match share one. */
  uint8_t *sides;    /* 0 or 1; NULL unless the rules use `vs`. */
  uint8_t
      *presence; /* A RowPresence; NULL where every row is present. An unplayed match only names entries. */
  uint64_t *blocks; /* Rows in different blocks are different entries; NULL where there are none. */
  bool has_error_cells;
} Rows;

static inline bool rows_present_at(const Rows *rows, size_t i) {
  return !rows->presence || rows->presence[i] == ROW_PRESENT;
}

/* Text is not copied. `result` may be `rows`. */
bool rows_gather(Arena *arena, const Rows *rows, const uint32_t *indexes, size_t count, Rows *result);

/* Where rows that are in input order have this one, or NO_INDEX. */
uint32_t rows_find(const Rows *rows, uint64_t number, uint8_t side);

static inline uint8_t rows_side_at(const Rows *rows, size_t i) { return rows->sides ? rows->sides[i] : 0; }

/* Rows that are kept. Zeroed, it is empty and ready. */
typedef struct {
  Array *columns;
  size_t column_count;
  Array lines, numbers, sides, presence, blocks;
  bool has_error_cells;
} RowStore;

/* Text is copied to `arena`. */
bool row_store_add(RowStore *store, Arena *arena, const Rows *rows);

/* Hands everything to the arena, and leaves the store empty. */
bool row_store_hand_over(RowStore *store, Arena *arena, size_t column_count, Rows *rows);
void row_store_free(RowStore *store);

#endif
