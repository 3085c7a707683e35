#include "number/ends.h"

#include "number/forms.h"

/* To forget the ends is safe, since the values that made them have been kept. */
static bool reserve(Ends *ends, size_t group_count, int scale) {
  size_t width = 2 * ends->size;
  if (scale > ends->scale) ends->group_count = 0;
  if (scale > ends->scale) ends->scale = scale;
  if (!memory_grow(&ends->values, &ends->capacity, group_count, width * sizeof(int64_t))) return false;
  for (size_t i = ends->group_count * width; i < group_count * width; i++) ends->values[i] = SCALED_BLANK;
  ends->group_count = size_max(ends->group_count, group_count);
  return true;
}

/* Puts the value in order, in place of the one at `at`. */
static void replace(int64_t *values, size_t width, size_t at, int64_t value) {
  for (; at + 1 < width && values[at + 1] < value; at++) values[at] = values[at + 1];
  for (; at > 0 && values[at - 1] > value; at--) values[at] = values[at - 1];
  values[at] = value;
}

bool ends_sift(Ends *ends, size_t group_count, const uint32_t *owners, const Numbers *values,
               uint32_t *indexes, size_t *count, uint32_t *between, size_t *between_count) {
  *between_count = 0;
  if (!values->scaled) return true;
  if (!reserve(ends, group_count, values->scale)) return false;
  if (!numbers_fits_scale(values, ends->scale)) return true;
  const int64_t *scaled = values->scaled;
  int64_t factor = POWERS_OF_TEN[ends->scale - values->scale];
  size_t size = ends->size;
  size_t left = 0;
  size_t moved = 0;
  for (size_t k = 0, offered = *count; k < offered; k++) {
    uint32_t i = indexes[k];
    int64_t value = scaled[i] * factor;
    int64_t *both = ends->values + 2 * size * owners[i];
    if (both[0] != SCALED_BLANK && value >= both[size - 1] && value <= both[size]) {
      between[moved++] = i;
      continue;
    }
    replace(both, 2 * size, both[0] == SCALED_BLANK ? 0 : value > both[size] ? size : size - 1, value);
    indexes[left++] = i;
  }
  *count = left;
  *between_count = moved;
  return true;
}

void ends_free(Ends *ends) {
  memory_free(ends->values);
  *ends = (Ends){.size = ends->size};
}
