/* The one step of the scanner that depends on the processor: 64 bytes become bit masks, the first byte in the
 * lowest bit. */
#ifndef PODIUM_READ_DELIMITED_CLASSIFY_H
#define PODIUM_READ_DELIMITED_CLASSIFY_H

#include "base/memory.h"
#include "base/platform/processor.h"

enum { BLOCK_BYTES = 64 };

typedef struct {
  uint64_t separators, feeds, returns, quotes;
  uint64_t low; /* Up to the quote in ASCII, which takes in all white space. */
  uint64_t past_ascii;
} Masks;

typedef Masks Classifier(const char *block, char separator);

/* Writes `base` plus the position of each bit that is set, and perhaps up to sixteen items more. */
typedef void BitLister(uint32_t *into, uint32_t base, uint64_t bits);

/* The top bit of each byte that equals `byte`. */
static inline uint64_t word_matches(uint64_t word, char byte) {
  uint64_t low = EACH_BYTE(0x7F);
  uint64_t differences = word ^ (EACH_BYTE((unsigned char)byte));
  return ~(((differences & low) + low) | differences | low);
}

/* The top bit of each byte that is less than `bound`, which is ASCII. */
static inline uint64_t word_below(uint64_t word, char bound) {
  uint64_t low = EACH_BYTE(0x7F);
  return ~(((word & low) + EACH_BYTE((uint64_t)(0x80 - bound))) | word | low);
}

static inline uint64_t word_top_bits(uint64_t word) {
  return ((word & (EACH_BYTE(0x80))) * 0x0002040810204081U) >> 56;
}

static inline Masks classify_portable(const char *block, char separator) {
  Masks masks = {0};
  for (unsigned at = 0; at < BLOCK_BYTES; at += sizeof(uint64_t)) {
    uint64_t word = load_word(block + at);
    masks.separators |= word_top_bits(word_matches(word, separator)) << at;
    masks.feeds |= word_top_bits(word_matches(word, '\n')) << at;
    masks.returns |= word_top_bits(word_matches(word, '\r')) << at;
    masks.quotes |= word_top_bits(word_matches(word, '"')) << at;
    masks.low |= word_top_bits(word_below(word, '"' + 1)) << at;
    masks.past_ascii |= word_top_bits(word) << at;
  }
  return masks;
}

/* Writing a fixed number, wanted or not, costs less than a loop whose length cannot be predicted. */
static inline void list_bits_portable(uint32_t *into, uint32_t base, uint64_t bits) {
  /* Volatile keeps compilers from packing the stores into a vector, which is slower. */
  volatile uint32_t *next = into;
  do {
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
      *next++ = base + (uint32_t)__builtin_ctzll(bits | (uint64_t)1 << 63);
      bits &= bits - 1;
    }
  } while (bits);
}

#ifdef WITH_AVX2
#include <immintrin.h>

WITH_AVX2 static inline uint64_t vector_top_bits(__m256i low, __m256i high) {
  return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << 32;
}

WITH_AVX2 static inline uint64_t vector_matches(__m256i low, __m256i high, char byte) {
  __m256i wanted = _mm256_set1_epi8(byte);
  return vector_top_bits(_mm256_cmpeq_epi8(low, wanted), _mm256_cmpeq_epi8(high, wanted));
}

WITH_AVX2 static inline Masks classify_avx2(const char *block, char separator) {
  __m256i low = _mm256_loadu_si256((const void *)block);
  __m256i high = _mm256_loadu_si256((const void *)(block + sizeof low));
  Masks masks = {.separators = vector_matches(low, high, separator),
                 .feeds = vector_matches(low, high, '\n')};
  /* As signed bytes, all that is left to find is less than this. Many blocks have none of it. */
  __m256i past_quote = _mm256_set1_epi8('"' + 1);
  uint64_t rare = vector_top_bits(_mm256_cmpgt_epi8(past_quote, low), _mm256_cmpgt_epi8(past_quote, high));
  masks.low = rare;
  if (!(rare & ~(masks.separators | masks.feeds))) return masks;
  masks.returns = vector_matches(low, high, '\r');
  masks.quotes = vector_matches(low, high, '"');
  masks.past_ascii = vector_top_bits(low, high);
  masks.low = rare & ~masks.past_ascii;
  return masks;
}

/* For each byte, the positions of its bits, one in each byte of a word. Each step puts one more bit in front.
 */
#define BITS_1(rest) (rest), (rest) << 8
#define BITS_2(rest) BITS_1(rest), BITS_1((rest) << 8 | 1)
#define BITS_3(rest) BITS_2(rest), BITS_2((rest) << 8 | 2)
#define BITS_4(rest) BITS_3(rest), BITS_3((rest) << 8 | 3)
#define BITS_5(rest) BITS_4(rest), BITS_4((rest) << 8 | 4)
#define BITS_6(rest) BITS_5(rest), BITS_5((rest) << 8 | 5)
#define BITS_7(rest) BITS_6(rest), BITS_6((rest) << 8 | 6)
#define BITS_8(rest) BITS_7(rest), BITS_7((rest) << 8 | 7)
static const uint64_t BIT_POSITIONS[256] = {BITS_8(UINT64_C(0))};

WITH_AVX2 static inline void list_bits_avx2(uint32_t *into, uint32_t base, uint64_t bits) {
  __m256i start = _mm256_set1_epi32((int)base);
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++, bits >>= 8) {
    __m256i positions = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&BIT_POSITIONS[bits & 0xFF]));
    _mm256_storeu_si256((void *)into, _mm256_add_epi32(start, positions));
    into += __builtin_popcountll(bits & 0xFF);
    start = _mm256_add_epi32(start, _mm256_set1_epi32(8));
  }
}
#endif

#ifdef WITH_AVX512
WITH_AVX512 static inline Masks classify_avx512(const char *block, char separator) {
  __m512i bytes = _mm512_loadu_si512(block);
  Masks masks = {.separators = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(separator)),
                 .feeds = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\n')),
                 .low = _mm512_cmple_epi8_mask(bytes, _mm512_set1_epi8('"'))};
  if (!(masks.low & ~(masks.separators | masks.feeds))) return masks;
  masks.returns = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('\r'));
  masks.quotes = _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8('"'));
  masks.past_ascii = _mm512_movepi8_mask(bytes);
  masks.low &= ~masks.past_ascii;
  return masks;
}

WITH_AVX512 static inline void list_bits_avx512(uint32_t *into, uint32_t base, uint64_t bits) {
  const __m512i counting =
      _mm512_add_epi8(_mm512_set1_epi64(0x0706050403020100),
                      _mm512_setr_epi64(0, EACH_BYTE(8), EACH_BYTE(16), EACH_BYTE(24), EACH_BYTE(32),
                                        EACH_BYTE(40), EACH_BYTE(48), EACH_BYTE(56)));
  __m512i positions = _mm512_mask_compress_epi8(counting, bits, counting);
  for (int left = __builtin_popcountll(bits);; left -= 16, into += 16) {
    _mm512_storeu_si512(into, _mm512_add_epi32(_mm512_set1_epi32((int)base),
                                               _mm512_cvtepu8_epi32(_mm512_castsi512_si128(positions))));
    if (left <= 16) return;
    positions = _mm512_alignr_epi32(positions, positions, 4);
  }
}
#endif

#endif
