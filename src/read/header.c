#include "read/header.h"

#include "base/display.h"
#include "base/fold.h"
#include "read/decode.h"

#include <inttypes.h>
#include <stdlib.h>

size_t record_filled_cells(const Record *record) {
  size_t filled = 0;
  for (size_t i = 0; i < record->count; i++) filled += record->cells[i].size > 0;
  return filled;
}

size_t record_extent(const Record *record) {
  size_t extent = record->count;
  while (extent > 0 && record->cells[extent - 1].size == 0) extent--;
  return extent;
}

bool record_is_utf8(const Record *record) {
  for (size_t i = 0; i < record->count; i++)
    if (text_valid_prefix(cell_text(record->cells[i])) < record->cells[i].size) return false;
  return true;
}

static bool is_number_at(const Record *record, size_t position) {
  return position < record->count && typed_evidence(cell_text(record->cells[position])) != EVIDENCE_NO_NUMBER;
}

static bool holds_number(const Record *record) {
  for (size_t i = 0; i < record->count; i++)
    if (is_number_at(record, i)) return true;
  return false;
}

/* Fills in how many of the wanted names each row holds. */
static bool count_held(const TopRows *top, const Names *wanted, size_t *held) {
  bool *seen = memory_array(wanted->count, sizeof *seen);
  if (!seen) return false;
  Buffer folded = {0};
  for (size_t row = 0; row < top->count; row++) {
    memset(seen, 0, wanted->count * sizeof *seen);
    for (size_t i = 0; i < top->rows[row].count; i++) {
      folded.size = 0;
      fold_name(&folded, cell_text(top->rows[row].cells[i]));
      for (size_t cursor = 0, name = 0; folded.size > 0 &&
                                        names_next_alike(wanted, buffer_text(&folded), &cursor, &name) &&
                                        !seen[name];) {
        seen[name] = true;
        held[row]++;
      }
    }
  }
  bool ok = !folded.failed;
  buffer_free(&folded);
  free(seen);
  return ok;
}

/* A title can hold the wanted names too: "Score" above a table that has a score. It gives way to a fuller row
 * that holds them, unless data come between. */
static size_t pass_titles(const TopRows *top, const size_t *held, size_t chosen) {
  size_t filled = record_filled_cells(&top->rows[chosen]);
  for (size_t row = chosen + 1; row < top->count; row++) {
    size_t here = record_filled_cells(&top->rows[row]);
    if (held[row] == held[chosen] && here > filled) {
      chosen = row;
      filled = here;
    } else if (filled > 1 && holds_number(&top->rows[row])) {
      break;
    }
  }
  return chosen;
}

/* How far the table's rows reach: the median of the lower half of the rows, where there are no titles. */
static size_t usual_extent(const TopRows *top) {
  size_t extents[HEADER_SEARCH_ROWS] = {0};
  size_t count = 0;
  for (size_t row = top->count / 2; row < top->count; row++) {
    size_t extent = record_extent(&top->rows[row]);
    size_t at = count++;
    for (; at > 0 && extents[at - 1] > extent; at--) extents[at] = extents[at - 1];
    extents[at] = extent;
  }
  return extents[count / 2];
}

/* With no name to go by: the first row that spans the table and is mostly filled. */
static size_t first_full_row(const TopRows *top) {
  size_t extent = usual_extent(top);
  for (size_t row = 0; row < top->count; row++)
    if (top->rows[row].count >= extent && record_filled_cells(&top->rows[row]) * 2 > extent) return row;
  return 0;
}

bool header_choose(const TopRows *top, const SheetRequest *request, HeaderChoice *choice) {
  const SheetOptions *options = request->options;
  size_t wanted = request->wanted && !options->no_header ? request->wanted->count : 0;
  size_t held[HEADER_SEARCH_ROWS] = {0};
  if (wanted > 0 && !count_held(top, request->wanted, held)) return false;
  size_t best = 0;
  if (options->header_row == 0 && !options->no_header) {
    for (size_t row = 1; row < top->count; row++)
      if (held[row] > held[best]) best = row;
    best = held[best] > 0 ? pass_titles(top, held, best) : first_full_row(top);
  }
  *choice = (HeaderChoice){best, held[best], wanted > 0 && held[best] == wanted};
  return true;
}

static bool same_heading(Text a, Text b) {
  a = text_trim(a);
  b = text_trim(b);
  if (a.size != b.size) return false;
  for (size_t i = 0; i < a.size; i++)
    if (ascii_lower(a.bytes[i]) != ascii_lower(b.bytes[i])) return false;
  return true;
}

