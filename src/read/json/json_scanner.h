/* The one parser of JSON. It gives a token at a time, checks every byte, and allocates nothing. Its state is
 * a plain value, so a text may come in pieces, and a thread may start from a guess at the state.
 *
 * Beyond RFC 8259 it takes one value after another, NaN and Infinity as Python and JavaScript write them, and
 * all of ASCII's white space. app/ reads its requests with it, so it needs nothing else of src/. */
#ifndef PODIUM_READ_JSON_JSON_SCANNER_H
#define PODIUM_READ_JSON_JSON_SCANNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#define JSON_INLINE static inline __attribute__((always_inline))

enum { JSON_NESTING_LIMIT = 200, JSON_ESCAPE_BYTES = 6 /* \u00E9 */ };

typedef enum { JSON_NEEDS_ITEM, JSON_JUST_OPENED, JSON_AFTER_ITEM } JsonStep;

/* Zeroed, it stands before the first value. Set `at` and `end` for each piece of the text. */
typedef struct {
  const char *at, *end;
  uint64_t line; /* It goes up by one at each LF, CRLF or CR. */
  size_t depth;  /* The objects and arrays that are open. */
  JsonStep step;
  bool is_object[JSON_NESTING_LIMIT + 1]; /* For each depth. */
} JsonScanner;

typedef enum {
  JSON_STRING,
  JSON_NUMBER,
  JSON_TRUTH,
  JSON_NULL,
  JSON_NON_NUMBER,
  JSON_OBJECT,
  JSON_ARRAY,
  JSON_CLOSE,
  /* The rest are no tokens. */
  JSON_MORE, /* The piece has no further whole token. The next must begin with what is left from `at` on. */
  JSON_INVALID,
  JSON_NOT_UTF8,
  JSON_TOO_DEEP,
} JsonKind;

/* As it is spelled in the text, without quotes. */
typedef struct {
  const char *bytes;
  size_t size;
  bool has_escapes;
} JsonSpelling;

/* A key that is likely to come next. To see that it does is much quicker than to find where a key ends. */
typedef struct {
  uint64_t words[3]; /* The key with its quotes and a colon, and then zeros. */
  size_t size;       /* Of all that. It is 0 for no hint. */
} JsonHint;

/* A value, the start of one, or the end of an object or array. */
typedef struct {
  size_t depth;       /* Of the object or array that holds it, or that it closes. */
  JsonSpelling key;   /* Its `bytes` are NULL outside an object. */
  JsonSpelling value; /* Of a string, a number or a truth. */
  bool is_as_hinted;  /* Its key is that of the hint. */
  bool has_half_pair; /* Its key or its value has a \u escape that is half of a surrogate pair. */
  const char *fault;  /* For JSON_INVALID: what is wrong. */
} JsonToken;

/* ---- Strings ---- */

/* The unit that four hex digits spell, or a negative number. */
static inline int32_t json_hex_unit(const char *digits) {
  int32_t unit = 0;
  for (int i = 0; i < 4; i++) {
    int letter = digits[i] | 0x20;
    bool is_digit = digits[i] >= '0' && digits[i] <= '9';
    if (!is_digit && (letter < 'a' || letter > 'f')) return -1;
    unit = 16 * unit + (is_digit ? digits[i] - '0' : letter - 'a' + 10);
  }
  return unit;
}

/* The character of the escape at `*at`, which moves past it. It is negative for a bad escape, and a surrogate
 * for half of a pair. There must be a byte after the backslash, and five if that one is a `u`. */
