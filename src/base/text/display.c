#include "base/text/display.h"

#include "base/memory.h"

#include <stdio.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

enum { LONGEST_ESCAPE = 12, EMOJI_STYLE = 0xFE0F };

static bool needs_escape(uint32_t c) {
  return c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

/* The next character as it is shown, which is either a part of `text` or written in `escape`. */
static Text next_shown(Text text, size_t *at, char escape[LONGEST_ESCAPE]) {
  size_t from = *at;
  uint32_t c = text_next(text, at);
  if (c == 0xFFFD) return text_of("\xEF\xBF\xBD");
  if (!needs_escape(c)) return text_slice(text, from, *at);
  if (c == '\n' || c == '\r' || c == '\t') return text_of(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
  (void)snprintf(escape, LONGEST_ESCAPE, c < 0x100 ? "\\x%02X" : "\\u%04X", c);
  return text_of(escape);
}

void display_add(Buffer *out, Text text) {
  char escape[LONGEST_ESCAPE];
  for (size_t at = 0; at < text.size;) buffer_add(out, next_shown(text, &at, escape));
}

static Excerpt excerpt_between(Text text, const char *mark) {
  Excerpt result;
  char body[sizeof result.text - 8];
  char escape[LONGEST_ESCAPE];
  size_t size = 0;
  size_t at = 0;
  while (at < text.size && size + LONGEST_ESCAPE < sizeof body) {
    Text shown = next_shown(text, &at, escape);
    memcpy(body + size, shown.bytes, shown.size);
    size += shown.size;
  }
  body[size] = '\0';
  (void)snprintf(result.text, sizeof result.text, "%.1s%s%s%.1s", mark, body, at < text.size ? "…" : "",
                 mark);
  return result;
}

Excerpt excerpt(Text text) { return excerpt_between(text, ""); }
Excerpt quoted(Text text) { return excerpt_between(text, "\""); }

static size_t character_width(UChar32 c) {
  int8_t category = u_charType(c);
  if (category == U_NON_SPACING_MARK || category == U_ENCLOSING_MARK || category == U_FORMAT_CHAR) return 0;
  int32_t jamo = u_getIntPropertyValue(c, UCHAR_HANGUL_SYLLABLE_TYPE);
  if (jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO) return 0;
  int32_t east_asian = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
  return east_asian == U_EA_WIDE || east_asian == U_EA_FULLWIDTH ? 2 : 1;
}

/* An emoji is one picture, however many characters make it. Other graphemes keep their spacing marks. */
static size_t grapheme_width(Text grapheme) {
  size_t width = 0;
  for (size_t at = 0; at < grapheme.size;) {
    UChar32 c = (UChar32)text_next(grapheme, &at);
    if ((c == EMOJI_STYLE && width > 0) || u_hasBinaryProperty(c, UCHAR_EMOJI_PRESENTATION)) return 2;
    width += character_width(c);
  }
  return width;
}

/* Returns the size in bytes of what fits in `limit`. Should ICU fail, characters stand in for graphemes. */
static size_t measure(Text text, size_t limit, size_t *width) {
  *width = size_min(text.size, limit);
  if (text_is_ascii(text)) return *width;

  UErrorCode status = U_ZERO_ERROR;
  UText units = UTEXT_INITIALIZER;
  utext_openUTF8(&units, text.bytes, (int64_t)text.size, &status);
  UBreakIterator *breaks = ubrk_open(UBRK_CHARACTER, "", NULL, 0, &status);
  if (U_SUCCESS(status)) ubrk_setUText(breaks, &units, &status);
  size_t at = 0;
  for (*width = 0; at < text.size;) {
    size_t next = at;
    if (U_SUCCESS(status))
      next = (size_t)ubrk_next(breaks);
    else
      (void)text_next(text, &next);
    size_t more = grapheme_width(text_slice(text, at, next));
    if (more > limit - *width) break;
    *width += more;
    at = next;
  }
  ubrk_close(breaks);
  utext_close(&units);
  return at;
}

size_t display_width(Text text) {
  size_t width = 0;
  (void)measure(text, SIZE_MAX, &width);
  return width;
}

Text display_prefix(Text text, size_t width) {
  size_t used = 0;
  return text_slice(text, 0, measure(text, width, &used));
}
