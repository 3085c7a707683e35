/* Documents on a terminal: however narrow it is, lines fit, numbers stay whole and no text is lost. */
#include "base/text/display.h"
#include "write/document.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static size_t draw(uint64_t *seed, size_t bound) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (size_t)(*seed >> 33) % bound;
}

static void add_words(Buffer *out, uint64_t *seed, size_t most) {
  static const char *const PIECES[] = {
      "x", "xx ", " x", "sum(x", "x_x", "抹x茶", "👨‍👩‍👧‍👦", "e\xCC\x81", "xxxxxxxxx"};
  for (size_t left = draw(seed, most); left > 0; left--)
    buffer_add_string(out, PIECES[draw(seed, COUNT_OF(PIECES))]);
}

static size_t count_of(Text text, Text wanted) {
  size_t count = 0;
  for (size_t at = 0; at + wanted.size <= text.size; at++)
    count += text_equal(text_slice(text, at, at + wanted.size), wanted);
  return count;
}

static void make_table(Document *document, uint64_t *seed) {
  size_t count = 2 + draw(seed, 7);
  document_add_table(document, count);
  for (size_t c = 0; c < count; c++) {
    for (size_t left = draw(seed, 6); left > 0; left--)
      buffer_add_string(&document->draft, draw(seed, 2) ? "max(h) " : "h");
    document_add_cell(document, STYLE_PLAIN);
  }
  for (size_t i = 0; i < 4 * count; i++) {
    CellStyle style = i % count == 1 ? STYLE_PLAIN : i % count == count - 1 ? STYLE_NOTE : STYLE_FIGURE;
    if (style == STYLE_FIGURE)
      buffer_format(&document->draft, "%zu.%zu", draw(seed, 100000), draw(seed, 1000));
    else
      add_words(&document->draft, seed, 20);
    document_add_cell(document, style);
  }
}

static void check_table(const Block *table, Text printed, size_t width) {
  for (size_t from = 0, at = 0; from < printed.size; from = ++at) {
    while (printed.bytes[at] != '\n') at++;
    assert_in_range(display_width(text_slice(printed, from, at)), 0, width);
    assert_true(at == from || printed.bytes[at - 1] != ' ');
  }
  static const char *const KEPT[] = {"茶", "👨‍👩‍👧‍👦", "e\xCC\x81"};
  for (size_t k = 0; k < COUNT_OF(KEPT); k++) {
    size_t expected = 0;
    for (size_t i = table->column_count; i < table->cell_count; i++)
      expected += count_of(table->cells[i].text, text_of(KEPT[k]));
    assert_int_equal(count_of(printed, text_of(KEPT[k])), expected);
  }
  for (size_t i = 0; i < table->cell_count; i++)
    if (table->cells[i].style == STYLE_FIGURE) assert_true(count_of(printed, table->cells[i].text) > 0);
}

static void tables_fit_and_lose_nothing(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (size_t round = 0; round < 300; round++) {
    Document document = {0};
    Buffer out = {0};
    Destination destination = {.width = 34 + draw(&seed, 90)};
    make_table(&document, &seed);
    document_print_text(&out, &document, &destination);
    assert_false(out.failed);
    check_table(document.blocks, buffer_text(&out), destination.width);
    buffer_free(&out);
    document_free(&document);
  }
}

static void add(Document *document, BlockKind kind, const char *text) {
  buffer_add_string(&document->draft, text);
  document_add(document, kind);
}

static void prose_wraps_but_not_inside_a_number(void **state) {
  (void)state;
  Document document = {0};
  Buffer out = {0};
  add(&document, BLOCK_HEADING, "Ana\a");
  add(&document, BLOCK_PARAGRAPH, "She has 1234567890.123456789 in all:");
  add(&document, BLOCK_ITEM, "five marks from two judges");
  add(&document, BLOCK_ITEM, "<none> lost");
  document_print_text(&out, &document, &(Destination){.width = 16});
  assert_string_equal(buffer_string(&out), "Ana\\x07\n\nShe has\n1234567890.123456789\nin all:\n"
                                           "- five marks\n  from two\n  judges\n- <none> lost\n");
  out.size = 0;
  document_print_html(&out, &document, 2);
  assert_string_equal(buffer_string(&out),
                      "<h2>Ana\\x07</h2>\n<p>She has 1234567890.123456789 in all:</p>\n<ul>\n"
                      "<li>five marks from two judges</li>\n<li>&lt;none&gt; lost</li>\n</ul>\n");
  buffer_free(&out);
  document_free(&document);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(tables_fit_and_lose_nothing),
                                     cmocka_unit_test(prose_wraps_but_not_inside_a_number)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
