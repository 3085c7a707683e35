/* The quick look for two spellings of one name, against grouping them. */
#include "property/chance.h"
#include "tally/keys/spellings.h"

enum { SEED = 20261226, LONGEST_NAME = 70 };

/* Two spellings that differ in the case of one letter, anywhere in a name of any length. */
static void one_capital_never_passes_for_another_name(void **state) {
  (void)state;
  Chance chance = {SEED};
  Arena arena = {0};
  for (size_t round = 0; round < 4000; round++) {
    arena_reset(&arena);
    char name[LONGEST_NAME];
    size_t size = 1 + below(&chance, LONGEST_NAME);
    const char *letters = one_in(&chance, 2) ? "az" : "AZ";
    for (size_t i = 0; i < size; i++)
      name[i] = (char)(one_in(&chance, 4) ? "1-@[`{"[below(&chance, 6)] : letters[i % 2]);
    size_t changed = below(&chance, size);
    name[changed] = letters[0];
    Cell names[2] = {cell_new(&arena, (Text){name, size}, CELL_TYPED)};
    bool is_respelling = one_in(&chance, 2);
    name[changed] = (char)(is_respelling ? letters[0] ^ ('a' - 'A') : letters[1]);
    names[1] = cell_new(&arena, (Text){name, size}, CELL_TYPED);
    KeySurvey survey;
    assert_true(keys_survey((Keys){COUNT_OF(names), (Cell *[]){names}, 1, .exact = false}, true, 1, &survey));
    assert_int_equal(survey.all_differ, !is_respelling);
  }
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(one_capital_never_passes_for_another_name)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
