#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_PAGE = 4 << 10 };

static bool total_bytes(size_t count, size_t size, size_t *bytes) {
  return !__builtin_mul_overflow(count, size, bytes) &&
         !__builtin_add_overflow(*bytes, MEMORY_PADDING, bytes) && *bytes <= PTRDIFF_MAX;
}

/* Huge pages are not asked for. On a virtual machine that hands its free memory back to the host, they cost a
 * large job more than they save. */
void *memory_array(size_t count, size_t size) {
  size_t bytes = 0;
  return total_bytes(count, size, &bytes) ? malloc(bytes) : NULL;
}

/* A fresh page that is read before it is written is mapped twice, and the second time stops every thread. */
void *memory_zeroed(size_t count, size_t size) {
  size_t bytes = 0;
  volatile char *block = total_bytes(count, size, &bytes) ? calloc(1, bytes) : NULL;
  for (size_t at = 0; block && at < bytes; at += SMALLEST_PAGE) block[at] = 0;
  return (void *)block;
}

void *memory_resize(void *block, size_t count, size_t size) {
  size_t bytes = 0;
  return total_bytes(count, size, &bytes) ? realloc(block, bytes) : NULL;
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
