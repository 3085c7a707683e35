#include "column/list.h"

#include <assert.h>

List *list_pick(Arena *arena, const List *list, uint32_t *starts, const uint32_t *picked) {
  size_t count = starts[list->unit_count];
  List *result = arena_copy(arena, list, 1, sizeof *list);
  if (!result) return NULL;
  result->starts = starts;
  result->origins = array_gather(arena, list->origins, sizeof(Origin), picked, count);
  return vector_gather(arena, &list->values, picked, count, &result->values) &&
                 numbers_gather(arena, &list->keys, picked, count, &result->keys) && !arena->failed
             ? result
             : NULL;
}

List *list_keep(Arena *arena, const List *list, const bool *kept) {
  uint32_t *picked = arena_array(arena, list->starts[list->unit_count] + 1U, sizeof *picked);
  uint32_t *starts = arena_zeroed(arena, list->unit_count + 1, sizeof *starts);
  if (!picked || !starts) return NULL;
  for (uint32_t unit = 0, size = 0; unit < list->unit_count; starts[++unit] = size) {
    for (uint32_t i = list->starts[unit]; i < list->starts[unit + 1]; i++) {
      picked[size] = i;
      size += kept[i];
    }
  }
  return list_pick(arena, list, starts, picked);
}

static bool order(const List *list, const SortKey *keys, size_t key_count, size_t threads,
                  Ordering *ordering) {
  if (!ordering_init(ordering, list->starts[list->unit_count], threads)) return false;
  for (size_t unit = 1; unit < list->unit_count; unit++)
    if (list->starts[unit] > 0) ordering->parted[list->starts[unit] - 1] = 0;
  if (ordering_refine(ordering, keys, key_count)) return true;
  ordering_free(ordering);
  return false;
}

bool list_order_by_value(const List *list, bool descending, size_t threads, Ordering *ordering) {
  SortKey key = numbers_sort_key(&list->values.numbers, descending, 0);
  return order(list, &key, 1, threads, ordering);
}

static List *sort(Arena *arena, const List *list, const SortKey *keys, size_t key_count, size_t threads) {
  Ordering ordering;
  if (!order(list, keys, key_count, threads, &ordering)) return NULL;
  List *sorted = list_pick(arena, list, list->starts, ordering.order);
  ordering_free(&ordering);
  return sorted;
}

List *list_sort_by_value(Arena *arena, const List *list, bool descending, size_t threads) {
  SortKey key = numbers_sort_key(&list->values.numbers, descending, 0);
  return sort(arena, list, &key, 1, threads);
}

static void encode_rows(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const Origin *origins = key->data;
  for (size_t i = 0; i < count; i++) codes[i] = origins[items[i]].row;
}

List *list_sort_by_row(Arena *arena, const List *list, size_t threads) {
  assert(list->origins);
  return sort(arena, list, &(SortKey){.encode = encode_rows, .data = list->origins, .bits = 64}, 1, threads);
}

List *list_sort_for_countback(Arena *arena, const List *list, bool lowest_is_best, size_t threads) {
  SortKey keys[] = {numbers_sort_key(&list->keys, true, 0),
                    numbers_sort_key(&list->values.numbers, !lowest_is_best, 0)};
  return sort(arena, list, keys, COUNT_OF(keys), threads);
}
