/* Tuples are numbered as they first come, whether the index is direct or hashed, or changes on the way. */
#include "base/tuple_table.h"
#include "property/chance.h"

enum { SEED = 20261231, TUPLES = 3000, MOST_PARTS = 3, TRIALS = 40 };

static uint32_t parts[MOST_PARTS][TUPLES];

static bool are_equal(size_t part_count, size_t a, size_t b) {
  for (size_t p = 0; p < part_count; p++)
    if (parts[p][a] != parts[p][b]) return false;
  return true;
}

static void expect_numbered_in_order(size_t part_count, const uint32_t *ids, size_t id_count) {
  size_t firsts[TUPLES];
  size_t count = 0;
  for (size_t i = 0; i < TUPLES; i++) {
    size_t id = 0;
    while (id < count && !are_equal(part_count, firsts[id], i)) id++;
    if (id == count) firsts[count++] = i;
    assert_int_equal(ids[i], id);
  }
  assert_int_equal(id_count, count);
}

static void tuples_are_numbered_as_they_first_come(void **state) {
  static const size_t LIMITS[] = {1, 3, 40, 100, 5000, UINT32_MAX};
  (void)state;
  Chance chance = {SEED};
  for (size_t trial = 0; trial < TRIALS; trial++) {
    size_t part_count = trial % (MOST_PARTS + 1);
    for (size_t p = 0; p < part_count; p++) {
      size_t limits[] = {ONE_OF(&chance, LIMITS), ONE_OF(&chance, LIMITS)};
      for (size_t i = 0; i < TUPLES; i++) parts[p][i] = (uint32_t)below(&chance, limits[i / 1000 % 2]);
    }
    TupleTable table = {0};
    uint32_t ids[TUPLES];
    for (size_t from = 0, size = 0; from < TUPLES; from += size) {
      size = size_min(below(&chance, 700), TUPLES - from);
      const uint32_t *step[] = {parts[0] + from, parts[1] + from, parts[2] + from};
      assert_true(tuple_table_add(&table, step, part_count, size, ids + from));
    }
    expect_numbered_in_order(part_count, ids, table.count);
    tuple_table_free(&table);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(tuples_are_numbered_as_they_first_come)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
