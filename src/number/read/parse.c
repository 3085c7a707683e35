#include "number/read/parse.h"

#include "number/forms.h"
#include "number/read/parse_avx2.h"

/* The value of eight digits, one in each byte, the first in the lowest. */
static inline uint64_t eight_digits(uint64_t digits) {
  digits = (digits * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FFU;
  digits = (digits * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFFU;
  return (digits * ((uint64_t)10000 << 32 | 1)) >> 32;
}

/* The top bit of each byte that is not a digit's value. */
static inline uint64_t not_digits(uint64_t digits) {
  return ((digits + EACH_BYTE(0x76)) | digits) & EACH_BYTE(0x80);
}

/* Appends `count` bytes to `size` as digits, where `count` is not 0. False if one is not a digit. */
static inline bool append_digits(const char *bytes, size_t count, uint64_t *size) {
  uint64_t odd = 0;
  for (; count > 8; count -= 8, bytes += 8) {
    uint64_t digits = load_word(bytes) ^ EACH_BYTE('0');
    odd |= not_digits(digits);
    *size = *size * (uint64_t)POWERS_OF_TEN[8] + eight_digits(digits);
  }
  uint64_t digits = (load_word(bytes) ^ EACH_BYTE('0')) << (64 - 8 * count);
  *size = *size * (uint64_t)POWERS_OF_TEN[count] + eight_digits(digits);
  return (odd | not_digits(digits)) == 0;
}

static bool parse_long(Cell cell, int mark, int64_t *value, uint8_t *places) {
  if (cell.size > LARGEST_SCALE + 2) return false;
  size_t negative = cell.size > 0 && cell.bytes[0] == '-';
  const char *bytes = cell.bytes + negative;
  size_t count = cell.size - negative;
  size_t point = 0;
  uint64_t odd = 0;
  for (; !(odd = not_digits(load_word(bytes + point) ^ EACH_BYTE('0'))) && point < count; point += 8)
    continue;
  point = size_min(point + (size_t)__builtin_ctzll(odd | (uint64_t)1 << 63) / 8, count);
  size_t decimals = count - size_min(point + 1, count);
  uint64_t size = 0;
  bool good = (point == 0 || append_digits(bytes, point, &size)) &&
              (point == count || (decimals > 0 && (unsigned char)bytes[point] == mark &&
                                  append_digits(bytes + point + 1, decimals, &size)));
  *value = (int64_t)(negative ? 0 - size : size);
  *places = (uint8_t)decimals;
  return good && count > 0 && point + decimals <= LARGEST_SCALE;
}

/* Up to eight bytes after the sign, with no branch on how many, on the sign, or on where the mark is. */
static inline bool parse_cell(Cell cell, int mark, int64_t *value, uint8_t *places) {
  uint64_t negative = cell.bytes[0] == '-';
  uint64_t size = cell.size - negative;
  if (size - 1 >= 8) return parse_long(cell, mark, value, places);
  uint64_t digits = (load_word(cell.bytes + negative) ^ EACH_BYTE('0')) << (64 - 8 * size);
  uint64_t odd = not_digits(digits);
  uint64_t mark_unit = odd >> 7;
  uint64_t mark_byte = mark_unit * 0xFF;
  uint64_t before = (mark_unit - 1) & -(uint64_t)(odd != 0);
  bool good =
      ((odd & (odd - 1)) | odd >> 63 | ((digits & mark_byte) ^ mark_unit * (uint64_t)(mark ^ '0'))) == 0;
  digits = (digits & ~(before | mark_byte)) | (digits & before) << 8;
  *value = (int64_t)((eight_digits(digits) ^ -negative) + negative);
  *places = (uint8_t)((63 - __builtin_ctzll(odd | (uint64_t)1 << 63)) / 8);
  return good;
}

/* Reads short whole numbers, the commonest column of all, until it meets something else. */
static size_t parse_wholes(const Cell *cells, size_t count, int64_t *restrict values, int64_t *high) {
  int64_t highest = 0;
  size_t i = 0;
  for (; i < count; i++) {
    uint64_t digits = (load_word(cells[i].bytes) ^ EACH_BYTE('0')) << ((64 - 8 * cells[i].size) & 63);
    if (not_digits(digits) | (cells[i].size - 1) >> 3) break;
    values[i] = (int64_t)eight_digits(digits);
    highest = values[i] > highest ? values[i] : highest;
  }
  *high = highest;
  return i;
}

bool numbers_of_decimals(Arena *arena, int64_t *values, const uint8_t *places, size_t count,
                         Numbers *result) {
  uint8_t fewest = LARGEST_SCALE;
  uint8_t most = 0;
  for (size_t i = 0; i < count; i++) {
    fewest = places[i] < fewest ? places[i] : fewest;
    most = places[i] > most ? places[i] : most;
  }
  int64_t *aligned = fewest == most ? values : arena_array(arena, count, sizeof *aligned);
  if (!aligned) return false;
  bool overflows = false;
  for (size_t i = 0; fewest != most && i < count; i++) {
    int64_t factor = values[i] == SCALED_BLANK ? 1 : POWERS_OF_TEN[most - places[i]];
    overflows |= __builtin_mul_overflow(values[i], factor, &aligned[i]);
  }
  if (!overflows) {
    *result = numbers_of_scaled(aligned, count, most);
    return true;
  }
  Number *loose = arena_array(arena, count, sizeof *loose);
  if (!loose) return false;
  for (size_t i = 0; i < count; i++)
    loose[i] = values[i] == SCALED_BLANK ? number_blank() : number_decimal(values[i], places[i]);
  *result = numbers_of_loose(loose, count);
  return true;
}

static inline int mark_byte(Cell cell, DecimalMark mark) {
  /* No byte is 0x100, so while the mark is open only whole numbers are read. */
  return cell.kind != CELL_TYPED || mark == MARK_POINT ? '.' : mark == MARK_COMMA ? ',' : 0x100;
}

bool numbers_parse_portably(Arena *arena, const Cell *cells, size_t count, DecimalMark mark, Numbers *result,
                            uint32_t *odd, size_t *odd_count) {
  *odd_count = 0;
  int64_t *values = arena_array(arena, count, sizeof *values);
  if (!values) return false;
  *result = (Numbers){count, values, .is_decimal = true};
  size_t done = parse_wholes(cells, count, values, &result->high);
  if (done == count) return true;

  uint8_t *places = arena_zeroed(arena, count, 1);
  if (!places) return false;
  size_t found = 0;
  for (size_t i = done; i < count; i++) {
    if (parse_cell(cells[i], mark_byte(cells[i], mark), &values[i], &places[i])) continue;
    values[i] = SCALED_BLANK;
    places[i] = 0;
    odd[found++] = (uint32_t)i;
  }
  *odd_count = found;
  return numbers_of_decimals(arena, values, places, count, result);
}

#ifdef WITH_AVX2
/* Reads the cells that were too long for the vectors. False where one does not fit the others' scale. */
static bool parse_rest(const Cell *cells, DecimalMark mark, int64_t *values, Numbers *numbers, uint32_t *odd,
                       size_t *odd_count) {
  size_t left = 0;
  for (size_t k = 0; k < *odd_count; k++) {
    uint32_t i = odd[k];
    int64_t value = 0;
    uint8_t places = 0;
    if (!parse_cell(cells[i], mark_byte(cells[i], mark), &value, &places)) {
      odd[left++] = i;
      continue;
    }
    if (places > numbers->scale ||
        __builtin_mul_overflow(value, POWERS_OF_TEN[numbers->scale - places], &value))
      return false;
    values[i] = value;
    numbers->low = value < numbers->low ? value : numbers->low;
    numbers->high = value > numbers->high ? value : numbers->high;
  }
  *odd_count = left;
  numbers->has_blank = left > 0;
  return true;
}
#endif

bool numbers_parse(Arena *arena, const Cell *cells, size_t count, DecimalMark mark, Numbers *result,
                   uint32_t *odd, size_t *odd_count) {
#ifdef WITH_AVX2
  if (has_avx2()) {
    int64_t *values = arena_array(arena, count, sizeof *values);
    if (!values) return false;
    *result = parse_short_cells(cells, count, mark, has_avx512(), values, odd, odd_count);
    if (parse_rest(cells, mark, values, result, odd, odd_count)) return true;
  }
#endif
  return numbers_parse_portably(arena, cells, count, mark, result, odd, odd_count);
}

bool numbers_patch(Arena *arena, Numbers *numbers, const uint32_t *indexes, const Number *values,
                   size_t count) {
  size_t blanks = 0;
  while (blanks < count && number_is_blank(values[blanks])) blanks++;
  if (blanks == count) return true;
  Number *all = arena_array(arena, numbers->count, sizeof *all);
  if (!all) return false;
  for (size_t i = 0; i < numbers->count; i++) all[i] = numbers_get(numbers, i);
  for (size_t i = 0; i < count; i++) all[indexes[i]] = values[i];
  return numbers_pack(arena, all, numbers->count, numbers);
}
