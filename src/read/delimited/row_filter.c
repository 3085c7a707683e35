#include "read/delimited/row_filter.h"

#include "read/stream/decode.h"
#include "read/stream/utf8.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAY_BEGIN = 1, MAY_END = 2 };

static void suspect_letter(Sieve *sieve, char letter, uint8_t where) {
  for (size_t byte = 0; byte <= UINT8_MAX; byte++)
    if (ascii_lower((char)byte) == ascii_lower(letter)) sieve->suspects[byte] |= where;
}

void sieve_init(Sieve *sieve, const Delimited *delimited) {
  *sieve = (Sieve){.delimited = delimited};
  memset(sieve->suspects, MAY_BEGIN | MAY_END, '"' + 1);
  sieve->suspects[(uint8_t)delimited->dialect.separator] = MAY_BEGIN | MAY_END;
  sieve->suspects['`'] = MAY_BEGIN | MAY_END;
  sieve->suspects[0xEF] = MAY_BEGIN; /* A byte-order mark. */
  const Header *header = &delimited->header;
  for (const Record *row = header->rows; row < header->rows + header->row_count; row++) {
    Text first = record_text(row, 0);
    Text last = record_text(row, record_extent(row) - 1);
    if (first.size > 0) suspect_letter(sieve, first.bytes[0], MAY_BEGIN);
    if (last.size > 0) suspect_letter(sieve, last.bytes[last.size - 1], MAY_END);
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

/* Where the run of rows from `from` ends that are surely data. A row that reaches `trouble` is not. */
static size_t pass_plain_rows(const Sieve *sieve, const Split *split, size_t from, uint32_t trouble) {
  const uint8_t *bytes = (const uint8_t *)split->text.bytes;
  const uint32_t *ends = split->scan.ends.at;
  size_t width = sieve->delimited->header.names.count;
  size_t count = split->row_count;
  if (width == 0) return from;
  if (split->width == width && trouble == split->text.size) {
    for (ends += from * width; from < count && is_plain(sieve->suspects, bytes, ends[0] + 1, ends[width]);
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
    if (!is_plain(sieve->suspects, bytes, ends[row.first] + 1, end)) break;
  }
  return from;
}

static bool repeats_header(Sieve *sieve, const Split *split, SplitRow row) {
  const Header *header = &sieve->delimited->header;
  for (const Record *own = header->rows; own < header->rows + header->row_count; own++) {
    size_t count = size_max(row.count, own->count);
    size_t same = 0;
    while (same < count && header_row_has(own, same, split_peek(split, row, same, &sieve->scratch))) same++;
    if (same == count) return true;
  }
  return false;
}

/* Where the header ends in blank cells, a remark may stand below them. A number there, or a row longer still,
 * is more likely a cell pushed along by a stray separator. */
static Fault check_extra_cells(Sieve *sieve, const Split *split, SplitRow row) {
  const Header *header = &sieve->delimited->header;
  for (uint32_t count = row.count; count > header->names.count; count--) {
    Text cell = split_peek(split, row, count - 1, &sieve->scratch);
    if (cell.size == 0) continue;
    if (row.count > header->cell_count) return (Fault){FAULT_EXTRA_CELLS, row.line, count};
    if (typed_evidence(cell) != EVIDENCE_NO_NUMBER) return (Fault){FAULT_NO_HEADING, row.line, count};
  }
  return (Fault){FAULT_NONE, 0, 0};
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

static Fault find_fault(Sieve *sieve, const Split *split, SplitRow row, Troubles troubles) {
  uint32_t end = split->scan.ends.at[row.first + row.count];
  if (row.count > COLUMNS_LIMIT) return (Fault){FAULT_TOO_WIDE, row.line, 0};
  if (troubles.bad_byte < end) return (Fault){FAULT_NOT_UTF8, line_at(split, row, troubles.bad_byte), 0};
  if (*troubles.stray >= end) return check_extra_cells(sieve, split, row);
  bool never_closed = split->scan.left_open && troubles.stray[1] == UINT32_MAX;
  return (Fault){never_closed ? FAULT_OPEN_QUOTE : FAULT_STRAY_QUOTE, line_at(split, row, *troubles.stray),
                 0};
}

static bool add_fault(Sieve *sieve, Fault fault) {
  if (!memory_grow(&sieve->faults, &sieve->fault_capacity, sieve->fault_count + 1, sizeof fault))
    return false;
  sieve->faults[sieve->fault_count++] = fault;
  sieve->stops = fault.kind >= FAULT_NOT_UTF8;
  sieve->ends_in_data = false;
  return true;
}

static bool examine(Sieve *sieve, const Split *split, SplitRow row, Troubles troubles, bool *is_data) {
  Text text = split_row_text(split, row);
  if (text.size > ROW_BYTES_LIMIT) return add_fault(sieve, (Fault){FAULT_TOO_LONG, row.line, 0});
  if (!delimited_has_content(text, split->dialect.separator)) return true;
  Fault fault = find_fault(sieve, split, row, troubles);
  if (fault.kind != FAULT_NONE) return add_fault(sieve, fault);
  /* Three backticks close a sheet that was copied from Markdown. */
  *is_data = sieve->ends_in_data = !repeats_header(sieve, split, row) && !text_is_word(text, "```");
  return true;
}

bool sieve_rows(Sieve *sieve, Split *split) {
  sieve->fault_count = 0;
  sieve->stops = sieve->ends_in_data = false;
  Text text = buffer_text(&split->text);
  if (split->row_count == 0) return true;
  size_t good = split->scan.is_ascii ? text.size : utf8_valid_prefix(text, split->dialect.portable);
  Troubles troubles = {split->scan.strays.at, (uint32_t)good};
  size_t kept = 0;
  for (size_t next = 0; next < split->row_count && !sieve->stops;) {
    size_t trouble = size_min(size_min(*troubles.stray, troubles.bad_byte), ROW_BYTES_LIMIT);
    size_t plain = pass_plain_rows(sieve, split, next, (uint32_t)trouble) - next;
    if (kept < next) memmove(split->rows + kept, split->rows + next, plain * sizeof *split->rows);
    sieve->ends_in_data |= plain > 0;
    kept += plain;
    next += plain;
    if (next == split->row_count) break;

    SplitRow row = split->rows[next++];
    bool is_data = false;
    if (!examine(sieve, split, row, troubles, &is_data)) return false;
    if (is_data) split->rows[kept++] = row;
    while (*troubles.stray < split->scan.ends.at[row.first + row.count]) troubles.stray++;
  }
  split->row_count = kept;
  return !sieve->scratch.failed;
}

static void report(const Delimited *delimited, Fault fault, const Input *input, uint64_t line,
                   Diagnostics *diagnostics) {
  Location at = input_location(input, line, 0);
  const char *separator = separator_name(delimited->dialect.separator);
  size_t width = delimited->header.names.count;
  switch (fault.kind) {
  case FAULT_EXTRA_CELLS:
    diagnostics_error(diagnostics, at,
                      "this row has %" PRIu32 " cells, but %s %zu; put quotes around a cell that holds %s%s",
                      fault.detail, delimited->header.row_count > 0 ? "the header has" : "other rows have",
                      width, separator,
                      width == 1 ? ", or name another separator with `read separator`" : "");
    break;
  case FAULT_NO_HEADING:
    diagnostics_error(diagnostics, at,
                      "this row has a number in cell %" PRIu32 ", but the header has only %zu; put quotes "
                      "around a cell that holds %s, or give the column a heading",
                      fault.detail, width, separator);
    break;
  case FAULT_STRAY_QUOTE:
    diagnostics_error(diagnostics, at,
                      "a quote opens a cell here, but text follows the quote that closes it; close this "
                      "quote at the end of its cell, and double any quote inside");
    break;
  case FAULT_OPEN_QUOTE:
    diagnostics_error(diagnostics, at,
                      "a quote opens a cell here and is never closed; close it, or remove it");
    break;
  case FAULT_NOT_UTF8: decode_fail_not_utf8(diagnostics, input, line); break;
  case FAULT_TOO_LONG: fail_row_too_long(diagnostics, at); break;
  case FAULT_TOO_WIDE: fail_row_too_wide(diagnostics, at); break;
  case FAULT_NONE: break;
  }
}

void sieve_report(const Sieve *sieve, const Input *input, uint64_t first_line, Diagnostics *diagnostics) {
  for (size_t i = 0; i < sieve->fault_count; i++)
    report(sieve->delimited, sieve->faults[i], input, first_line + sieve->faults[i].line, diagnostics);
}

void sieve_free(Sieve *sieve) {
  buffer_free(&sieve->scratch);
  free(sieve->faults);
}
