/* Each cell is one 64-bit lane. Its digits are shifted to the lane's top, so that what follows the cell falls
 * off, and zeros fill in before them. */
#include "number/read/parse_avx2.h"

#ifdef WITH_AVX2
#include <immintrin.h>

enum { LANES = 4 };

#define KERNEL WITH_AVX2 static ALWAYS_INLINE

typedef __m256i Lanes;

KERNEL Lanes each(int64_t value) { return _mm256_set1_epi64x(value); }
KERNEL Lanes load(const void *from) { return _mm256_loadu_si256(from); }
KERNEL Lanes is_zero(Lanes lanes) { return _mm256_cmpeq_epi64(lanes, each(0)); }

KERNEL Lanes first_word(Cell cell) { return each((int64_t)load_word(cell.bytes)); }

/* A blend can run on more of the processor's units than an insertion can. */
KERNEL Lanes first_words(const Cell *cells) {
  return _mm256_blend_epi32(_mm256_blend_epi32(first_word(cells[0]), first_word(cells[1]), 0x0C),
                            _mm256_blend_epi32(first_word(cells[2]), first_word(cells[3]), 0xC0), 0xF0);
}

/* The second half of each Cell: its size, and above that its kind. */
KERNEL Lanes second_halves(const Cell *cells) {
  _Static_assert(sizeof(Cell) == 16 && offsetof(Cell, size) == 8 && offsetof(Cell, kind) == 12,
                 "a Cell is two lanes");
  return _mm256_permute4x64_epi64(_mm256_unpackhi_epi64(load(cells), load(cells + 2)), 0xD8);
}

KERNEL Lanes digits_at_top(Lanes words, Lanes sizes) {
  return _mm256_sllv_epi64(words ^ _mm256_set1_epi8('0'), each(64) - _mm256_slli_epi64(sizes, 3));
}

/* Not 0 in a lane that has a byte past its most, or a size that is not from 1 to 8. */
KERNEL Lanes flaws_of(Lanes digits, Lanes most, Lanes sizes) {
  return _mm256_subs_epu8(digits, most) | _mm256_srli_epi64(sizes - each(1), 3);
}

KERNEL Lanes value_of(Lanes digits) {
  Lanes fours = _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10)),
                                  _mm256_set1_epi32(1 << 16 | 100));
  return _mm256_mul_epu32(fours, each(10000)) + _mm256_srli_epi64(fours, 32);
}

/* Of the lanes' lower or upper halves. */
KERNEL int32_t greatest(Lanes lanes, size_t half) {
  int32_t halves[2 * LANES];
  _mm256_storeu_si256((void *)halves, lanes);
  int32_t found = halves[half];
  for (size_t i = half; i < COUNT_OF(halves); i += 2) found = halves[i] > found ? halves[i] : found;
  return found;
}

/* Unsigned numbers that all have the same places, as whole numbers have. The words are for digits_at_top. */
typedef struct {
  int places;
  int64_t mark;   /* What turns the byte of the mark to 0. */
  int64_t most;   /* The most that each byte may then be. */
  int64_t before; /* The bytes before the mark. */
} Pattern;

static Pattern pattern_of(Cell cell, DecimalMark mark) {
  for (uint32_t places = 1; mark == MARK_POINT && places < size_min(cell.size, 8); places++) {
    int64_t unit = (int64_t)1 << 8 * (7 - places);
    if (cell.bytes[cell.size - 1 - places] == '.')
      return (Pattern){(int)places, unit * ('.' ^ '0'), (int64_t)EACH_BYTE(9) - unit * 9, unit - 1};
  }
  return (Pattern){.most = EACH_BYTE(9)};
}

/* The commonest columns take less than half the work. False as soon as a cell does not fit the pattern. */
KERNEL bool read_alike(const Cell *cells, size_t count, Pattern pattern, int64_t *values, int64_t *highest) {
  Lanes high = each(*highest);
  for (size_t i = 0; i < count; i += LANES) {
    Lanes sizes = second_halves(cells + i) & each(UINT32_MAX);
    Lanes digits = digits_at_top(first_words(cells + i), sizes) ^ pattern.mark;
    Lanes flaws = flaws_of(digits, each(pattern.most), sizes);
    if (!_mm256_testz_si256(flaws, flaws)) return false;
    if (pattern.places > 0)
      digits = (digits & ~pattern.before) | _mm256_slli_epi64(digits & pattern.before, 8);
    Lanes read = value_of(digits);
    high = _mm256_max_epi32(high, read);
    _mm256_storeu_si256((void *)(values + i), read);
  }
  *highest = greatest(high, 0);
  return true;
}

