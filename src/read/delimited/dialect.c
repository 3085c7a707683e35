#include "read/delimited/dialect.h"

#include "read/delimited/markdown.h"
#include "read/delimited/split.h"

#include <stdio.h>

enum { FIRST_LOOK_BYTES = 64 << 10, SEP_LINE_BYTES = 64 };

static const struct {
  char byte;
  const char *name, *option;
} SEPARATORS[] = {
    {',', "a comma", ","}, {';', "a semicolon", ";"}, {'\t', "a tab", "tab"}, {'|', "a bar", "|"}};

/* The top of the input, as one separator splits it. */
typedef struct {
  Split split;
  Arena arena;
  TopRows top;
  SplitRow sources[HEADER_SEARCH_ROWS]; /* Of the rows in `top`. */
  uint64_t wide_line;                   /* Not 0 where `top` stops at a row with too many columns. */
  HeaderChoice choice;
  size_t fit;
} Trial;

typedef struct {
  const SheetRequest *request;
  Stream *stream;
  uint64_t line;  /* Where the stream stands. */
  char separator; /* 0 while it is to be detected. */
  Trial trials[COUNT_OF(SEPARATORS)];
  size_t trial_count;
  Trial *best;
  bool saw_all; /* The trials reach the end of the input. */
} Search;

const char *separator_name(char separator) {
  for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++)
    if (SEPARATORS[i].byte == separator) return SEPARATORS[i].name;
  return "the separator";
}

static Location place(const Search *search, uint64_t line) {
  return input_location(search->request->input, line, 0);
}

/* Passes over lines as a text editor counts them, whatever quotes they hold. */
static bool skip_to_line(Search *search, uint64_t line) {
  while (search->line < line) {
    Text ahead = {0};
    if (!stream_peek(search->stream, 2, &ahead)) return false;
    if (ahead.size == 0) return true;
    size_t at = 0;
    while (at < ahead.size && ahead.bytes[at] != '\n' && ahead.bytes[at] != '\r') at++;
    if (at == 0) {
      at = text_starts_with(ahead, "\r\n") ? 2 : 1;
      search->line++;
    }
    stream_skip(search->stream, at);
  }
  return true;
}

/* Excel's way to name the separator: a first line `sep=;`, which may be quoted, or padded with separators. */
static bool read_sep_line(Search *search) {
  Text line = {0};
  if (!stream_peek(search->stream, SEP_LINE_BYTES, &line)) return false;
  size_t at = text_starts_with(line, "\"");
  if (line.size < at + 5 || !text_is_word(text_slice(line, at, at + 4), "sep=")) return true;
  char named = line.bytes[at + 4];
  if (!separator_is_allowed(named)) return true;
  size_t end = at + 5;
  while (end < size_min(line.size, SEP_LINE_BYTES) && line.bytes[end] != '\n' && line.bytes[end] != '\r')
    end++;
  if (delimited_has_content(text_slice(line, at + 5, end), named)) return true;
  if (!search->separator) search->separator = named;
  return skip_to_line(search, 2);
}

static bool unwrap_markdown(Search *search) {
  bool found = false;
  if (search->separator && search->separator != '|') return true;
  if (!markdown_unwrap(search->stream, search->line, search->request, &found)) return false;
  search->request->input->is_markdown = found;
  if (found) search->separator = '|';
  return true;
}

/* Splits the whole rows among the next `size` bytes of the stream. */
static bool split_ahead(Search *search, Split *split, size_t size) {
  Text ahead = {0};
  if (!stream_peek(search->stream, size + 1, &ahead)) return false;
  search->saw_all = ahead.size <= size;
  if (!search->saw_all) ahead.size = scan_whole_rows((Text){ahead.bytes, size}, split->dialect);
  split->text.size = 0;
  buffer_add(&split->text, ahead);
  return split_rows(split);
}

static bool is_empty(const Split *split, SplitRow row) {
  return !delimited_has_content(split_row_text(split, row), split->dialect.separator);
}

