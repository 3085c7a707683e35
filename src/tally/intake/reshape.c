/* `stack` and `split`: making several rows of one. */
#include "base/text/display.h"
#include "tally/intake/intake.h"

typedef struct {
  WarningLog *log;
  Arena *arena;
  const Input *input;
  const Plan *plan;
} Reshaping;

/* ---- stack ---- */

/* `treat` may rename a heading as it would a cell. */
static Cell *list_headings(const Reshaping *reshaping, uint32_t column, bool are_treated) {
  const Plan *plan = reshaping->plan;
  Cell *headings = arena_array(reshaping->arena, plan->stacked_count, sizeof *headings);
  for (size_t i = 0; headings && i < plan->stacked_count; i++)
    headings[i] = cell_new(reshaping->arena, plan->sheets[0].columns[plan->stacked[i]].name, CELL_TYPED);
  return headings && (!are_treated || treat_column(reshaping->log, reshaping->arena, reshaping->input, column,
                                                   headings, plan->stacked_count))
             ? headings
             : NULL;
}

/* Each new row's row in the sheet, and the number of its column among the stacked ones. */
typedef struct {
  uint32_t *rows, *columns;
  size_t count;
} Stacked;

/* A row that only names an entry stays one row. */
static Stacked find_filled(const Reshaping *reshaping, const Rows *rows) {
  const Plan *plan = reshaping->plan;
  size_t most = rows->count * plan->stacked_count;
  Stacked found = {arena_array(reshaping->arena, most, sizeof(uint32_t)),
                   arena_array(reshaping->arena, most, sizeof(uint32_t)), 0};
  for (uint32_t row = 0; found.rows && found.columns && row < rows->count; row++) {
    for (uint32_t i = 0; i < plan->stacked_count; i++) {
      found.rows[found.count] = row;
      found.columns[found.count] = i;
      found.count +=
          rows_present_at(rows, row) ? !cell_is_blank(rows->columns[plan->stacked[i]][row]) : i == 0;
    }
  }
  return found;
}

/* `from` is the sheet's columns, either as they are or as they were before `treat`. */
static Cell *stack_column(const Reshaping *reshaping, Stacked found, Cell *const *from, uint32_t column,
                          bool is_original) {
  const Plan *plan = reshaping->plan;
  ColumnKind kind = plan->sheets[0].columns[column].kind;
  if (kind == COLUMN_OF_SHEET)
    return array_gather(reshaping->arena, from[column], sizeof(Cell), found.rows, found.count);
  if (kind == COLUMN_OF_HEADINGS)
    return array_gather(reshaping->arena, list_headings(reshaping, column, !is_original), sizeof(Cell),
                        found.columns, found.count);
  Cell *values = arena_array(reshaping->arena, found.count, sizeof *values);
  for (size_t i = 0; values && i < found.count; i++)
    values[i] = from[plan->stacked[found.columns[i]]][found.rows[i]];
  return values;
}

static bool stack(const Reshaping *reshaping, Rows *rows) {
  const PlanSheet *sheet = &reshaping->plan->sheets[0];
  Stacked found = find_filled(reshaping, rows);
  size_t count = context_row_width(reshaping->log->context);
  Cell **columns = arena_array(reshaping->arena, count, sizeof(Cell *));
  for (uint32_t c = 0; !reshaping->arena->failed && c < count; c++) {
    bool is_original = c >= sheet->row_width;
    columns[c] = stack_column(reshaping, found, rows->columns + (is_original ? sheet->column_count : 0),
                              is_original ? c - (uint32_t)sheet->row_width : c, is_original);
  }
  rows->column_count = 0;
  if (reshaping->arena->failed || !log_ok(reshaping->log) ||
      !rows_gather(reshaping->arena, rows, found.rows, found.count, rows))
    return false;
  rows->columns = columns;
  rows->column_count = count;
  return true;
}

/* ---- split ---- */

/* Spaces around a comma are optional, but those around "and" keep it apart from "Sandy". */
static Text plain_separator(Text separator) {
  Text trimmed = text_trim(separator);
  for (size_t i = 0; i < trimmed.size; i++)
    if (!strchr(",;|/+&", trimmed.bytes[i])) return separator;
  return trimmed.size > 0 ? trimmed : separator;
}

/* Gives what stands before the next separator, and passes both. */
static Text take_item(Text *rest, Text separator) {
  size_t end = 0;
  while (end + separator.size <= rest->size &&
         !text_equal(text_slice(*rest, end, end + separator.size), separator))
    end++;
  if (end + separator.size > rest->size) end = rest->size;
  Text item = text_trim(text_slice(*rest, 0, end));
  *rest = text_slice(*rest, size_min(end + separator.size, rest->size), rest->size);
  return item;
}

