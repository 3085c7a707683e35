/* The input is one cell, read as a number, as a date and as a workbook's saved value. */
#include "fuzz.h"

#include "number/read/date.h"
#include "number/read/parse.h"
#include "read/workbook/workbook_value.h"

static bool same(Number a, Number b) {
  return !number_is_blank(a) && !number_is_blank(b) && number_compare(a, b) == 0;
}

static void read_number(Arena *arena, Cell cell, DecimalMark mark) {
  Typed typed = typed_number(arena, cell_text(cell), mark);
  fuzz_require((typed.verdict == TYPED_NUMBER) != number_is_blank(typed.value), "only a number has a value");

  Numbers quick;
  uint32_t odd[1];
  size_t odd_count = 0;
  fuzz_require(numbers_parse(arena, &cell, 1, mark, &quick, odd, &odd_count), "a column can be read");
  fuzz_require(odd_count > 0 || same(numbers_get(&quick, 0), typed.value), "both parsers agree");
  if (typed.verdict != TYPED_NUMBER || !number_decimals_end(typed.value)) return;

  Buffer out = {0};
  (typed.is_time ? number_print_time : number_print)(&out, typed.value, 0);
  Typed again = typed_number(arena, buffer_text(&out), MARK_POINT);
  fuzz_require(again.verdict == TYPED_TOO_LONG || same(again.value, typed.value), "a number reads back");
  buffer_free(&out);

  Typed open = typed_number(arena, cell_text(cell), MARK_OPEN);
  fuzz_require(open.verdict != TYPED_NUMBER || same(open.value, typed.value), "a clear number has one value");
}

static void read_date(Arena *arena, Text text, DateStyle style) {
  Number seconds;
  if (date_read(arena, text, style, &seconds) != DATE_OK) return;
  Buffer out = {0};
  date_print(&out, seconds);
  /* A zone can move a date out of the years that have four digits. */
  Number again;
  fuzz_require(date_read(arena, buffer_text(&out), DATE_ISO_ONLY, &again) != DATE_OK || same(again, seconds),
               "a date reads back");
  buffer_free(&out);
}

static void read_saved(Text text, ShownAs shown) {
  Buffer out = {0};
  fuzz_require(value_add_number(&out, text, shown, text.size % 2) == (out.size > 0), "a value or nothing");
  out.size = 0;
  fuzz_require(value_add_iso(&out, text, shown, text.size % 2) == (out.size > 0), "a value or nothing");
  buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Text text = {(const char *)data, size};
  if (text_valid_prefix(text) < size) return -1;
  text = text_trim(text);
  Arena arena = {0};
  (void)typed_evidence(text);
  for (DecimalMark mark = MARK_OPEN; mark <= MARK_COMMA; mark++)
    read_number(&arena, cell_new(&arena, text, CELL_TYPED), mark);
  for (DateStyle style = DATE_ISO_ONLY; style <= DATE_MONTH_FIRST; style++) read_date(&arena, text, style);
  for (ShownAs shown = SHOWN_AS_NUMBER; shown <= SHOWN_AS_DATE; shown++) read_saved(text, shown);
  arena_free(&arena);
  return 0;
}
