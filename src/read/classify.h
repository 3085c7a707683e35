/* The one step of the scanner that depends on the processor: 64 bytes become bit masks, the first byte in the
 * lowest bit. */
#ifndef PODIUM_READ_CLASSIFY_H
#define PODIUM_READ_CLASSIFY_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { BLOCK_BYTES = 64 };

typedef struct {
  uint64_t separators, feeds, returns, quotes, past_ascii;
} Masks;

typedef Masks Classifier(const char *block, char separator);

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
    masks.past_ascii |= word_top_bits(word) << at;
  }
  return masks;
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
  return (Masks){vector_matches(low, high, separator), vector_matches(low, high, '\n'),
                 vector_matches(low, high, '\r'), vector_matches(low, high, '"'), vector_top_bits(low, high)};
}
#endif

#endif
