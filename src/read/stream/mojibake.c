#include "read/stream/mojibake.h"

#include "base/buffer.h"

#include <stdio.h>
#include <unicode/ucsdet.h>

enum { LONG_RUN = 4, FEWEST_IN_RUNS = 12 };

static bool is_ascii(char byte) { return (unsigned char)byte < 0x80; }

/* In Western text, letters past ASCII come singly or in pairs. In other scripts they make whole words. A run
 * of one byte is a rule or some padding. */
bool mojibake_is_likely(Text sample) {
  size_t in_runs = 0;
  size_t apart = 0;
  for (size_t start = 0, end = 0; start < sample.size; start = ++end) {
    bool is_mixed = false;
    for (; end < sample.size && !is_ascii(sample.bytes[end]); end++)
      is_mixed |= sample.bytes[end] != sample.bytes[start];
    *(is_mixed && end - start >= LONG_RUN ? &in_runs : &apart) += end - start;
  }
  return in_runs >= FEWEST_IN_RUNS && in_runs > apart;
}

/* ICU goes by the letters of a language, so it is shown the words past ASCII and not the headings or numbers.
 */
static void add_foreign_words(Buffer *out, Text sample) {
  for (size_t start = 0, end = 0; start < sample.size; start = ++end) {
    while (end < sample.size && (unsigned char)sample.bytes[end] >= '@') end++;
    if (text_is_ascii(text_slice(sample, start, end))) continue;
    buffer_add(out, text_slice(sample, start, end));
    buffer_add_byte(out, ' ');
  }
}

bool mojibake_guess_encoding(Text sample, char name[ENCODING_NAME_SIZE]) {
  Buffer words = {0};
  add_foreign_words(&words, sample);
  UErrorCode status = words.failed ? U_MEMORY_ALLOCATION_ERROR : U_ZERO_ERROR;
  UCharsetDetector *detector = ucsdet_open(&status);
  ucsdet_setText(detector, words.bytes, (int32_t)words.size, &status);
  const UCharsetMatch *match = ucsdet_detect(detector, &status);
  (void)snprintf(name, ENCODING_NAME_SIZE, "%s", match ? ucsdet_getName(match, &status) : "");
  ucsdet_close(detector);
  buffer_free(&words);
  return status != U_MEMORY_ALLOCATION_ERROR;
}
