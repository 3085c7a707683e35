/* A view of UTF-8 text, and what can be done with one without Unicode's tables. */
#ifndef PODIUM_BASE_TEXT_TEXT_H
#define PODIUM_BASE_TEXT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Not NUL-terminated, and it may hold NUL. `bytes` may be NULL where `size` is 0. */
typedef struct {
  const char *bytes;
  size_t size;
} Text;

static inline Text text_of(const char *string) { return (Text){string, strlen(string)}; }

static inline Text text_slice(Text text, size_t from, size_t to) {
  return from < to ? (Text){text.bytes + from, to - from} : (Text){text.bytes, 0};
}

static inline bool text_equal(Text a, Text b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static inline bool ascii_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool ascii_is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static inline bool ascii_is_above_space(char c) { return (unsigned char)c > ' ' && (unsigned char)c < 0x80; }
static inline char ascii_lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c); }

/* In byte order: negative, 0 or positive. */
int text_compare(Text a, Text b);

bool text_starts_with(Text text, const char *prefix);

/* Whether the text is `word`, whatever the case of its ASCII letters. */
bool text_is_word(Text text, const char *word);

/* Whether it is one of these words, likewise. */
bool text_is_among(Text text, const char *const *words, size_t count);

bool text_is_ascii(Text text);

/* Without the white space at its ends, Unicode's included, and without a byte-order mark there. */
Text text_trim(Text text);

/* The length of the longest prefix that is well-formed UTF-8. */
size_t text_valid_prefix(Text text);

/* The character at `*at`, which moves past it. A bad byte gives U+FFFD. */
uint32_t text_next(Text text, size_t *at);

bool character_is_space(uint32_t character);

/* A space or a mark of direction that has no width, and comes along when text is pasted. */
bool character_is_unseen(uint32_t character);

#endif
