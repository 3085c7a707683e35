#include "read/table/header.h"

#include "base/text/case_fold.h"
#include "read/stream/decode.h"
#include "read/table/further_header.h"
#include "read/table/header_doubts.h"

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

bool record_is_number_at(const Record *record, size_t position) {
  return position < record->count && typed_evidence(cell_text(record->cells[position])) != EVIDENCE_NO_NUMBER;
}

bool record_holds_number(const Record *record) {
  for (size_t i = 0; i < record->count; i++)
    if (record_is_number_at(record, i)) return true;
  return false;
}

static void print_unheaded(size_t position, Buffer *out) {
  out->size = 0;
  buffer_add_string(out, NAME_OF_UNHEADED);
  column_letters_print(position + 1, out);
  buffer_add_byte(out, ')');
}

static bool is_wanted_by_letters(size_t position, const Names *wanted, Buffer *scratch) {
  print_unheaded(position, scratch);
  for (size_t i = 0; i < scratch->size; i++) scratch->bytes[i] = ascii_lower(scratch->bytes[i]);
  return wanted && names_next_alike(wanted, buffer_text(scratch), &(size_t){0}, &(size_t){0});
}

static size_t count_names(const Record *record, const Names *wanted, bool *seen, Buffer *folded) {
  size_t held = 0;
  memset(seen, 0, wanted->count * sizeof *seen);
  for (size_t i = 0, extent = record_extent(record); i < extent; i++) {
    if (record->cells[i].size == 0) {
      held += is_wanted_by_letters(i, wanted, folded);
      continue;
    }
    folded->size = 0;
    case_fold_name(folded, cell_text(record->cells[i]));
    for (size_t cursor = 0, name = 0;
         folded->size > 0 && names_next_alike(wanted, buffer_text(folded), &cursor, &name) && !seen[name];) {
      seen[name] = true;
      held++;
    }
  }
  return held;
}

/* Fills in how many of the wanted names each row holds, were it the header. */
static bool count_held(const TopRows *top, const Names *wanted, size_t *held) {
  Arena arena = {0};
  Buffer folded = {0};
  bool *seen = memory_array(wanted->count, sizeof *seen);
  bool ok = seen;
  for (size_t row = 0; ok && row < top->count; row++) {
    Record names;
    arena_reset(&arena);
    ok = further_header_names(top, row, wanted, &arena, &names);
    if (ok) held[row] = count_names(&names, wanted, seen, &folded);
    /* A row whose words went into those names is no header by itself. */
    row += names.cells != top->rows[row].cells;
  }
  ok = ok && !folded.failed;
  buffer_free(&folded);
  arena_free(&arena);
  memory_free(seen);
  return ok;
}

/* A title can hold the wanted names too: "Score" above a table that has a score. It gives way to a fuller row
 * that holds them, unless data come between. */
