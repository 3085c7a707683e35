#include "read/layout/layout.h"

#include "base/text/display.h"
#include "number/read/scan.h"
#include "read/layout/word_reader.h"

#include <inttypes.h>
#include <stdio.h>

/* In `layout blocks` the marks come after these two columns. */
enum { CONTEST_COLUMN, ENTRY_COLUMN, FIRST_MARK_COLUMN };

typedef struct {
  Records records;
  WordReader words;
  const Names *columns;
  bool takes_rest;
  Cell *cells;
  Buffer row;              /* The text of the cells that were read for the latest row. */
  uint64_t promised, seen; /* Entries: by the latest count, and since it. */
  uint64_t count_line;     /* 0 while a count is due. */

  /* `layout blocks` only. */
  uint64_t contest;
  char contest_text[24 + MEMORY_PADDING];
  Buffer name;
  uint64_t name_line;
  bool has_marks;  /* The latest entry. */
  bool owes_row;   /* The latest entry, or the contest that has none, has given no row yet. */
  uint64_t line;   /* Of what `row` holds. */
  bool line_waits; /* `row` holds a line that is yet to be dealt with. */
} Layout;

static Location place(const Layout *layout, uint64_t line) {
  return input_location(layout->words.input, line, 0);
}

static Cell plain_cell(Text text) {
  return (Cell){.bytes = text.bytes, .size = (uint32_t)text.size, .kind = CELL_PLAIN};
}

static const char *entries(uint64_t count) { return count == 1 ? "entry" : "entries"; }

static bool start_count(Layout *layout, Text text, uint64_t line) {
  layout->promised = layout->seen = 0;
  layout->count_line = line;
  for (size_t i = 0; i < text.size; i++) {
    if (!ascii_is_digit(text.bytes[i]))
      return diagnostics_fail_as(
          layout->words.diagnostics, "bad-count", PODIUM_BAD_DATA, place(layout, line),
          "a contest begins with its number of entries, but this line is %s; check the "
          "count of the contest before it",
          quoted(text).text);
    if (layout->promised >= UINT64_MAX / 10)
      return diagnostics_fail_as(layout->words.diagnostics, "bad-count", PODIUM_BAD_DATA, place(layout, line),
                                 "the count %s is more than any input could hold", excerpt(text).text);
    layout->promised = layout->promised * 10 + (uint64_t)(text.bytes[i] - '0');
  }
  return true;
}

static bool fail_too_few(const Layout *layout) {
  return diagnostics_fail_as(layout->words.diagnostics, "count-not-met", PODIUM_BAD_DATA,
                             place(layout, layout->count_line),
                             "this count promises %" PRIu64 " %s, but the input ends after %" PRIu64
                             "; it is cut short, or the count is wrong",
                             layout->promised, entries(layout->promised), layout->seen);
}

static bool fail_too_many(const Layout *layout, uint64_t line, const char *expected) {
  return diagnostics_fail_as(layout->words.diagnostics, "count-exceeded", PODIUM_BAD_DATA,
                             place(layout, line),
                             "the count on line %" PRIu64 " promises %" PRIu64 " %s, so %s should come here, "
                             "not %s; correct the count or the entries",
                             layout->count_line, layout->promised, entries(layout->promised), expected,
                             quoted(buffer_text(&layout->row)).text);
}

/* ---- layout list ---- */

/* Replaces the row by the next word or line. */
static bool read_afresh(Layout *layout, bool whole_line, bool *found) {
  layout->row.size = 0;
  if (!word_reader_seek(&layout->words, found)) return false;
  layout->line = layout->words.line;
  return !*found || word_reader_take(&layout->words, whole_line, &layout->row);
}

static bool next_in_list(Records *records, Record *record, bool *ended) {
  Layout *layout = (Layout *)records;
  bool found = false;
  if (layout->count_line == 0 &&
      !(read_afresh(layout, false, &found) && start_count(layout, buffer_text(&layout->row), layout->line)))
    return false;
  *ended = layout->seen == layout->promised;
  if (*ended)
    return read_afresh(layout, false, &found) &&
           (!found || fail_too_many(layout, layout->line, "the end of the input"));

  size_t count = layout->columns->count;
  *record = (Record){.cells = layout->cells, .count = count};
  layout->row.size = 0;
  for (size_t i = 0; i < count; i++) {
    size_t start = layout->row.size;
    if (!word_reader_seek(&layout->words, &found)) return false;
    if (!found) return fail_too_few(layout);
    if (i == 0) record->line = layout->words.line;
    if (!word_reader_take(&layout->words, layout->takes_rest && i + 1 == count, &layout->row)) return false;
    layout->cells[i].size = (uint32_t)(layout->row.size - start);
  }
  /* Only now has the row's text stopped moving. */
  for (size_t i = 0, start = 0; i < count; start += layout->cells[i++].size)
    layout->cells[i] = plain_cell((Text){layout->row.bytes + start, layout->cells[i].size});
  layout->seen++;
  return true;
}

/* ---- layout blocks ---- */

/* Takes the first word off a line that begins with one. */
static Text next_word(Text *line) {
  size_t end = 0;
  while (end < line->size && !ascii_is_space(line->bytes[end])) end++;
  Text word = text_slice(*line, 0, end);
  while (end < line->size && ascii_is_space(line->bytes[end])) end++;
  *line = text_slice(*line, end, line->size);
  return word;
}

