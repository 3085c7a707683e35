#include "read/delimited/row_filter.h"

#include "read/stream/decode.h"
#include "read/stream/utf8.h"

#include <inttypes.h>

enum { MAY_BEGIN = 1, MAY_END = 2 };

static void suspect_letter(RowFilter *filter, char letter, uint8_t where) {
  for (size_t byte = 0; byte <= UINT8_MAX; byte++)
    if (ascii_lower((char)byte) == ascii_lower(letter)) filter->suspects[byte] |= where;
}

void row_filter_init(RowFilter *filter, const Delimited *delimited) {
  *filter = (RowFilter){.delimited = delimited};
  memset(filter->suspects, MAY_BEGIN | MAY_END, '"' + 1);
  filter->suspects[(uint8_t)delimited->dialect.separator] = MAY_BEGIN | MAY_END;
  filter->suspects['`'] = MAY_BEGIN | MAY_END;
  filter->suspects[0xEF] = MAY_BEGIN; /* A byte-order mark. */
  const Header *header = &delimited->header;
  for (const Record *row = header->rows; row < header->rows + header->row_count; row++) {
    Text first = record_text(row, 0);
    Text last = record_text(row, record_extent(row) - 1);
    if (first.size > 0) suspect_letter(filter, first.bytes[0], MAY_BEGIN);
    if (last.size > 0) suspect_letter(filter, last.bytes[last.size - 1], MAY_END);
  }
}

/* Whether a glance at its two ends shows that a row is neither empty nor the header again. It looks within
 * quotes. The end comes first, because it is mostly a digit. */
static inline bool is_plain(const uint8_t *suspects, const uint8_t *bytes, uint32_t start, uint32_t end) {
  if (end - start < 3) return false;
  if (!(suspects[bytes[end - 1]] & MAY_END)) return true;
  end -= bytes[end - 1] == '\r';
  end -= bytes[end - 1] == '"';
  return !(suspects[bytes[end - 1]] & MAY_END) ||
         !(suspects[bytes[start + (bytes[start] == '"')]] & MAY_BEGIN);
}

/* Most rows end in a byte that settles it. The rows are of one width. */
static size_t pass_plain_ends(const RowFilter *filter, const Split *split, size_t from) {
  const uint8_t *bytes = (const uint8_t *)split->text.bytes;
  const uint32_t *ends = split->scan.ends.at + split->width;
  if (split->width == 1) return from; /* Such a row may have no byte. */
#pragma GCC unroll 4
  for (; from < split->row_count; from++)
    if (filter->suspects[bytes[(size_t)ends[from * split->width] - 1]] & MAY_END) break;
  return from;
}

/* Where the run of rows from `from` ends that are surely data. A row that reaches `trouble` is not. */
static size_t pass_plain_rows(const RowFilter *filter, const Split *split, size_t from, uint32_t trouble) {
  const uint8_t *bytes = (const uint8_t *)split->text.bytes;
  const uint32_t *ends = split->scan.ends.at;
  size_t width = filter->delimited->header.names.count;
  size_t count = split->row_count;
  if (width == 0) return from;
  if (split->width == width && trouble == split->text.size) {
    from = pass_plain_ends(filter, split, from);
    for (ends += from * width; from < count && is_plain(filter->suspects, bytes, ends[0] + 1, ends[width]);
         from++)
      ends += width;
    return from;
  }
  for (; from < count; from++) {
    SplitRow row = split->rows[from];
    uint32_t end = ends[row.first + row.count];
    if (end >= trouble) break;
    if (row.count > width) {
      /* Nothing but trailing separators may lie past the header's columns. */
      uint32_t past = end - (bytes[end - 1] == '\r');
      end = ends[row.first + width];
      if (past - end != row.count - width || row.count > COLUMNS_LIMIT) break;
    }
    if (!is_plain(filter->suspects, bytes, ends[row.first] + 1, end)) break;
  }
  return from;
}

static bool repeats_header(RowFilter *filter, const Split *split, SplitRow row) {
  const Header *header = &filter->delimited->header;
  for (const Record *own = header->rows; own < header->rows + header->row_count; own++) {
    size_t count = size_max(row.count, own->count);
    size_t same = 0;
    while (same < count && header_row_has(own, same, split_peek(split, row, same, &filter->scratch))) same++;
    if (same == count) return true;
  }
  return false;
}

/* Where the header ends in blank cells, a remark may stand below them. A number there, or a row longer still,
 * is more likely a cell pushed along by a stray separator. */
static RowFault check_extra_cells(RowFilter *filter, const Split *split, SplitRow row) {
  const Header *header = &filter->delimited->header;
  for (uint32_t count = row.count; count > header->names.count; count--) {
    Text cell = split_peek(split, row, count - 1, &filter->scratch);
    if (cell.size == 0) continue;
    if (row.count > header->cell_count) return (RowFault){ROW_FAULT_EXTRA_CELLS, row.line, count};
    if (typed_evidence(cell) != EVIDENCE_NO_NUMBER) return (RowFault){ROW_FAULT_NO_HEADING, row.line, count};
  }
  return (RowFault){ROW_FAULT_NONE, 0, 0};
}

static uint32_t line_at(const Split *split, SplitRow row, uint32_t offset) {
  Text before = text_slice(buffer_text(&split->text), split_row_start(split, row), offset);
  return row.line + (uint32_t)delimited_count_line_ends(before);
}

/* The offsets of the next things that are known to be wrong. */
typedef struct {
  const uint32_t *stray;
  uint32_t bad_byte;
} Troubles;