static Record take_row(Split *split, SplitRow row, Cell *cells, size_t most, uint64_t first_line) {
  size_t count = size_min(row.count, most);
  for (size_t i = 0; i < count; i++) split_take_column(split, &row, 1, i, &cells[i]);
  return (Record){.cells = cells, .count = count, .line = first_line + row.line};
}

static const Record *header_of(const Trial *trial) { return &trial->top.rows[trial->choice.row]; }

/* Rows with as many cells as the header speak for the separator. They count for less if it leaves a row
 * whole, which may be the true header between a title and data that both hold commas. */
static size_t measure_fit(const TopRows *top, size_t header) {
  size_t width = top->rows[header].count;
  size_t agreeing = 0;
  bool splits_all = true;
  for (size_t i = header; width > 1 && i < top->count; i++) {
    agreeing += top->rows[i].count == width;
    splits_all &= top->rows[i].count > 1;
  }
  return splits_all ? 2 * agreeing : agreeing;
}

static bool run_trial(Search *search, Trial *trial, size_t size) {
  Split *split = &trial->split;
  TopRows *top = &trial->top;
  if (!split_ahead(search, split, size)) return false;
  arena_reset(&trial->arena);
  top->count = trial->wide_line = trial->fit = 0;
  trial->choice = (HeaderChoice){0};
  for (size_t i = 0; i < split->row_count && top->count < HEADER_SEARCH_ROWS && !trial->wide_line; i++) {
    SplitRow row = split->rows[i];
    if (is_empty(split, row)) continue;
    if (row.count > COLUMNS_LIMIT) {
      trial->wide_line = search->line + row.line;
      break;
    }
    Cell *cells = arena_array(&trial->arena, row.count, sizeof *cells);
    if (!cells) return false;
    trial->sources[top->count] = row;
    top->rows[top->count++] = take_row(split, row, cells, row.count, search->line);
  }
  if (top->count == 0) return true;
  if (!header_choose(top, search->request, &trial->choice)) return false;
  trial->fit = measure_fit(top, trial->choice.row);
  return true;
}

static bool splits_most_rows(const Trial *trial) {
  size_t split = 0;
  for (size_t i = 0; i < trial->top.count; i++) split += trial->top.rows[i].count > 1;
  return split * 2 >= trial->top.count;
}

/* Positive where `a` is the better reading, and 0 where nothing tells them apart. */
static int compare_trials(const Trial *a, const Trial *b) {
  if (a->top.count == 0 || b->top.count == 0) return (a->top.count > 0) - (b->top.count > 0);
  if (a->choice.held != b->choice.held) return a->choice.held > b->choice.held ? 1 : -1;
  if (!a->choice.holds_all && a->fit != b->fit) return a->fit > b->fit ? 1 : -1;
  bool a_is_table = record_filled_cells(header_of(a)) > 1;
  bool b_is_table = record_filled_cells(header_of(b)) > 1;
  if (a_is_table != b_is_table) return a_is_table ? 1 : -1;
  if (header_of(a)->line != header_of(b)->line) return header_of(a)->line < header_of(b)->line ? 1 : -1;
  /* A lone heading fits any separator. If one splits the rows, they are refused, not read as whole cells. */
  return a_is_table ? 0 : splits_most_rows(a) - splits_most_rows(b);
}

static bool run_trials(Search *search, size_t size) {
  Text ahead = {0};
  search->best = &search->trials[0];
  for (size_t i = 0; i < search->trial_count; i++) {
    Trial *trial = &search->trials[i];
    if (!stream_peek(search->stream, size, &ahead)) return false;
    if (i > 0 && !memchr(ahead.bytes, trial->split.dialect.separator, size_min(ahead.size, size))) continue;
    if (!run_trial(search, trial, size)) return false;
    if (compare_trials(trial, search->best) > 0) search->best = trial;
  }
  return true;
}

/* Looks further and further, because a few rows may be very long. */
static bool find_header(Search *search, size_t furthest) {
  search->trial_count = search->separator ? 1 : COUNT_OF(SEPARATORS);
  for (size_t i = 0; i < search->trial_count; i++)
    search->trials[i].split.dialect =
        (Dialect){SEPARATORS[i].byte, .portable = search->request->options->portable_scanner};
  if (search->separator) search->trials[0].split.dialect.separator = search->separator;
  for (size_t size = FIRST_LOOK_BYTES;; size = size_min(size * 16, furthest)) {
    if (!run_trials(search, size)) return false;
    const Trial *best = search->best;
    if (search->saw_all || size == furthest || best->top.count == HEADER_SEARCH_ROWS || best->wide_line ||
        (size >= SURVEYED_BYTES && best->choice.holds_all))
      return true;
  }
}

