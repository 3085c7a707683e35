#include "tally/criteria.h"

static bool same_item(const List *list, size_t a, size_t b) {
  return number_compare(numbers_get(&list->values.numbers, a), numbers_get(&list->values.numbers, b)) == 0 &&
         (!list->is_keyed || number_compare(numbers_get(&list->keys, a), numbers_get(&list->keys, b)) == 0);
}

size_t countback_shared(const List *list, size_t a, size_t b) {
  size_t most = size_min(list->starts[a + 1] - list->starts[a], list->starts[b + 1] - list->starts[b]);
  size_t shared = 0;
  while (shared < most && same_item(list, list->starts[a] + shared, list->starts[b] + shared)) shared++;
  return shared;
}

static int compare_countbacks(const SortKey *key, uint32_t a, uint32_t b) {
  const List *list = key->data;
  size_t shared = countback_shared(list, a, b);
  size_t x = list->starts[a] + shared;
  size_t y = list->starts[b] + shared;
  if (x == list->starts[a + 1] || y == list->starts[b + 1])
    return (x == list->starts[a + 1]) - (y == list->starts[b + 1]);
  int by_key = list->is_keyed ? number_compare(numbers_get(&list->keys, y), numbers_get(&list->keys, x)) : 0;
  int by_value = number_compare(numbers_get(&list->values.numbers, x), numbers_get(&list->values.numbers, y));
  return by_key != 0 ? by_key : key->descending ? -by_value : by_value;
}

/* As many of the first values as fit, each one bit wider than it needs, so that none at all can come last. */
static void encode_countbacks(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const List *list = key->data;
  SortKey value = numbers_sort_key(&list->values.numbers, key->descending, 0);
  int width = value.bits + 1;
  for (size_t i = 0; i < count; i++) {
    codes[i] = 0;
    uint32_t at = list->starts[items[i]];
    for (int used = 0; used < key->bits; used += width, at++) {
      uint64_t code = (uint64_t)1 << value.bits;
      if (at < list->starts[items[i] + 1]) value.encode(&value, &at, 1, &code);
      codes[i] = codes[i] << width | code;
    }
  }
}

SortKey criterion_sort_key(const Output *output, const Score *score, const Alphabet *alphabet,
                           uint16_t label) {
  bool descending = output->direction == DIRECTION_HIGHEST;
  if (output->direction == DIRECTION_ALPHABETICAL)
    return alphabet_sort_key(alphabet, score->vector.cells, label);
  if (!score->list)
    return numbers_sort_key(score->order ? score->order : &score->vector.numbers, descending, label);
  /* The values' key is made again for each step, which for fractions would be a pass over them all. */
  const Numbers *values = &score->list->values.numbers;
  SortKey value = numbers_all_decimal(values) ? numbers_sort_key(values, descending, 0) : (SortKey){0};
  bool packs = !score->list->is_keyed && value.encode && value.bits < 63;
  return (SortKey){.encode = encode_countbacks,
                   .compare = compare_countbacks,
                   .data = score->list,
                   .bits = packs ? 63 - 63 % (value.bits + 1) : 0,
                   .descending = descending,
                   .label = label};
}

const uint32_t *criteria_rank(Frame *frame, const Output *outputs, const Score *scores, size_t count,
                              size_t unit_count) {
  Text locale = frame->plan->rules->locale;
  SortKey *keys = arena_array(frame->arena, count, sizeof *keys);
  uint32_t *ranks = arena_array(frame->arena, unit_count, sizeof *ranks);
  Alphabet alphabet = {0};
  Ordering ordering = {0};
  bool needs_alphabet = false;
  for (size_t i = 0; i < count; i++) needs_alphabet |= outputs[i].direction == DIRECTION_ALPHABETICAL;
  bool ok = keys && ranks &&
            (!needs_alphabet || locale.size == 0 || alphabet_open(&alphabet, locale) == ALPHABET_OK) &&
            ordering_init(&ordering, unit_count, frame->threads);
  for (size_t i = 0; ok && i < count; i++)
    keys[i] = criterion_sort_key(&outputs[i], &scores[i], &alphabet, 0);
  ok = ok && ordering_refine(&ordering, keys, count);
  for (uint32_t at = 0, rank = 0; ok && at < unit_count; at++) {
    ranks[ordering.order[at]] = rank;
    rank += ordering.parted[at] != STILL_LEVEL;
  }
  ordering_free(&ordering);
  alphabet_close(&alphabet);
  return ok ? ranks : NULL;
}

bool scores_are_level(const Score *score, size_t a, size_t b) {
  const List *list = score->list;
  if (list)
    return list_size(list, a) == list_size(list, b) && countback_shared(list, a, b) == list_size(list, a);
  Number x = numbers_get(&score->vector.numbers, a);
  Number y = numbers_get(&score->vector.numbers, b);
  if (!number_is_blank(x) && !number_is_blank(y)) return number_compare(x, y) == 0;
  return number_is_blank(x) == number_is_blank(y) &&
         cell_equal(vector_cell(&score->vector, a), vector_cell(&score->vector, b));
}
