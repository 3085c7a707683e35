#include "read/json/json_keys.h"

#include "base/text/case_fold.h"

bool json_keys_expect(JsonKeys *keys, const Names *expected) {
  if (!expected) return true;
  keys->expected_columns = arena_array(&keys->arena, expected->count, sizeof(int));
  for (size_t i = 0; keys->expected_columns && i < expected->count; i++)
    keys->expected_columns[i] = JSON_NONE;
  return keys->expected_columns &&
         names_init(&keys->expected, &keys->arena, expected->names, expected->count);
}

/* Where the path stands, or would stand, in `sorted`. */
static size_t rank_of(const JsonKeys *keys, Text path) {
  size_t low = 0;
  for (size_t high = keys->count; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (text_compare(keys->keys[keys->sorted[middle]].path, path) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

int json_keys_find(const JsonKeys *keys, Text path) {
  size_t rank = rank_of(keys, path);
  return rank < keys->count && text_equal(keys->keys[keys->sorted[rank]].path, path) ? keys->sorted[rank]
                                                                                     : JSON_NONE;
}

int json_keys_add(JsonKeys *keys, Text path) {
  size_t rank = rank_of(keys, path);
  size_t index = keys->count;
  size_t sorted_count = index;
  const char *copy = arena_string(&keys->arena, path.bytes, path.size);
  if (!copy || !arena_push(&keys->arena, &keys->sorted, &sorted_count, sizeof *keys->sorted) ||
      !arena_push(&keys->arena, &keys->keys, &keys->count, sizeof *keys->keys))
    return JSON_NONE;
  keys->keys[index] = (JsonKey){.path = {copy, path.size}, .column = JSON_NONE};
  memmove(&keys->sorted[rank + 1], &keys->sorted[rank], (index - rank) * sizeof *keys->sorted);
  keys->bytes += path.size;
  keys->changes++;
  keys->sorted[rank] = (int)index;
  return (int)index;
}

int json_keys_match(JsonKeys *keys, const Names *names, Text path) {
  size_t cursor = 0;
  size_t at = 0;
  keys->folded.size = 0;
  case_fold_name(&keys->folded, path);
  return names_next_alike(names, buffer_text(&keys->folded), &cursor, &at) ? (int)at : JSON_NONE;
}

/* JSON_NONE also where the name is expected in two spellings, which are then two columns. */
static int find_expected(JsonKeys *keys, Text path) {
  const Names *expected = &keys->expected;
  int name = json_keys_match(keys, expected, path);
  for (size_t cursor = 0, i = 0;
       name != JSON_NONE && names_next_alike(expected, expected->folded[name], &cursor, &i);)
    if (!text_equal(expected->names[i], expected->names[name])) return JSON_NONE;
  return name;
}

bool json_keys_give_column(JsonKeys *keys, int key) {
  JsonKey *given = &keys->keys[key];
  int name = find_expected(keys, given->path);
  keys->changes++;
  given->has_values = true;
  given->yields = name != JSON_NONE && !text_equal(text_trim(given->path), keys->expected.names[name]);
  given->column = name == JSON_NONE ? JSON_NONE : keys->expected_columns[name];
  if (given->column != JSON_NONE) return true;
  if (!keys->is_settled) {
    given->column = (int)keys->column_count++;
    if (name != JSON_NONE) keys->expected_columns[name] = given->column;
    return !keys->folded.failed;
  }
  int lacking = json_keys_match(keys, &keys->lacking, given->path);
  if (lacking != JSON_NONE) given->column = (int)keys->column_count + lacking;
  return !keys->folded.failed;
}

bool json_keys_list(const JsonKeys *keys, Arena *arena, Names *names) {
  Text *texts = arena_array(arena, keys->count, sizeof *texts);
  size_t count = 0;
  for (size_t i = 0; texts && i < keys->count; i++)
    if (keys->keys[i].has_values) texts[count++] = keys->keys[i].path;
  return texts && names_init(names, arena, texts, count);
}

bool json_keys_settle(JsonKeys *keys) {
  const Names *expected = &keys->expected;
  keys->is_settled = true;
  if (expected->count == 0) return true;
  Names present;
  Text *texts = arena_array(&keys->arena, expected->count, sizeof *texts);
  if (!texts || !json_keys_list(keys, &keys->arena, &present)) return false;
  size_t count = 0;
  for (size_t i = 0; i < expected->count; i++) {
    size_t cursor = 0;
    size_t first = 0;
    if (names_next_alike(expected, expected->folded[i], &cursor, &first) && first == i &&
        names_find(&present, expected, i).verdict == NAME_MISSING)
      texts[count++] = expected->names[i];
  }
  return names_init(&keys->lacking, &keys->arena, texts, count);
}

static Cell heading(Text name) { return (Cell){name.bytes, (uint32_t)name.size, CELL_TYPED, 0}; }

void json_keys_name_columns(const JsonKeys *keys, Cell *headings) {
  /* Of the keys that share a column, the first names it. */
  for (size_t i = keys->count; i-- > 0;)
    if (keys->keys[i].column != JSON_NONE)
      headings[keys->keys[i].column] = heading(text_trim(keys->keys[i].path));
  for (size_t i = 0; i < keys->lacking.count; i++)
    headings[keys->column_count + i] = heading(keys->lacking.names[i]);
}

bool json_keys_mirror(JsonKeys *copy, const JsonKeys *keys) {
  if (copy->is_settled && copy->changes == keys->changes) return true;
  JsonKeys fresh = *keys;
  fresh.arena = (Arena){0};
  fresh.folded = (Buffer){0};
  fresh.keys = arena_copy(&fresh.arena, keys->keys, keys->count, sizeof *keys->keys);
  fresh.sorted = arena_copy(&fresh.arena, keys->sorted, keys->count, sizeof *keys->sorted);
  bool ok = !fresh.arena.failed;
  json_keys_free(ok ? copy : &fresh);
  if (ok) *copy = fresh;
  return ok;
}

void json_keys_free(JsonKeys *keys) {
  arena_free(&keys->arena);
  buffer_free(&keys->folded);
}
