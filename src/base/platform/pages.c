#include "base/platform/pages.h"

#include "base/platform/meters.h"

#include <sys/mman.h>
#include <unistd.h>

/* The advice covers whole pages, with the allocator's header. Advice on a part would split the mapping, and
 * realloc could then no longer move it without copying. */
void pages_prefer_huge(void *block) {
#if defined(MADV_HUGEPAGE) && !defined(__wasm__)
  size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
  (void)madvise((char *)block - lead, lead + heap_block_size(block), MADV_HUGEPAGE);
#else
  (void)block;
#endif
}
