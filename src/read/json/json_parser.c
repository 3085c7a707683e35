#include "read/json/json_parser.h"

#include "base/platform/search.h"

#include <stdlib.h>
#include <unicode/utf16.h>

enum { ESCAPE_BYTES = 6 }; /* \u00E9 */

/* ---- Memory ---- */

/* yajl uses what it asks for without looking, so a failure must not return to it. Each block follows its
 * size. */
static void *allocate(void *context, size_t size) {
  JsonParser *parser = context;
  max_align_t *block = arena_array(&parser->arena, sizeof *block + size, 1);
  if (!block) longjmp(parser->on_no_memory, 1);
  memcpy(block, &size, sizeof size);
  return block + 1;
}

static void *reallocate(void *parser, void *block, size_t size) {
  void *moved = allocate(parser, size);
  size_t old_size = 0;
  if (block) memcpy(&old_size, (max_align_t *)block - 1, sizeof old_size);
  if (block) memcpy(moved, block, size_min(old_size, size));
  return moved;
}

static void leave_to_arena(void *parser, void *block) {
  (void)parser;
  (void)block;
}

bool json_parser_init(JsonParser *parser, const yajl_callbacks *callbacks, void *context) {
  if (setjmp(parser->on_no_memory)) return false;
  parser->handle =
      yajl_alloc(callbacks, &(yajl_alloc_funcs){allocate, reallocate, leave_to_arena, parser}, context);
  /* yajl's own check of UTF-8 lets overlong forms and surrogates through. */
  return yajl_config(parser->handle, yajl_allow_multiple_values, 1) &&
         yajl_config(parser->handle, yajl_dont_validate_strings, 1);
}

void json_parser_free(JsonParser *parser) {
  arena_free(&parser->arena);
  buffer_free(&parser->mended);
}

/* ---- Escapes ---- */

/* The UTF-16 unit of a \u escape at `at`, or 0. */
static uint32_t escaped_unit(Text text, size_t at) {
  if (at + ESCAPE_BYTES > text.size || text.bytes[at] != '\\' || text.bytes[at + 1] != 'u') return 0;
  char digits[ESCAPE_BYTES] = {0};
  memcpy(digits, text.bytes + at + 2, ESCAPE_BYTES - 2);
  return (uint32_t)strtoul(digits, NULL, 16);
}

/* yajl turns half a surrogate pair into some other character, so escapes are looked at first. Moves `size`
 * on to the end of an escape that it would cut, or back to the start of a lone half, and then gives false. */
static bool check_escapes(Text ahead, size_t *size, size_t *escaped_quotes) {
  for (size_t at = 0; at < *size;) {
    const char *slash = memchr(ahead.bytes + at, '\\', *size - at);
    if (!slash) break;
    at = (size_t)(slash - ahead.bytes);
    uint32_t unit = escaped_unit(ahead, at);
    if (U16_IS_SURROGATE(unit) &&
        !(U16_IS_LEAD(unit) && U16_IS_TRAIL(escaped_unit(ahead, at + ESCAPE_BYTES)))) {
      *size = at;
      return false;
    }
    *escaped_quotes += at + 1 < ahead.size && slash[1] == '"';
    at += U16_IS_SURROGATE(unit) ? 2 * ESCAPE_BYTES : 2;
    *size = size_max(*size, size_min(at, ahead.size));
  }
  return true;
}

/* ---- NaN and Infinity, as Python and JavaScript write them ---- */

/* The length of such a word that the text begins with, or 0. */
static size_t non_number_length(Text text) {
  size_t sign = text.bytes[0] == '-';
  text = text_slice(text, sign, text.size);
  if (text_starts_with(text, "NaN")) return sign + strlen("NaN");
  return text_starts_with(text, "Infinity") ? sign + strlen("Infinity") : 0;
}

/* For a line of a log, memchr is several times as quick as a search for the word, and mostly finds nothing.
 */
static bool holds_word(Text text, const char *word) {
  return memchr(text.bytes, word[0], text.size) && search_holds(text, text_of(word));
}

/* Copies the text with "" and spaces for each such word, so that nothing moves. `size` is moved on to the end
 * of one that it would cut. */
static bool blank_non_numbers(JsonParser *parser, Text ahead, size_t *size) {
  parser->mended.size = 0;
  buffer_add(&parser->mended, ahead);
  if (parser->mended.failed) return false;
  for (size_t at = 0; at < *size; at++) {
    char byte = ahead.bytes[at];
    parser->in_string ^= byte == '"';
    at += byte == '\\';
    if (parser->in_string || (byte != 'N' && byte != 'I' && byte != '-')) continue;
    size_t length = non_number_length(text_slice(ahead, at, ahead.size));
    if (length == 0) continue;
    memset(parser->mended.bytes + at, ' ', length);
    memset(parser->mended.bytes + at, '"', 2);
    at += length - 1;
    *size = size_max(*size, at + 1);
  }
  return true;
}

/* Every byte of an array comes through here, so the inner loop is one that compilers vectorise. */
static bool has_odd_quotes(Text text) {
  enum { STRIDE = 256 };
  unsigned char odd = 0;
  size_t at = 0;
  for (; at + STRIDE <= text.size; at += STRIDE)
    for (size_t i = 0; i < STRIDE; i++) odd ^= text.bytes[at + i] == '"';
  for (; at < text.size; at++) odd ^= text.bytes[at] == '"';
  return odd;
}

/* ---- Parsing ---- */

static JsonVerdict parse(JsonParser *parser, const char *bytes, size_t size) {
  if (setjmp(parser->on_no_memory)) return JSON_STOPPED;
  yajl_status status = yajl_parse(parser->handle, (const unsigned char *)bytes, size);
  return status == yajl_status_ok ? JSON_TAKEN : status == yajl_status_error ? JSON_INVALID : JSON_STOPPED;
}

JsonVerdict json_parser_feed(JsonParser *parser, Text ahead, size_t *size) {
  size_t escaped_quotes = 0;
  bool is_sound = check_escapes(ahead, size, &escaped_quotes);
  ahead.size = size_min(ahead.size, *size + JSON_LOOKAHEAD_BYTES);
  bool mends = holds_word(ahead, "NaN") || holds_word(ahead, "Infinity");
  if (mends && !blank_non_numbers(parser, ahead, size)) return JSON_STOPPED;
  /* No string runs over a line end. */
  if (*size > 0 && ahead.bytes[*size - 1] == '\n')
    parser->in_string = false;
  else if (!mends)
    parser->in_string ^= has_odd_quotes(text_slice(ahead, 0, *size)) ^ (escaped_quotes & 1);
  JsonVerdict verdict = parse(parser, mends ? parser->mended.bytes : ahead.bytes, *size);
  return verdict == JSON_TAKEN && !is_sound ? JSON_HALF_PAIR : verdict;
}

Text json_parser_reason(JsonParser *parser) {
  if (setjmp(parser->on_no_memory)) return (Text){0};
  const char *account = (const char *)yajl_get_error(parser->handle, false, NULL, 0);
  const char *reason = strstr(account, ": ");
  Text text = text_trim(text_of(reason ? reason + 1 : account));
  if (text.size > 0 && text.bytes[text.size - 1] == '.') text.size--;
  return text;
}