static RowFault find_fault(RowFilter *filter, const Split *split, SplitRow row, Troubles troubles) {
  uint32_t end = split->scan.ends.at[row.first + row.count];
  if (row.count > COLUMNS_LIMIT) return (RowFault){ROW_FAULT_TOO_WIDE, row.line, 0};
  if (troubles.bad_byte < end)
    return (RowFault){ROW_FAULT_NOT_UTF8, line_at(split, row, troubles.bad_byte), 0};
  if (*troubles.stray >= end) return check_extra_cells(filter, split, row);
  bool never_closed = split->scan.left_open && troubles.stray[1] == UINT32_MAX;
  return (RowFault){never_closed ? ROW_FAULT_OPEN_QUOTE : ROW_FAULT_STRAY_QUOTE,
                    line_at(split, row, *troubles.stray), 0};
}

static bool add_fault(RowFilter *filter, RowFault fault) {
  if (!memory_grow(&filter->faults, &filter->fault_capacity, filter->fault_count + 1, sizeof fault))
    return false;
  filter->faults[filter->fault_count++] = fault;
  filter->stops = fault.kind >= ROW_FAULT_NOT_UTF8;
  filter->ends_in_data = false;
  return true;
}

static bool examine(RowFilter *filter, const Split *split, SplitRow row, Troubles troubles, bool *is_data) {
  Text text = split_row_text(split, row);
  if (text.size > ROW_BYTES_LIMIT) return add_fault(filter, (RowFault){ROW_FAULT_TOO_LONG, row.line, 0});
  if (!delimited_has_content(text, split->dialect.separator)) return true;
  RowFault fault = find_fault(filter, split, row, troubles);
  if (fault.kind != ROW_FAULT_NONE) return add_fault(filter, fault);
  /* Three backticks close a sheet that was copied from Markdown. */
  *is_data = filter->ends_in_data = !repeats_header(filter, split, row) && !text_is_word(text, "```");
  return true;
}

bool row_filter_rows(RowFilter *filter, Split *split) {
  filter->fault_count = 0;
  filter->stops = filter->ends_in_data = false;
  Text text = buffer_text(&split->text);
  if (split->row_count == 0) return true;
  size_t good = split->scan.is_ascii ? text.size : utf8_valid_prefix(text, split->dialect.portable);
  Troubles troubles = {split->scan.strays.at, (uint32_t)good};
  size_t kept = 0;
  for (size_t next = 0; next < split->row_count && !filter->stops;) {
    size_t trouble = size_min(size_min(*troubles.stray, troubles.bad_byte), ROW_BYTES_LIMIT);
    size_t plain = pass_plain_rows(filter, split, next, (uint32_t)trouble) - next;
    if (kept < next) memmove(split->rows + kept, split->rows + next, plain * sizeof *split->rows);
    filter->ends_in_data |= plain > 0;
    kept += plain;
    next += plain;
    if (next == split->row_count) break;

    SplitRow row = split->rows[next++];
    split->even_rows = 0;
    bool is_data = false;
    if (!examine(filter, split, row, troubles, &is_data)) return false;
    if (is_data) split->rows[kept++] = row;
    while (*troubles.stray < split->scan.ends.at[row.first + row.count]) troubles.stray++;
  }
  split->row_count = kept;
  return !filter->scratch.failed;
}

static void report(const Delimited *delimited, RowFault fault, const Input *input, uint64_t line,
                   Diagnostics *diagnostics) {
  Location at = input_location(input, line, 0);
  const char *separator = separator_name(delimited->dialect.separator);
  size_t width = delimited->header.names.count;
  switch (fault.kind) {
  case ROW_FAULT_EXTRA_CELLS:
    diagnostics_error_as(
        diagnostics, "extra-cells", at,
        "this row has %" PRIu32 " cells, but %s %zu; put quotes around a cell that holds %s%s", fault.detail,
        delimited->header.row_count > 0 ? "the header has" : "other rows have", width, separator,
        width == 1 ? ", or name another separator with `read separator`" : "");
    break;
  case ROW_FAULT_NO_HEADING:
    diagnostics_error_as(diagnostics, "extra-cells", at,
                         "this row has a number in cell %" PRIu32 ", but the header has only %zu; put quotes "
                         "around a cell that holds %s, or give the column a heading",
                         fault.detail, width, separator);
    break;
  case ROW_FAULT_STRAY_QUOTE:
    diagnostics_error_as(diagnostics, "text-after-quote", at,
                         "a quote opens a cell here, but text follows the quote that closes it; close this "
                         "quote at the end of its cell, and double any quote inside");
    break;
  case ROW_FAULT_OPEN_QUOTE:
    diagnostics_error_as(diagnostics, "open-quote", at,
                         "a quote opens a cell here and is never closed; close it, or remove it");
    break;
  case ROW_FAULT_NOT_UTF8: decode_fail_not_utf8(diagnostics, input, line); break;
  case ROW_FAULT_TOO_LONG: fail_row_too_long(diagnostics, at); break;
  case ROW_FAULT_TOO_WIDE: fail_row_too_wide(diagnostics, at); break;
  case ROW_FAULT_NONE: break;
  }
}

void row_filter_report(const RowFilter *filter, const Input *input, uint64_t first_line,
                       Diagnostics *diagnostics) {
  for (size_t i = 0; i < filter->fault_count; i++)
    report(filter->delimited, filter->faults[i], input, first_line + filter->faults[i].line, diagnostics);
}

void row_filter_free(RowFilter *filter) {
  buffer_free(&filter->scratch);
  memory_free(filter->faults);
}
