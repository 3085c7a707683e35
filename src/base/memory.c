#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SMALLEST_PAGE = 4 << 10, HUGE_PAGE = 2 << 20, HUGE_BLOCK = 2 * HUGE_PAGE, ALLOCATOR_HEADER = 64 };

/* Linux aligns a mapping to huge pages, and moves it without breaking them up, only if its length is a whole
 * number of them. */
static bool total_bytes(size_t count, size_t size, size_t *bytes) {
  if (__builtin_mul_overflow(count, size, bytes) || *bytes > PTRDIFF_MAX / 2) return false;
  *bytes += MEMORY_PADDING;
  if (*bytes >= HUGE_BLOCK)
    *bytes = (*bytes + ALLOCATOR_HEADER + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE - ALLOCATOR_HEADER;
  return true;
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

/* A fresh page that is read before it is written is mapped twice, and the second time stops every thread. */
void *memory_zeroed(size_t count, size_t size) {
  size_t bytes = 0;
  volatile char *block = total_bytes(count, size, &bytes) ? prefer_huge_pages(calloc(1, bytes), bytes) : NULL;
  for (size_t at = 0; block && at < bytes; at += SMALLEST_PAGE) block[at] = 0;
  return (void *)block;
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
