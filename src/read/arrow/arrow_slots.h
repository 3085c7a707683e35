/* Where some rows' values are, past the structs, dictionaries and runs that lead to them. */
#ifndef PODIUM_READ_ARROW_ARROW_SLOTS_H
#define PODIUM_READ_ARROW_ARROW_SLOTS_H

#include "base/platform/processor.h"
#include "read/arrow/arrow_columns.h"

/* A slot is a position in the buffers of an array, with its offset counted in, or else one of these. */
enum { SLOT_NULL = -1, SLOT_LACKING = -2 };

typedef struct {
  const ArrowType *type;
  const ArrowArray *array; /* It is not empty, unless the type is ARROW_NULL. */
  size_t count;
  int64_t *picked; /* Each row's slot, or NULL where they follow on from `first`. */
  int64_t first;
} ArrowSlots;

/* The record batch must fit the column. */
bool arrow_slots_find(Arena *arena, const ArrowColumn *column, const ArrowArray *batch, int64_t first,
                      size_t count, ArrowSlots *slots);

static inline int64_t arrow_slot(const ArrowSlots *slots, size_t i) {
  return slots->picked ? slots->picked[i] : slots->first + (int64_t)i;
}

static inline bool arrow_bit(const void *buffer, int64_t slot) {
  return ((const uint8_t *)buffer)[slot >> 3] >> (slot & 7) & 1;
}

/* A signed one of up to 8 bytes. A buffer need not be aligned. */
static ALWAYS_INLINE int64_t arrow_integer(const void *buffer, int64_t slot, size_t size) {
  const char *bytes = (const char *)buffer + (size_t)slot * size;
  int16_t small = 0;
  int32_t middling = 0;
  switch (size) {
  case 1: return ((uint8_t)*bytes ^ 0x80) - 0x80;
  case 2: memcpy(&small, bytes, sizeof small); return small;
  case 4: memcpy(&middling, bytes, sizeof middling); return middling;
  default: return (int64_t)load_word(bytes);
  }
}

#endif