static bool add_items(const Rows *rows, uint32_t row, Cell cell, Text separator, Array *items,
                      Array *owners) {
  if (cell.kind == CELL_ERROR || !rows_present_at(rows, row))
    return array_add(items, &cell, 1, sizeof cell) && array_add(owners, &row, 1, sizeof row);
  for (Text rest = cell_text(cell); rest.size > 0;) {
    Text item = take_item(&rest, separator);
    if (item.size > 0 &&
        !(array_add(items, &(Cell){item.bytes, (uint32_t)item.size, cell.kind, false}, 1, sizeof cell) &&
          array_add(owners, &row, 1, sizeof row)))
      return false;
  }
  return true;
}

/* An item may be what `treat` names, though its whole cell was not. One that it makes blank makes no row. */
static bool treat_items(const Reshaping *reshaping, uint32_t column, Rows *rows) {
  const PlanColumn *planned = &reshaping->plan->sheets[0].columns[column];
  Cell *items = rows->columns[column];
  uint32_t *kept = arena_array(reshaping->arena, rows->count, sizeof *kept);
  size_t count = 0;
  for (uint32_t i = 0; kept && i < rows->count; i++) {
    if (!column_is_treated_to(planned, items[i]) &&
        !treat_column(reshaping->log, reshaping->arena, reshaping->input, column, &items[i], 1))
      return false;
    if (items[i].size > 0 || !rows_present_at(rows, i)) kept[count++] = i;
  }
  return kept && rows_gather(reshaping->arena, rows, kept, count, rows);
}

static bool split(const Reshaping *reshaping, size_t number, Rows *rows) {
  const PlanSheet *sheet = &reshaping->plan->sheets[0];
  uint32_t column = reshaping->plan->split[number];
  Text separator = plain_separator(reshaping->plan->rules->splits[number].separator);
  Array items = {0};
  Array owners = {0};
  bool ok = true;
  for (uint32_t row = 0; ok && row < rows->count; row++)
    ok = add_items(rows, row, rows->columns[column][row], separator, &items, &owners);
  ok = ok && rows_gather(reshaping->arena, rows, owners.items, owners.count, rows);
  for (size_t c = column; ok && items.count > 0 && c < rows->column_count; c += sheet->row_width)
    memcpy(rows->columns[c], items.items, items.count * sizeof(Cell));
  array_free(&items);
  array_free(&owners);
  return ok && (sheet->columns[column].treatment_count == 0 || treat_items(reshaping, column, rows));
}

/* ---- Both ---- */

static bool fail_past_limit(const Reshaping *reshaping, Line line, const char *what) {
  return diagnostics_fail(&reshaping->log->diagnostics, PODIUM_BAD_DATA,
                          context_location(reshaping->log->context, line),
                          "with `stack` or `split`, this row is past the limit of %s", what);
}

/* Before each split, so that several cannot multiply out of all bounds. */
static bool check_split(const Reshaping *reshaping, size_t number, const Rows *rows) {
  const Cell *cells = rows->columns[reshaping->plan->split[number]];
  Text separator = plain_separator(reshaping->plan->rules->splits[number].separator);
  for (size_t row = 0, items = 0; row < rows->count; row++) {
    if (row > 0 && rows->numbers[row] != rows->numbers[row - 1]) items = 0;
    for (Text rest = cell_text(cells[row]); rest.size > 0;) items += take_item(&rest, separator).size > 0;
    if (items > COLUMNS_LIMIT) return fail_past_limit(reshaping, rows->lines[row], "16,384 rows made of one");
  }
  return true;
}

bool reshape_rows(WarningLog *log, Arena *arena, const Input *input, Rows *rows) {
  const Plan *plan = log->context->plan;
  Reshaping reshaping = {log, arena, input, plan};
  if (rows->count > 0 && rows->numbers[rows->count - 1] >= ROSTER_ROWS >> plan->item_bits)
    return fail_past_limit(&reshaping, rows->lines[rows->count - 1], "4,000,000,000 rows in the sheet");
  if (plan->stacked_count > 0 && !stack(&reshaping, rows)) return false;
  for (size_t i = 0; i < plan->rules->split_count; i++)
    if (!check_split(&reshaping, i, rows) || !split(&reshaping, i, rows)) return false;
  for (size_t i = 0; i < rows->count; i++)
    rows->numbers[i] = i > 0 && rows->numbers[i - 1] >> plan->item_bits == rows->numbers[i]
                           ? rows->numbers[i - 1] + 1
                           : rows->numbers[i] << plan->item_bits;
  return true;
}
