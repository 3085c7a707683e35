#include "base/text/names.h"

#include "base/text/case_fold.h"
#include "base/text/edit_distance.h"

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

static void spell_loosely(Characters *characters, Text name) {
  characters_init(characters, name, LONGEST_COMPARED);
  for (uint32_t *at = characters->items; at < characters->items + characters->count; at++)
    if (*at < 0x80) *at = *at == '_' ? ' ' : (uint32_t)ascii_lower((char)*at);
}

size_t names_distance(Text a, Text b) {
  Characters x;
  Characters y;
  spell_loosely(&x, a);
  spell_loosely(&y, b);
  return edit_distance(&x, &y);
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
