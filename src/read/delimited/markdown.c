/* A table is a line with a bar in it, then a rule such as |:--|--:|, then lines with bars. */
#include "read/delimited/markdown.h"

#include "base/text/case_fold.h"
#include "read/delimited/scan.h"

#include <inttypes.h>
#include <stdio.h>

enum { SEARCHED_BYTES = 64 << 10 };

typedef struct {
  Text rest; /* What follows `text`. */
  Text text; /* Trimmed. */
  uint64_t number;
  bool follows_bar; /* The line before has a bar in it. */
} Lines;

static bool has_bar(Text line) { return line.size > 0 && memchr(line.bytes, '|', line.size); }

static bool next_line(Lines *lines) {
  Text rest = lines->rest;
  if (rest.size == 0) return false;
  size_t end = 0;
  while (end < rest.size && rest.bytes[end] != '\n' && rest.bytes[end] != '\r') end++;
  size_t next = end + (text_starts_with(text_slice(rest, end, rest.size), "\r\n") ? 2 : 1);
  *lines = (Lines){text_slice(rest, next, rest.size), text_trim(text_slice(rest, 0, end)), lines->number + 1,
                   has_bar(lines->text)};
  return true;
}

/* Rules with + in them are those that databases and Org print. A row of lone dashes may be one of blanks. */
static bool is_rule(Text line) {
  bool is_sure = text_starts_with(line, "|");
  size_t dashes = 0;
  size_t joints = 0;
  for (size_t i = 0; i < line.size; i++) {
    char c = line.bytes[i];
    if (c != '-' && c != '|' && c != '+' && c != ':' && !ascii_is_space(c)) return false;
    dashes += c == '-';
    joints += c == '|' || c == '+';
    is_sure |= c == ':' || (c == '-' && i > 0 && line.bytes[i - 1] == '-');
  }
  return is_sure && dashes > 0 && joints > 0;
}

static bool begins_table(Lines lines) {
  return !lines.follows_bar && has_bar(lines.text) && !is_rule(lines.text) && next_line(&lines) &&
         is_rule(lines.text);
}

/* Whether a quote that is open here ends a cell, or may yet do so past what was searched. */
static bool closes_cell(Text text, size_t at, char separator) {
  for (; at < text.size; at++) {
    if (text.bytes[at] != '"') continue;
    if (++at == text.size) return true;
    if (text.bytes[at] != '"')
      return text.bytes[at] == separator || text.bytes[at] == '\n' || text.bytes[at] == '\r';
  }
  return text.size == SEARCHED_BYTES;
}

/* A cell of a CSV file may hold Markdown of its own. The scan needs one byte more, to tell CR from CRLF. */
static bool is_within_cell(Text text, size_t at) {
  Text before = text_slice(text, 0, at + 1);
  for (const char *separator = ",;\t"; *separator; separator++)
    if (scan_whole_rows(before, (Dialect){*separator, .portable = true}) < at &&
        closes_cell(text, at, *separator))
      return true;
  return false;
}

static bool has_table(Text text) {
  Lines lines = {.rest = text};
  for (size_t start = 0; next_line(&lines); start = text.size - lines.rest.size)
    if (begins_table(lines)) return !is_within_cell(text, start);
  return false;
}

static Text strip(Text cell, const char *mark) {
  size_t size = strlen(mark);
  bool is_marked = cell.size > 2 * size && text_starts_with(cell, mark) &&
                   text_starts_with(text_slice(cell, cell.size - size, cell.size), mark);
  Text inner = is_marked ? text_slice(cell, size, cell.size - size) : cell;
  return is_marked && !memchr(inner.bytes, mark[0], inner.size) ? inner : cell;
}

static Text without_first_bar(Text line) { return text_slice(line, text_starts_with(line, "|"), line.size); }

/* Takes a cell and its bar off what is left of a line. Bold type and code marks are no part of it. */
static Text take_cell(Text *line) {
  size_t end = 0;
  while (end < line->size && (line->bytes[end] != '|' || (end > 0 && line->bytes[end - 1] == '\\'))) end++;
  Text cell = text_trim(text_slice(*line, 0, end));
  *line = text_slice(*line, end + 1, line->size);
  return strip(strip(cell, "**"), "`");
}

static size_t count_cells(Text line) {
  size_t count = 0;
  for (line = without_first_bar(line); line.size > 0; count++) (void)take_cell(&line);
  return count;
}

