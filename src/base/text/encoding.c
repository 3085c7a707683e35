#include "base/text/encoding.h"

#include "base/buffer.h"

#include <stdio.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

/* ICU's detector finds UTF-16 only by Latin letters among the first 15 characters, so it misses a sheet with
 * Russian headings. But separators, digits and line ends have a zero byte, always on the same side. */
static const char *unmarked_utf16(Text start) {
  size_t zeros[2] = {0};
  for (size_t i = 0; i + 1 < start.size; i += 2) {
    if (!start.bytes[i] && !start.bytes[i + 1]) return NULL;
    zeros[0] += !start.bytes[i];
    zeros[1] += !start.bytes[i + 1];
  }
  size_t side = zeros[1] > zeros[0];
  if (zeros[side] < 2 || zeros[!side] * 2 > zeros[side]) return NULL;
  if (zeros[side] * 8 < start.size / 2 && start.bytes[side]) return NULL;
  return side ? "UTF-16LE" : "UTF-16BE";
}

const char *encoding_at_start(Text start, const char *asked, size_t *mark_size) {
  /* The other marks that ICU knows can be ordinary text, such as "+/v8" for UTF-7. */
  static const char *const MARKED[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  start.size = size_min(start.size, ENCODING_START_BYTES);
  UErrorCode status = U_ZERO_ERROR;
  int32_t size = 0;
  const char *name = ucnv_detectUnicodeSignature(start.bytes, (int32_t)start.size, &size, &status);
  *mark_size = name && text_is_among(text_of(name), MARKED, COUNT_OF(MARKED)) ? (size_t)size : 0;
  if (*mark_size > 0) return name;
  name = !asked || ucnv_compareNames(asked, "UTF-16") == 0 ? unmarked_utf16(start) : NULL;
  return name ? name : asked;
}

/* In Western text, letters past ASCII come singly or in pairs, and in other scripts they make whole words. A
 * detector cannot judge this, for ICU's takes a column of "×" for Russian, and uchardet "Ángeles" for Big5.
 */
bool encoding_fallback_garbles(Text sample) {
  enum { LONG_RUN = 4, FEWEST_IN_RUNS = 12 };
  size_t in_runs = 0;
  size_t apart = 0;
  for (size_t start = 0, end = 0; start < sample.size; start = ++end) {
    bool is_mixed = false; /* One byte repeated is a ruled line. */
    for (; end < sample.size && (unsigned char)sample.bytes[end] >= 0x80; end++)
      is_mixed |= sample.bytes[end] != sample.bytes[start];
    *(is_mixed && end - start >= LONG_RUN ? &in_runs : &apart) += end - start;
  }
  return in_runs >= FEWEST_IN_RUNS && in_runs > apart;
}

/* ICU goes by the letters of a language, so it is shown only the words past ASCII. */
bool encoding_guess(Text sample, char name[ENCODING_NAME_SIZE]) {
  Buffer words = {0};
  for (size_t start = 0, end = 0; start < sample.size; start = ++end) {
    while (end < sample.size && (unsigned char)sample.bytes[end] >= '@') end++;
    if (text_is_ascii(text_slice(sample, start, end))) continue;
    buffer_add(&words, text_slice(sample, start, end));
    buffer_add_byte(&words, ' ');
  }
  UErrorCode status = words.failed ? U_MEMORY_ALLOCATION_ERROR : U_ZERO_ERROR;
  UCharsetDetector *detector = ucsdet_open(&status);
  ucsdet_setText(detector, words.bytes, (int32_t)words.size, &status);
  const UCharsetMatch *match = ucsdet_detect(detector, &status);
  (void)snprintf(name, ENCODING_NAME_SIZE, "%s", match ? ucsdet_getName(match, &status) : "");
  ucsdet_close(detector);
  buffer_free(&words);
  return status != U_MEMORY_ALLOCATION_ERROR;
}

char *encoding_decode(Arena *arena, Text bytes, size_t *size) {
  size_t mark_size = 0;
  const char *name = encoding_at_start(bytes, NULL, &mark_size);
  bytes = text_slice(bytes, mark_size, bytes.size);
  if (!name || ucnv_compareNames(name, "UTF-8") == 0)
    name = text_valid_prefix(bytes) == bytes.size ? "UTF-8" : FALLBACK_ENCODING;
  size_t room = 3 * bytes.size + 1; /* No byte becomes more than three. */
  char *text = arena_bytes(arena, room);
  UErrorCode status = text ? U_ZERO_ERROR : U_MEMORY_ALLOCATION_ERROR;
  *size = (size_t)ucnv_convert("UTF-8", name, text, (int32_t)room, bytes.bytes, (int32_t)bytes.size, &status);
  return U_SUCCESS(status) ? text : NULL;
}
