/* Orderings against their definition, and the hash table against the keys that it was given. */
#include "base/hash_table.h"
#include "base/ordering.h"
#include "property/chance.h"

#include <stdio.h>

enum { SEED = 20260404, MOST_KEYS = 4, COARSE_BITS = 3 };

/* A key that packs only the top of each word, so that comparison has the rest to settle. */
static void encode_coarsely(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  for (size_t i = 0; i < count; i++) codes[i] = ((const uint64_t *)key->data)[items[i]] >> (64 - COARSE_BITS);
}

static int compare_words(const SortKey *key, uint32_t a, uint32_t b) {
  const uint64_t *words = key->data;
  return (words[a] > words[b]) - (words[a] < words[b]);
}

static SortKey draw_key(Chance *chance, Arena *arena, size_t count, uint16_t label) {
  static const int WIDTHS[] = {1, 2, 11, 16, 31, 32, 33, 46, 63, 64};
  enum { PACKED, COARSE, COMPARED };
  size_t kind = one_in(chance, 2) ? PACKED : below(chance, 3);
  uint64_t largest = UINT64_MAX >> (kind == PACKED ? 64 - ONE_OF(chance, WIDTHS) : 0);
  size_t different = 1 + below(chance, one_in(chance, 2) ? 4 : count);
  uint64_t *words = arena_array(arena, count, sizeof *words);
  for (size_t i = 0; i < count; i++)
    words[i] = i >= different ? words[below(chance, different)]
               : i == 1       ? largest
                              : chance_word(chance) & largest;
  /* Most far below a few, so that one bucket of a radix sort is crowded. */
  for (size_t i = 2, crowding = one_in(chance, 3) ? below(chance, 64) : 0; i < count; i++)
    if (i % 9 != 0) words[i] >>= crowding;
  if (kind == PACKED) return sort_key_of_words(words, largest, label);
  return (SortKey){.encode = kind == COARSE ? encode_coarsely : NULL,
                   .compare = compare_words,
                   .data = words,
                   .bits = kind == COARSE ? COARSE_BITS : 0,
                   .label = label};
}

static void check_ordering(Chance *chance, size_t count, size_t threads) {
  Arena arena = {0};
  SortKey keys[MOST_KEYS];
  size_t key_count = 1 + below(chance, MOST_KEYS);
  for (size_t k = 0; k < key_count; k++) keys[k] = draw_key(chance, &arena, count, (uint16_t)(k + 1));
  size_t split = below(chance, key_count + 1);
  Ordering ordering;
  assert_true(ordering_init(&ordering, count, threads));
  assert_true(ordering_refine(&ordering, keys, split) &&
              ordering_refine(&ordering, keys + split, key_count - split));
  /* Each item comes strictly after the one before, so none is there twice. */
  for (size_t i = 0; i + 1 < count; i++) {
    uint32_t a = ordering.order[i];
    uint32_t b = ordering.order[i + 1];
    assert_true(a < count && b < count);
    size_t k = 0;
    while (k < key_count && compare_words(&keys[k], a, b) == 0) k++;
    assert_true(k < key_count ? compare_words(&keys[k], a, b) < 0 : a < b);
    assert_int_equal(ordering.parted[i], k < key_count ? k + 1 : STILL_LEVEL);
  }
  if (count > 0) assert_int_equal(ordering.parted[count - 1], 0);
  ordering_free(&ordering);
  arena_free(&arena);
}

static void orderings_are_sorted_stable_and_labelled(void **state) {
  (void)state;
  Chance chance = {SEED};
  for (size_t round = 0; round < 2000; round++)
    check_ordering(&chance, below(&chance, round % 20 ? 70 : 3000), 1);
}

static void so_are_large_ones_on_several_threads(void **state) {
  (void)state;
  Chance chance = {SEED};
  for (size_t round = 0; round < 16; round++) check_ordering(&chance, 100000, 2 + round % 3);
}

/* Keys of every size about the longest that stands in a record, which differ only at their ends. */
static Cell key_of(Arena *arena, size_t number) {
  char text[80];
  int size = snprintf(text, sizeof text, "%0*zu", (int)(number % 50), number / 50);
  return cell_new(arena, (Text){text, (size_t)size}, CELL_TYPED);
}

