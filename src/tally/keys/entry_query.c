#include "tally/keys/entry_query.h"

#include "base/text/case_fold.h"

typedef struct {
  Cell *const *parts;
  size_t part_count;
  bool exact;
} NameColumns;

static Text folded(Arena *arena, Text name, bool exact) {
  Buffer key = {0};
  (exact ? text_add_tidy : case_fold_key)(&key, name);
  Text text = {key.failed ? NULL : arena_string(arena, key.bytes, key.size), key.size};
  buffer_free(&key);
  return text;
}

bool entry_query_init(EntryQuery *sought, Arena *arena, const Rules *rules, Text name) {
  *sought = (EntryQuery){folded(arena, name, rules->names_exact), folded(arena, name, false)};
  return sought->key.bytes && sought->loose.bytes;
}

/* Rules most names out without folding them. It goes from the end, where numbered names differ, and where no
 * later mark can have changed an ASCII letter. */
static bool may_match(Text loose, const NameColumns *names, size_t i) {
  size_t left = loose.size;
  for (size_t p = names->part_count; p-- > 0;) {
    Cell part = names->parts[p][i];
    for (size_t at = part.size; at-- > 0;) {
      unsigned char byte = (unsigned char)part.bytes[at];
      if (byte < ' ' || byte >= 0x80) return true;
      if (byte == ' ') continue;
      while (left > 0 && loose.bytes[left - 1] == ' ') left--;
      if (left == 0 || loose.bytes[--left] != ascii_lower((char)byte)) return false;
    }
  }
  return left == 0;
}

static bool matches(const EntryQuery *sought, const NameColumns *names, size_t i, Buffer *key) {
  key->size = 0;
  for (size_t p = 0; p < names->part_count; p++) {
    if (cell_is_blank(names->parts[p][i])) continue;
    if (key->size > 0) buffer_add_byte(key, ' ');
    (names->exact ? text_add_tidy : case_fold_key)(key, cell_text(names->parts[p][i]));
  }
  return text_equal(buffer_text(key), sought->key);
}

static bool find(const EntryQuery *sought, size_t query_count, NameColumns names, size_t count,
                 uint32_t *found, size_t *found_count) {
  Buffer key = {0};
  size_t listed = 0;
  for (size_t i = 0; i < count; i++) {
    for (const EntryQuery *one = sought; one < sought + query_count; one++) {
      if (!may_match(one->loose, &names, i) || !matches(one, &names, i, &key)) continue;
      found[listed++] = (uint32_t)i;
      break;
    }
  }
  *found_count = listed;
  bool ok = !key.failed;
  buffer_free(&key);
  return ok;
}

bool entry_query_find(const EntryQuery *sought, size_t query_count, const Plan *plan, Cell *const *keys,
                      size_t count, uint32_t *found, size_t *found_count) {
  NameColumns names = {keys + plan->contest_key_count, plan->key_count - plan->contest_key_count,
                       plan->rules->names_exact};
  return find(sought, query_count, names, count, found, found_count);
}

bool entry_query_find_among(const EntryQuery *sought, Cell *names, size_t count, uint32_t *found,
                            size_t *found_count) {
  return find(&(EntryQuery){sought->loose, sought->loose}, 1, (NameColumns){&names, 1, false}, count, found,
              found_count);
}
