/* A column of numbers that grows. A zeroed NumberStore is empty and ready. */
#ifndef PODIUM_NUMBER_STORE_H
#define PODIUM_NUMBER_STORE_H

#include "number/numbers.h"

typedef struct {
  Numbers numbers; /* What it holds so far; its array may move. */
  void *array;
  size_t capacity;
} NumberStore;

/* Big numbers are copied to `arena`. */
bool number_store_add(NumberStore *store, Arena *arena, const Numbers *more);

/* Hands the array to the arena, and leaves the store empty. */
bool number_store_settle(NumberStore *store, Arena *arena, Numbers *result);

void number_store_free(NumberStore *store);

#endif
