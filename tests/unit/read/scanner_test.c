/* Seeded properties of the scanner: cuts, threads and vector instructions change nothing, and it agrees with
 * libcsv and with a reading of the quotes a byte at a time. */
#include "read/delimited/split.h"
#include "read/stream/utf8.h"
#include "unit/read/reading.h"

#include <csv.h>

static const char *const LINE_ENDS[] = {"\n", "\r\n", "\r"};

/* Each uses the widest vectors that it allows and the processor has. */
static const Dialect DIALECTS[] = {{',', .portable = true}, {',', .narrow = true}, {.separator = ','}};

static size_t draw(uint64_t *seed, size_t bound) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (size_t)(*seed >> 33) % bound;
}

/* Anything at all, well formed or not. Each call favours a few of the pieces, to give texts of many kinds. */
static void add_jumble(Buffer *out, uint64_t *seed) {
  static const char *const PIECES[] = {"x,7,y\n",
                                       "abc,12,de\r\n",
                                       ",",
                                       "\n",
                                       "\r",
                                       "\r\n",
                                       "\"",
                                       "\"\"",
                                       " ",
                                       "7",
                                       "é",
                                       "東京",
                                       "a,b,c\n",
                                       ",,\n",
                                       "\"q,\nr\",",
                                       "\"s\",\"t\"\"\",\"\"\n",
                                       "some longer words",
                                       "\t",
                                       "x,7,\n"};
  const char *favoured[6];
  for (size_t i = 0; i < COUNT_OF(favoured); i++) favoured[i] = PIECES[draw(seed, COUNT_OF(PIECES))];
  for (size_t left = draw(seed, 150); left > 0; left--)
    buffer_add_string(out, draw(seed, 20) > 0 ? favoured[draw(seed, COUNT_OF(favoured))]
                                              : PIECES[draw(seed, COUNT_OF(PIECES))]);
}

static void test_cuts_and_threads_change_nothing(void **state) {
  (void)state;
  static const size_t CHUNKS[] = {1, 2, 3, 7, 64, 200};
  uint64_t seed = 1;
  for (size_t round = 0; round < 300; round++) {
    Buffer text = {0};
    buffer_add_string(&text, "a,b,c\né,1,2\n");
    add_jumble(&text, &seed);
    if (round % 10 == 0) buffer_add_byte(&text, '\xE2');
    add_jumble(&text, &seed);
    Setup setup = {.wanted = {"a", "b", "c"}};
    Outcome whole = read_input(buffer_text(&text), setup);
    for (size_t i = 0; i < COUNT_OF(CHUNKS); i++) {
      setup.options = (SheetOptions){.chunk_bytes = CHUNKS[i], .portable_scanner = draw(&seed, 2) == 0};
      setup.threads = 1 + draw(&seed, 4);
      setup.batch_rows = 1 + draw(&seed, 9);
      Outcome cut = read_input(buffer_text(&text), setup);
      expect_part(buffer_text(&text), &cut.rows, buffer_string(&whole.rows));
      expect_part(buffer_text(&text), &cut.errors, buffer_string(&whole.errors));
      expect_part(buffer_text(&text), &cut.warnings, buffer_string(&whole.warnings));
      expect_part(buffer_text(&text), &cut.label, buffer_string(&whole.label));
      assert_int_equal(cut.row_count, whole.row_count);
      outcome_free(&cut);
    }
    outcome_free(&whole);
    buffer_free(&text);
  }
}

/* Checks the scan's field ends, and that any start of the text is cut at the last row end within it. */
static void check_byte_by_byte(Text text, Dialect dialect) {
  enum { FIELD_START, BARE, QUOTED, CLOSED } where = FIELD_START;
  Scan scan = {0};
  assert_true(scan_fields(&scan, text, dialect));
  size_t fields = 0;
  size_t whole = 0;
  for (size_t at = 0; at < text.size; at++) {
    char c = text.bytes[at];
    if (at > 0 && text.bytes[at - 1] != '\r')
      assert_int_equal(scan_whole_rows((Text){text.bytes, at}, dialect), whole);
    if (where == QUOTED) {
      where = c == '"' ? CLOSED : QUOTED;
    } else if (c == ',' || c == '\n' || (c == '\r' && text.bytes[at + 1] != '\n')) {
      assert_int_equal(scan.ends.at[++fields], at);
      whole = c == ',' ? whole : at + 1;
      where = FIELD_START;
    } else if (c == '"' && where != BARE) {
      where = QUOTED;
    } else if (where != FIELD_START || !ascii_is_space(c)) {
      where = BARE;
    }
  }
  assert_int_equal(scan.left_open, where == QUOTED);
  assert_int_equal(scan.ends.count, 1 + fields + scan.left_open);
  scan_free(&scan);
}

