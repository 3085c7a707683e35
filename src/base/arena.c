#include "base/arena.h"

#include "base/budget.h"

#include <stdalign.h>
#include <stdint.h>
#include <string.h>

enum { FIRST_BLOCK = 8 << 10, LARGEST_SHARED_BLOCK = 4 << 20, ALIGNMENT = alignof(max_align_t) };

struct ArenaBlock {
  ArenaBlock *next;
  void *owned; /* Set in a block that only stands for a heap block from arena_own. */
  size_t size;
  alignas(max_align_t) char bytes[];
};

struct ArenaCall {
  ArenaCall *next;
  void (*release)(void *);
  void *item;
};

/* Work that goes round in a reset arena allocates nothing, so this is where it notices that it must stop. */
static ArenaBlock *take_spare(Arena *arena, size_t size) {
  if (!budget_holds()) return NULL;
  for (ArenaBlock **link = &arena->spare; *link; link = &(*link)->next) {
    ArenaBlock *block = *link;
    if (block->size < size) continue;
    *link = block->next;
    return block;
  }
  return NULL;
}

static ArenaBlock *new_block(size_t size) {
  ArenaBlock *block = size < PTRDIFF_MAX ? memory_array(1, sizeof(ArenaBlock) + size) : NULL;
  if (block) *block = (ArenaBlock){.size = size};
  return block;
}

static char *from_next_block(Arena *arena, size_t size) {
  ArenaBlock *block = take_spare(arena, size);
  size_t usual = arena->blocks ? size_min(arena->blocks->size * 2, LARGEST_SHARED_BLOCK) : 0;
  if (!block) block = new_block(size_max(size, size_max(usual, FIRST_BLOCK)));
  if (!block) {
    arena->failed = true;
    return NULL;
  }
  block->next = arena->blocks;
  arena->blocks = block;
  if (block->size - size >= arena->room) {
    arena->next = block->bytes + size;
    arena->room = block->size - size;
  }
  return block->bytes;
}

static char *take(Arena *arena, size_t skip, size_t size) {
  if (!arena->next || skip > arena->room || size > arena->room - skip) return from_next_block(arena, size);
  char *bytes = arena->next + skip;
  arena->next = bytes + size;
  arena->room -= skip + size;
  return bytes;
}

char *arena_bytes(Arena *arena, size_t size) { return take(arena, 0, size); }

void *arena_array(Arena *arena, size_t count, size_t size) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes)) bytes = SIZE_MAX;
  return take(arena, -(uintptr_t)arena->next % ALIGNMENT, bytes);
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
  void *items = arena_array(arena, count, size);
  return items ? memset(items, 0, count * size) : NULL;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
  void *copy = arena_array(arena, count, size);
  if (copy && count > 0) memcpy(copy, items, count * size);
  return copy;
}

char *arena_string(Arena *arena, const char *bytes, size_t size) {
  char *copy = arena_bytes(arena, size + 1);
  if (!copy) return NULL;
  if (size > 0) memcpy(copy, bytes, size);
  copy[size] = '\0';
  return copy;
}

void *arena_push(Arena *arena, void *array, size_t *count, size_t size) {
  char *items = NULL;
  memcpy(&items, array, sizeof items);
  bool full = (*count & (*count - 1)) == 0; /* The capacity is the next power of two. */
  if (full) {
    char *larger = arena_array(arena, size_max(*count * 2, 1), size);
    if (!larger) return NULL;
    if (*count > 0) memcpy(larger, items, *count * size);
    items = larger;
    memcpy(array, &items, sizeof items);
  }
  return memset(items + (*count)++ * size, 0, size);
}

bool arena_own(Arena *arena, void *block) {
  if (!block) return true;
  ArenaBlock *holder = new_block(0);
  if (!holder) {
    memory_free(block);
    arena->failed = true;
    return false;
  }
  holder->owned = block;
  holder->next = arena->blocks;
  arena->blocks = holder;
  return true;
}

bool arena_defer(Arena *arena, void (*release)(void *), void *item) {
  ArenaCall *call = arena_array(arena, 1, sizeof *call);
  if (!call) {
    release(item);
    return false;
  }
  *call = (ArenaCall){arena->deferred, release, item};
  arena->deferred = call;
  return true;
}

static void make_calls(const ArenaCall *call) {
  for (; call; call = call->next) call->release(call->item);
}

static void free_blocks(ArenaBlock *block) {
  while (block) {
    ArenaBlock *next = block->next;
    memory_free(block->owned);
    memory_free(block);
    block = next;
  }
}

void arena_adopt(Arena *arena, Arena *other) {
  ArenaBlock **end = &other->blocks;
  while (*end) end = &(*end)->next;
  *end = arena->blocks;
  arena->blocks = other->blocks;
  ArenaCall **last = &other->deferred;
  while (*last) last = &(*last)->next;
  *last = arena->deferred;
  arena->deferred = other->deferred;
  arena->failed |= other->failed;
  free_blocks(other->spare);
  *other = (Arena){0};
}

void arena_reset(Arena *arena) {
  make_calls(arena->deferred);
  /* Spare blocks that a whole round did not need would otherwise pile up. */
  free_blocks(arena->spare);
  ArenaBlock *spare = NULL;
  for (ArenaBlock *block = arena->blocks, *next = NULL; block; block = next) {
    next = block->next;
    block->next = block->owned ? NULL : spare;
    if (block->owned)
      free_blocks(block);
    else
      spare = block;
  }
  *arena = (Arena){.spare = spare, .failed = arena->failed};
}

void arena_free(Arena *arena) {
  make_calls(arena->deferred);
  free_blocks(arena->blocks);
  free_blocks(arena->spare);
  *arena = (Arena){0};
}
