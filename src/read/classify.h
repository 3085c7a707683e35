/* The one step of the scanner that depends on the processor: 64 bytes become bit masks, the first byte in the
 * lowest bit. */
#ifndef PODIUM_READ_CLASSIFY_H
#define PODIUM_READ_CLASSIFY_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { BLOCK_BYTES = 64 };

typedef struct {
  uint64_t separators, feeds, returns, quotes;
  uint64_t low; /* Up to the quote in ASCII, which takes in all white space. */
  uint64_t past_ascii;
} Masks;

typedef Masks Classifier(const char *block, char separator);

/* The position of the lowest bit. It accepts 0, for which the answer means nothing. */
typedef uint32_t BitFinder(uint64_t bits);

#define ALWAYS_INLINE inline __attribute__((always_inline))

static const uint64_t EACH_BYTE = 0x0101010101010101U;

/* Eight bytes, the first of them lowest. */
static inline uint64_t word_at(const char *bytes) {
  uint64_t word = 0;
  memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
  word = __builtin_bswap64(word);
#endif
  return word;
}

/* The top bit of each byte that equals `byte`. */
static inline uint64_t word_matches(uint64_t word, char byte) {
  uint64_t low = EACH_BYTE * 0x7F;
  uint64_t differences = word ^ (EACH_BYTE * (unsigned char)byte);
  return ~(((differences & low) + low) | differences | low);
}

/* The top bit of each byte that is less than `bound`, which is ASCII. */
static inline uint64_t word_below(uint64_t word, char bound) {
  uint64_t low = EACH_BYTE * 0x7F;
  return ~(((word & low) + EACH_BYTE * (uint64_t)(0x80 - bound)) | word | low);
}

static inline uint64_t word_top_bits(uint64_t word) {
  return ((word & (EACH_BYTE * 0x80)) * 0x0002040810204081U) >> 56;
}

static inline Masks classify_portable(const char *block, char separator) {
  Masks masks = {0};
  for (unsigned at = 0; at < BLOCK_BYTES; at += sizeof(uint64_t)) {
    uint64_t word = word_at(block + at);
    masks.separators |= word_top_bits(word_matches(word, separator)) << at;
    masks.feeds |= word_top_bits(word_matches(word, '\n')) << at;
    masks.returns |= word_top_bits(word_matches(word, '\r')) << at;
    masks.quotes |= word_top_bits(word_matches(word, '"')) << at;
    masks.low |= word_top_bits(word_below(word, '"' + 1)) << at;
    masks.past_ascii |= word_top_bits(word) << at;
  }
  return masks;
}

static inline uint32_t find_bit_portable(uint64_t bits) {
  return (uint32_t)__builtin_ctzll(bits | (uint64_t)1 << 63);
}

#ifdef __x86_64__
#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2,bmi,popcnt")))

static inline bool has_avx2(void) {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
}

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

WITH_AVX2 static inline uint32_t find_bit_avx2(uint64_t bits) { return (uint32_t)_tzcnt_u64(bits); }
#endif

#endif
