/* An Arrow table gives the standings, the warnings and the errors of the same table as CSV, whatever its
 * types, wherever it is cut, and on any number of threads. */
#include "base/buffer.h"
#include "property/chance.h"
#include "unit/arrow_support.h"

#include <inttypes.h>

static const char *const RULES[] = {
    "entry name\nrank by sum(a + b)\nthen max(b)\nshow count(), mean(a), first(b)",
    "contest week\nentry name\nwhere a > 1\ncheck b < 99.9\nrank by median(b)\nthen lowest last(a by b)",
    "contest week\nentry name per row\nrank by a * b\nthen number(c)\ntop 5",
    "entry name\ntreat blank as 0 in a\nlet best = max(a + number(b)) per week\nrank by sum(best)",
    "entry name\nrank by lowest sum(place(b per week))\nthen count(c = 3)\nshow sum(row)",
    "entry name\nonce per week keep last by b\nrank by sum(a)\nthen countback(b)",
    "entry name\nrank by sum(trim(a..c, 1))\nthen sum(b / (a + 1))",
    "entry team = name vs rival\nlet f = a vs b\nrank by sum(f > (b vs a))\nthen among tied sum(f)",
    "entry name\nstack a, b as kind, mark\nrank by sum(mark)",
    "entry a\nrank by sum(a * c)\nshow count(distinct(b))",
};

enum { WEEK, NAME, RIVAL, A, B, C, COLUMNS };
static const char *const HEADINGS[] = {"week", "name", "rival", "a", "b", "c"};

typedef struct {
  Arena arena;
  Chance chance;
  size_t count;
  const char **cells[COLUMNS];  /* As CSV has them. */
  const char **stored[COLUMNS]; /* For b, in hundredths. */
} Table;

static const char *keep(Table *table, Buffer *text) {
  const char *kept = arena_string(&table->arena, text->bytes, text->size);
  text->size = 0;
  return kept;
}

/* No row is all blank, since CSV would pass over it. */
static void draw_cell(Table *table, size_t column, size_t row, size_t blank_odds, Buffer *text) {
  static const char *const NAMES[] = {"Ash", "Émile", "東京", "A name that is too long to stand in a key"};
  Chance *chance = &table->chance;
  size_t draw = below(chance, column == B ? 10000 : column < A ? 3 + column * 6 : 6);
  if (column != WEEK && column != RIVAL && one_in(chance, column == NAME ? 50 * blank_odds : blank_odds))
    return;
  const char *sign = column == B && draw > 0 && one_in(chance, 5) ? "-" : "";
  if (column == NAME || column == RIVAL) buffer_format(text, "%s ", NAMES[draw % COUNT_OF(NAMES)]);
  buffer_format(text, "%s%zu", sign, draw);
  table->cells[column][row] = table->stored[column][row] = keep(table, text);
  if (column != B) return;
  buffer_format(text, "%s%zu.%02zu", sign, draw / 100, draw % 100);
  while (text->bytes[text->size - 1] == '0') text->size--;
  text->size -= text->bytes[text->size - 1] == '.';
  table->cells[column][row] = keep(table, text);
}

static void draw_table(Table *table, Buffer *csv) {
  size_t blank_odds = one_in(&table->chance, 2) ? 20 : 1000000;
  Buffer text = {0};
  for (size_t c = 0; c < COLUMNS; c++) {
    table->cells[c] = arena_zeroed(&table->arena, table->count, sizeof(char *));
    table->stored[c] = arena_zeroed(&table->arena, table->count, sizeof(char *));
    for (size_t row = 0; row < table->count; row++) draw_cell(table, c, row, blank_odds, &text);
    buffer_format(csv, "%s%c", HEADINGS[c], c + 1 < COLUMNS ? ',' : '\n');
  }
  for (size_t i = 0; i < table->count * COLUMNS; i++) {
    const char *cell = table->cells[i % COLUMNS][i / COLUMNS];
    buffer_add_string(csv, cell ? cell : "");
    buffer_add_byte(csv, i % COLUMNS + 1 < COLUMNS ? ',' : '\n');
  }
  buffer_free(&text);
}

