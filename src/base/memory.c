#include "base/memory.h"

#include "base/budget.h"
#include "base/platform/pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_PAGE = 4 << 10, ALLOCATOR_HEADER = 64 };

/* Finds the bytes to ask for in place of `block`. False where they may not be had. */
static bool total_bytes(size_t count, size_t size, void *block, size_t *bytes) {
  return !__builtin_mul_overflow(count, size, bytes) &&
         !__builtin_add_overflow(*bytes, MEMORY_PADDING, bytes) && *bytes <= PTRDIFF_MAX &&
         budget_affords(*bytes, block);
}

void *memory_array(size_t count, size_t size) {
  size_t bytes = 0;
  void *block = total_bytes(count, size, NULL, &bytes) ? malloc(bytes) : NULL;
  budget_charge(block);
  return block;
}

/* A fresh page that is read before it is written is mapped twice, and the second time stops every thread. */
void *memory_zeroed(size_t count, size_t size) {
  size_t bytes = 0;
  volatile char *block = total_bytes(count, size, NULL, &bytes) ? calloc(1, bytes) : NULL;
  budget_charge((void *)block);
  for (size_t at = 0; block && at < bytes; at += SMALLEST_PAGE) block[at] = 0;
  return (void *)block;
}

void *memory_resize(void *block, size_t count, size_t size) {
  size_t bytes = 0;
  if (!total_bytes(count, size, block, &bytes)) return NULL;
  budget_refund(block);
  void *moved = realloc(block, bytes);
  budget_charge(moved ? moved : block);
  return moved;
}

/* Other blocks do without huge pages. On a virtual machine that hands its free memory back to the host, they
 * cost more than they save unless each is visited many times. Linux aligns a mapping to them, and moves it
 * without breaking them up, only if its length is a whole number of them. */
void *memory_resize_table(void *block, size_t count, size_t size) {
  enum { EXTRA = MEMORY_PADDING + ALLOCATOR_HEADER };
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX) return NULL;
  if (bytes < 2 * (size_t)HUGE_PAGE) return memory_resize(block, count, size);
  block = memory_resize(block, 1, (bytes + EXTRA + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE - EXTRA);
  if (block) pages_prefer_huge(block);
  return block;
}

void memory_free(void *block) {
  budget_refund(block);
  free(block);
}

bool memory_grow(void *array, size_t *capacity, size_t needed, size_t size) {
  if (needed <= *capacity && *capacity > 0) return true;
  size_t wanted = size_max(size_max(needed, 8), *capacity * 2);
  void *block = NULL;
  memcpy(&block, array, sizeof block);
  block = memory_resize(block, wanted, size);
  if (!block) return false;
  memcpy(array, &block, sizeof block);
  *capacity = wanted;
  return true;
}
