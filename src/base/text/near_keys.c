#include "base/text/near_keys.h"

#include "base/memory.h"
#include "base/text/edit_distance.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

enum { SHORTEST_WORD_WITH_SLIP = 5 };

static bool digit_at(Text text, size_t at) { return at < text.size && ascii_is_digit(text.bytes[at]); }

void key_strip_padding(Buffer *out, Text key) {
  while (key.size > 1 && (key.bytes[key.size - 1] == '.' || key.bytes[key.size - 1] == '*')) key.size--;
  key = text_trim(key);
  size_t whole = 0;
  while (digit_at(key, whole)) whole++;
  if (whole > 0 && text_equal(text_slice(key, whole, key.size), text_of(".0"))) key.size = whole;
  size_t numbers = 0;
  size_t start = 0;
  for (size_t at = 0; at < key.size; at++)
    if (digit_at(key, at) && !digit_at(key, at - 1) && numbers++ == 0) start = at;
  size_t end = start;
  while (numbers == 1 && key.bytes[end] == '0' && digit_at(key, end + 1)) end++;
  buffer_add(out, text_slice(key, 0, start));
  buffer_add(out, text_slice(key, end, key.size));
}

uint32_t without_accent(uint32_t character) {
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

static bool is_long_word_at(const Characters *key, size_t at) {
  const uint32_t *characters = key->items;
  size_t from = at;
  size_t to = at;
  while (from > 0 && u_isalnum((UChar32)characters[from - 1])) from--;
  while (to < key->count && u_isalnum((UChar32)characters[to])) to++;
  for (size_t i = from; i < to; i++)
    if (u_isdigit((UChar32)characters[i])) return false;
  return to > at && to - from >= SHORTEST_WORD_WITH_SLIP;
}

bool keys_differ_by_slip(Text a, Text b) {
  if (a.size > MOST_CHARACTERS || b.size > MOST_CHARACTERS) return false;
  /* One edit leaves the start or the end as it was, which rules most pairs out at once. */
  if (a.size == 0 || b.size == 0 || (a.bytes[0] != b.bytes[0] && a.bytes[a.size - 1] != b.bytes[b.size - 1]))
    return false;
  Characters x;
  Characters y;
  characters_init(&x, a, MOST_CHARACTERS);
  characters_init(&y, b, MOST_CHARACTERS);
  Mismatch mismatch = characters_mismatch(&x, &y);
  /* One edit touches two characters at most, so most other pairs need no distance either. */
  return size_max(mismatch.a_count, mismatch.b_count) <= 2 && edit_distance(&x, &y) == 1 &&
         (mismatch.a_count == 0 || is_long_word_at(&x, mismatch.start)) &&
         (mismatch.b_count == 0 || is_long_word_at(&y, mismatch.start));
}
