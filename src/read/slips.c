#include "read/slips.h"

#include <inttypes.h>

static const struct {
  const char *code, *message;
} WARNINGS[SLIP_KINDS] = {
    [SLIP_SWALLOWED_ROWS] = {"rows-in-quotes",
                             "a quoted cell here runs over lines that look like rows, and they were not "
                             "counted; if they are rows, remove the quotes"},
    [SLIP_SHIFTED_CELLS] = {"shifted-cells",
                            "this row is longer than the header, though it ends in a blank, so its cells may "
                            "be in the wrong columns; put quotes around a cell that holds the separator"},
};

static void note(Slips *slips, SlipKind kind, uint64_t line) {
  if (slips->counts[kind]++ == 0) slips->first_lines[kind] = line;
}

static bool holds_number(Text text, char separator) {
  for (size_t start = 0, end = 0; start < text.size; start = ++end) {
    while (end < text.size && text.bytes[end] != separator && text.bytes[end] != '"' &&
           text.bytes[end] != '\n' && text.bytes[end] != '\r')
      end++;
    if (typed_evidence(text_trim(text_slice(text, start, end))) != EVIDENCE_NO_NUMBER) return true;
  }
  return false;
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
  return width > 1 && before + cells >= width && before + cells <= most && holds_number(field, separator);
}

/* A glance at a field's last line: with no separator there, it would be too short a row. */
static bool ends_too_short(const Split *split, const Delimited *delimited, uint32_t field,
                           uint32_t last_break) {
  if (split->width == 0 || split->width - field % split->width >= delimited->header.names.count) return false;
  return !memchr(split->text.bytes + last_break, split->dialect.separator,
                 split->scan.ends.at[field + 1] - last_break);
}

static void find_swallowed_rows(const Split *split, const Delimited *delimited, Slips *slips) {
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
      note(slips, SLIP_SWALLOWED_ROWS, row.line);
  }
}

static void find_shifted_cells(const Split *split, const Delimited *delimited, Buffer *scratch,
                               Slips *slips) {
  size_t usual = size_max(delimited->blank_ended_cells, delimited->header.cell_count);
  if (split->width > 0 && split->width <= usual) return;
  for (size_t i = 0; i < split->row_count; i++) {
    SplitRow row = split->rows[i];
    if (row.count > usual && split_peek(split, row, delimited->header.names.count - 1, scratch).size > 0)
      note(slips, SLIP_SHIFTED_CELLS, row.line);
  }
}

Slips slips_find(const Split *split, const Delimited *delimited, Buffer *scratch) {
  Slips slips = {0};
  if (split->scan.breaks.count > 0) find_swallowed_rows(split, delimited, &slips);
  if (delimited->blank_ended_cells > 0) find_shifted_cells(split, delimited, scratch, &slips);
  return slips;
}

void slips_add(Slips *all, const Slips *later, uint64_t first_line) {
  for (size_t kind = 0; kind < SLIP_KINDS; kind++) {
    if (all->counts[kind] == 0) all->first_lines[kind] = first_line + later->first_lines[kind];
    all->counts[kind] += later->counts[kind];
  }
}

bool slips_warn(const Slips *slips, const Input *input, Diagnostics *diagnostics) {
  for (size_t kind = 0; kind < SLIP_KINDS; kind++) {
    if (slips->counts[kind] == 0) continue;
    Location at = input_location(input, slips->first_lines[kind], 0);
    const char *code = WARNINGS[kind].code;
    const char *message = WARNINGS[kind].message;
    if (slips->counts[kind] == 1 ? !diagnostics_warn(diagnostics, code, at, "%s", message)
                                 : !diagnostics_warn(diagnostics, code, at, "%s (%" PRIu64 " places in all)",
                                                     message, slips->counts[kind]))
      return false;
  }
  return true;
}
