#include "read/delimited/row_warnings.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
  Doubt doubt;
  const char *message;
} STOPS[ROW_WARNING_KINDS] = {
    [ROW_WARNING_SWALLOWED_ROWS] =
        {DOUBT_ROWS_IN_QUOTES,
         "a quoted cell here runs over lines that look like rows; if they are rows, remove "
         "the quotes, or else accept them as one cell"},
    [ROW_WARNING_SHIFTED_CELLS] =
        {DOUBT_SHIFTED_CELLS,
         "this row is longer than the header, though it ends in a blank, so its cells may "
         "be in the wrong columns; put quotes around a cell that holds the separator, or "
         "accept the row as it is"},
};

static void note(RowWarnings *warnings, RowWarningKind kind, uint64_t line) {
  if (warnings->counts[kind]++ == 0) warnings->first_lines[kind] = line;
}

static bool is_number(Text cell) { return typed_evidence(cell) != EVIDENCE_NO_NUMBER; }

static bool holds_numbers(const Delimited *delimited, size_t position) {
  const ColumnSurvey *column =
      position < delimited->header.names.count ? &delimited->columns[position] : NULL;
  return column && column->numbers > 0 && column->numbers >= column->texts;
}

/* One past the last column that the rules use. */
static size_t used_extent(const Input *input) {
  size_t extent = 0;
  for (size_t i = 0; i < input->column_count; i++)
    extent = size_max(extent, input->columns[i].position + (size_t)1);
  return extent;
}

/* Whether, were the field's lines rows, one would have a number where the sheet has numbers. Prose has a
 * space after its commas, and rows have one only if the header does. */
static bool has_number_in_place(Text field, size_t position, const Delimited *delimited) {
  char separator = delimited->dialect.separator;
  for (size_t start = 0, end = 0; start < field.size; start = ++end) {
    while (end < field.size && field.bytes[end] != separator && field.bytes[end] != '\n' &&
           field.bytes[end] != '\r')
      end++;
    Text cell = text_slice(field, start + (field.bytes[start] == '"'),
                           end - (end > start && field.bytes[end - 1] == '"'));
    if (holds_numbers(delimited, position) && (delimited->is_padded || field.bytes[start] != ' ') &&
        is_number(cell))
      return true;
    position = end < field.size && field.bytes[end] == separator ? position + 1 : 0;
  }
  return false;
}

/* Whether each of the field's two quotes would be a cell of its own. */
static bool is_between_ditto_marks(Text field, char separator) {
  field = text_trim(field);
  return field.size > 3 &&
         (field.bytes[1] == separator || field.bytes[1] == '\n' || field.bytes[1] == '\r') &&
         (field.bytes[field.size - 2] == separator ||
          (field.bytes[1] == separator && ascii_is_space(field.bytes[field.size - 2])));
}

/* Whether, were its quotes ordinary, each line of this field would be a whole row. `before` and `after` are
 * the numbers of fields on either side of it. */
static bool holds_rows(Text field, size_t before, size_t after, const Delimited *delimited) {
  size_t width = delimited->header.names.count;
  size_t most = delimited->header.cell_count;
  char separator = delimited->dialect.separator;
  /* From the end, because a remark's first line, in a last column, does complete a row. */
  size_t cells = after + 1;
  for (size_t at = field.size; at-- > 0;) {
    cells += field.bytes[at] == separator;
    if (field.bytes[at] != '\n' && field.bytes[at] != '\r') continue;
    if (cells < width || cells > most) return false;
    while (at > 0 && (field.bytes[at - 1] == '\n' || field.bytes[at - 1] == '\r')) at--;
    cells = 1;
  }
  return width > 1 && before + cells >= width && before + cells <= most &&
         (has_number_in_place(field, before, delimited) || is_between_ditto_marks(field, separator));
}

/* A glance at a field's last line: with no separator there, it would be too short a row. */
static bool ends_too_short(const Split *split, const Delimited *delimited, uint32_t field,
                           uint32_t last_break) {
  if (split->width == 0 || split->width - field % split->width >= delimited->header.names.count) return false;
  return !memchr(split->text.bytes + last_break, split->dialect.separator,
                 split->scan.ends.at[field + 1] - last_break);
}

static void find_swallowed_rows(const Split *split, const Delimited *delimited, RowWarnings *warnings) {
  const Scan *scan = &split->scan;
  for (size_t i = 0, next = 0; i < scan->broken.count; i++) {
    uint32_t field = scan->broken.at[i];
    if (scan->broken.at[i + 1] == field || ends_too_short(split, delimited, field, scan->breaks.at[i]))
      continue;
    while (next < split->row_count && split->rows[next].first + split->rows[next].count <= field) next++;
    if (next == split->row_count || split->rows[next].first > field) continue; /* Its row was left out. */
    SplitRow row = split->rows[next];
    Text text = split_row_text(split, (SplitRow){.first = field, .count = 1});
    if (holds_rows(text, field - row.first, row.first + row.count - 1 - field, delimited))
      note(warnings, ROW_WARNING_SWALLOWED_ROWS, row.line);
  }
}