static size_t pass_titles(const TopRows *top, const size_t *held, size_t chosen) {
  size_t filled = record_filled_cells(&top->rows[chosen]);
  for (size_t row = chosen + 1 + further_header_count(top, chosen); row < top->count; row++) {
    size_t here = record_filled_cells(&top->rows[row]);
    if (held[row] == held[chosen] && here > filled) {
      chosen = row;
      filled = here;
    } else if (filled > 1 && record_holds_number(&top->rows[row])) {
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

/* As in "Home,,,Away": words at both ends, above a row that has its numbers in between. */
static bool frames_numbers(const TopRows *top, size_t row, size_t extent) {
  const Record *record = &top->rows[row];
  return row + 1 < top->count && record_extent(record) == extent && record_filled_cells(record) > 1 &&
         !record_holds_number(record) && record_holds_number(record + 1) && record_text(record, 0).size > 0 &&
         !record_is_number_at(record + 1, extent - 1);
}

/* With no name to go by: the first row that spans the table and is mostly filled, or that the next completes.
 */
static size_t first_full_row(const TopRows *top) {
  size_t extent = usual_extent(top);
  for (size_t row = 0; row < top->count; row++)
    if ((top->rows[row].count >= extent && record_filled_cells(&top->rows[row]) * 2 > extent) ||
        frames_numbers(top, row, extent) ||
        (record_filled_cells(&top->rows[row]) > 1 && further_header_count(top, row) > 0))
      return row;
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
  *choice = (HeaderChoice){best, held[best], wanted > 0 && held[best] == wanted,
                           options->no_header ? 0 : further_header_count(top, best)};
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

bool header_row_has(const Record *row, size_t position, Text cell) {
  /* Where files were joined, a byte-order mark stands before the quote, which then did not open. */
  if (position == 0 && cell.size > 4 && text_starts_with(cell, "\xEF\xBB\xBF\""))
    cell = text_slice(cell, 4, cell.size - 1);
  /* One word alone is too little to go by, unless it is the very same: a list headed "c" may name a "C". */
  return row->count == 1 ? text_equal(text_trim(cell), text_trim(record_text(row, position)))
                         : same_heading(cell, record_text(row, position));
}

bool header_is_repeated(const Header *header, const Record *record) {
  for (const Record *row = header->rows; row < header->rows + header->row_count; row++) {
    size_t count = size_max(record->count, row->count);
    size_t same = 0;
    while (same < count && header_row_has(row, same, record_text(record, same))) same++;
    if (same == count) return true;
  }
  return false;
}

/* An empty column that the rules do not ask for is only a gap, and gets no name. */
static bool name_unheaded(Text *texts, size_t count, const TopRows *top, size_t first_data,
                          const SheetRequest *request) {
  Buffer name = {0};
  for (size_t i = 0; i < count; i++) {
    if (texts[i].size > 0) continue;
    bool is_needed = is_wanted_by_letters(i, request->wanted, &name);
    for (size_t row = first_data; row < top->count; row++)
      is_needed |= record_text(&top->rows[row], i).size > 0;
    print_unheaded(i, &name);
    if (is_needed) texts[i] = cell_text(cell_new(request->arena, buffer_text(&name), CELL_TYPED));
  }
  bool ok = !name.failed && !request->arena->failed;
  buffer_free(&name);
  return ok;
}

bool header_adopt(Header *header, const TopRows *top, HeaderChoice choice, const SheetRequest *request) {
  Arena *arena = request->arena;
  *header = (Header){.line = top->rows[choice.row].line, .row_count = 1 + choice.further};
  for (size_t i = 0; i < header->row_count; i++) {
    const Record *row = &top->rows[choice.row + i];
    if (!record_is_utf8(row)) return decode_fail_not_utf8(request->diagnostics, request->input, row->line);
    Cell *cells = arena_array(arena, row->count, sizeof *cells);
    if (!cells) return false;
    for (size_t k = 0; k < row->count; k++) cells[k] = cell_keep(arena, row->cells[k]);
    header->rows[i] = (Record){.cells = cells, .count = row->count, .line = row->line};
    header->cell_count = size_max(header->cell_count, row->count);
  }
  Record names;
  Text *texts = arena_array(arena, header->cell_count, sizeof *texts);
  if (!texts || !further_header_names(top, choice.row, request->wanted, arena, &names)) return false;
  for (size_t i = 0; i < names.count; i++) texts[i] = cell_text(names.cells[i]);
  header_doubts_check(top, choice, request);
  size_t count = record_extent(&names);
  return (request->input->is_json ||
          name_unheaded(texts, count, top, choice.row + header->row_count, request)) &&
         names_init(&header->names, arena, texts, count);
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
  return diagnostics_fail_as(request->diagnostics, "no-header", PODIUM_BAD_DATA,
                             input_location(request->input, line, 0),
                             line > 0 ? "header-row names this line, but there is nothing on it"
                                      : "this input is empty; it needs a header and a row for each score");
}
