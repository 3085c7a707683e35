#include "unit/read/workbook_support.h"

#define SPACE(prefix, name) " xmlns:" prefix "='urn:oasis:names:tc:opendocument:xmlns:" name ":1.0'"
#define ROW(attributes, cells) "<t:table-row " attributes ">" cells "</t:table-row>"
#define CELL(attributes, content) "<t:table-cell " attributes ">" content "</t:table-cell>"
#define WORD(attributes, text) CELL("o:value-type='string' " attributes, "<x:p>" text "</x:p>")
#define FORMULA(value, text)                                                                                 \
  CELL("t:formula='of:=1' o:value-type='float' o:value='" value "'", "<x:p>" text "</x:p>")
#define ROWS(count) "t:number-rows-repeated='" #count "'"
#define COLUMNS(count) "t:number-columns-repeated='" #count "'"

static void expect(const char *rows, const char *expected) {
  Buffer content = {0};
  buffer_format(
      &content,
      "<o:document-content" SPACE("o", "office") SPACE("t", "table") SPACE(
          "x", "text") "><o:body><o:spreadsheet>"
                       "<t:table t:name='Blank'/><t:named-expressions/><t:table t:name='Marks'>%s</t:table>"
                       "<t:table t:name='Later'>" ROW(
                           "", WORD("", "later")) "</t:table>"
                                                  "</o:spreadsheet></o:body></o:document-content>",
      rows);
  expect_workbook(make_zip(&(ZipPart){"content.xml", content.bytes}, 1), NULL, expected);
  buffer_free(&content);
}

static void values_come_before_what_is_shown(void **state) {
  (void)state;
  expect(ROW("", CELL("o:value-type='currency' o:value='1200.4999999999998'", "<x:p>1.200,50 €</x:p>")
                     CELL("o:value-type='time' o:time-value='-PT26H03M59.000001S'", "")
                         CELL("o:value-type='date' o:date-value='2026-03-01T10:00:00.5'", "")
                             CELL("o:value-type='boolean' o:boolean-value='true'", "<x:p>WAHR</x:p>")
                                 WORD("o:string-value='saved'", "shown")),
         "1: =1200.5|=-26:03:59.000001|=2026-03-01 10:00:00.5|TRUE|saved\n");
}

static void text_leaves_out_comments(void **state) {
  (void)state;
  expect(
      ROW("",
          CELL("",
               "<o:annotation><x:p>note</x:p></o:annotation>\n<x:p>a<x:s x:c='2'/><x:span>b</x:span>c<x:tab/>"
               "<x:ruby><x:ruby-base>山</x:ruby-base><x:ruby-text>やま</x:ruby-text></x:ruby></x:p>\n<x:p>d</"
               "x:p>")),
      "1: a  bc\t山\nd\n");
}

static void errors_do_not_pass_for_zero(void **state) {
  (void)state;
  expect(ROW("", FORMULA("0", "#DIV/0!") FORMULA("0", "#NV") FORMULA("0", "Err:502") FORMULA("0", "###")
                     FORMULA("0", "#0") CELL("t:formula='of:=1'", "<x:p/>") CELL("t:formula='of:=1'", "")
                         WORD("", "#win!")),
         "1: !#DIV/0!|!#NV|!Err:502|=0|=0||!a formula with no saved value|#win!\n");
}

static void repeats_are_spelled_out(void **state) {
  (void)state;
  expect(ROW(ROWS(1000000), CELL(COLUMNS(16384), "")) "<t:table-row-group>" ROW(
             ROWS(2) " t:visibility='filter'",
             CELL(COLUMNS(2), "")
                 WORD(COLUMNS(2), "a")) "</t:table-row-group>" ROW(ROWS(99999999999),
                                                                   CELL(COLUMNS(99999999999), "")),
         "1000001: ||a|a\n1000002: ||a|a\nin:Marks!1000001: warning: 2 rows are hidden, this one first, and "
         "count all "
         "the same; delete them to leave them out\n");
  expect(ROW("", WORD("t:number-rows-spanned='3'", "Ash") WORD("", "1"))
             ROW(ROWS(3), "<t:covered-table-cell/>" WORD("", "2")),
         "1: Ash|1\n2: Ash|2\n3: Ash|2\n4: |2\n");
}

static void bombs_are_refused_before_any_row(void **state) {
  (void)state;
  expect(ROW(ROWS(1048576), WORD(COLUMNS(16384), "a")),
         "status 1 in: this file unpacks to more than 2 GiB, the limit; save the sheet as CSV");
  expect(ROW(ROWS(1048577), WORD("", "a")), "status 1 in:Marks!1: the sheet has more than 1,048,576 rows, "
                                            "the limit for a workbook; save it as CSV");
  expect(ROW("", WORD(COLUMNS(16385), "a")), "...more than 16,384 columns");
  expect(ROW("", WORD(COLUMNS(16384), "a<x:s x:c='1023'/>a")), "...this row is larger than 16 MiB");
  expect(ROW("", WORD("", "<x:s x:c='2000000000'/>")), "...a cell is larger than 16 MiB");
  expect(ROW(ROWS(-1), ""), "...not a whole number");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_come_before_what_is_shown), cmocka_unit_test(text_leaves_out_comments),
      cmocka_unit_test(errors_do_not_pass_for_zero),      cmocka_unit_test(repeats_are_spelled_out),
      cmocka_unit_test(bombs_are_refused_before_any_row),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