/* A stray separator moves each later cell into the next column. So a cell that could not have come from the
 * column before it shows that all is in place up to there. */
static bool is_in_place(const Split *split, SplitRow row, const Delimited *delimited, size_t used,
                        Buffer *scratch) {
  size_t width = delimited->header.names.count;
  for (size_t at = size_max(size_min(used, width - 1), 1); at < width; at++) {
    Text cell = split_peek(split, row, at, scratch);
    const ColumnSurvey *before = &delimited->columns[at - 1];
    if (cell.size > 0 && (is_number(cell) ? before->numbers == 0 && before->texts > 0
                                          : before->numbers > 0 && before->texts == 0))
      return true;
  }
  return false;
}

/* A row that is pushed along ends in a blank only if its last column was blank. In a sheet that shows no such
 * row, it takes a number among that column's words to suggest one. */
static void find_shifted_cells(const Split *split, const Delimited *delimited, const Input *input,
                               Buffer *scratch, RowWarnings *warnings) {
  size_t width = delimited->header.names.count;
  if (width < 2 || (split->width > 0 && split->width <= delimited->usual_cells)) return;
  const ColumnSurvey *column = &delimited->columns[width - 1];
  size_t used = used_extent(input);
  for (size_t i = 0; i < split->row_count; i++) {
    SplitRow row = split->rows[i];
    if (row.count <= delimited->usual_cells) continue;
    Text last = split_peek(split, row, width - 1, scratch);
    bool is_suspect =
        delimited->last_may_be_blank ? last.size > 0 : column->texts >= column->numbers && is_number(last);
    if (is_suspect && !is_in_place(split, row, delimited, used, scratch))
      note(warnings, ROW_WARNING_SHIFTED_CELLS, row.line);
  }
}

RowWarnings row_warnings_find(const Split *split, const Delimited *delimited, const Input *input,
                              Buffer *scratch) {
  RowWarnings warnings = {0};
  if (split->scan.breaks.count > 0) find_swallowed_rows(split, delimited, &warnings);
  find_shifted_cells(split, delimited, input, scratch, &warnings);
  return warnings;
}

void row_warnings_add(RowWarnings *all, const RowWarnings *later, uint64_t first_line) {
  for (size_t kind = 0; kind < ROW_WARNING_KINDS; kind++) {
    if (all->counts[kind] == 0) all->first_lines[kind] = first_line + later->first_lines[kind];
    all->counts[kind] += later->counts[kind];
  }
}

void row_warnings_report(const RowWarnings *warnings, const Input *input, Diagnostics *diagnostics) {
  for (size_t kind = 0; kind < ROW_WARNING_KINDS; kind++) {
    if (warnings->counts[kind] == 0) continue;
    char places[48] = "";
    if (warnings->counts[kind] > 1)
      (void)snprintf(places, sizeof places, " (%" PRIu64 " places in all)", warnings->counts[kind]);
    doubt_stop(diagnostics, input->allowed, STOPS[kind].doubt,
               input_location(input, warnings->first_lines[kind], 0), (Facts){.lookup = input->lookup},
               "%s%s", STOPS[kind].message, places);
  }
}

/* A row that breaks off may have lost the end of its last cell too. One whole cell on a line of its own is a
 * footer, or an entry with no marks. */
void row_warnings_check_last_row(SplitRow row, uint64_t line, bool is_open, const Delimited *delimited,
                                 const Input *input, Diagnostics *diagnostics) {
  size_t width = delimited->header.names.count;
  bool is_ragged = delimited->first_short_line > 0 && delimited->first_short_line < line;
  if (row.count >= width || is_ragged || row.count - is_open >= used_extent(input)) return;
  Location at = input_location(input, line, 0);
  Facts facts = {.lookup = input->lookup};
  if (row.count == 1 && !is_open)
    doubt_warn(diagnostics, DOUBT_SHORT_LAST_ROW, at, facts,
               "the last row has only 1 of the %zu cells; the rest were read as blank", width);
  else
    doubt_stop(diagnostics, input->allowed, DOUBT_SHORT_LAST_ROW, at, facts,
               "the last row has only %" PRIu32
               " of the %zu cells, so the file may be cut short; fetch it again, or "
               "accept the rest as blank",
               row.count, width);
}
