/* The method is Keiser and Lemire's, "Validating UTF-8 in less than one instruction per byte" (2021). Each
 * way for two neighbouring bytes to be wrong is a bit. Three tables, for three of their four nibbles, say
 * which ways a nibble allows, and a bit that all three allow is a fault. */
#include "read/stream/utf8.h"

#include "read/delimited/classify.h"

#ifdef WITH_AVX2
enum {
  TOO_SHORT = 1 << 0,  /* A lead byte, and no continuation. */
  TOO_LONG = 1 << 1,   /* ASCII, then a continuation. */
  OVERLONG_3 = 1 << 2, /* E0 80..9F */
  TOO_LARGE = 1 << 3,  /* F4..FF 90..BF */
  SURROGATE = 1 << 4,  /* ED A0..BF */
  OVERLONG_2 = 1 << 5, /* C0..C1 */
  BAD_4 = 1 << 6,      /* F0 or F5..FF, then 80..8F */
  TWO_TAILS = 1 << 7,  /* Two continuations: right only as the third or fourth byte. */
  ANY_LOW = TOO_SHORT | TOO_LONG | TWO_TAILS,
  PAST_F4 = ANY_LOW | TOO_LARGE | BAD_4,
  ANY_TAIL = TOO_LONG | OVERLONG_2 | TWO_TAILS,
};

// clang-format off
static const uint8_t FIRST_HIGH[16] = {
    TOO_LONG, TOO_LONG, TOO_LONG, TOO_LONG, TOO_LONG, TOO_LONG, TOO_LONG, TOO_LONG,
    TWO_TAILS, TWO_TAILS, TWO_TAILS, TWO_TAILS,
    TOO_SHORT | OVERLONG_2, TOO_SHORT, TOO_SHORT | OVERLONG_3 | SURROGATE, TOO_SHORT | TOO_LARGE | BAD_4};
static const uint8_t FIRST_LOW[16] = {
    ANY_LOW | OVERLONG_2 | OVERLONG_3 | BAD_4, ANY_LOW | OVERLONG_2, ANY_LOW, ANY_LOW, ANY_LOW | TOO_LARGE,
    PAST_F4, PAST_F4, PAST_F4, PAST_F4, PAST_F4, PAST_F4, PAST_F4, PAST_F4, PAST_F4 | SURROGATE, PAST_F4, PAST_F4};
static const uint8_t SECOND_HIGH[16] = {
    TOO_SHORT, TOO_SHORT, TOO_SHORT, TOO_SHORT, TOO_SHORT, TOO_SHORT, TOO_SHORT, TOO_SHORT,
    ANY_TAIL | OVERLONG_3 | BAD_4, ANY_TAIL | OVERLONG_3 | TOO_LARGE,
    ANY_TAIL | SURROGATE | TOO_LARGE, ANY_TAIL | SURROGATE | TOO_LARGE,
    TOO_SHORT, TOO_SHORT, TOO_SHORT, TOO_SHORT};
// clang-format on

WITH_AVX2 static inline __m256i look_up(const uint8_t *table, __m256i nibbles) {
  return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)),
                             _mm256_and_si256(nibbles, _mm256_set1_epi8(0x0F)));
}

/* How many bytes have no fault among them. The last character may be unfinished. */
WITH_AVX2 static size_t faultless_bytes(Text text) {
  __m256i earlier = _mm256_setzero_si256();
  size_t at = 0;
  for (; at + sizeof earlier <= text.size; at += sizeof earlier) {
    __m256i bytes = _mm256_loadu_si256((const void *)(text.bytes + at));
    __m256i middle = _mm256_permute2x128_si256(earlier, bytes, 0x21);
    __m256i first = _mm256_alignr_epi8(bytes, middle, 15);
    __m256i ways =
        _mm256_and_si256(look_up(FIRST_HIGH, _mm256_srli_epi16(first, 4)), look_up(FIRST_LOW, first));
    ways = _mm256_and_si256(ways, look_up(SECOND_HIGH, _mm256_srli_epi16(bytes, 4)));
    __m256i third = _mm256_subs_epu8(_mm256_alignr_epi8(bytes, middle, 14), _mm256_set1_epi8(0xE0 - 0x80));
    __m256i fourth = _mm256_subs_epu8(_mm256_alignr_epi8(bytes, middle, 13), _mm256_set1_epi8(0xF0 - 0x80));
    __m256i due = _mm256_and_si256(_mm256_or_si256(third, fourth), _mm256_set1_epi8((char)TWO_TAILS));
    __m256i faults = _mm256_xor_si256(ways, due);
    if (!_mm256_testz_si256(faults, faults)) break;
    earlier = bytes;
  }
  return at;
}
#endif

size_t utf8_valid_prefix(Text text, bool portable) {
  size_t sure = 0;
#ifdef WITH_AVX2
  if (!portable && has_avx2()) sure = faultless_bytes(text);
#else
  (void)portable;
#endif
  /* Go on from the start of the last character that was seen. */
  while (sure > 0 && (text.bytes[--sure] & 0xC0) == 0x80) continue;
  return sure + text_valid_prefix(text_slice(text, sure, text.size));
}
