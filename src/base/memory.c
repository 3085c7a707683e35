#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_BLOCK = 4 << 20 };

static bool total_bytes(size_t count, size_t size, size_t *bytes) {
  return !__builtin_mul_overflow(count, size, bytes) &&
         !__builtin_add_overflow(*bytes, MEMORY_PADDING, bytes) && *bytes <= PTRDIFF_MAX;
}

/* Big arrays are visited at random, where small pages cost a fault and a TLB miss each. The advice covers
 * whole pages, the allocator's header included: advice on a part would split the mapping, and realloc could
 * then no longer move it without copying. */
static void *prefer_huge_pages(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (block && bytes >= HUGE_BLOCK) {
    size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    (void)madvise((char *)block - lead, bytes + lead + sizeof(size_t), MADV_HUGEPAGE);
  }
#else
  (void)bytes;
#endif
  return block;
}

void *memory_array(size_t count, size_t size) {
  size_t bytes = 0;
  return total_bytes(count, size, &bytes) ? prefer_huge_pages(malloc(bytes), bytes) : NULL;
}

void *memory_zeroed(size_t count, size_t size) {
  size_t bytes = 0;
  return total_bytes(count, size, &bytes) ? prefer_huge_pages(calloc(1, bytes), bytes) : NULL;
}

void *memory_resize(void *block, size_t count, size_t size) {
  size_t bytes = 0;
  return total_bytes(count, size, &bytes) ? prefer_huge_pages(realloc(block, bytes), bytes) : NULL;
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
