#include "number/totals.h"

#include "number/forms.h"
#include "number/spill.h"

/* A word is its value, or the number of its spill, above these flags. */
enum { HAS_VALUE = 1, SAW_BLANK = 2, SPILLED = 4, FLAG_BITS = 3, UNIT = 1 << FLAG_BITS };

/* One value with a great many places must not make every word overflow. */
enum { LARGEST_WORD_DENOMINATOR = 999999999 };

static const int64_t LARGEST_IN_WORD = INT64_MAX / UNIT;

static bool fits_word(Wide value) { return value >= -LARGEST_IN_WORD && value <= LARGEST_IN_WORD; }
static int64_t word_value(int64_t slot) { return slot >> FLAG_BITS; }

static int64_t word_denominator(const Totals *totals) {
  return totals->denominator > 0 ? totals->denominator : 1;
}

static Number word_number(const Totals *totals, int64_t slot) {
  return (Number){.numerator = word_value(slot), .denominator = word_denominator(totals)};
}

/* The word's spill, made from its value if it had none. */
static Spill *spill_of(Totals *totals, int64_t *slot) {
  if (*slot & SPILLED) return &totals->spills[word_value(*slot)];
  if (!memory_grow(&totals->spills, &totals->spill_capacity, totals->spill_count + 1, sizeof(Spill)))
    return NULL;
  size_t index = totals->spill_count++;
  Spill *spill = &totals->spills[index];
  spill_init(spill);
  if ((*slot & HAS_VALUE) && !spill_add(spill, totals->kind, word_number(totals, *slot))) return NULL;
  *slot = (int64_t)index * UNIT | SPILLED | (*slot & HAS_VALUE);
  return spill;
}

static void extend_reach(Totals *totals, UnsignedWide more) {
  totals->reach = more < UINT64_MAX - totals->reach ? totals->reach + (uint64_t)more : UINT64_MAX;
}

/* Makes the words' denominator a multiple of this one, unless it would then be too large. */
static bool take_denominator(Totals *totals, StateSlots slots, int64_t denominator) {
  if (word_denominator(totals) % denominator == 0) return true;
  int64_t multiple = least_common_multiple(word_denominator(totals), denominator);
  int64_t factor = multiple / word_denominator(totals);
  if (multiple == 0 || multiple > LARGEST_WORD_DENOMINATOR) return true;
  for (size_t group = 0; group < slots.count; group++) {
    int64_t *slot = slot_at(slots, group);
    if (*slot & SPILLED) continue;
    Wide value = (Wide)word_value(*slot) * factor;
    if (fits_word(value))
      *slot = (int64_t)value * UNIT | (*slot & (UNIT - 1));
    else if (!spill_of(totals, slot))
      return false;
  }
  totals->denominator = multiple;
  extend_reach(totals, (UnsignedWide)totals->reach * (uint64_t)(factor - 1));
  return true;
}

/* False where the word cannot take it. The value fits a word. */
static inline bool word_add(TotalKind kind, int64_t *slot, int64_t value) {
  int64_t held = *slot;
  int64_t next = value * UNIT;
  if (held & SPILLED) return false;
  if (kind == TOTAL_SUM) {
    if (__builtin_add_overflow(held, next, &next)) return false;
  } else {
    bool keep = (held & HAS_VALUE) & (kind == TOTAL_LEAST ? held < next : held > next);
    next = keep ? held : next;
  }
  *slot = next | HAS_VALUE;
  return true;
}