static bool same_cells(Text a, Text b, Buffer *scratch) {
  a = without_first_bar(a);
  b = without_first_bar(b);
  while (a.size > 0 || b.size > 0)
    if (!case_fold_same(scratch, take_cell(&a), take_cell(&b))) return false;
  return true;
}

static size_t count_wanted(Text line, const Names *wanted, Buffer *scratch) {
  size_t count = 0;
  for (line = without_first_bar(line); wanted && line.size > 0;) {
    scratch->size = 0;
    case_fold_name(scratch, take_cell(&line));
    for (size_t cursor = 0, name = 0;
         scratch->size > 0 && names_next_alike(wanted, buffer_text(scratch), &cursor, &name);)
      count++;
  }
  return wanted ? size_min(count, wanted->count) : 0;
}

/* The header of the first table that has the most wanted names. */
static Lines choose_table(Lines lines, const SheetRequest *request, Buffer *scratch) {
  Lines best = {0};
  Lines rival = {0};
  size_t most = 0;
  while (next_line(&lines)) {
    if (!begins_table(lines)) continue;
    size_t held = count_wanted(lines.text, request->wanted, scratch);
    if (best.number == 0 || held > most) {
      best = lines;
      rival = (Lines){0};
      most = held;
    } else if (held == most && rival.number == 0 && !same_cells(lines.text, best.text, scratch)) {
      rival = lines;
    }
    if (request->options->header_row > 0) break;
  }
  if (rival.number == 0 || (request->wanted && most < request->wanted->count)) return best;
  const Input *input = request->input;
  char first[24];
  char second[40];
  (void)snprintf(first, sizeof first, "%" PRIu64, best.number);
  (void)snprintf(second, sizeof second, "header-row %" PRIu64, rival.number);
  doubt_stop(request->diagnostics, input->allowed, DOUBT_HEADER_GUESSED,
             input_location(input, rival.number, 0),
             (Facts){.value = text_of(first), .rule = text_of(second), .lookup = input->lookup},
             "the rules fit both this table and the one on line %s; give them the same header to count both, "
             "or say which to read",
             first);
  return best;
}

static void add_row(Buffer *out, Text line) {
  for (line = without_first_bar(line); line.size > 0;) {
    Text cell = take_cell(&line);
    buffer_add_byte(out, '"');
    for (size_t i = 0; i < cell.size; i++) {
      if (cell.bytes[i] == '"') buffer_add_byte(out, '"');
      if (!text_starts_with(text_slice(cell, i, cell.size), "\\|")) buffer_add_byte(out, cell.bytes[i]);
    }
    buffer_add_string(out, line.size > 0 ? "\"|" : "\"");
  }
}

/* Rows may go on after a gap. They must then look like the header, since prose can have a bar in it too. */
static void rewrite(Lines lines, Text header, Buffer *scratch, Buffer *out) {
  bool is_chosen = false;
  bool is_unbroken = false;
  bool after_prose = false;
  while (next_line(&lines)) {
    Text line = lines.text;
    if (begins_table(lines)) {
      is_chosen = is_unbroken = same_cells(line, header, scratch);
      after_prose = false;
    } else if (is_chosen && !is_unbroken && has_bar(line)) {
      is_unbroken = text_starts_with(header, "|") ? text_starts_with(line, "|")
                                                  : !after_prose && count_cells(line) == count_cells(header);
    }
    if (!is_rule(line)) {
      is_unbroken &= has_bar(line);
      after_prose |= !is_unbroken && line.size > 0;
      if (is_unbroken) add_row(out, line);
    }
    buffer_add_byte(out, '\n');
  }
}

bool markdown_unwrap(Stream *stream, uint64_t line, const SheetRequest *request, bool *found) {
  Text text = {0};
  if (!stream_peek(stream, SEARCHED_BYTES, &text)) return false;
  text.size = size_min(text.size, SEARCHED_BYTES);
  *found = has_bar(text) && has_table(text);
  if (!*found) return true;
  if (!stream_peek(stream, SIZE_MAX, &text)) return false;
  Buffer scratch = {0};
  Buffer rows = {0};
  Lines lines = {.rest = text, .number = line - 1};
  rewrite(lines, choose_table(lines, request, &scratch).text, &scratch, &rows);
  stream_skip(stream, text.size);
  bool ok = !scratch.failed && !rows.failed && stream_put_back(stream, buffer_text(&rows));
  buffer_free(&scratch);
  buffer_free(&rows);
  return ok;
}