static inline int32_t json_take_escape(const char **at, const char *end) {
  static const char NAMES[8] = {'"', '\\', '/', 'b', 'f', 'n', 'r', 't'};
  const char *escape = *at;
  if (escape[1] != 'u') {
    const char *name = memchr(NAMES, escape[1], sizeof NAMES);
    *at += 2;
    return name ? "\"\\/\b\f\n\r\t"[name - NAMES] : -1;
  }
  int32_t unit = json_hex_unit(escape + 2);
  const char *next = *at += JSON_ESCAPE_BYTES;
  if (unit < 0 || !U16_IS_LEAD((uint32_t)unit) || end - next < JSON_ESCAPE_BYTES ||
      memcmp(next, "\\u", 2) != 0)
    return unit;
  int32_t trail = json_hex_unit(next + 2);
  if (trail < 0 || !U16_IS_TRAIL((uint32_t)trail)) return unit;
  *at += JSON_ESCAPE_BYTES;
  return U16_GET_SUPPLEMENTARY(unit, trail);
}

/* Writes what a string stands for, which is never longer than its spelling, and returns the size. Half of a
 * surrogate pair becomes U+FFFD. */
static inline size_t json_unescape(JsonSpelling string, char *into) {
  size_t size = 0;
  for (const char *at = string.bytes, *end = at + string.size; at < end;) {
    if (*at != '\\') {
      into[size++] = *at++;
      continue;
    }
    uint32_t character = (uint32_t)json_take_escape(&at, end);
    U8_APPEND_UNSAFE((uint8_t *)into, size, U_IS_SURROGATE(character) ? 0xFFFD : character);
  }
  return size;
}

/* Passes over ASCII that stands for itself in a string. */
JSON_INLINE const char *json_skip_plain(const char *at, const char *end) {
  typedef int8_t Block __attribute__((vector_size(16)));
  for (; end - at >= (ptrdiff_t)sizeof(Block); at += sizeof(Block)) {
    Block bytes;
    memcpy(&bytes, at, sizeof bytes);
    Block stops = (bytes == '"') | (bytes == '\\') | (bytes < ' ');
    uint64_t halves[2];
    memcpy(halves, &stops, sizeof halves);
    if (halves[0] != 0) return at + (unsigned)__builtin_ctzll(halves[0]) / 8;
    if (halves[1] != 0) return at + 8 + (unsigned)__builtin_ctzll(halves[1]) / 8;
  }
  while (at < end && *at != '"' && *at != '\\' && (int8_t)*at >= ' ') at++;
  return at;
}

static inline JsonKind json_invalid(JsonToken *token, const char *fault) {
  token->fault = fault;
  return JSON_INVALID;
}

/* Goes on from `at` through a string that is not all plain, and sets its size. */
static inline JsonKind json_finish_string(const char *at, const char *end, JsonSpelling *string,
                                          JsonToken *token) {
  while (at < end && *at != '"') {
    if (*at == '\\') {
      if (end - at < 2 || (at[1] == 'u' && end - at < JSON_ESCAPE_BYTES)) return JSON_MORE;
      int32_t character = json_take_escape(&at, end);
      if (character < 0) return json_invalid(token, "a backslash in a string begins no known escape");
      token->has_half_pair |= U_IS_SURROGATE((uint32_t)character);
      string->has_escapes = true;
    } else if ((int8_t)*at < 0) {
      int32_t room = end - at < U8_MAX_LENGTH ? (int32_t)(end - at) : U8_MAX_LENGTH;
      int32_t size = 0;
      UChar32 character = 0;
      U8_NEXT((const uint8_t *)at, size, room, character);
      at += size;
      if (character < 0) return at == end ? JSON_MORE : JSON_NOT_UTF8;
    } else if (*at < ' ') {
      return json_invalid(token, "a string holds a line break, a tab or the like that is not escaped");
    } else {
      at = json_skip_plain(at, end);
    }
  }
  string->size = (size_t)(at - string->bytes);
  return at < end ? JSON_STRING : JSON_MORE;
}

/* `*at` is at the opening quote. Like those below, it moves past the token that it finds. */
JSON_INLINE JsonKind json_take_string(const char **at, const char *end, JsonSpelling *string,
                                      JsonToken *token) {
  const char *start = *at + 1;
  const char *stop = json_skip_plain(start, end);
  *string = (JsonSpelling){start, (size_t)(stop - start), false};
  if (stop == end || *stop != '"') {
    JsonKind kind = json_finish_string(stop, end, string, token);
    if (kind != JSON_STRING) return kind;
    stop = start + string->size;
  }
  *at = stop + 1;
  return JSON_STRING;
}