/* As read_alike, eight at a time. Returns how many it has read. */
WITH_AVX512 static size_t read_eights(const Cell *cells, size_t count, Pattern pattern, int64_t *values,
                                      int64_t *highest) {
  __m512i high = _mm512_setzero_si512();
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    __m512i sizes = _mm512_maskz_permutex2var_epi32(0x5555, _mm512_loadu_si512(cells + i),
                                                    _mm512_setr_epi64(2, 6, 10, 14, 18, 22, 26, 30),
                                                    _mm512_loadu_si512(cells + i + 4));
    __m512i words =
        _mm512_inserti64x4(_mm512_castsi256_si512(first_words(cells + i)), first_words(cells + i + 4), 1);
    __m512i shifts = 64 - _mm512_slli_epi64(sizes, 3);
    __m512i digits = _mm512_sllv_epi64(words ^ _mm512_set1_epi8('0'), shifts) ^ pattern.mark;
    __m512i flaws = _mm512_subs_epu8(digits, _mm512_set1_epi64(pattern.most)) | (shifts & -64);
    if (_mm512_test_epi64_mask(flaws, flaws)) break;
    if (pattern.places > 0)
      digits = (digits & ~pattern.before) | _mm512_slli_epi64(digits & pattern.before, 8);
    __m512i fours = _mm512_madd_epi16(_mm512_maddubs_epi16(digits, _mm512_set1_epi16(1 << 8 | 10)),
                                      _mm512_set1_epi32(1 << 16 | 100));
    __m512i read = _mm512_mul_epu32(fours, _mm512_set1_epi64(10000)) + _mm512_srli_epi64(fours, 32);
    high = _mm512_max_epi32(high, read);
    _mm512_storeu_si512(values + i, read);
  }
  *highest = _mm512_reduce_max_epi32(high);
  return i;
}

/* Gives each lane's digits as one signed number in its lower half, and its places in the upper; 0 where
 * `good` is. */
KERNEL Lanes read_decimals(const Cell *cells, Lanes mark, Lanes forbidden_kinds, Lanes *good) {
  Lanes halves = second_halves(cells);
  Lanes sizes = halves & each(UINT32_MAX);
  Lanes words = first_words(cells);
  Lanes negative = _mm256_cmpeq_epi64(words & each(0xFF), each('-'));
  Lanes digits = digits_at_top(words ^ (negative & each('-' ^ '0')), sizes);
  Lanes marks = _mm256_cmpeq_epi8(digits, mark);
  Lanes unit = marks & _mm256_set1_epi8(1);
  Lanes below = unit - each(1); /* All ones where there is no mark. */
  digits &= ~marks;
  *good = is_zero(flaws_of(digits, _mm256_set1_epi8(9), sizes) | (unit & below) |
                  _mm256_srli_epi64(marks, 63) | is_zero(sizes + negative) | (halves & forbidden_kinds));
  Lanes before = below & ~is_zero(unit);
  Lanes size = value_of((digits & ~before) | _mm256_slli_epi64(digits & before, 8));
  Lanes places = _mm256_sad_epu8(~(below | marks) & _mm256_set1_epi8(1), each(0));
  return ((((size ^ negative) - negative) & each(UINT32_MAX)) | _mm256_slli_epi64(places, 32)) & *good;
}

KERNEL void align_places(int64_t *values, size_t count, Numbers *result) {
  const Lanes powers = _mm256_setr_epi32(1, 10, 100, 1000, 10000, 100000, 1000000, 10000000);
  Lanes scale = each(result->scale);
  Lanes low = each(0);
  Lanes high = each(0);
  for (size_t i = 0; i < count; i += LANES) {
    Lanes read = load(values + i);
    Lanes scaled =
        _mm256_mul_epi32(read, _mm256_permutevar8x32_epi32(powers, scale - _mm256_srli_epi64(read, 32)));
    low = _mm256_blendv_epi8(low, scaled, _mm256_cmpgt_epi64(low, scaled));
    high = _mm256_blendv_epi8(high, scaled, _mm256_cmpgt_epi64(scaled, high));
    _mm256_storeu_si256((void *)(values + i), scaled);
  }
  for (size_t lane = 0; lane < LANES; lane++) {
    if (low[lane] < result->low) result->low = low[lane];
    if (high[lane] > result->high) result->high = high[lane];
  }
}

WITH_AVX2 Numbers parse_short_cells(const Cell *cells, size_t count, DecimalMark mark, bool is_wide,
                                    int64_t *values, uint32_t *odd, size_t *odd_count) {
  Pattern pattern = pattern_of(count >= LANES ? cells[0] : cell_blank(), mark);
  Numbers result = {count, values, .is_decimal = true, .scale = pattern.places};
  size_t even = count - count % LANES;
  size_t found = 0;
  size_t done = is_wide ? read_eights(cells, even, pattern, values, &result.high) : 0;
  if (!read_alike(cells + done, even - done, pattern, values + done, &result.high)) {
    result.high = 0;
    /* No UTF-8 has the byte 0xFF, so while the mark is open nothing is taken for it. */
    Lanes marks = _mm256_set1_epi8((char)((mark == MARK_POINT   ? '.'
                                           : mark == MARK_COMMA ? ','
                                                                : 0xFF) ^
                                          '0'));
    Lanes forbidden_kinds = each(mark == MARK_COMMA ? (int64_t)UINT16_MAX << 32 : 0);
    Lanes most = each(0);
    for (size_t i = 0; i < even; i += LANES) {
      Lanes good;
      Lanes read = read_decimals(cells + i, marks, forbidden_kinds, &good);
      most = _mm256_max_epi32(most, read);
      _mm256_storeu_si256((void *)(values + i), read);
      unsigned bad = ~(unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(good)) & 0xF;
      for (unsigned lane = 0; bad != 0 && lane < LANES; lane++) {
        odd[found] = (uint32_t)(i + lane);
        found += bad >> lane & 1;
      }
    }
    result.scale = greatest(most, 1);
    align_places(values, even, &result);
  }
  for (size_t i = even; i < count; i++) odd[found++] = (uint32_t)i;
  for (size_t i = 0; i < found; i++) values[odd[i]] = SCALED_BLANK;
  *odd_count = found;
  return result;
}
#endif