static bool split_alike(const Record *a, const Record *b) {
  size_t extent = record_extent(a);
  if (extent != record_extent(b)) return false;
  for (size_t i = 0; i < extent; i++)
    if (!text_equal(cell_text(a->cells[i]), cell_text(b->cells[i]))) return false;
  return true;
}

/* Where a wanted name is missing, that is the better thing to report. */
static bool check_no_rival(const Search *search) {
  const SheetRequest *request = search->request;
  const Trial *best = search->best;
  bool wants_names = request->wanted && request->wanted->count > 0 && !request->options->no_header;
  if (wants_names && !best->choice.holds_all) return true;
  size_t first = (size_t)(best - search->trials);
  for (size_t i = first + 1; i < search->trial_count; i++) {
    const Trial *rival = &search->trials[i];
    if (compare_trials(rival, best) != 0 || split_alike(header_of(rival), header_of(best))) continue;
    char message[96];
    (void)snprintf(message, sizeof message, "either %s or %s could separate the cells of this row; say which",
                   SEPARATORS[first].name, SEPARATORS[i].name);
    Facts facts = {text_of(SEPARATORS[first].option), text_of(SEPARATORS[i].option),
                   .lookup = request->input->lookup};
    diagnostics_add_failure(
        request->diagnostics, PODIUM_BAD_DATA,
        doubt_describe(DOUBT_SEPARATOR, place(search, header_of(best)->line), facts, message));
    return false;
  }
  return true;
}

/* A fault in the header, or one above it that may be why no header was found. */
static bool check_top(const Search *search) {
  const Trial *best = search->best;
  const Split *split = &best->split;
  Diagnostics *diagnostics = search->request->diagnostics;
  for (size_t i = 0; i < search->trial_count && !best->choice.holds_all; i++)
    if (search->trials[i].wide_line)
      return fail_row_too_wide(diagnostics, place(search, search->trials[i].wide_line));
  if (best->top.count == 0 && !search->saw_all)
    return fail_row_too_long(diagnostics, place(search, search->line + split->line_count));
  uint64_t asked = search->request->options->header_row;
  if (best->top.count == 0 || (asked > 0 && header_of(best)->line != asked))
    return header_fail_no_rows(search->request);

  SplitRow row = best->sources[best->choice.row];
  if (split_row_text(split, row).size > ROW_BYTES_LIMIT)
    return fail_row_too_long(diagnostics, place(search, header_of(best)->line));
  uint32_t start = best->choice.holds_all ? split_row_start(split, row) : 0;
  for (const uint32_t *stray = split->scan.strays.at; *stray < split->scan.ends.at[row.first + row.count];
       stray++) {
    if (*stray < start) continue;
    size_t at = 0;
    while (at + 1 < split->row_count && split_row_start(split, split->rows[at + 1]) <= *stray) at++;
    return diagnostics_fail_as(
        diagnostics, "open-quote", PODIUM_BAD_DATA, place(search, search->line + split->rows[at].line),
        "a quote in this row is not closed at the end of its cell; close it, or remove it");
  }
  return check_no_rival(search);
}

/* Not the longest row's width: a row that a stray separator has lengthened must stand out. */
static size_t usual_width(const TopRows *top) {
  size_t width = 0;
  size_t most = 0;
  for (size_t i = 0; i < top->count; i++) {
    size_t alike = 0;
    for (size_t j = 0; j < top->count; j++) alike += top->rows[j].count == top->rows[i].count;
    if (alike <= most) continue;
    most = alike;
    width = top->rows[i].count;
  }
  return size_max(width, top->rows[0].count);
}