static Field *draw_field(Table *table, size_t column) {
  static const char *const STRINGS[] = {"u", "U", "vu"};
  static const char *const WHOLES[] = {"c", "C", "s", "S", "i", "I", "l", "L", "f", "g", "d:9,0,32", "u"};
  static const char *const FRACTIONS[] = {"f", "g", "d:9,2,32", "d:9,2,64", "d:9,2", "d:9,2,256", "vu"};
  Chance *chance = &table->chance;
  const char *format = column == NAME || column == RIVAL ? ONE_OF(chance, STRINGS)
                       : column == B                     ? ONE_OF(chance, FRACTIONS)
                                                         : ONE_OF(chance, WHOLES);
  Field *field = field_of(&table->arena, HEADINGS[column], format, below(chance, 20),
                          format[0] == 'd' ? table->stored[column] : table->cells[column], table->count);
  if (!one_in(chance, 4)) return field;
  Field *indexes = field_new(&table->arena, HEADINGS[column], "i", 0, table->count);
  int32_t *values = exact_block(&table->arena, table->count * sizeof *values);
  for (size_t row = 0; row < table->count; row++) values[row] = (int32_t)row;
  indexes->buffers[1] = values;
  return field_with_dictionary(indexes, field);
}

static bool collect(void *context, const char *bytes, size_t size) {
  buffer_add(context, (Text){bytes, size});
  return true;
}

/* The words differ only where they speak of lines. */
static void describe(const podium_diagnostic *diagnostic, Buffer *out) {
  uint64_t header = strcmp(diagnostic->file, "sheet") == 0 && diagnostic->line > 0;
  const char *message = diagnostic->message;
  buffer_format(out, "%s %" PRIu64 ":%" PRIu64 " %s\n", diagnostic->code, diagnostic->line - header,
                diagnostic->column, strstr(message, "line") || strstr(message, "row") ? "" : message);
}

/* Gives whether there were standings. */
static bool rank(const podium_rules *rules, podium_input *input, const char *threads, Buffer *out) {
  podium_error *error = podium_error_new();
  podium_tally *tally = podium_tally_new(rules, error);
  assert_true(podium_tally_set(tally, "threads", threads, error));
  podium_standings *standings =
      podium_tally_read(tally, input, error) ? podium_tally_finish(tally, error) : NULL;
  podium_output *output = podium_output_new("csv", collect, out, error);
  assert_true(podium_output_set(output, "why", "yes", error));
  assert_true(!standings || podium_write_standings(standings, output, error));
  for (size_t i = 0; standings && podium_standings_diagnostic(standings, i); i++)
    describe(podium_standings_diagnostic(standings, i), out);
  for (size_t i = 0; !standings && podium_error_diagnostic(error, i); i++)
    describe(podium_error_diagnostic(error, i), out);
  assert_in_range(podium_error_status(error), PODIUM_OK, PODIUM_BAD_DATA);
  bool has_standings = standings;
  podium_output_free(output);
  podium_standings_free(standings);
  podium_tally_free(tally);
  podium_error_free(error);
  return has_standings;
}

/* Counts, for each of the rules, the tables that gave standings. */
static void compare(uint64_t seed, size_t count, size_t *ranked) {
  static const char *const THREADS[] = {"1", "2", "5"};
  Table table = {.chance = {seed}, .count = count};
  Buffer csv = {0};
  draw_table(&table, &csv);
  Field *fields = field_new(&table.arena, "", "+s", 0, count);
  for (size_t c = 0; c < COLUMNS; c++) field_add(fields, draw_field(&table, c));
  for (size_t r = 0; r < COUNT_OF(RULES); r++) {
    podium_rules *rules = podium_rules_new(NULL);
    if (!podium_rules_add(rules, "rules", RULES[r], strlen(RULES[r]), NULL) ||
        !podium_rules_compile(rules, NULL))
      fail_msg("%s", RULES[r]);
    Buffer wanted = {0};
    Buffer got = {0};
    Producer producer = {fields, below(&table.chance, 3) * (1 + below(&table.chance, count / 3 + 1)),
                         .seed = seed};
    ranked[r] += rank(rules, podium_input_new_buffer("sheet", csv.bytes, csv.size), "1", &wanted);
    (void)rank(rules, producer_input(&producer), ONE_OF(&table.chance, THREADS), &got);
    if (strcmp(buffer_string(&got), buffer_string(&wanted)) != 0)
      fail_msg("seed %" PRIu64 ":\n%s\n%.900s\n%.900s", seed, RULES[r], got.bytes, wanted.bytes);
    assert_true(producer_is_settled(&producer));
    buffer_free(&wanted);
    buffer_free(&got);
    podium_rules_free(rules);
  }
  buffer_free(&csv);
  arena_free(&table.arena);
}

static void test_tables(void **state) {
  (void)state;
  enum { SMALL = 60, MIDDLING = 4 };
  size_t ranked[COUNT_OF(RULES)] = {0};
  for (uint64_t seed = 1; seed <= SMALL + MIDDLING; seed++)
    compare(seed, seed <= SMALL ? seed * seed / 8 + 1 : 20000, ranked);
  for (size_t r = 0; r < COUNT_OF(RULES); r++)
    if (ranked[r] < 5) fail_msg("only %zu tables are ranked by\n%s", ranked[r], RULES[r]);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(test_tables)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