static void a_table_numbers_keys_as_they_first_come(void **state) {
  (void)state;
  enum { KEYS = 20000, BATCH = 100 };
  Arena arena = {0};
  Cell *keys = arena_array(&arena, KEYS, sizeof *keys);
  size_t count = 0;
  for (size_t number = 0; count < KEYS; number++)
    if (number % 50 >= 4 || number % 50 == 0) keys[count++] = key_of(&arena, number);
  keys[7] = cell_blank();
  HashTable table;
  hash_table_init(&table, sizeof(uint64_t));
  uint32_t ids[BATCH];
  for (size_t start = 0; start + BATCH <= KEYS; start += BATCH / 2) {
    size_t known = table.count;
    hash_table_find(&table, keys + start, BATCH, ids);
    for (size_t i = 0; i < BATCH; i++) assert_int_equal(ids[i], start + i < known ? start + i : NO_INDEX);
    assert_true(hash_table_add(&table, keys + start, BATCH, ids));
    for (size_t i = 0; i < BATCH; i++) {
      assert_int_equal(ids[i], start + i);
      ++*(uint64_t *)hash_table_payload(&table, ids[i]);
    }
  }
  hash_table_close(&table);
  assert_int_equal(table.count, KEYS);
  for (size_t id = 0; id < KEYS; id++) {
    assert_true(text_equal(cell_text(hash_table_key(&table, id)), cell_text(keys[id])));
    assert_int_equal(*(uint64_t *)hash_table_payload(&table, id),
                     id < BATCH / 2 || id >= KEYS - BATCH / 2 ? 1 : 2);
  }
  hash_table_free(&table);
  arena_free(&arena);
}

/* Enough keys for the table to ask for huge pages. A few are long. */
static void it_does_so_with_or_without_vectors(void **state) {
  (void)state;
  enum { BATCHES = 300, BATCH = 500 };
  Arena arena = {0};
  HashTable tables[2];
  for (size_t t = 0; t < COUNT_OF(tables); t++) hash_table_init(&tables[t], 0);
  tables[1].portable = true;
  for (size_t batch = 0; batch < BATCHES; batch++) {
    Cell keys[BATCH];
    uint32_t ids[COUNT_OF(tables)][BATCH];
    arena_reset(&arena);
    for (size_t i = 0; i < BATCH; i++) {
      size_t number = (batch * BATCH + i) * 7919 % 100003;
      keys[i] = key_of(&arena, number * 50 + number % (number % 1000 == 0 ? 47 : 32));
    }
    for (size_t t = 0; t < COUNT_OF(tables); t++)
      assert_true(hash_table_add(&tables[t], keys, BATCH, ids[t]));
    assert_memory_equal(ids[0], ids[1], sizeof ids[0]);
  }
  assert_int_equal(tables[0].count, 100003);
  for (size_t t = 0; t < COUNT_OF(tables); t++) hash_table_free(&tables[t]);
  arena_free(&arena);
}

static void a_key_ends_where_its_cell_does(void **state) {
  (void)state;
  static const char BYTES[8 + MEMORY_PADDING] = "ab\0\0abc";
  const Cell keys[] = {{.bytes = BYTES, .size = 2},
                       {.bytes = BYTES, .size = 3},
                       {.bytes = BYTES + 4, .size = 2},
                       {.bytes = BYTES + 4, .size = 3}};
  uint32_t ids[COUNT_OF(keys)];
  HashTable table;
  hash_table_init(&table, 0);
  assert_true(hash_table_add(&table, keys, COUNT_OF(keys), ids));
  assert_memory_equal(ids, ((uint32_t[]){0, 1, 0, 2}), sizeof ids);
  hash_table_free(&table);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(orderings_are_sorted_stable_and_labelled),
      cmocka_unit_test(so_are_large_ones_on_several_threads),
      cmocka_unit_test(a_table_numbers_keys_as_they_first_come),
      cmocka_unit_test(it_does_so_with_or_without_vectors),
      cmocka_unit_test(a_key_ends_where_its_cell_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
