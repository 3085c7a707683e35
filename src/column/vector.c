#include "column/vector.h"

bool vector_gather(Arena *arena, const Vector *vector, const uint32_t *indexes, size_t count,
                   Vector *result) {
  const Cell *from = vector->cells;
  Cell *cells = from ? arena_array(arena, count, sizeof *cells) : NULL;
  for (size_t i = 0; cells && i < count; i++)
    cells[i] = indexes[i] == NO_INDEX ? cell_blank() : from[indexes[i]];
  result->cells = cells;
  return numbers_gather(arena, &vector->numbers, indexes, count, &result->numbers) && !arena->failed;
}

bool vector_choose(Arena *arena, const Vector *options, size_t option_count, const uint32_t *choices,
                   size_t count, Vector *result) {
  Numbers *numbers = arena_array(arena, option_count, sizeof *numbers);
  if (!numbers) return false;
  bool has_text = false;
  for (size_t k = 0; k < option_count; k++) {
    numbers[k] = options[k].numbers;
    has_text |= options[k].cells != NULL;
  }
  Cell *cells = has_text ? arena_array(arena, count, sizeof *cells) : NULL;
  for (size_t i = 0; cells && i < count; i++)
    cells[i] = choices[i] == NO_INDEX ? cell_blank() : vector_cell(&options[choices[i]], i);
  result->cells = cells;
  return numbers_choose(arena, numbers, option_count, choices, count, &result->numbers) && !arena->failed;
}

void array_pick(void *into, const void *items, size_t size, const uint32_t *indexes, size_t count) {
  const char *from = items;
  char *to = into;
  /* The usual sizes are spelled out, so that each copy is a plain move. */
  if (size == 4) {
    for (size_t i = 0; i < count; i++) memmove(to + i * 4, from + indexes[i] * (size_t)4, 4);
  } else if (size == 8) {
    for (size_t i = 0; i < count; i++) memmove(to + i * 8, from + indexes[i] * (size_t)8, 8);
  } else if (size == 16) {
    for (size_t i = 0; i < count; i++) memmove(to + i * 16, from + indexes[i] * (size_t)16, 16);
  } else if (size == 1) {
    for (size_t i = 0; i < count; i++) to[i] = from[indexes[i]];
  } else {
    for (size_t i = 0; i < count; i++) memmove(to + i * size, from + indexes[i] * size, size);
  }
}

void *array_gather(Arena *arena, const void *items, size_t size, const uint32_t *indexes, size_t count) {
  void *into = items ? arena_array(arena, count, size) : NULL;
  if (into) array_pick(into, items, size, indexes, count);
  return into;
}

uint32_t *array_of_indexes(Arena *arena, size_t count) {
  uint32_t *indexes = arena_array(arena, count, sizeof *indexes);
  for (size_t i = 0; indexes && i < count; i++) indexes[i] = (uint32_t)i;
  return indexes;
}

void *array_add(Array *array, const void *items, size_t count, size_t size) {
  if (array->count + count > INT32_MAX ||
      !memory_grow(&array->items, &array->capacity, array->count + count, size))
    return NULL;
  char *added = (char *)array->items + array->count * size;
  if (items && count > 0) memcpy(added, items, count * size);
  array->count += count;
  return added;
}

void *array_hand_over(Array *array, Arena *arena) {
  void *items = array->items;
  *array = (Array){0};
  return arena_own(arena, items) ? items : NULL;
}

void array_free(Array *array) {
  memory_free(array->items);
  *array = (Array){0};
}

bool array_add_cells(Array *array, Arena *arena, const Cell *cells, size_t count) {
  Cell *added = array_add(array, NULL, count, sizeof *added);
  return added && cells_keep(arena, cells, count, added);
}

static bool add_blank_cells(Array *array, size_t count) {
  Cell *added = count > 0 ? array_add(array, NULL, count, sizeof *added) : NULL;
  for (size_t i = 0; added && i < count; i++) added[i] = cell_blank();
  return added || count == 0;
}

bool vector_store_add(VectorStore *store, Arena *arena, const Vector *more) {
  size_t count = more->numbers.count;
  if (more->cells) {
    if (!add_blank_cells(&store->cells, store->numbers.numbers.count - store->cells.count)) return false;
    if (arena ? !array_add_cells(&store->cells, arena, more->cells, count)
              : !array_add(&store->cells, more->cells, count, sizeof(Cell)))
      return false;
  } else if (store->cells.items && !add_blank_cells(&store->cells, count)) {
    return false;
  }
  return number_store_add(&store->numbers, arena, &more->numbers);
}

Vector vector_store_view(const VectorStore *store) {
  return (Vector){number_store_view(&store->numbers), store->cells.items};
}

bool vector_store_hand_over(VectorStore *store, Arena *arena, Vector *result) {
  result->cells = array_hand_over(&store->cells, arena);
  return number_store_hand_over(&store->numbers, arena, &result->numbers) && !arena->failed;
}

void vector_store_free(VectorStore *store) {
  number_store_free(&store->numbers);
  array_free(&store->cells);
}
