#include "pages/feedback/file_names.h"

#include "base/text/case_fold.h"

#include <stdlib.h>
#include <unicode/uchar.h>

enum { MOST_BYTES_OF_CONTEST = 50, MOST_BYTES = 120 };

/* All but the index are what Windows calls its devices. */
static bool is_reserved(Text stem) {
  static const char *const NAMES[] = {"index", "con", "prn", "aux", "nul"};
  return text_is_among(stem, NAMES, COUNT_OF(NAMES)) ||
         (stem.size == 4 && ascii_is_digit(stem.bytes[3]) &&
          (text_starts_with(stem, "com") || text_starts_with(stem, "lpt")));
}

static void add_words(Buffer *stem, Text name, size_t most, Buffer *scratch) {
  scratch->size = 0;
  case_fold_key(scratch, name);
  Text folded = buffer_text(scratch);
  bool is_in_word = false;
  for (size_t at = 0; at < folded.size && stem->size < most;) {
    UChar32 c = (UChar32)text_next(folded, &at);
    bool is_kept = u_isalnum(c) || (is_in_word && (U_GET_GC_MASK(c) & U_GC_M_MASK));
    if (is_kept && !is_in_word && stem->size > 0) buffer_add_byte(stem, '-');
    if (is_kept) buffer_add_character(stem, (uint32_t)c);
    is_in_word = is_kept || (is_in_word && c == '\'');
  }
}

static void make_stem(Buffer *stem, const Standings *standings, uint32_t entry, Buffer *scratch) {
  const Entries *entries = &standings->scores->entries;
  Buffer name = {0};
  stem->size = 0;
  for (size_t k = 0; k < standings->plan->contest_key_count; k++)
    add_words(stem, cell_text(entries->keys[k][entries_contest(entries, entry)]), MOST_BYTES_OF_CONTEST,
              scratch);
  size_t before = stem->size;
  standings_print_name(standings, entry, &name);
  add_words(stem, buffer_text(&name), MOST_BYTES, scratch);
  if (stem->size == before || is_reserved(buffer_text(stem)))
    add_words(stem, text_of("entry"), MOST_BYTES, scratch);
  if (name.failed || scratch->failed) buffer_fail(stem);
  buffer_free(&name);
}

/* Each name counts those that have asked for it. */
static bool claim(HashTable *taken, Buffer *stem) {
  for (;;) {
    uint32_t id = 0;
    if (!buffer_room(stem, MEMORY_PADDING) ||
        !hash_table_add(taken, &(Cell){.bytes = stem->bytes, .size = (uint32_t)stem->size}, 1, &id))
      return false;
    size_t *askers = hash_table_payload(taken, id);
    if (++*askers == 1) return true;
    buffer_format(stem, "-%zu", *askers);
  }
}

typedef struct {
  uint64_t row;
  uint32_t position;
} FirstRow;

static int compare_first_rows(const void *left, const void *right) {
  const FirstRow *a = left;
  const FirstRow *b = right;
  return a->row != b->row ? (a->row < b->row ? -1 : 1)
                          : (a->position > b->position) - (a->position < b->position);
}

const char **entries_name_files(Arena *arena, const Standings *standings) {
  const Entries *entries = &standings->scores->entries;
  const char **names = arena_array(arena, entries->count, sizeof *names);
  FirstRow *order = arena_array(arena, entries->count, sizeof *order);
  if (arena->failed) return NULL;
  for (uint32_t at = 0; at < entries->count; at++)
    order[at] = (FirstRow){entries->rows[standings_entry(standings, at)], at};
  qsort(order, entries->count, sizeof *order, compare_first_rows);
  HashTable taken;
  hash_table_init(&taken, sizeof(uint64_t));
  Buffer stem = {0};
  Buffer scratch = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < entries->count; i++) {
    uint32_t entry = standings_entry(standings, order[i].position);
    make_stem(&stem, standings, entry, &scratch);
    ok = claim(&taken, &stem);
    buffer_add_string(&stem, ".html");
    names[entry] = arena_string(arena, stem.bytes, stem.size);
    ok = ok && !stem.failed && names[entry];
  }
  hash_table_free(&taken);
  buffer_free(&stem);
  buffer_free(&scratch);
  return ok ? names : NULL;
}