/* ---- Other values ---- */

JSON_INLINE JsonKind json_take_word(const char **at, const char *end, const char *word, JsonKind kind,
                                    JsonToken *token) {
  size_t size = strlen(word);
  size_t left = (size_t)(end - *at);
  if (left < size ? memcmp(*at, word, left) != 0 : memcmp(*at, word, size) != 0)
    return json_invalid(token, "text needs double quotes around it");
  if (left < size) return JSON_MORE;
  *at += size;
  return kind;
}

/* Whether there was a digit. */
JSON_INLINE bool json_take_digits(const char **at, const char *end) {
  const char *start = *at;
  while (*at < end && **at >= '0' && **at <= '9') ++*at;
  return *at > start;
}

JSON_INLINE bool json_take_byte(const char **at, const char *end, char byte) {
  if (*at == end || **at != byte) return false;
  ++*at;
  return true;
}

JSON_INLINE JsonKind json_take_number(const char **at, const char *end, JsonToken *token) {
  bool is_signed = json_take_byte(at, end, '-');
  const char *digits = *at;
  if (!json_take_digits(at, end)) {
    if (*at == end) return JSON_MORE;
    if (**at == 'N') return json_take_word(at, end, "NaN", JSON_NON_NUMBER, token);
    if (**at == 'I') return json_take_word(at, end, "Infinity", JSON_NON_NUMBER, token);
    return json_invalid(token, is_signed ? "a number lacks a digit" : "a value should come here");
  }
  if (*at - digits > 1 && *digits == '0') return json_invalid(token, "a number begins with a needless 0");
  bool is_whole = !json_take_byte(at, end, '.') || json_take_digits(at, end);
  if (is_whole && (json_take_byte(at, end, 'e') || json_take_byte(at, end, 'E'))) {
    if (!json_take_byte(at, end, '+')) (void)json_take_byte(at, end, '-');
    is_whole = json_take_digits(at, end);
  }
  if (*at == end) return JSON_MORE;
  return is_whole ? JSON_NUMBER : json_invalid(token, "a number lacks a digit");
}

JSON_INLINE JsonKind json_take_value(const char **at, const char *end, JsonToken *token) {
  const char *start = *at;
  if (*start == '"') return json_take_string(at, end, &token->value, token);
  JsonKind kind = *start < '['    ? json_take_number(at, end, token)
                  : *start == '{' ? json_take_word(at, end, "{", JSON_OBJECT, token)
                  : *start == '[' ? json_take_word(at, end, "[", JSON_ARRAY, token)
                  : *start == 't' ? json_take_word(at, end, "true", JSON_TRUTH, token)
                  : *start == 'f' ? json_take_word(at, end, "false", JSON_TRUTH, token)
                  : *start == 'n' ? json_take_word(at, end, "null", JSON_NULL, token)
                                  : json_invalid(token, "a value should come here");
  token->value = (JsonSpelling){start, (size_t)(*at - start), false};
  return kind;
}

/* ---- Structure ---- */

static inline bool json_is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/* Whether anything follows the white space. A last CR is left, as it may be half of a line end. */
JSON_INLINE bool json_take_space(const char **at, const char *end, uint64_t *line) {
  for (; *at < end; ++*at) {
    char byte = **at;
    if (byte > ' ' || !json_is_space(byte)) return true;
    if (byte == '\r' && *at + 1 == end) break;
    if (byte == '\n' || (byte == '\r' && (*at)[1] != '\n')) ++*line;
  }
  return false;
}

/* The key must be one that has been scanned, and have no escapes. */
static inline JsonHint json_hint_of(JsonSpelling key) {
  JsonHint hint = {.size = key.size + strlen("\"\":")};
  if (hint.size > sizeof hint.words) return (JsonHint){0};
  memcpy(hint.words, key.bytes - 1, key.size + 2);
  ((char *)hint.words)[hint.size - 1] = ':';
  return hint;
}

