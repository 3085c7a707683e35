/* Heap arrays. They count against the thread's budget (budget.h) until memory_free releases them. One that
 * is handed to the library's caller may be released with free().
 *
 * Throughout the library, a function that runs out of memory returns false or NULL and records nothing: a
 * failure with no diagnostic is reported as that at the public boundary. */
#ifndef PODIUM_BASE_MEMORY_H
#define PODIUM_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Rows, groups and entries are numbered in 32 bits, and this stands for none. */
#define NO_INDEX UINT32_MAX

/* These bytes past the end of any block from here, an arena or a buffer may be read, so that short texts can
 * be loaded a word at a time. What they hold is not defined. */
enum { MEMORY_PADDING = 64 };

void *memory_array(size_t count, size_t size);
void *memory_zeroed(size_t count, size_t size);

/* On failure the block stays as it was. */
void *memory_resize(void *block, size_t count, size_t size);

/* The same, for a block that is visited at random again and again. */
void *memory_resize_table(void *block, size_t count, size_t size);

/* Accepts NULL. */
void memory_free(void *block);

/* Makes room for `needed` items in a growing array. `array` is the address of its pointer. */
bool memory_grow(void *array, size_t *capacity, size_t needed, size_t size);

/* Asks for memory ahead of its use. Without the empty asm, GCC drops a function that does nothing else. */
static inline void prefetch(const void *address) {
  __builtin_prefetch(address);
  __asm__ volatile("");
}

/* In a tight loop, how many items ahead to ask. */
enum { PREFETCH_DISTANCE = 24 };

#define EACH_BYTE(byte) (0x0101010101010101U * (byte))

static inline uint64_t load_word(const char *bytes) {
  uint64_t word = 0;
  memcpy(&word, bytes, sizeof word);
  return word;
}

/* The bits that it takes to write every number up to `largest`. */
static inline int bits_for(uint64_t largest) { return largest == 0 ? 0 : 64 - __builtin_clzll(largest); }

static inline size_t size_min(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t size_max(size_t a, size_t b) { return a > b ? a : b; }

/* A size_t may have only 32 bits. */
static inline uint64_t uint64_min(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t uint64_max(uint64_t a, uint64_t b) { return a > b ? a : b; }

#endif
