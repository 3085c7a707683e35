#include "base/text/names.h"

#include "base/text/case_fold.h"

#include <stdlib.h>

enum { LONGEST_COMPARED = 64 };

static Text keep_folded(Arena *arena, Buffer *scratch, void (*fold)(Buffer *, Text), Text text) {
  scratch->size = 0;
  fold(scratch, text);
  return (Text){arena_string(arena, scratch->bytes, scratch->size), scratch->size};
}

static int compare_folded(const void *a, const void *b) {
  const Text *x = *(const Text *const *)a;
  const Text *y = *(const Text *const *)b;
  int order = text_compare(*x, *y);
  return order != 0 ? order : (x > y) - (x < y);
}

bool names_init(Names *names, Arena *arena, const Text *texts, size_t count) {
  *names = (Names){arena_array(arena, count, sizeof(Text)), arena_array(arena, count, sizeof(Text)), count,
                   arena_array(arena, count, sizeof(Text *))};
  if (!names->names || !names->folded || !names->sorted) return false;
  Buffer scratch = {0};
  for (size_t i = 0; i < count; i++) {
    names->names[i] = keep_folded(arena, &scratch, text_add_tidy, texts[i]);
    names->folded[i] = keep_folded(arena, &scratch, case_fold_name, texts[i]);
    names->sorted[i] = &names->folded[i];
  }
  bool ok = !scratch.failed && !arena->failed;
  if (ok) qsort(names->sorted, count, sizeof(Text *), compare_folded);
  buffer_free(&scratch);
  return ok;
}

bool names_next_alike(const Names *names, Text folded, size_t *cursor, size_t *position) {
  for (size_t high = *cursor == 0 ? names->count : 0; *cursor < high;) {
    size_t middle = (*cursor + high) / 2;
    if (text_compare(*names->sorted[middle], folded) < 0)
      *cursor = middle + 1;
    else
      high = middle;
  }
  if (*cursor == names->count || !text_equal(*names->sorted[*cursor], folded)) return false;
  *position = (size_t)(names->sorted[(*cursor)++] - names->folded);
  return true;
}

static void add_match(NameMatch *match, size_t position, NameVerdict if_two) {
  if (match->verdict == NAME_FOUND) *match = (NameMatch){if_two, match->index, position};
  if (match->verdict == NAME_MISSING) *match = (NameMatch){NAME_FOUND, position, position};
}

NameMatch names_find(const Names *names, const Names *wanted, size_t which) {
  NameMatch exact = {.verdict = NAME_MISSING};
  NameMatch loose = exact;
  for (size_t cursor = 0, i = 0; names_next_alike(names, wanted->folded[which], &cursor, &i);) {
    add_match(&loose, i, NAME_UNCLEAR);
    if (text_equal(names->names[i], wanted->names[which])) add_match(&exact, i, NAME_REPEATED);
  }
  return exact.verdict != NAME_MISSING ? exact : loose;
}

static size_t spell_out(Text text, uint32_t *characters) {
  size_t count = 0;
  for (size_t at = 0; at < text.size && count < LONGEST_COMPARED;) {
    uint32_t character = text_next(text, &at);
    if (character == '_') character = ' ';
    characters[count++] = character < 0x80 ? (uint32_t)ascii_lower((char)character) : character;
  }
  return count;
}

size_t names_distance(Text a, Text b) {
  uint32_t x[LONGEST_COMPARED];
  uint32_t y[LONGEST_COMPARED];
  size_t x_count = spell_out(a, x);
  size_t y_count = spell_out(b, y);
  uint8_t edits[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
  for (size_t i = 0; i <= x_count; i++) {
    for (size_t j = 0; j <= y_count; j++) {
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
  return edits[x_count][y_count];
}

void nearest_offer(Nearest *nearest, Text candidate) {
  if (candidate.size == 0) return;
  size_t distance = names_distance(nearest->wanted, candidate);
  /* Byte order settles a draw, so that the order of the offers does not matter. */
  if (nearest->best.size == 0 || distance < nearest->distance ||
      (distance == nearest->distance && text_compare(candidate, nearest->best) < 0)) {
    nearest->best = candidate;
    nearest->distance = distance;
  }
}

bool nearest_is_close(const Nearest *nearest) {
  return nearest->best.size > 0 &&
         nearest->distance <= (size_max(nearest->wanted.size, nearest->best.size) + 2) / 3;
}
