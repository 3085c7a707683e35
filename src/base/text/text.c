#include "base/text/text.h"

#include "base/memory.h"

#include <unicode/utf8.h>

static const uint64_t HIGH_BITS = 0x8080808080808080U;

int text_compare(Text a, Text b) {
  size_t shared = size_min(a.size, b.size);
  int order = shared > 0 ? memcmp(a.bytes, b.bytes, shared) : 0;
  return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

bool text_starts_with(Text text, const char *prefix) {
  size_t size = strlen(prefix);
  return text.size >= size && text_equal(text_slice(text, 0, size), (Text){prefix, size});
}

bool text_is_word(Text text, const char *word) {
  for (size_t i = 0; i < text.size; i++)
    if (word[i] == '\0' || ascii_lower(text.bytes[i]) != ascii_lower(word[i])) return false;
  return word[text.size] == '\0';
}

static size_t skip_ascii(Text text, size_t at) {
  for (uint64_t word = 0; at + sizeof word <= text.size; at += sizeof word) {
    memcpy(&word, text.bytes + at, sizeof word);
    if (word & HIGH_BITS) break;
  }
  while (at < text.size && (unsigned char)text.bytes[at] < 0x80) at++;
  return at;
}

bool text_is_ascii(Text text) { return skip_ascii(text, 0) == text.size; }

/* Negative for a bad sequence. */
static UChar32 decode(Text text, size_t *at) {
  const uint8_t *bytes = (const uint8_t *)text.bytes + *at;
  int32_t used = 0;
  int32_t size = (int32_t)size_min(text.size - *at, U8_MAX_LENGTH);
  UChar32 character = 0;
  U8_NEXT(bytes, used, size, character);
  *at += (size_t)used;
  return character;
}

uint32_t text_next(Text text, size_t *at) {
  UChar32 character = decode(text, at);
  return character < 0 ? 0xFFFD : (uint32_t)character;
}

size_t text_valid_prefix(Text text) {
  size_t at = skip_ascii(text, 0);
  while (at < text.size) {
    size_t next = at;
    if (decode(text, &next) < 0) break;
    at = skip_ascii(text, next);
  }
  return at;
}

bool character_is_space(uint32_t character) {
  if (character < 0x80) return ascii_is_space((char)character);
  return character == 0x85 || character == 0xA0 || character == 0x1680 ||
         (character >= 0x2000 && character <= 0x200A) || character == 0x2028 || character == 0x2029 ||
         character == 0x202F || character == 0x205F || character == 0x3000;
}

bool character_is_unseen(uint32_t character) {
  return character == 0x200B || character == 0x200E || character == 0x200F || character == 0x2060 ||
         character == 0xFEFF;
}

static bool is_trimmed_away(uint32_t character) {
  return character_is_space(character) || character_is_unseen(character);
}

Text text_trim(Text text) {
  if (text.size > 0 && ascii_is_above_space(text.bytes[0]) && ascii_is_above_space(text.bytes[text.size - 1]))
    return text;
  while (text.size > 0) {
    size_t next = 0;
    if (!is_trimmed_away(text_next(text, &next))) break;
    text = text_slice(text, next, text.size);
  }
  while (text.size > 0) {
    size_t start = text.size - 1;
    while (start > 0 && text.size - start < U8_MAX_LENGTH && U8_IS_TRAIL(text.bytes[start])) start--;
    size_t next = start;
    if (!is_trimmed_away(text_next(text, &next)) || next != text.size) break;
    text.size = start;
  }
  return text;
}

bool text_is_among(Text text, const char *const *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (text_is_word(text, words[i])) return true;
  return false;
}