bool header_has_heading(const Header *header, size_t position, Text cell) {
  if (position >= header->cell_count) return cell.size == 0;
  /* Where files were joined, a byte-order mark stands before the quote, which then did not open. */
  if (position == 0 && cell.size > 4 && text_starts_with(cell, "\xEF\xBB\xBF\""))
    cell = text_slice(cell, 4, cell.size - 1);
  return same_heading(cell, cell_text(header->cells[position]));
}

bool header_is_repeated(const Header *header, const Record *record) {
  if (!header->cells || record->count < header->names.count) return false;
  for (size_t i = 0; i < record->count; i++)
    if (!header_has_heading(header, i, cell_text(record->cells[i]))) return false;
  return true;
}

/* Whether a row has the shape of the one below the header: as long, and with numbers in the same columns. */
static bool resembles(const Record *record, const Record *data) {
  if (record_extent(record) != record_extent(data) || !holds_number(data)) return false;
  for (size_t i = 0; i < data->count; i++)
    if (is_number_at(record, i) != is_number_at(data, i)) return false;
  return record_filled_cells(record) >= record_filled_cells(data);
}

static bool warn_of_data_above(const TopRows *top, size_t chosen, const SheetRequest *request) {
  size_t count = 0;
  uint64_t line = 0;
  for (size_t row = chosen; row-- > 0 && chosen + 1 < top->count;) {
    if (!resembles(&top->rows[row], &top->rows[chosen + 1])) continue;
    count++;
    line = top->rows[row].line;
  }
  /* One pair such as "Year,2026" is an ordinary title. */
  if (count == 0 || (count == 1 && record_extent(&top->rows[chosen]) <= 2)) return true;
  return diagnostics_warn(request->diagnostics, "rows-above-header", input_location(request->input, line, 0),
                          "%zu %s like data but %s left out, being above the header on line %" PRIu64
                          "; to count %s, put the header first",
                          count, count == 1 ? "row looks" : "rows look", count == 1 ? "was" : "were",
                          top->rows[chosen].line, count == 1 ? "it" : "them");
}

/* The rules name no column, so nothing confirms that the row is a header. */
static bool warn_of_guess(const TopRows *top, size_t chosen, const SheetRequest *request) {
  const Record *header = &top->rows[chosen];
  bool doubtful = chosen > 0 || (chosen + 1 < top->count && resembles(header, header + 1));
  for (size_t row = chosen + 1; row < top->count; row++)
    doubtful |= header->cells[0].size > 0 &&
                same_heading(cell_text(header->cells[0]), cell_text(top->rows[row].cells[0]));
  return !doubtful ||
         diagnostics_warn(request->diagnostics, "header-guessed",
                          input_location(request->input, header->line, 0),
                          "the rules name no column, so this row, which begins %s, was taken for the header; "
                          "if it is not, use --header-row or --no-header",
                          quoted(cell_text(header->cells[0])).text);
}

bool header_adopt(Header *header, const TopRows *top, HeaderChoice choice, const SheetRequest *request) {
  const Record *row = &top->rows[choice.row];
  if (!record_is_utf8(row)) return decode_fail_not_utf8(request->diagnostics, request->input, row->line);
  Arena *arena = request->arena;
  *header = (Header){
      .line = row->line, .cells = arena_array(arena, row->count, sizeof(Cell)), .cell_count = row->count};
  Text *texts = arena_array(arena, row->count, sizeof *texts);
  if (!header->cells || !texts) return false;
  for (size_t i = 0; i < row->count; i++) {
    header->cells[i] = cell_keep(arena, row->cells[i]);
    texts[i] = cell_text(row->cells[i]);
  }
  if (!names_init(&header->names, arena, texts, record_extent(row))) return false;
  if (request->options->header_row > 0) return true;
  if (choice.holds_all) return warn_of_data_above(top, choice.row, request);
  return (request->wanted && request->wanted->count > 0) || warn_of_guess(top, choice.row, request);
}

bool header_make_up(Header *header, size_t width, uint64_t line, Arena *arena) {
  *header = (Header){.line = line, .cell_count = width};
  Text *texts = arena_array(arena, width, sizeof *texts);
  Buffer letters = {0};
  for (size_t i = 0; texts && i < width; i++) {
    letters.size = 0;
    column_letters_print(i + 1, &letters);
    texts[i] = (Text){arena_string(arena, letters.bytes, letters.size), letters.size};
  }
  bool ok = texts && !letters.failed && !arena->failed && names_init(&header->names, arena, texts, width);
  buffer_free(&letters);
  return ok;
}

bool header_fail_no_rows(const SheetRequest *request) {
  uint64_t line = request->options->header_row;
  return diagnostics_fail(request->diagnostics, PODIUM_BAD_DATA, input_location(request->input, line, 0),
                          "%s",
                          line > 0 ? "--header-row names this line, but there is nothing on it"
                                   : "this input is empty; it needs a header and a row for each score");
}