static bool pass_header(Search *search, Header *header) {
  const SheetRequest *request = search->request;
  const Trial *best = search->best;
  if (request->options->no_header)
    return header_make_up(header, usual_width(&best->top), header_of(best)->line, request->arena);
  if (!header_adopt(header, &best->top, best->choice, request)) return false;
  SplitRow row = best->sources[best->choice.row + best->choice.further];
  Text ahead = {0};
  if (!stream_peek(search->stream, 0, &ahead)) return false;
  ahead.size = size_min(ahead.size, best->split.scan.ends.at[row.first + row.count] + (size_t)1);
  search->line += delimited_count_line_ends(ahead);
  stream_skip(search->stream, ahead.size);
  return true;
}

static bool survey_rows(Search *search, Delimited *delimited, Survey *survey) {
  const Header *header = &delimited->header;
  Split *split = &search->best->split;
  Cell *cells = arena_array(&search->best->arena, header->cell_count, sizeof *cells);
  if (!cells || !survey_init(survey, search->request->arena, header->names.count) ||
      !split_ahead(search, split, SURVEYED_BYTES))
    return false;
  for (size_t i = 0; i < split->row_count; i++) {
    Record record = take_row(split, split->rows[i], cells, header->cell_count, search->line);
    if (header_is_repeated(header, &record)) continue;
    survey_add(survey, &record);
    if (delimited->first_short_line == 0 && record.count < header->names.count && record_extent(&record) > 0)
      delimited->first_short_line = record.line;
  }
  delimited->columns = survey->columns;
  return true;
}

static bool is_padded(const Trial *trial) {
  Text row = split_row_text(&trial->split, trial->sources[trial->choice.row]);
  for (size_t i = 1; i < row.size; i++)
    if (row.bytes[i - 1] == trial->split.dialect.separator && row.bytes[i] == ' ') return true;
  return false;
}

/* It comes before the survey, which fills the trial's split anew. */
static void describe_top(const Search *search, Delimited *delimited) {
  const Trial *best = search->best;
  size_t width = delimited->header.names.count;
  delimited->dialect = best->split.dialect;
  delimited->first_line = search->line;
  delimited->is_padded = is_padded(best);
  size_t fewest[2] = {SIZE_MAX, SIZE_MAX}; /* By whether the last column is blank. */
  for (size_t i = best->choice.row + delimited->header.row_count; width > 0 && i < best->top.count; i++) {
    const Record *row = &best->top.rows[i];
    if (row->count < width) continue;
    size_t *least = &fewest[row->cells[width - 1].size == 0];
    *least = size_min(*least, row->count);
  }
  delimited->last_may_be_blank = fewest[true] < SIZE_MAX;
  delimited->usual_cells = size_max(fewest[delimited->last_may_be_blank], delimited->header.cell_count);
}

static Search *search_new(Stream *stream, char separator, const SheetRequest *request) {
  Search *search = memory_zeroed(1, sizeof *search);
  if (!search) return NULL;
  search->request = request;
  search->stream = stream;
  search->line = 1;
  search->separator = separator;
  return search;
}

static void search_free(Search *search) {
  for (size_t i = 0; search && i < search->trial_count; i++) {
    split_free(&search->trials[i].split);
    arena_free(&search->trials[i].arena);
  }
  memory_free(search);
}

bool dialect_detect(Delimited *delimited, Survey *survey, Stream *stream, char separator,
                    const SheetRequest *request) {
  Search *search = search_new(stream, separator, request);
  *delimited = (Delimited){0};
  bool ok = search && read_sep_line(search) && skip_to_line(search, request->options->header_row) &&
            unwrap_markdown(search) && find_header(search, ROW_BYTES_LIMIT + FIRST_LOOK_BYTES) &&
            check_top(search) && pass_header(search, &delimited->header);
  if (ok) describe_top(search, delimited);
  ok = ok && survey_rows(search, delimited, survey);
  search_free(search);
  return ok;
}

bool dialect_sees_header(Stream *stream, const SheetRequest *request, bool *found) {
  Search *search = search_new(stream, '\0', request);
  bool ok = search && find_header(search, FIRST_LOOK_BYTES);
  *found = ok && search->best->choice.holds_all;
  search_free(search);
  return ok;
}