static bool add_one(Totals *totals, StateSlots slots, size_t group, Number value) {
  int64_t *slot = slot_at(slots, group);
  if (number_is_blank(value)) {
    *slot |= SAW_BLANK;
    return true;
  }
  if (!(*slot & SPILLED) && !number_is_big(value)) {
    /* Beside one value with many places, the others come with zeros that they do not need. */
    while (value.denominator > word_denominator(totals) && value.denominator % 10 == 0 &&
           value.numerator % 10 == 0)
      value = (Number){.numerator = value.numerator / 10, .denominator = value.denominator / 10};
    int scale = word_denominator(totals) % value.denominator == 0 ? 0 : denominator_scale(value.denominator);
    if (scale > 0 && !take_denominator(totals, slots, POWERS_OF_TEN[scale])) return false;
    Wide scaled = (Wide)value.numerator * (word_denominator(totals) / value.denominator);
    if (word_denominator(totals) % value.denominator == 0 && fits_word(scaled) &&
        word_add(totals->kind, slot, (int64_t)scaled))
      return true;
  }
  Spill *spill = spill_of(totals, slot);
  if (!spill || !spill_add(spill, totals->kind, value)) return false;
  *slot |= HAS_VALUE;
  return true;
}

/* Adds values from `at` on until one needs more than its word, and returns where it stopped. It is inlined
 * with each kind, so that the loop does not ask which. */
__attribute__((always_inline)) static inline size_t add_run(TotalKind kind, StateSlots slots,
                                                            const uint32_t *owners, const Numbers *values,
                                                            int64_t factor, size_t at) {
  const int64_t *scaled = values->scaled;
  for (size_t count = values->count; at < count; at++) {
    int64_t *slot = slot_at(slots, owners[at]);
    if (scaled[at] == SCALED_BLANK)
      *slot |= SAW_BLANK;
    else if (!word_add(kind, slot, scaled[at] * factor))
      break;
  }
  return at;
}

/* For sums that are far from overflowing, and have no spills: most sums, to their end. */
static void add_unchecked(StateSlots slots, const uint32_t *owners, const int64_t *scaled, size_t count,
                          int64_t factor) {
#pragma GCC unroll 4
  for (size_t at = 0; at < count; at++) {
    int64_t *slot = slot_at(slots, owners[at]);
    *slot = (*slot + scaled[at] * factor * UNIT) | HAS_VALUE;
  }
}

static bool add_loose(Totals *totals, StateSlots slots, const uint32_t *owners, const Numbers *values) {
  extend_reach(totals, UINT64_MAX);
  for (size_t at = 0; at < values->count; at++) {
    int64_t slot = *slot_at(slots, owners[at]);
    Number value = values->loose[at];
    bool ok = (slot & SPILLED) && !number_is_blank(value)
                  ? spill_add(&totals->spills[word_value(slot)], totals->kind, value)
                  : add_one(totals, slots, owners[at], value);
    if (!ok) return false;
  }
  return true;
}

bool totals_add(Totals *totals, StateSlots slots, const uint32_t *owners, const Numbers *values) {
  if (values->loose) return add_loose(totals, slots, owners, values);
  Numbers wholes;
  int64_t denominator = numbers_numerators(values, &wholes);
  if (denominator > 0 && !take_denominator(totals, slots, denominator)) return false;
  int64_t factor = wholes.scaled && word_denominator(totals) % denominator == 0
                       ? word_denominator(totals) / denominator
                       : 0;
  bool fast = factor > 0 && fits_word((Wide)values->low * factor) && fits_word((Wide)values->high * factor);
  uint64_t furthest =
      fast ? uint64_max(magnitude(values->low), magnitude(values->high)) * (uint64_t)factor : UINT64_MAX;
  extend_reach(totals, (UnsignedWide)furthest * values->count);
  if (fast && totals->kind == TOTAL_SUM && !values->has_blank && totals->spill_count == 0 &&
      fits_word(totals->reach)) {
    add_unchecked(slots, owners, wholes.scaled, values->count, factor);
    return true;
  }
  for (size_t at = 0; at < values->count; at++) {
    if (fast && totals->kind == TOTAL_SUM)
      at = add_run(TOTAL_SUM, slots, owners, &wholes, factor, at);
    else if (fast && totals->kind == TOTAL_LEAST)
      at = add_run(TOTAL_LEAST, slots, owners, &wholes, factor, at);
    else if (fast)
      at = add_run(TOTAL_GREATEST, slots, owners, &wholes, factor, at);
    if (at < values->count && !add_one(totals, slots, owners[at], numbers_get(values, at))) return false;
  }
  return true;
}

