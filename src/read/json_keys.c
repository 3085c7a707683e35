#include "read/json_keys.h"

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

int json_keys_find(JsonKeys *keys, Text path) {
  if (keys->count == 0) return JSON_NONE;
  int *likely = &keys->keys[keys->latest].successor;
  if (!text_equal(keys->keys[*likely].path, path)) {
    size_t rank = rank_of(keys, path);
    if (rank == keys->count || !text_equal(keys->keys[keys->sorted[rank]].path, path)) return JSON_NONE;
    *likely = keys->sorted[rank];
  }
  keys->latest = *likely;
  return keys->latest;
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
  keys->sorted[rank] = keys->latest = (int)index;
  return keys->latest;
}
