/* The quick readers of a column, with and without vector instructions, against the reader of one typed cell.
 */
#include "number/read/parse.h"
#include "number/read/parse_avx2.h"

#include <setjmp.h>

#include <cmocka.h>

enum { ROUNDS = 4000, LONGEST_COLUMN = 23 };

static uint64_t below(uint64_t *state, uint64_t limit) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (*state >> 33) % limit;
}

/* Digits, among which one in `rarity` is something else. What follows the cell in memory is digits too. */
static Cell random_cell(uint64_t *state, Arena *arena, uint64_t longest, uint64_t rarity) {
  static const char OTHERS[] = "..,,--+/:e";
  char text[32];
  memset(text, '7', sizeof text);
  size_t size = below(state, rarity) == 0 ? 0 : 1 + below(state, longest);
  for (size_t i = 0; i < size; i++)
    text[i] = (char)(below(state, rarity) == 0 ? OTHERS[below(state, sizeof OTHERS - 1)]
                                               : '0' + (int)below(state, 10));
  if (size > 0 && below(state, rarity) == 0) text[0] = '-';
  Cell cell = cell_new(arena, (Text){text, sizeof text}, below(state, 4) == 0 ? CELL_PLAIN : CELL_TYPED);
  cell.size = (uint32_t)size;
  return cell;
}

/* Where there is AVX-512, numbers_parse leaves AVX2 only the last few cells. So here AVX2 reads them all. */
static void check_widths_agree(const Cell *cells, size_t count, DecimalMark mark) {
#ifdef WITH_AVX2
  if (!has_avx512()) return;
  int64_t values[2][LONGEST_COLUMN];
  uint32_t odd[2][LONGEST_COLUMN];
  size_t odd_counts[2];
  Numbers wide = parse_short_cells(cells, count, mark, true, values[0], odd[0], &odd_counts[0]);
  Numbers narrow = parse_short_cells(cells, count, mark, false, values[1], odd[1], &odd_counts[1]);
  assert_memory_equal(values[0], values[1], count * sizeof **values);
  assert_int_equal(odd_counts[0], odd_counts[1]);
  assert_memory_equal(odd[0], odd[1], odd_counts[0] * sizeof **odd);
  assert_true(wide.scale == narrow.scale && wide.low == narrow.low && wide.high == narrow.high);
#else
  (void)cells, (void)count, (void)mark;
#endif
}

static void check_column(Arena *arena, const Cell *cells, size_t count, DecimalMark mark) {
  check_widths_agree(cells, count, mark);
  Numbers quick;
  Numbers portable;
  uint32_t odd[2][LONGEST_COLUMN];
  size_t odd_counts[2];
  assert_true(numbers_parse(arena, cells, count, mark, &quick, odd[0], &odd_counts[0]));
  assert_true(numbers_parse_portably(arena, cells, count, mark, &portable, odd[1], &odd_counts[1]));
  assert_int_equal(odd_counts[0], odd_counts[1]);
  for (size_t i = 0, next_odd = 0; i < count; i++) {
    bool is_odd = next_odd < odd_counts[0] && odd[0][next_odd] == i;
    if (is_odd) assert_int_equal(odd[1][next_odd++], i);
    assert_int_equal(numbers_blank_at(&quick, i), is_odd);
    assert_int_equal(numbers_blank_at(&portable, i), is_odd);
    if (is_odd) continue;
    Typed typed = typed_number(arena, cell_text(cells[i]), cells[i].kind == CELL_PLAIN ? MARK_POINT : mark);
    if (typed.verdict != TYPED_NUMBER || number_compare(typed.value, numbers_get(&quick, i)) != 0 ||
        number_compare(typed.value, numbers_get(&portable, i)) != 0)
      fail_msg("%.*s is misread with mark %d", (int)cells[i].size, cells[i].bytes, (int)mark);
    if (quick.scaled) assert_true(quick.low <= quick.scaled[i] && quick.scaled[i] <= quick.high);
  }
}

static void every_reader_agrees(void **unused) {
  (void)unused;
  uint64_t state = 20261225;
  Arena arena = {0};
  for (int round = 0; round < ROUNDS; round++) {
    arena_reset(&arena);
    Cell cells[LONGEST_COLUMN];
    size_t count = 1 + below(&state, LONGEST_COLUMN);
    uint64_t longest = 1 + below(&state, round % 2 ? 9 : 21);
    for (size_t i = 0; i < count; i++) cells[i] = random_cell(&state, &arena, longest, round % 5 ? 6 : 1000);
    check_column(&arena, cells, count, (DecimalMark)(round % 3));
  }
  arena_free(&arena);
}

/* The cells of a column have their point at one place from the end, but for a few. */
static void they_agree_where_cells_are_alike(void **unused) {
  (void)unused;
  uint64_t state = 20261231;
  Arena arena = {0};
  for (int round = 0; round < ROUNDS; round++) {
    arena_reset(&arena);
    Cell cells[LONGEST_COLUMN];
    size_t count = 1 + below(&state, LONGEST_COLUMN);
    size_t places = below(&state, 9);
    for (size_t i = 0; i < count; i++) {
      char text[16];
      size_t size = places + 1 + below(&state, places < 8 ? 8 - places : 1);
      for (size_t at = 0; at < size; at++) text[at] = (char)('0' + below(&state, 10));
      if (places > 0) text[size - 1 - places] = '.';
      cells[i] = below(&state, 30) == 0 ? random_cell(&state, &arena, 9, 6)
                                        : cell_new(&arena, (Text){text, size}, CELL_TYPED);
    }
    check_column(&arena, cells, count, (DecimalMark)(round % 3));
  }
  arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_reader_agrees),
                                     cmocka_unit_test(they_agree_where_cells_are_alike)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
