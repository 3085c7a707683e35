/* What a workbook says about a sheet beside its cells, as far as it touches the columns that are used. */
#include "read/workbook/workbook_grid.h"

#include <stdlib.h>

static bool uses_any(const Input *input, size_t first_column, size_t last_column) {
  for (size_t i = 0; i < input->column_count; i++)
    if (first_column <= input->columns[i].position + 1U && input->columns[i].position < last_column)
      return true;
  return false;
}

static int compare_lines(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* A small table may stand beside the scores, with its totals level with an entry. */
bool grid_declare_totals(const WorkbookGrid *grid) {
  Input *input = grid->input;
  uint64_t *lines = arena_array(grid->arena, grid->totals_count, sizeof *lines);
  if (!lines) return false;
  input->totals_lines = lines;
  for (size_t i = 0; i < grid->totals_count; i++)
    if (uses_any(input, grid->totals[i].first.column, grid->totals[i].last.column))
      lines[input->totals_line_count++] = grid->totals[i].last.row;
  qsort(lines, input->totals_line_count, sizeof *lines, compare_lines);
  return true;
}

static void warn_of_hidden_rows(const WorkbookGrid *grid) {
  size_t count = grid->hidden_count;
  if (count == 0) return;
  Location at = input_location(grid->input, grid->hidden_rows[0], 0);
  Diagnostic *warning =
      count == 1 ? doubt_warn(grid->diagnostics, DOUBT_HIDDEN_ROWS, at, (Facts){0},
                              "this row is hidden, and counts all the same; delete it to leave it out")
                 : doubt_warn(grid->diagnostics, DOUBT_HIDDEN_ROWS, at, (Facts){0},
                              "%zu rows are hidden, this one first, and count all the same; delete them "
                              "to leave them out",
                              count);
  if (!warning) return;
  warning->line_count = size_min(count, LINES_LISTED);
  memcpy(warning->lines, grid->hidden_rows, sizeof warning->lines);
}

/* 0 where the column has none. */
static uint64_t first_merged_line(const Input *input, uint32_t position) {
  for (size_t i = 0; i < input->merged_count; i++)
    if (input->merged[i].position == position) return input->merged[i].first_line;
  return 0;
}

static void warn_of_merged_numbers(const WorkbookGrid *grid) {
  const Input *input = grid->input;
  Location first = input_location(input, 0, 0);
  Buffer columns = {0};
  for (size_t i = 0; i < input->column_count; i++) {
    uint32_t position = input->columns[i].position;
    uint64_t line = first_merged_line(input, position);
    if (line == 0) continue;
    if (first.line == 0) {
      first = input_location(input, line, position + 1);
      continue;
    }
    buffer_add_string(&columns, columns.size == 0 ? " (likewise in column " : ", ");
    column_letters_print(position + 1, &columns);
  }
  if (columns.size > 0) buffer_add_byte(&columns, ')');
  if (first.line > 0)
    doubt_warn(grid->diagnostics, DOUBT_MERGED_NUMBER, first, (Facts){0},
               "this number is merged down over several rows, and counts in each of them%s; if it should "
               "count once, unmerge it",
               buffer_string(&columns));
  grid->diagnostics->out_of_memory |= columns.failed;
  buffer_free(&columns);
}

static void stop_for_unsaved_formulas(const WorkbookGrid *grid) {
  const Input *input = grid->input;
  for (size_t i = 0; i < grid->unsaved_count; i++) {
    CellPlace place = grid->unsaved[i];
    if (uses_any(input, place.column, place.column))
      doubt_stop(grid->diagnostics, input->allowed, DOUBT_UNSAVED_FORMULAS,
                 input_location(input, place.row, (uint32_t)place.column), (Facts){0},
                 "every formula in this column is saved as 0, and the workbook asks to be recalculated, so "
                 "they may never have been worked out; open it in a spreadsheet, and save it again");
  }
}

void grid_raise_doubts(const WorkbookGrid *grid) {
  warn_of_hidden_rows(grid);
  warn_of_merged_numbers(grid);
  stop_for_unsaved_formulas(grid);
}
