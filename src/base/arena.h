/* Memory that is released all at once. A zeroed Arena is empty and ready. An arena remembers a failed
 * allocation, so a loop may check once at its end. */
#ifndef PODIUM_BASE_ARENA_H
#define PODIUM_BASE_ARENA_H

#include "base/memory.h"

typedef struct ArenaBlock ArenaBlock;
typedef struct ArenaCall ArenaCall;

typedef struct {
  ArenaBlock *blocks; /* In use, the newest first. */
  ArenaBlock *spare;  /* Kept by arena_reset for the next round. */
  ArenaCall *deferred;
  char *next;
  size_t room;
  bool failed;
} Arena;

/* Aligned for any type. */
void *arena_array(Arena *arena, size_t count, size_t size);
void *arena_zeroed(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

/* Not aligned: for text. */
char *arena_bytes(Arena *arena, size_t size);

/* A copy that ends in NUL. */
char *arena_string(Arena *arena, const char *bytes, size_t size);

/* Makes room for one more item in an array that has only ever grown through this call, and returns that
 * item, zeroed. `array` is the address of its pointer. */
void *arena_push(Arena *arena, void *array, size_t *count, size_t size);

/* Makes the arena free a heap block with the rest. On failure the block is freed at once. */
bool arena_own(Arena *arena, void *block);

/* Makes the arena call `release` when it is reset or freed. On failure the call is made at once. */
bool arena_defer(Arena *arena, void (*release)(void *), void *item);

/* Moves all that `other` holds to `arena`. */
void arena_adopt(Arena *arena, Arena *other);

/* Forgets all that was allocated, and keeps the memory to use again. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
