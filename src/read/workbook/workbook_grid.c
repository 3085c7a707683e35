#include "read/workbook/workbook_grid.h"

/* The merge that last reached a column. */
struct Cover {
  size_t first_row, last_row;
  bool holds_value; /* This is its first column. */
  Buffer text;
  CellKind kind;
  bool is_unlisted_number; /* It is a number, and has not reached a second row yet. */
};

static bool refuse(const WorkbookGrid *grid, size_t column, const char *message) {
  Location at = input_location(grid->input, grid->row, (uint32_t)column);
  return diagnostics_fail_as(grid->diagnostics, "bad-workbook", PODIUM_BAD_DATA, at, "%s", message);
}

/* Fails if `repeats` times so many bytes would pass the limit, but counts them once. */
static bool charge(WorkbookGrid *grid, size_t bytes, size_t repeats) {
  if (grid->total_bytes + (uint64_t)bytes * repeats > WORKBOOK_BYTES_LIMIT) return zip_too_large(grid->zip);
  grid->total_bytes += bytes;
  return true;
}

void grid_start_sheet(WorkbookGrid *grid, Input *input, Arena *arena) {
  WorkbookGrid fresh = {grid->zip, grid->diagnostics, input, arena, .total_bytes = grid->total_bytes};
  grid_free(grid);
  *grid = fresh;
}

bool grid_start_row(WorkbookGrid *grid, size_t row, size_t repeats, bool is_hidden) {
  if (row == 0 || row < grid->end_row) return zip_damaged(grid->zip, "row %zu is out of order", row);
  grid->row = row;
  grid->end_row = row + repeats;
  grid->is_hidden = is_hidden;
  if (grid->count > 0) arena_reset(&grid->texts);
  grid->count = grid->row_bytes = 0;
  return true;
}

bool grid_put(WorkbookGrid *grid, size_t column, size_t repeats, Text text, CellKind kind) {
  text = text_trim(text);
  if (text.size == 0 || repeats == 0) return true;
  size_t last = column + repeats - 1;
  if (grid->end_row - 1 > SHEET_ROWS_LIMIT)
    return refuse(grid, 0,
                  "the sheet has more than 1,048,576 rows, the limit for a workbook; save it as CSV");
  if (last > COLUMNS_LIMIT) return refuse(grid, 0, "this row has more than 16,384 columns, the limit");
  grid->row_bytes += text.size * repeats;
  if (grid->row_bytes > ROW_BYTES_LIMIT) return refuse(grid, 0, "this row is larger than 16 MiB, the limit");
  if (!memory_grow(&grid->cells, &grid->capacity, last, sizeof(Cell))) return false;
  while (grid->count < last) grid->cells[grid->count++] = cell_blank();
  if (grid->cells[column - 1].size > 0)
    return refuse(grid, column, "this cell is saved twice; save the workbook again from the spreadsheet");
  Cell cell = cell_new(&grid->texts, text, kind);
  for (size_t i = column - 1; i < last; i++) grid->cells[i] = cell;
  return !grid->texts.failed;
}

bool grid_merge(WorkbookGrid *grid, CellRange merge) {
  merge.last.column = size_min(merge.last.column, COLUMNS_LIMIT);
  if (merge.first.column > merge.last.column || merge.first.row > merge.last.row) return true;
  if (grid->merges_begun == grid->merge_count) grid->merge_count = grid->merges_begun = 0;
  if (!charge(grid, merge.last.column - merge.first.column + sizeof merge, 1) ||
      !memory_grow(&grid->merges, &grid->merge_capacity, grid->merge_count + 1, sizeof merge))
    return false;
  grid->merges[grid->merge_count++] = merge;
  return true;
}

static Cell saved_cell(const WorkbookGrid *grid, size_t index) {
  return index < grid->count ? grid->cells[index] : cell_blank();
}

static bool begin_merge(WorkbookGrid *grid, CellRange merge) {
  if (!memory_grow(&grid->covers, &grid->cover_capacity, merge.last.column, sizeof(Cover))) return false;
  while (grid->cover_count < merge.last.column) grid->covers[grid->cover_count++] = (Cover){0};
  grid->covered_width = size_max(grid->covered_width, merge.last.column);
  Cover *first = &grid->covers[merge.first.column - 1];
  for (Cover *cover = first; cover < grid->covers + merge.last.column; cover++) {
    cover->first_row = merge.first.row;
    cover->last_row = merge.last.row;
    cover->holds_value = cover == first;
  }
  Cell value = merge.first.row == grid->row ? saved_cell(grid, merge.first.column - 1) : cell_blank();
  first->kind = (CellKind)value.kind;
  first->is_unlisted_number = typed_evidence(cell_text(value)) != EVIDENCE_NO_NUMBER;
  first->text.size = 0;
  buffer_add(&first->text, cell_text(value));
  return !first->text.failed;
}

