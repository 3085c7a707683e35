#include "read/arrow/arrow_slots.h"

static bool pick(Arena *arena, ArrowSlots *slots) {
  if (slots->picked) return true;
  slots->picked = arena_array(arena, slots->count, sizeof *slots->picked);
  for (size_t i = 0; slots->picked && i < slots->count; i++) slots->picked[i] = slots->first + (int64_t)i;
  return slots->picked;
}

static bool all_set(const uint8_t *bits, int64_t first, size_t count) {
  uint8_t all = UINT8_MAX;
  for (int64_t byte = first / 8; byte <= (first + (int64_t)count - 1) / 8; byte++) all &= bits[byte];
  return all == UINT8_MAX;
}

static bool mark_nulls(Arena *arena, ArrowSlots *slots) {
  ArrowKind kind = slots->type->kind;
  bool may_have_nulls = kind > ARROW_NULL && kind != ARROW_RUNS && slots->array->null_count != 0;
  const uint8_t *valid = may_have_nulls ? slots->array->buffers[0] : NULL;
  if (!valid || (!slots->picked && all_set(valid, slots->first, slots->count))) return true;
  if (!pick(arena, slots)) return false;
  for (size_t i = 0; i < slots->count; i++)
    if (slots->picked[i] >= 0 && !arrow_bit(valid, slots->picked[i])) slots->picked[i] = SLOT_NULL;
  return true;
}

static void enter_field(ArrowSlots *slots) {
  const ArrowArray *field = slots->array->children[slots->type->child];
  slots->first += field->offset;
  for (size_t i = 0; slots->picked && i < slots->count; i++)
    if (slots->picked[i] >= 0) slots->picked[i] += field->offset;
  slots->array = field;
}

static void enter_dictionary(ArrowSlots *slots) {
  const ArrowArray *dictionary = slots->array->dictionary;
  const void *indexes = slots->array->buffers[1];
  size_t size = slots->type->size;
  uint64_t mask = slots->type->kind == ARROW_UNSIGNED ? UINT64_MAX >> (64 - 8 * size) : UINT64_MAX;
  for (int64_t *slot = slots->picked, *end = slot + slots->count; slot < end; slot++) {
    if (*slot < 0) continue;
    uint64_t index = (uint64_t)arrow_integer(indexes, *slot, size) & mask;
    *slot = index < (uint64_t)dictionary->length ? dictionary->offset + (int64_t)index : SLOT_LACKING;
  }
  slots->array = dictionary;
}

static void enter_runs(ArrowSlots *slots) {
  const ArrowArray *ends = slots->array->children[0];
  const ArrowArray *values = slots->array->children[1];
  for (int64_t *slot = slots->picked, *end = slot + slots->count; slot < end; slot++) {
    if (*slot < 0) continue;
    int64_t low = 0;
    for (int64_t high = ends->length; low < high;) {
      int64_t middle = (low + high) / 2;
      if (arrow_integer(ends->buffers[1], ends->offset + middle, slots->type->size) <= *slot)
        low = middle + 1;
      else
        high = middle;
    }
    *slot = low < ends->length ? values->offset + low : SLOT_LACKING;
  }
  slots->array = values;
}

bool arrow_slots_find(Arena *arena, const ArrowColumn *column, const ArrowArray *batch, int64_t first,
                      size_t count, ArrowSlots *slots) {
  static const ArrowType NOTHING = {ARROW_NULL, .size = 0};
  *slots = (ArrowSlots){column->type, batch, count, NULL, batch->offset + first};
  while (mark_nulls(arena, slots)) {
    const ArrowType *type = slots->type;
    if (!type->values) return true;
    if (type->kind != ARROW_STRUCT && !pick(arena, slots)) return false;
    (type->kind == ARROW_STRUCT ? enter_field
     : type->kind == ARROW_RUNS ? enter_runs
                                : enter_dictionary)(slots);
    /* An empty array need have no buffers. */
    slots->type = slots->array->length > 0 ? type->values : &NOTHING;
  }
  return false;
}
