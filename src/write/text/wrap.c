#include "write/text/wrap.h"

#include "base/text/display.h"

enum { LONGEST_GRAPHEME = 40, NARROWEST_LINE = 8, WIDEST_PROSE = 100 };

void ink_add(Buffer *out, const Destination *destination, Ink ink, Text text) {
  bool coloured = ink && destination->colour && text.size > 0;
  if (coloured) buffer_format(out, "\x1B[%sm", ink);
  buffer_add(out, text);
  if (coloured) buffer_add_string(out, "\x1B[0m");
}

static bool may_break_at(Text text, size_t at) { return at == text.size || text.bytes[at] == ' '; }

/* Where a word that is too long is best broken: after the bracket or the "_" in a formula. */
static bool is_joint(Text text, size_t at) {
  return at > 1 && at < text.size && (text.bytes[at - 1] == '(' || text.bytes[at - 1] == '_') &&
         text.bytes[at - 2] != ' ' && text.bytes[at] != ')';
}

static bool is_in_number(char c) { return ascii_is_digit(c) || (c != '\0' && strchr(".,:-+/=%()", c)); }

/* Where to break a first word of which only `fits` bytes fit. */
static size_t break_word(Text text, size_t fits) {
  size_t end = 0;
  while (end < text.size && is_in_number(text.bytes[end])) end++;
  if (end > fits && may_break_at(text, end)) return end;
  for (end = fits; end > 0; end--)
    if (is_joint(text, end)) return end;
  if (fits == 0) (void)text_next(text, &fits);
  return fits;
}

Text wrap_next(Text *rest, size_t width) {
  /* Only the start is measured, or a very long text would cost the square of its size. */
  size_t window = width < rest->size / LONGEST_GRAPHEME ? (width + 1) * LONGEST_GRAPHEME : rest->size;
  while (window < rest->size && (rest->bytes[window] & 0xC0) == 0x80) window++;
  size_t fits = display_prefix(text_slice(*rest, 0, window), width).size;
  size_t end = fits;
  while (end > 0 && !may_break_at(*rest, end)) end--;
  if (end == 0 && rest->size > 0) end = break_word(*rest, fits);
  size_t next = end;
  while (end > 0 && rest->bytes[end - 1] == ' ') end--;
  while (next < rest->size && rest->bytes[next] == ' ') next++;
  Text line = text_slice(*rest, 0, end);
  *rest = text_slice(*rest, next, rest->size);
  return line;
}

size_t wrap_least_width(Text text, bool at_joints) {
  size_t least = 0;
  for (size_t from = 0, at = 1; at <= text.size; at++) {
    if (!may_break_at(text, at) && !(at_joints && is_joint(text, at))) continue;
    least = size_max(least, display_width(text_trim(text_slice(text, from, at))));
    from = at;
  }
  return least;
}

void wrap_print(Buffer *out, const Destination *destination, Ink ink, Text text, size_t indent) {
  size_t width = SIZE_MAX;
  if (destination->width > 0)
    width = size_max(size_min(destination->width, WIDEST_PROSE), indent + NARROWEST_LINE) - indent;
  do {
    ink_add(out, destination, ink, wrap_next(&text, width));
    buffer_add_byte(out, '\n');
    if (text.size > 0) buffer_repeat(out, ' ', indent);
  } while (text.size > 0);
}

void wrap_print_raw(Buffer *out, const Destination *destination, Ink ink, Text text, size_t indent) {
  Buffer shown = {0};
  display_add(&shown, text);
  wrap_print(out, destination, ink, buffer_text(&shown), indent);
  if (shown.failed) buffer_fail(out);
  buffer_free(&shown);
}