static bool begin_merges(WorkbookGrid *grid) {
  for (; grid->merges_begun < grid->merge_count; grid->merges_begun++) {
    CellRange merge = grid->merges[grid->merges_begun];
    if (merge.first.row > grid->row) break;
    if (merge.last.row >= grid->row && !begin_merge(grid, merge)) return false;
  }
  return true;
}

static Cell merged_cell(const Cover *cover) {
  if (!cover->holds_value || cover->text.size == 0) return cell_blank();
  return (Cell){cover->text.bytes, (uint32_t)cover->text.size, (uint16_t)cover->kind, 0};
}

static bool list_merged_numbers(WorkbookGrid *grid) {
  Input *input = grid->input;
  for (uint32_t i = 0; i < grid->covered_width; i++) {
    Cover *cover = &grid->covers[i];
    if (!cover->holds_value || !cover->is_unlisted_number || cover->first_row == grid->row ||
        grid->row > cover->last_row)
      continue;
    cover->is_unlisted_number = false;
    MergedNumber *merged = arena_push(grid->arena, &input->merged, &input->merged_count, sizeof *merged);
    if (!merged) return false;
    *merged = (MergedNumber){i, cover->first_row, cover->last_row};
  }
  return true;
}

/* Makes the record show its merges, or empties it if it has nothing of its own. What LibreOffice keeps out of
 * sight under a merge is left out. */
static bool apply_merges(WorkbookGrid *grid, Record *record) {
  size_t width = size_max(grid->count, grid->covered_width);
  if (!memory_grow(&grid->shown, &grid->shown_capacity, width, sizeof(Cell))) return false;
  size_t covered_width = grid->covered_width;
  size_t bytes = 0;
  bool has_own = false;
  grid->covered_width = 0;
  *record = (Record){.cells = grid->shown, .line = grid->row};
  for (size_t i = 0; i < width; i++) {
    const Cover *cover = i < covered_width && grid->covers[i].last_row >= grid->row ? &grid->covers[i] : NULL;
    Cell cell = cover && !(cover->holds_value && cover->first_row == grid->row) ? merged_cell(cover)
                                                                                : saved_cell(grid, i);
    grid->shown[i] = cell;
    bytes += cell.size;
    if (cover) grid->covered_width = i + 1;
    if (cell.size > 0) record->count = i + 1;
    has_own |= cell.size > 0 && (!cover || cover->first_row == grid->row);
  }
  if (has_own && !list_merged_numbers(grid)) return false;
  if (!has_own) record->count = 0;
  if (bytes > ROW_BYTES_LIMIT) return refuse(grid, 0, "this row is larger than 16 MiB, the limit");
  return charge(grid, width - grid->count + (bytes > grid->row_bytes ? bytes - grid->row_bytes : 0), 1);
}

bool grid_give(WorkbookGrid *grid, Record *record, bool *given) {
  *given = false;
  for (; grid->count > 0 && grid->row < grid->end_row && !*given; grid->row++) {
    *record = (Record){.cells = grid->cells, .count = grid->count, .line = grid->row};
    if (!charge(grid, grid->row_bytes + grid->count, grid->end_row - grid->row) || !begin_merges(grid) ||
        (grid->covered_width > 0 && !apply_merges(grid, record)))
      return false;
    *given = record->count > 0;
    if (!*given || !grid->is_hidden) continue;
    if (grid->hidden_count < LINES_LISTED) grid->hidden_rows[grid->hidden_count] = grid->row;
    grid->hidden_count++;
  }
  return true;
}

void grid_free(WorkbookGrid *grid) {
  for (size_t i = 0; i < grid->cover_count; i++) buffer_free(&grid->covers[i].text);
  memory_free(grid->covers);
  memory_free(grid->merges);
  memory_free(grid->cells);
  memory_free(grid->shown);
  arena_free(&grid->texts);
}
