/* A column of numbers that grows. A zeroed NumberStore is empty and ready. */
#ifndef PODIUM_NUMBER_STORE_H
#define PODIUM_NUMBER_STORE_H

#include "number/numbers.h"

typedef struct {
  Numbers numbers;
  void *array;
  size_t capacity;
} NumberStore;

/* Big numbers are copied to `arena`. Where that is NULL, they must outlast the store as they are. */
bool number_store_add(NumberStore *store, Arena *arena, const Numbers *more);

/* What it holds, until more is added. */
Numbers number_store_view(const NumberStore *store);

/* Hands the array to the arena, and leaves the store empty. */
bool number_store_hand_over(NumberStore *store, Arena *arena, Numbers *result);

void number_store_free(NumberStore *store);

#endif
