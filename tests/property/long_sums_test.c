/* Standings from long sums of fractions, against plain GMP, on any number of threads.
 *
 * The entries come in families. A family's sums are the same, though made of other terms, or differ only in
 * the 60th decimal. */
#include "property/running.h"

#include <gmp.h>

enum { SEED = 20261231, FAMILIES = 6, TERMS = 150 };
enum { AS_DRAWN, COPIED, IN_HALVES, IN_THIRDS, JUST_ABOVE, JUST_BELOW, KINDS, ENTRIES = FAMILIES * KINDS };

typedef struct {
  size_t entry;
  int64_t above, under;
  bool is_tiny; /* Times 10^-60. */
} Row;

typedef struct {
  Row rows[ENTRIES * (2 * TERMS + 1)];
  size_t row_count;
  Buffer sheet;
  mpq_t sums[ENTRIES];
} Bench;

static void add_row(Bench *bench, Row row) {
  bench->rows[bench->row_count++] = row;
  mpq_t term;
  mpq_init(term);
  mpz_set_si(mpq_numref(term), row.above);
  mpz_ui_pow_ui(mpq_denref(term), 10, row.is_tiny ? 60 : 0);
  mpz_mul_si(mpq_denref(term), mpq_denref(term), row.under);
  mpq_canonicalize(term);
  mpq_add(bench->sums[row.entry], bench->sums[row.entry], term);
  mpq_clear(term);
}

static void add_family(Bench *bench, Chance *chance, size_t first, int bits) {
  for (size_t i = 0; i < TERMS; i++) {
    int64_t above = 1 + (int64_t)(chance_word(chance) >> (64 - bits));
    int64_t under = 1 + (int64_t)(chance_word(chance) >> (64 - bits));
    for (size_t kind = 0; kind < KINDS; kind++) {
      int64_t parts = kind == IN_HALVES || kind == JUST_BELOW ? 2 : kind == IN_THIRDS ? 3 : 1;
      if (parts > 1) add_row(bench, (Row){first + kind, 1, parts * under, false});
      add_row(bench, (Row){first + kind, parts * above - (parts > 1), parts * under, false});
    }
  }
  add_row(bench, (Row){first + JUST_ABOVE, 1, 1, true});
  add_row(bench, (Row){first + JUST_BELOW, -1, 1, true});
}

/* The rows are shuffled, and wide enough for the sheet to be shared among threads. */
static int set_up(void **state) {
  static Bench bench;
  Chance chance = {SEED};
  for (size_t entry = 0; entry < ENTRIES; entry++) mpq_init(bench.sums[entry]);
  for (size_t family = 0; family < FAMILIES; family++)
    add_family(&bench, &chance, family * KINDS, family % 2 ? 20 : 54);
  buffer_add_string(&bench.sheet, "name,a,b,remark\n");
  for (size_t left = bench.row_count; left > 0; left--) {
    Row *row = &bench.rows[below(&chance, left)];
    buffer_format(&bench.sheet, "E%zu,%jd%s,%jd,%400s\n", row->entry, (intmax_t)row->above,
                  row->is_tiny ? "e-60" : "", (intmax_t)row->under, "none");
    *row = bench.rows[left - 1];
  }
  *state = &bench;
  return 0;
}

static int tear_down(void **state) {
  Bench *bench = *state;
  for (size_t entry = 0; entry < ENTRIES; entry++) mpq_clear(bench->sums[entry]);
  buffer_free(&bench->sheet);
  return 0;
}

/* It must be within half of its last place, and have enough places to part the nearest values. */
static void expect_rounded(char *printed, mpq_srcptr value) {
  char *point = strchr(printed, '.');
  assert_non_null(point);
  size_t places = strlen(point + 1);
  assert_true(places >= 58);
  memmove(point, point + 1, places + 1);
  mpz_t error;
  mpz_t scaled;
  mpz_inits(error, scaled, NULL);
  assert_int_equal(mpz_set_str(error, printed, 10), 0);
  mpz_mul(error, error, mpq_denref(value));
  mpz_ui_pow_ui(scaled, 10, places);
  mpz_submul(error, scaled, mpq_numref(value));
  mpz_mul_2exp(error, error, 1);
  assert_true(mpz_cmpabs(error, mpq_denref(value)) < 0);
  mpz_clears(error, scaled, NULL);
}

static void expect_row(const podium_standings *standings, size_t row, mpq_t *values) {
  enum { PLACE, NAME, VALUE, COLUMNS };
  char *cells[COLUMNS];
  for (size_t i = 0; i < COLUMNS; i++)
    cells[i] = podium_standings_cell(standings, row, i, PODIUM_PRINTED, NULL);
  mpq_srcptr value = values[strtoul(cells[NAME] + 1, NULL, 10)];
  size_t place = 1;
  for (size_t other = 0; other < ENTRIES; other++) place += mpq_cmp(values[other], value) > 0;
  assert_int_equal(strtoul(cells[PLACE], NULL, 10), place);
  expect_rounded(cells[VALUE], value);
  for (size_t i = 0; i < COLUMNS; i++) free(cells[i]);
}

static void expect_standings(Bench *bench, const char *rules, mpq_t *values) {
  static const char *const THREADS[] = {"1", "2", "5"};
  for (size_t i = 0; i < COUNT_OF(THREADS); i++) {
    Run run = run_job((Job){rules, buffer_string(&bench->sheet), .workers = THREADS[i]});
    if (!run.standings) fail_msg("%s", podium_error_message(run.error));
    assert_int_equal(podium_standings_row_count(run.standings), ENTRIES);
    for (size_t row = 0; row < ENTRIES; row++) expect_row(run.standings, row, values);
    run_free(run);
  }
}

static void sums_are_placed_and_printed_exactly(void **state) {
  Bench *bench = *state;
  expect_standings(bench, "entry name\nrank by sum(a / b)", bench->sums);
}

static void so_are_shares_of_the_average(void **state) {
  Bench *bench = *state;
  mpq_t mean;
  mpq_t shares[ENTRIES];
  mpq_init(mean);
  for (size_t entry = 0; entry < ENTRIES; entry++) mpq_add(mean, mean, bench->sums[entry]);
  mpz_mul_ui(mpq_denref(mean), mpq_denref(mean), bench->row_count);
  mpq_canonicalize(mean);
  for (size_t entry = 0; entry < ENTRIES; entry++) {
    mpq_init(shares[entry]);
    mpq_div(shares[entry], bench->sums[entry], mean);
  }
  expect_standings(bench, "entry name\nrank by sum(a / b / overall(mean(a / b)))", shares);
  for (size_t entry = 0; entry < ENTRIES; entry++) mpq_clear(shares[entry]);
  mpq_clear(mean);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(sums_are_placed_and_printed_exactly),
                                     cmocka_unit_test(so_are_shares_of_the_average)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
