/* What xlsx and ods share: a row is put together from its cells, held to the limits, and given out as the
 * spreadsheet shows it. Rows and columns count from 1.
 *
 * A merged cell's value stands in its first column, in each of its rows that has data of its own. So a name
 * reaches all its marks, and a title neither spreads nor makes rows. A number may be a name too (a bib, a
 * week), or a bonus that must count once: it is repeated, and listed in the input's `merged`. */
#ifndef PODIUM_READ_WORKBOOK_WORKBOOK_GRID_H
#define PODIUM_READ_WORKBOOK_WORKBOOK_GRID_H

#include "read/stream/zip.h"

enum { SHEET_ROWS_LIMIT = 1 << 20 };

/* The text of a CELL_ERROR cell. */
#define NO_SAVED_VALUE "a formula with no saved value"

typedef struct {
  size_t row, column;
} CellPlace;

typedef struct {
  CellPlace first, last;
} CellRange;

typedef struct Cover Cover;

/* Zeroed but for its first two members, it is ready. */
typedef struct {
  const Zip *zip;
  Diagnostics *diagnostics;
  Input *input;
  Arena *arena;   /* Lasts as long as `input`. */
  size_t row;     /* The one that is being put together, or is next to be given out. */
  size_t end_row; /* The one after its last repeat. */
  bool is_hidden;
  Arena texts;
  Cell *cells, *shown; /* As saved, and with merges applied. */
  size_t count, capacity, shown_capacity;
  size_t row_bytes;
  uint64_t total_bytes; /* About what the sheet would take as CSV: repeats and shared strings multiply. */
  CellRange *merges;
  size_t merge_count, merge_capacity, merges_begun;
  Cover *covers; /* For each column. */
  size_t cover_count, cover_capacity, covered_width;
  size_t hidden_count;
  uint64_t hidden_rows[LINES_LISTED];
  CellRange *totals; /* The totals rows of the sheet's tables. These two arrays are in `arena`. */
  size_t totals_count;
  CellPlace
      *unsaved; /* The first formula of each column that is made of formulas which may not be worked out. */
  size_t unsaved_count;
} WorkbookGrid;

/* Forgets the sheet that was being read. */
void grid_start_sheet(WorkbookGrid *grid, Input *input, Arena *arena);

/* Starts `repeats` equal rows. They must come after all earlier ones. */
bool grid_start_row(WorkbookGrid *grid, size_t row, size_t repeats, bool is_hidden);

/* Copies the text into `repeats` cells of the row. */
bool grid_put(WorkbookGrid *grid, size_t column, size_t repeats, Text text, CellKind kind);

/* Merges come in the order of their first rows, each before that row is given out. */
bool grid_merge(WorkbookGrid *grid, CellRange merge);

/* Gives the next repeat of the finished row, unless it has none that holds anything. */
bool grid_give(WorkbookGrid *grid, Record *record, bool *given);

/* These two go by the columns that the input then has. The first fills in its `totals_lines`. */
bool grid_declare_totals(const WorkbookGrid *grid);
void grid_raise_doubts(const WorkbookGrid *grid);

void grid_free(WorkbookGrid *grid);

#endif