static void test_blocks_agree_with_bytes(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (size_t round = 0; round < 600; round++) {
    Buffer text = {0};
    add_jumble(&text, &seed);
    buffer_add_byte(&text, '\n');
    check_byte_by_byte(text_of(buffer_string(&text)), DIALECTS[round % COUNT_OF(DIALECTS)]);
    buffer_free(&text);
  }
}

/* Rows of one width, with perhaps a few other bytes put among them. */
static void add_table(Buffer *out, uint64_t *seed, size_t width) {
  static const char *const OTHERS[] = {" ", "\r", "\"", ",\"a\nb\",", "é", ",", "\n"};
  size_t longest = 1 + draw(seed, 12);
  size_t rarity = draw(seed, 2) == 0 ? 1000 : 1000000;
  for (size_t cell = 0, count = width * (1 + draw(seed, 400)); cell < count; cell++) {
    buffer_repeat(out, '7', draw(seed, longest));
    if (draw(seed, rarity) == 0) buffer_add_string(out, OTHERS[draw(seed, COUNT_OF(OTHERS))]);
    buffer_add_byte(out, (cell + 1) % width == 0 ? '\n' : ',');
  }
}

static void expect_same_offsets(const Offsets *a, const Offsets *b) {
  assert_int_equal(a->count, b->count);
  assert_memory_equal(a->at, b->at, a->count * sizeof *a->at);
}

static void expect_same_split(Split *split, const Split *model, size_t width) {
  expect_same_offsets(&split->scan.ends, &model->scan.ends);
  expect_same_offsets(&split->scan.breaks, &model->scan.breaks);
  expect_same_offsets(&split->scan.broken, &model->scan.broken);
  assert_int_equal(split->scan.is_bare, model->scan.is_bare);
  assert_int_equal(split->scan.is_ascii, model->scan.is_ascii);
  assert_int_equal(split->row_count, model->row_count);
  assert_memory_equal(split->rows, model->rows, model->row_count * sizeof *model->rows);
  Cell *cells = memory_array(split->row_count, sizeof *cells);
  Buffer scratch = {0};
  assert_non_null(cells);
  for (size_t position = 0; position < width; position++) {
    split_take_column(split, split->rows, split->row_count, position, cells);
    for (size_t i = 0; i < split->row_count; i++) {
      assert_true(text_equal(cell_text(cells[i]), split_peek(model, model->rows[i], position, &scratch)));
      assert_int_equal(cells[i].kind | cells[i].noted, 0);
    }
  }
  buffer_free(&scratch);
  memory_free(cells);
}

/* The model is new each time, and the others have the texts before behind them. */
static void test_long_texts_split_alike_with_any_vectors(void **state) {
  (void)state;
  uint64_t seed = 5;
  Split splits[COUNT_OF(DIALECTS)];
  for (size_t i = 0; i < COUNT_OF(splits); i++) splits[i] = (Split){.dialect = DIALECTS[i]};
  for (size_t round = 0; round < 280; round++) {
    size_t width = 1 + round / 4 % 14;
    Split model = {.dialect = DIALECTS[0]};
    add_table(&model.text, &seed, width);
    assert_true(split_rows(&model));
    if (!model.scan.left_open)
      assert_int_equal(delimited_count_line_ends(buffer_text(&model.text)), model.line_count);
    for (size_t i = 0; i < COUNT_OF(splits); i++) {
      splits[i].text.size = 0;
      buffer_add_buffer(&splits[i].text, &model.text);
      assert_true(split_rows(&splits[i]));
      expect_same_split(&splits[i], &model, width);
    }
    split_free(&model);
  }
  for (size_t i = 0; i < COUNT_OF(splits); i++) split_free(&splits[i]);
}

/* `oddness` is how many of the pieces it may draw on: with few, no cell needs quotes or trimming. */
static void add_field(Buffer *out, uint64_t *seed, char separator, const char *line_end, size_t oddness) {
  const char *const pieces[] = {"a", "7", "é", "b c", " ", "\"\"", ",", ";", "\t", "|", line_end};
  bool is_quoted = oddness > 5 && draw(seed, 2) == 0;
  if (is_quoted) buffer_add_byte(out, '"');
  for (size_t left = draw(seed, 4) * draw(seed, 8); left > 0; left--) {
    const char *piece = pieces[draw(seed, oddness)];
    if (is_quoted || (*piece != separator && *piece != '"' && piece != line_end))
      buffer_add_string(out, piece);
  }
  if (is_quoted) buffer_add_byte(out, '"');
}

typedef struct {
  Buffer rows, row;
  uint64_t line, next_line;
} Oracle;

