#include "number/store.h"

#include "number/forms.h"

static bool is_all_blank(const Numbers *numbers) {
  return numbers_is_constant(numbers) && numbers->has_blank;
}

static void copy_scaled(int64_t *into, const Numbers *from, int scale) {
  int64_t factor = POWERS_OF_TEN[scale - from->scale];
  if (from->scaled && factor == 1) {
    if (into != from->scaled) memcpy(into, from->scaled, from->count * sizeof *into);
    return;
  }
  for (size_t i = 0; i < from->count; i++) {
    int64_t value = from->scaled ? from->scaled[i] : from->has_blank ? SCALED_BLANK : from->low;
    into[i] = value == SCALED_BLANK ? value : value * factor;
  }
}

static bool add_scaled(NumberStore *store, const Numbers *more, int scale) {
  Numbers held = store->numbers;
  bool has_room = memory_grow(&store->array, &store->capacity, held.count + more->count, sizeof(int64_t));
  int64_t *values = has_room ? store->array : NULL;
  if (!values) return false;
  if (held.scaled) held.scaled = values;
  copy_scaled(values, &held, scale);
  copy_scaled(values + held.count, more, scale);

  Numbers *all = &store->numbers;
  *all = (Numbers){held.count + more->count, values,
                   .is_decimal = true,       .has_blank = held.has_blank || more->has_blank,
                   .scale = scale,           .low = INT64_MAX,
                   .high = -INT64_MAX};
  const Numbers *parts[] = {&held, more};
  for (size_t k = 0; k < COUNT_OF(parts); k++) {
    if (is_all_blank(parts[k])) continue;
    int64_t factor = POWERS_OF_TEN[scale - parts[k]->scale];
    if (parts[k]->low * factor < all->low) all->low = parts[k]->low * factor;
    if (parts[k]->high * factor > all->high) all->high = parts[k]->high * factor;
  }
  return true;
}

static bool loosen(NumberStore *store) {
  size_t count = store->numbers.count;
  Number *values = memory_array(count, sizeof *values);
  if (!values) return false;
  for (size_t i = 0; i < count; i++) values[i] = numbers_get(&store->numbers, i);
  memory_free(store->array);
  *store = (NumberStore){numbers_of_loose(values, count), values, count};
  return true;
}

bool number_store_add(NumberStore *store, Arena *arena, const Numbers *more) {
  Numbers *held = &store->numbers;
  if (more->count == 0) return true;
  if (!store->array) {
    /* Blanks take no room until something else comes. */
    bool had_blank = held->count > 0;
    *held = numbers_constant(held->count + (is_all_blank(more) ? more->count : 0), number_blank());
    if (is_all_blank(more)) return true;
    if (!had_blank && more->is_decimal)
      *held = (Numbers){.is_decimal = true, .scale = more->scale, .low = more->low, .high = more->high};
  }
  int scale = held->scale > more->scale ? held->scale : more->scale;
  if (numbers_fits_scale(held, scale) && numbers_fits_scale(more, scale))
    return add_scaled(store, more, scale);

  if (!held->loose && !loosen(store)) return false;
  if (!memory_grow(&store->array, &store->capacity, held->count + more->count, sizeof(Number))) return false;
  Number *values = store->array;
  for (size_t i = 0; i < more->count; i++)
    values[held->count + i] = arena ? number_keep(arena, numbers_get(more, i)) : numbers_get(more, i);
  held->loose = values;
  held->count += more->count;
  held->has_blank |= more->has_blank;
  return !arena || !arena->failed;
}

Numbers number_store_view(const NumberStore *store) {
  return store->array ? store->numbers : numbers_constant(store->numbers.count, number_blank());
}

bool number_store_hand_over(NumberStore *store, Arena *arena, Numbers *result) {
  *result = number_store_view(store);
  void *array = store->array;
  *store = (NumberStore){0};
  return arena_own(arena, array);
}

void number_store_free(NumberStore *store) {
  memory_free(store->array);
  *store = (NumberStore){0};
}