JSON_INLINE bool json_hint_holds(const JsonHint *hint, const char *at, const char *end) {
  static const uint64_t MASKS[6] = {UINT64_MAX, UINT64_MAX, UINT64_MAX};
  if (hint->size == 0 || end - at < (ptrdiff_t)sizeof hint->words) return false;
  uint64_t difference = 0;
  for (size_t i = 0; i < 3; i++) {
    uint64_t word = 0;
    uint64_t mask = 0;
    memcpy(&word, at + sizeof word * i, sizeof word);
    memcpy(&mask, (const char *)&MASKS[3 + i] - hint->size, sizeof mask);
    difference |= (word & mask) ^ hint->words[i];
  }
  return difference == 0;
}

/* Takes a value, with its key if it is in an object. */
JSON_INLINE JsonKind json_take_item(JsonScanner *scanner, const JsonHint *hint, const char **at,
                                    JsonToken *token) {
  const char *end = scanner->end;
  if (!scanner->is_object[token->depth]) return json_take_value(at, end, token);
  token->is_as_hinted = hint && json_hint_holds(hint, *at, end);
  if (token->is_as_hinted) {
    token->key = (JsonSpelling){*at + 1, hint->size - strlen("\"\":"), false};
    *at += hint->size;
  } else {
    if (**at != '"') return json_invalid(token, "a key in double quotes should come here");
    JsonKind kind = json_take_string(at, end, &token->key, token);
    if (kind != JSON_STRING) return kind;
    if (!json_take_space(at, end, &scanner->line)) return JSON_MORE;
    if (!json_take_byte(at, end, ':')) return json_invalid(token, "a key lacks its colon");
  }
  return json_take_space(at, end, &scanner->line) ? json_take_value(at, end, token) : JSON_MORE;
}

/* Afterwards `line` is that of the token or the fault, and `at` is just past any token. `hint` may be NULL.
 */
JSON_INLINE JsonKind json_scan(JsonScanner *scanner, const JsonHint *hint, JsonToken *token) {
  size_t depth = token->depth = scanner->depth;
  token->key.bytes = NULL;
  token->is_as_hinted = token->has_half_pair = false;
  if (!json_take_space(&scanner->at, scanner->end, &scanner->line)) return JSON_MORE;
  if (scanner->step != JSON_NEEDS_ITEM) {
    if (*scanner->at == (scanner->is_object[depth] ? '}' : ']')) {
      scanner->at++;
      scanner->step = --scanner->depth > 0 ? JSON_AFTER_ITEM : JSON_NEEDS_ITEM;
      return JSON_CLOSE;
    }
    if (scanner->step == JSON_AFTER_ITEM) {
      if (*scanner->at != ',')
        return json_invalid(token, scanner->is_object[depth] ? "a comma or } should come here"
                                                             : "a comma or ] should come here");
      scanner->at++;
      scanner->step = JSON_NEEDS_ITEM;
      if (!json_take_space(&scanner->at, scanner->end, &scanner->line)) return JSON_MORE;
    }
  }
  const char *at = scanner->at;
  uint64_t line = scanner->line;
  JsonKind kind = json_take_item(scanner, hint, &at, token);
  if (kind == JSON_MORE) scanner->line = line;
  if (kind >= JSON_MORE) return kind;
  scanner->at = at;
  scanner->step = depth > 0 ? JSON_AFTER_ITEM : JSON_NEEDS_ITEM;
  if (kind != JSON_OBJECT && kind != JSON_ARRAY) return kind;
  if (depth == JSON_NESTING_LIMIT) return JSON_TOO_DEEP;
  scanner->is_object[++scanner->depth] = kind == JSON_OBJECT;
  scanner->step = JSON_JUST_OPENED;
  return kind;
}

/* After JSON_MORE: whether the text may end here. */
static inline bool json_may_end(const JsonScanner *scanner) {
  return scanner->depth == 0 && (scanner->at == scanner->end || *scanner->at == '\r');
}

#endif
