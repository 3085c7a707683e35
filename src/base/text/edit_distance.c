#include "base/text/edit_distance.h"

#include "base/memory.h"

#include <assert.h>

void characters_init(Characters *characters, Text text, size_t most) {
  assert(most <= MOST_CHARACTERS);
  size_t count = 0;
  for (size_t at = 0; at < text.size && count < most;) characters->items[count++] = text_next(text, &at);
  characters->count = count;
}

Mismatch characters_mismatch(const Characters *a, const Characters *b) {
  size_t shorter = size_min(a->count, b->count);
  size_t start = 0;
  size_t end = 0;
  while (start < shorter && a->items[start] == b->items[start]) start++;
  while (start + end < shorter && a->items[a->count - 1 - end] == b->items[b->count - 1 - end]) end++;
  return (Mismatch){start, a->count - start - end, b->count - start - end};
}

/* This is the optimal string alignment distance. edits[i][j] turns i characters of x into j of y. */
size_t edit_distance(const Characters *a, const Characters *b) {
  Mismatch mismatch = characters_mismatch(a, b);
  const uint32_t *x = a->items + mismatch.start;
  const uint32_t *y = b->items + mismatch.start;
  uint8_t edits[MOST_CHARACTERS + 1][MOST_CHARACTERS + 1];
  for (size_t i = 0; i <= mismatch.a_count; i++) {
    for (size_t j = 0; j <= mismatch.b_count; j++) {
      size_t least = i + j;
      if (i > 0 && j > 0) {
        least = size_min(edits[i - 1][j], edits[i][j - 1]) + 1;
        least = size_min(least, edits[i - 1][j - 1] + (size_t)(x[i - 1] != y[j - 1]));
      }
      if (i > 1 && j > 1 && x[i - 1] == y[j - 2] && x[i - 2] == y[j - 1])
        least = size_min(least, edits[i - 2][j - 2] + 1U);
      edits[i][j] = (uint8_t)least;
    }
  }
  return edits[mismatch.a_count][mismatch.b_count];
}
