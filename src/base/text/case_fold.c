#include "base/text/case_fold.h"

#include "base/memory.h"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>

/* No step makes a text more than this many times longer, in UTF-16 units, than its UTF-8 was in bytes. */
enum { MOST_GROWTH = 4, SHORT_TEXT = 256 };
enum { SOFT_HYPHEN = 0xAD };

/* Nothing below U+0300 changes under NFC, and those characters have no byte from 0xCC up. */
static bool is_surely_composed(Text text) {
  for (size_t i = 0; i < text.size; i++)
    if ((unsigned char)text.bytes[i] >= 0xCC) return false;
  return true;
}

static void compose_in(Buffer *out, Text text, bool fold_case, UChar *a, UChar *b, int32_t room) {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);
  int32_t size = 0;
  u_strFromUTF8WithSub(a, room, &size, text.bytes, (int32_t)text.size, 0xFFFD, NULL, &status);
  if (U_SUCCESS(status)) size = unorm2_normalize(nfc, a, size, b, room, &status);
  if (fold_case && U_SUCCESS(status)) size = u_strFoldCase(a, room, b, size, U_FOLD_CASE_DEFAULT, &status);
  if (fold_case && U_SUCCESS(status)) size = unorm2_normalize(nfc, a, size, b, room, &status);
  char *into = buffer_room(out, U_SUCCESS(status) ? (size_t)size * 3 : SIZE_MAX);
  if (!into) return;
  int32_t written = 0;
  u_strToUTF8(into, size * 3 + 1, &written, b, size, &status);
  out->size += (size_t)written;
}

static void compose(Buffer *out, Text text, bool fold_case) {
  UChar nearby[2 * MOST_GROWTH * SHORT_TEXT];
  size_t room = MOST_GROWTH * size_max(text.size, SHORT_TEXT);
  UChar *far = text.size > SHORT_TEXT && room < INT32_MAX / 3 ? memory_array(2 * room, sizeof *far) : NULL;
  UChar *units = text.size > SHORT_TEXT ? far : nearby;
  if (units)
    compose_in(out, text, fold_case, units, units + room, (int32_t)room);
  else
    buffer_fail(out);
  memory_free(far);
}

void text_add_composed(Buffer *out, Text text) {
  if (is_surely_composed(text))
    buffer_add(out, text);
  else
    compose(out, text, false);
}

void text_add_tidy(Buffer *out, Text text) { text_add_composed(out, text_trim(text)); }

/* What a plain keyboard has for a typographic quote or dash, or for a full-width character. Any other
 * character stays as it is. */
static uint32_t plainly_typed(uint32_t character) {
  enum { FIRST_FULL_WIDTH = 0xFF01, LAST_FULL_WIDTH = 0xFF5E };
  if (character >= FIRST_FULL_WIDTH && character <= LAST_FULL_WIDTH)
    return character - FIRST_FULL_WIDTH + '!';
  if ((character >= 0x2010 && character <= 0x2015) || character == 0x2212) return '-';
  if ((character >= 0x2018 && character <= 0x201B) || character == 0xB4 || character == 0x2BC ||
      character == 0x2032)
    return '\'';
  if ((character >= 0x201C && character <= 0x201F) || character == 0xAB || character == 0xBB ||
      character == 0x2033)
    return '"';
  return character;
}

/* Rewrites the end of the buffer, from `start`, with plain punctuation and single spaces between its words.
 */
static void close_up(Buffer *out, size_t start, bool dashes_are_spaces) {
  Text text = buffer_text(out);
  size_t end = start;
  bool gap = false;
  for (size_t at = start; at < text.size;) {
    size_t from = at;
    uint32_t character =
        (unsigned char)text.bytes[at] < 0x80 ? (uint32_t)text.bytes[at++] : text_next(text, &at);
    if (character >= SOFT_HYPHEN && (character == SOFT_HYPHEN || character_is_unseen(character))) continue;
    if (character >= 0x80) character = plainly_typed(character);
    if (character_is_space(character) || (dashes_are_spaces && (character == '_' || character == '-'))) {
      gap = true;
      continue;
    }
    if (gap) out->bytes[end++] = ' ';
    gap = false;
    if (character < 0x80) out->bytes[end++] = ascii_lower((char)character);
    while (character >= 0x80 && from < at) out->bytes[end++] = text.bytes[from++];
  }
  if (gap) out->bytes[end++] = ' ';
  if (!out->failed) out->size = end;
}

static void fold(Buffer *out, Text text, bool dashes_are_spaces) {
  size_t start = out->size;
  text = text_trim(text);
  if (text_is_ascii(text))
    buffer_add(out, text);
  else
    compose(out, text, true);
  close_up(out, start, dashes_are_spaces);
}

/* Most keys are printable ASCII with single spaces inside, and need only small letters. */
static bool fold_if_plain(Buffer *out, Text text) {
  char *into = buffer_room(out, text.size);
  bool is_plain = into;
  bool follows_space = true;
  for (size_t i = 0; into && i < text.size; i++) {
    uint8_t byte = (uint8_t)text.bytes[i];
    is_plain &= (uint8_t)(byte - ' ' - follows_space) <= '~' - ' ' - follows_space;
    follows_space = byte == ' ';
    into[i] = ascii_lower((char)byte);
  }
  if (!is_plain || follows_space) return false;
  out->size += text.size;
  return true;
}

void case_fold_key(Buffer *out, Text text) {
  if (!fold_if_plain(out, text)) fold(out, text, false);
}

void case_fold_name(Buffer *out, Text text) { fold(out, text, true); }

bool case_fold_same(Buffer *scratch, Text a, Text b) {
  size_t shared = size_min(a.size, b.size);
  size_t at = 0;
  while (at < shared && ascii_lower(a.bytes[at]) == ascii_lower(b.bytes[at])) at++;
  if (at == a.size && at == b.size) return true;
  if (at < shared && ascii_is_above_space(a.bytes[at]) && ascii_is_above_space(b.bytes[at])) return false;

  scratch->size = 0;
  case_fold_key(scratch, a);
  size_t split = scratch->size;
  case_fold_key(scratch, b);
  Text both = buffer_text(scratch);
  return !scratch->failed && text_equal(text_slice(both, 0, split), text_slice(both, split, both.size));
}
