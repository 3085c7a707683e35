/* Measuring time and memory. */
#ifndef PODIUM_BASE_PLATFORM_METERS_H
#define PODIUM_BASE_PLATFORM_METERS_H

#include <malloc.h>
#include <stdint.h>
#include <time.h>

/* It never goes back. */
static inline uint64_t clock_milliseconds(void) {
  struct timespec now = {0};
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* The bytes that a block from malloc holds; 0 for NULL. */
static inline size_t heap_block_size(void *block) { return malloc_usable_size(block); }

#endif