static Record block_row(Layout *layout, RowPresence presence, uint64_t line) {
  layout->owes_row = false;
  layout->has_marks = presence == ROW_PRESENT;
  layout->cells[CONTEST_COLUMN] = plain_cell(text_of(layout->contest_text));
  if (presence != ROW_NAMES_CONTEST) layout->cells[ENTRY_COLUMN] = plain_cell(buffer_text(&layout->name));
  size_t count = presence == ROW_NAMES_CONTEST ? ENTRY_COLUMN : FIRST_MARK_COLUMN;
  return (Record){layout->cells, presence == ROW_PRESENT ? layout->columns->count : count, line,
                  layout->name_line, presence};
}

static bool read_marks(Layout *layout, Text marks, Record *record) {
  Diagnostics *diagnostics = layout->words.diagnostics;
  Location at = place(layout, layout->line);
  if (layout->seen == 0)
    return diagnostics_fail_as(diagnostics, "marks-without-entry", PODIUM_BAD_DATA, at,
                               "these marks belong to no entry; put a line with its name above them");
  size_t wanted = layout->columns->count - FIRST_MARK_COLUMN;
  size_t count = 0;
  for (; marks.size > 0; count++) {
    Text mark = next_word(&marks);
    if (count < wanted) layout->cells[FIRST_MARK_COLUMN + count] = plain_cell(mark);
  }
  if (count != wanted)
    return diagnostics_fail_as(diagnostics, "wrong-mark-count", PODIUM_BAD_DATA, at,
                               "this line has %zu %s after its J, but each judge gives %zu", count,
                               count == 1 ? "mark" : "marks", wanted);
  *record = block_row(layout, ROW_PRESENT, layout->line);
  return true;
}

static bool start_contest(Layout *layout, Text line) {
  if (!start_count(layout, line, layout->line)) return false;
  (void)snprintf(layout->contest_text, sizeof layout->contest_text, "%" PRIu64, ++layout->contest);
  layout->name_line = layout->line;
  layout->owes_row = layout->promised == 0;
  return true;
}

/* A count that is too high by just enough takes in the next contest, its `*` and its count as entries. */
static void check_for_merged_contests(const Layout *layout, Text name) {
  if (layout->seen == 0 || layout->has_marks || !text_is_word(buffer_text(&layout->name), "*")) return;
  Text digits = take_digits(&name);
  if (name.size > 0 || (uint64_t)digits_value(digits) != layout->promised - layout->seen - 1) return;
  doubt_stop(layout->words.diagnostics, layout->words.input->allowed, DOUBT_COUNT_TOO_HIGH,
             place(layout, layout->name_line), (Facts){0},
             "this * and the number after it could end one contest and begin the next; if so, correct the "
             "count on line %" PRIu64 ", or else accept them as entries' names",
             layout->count_line);
}

/* Only the count tells an entry named `*` from the end of the contest. */
static bool read_name_or_end(Layout *layout, Text word) {
  if (layout->seen == layout->promised) {
    if (!text_is_word(word, "*")) return fail_too_many(layout, layout->line, "a line *");
    layout->count_line = 0;
    return true;
  }
  check_for_merged_contests(layout, word);
  layout->seen++;
  layout->name.size = 0;
  buffer_add(&layout->name, word);
  layout->name_line = layout->line;
  layout->owes_row = true;
  return !layout->name.failed;
}

static bool end_blocks(const Layout *layout) {
  if (layout->count_line == 0) return true;
  if (layout->seen < layout->promised) return fail_too_few(layout);
  return diagnostics_fail_as(layout->words.diagnostics, "contest-not-closed", PODIUM_BAD_DATA,
                             place(layout, layout->count_line),
                             "the input ends before the line * that closes this contest; it is cut short, or "
                             "this count is too high");
}

static bool next_in_blocks(Records *records, Record *record, bool *ended) {
  Layout *layout = (Layout *)records;
  for (;;) {
    bool found = layout->line_waits;
    if (!found && !read_afresh(layout, true, &found)) return false;
    layout->line_waits = false;
    *ended = !found;
    if (*ended) return end_blocks(layout);
    Text line = buffer_text(&layout->row);
    Text rest = line;
    Text word = next_word(&rest);
    if (layout->count_line == 0) {
      if (!start_contest(layout, line)) return false;
    } else if (rest.size > 0 && text_equal(word, text_of("J"))) {
      return read_marks(layout, rest, record);
    } else if (rest.size > 0) {
      return diagnostics_fail_as(layout->words.diagnostics, "bad-layout-line", PODIUM_BAD_DATA,
                                 place(layout, layout->line),
                                 "%s is neither a name of one word nor a J with its marks; write a name like "
                                 "Dark_Truffle, and marks like J 1 2 3",
                                 quoted(line).text);
    } else if (layout->owes_row) {
      layout->line_waits = true;
      *record = block_row(layout, layout->seen > 0 ? ROW_NAMES_ENTRY : ROW_NAMES_CONTEST, layout->name_line);
      return true;
    } else if (!read_name_or_end(layout, word)) {
      return false;
    }
  }
}

static void close_layout(Records *records) {
  Layout *layout = (Layout *)records;
  buffer_free(&layout->row);
  buffer_free(&layout->name);
  memory_free(layout->cells);
  memory_free(layout);
}

Records *layout_open(Stream *stream, const SheetRequest *request) {
  Layout *layout = memory_array(1, sizeof *layout);
  if (!layout) return NULL;
  *layout = (Layout){
      .records = {.next = request->layout == LAYOUT_LIST ? next_in_list : next_in_blocks,
                  .close = close_layout},
      .words = {.stream = stream, .input = request->input, .diagnostics = request->diagnostics, .line = 1},
      .columns = request->layout_columns,
      .takes_rest = request->layout_takes_rest,
      .cells = memory_array(request->layout_columns->count, sizeof(Cell))};
  if (layout->cells) return &layout->records;
  close_layout(&layout->records);
  return NULL;
}