bool totals_begin_merge(Totals *totals, const Totals *other) {
  extend_reach(totals, word_denominator(other) == word_denominator(totals) ? other->reach : UINT64_MAX);
  return word_denominator(other) == word_denominator(totals) && totals->spill_count == 0 &&
         other->spill_count == 0 && (totals->kind != TOTAL_SUM || fits_word(totals->reach));
}

bool totals_merge(Totals *totals, StateSlots slots, const uint32_t *targets, const Totals *other,
                  StateSlots other_slots, const uint32_t *sources, size_t count) {
  if (!take_denominator(totals, slots, word_denominator(other))) return false;
  for (size_t i = 0; i < count; i++) {
    int64_t theirs = *slot_at(other_slots, sources[i]);
    int64_t *slot = slot_at(slots, targets[i]);
    *slot |= theirs & SAW_BLANK;
    if (theirs & SPILLED) {
      Spill *spill = spill_of(totals, slot);
      if (!spill || !spill_merge(spill, totals->kind, &other->spills[word_value(theirs)])) return false;
      *slot |= HAS_VALUE;
    } else if ((theirs & HAS_VALUE) &&
               (word_denominator(other) != word_denominator(totals) ||
                !word_add(totals->kind, slot, word_value(theirs))) &&
               !add_one(totals, slots, targets[i], word_number(other, theirs))) {
      return false;
    }
  }
  return true;
}

static int64_t finish_word(const Totals *totals, int64_t slot) {
  if (slot & HAS_VALUE) return word_value(slot);
  return totals->kind == TOTAL_SUM && !(slot & SAW_BLANK) ? 0 : SCALED_BLANK;
}

bool totals_finish(const Totals *totals, StateSlots slots, Arena *arena, Numbers *result, uint8_t **faults) {
  if (totals->spill_count == 0) {
    int64_t *scaled = arena_array(arena, slots.count, sizeof *scaled);
    if (!scaled) return false;
    for (size_t group = 0; group < slots.count; group++)
      scaled[group] = finish_word(totals, *slot_at(slots, group));
    *result = numbers_over(numbers_of_scaled(scaled, slots.count, 0), word_denominator(totals));
    return true;
  }
  Number *values = arena_array(arena, slots.count, sizeof *values);
  for (size_t group = 0; values && group < slots.count; group++) {
    int64_t slot = *slot_at(slots, group);
    if (!(slot & SPILLED)) {
      values[group] = finish_word(totals, slot) == SCALED_BLANK ? number_blank() : word_number(totals, slot);
      continue;
    }
    values[group] = spill_finish(&totals->spills[word_value(slot)], totals->kind, arena);
    if (!number_is_blank(values[group])) continue;
    if (!*faults) *faults = arena_zeroed(arena, slots.count, 1);
    if (*faults) (*faults)[group] = NUMBER_TOO_LONG;
  }
  return values && numbers_pack(arena, values, slots.count, result);
}

size_t totals_terms(const Totals *totals, StateSlots slots, size_t group, Arena *arena, Number terms[2]) {
  int64_t slot = *slot_at(slots, group);
  if (slot & SPILLED) return spill_terms(&totals->spills[word_value(slot)], totals->kind, arena, terms);
  terms[0] = slot & HAS_VALUE ? word_number(totals, slot) : number_blank();
  return 1;
}

void totals_free(Totals *totals) {
  for (size_t i = 0; i < totals->spill_count; i++) spill_free(&totals->spills[i]);
  memory_free(totals->spills);
  *totals = (Totals){.kind = totals->kind};
}
