#include "rules/syntax/source.h"

#include "base/text/display.h"
#include "base/text/encoding.h"

/* Of a very long line, only this much is shown on either side of the place. */
enum { CONTEXT_BYTES = 100 };

const Part *part_new(Arena *arena, const char *name, Text saved, bool is_criterion) {
  size_t decoded = 0;
  char *bytes = encoding_decode(arena, saved, &decoded);
  Part *part = arena_array(arena, 1, sizeof *part);
  if (!part || !bytes) return NULL;
  size_t size = 0;
  for (size_t at = 0; at < decoded; at++) {
    if (bytes[at] == '\r' && at + 1 < decoded && bytes[at + 1] == '\n') continue;
    bytes[size++] = (char)(bytes[at] == '\r' ? '\n' : bytes[at]);
  }
  *part = (Part){arena_string(arena, name, strlen(name)),
                 {arena_string(arena, saved.bytes, saved.size), saved.size},
                 {bytes, size},
                 is_criterion};
  return arena->failed ? NULL : part;
}

Location span_location(Span span) {
  Location at = {.file = span.part->name, .line = 1};
  for (size_t i = 0; i < span.start; i++) at.line += span.part->text.bytes[i] == '\n';
  return at;
}

Text span_words(Arena *arena, Span span) {
  Text text = span_text(span);
  char *words = arena_bytes(arena, text.size);
  size_t size = 0;
  char quote = '\0';
  for (size_t at = 0; words && at < text.size; at++) {
    char c = text.bytes[at];
    if (!quote && (c == '#' || c == '\n')) {
      while (at < text.size && text.bytes[at] != '\n') at++;
      while (at + 1 < text.size && ascii_is_space(text.bytes[at + 1])) at++;
      while (size > 0 && ascii_is_space(words[size - 1])) size--;
      c = ' ';
    } else if (c == quote) {
      quote = '\0';
    } else if (!quote && (c == '"' || c == '\'' || c == '`')) {
      quote = c;
    }
    words[size++] = c;
  }
  return (Text){words, size};
}

/* Appends the text as it is shown, and returns its width. */
static size_t add_shown(Buffer *out, Text text) {
  size_t start = out->size;
  for (size_t from = 0, at = 0; at <= text.size; at++) {
    if (at < text.size && text.bytes[at] != '\t') continue;
    display_add(out, text_slice(text, from, at));
    if (at < text.size) buffer_add_byte(out, ' ');
    from = at + 1;
  }
  return display_width(text_slice(buffer_text(out), start, out->size));
}

static bool is_trailing_byte(char c) { return ((unsigned char)c & 0xC0) == 0x80; }

static void add_underlined(Buffer *out, Span span) {
  Text text = span.part->text;
  size_t from = span.start;
  while (from > 0 && text.bytes[from - 1] != '\n' &&
         (span.start - from < CONTEXT_BYTES || is_trailing_byte(text.bytes[from])))
    from--;
  size_t to = span.start;
  while (to < text.size && text.bytes[to] != '\n' &&
         (to - span.start < CONTEXT_BYTES || is_trailing_byte(text.bytes[to])))
    to++;
  size_t end = size_min(span.end, to);
  buffer_add_string(out, "\n  ");
  size_t before = add_shown(out, text_slice(text, from, span.start));
  size_t width = add_shown(out, text_slice(text, span.start, end));
  (void)add_shown(out, text_slice(text, end, to));
  buffer_add_byte(out, '\n');
  buffer_repeat(out, ' ', before + 2);
  buffer_repeat(out, '^', size_max(width, 1));
}

/* The column of the byte at `at`, in characters from 1. */
static uint32_t column_at(Text text, size_t at) {
  uint32_t column = 1;
  for (; at > 0 && text.bytes[at - 1] != '\n'; at--) column += !is_trailing_byte(text.bytes[at - 1]);
  return column;
}

PRINTF_LIKE(4, 0)
static void record(Diagnostics *diagnostics, const char *code, Span span, const char *format,
                   va_list arguments) {
  Buffer message = {0};
  message_vformat(&message, format, arguments);
  add_underlined(&message, span);
  (void)buffer_string(&message);
  Text text = span.part->text;
  uint32_t end = (uint32_t)size_min(span.end, text.size);
  Extent extent = {column_at(text, span.start), (uint32_t)span_location((Span){span.part, end, end}).line,
                   column_at(text, end)};
  diagnostics_add_failure(
      diagnostics, PODIUM_BAD_REQUEST,
      (Diagnostic){.at = span_location(span), .extent = extent, .code = code, .message = message.bytes});
}

bool span_fail(Diagnostics *diagnostics, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(diagnostics, "bad-rules", span, format, arguments);
  va_end(arguments);
  return false;
}

bool span_fail_as(Diagnostics *diagnostics, const char *code, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(diagnostics, code, span, format, arguments);
  va_end(arguments);
  return false;
}
