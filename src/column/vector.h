/* A column of values that may be numbers, text, or both. */
#ifndef PODIUM_COLUMN_VECTOR_H
#define PODIUM_COLUMN_VECTOR_H

#include "base/cell.h"
#include "number/store.h"

/* A value is blank where both sides are. A cell that is a number may have both. */
typedef struct {
  Numbers numbers; /* Its `count` is the vector's. */
  Cell *cells;     /* NULL where no value is text. */
} Vector;

static inline Vector vector_of_cells(Cell *cells, size_t count) {
  return (Vector){{count, .constant = number_blank(), .is_decimal = true, .has_blank = true}, cells};
}
static inline Cell vector_cell(const Vector *vector, size_t i) {
  return vector->cells ? vector->cells[i] : cell_blank();
}
static inline bool vector_blank_at(const Vector *vector, size_t i) {
  return numbers_blank_at(&vector->numbers, i) && (!vector->cells || vector->cells[i].size == 0);
}

/* As numbers_gather and numbers_choose. Text is not copied. */
bool vector_gather(Arena *arena, const Vector *vector, const uint32_t *indexes, size_t count, Vector *result);
bool vector_choose(Arena *arena, const Vector *options, size_t option_count, const uint32_t *choices,
                   size_t count, Vector *result);

/* The items at these indexes, of an array of any type. NULL stays NULL, and a failure shows in the arena. */
void *array_gather(Arena *arena, const void *items, size_t size, const uint32_t *indexes, size_t count);

/* The same, into an array of the caller's. Where the indexes rise, that may be `items`. */
void array_pick(void *into, const void *items, size_t size, const uint32_t *indexes, size_t count);

/* 0, 1, 2… */
uint32_t *array_of_indexes(Arena *arena, size_t count);

/* An array of any type that grows. Zeroed, it is empty and ready. */
typedef struct {
  void *items;
  size_t count, capacity;
} Array;

/* Returns the new items, which are a copy of `items` unless that is NULL. */
void *array_add(Array *array, const void *items, size_t count, size_t size);

/* Hands the array to the arena, and leaves it empty. A failure shows in the arena. */
void *array_hand_over(Array *array, Arena *arena);
void array_free(Array *array);

/* Adds cells, with their text copied to the arena. */
bool array_add_cells(Array *array, Arena *arena, const Cell *cells, size_t count);

/* A vector that grows. Zeroed, it is empty and ready. */
typedef struct {
  NumberStore numbers;
  Array cells;
} VectorStore;

/* Copies text and big numbers to `arena`. Where that is NULL, they must outlast the store as they are. */
bool vector_store_add(VectorStore *store, Arena *arena, const Vector *more);

/* What it holds, until more is added. */
Vector vector_store_view(const VectorStore *store);
bool vector_store_hand_over(VectorStore *store, Arena *arena, Vector *result);
void vector_store_free(VectorStore *store);

#endif
