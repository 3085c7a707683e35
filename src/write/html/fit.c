#include "write/html/fit.h"

#include "base/text/display.h"
#include "write/html/html.h"

/* In hundredths of the type's size. They hold for the widest of the usual system fonts. */
enum { DIGIT = 66, LETTER = 58, HEADING_LETTER = 52, PADDING = 120 };

/* In characters. A longer word in a cell is broken, and a longer text is content to wrap. */
enum { LONGEST_WORD = 14, SHORTEST_LINE = 12, LONGEST_LINE = 30, MOST_PADDING = 12 };

static size_t decimals_of(Text figure) {
  const char *point = figure.size > 0 ? memchr(figure.bytes, '.', figure.size) : NULL;
  return point ? figure.size - (size_t)(point - figure.bytes) : 0;
}

static size_t width_up_to(Text text, size_t most) {
  return text_is_ascii(text) ? size_min(text.size, most) : display_width(display_prefix(text, most));
}

static size_t longest_word(Text text, size_t most) {
  size_t longest = 0;
  for (size_t from = 0, at = 0; at <= text.size && longest < most; at++) {
    if (at < text.size && text.bytes[at] != ' ') continue;
    longest = size_max(longest, width_up_to(text_slice(text, from, at), most));
    from = at + 1;
  }
  return longest;
}

void column_size_add(ColumnSize *size, DocumentCell cell) {
  if (cell.style == STYLE_FIGURE) {
    size_t decimals = decimals_of(cell.text);
    size->units = size_max(size->units, width_up_to(cell.text, SIZE_MAX) - decimals);
    size->decimals = size_max(size->decimals, decimals);
    return;
  }
  size->word = size_max(size->word, longest_word(cell.text, LONGEST_WORD));
  size->text = size_max(size->text, size_min(cell.text.size, LONGEST_LINE));
}

/* In hundredths, without the padding. */
static size_t room_for(const ColumnSize *size, Text heading, size_t letters) {
  size_t figures = (size->units + size->decimals) * DIGIT;
  return size_max(size_max(figures, letters * LETTER), longest_word(heading, SIZE_MAX) * HEADING_LETTER);
}

static size_t least_room(const ColumnSize *size, Text heading) {
  return room_for(size, heading, size_max(size->word, size_min(size->text, SHORTEST_LINE)));
}

void width_add(Width *table, const ColumnSize *size, Text heading) {
  table->least += (least_room(size, heading) + PADDING + 9) / 10;
  table->wished += (room_for(size, heading, size->text) + PADDING + 9) / 10;
}

void fit_open(Buffer *out, Width table, const char *classes) {
  buffer_format(out, "<div class=\"%s\" style=\"--least:%zu;--wished:%zu\">", classes, table.least,
                table.wished);
}

void fit_add_least_width(Buffer *out, const ColumnSize *size, Text heading) {
  buffer_format(out, " style=\"--room:%zu\"", (least_room(size, heading) + PADDING) / 10);
}

void fit_add_label(Buffer *out, Text heading) {
  buffer_add_string(out, " data-label=\"");
  html_add(out, heading);
  buffer_add_byte(out, '"');
}

void fit_add_cell(Buffer *out, DocumentCell cell, const ColumnSize *size) {
  (cell.style == STYLE_PLAIN ? html_add_name : html_add_prose)(out, cell.text);
  if (cell.style != STYLE_FIGURE || cell.text.size == 0) return;
  /* Spaces as wide as a point and as a digit stand in for those that this figure lacks. */
  for (size_t i = decimals_of(cell.text); i < size_min(size->decimals, MOST_PADDING); i++)
    buffer_add_character(out, i == 0 ? 0x2008 : 0x2007);
}