/* podium also trims within quotes, and gives each line end there as an LF. */
static void oracle_field(void *bytes, size_t size, void *context) {
  Oracle *oracle = context;
  Text text = {bytes, size};
  Buffer cell = {0};
  for (size_t i = 0; i < size; i++) {
    if (text.bytes[i] == '\n' && i > 0 && text.bytes[i - 1] == '\r') continue;
    bool ends_line = text.bytes[i] == '\r' || text.bytes[i] == '\n';
    oracle->next_line += ends_line;
    buffer_add(&cell, ends_line ? text_of("\n") : text_slice(text, i, i + 1));
  }
  buffer_add_byte(&oracle->row, oracle->row.size == 0 ? ':' : '|');
  buffer_add(&oracle->row, text_trim(buffer_text(&cell)));
  buffer_free(&cell);
}

static void oracle_row(int terminator, void *context) {
  (void)terminator;
  Oracle *oracle = context;
  if (oracle->line > 1)
    buffer_format(&oracle->rows, "%s%" PRIu64 "%s", oracle->rows.size > 0 ? " " : "", oracle->line,
                  buffer_string(&oracle->row));
  oracle->row.size = 0;
  oracle->line = ++oracle->next_line;
}

static void check_against_libcsv(Text text, Setup setup) {
  Oracle oracle = {.line = 1, .next_line = 1};
  struct csv_parser parser;
  assert_int_equal(csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI), 0);
  csv_set_delim(&parser, (unsigned char)setup.options.separator);
  assert_int_equal(csv_parse(&parser, text.bytes, text.size, oracle_field, oracle_row, &oracle), text.size);
  assert_int_equal(csv_fini(&parser, oracle_field, oracle_row, &oracle), 0);
  csv_free(&parser);
  Outcome outcome = read_input(text, setup);
  expect_part(text, &outcome.errors, "");
  expect_part(text, &outcome.rows, buffer_string(&oracle.rows));
  outcome_free(&outcome);
  buffer_free(&oracle.rows);
  buffer_free(&oracle.row);
}

static void test_agrees_with_libcsv(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (size_t round = 0; round < 1500; round++) {
    char separator = ",;\t|"[draw(&seed, 4)];
    const char *line_end = LINE_ENDS[draw(&seed, COUNT_OF(LINE_ENDS))];
    size_t width = 1 + draw(&seed, 6);
    size_t oddness = 2 + draw(&seed, 10);
    Buffer text = {0};
    buffer_add_string(&text, "key");
    for (size_t i = 1; i < width; i++) buffer_format(&text, "%ch%zu", separator, i);
    for (size_t rows = draw(&seed, 30); rows > 0; rows--) {
      buffer_add_string(&text, line_end);
      size_t filled = draw(&seed, width);
      for (size_t i = 0; i < width; i++) {
        if (i > 0) buffer_add_byte(&text, separator);
        if (i == filled) buffer_add_byte(&text, 'k');
        if (i != filled) add_field(&text, &seed, separator, line_end, oddness);
      }
    }
    if (draw(&seed, 2) == 0) buffer_add_string(&text, line_end);
    SheetOptions options = {
        .separator = separator, .chunk_bytes = round % 3 * 50, .portable_scanner = round % 2 == 0};
    check_against_libcsv(buffer_text(&text), (Setup){.wanted = {"key"}, .options = options});
    buffer_free(&text);
  }
}

static void test_utf8_agrees_with_icu(void **state) {
  (void)state;
  static const char EDGES[] =
      "\x00\x7F\x80\x8F\x90\x9F\xA0\xBF\xC0\xC1\xC2\xDF\xE0\xE1\xED\xEF\xF0\xF1\xF4\xF5\xFF";
  static const char *const GOOD[] = {"a", "é", "東", "🏅"};
  enum { EDGE_COUNT = sizeof EDGES - 1 };
  uint64_t seed = 4;
  Buffer text = {0};
  for (size_t sequence = 0; sequence < (size_t)EDGE_COUNT * EDGE_COUNT * EDGE_COUNT * EDGE_COUNT;
       sequence++) {
    text.size = 0;
    for (size_t lead = 24 + draw(&seed, 12); text.size < lead;)
      buffer_add_string(&text, GOOD[draw(&seed, 4)]);
    for (size_t i = 0, rest = sequence; i < 4; i++, rest /= EDGE_COUNT)
      buffer_add_byte(&text, EDGES[rest % EDGE_COUNT]);
    buffer_repeat(&text, 'a', draw(&seed, 2) * 64);
    assert_int_equal(utf8_valid_prefix(buffer_text(&text), false), text_valid_prefix(buffer_text(&text)));
  }
  buffer_free(&text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_cuts_and_threads_change_nothing),
      cmocka_unit_test(test_blocks_agree_with_bytes),
      cmocka_unit_test(test_long_texts_split_alike_with_any_vectors),
      cmocka_unit_test(test_agrees_with_libcsv),
      cmocka_unit_test(test_utf8_agrees_with_icu),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
