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

void html_add_lines(Buffer *out, Text text) {
  for (size_t from = 0, at = 0; from < text.size; from = ++at) {
    while (at < text.size && text.bytes[at] != '\n' && text.bytes[at] != '\t') at++;
    bool ends_in_return = at > from && at < text.size && text.bytes[at - 1] == '\r';
    html_add_prose(out, text_slice(text, from, at - ends_in_return));
    buffer_add_byte(out, (char)(at < text.size ? text.bytes[at] : '\n'));
  }
}

/* One part speaks for itself, unless it is a bare number such as a week's. */
void contest_print_name(Buffer *out, const Standings *standings, size_t contest) {
  const Plan *plan = standings->plan;
  for (size_t k = 0; k < plan->contest_key_count; k++) {
    Text name = cell_text(standings->scores->entries.keys[k][contest]);
    if (k > 0) buffer_add_string(out, ", ");
    if (plan->contest_key_count > 1 || name.size <= 2 || ascii_is_digit(name.bytes[0])) {
      buffer_add(out, plan->keys[k].label);
      buffer_add_string(out, ": ");
    }
    buffer_add(out, name.size > 0 ? name : text_of("(blank)"));
  }
}

void html_add_contest(Buffer *out, const Standings *standings, size_t contest) {
  Buffer name = {0};
  contest_print_name(&name, standings, contest);
  html_add_prose(out, buffer_text(&name));
  if (name.failed) buffer_fail(out);
  buffer_free(&name);
}

void html_add_entry(Buffer *out, const Standings *standings, uint32_t entry) {
  Buffer name = {0};
  standings_print_name(standings, entry, &name);
  html_add_name(out, buffer_text(&name));
  if (name.failed) buffer_fail(out);
  buffer_free(&name);
}
