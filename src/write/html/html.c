#include "write/html/html.h"

#include "base/text/display.h"

#include <unicode/uchar.h>

static bool is_printable_ascii(char c) { return c >= ' ' && c < 0x7F; }

void html_add(Buffer *out, Text text) {
  static const char *const ENTITIES[0x80] = {
      ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"};
  for (size_t at = 0; at < text.size;) {
    size_t from = at;
    while (at < text.size && !is_printable_ascii(text.bytes[at])) at++;
    if (at > from)
      display_add(out, text_slice(text, from, at));
    else if (ENTITIES[(unsigned char)text.bytes[at++]])
      buffer_add_string(out, ENTITIES[(unsigned char)text.bytes[from]]);
    else
      buffer_add_byte(out, text.bytes[from]);
  }
}

void html_add_name(Buffer *out, Text name) {
  bool may_turn = !text_is_ascii(name);
  if (may_turn) buffer_add_string(out, "<bdi>");
  html_add(out, name);
  if (may_turn) buffer_add_string(out, "</bdi>");
}

/* The end of the words from `from` on that run right to left. */
static size_t leftward_end(Text text, size_t from) {
  size_t end = from;
  for (size_t at = from; at < text.size;) {
    uint32_t c = text_next(text, &at);
    UCharDirection direction = u_charDirection((UChar32)c);
    bool clings = direction == U_DIR_NON_SPACING_MARK || direction == U_BOUNDARY_NEUTRAL ||
                  direction == U_ARABIC_NUMBER;
    if (direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC || (clings && end > from))
      end = at;
    else if (end == from || !(c == ' ' || c == '-' || c == '\'' || c == '"'))
      break;
  }
  return end;
}

/* Left to itself, a browser would draw "NAME: 3" with the 3 to the left of a Hebrew name. */
void html_add_prose(Buffer *out, Text text) {
  size_t printed = 0;
  for (size_t at = text_is_ascii(text) ? text.size : 0; at < text.size;) {
    size_t end = leftward_end(text, at);
    if (end == at) {
      (void)text_next(text, &at);
      continue;
    }
    html_add(out, text_slice(text, printed, at));
    html_add_name(out, text_slice(text, at, end));
    printed = at = end;
  }
  html_add(out, text_slice(text, printed, text.size));
}

size_t html_decimals(DocumentCell cell) {
  const char *point =
      cell.style == STYLE_FIGURE && cell.text.size > 0 ? memchr(cell.text.bytes, '.', cell.text.size) : NULL;
  return point ? cell.text.size - (size_t)(point - cell.text.bytes) : 0;
}

void html_add_cell(Buffer *out, DocumentCell cell, size_t decimals) {
  enum { MOST_PADDING = 12 };
  (cell.style == STYLE_PLAIN ? html_add_name : html_add_prose)(out, cell.text);
  if (cell.style != STYLE_FIGURE || cell.text.size == 0) return;
  /* Spaces as wide as a point and as a digit stand in for those that this figure lacks. */
  for (size_t i = html_decimals(cell); i < size_min(decimals, MOST_PADDING); i++)
    buffer_add_character(out, i == 0 ? 0x2008 : 0x2007);
}
