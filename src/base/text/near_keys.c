#include "base/text/near_keys.h"

#include "base/memory.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

enum { SHORTEST_WORD_WITH_SLIP = 5, LONGEST_KEY_WITH_SLIP = 128 };

static bool digit_at(Text text, size_t at) { return at < text.size && ascii_is_digit(text.bytes[at]); }

void key_strip_padding(Buffer *out, Text key) {
  while (key.size > 1 && (key.bytes[key.size - 1] == '.' || key.bytes[key.size - 1] == '*')) key.size--;
  key = text_trim(key);
  size_t numbers = 0;
  size_t start = 0;
  for (size_t at = 0; at < key.size; at++)
    if (digit_at(key, at) && !digit_at(key, at - 1) && numbers++ == 0) start = at;
  size_t end = start;
  while (numbers == 1 && key.bytes[end] == '0' && digit_at(key, end + 1)) end++;
  buffer_add(out, text_slice(key, 0, start));
  buffer_add(out, text_slice(key, end, key.size));
}

static uint32_t without_accent(uint32_t character) {
  UErrorCode status = U_ZERO_ERROR;
  UChar parts[8];
  const UNormalizer2 *nfd = unorm2_getNFDInstance(&status);
  int32_t count = U_SUCCESS(status)
                      ? unorm2_getDecomposition(nfd, (UChar32)character, parts, COUNT_OF(parts), &status)
                      : 0;
  return U_SUCCESS(status) && count > 0 && parts[0] < 0x80 ? parts[0] : character;
}

void key_strip_all(Buffer *out, Text key) {
  Buffer padless = {0};
  key_strip_padding(&padless,
                    text_starts_with(key, "the ") ? text_slice(key, strlen("the "), key.size) : key);
  key = buffer_text(&padless);
  for (size_t at = 0; at < key.size;) {
    size_t from = at;
    uint32_t character = text_next(key, &at);
    bool is_in_number = digit_at(key, at) && (digit_at(key, from - 1) || (from == 0 && character == '-'));
    bool is_filler = character == ' ' || (u_ispunct((UChar32)character) && character != '#');
    if (is_in_number || !is_filler)
      buffer_add_character(out, character < 0x80 ? character : without_accent(character));
  }
  if (padless.failed) buffer_fail(out);
  buffer_free(&padless);
}

static size_t spell_out(Text text, uint32_t *characters) {
  size_t count = 0;
  for (size_t at = 0; at < text.size; count++) characters[count] = text_next(text, &at);
  return count;
}

static bool is_long_word_at(const uint32_t *characters, size_t count, size_t at) {
  size_t from = at;
  size_t to = at;
  while (from > 0 && u_isalnum((UChar32)characters[from - 1])) from--;
  while (to < count && u_isalnum((UChar32)characters[to])) to++;
  for (size_t i = from; i < to; i++)
    if (u_isdigit((UChar32)characters[i])) return false;
  return to > at && to - from >= SHORTEST_WORD_WITH_SLIP;
}

bool keys_differ_by_slip(Text a, Text b) {
  if (a.size > LONGEST_KEY_WITH_SLIP || b.size > LONGEST_KEY_WITH_SLIP) return false;
  /* One edit leaves the start or the end as it was, which rules most pairs out at once. */
  if (a.size == 0 || b.size == 0 || (a.bytes[0] != b.bytes[0] && a.bytes[a.size - 1] != b.bytes[b.size - 1]))
    return false;
  uint32_t x[LONGEST_KEY_WITH_SLIP];
  uint32_t y[LONGEST_KEY_WITH_SLIP];
  size_t x_count = spell_out(a, x);
  size_t y_count = spell_out(b, y);
  size_t shorter = size_min(x_count, y_count);
  size_t start = 0;
  size_t end = 0;
  while (start < shorter && x[start] == y[start]) start++;
  while (start + end < shorter && x[x_count - 1 - end] == y[y_count - 1 - end]) end++;
  size_t x_left = x_count - start - end;
  size_t y_left = y_count - start - end;
  bool is_swap = x_left == 2 && y_left == 2 && x[start] == y[start + 1] && x[start + 1] == y[start];
  if (!is_swap && size_max(x_left, y_left) != 1) return false;
  return (x_left == 0 || is_long_word_at(x, x_count, start)) &&
         (y_left == 0 || is_long_word_at(y, y_count, start));
}
