/* The workbooks here are strict OOXML with parts in unusual places; tests/data has the usual kind. */
#include "unit/read/workbook_support.h"

#define MAIN "'http://purl.oclc.org/ooxml/spreadsheetml/main'"
#define RELATIONSHIPS "http://purl.oclc.org/ooxml/officeDocument/relationships"
#define RELATIONSHIP(id, type, target)                                                                       \
  "<Relationship Id='" id "' Type='" RELATIONSHIPS "/" type "' Target='" target "'/>"
#define UNSAVED "!a formula with no saved value"

typedef struct {
  const char *rows, *merges, *strings, *settings;
  const char *table;  /* Its attributes. */
  const char *format; /* Style 1 has this code, or else the built-in format of `format_number`. */
  int format_number;
} Sketch;

static const char *or_empty(const char *text) { return text ? text : ""; }

static void expect(Sketch sketch, const char *expected) {
  Buffer workbook = {0};
  Buffer sheet = {0};
  Buffer strings = {0};
  Buffer styles = {0};
  buffer_format(&workbook,
                "<x:workbook xmlns:x=" MAIN " xmlns:q='" RELATIONSHIPS
                "'>%s<x:sheets><x:sheet name='Chart' q:id='c'/>"
                "<x:sheet name='Marks' state='show' sheetId='7' q:id='m'/></x:sheets>"
                "<x:extLst><x:workbookPr/></x:extLst></x:workbook>",
                or_empty(sketch.settings));
  buffer_format(&sheet, "<worksheet xmlns=" MAIN "><sheetData>%s</sheetData>%s</worksheet>", sketch.rows,
                or_empty(sketch.merges));
  buffer_format(&strings, "<sst xmlns=" MAIN ">%s</sst>", or_empty(sketch.strings));
  buffer_format(&styles,
                "<styleSheet xmlns=" MAIN "><numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts>"
                "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='%d'/></cellXfs>"
                "</styleSheet>",
                or_empty(sketch.format), sketch.format ? 164 : sketch.format_number);
  char table[128];
  snprintf(table, sizeof table, "<table %s/>", or_empty(sketch.table));
  const ZipPart parts[] = {
      {"_rels/.rels",
       "<Relationships>" RELATIONSHIP("w", "officeDocument", "/book/main.xml") "</Relationships>"},
      {"book/_rels/main.xml.rels",
       "<Relationships>" RELATIONSHIP("t", "styles", "./styles.xml") RELATIONSHIP(
           "m", "worksheet", "a/../../marks.xml") RELATIONSHIP("s", "sharedStrings", "Strings.xml")
           RELATIONSHIP("c", "chartsheet", "chart.xml") "</Relationships>"},
      {"book/main.xml", workbook.bytes},
      {"marks.xml", sheet.bytes},
      {"_rels/marks.xml.rels", "<Relationships>" RELATIONSHIP("a", "table", "table.xml") "</Relationships>"},
      {"table.xml", table},
      {"book\\strings.xml", strings.bytes},
      {"book/styles.xml", styles.bytes},
  };
  expect_workbook(make_zip(parts, COUNT_OF(parts)), NULL, expected);
  buffer_free(&workbook);
  buffer_free(&sheet);
  buffer_free(&strings);
  buffer_free(&styles);
}

/* One cell of style 1 and of this type. */
static void expect_cell(Sketch sketch, const char *type, const char *saved, const char *cell) {
  char rows[128];
  char expected[128];
  snprintf(rows, sizeof rows, "<row><c s='1' t='%s'><v>%s</v></c></row>", type, saved);
  snprintf(expected, sizeof expected, "1: %s\n", cell);
  sketch.rows = rows;
  expect(sketch, expected);
}

static void strings_read_as_they_show(void **state) {
  (void)state;
  expect(
      (Sketch){.strings =
                   "<si/><si><r><rPr><b/></rPr><t>山</t></r>\n<r><t>田</t></r><rPh><t>ヤマダ</t></rPh></si>"
                   "<si><t> a_x000D_b _xD83C__xDFC5_ _xD83C_ _x005F_x0041_ _x12_ </t></si>",
               .rows = "<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c><c t='s'><v>2</v></c></row>"
                       "<row><c t='inlineStr'><is>\n<r><t>8,</t></r><r><t>5</t></r></is></c>"
                       "<c t='str'><f>A1</f><v>_x0041_</v></c><c t='b'><v>0</v></c></row>"},
      "1: |山田|a\rb 🏅 \uFFFD _x0041_ _x12_\n2: 8,5|A|FALSE\n");
  expect((Sketch){.rows = "<row><c t='s'><v>0</v></c></row>"}, "...the text of a cell in row 1 is missing");
}

static void numbers_have_fifteen_digits(void **state) {
  (void)state;
  static const char *const CASES[][2] = {{"8.0999999999999996", "=8.1"},
                                         {"0.30000000000000004", "=0.3"},
                                         {"-99.999999999999986", "=-100"},
                                         {"12.0", "=12"},
                                         {"-0", "=0"},
                                         {"1.2500000000000001E-2", "=0.0125"},
                                         {"1E+20", "=100000000000000000000"},
                                         {"1234567890123456789012", "=1234567890123460000000"},
                                         {"0.66666666666666663", "=0.666666666666667"},
                                         {"1.5E-300", "=15e-301"},
                                         {"NaN", "!NaN"},
                                         {"1,5", "!1,5"}};
  for (size_t i = 0; i < COUNT_OF(CASES); i++) expect_cell((Sketch){0}, "n", CASES[i][0], CASES[i][1]);
}

static void formats_tell_times_and_dates(void **state) {
  (void)state;
  static const char *const NUMBERS[] = {"General",    "0\"%\"", "0.00E+00",    "[Red]0.0;[Blue]-0.0",
                                        "\"days\" 0", "\\d0",   "0.00 m",      "[$SEK-41D] #,##0",
                                        "_s0",        "@",      "General\\ s", "0\";h\";0"};
  static const char *const TIMES[] = {"mm:ss.00",
                                      "[h]:mm:ss",
                                      "[ss].0",
                                      "[m]",
                                      "[$-F400]h:mm:ss\\ AM/PM",
                                      "d hh:mm",
                                      "[=0]\"\";mm:ss.00",
                                      "[=0]0;[&lt;1]m:ss;[h]:mm"};
  static const char *const DATES[] = {"d.m", "YYYY", "mmm", "[$-F800]dddd", "m/d h:mm", "d\"日\""};
  for (size_t i = 0; i < COUNT_OF(NUMBERS); i++)
    expect_cell((Sketch){.format = NUMBERS[i]}, "n", "61.5", "=61.5");
  expect_cell((Sketch){.format = "0.0%"}, "n", "0.615", "=61.5%");
  for (size_t i = 0; i < COUNT_OF(TIMES); i++)
    expect_cell((Sketch){.format = TIMES[i]}, "n", "61.5", "=1476:00:00");
  for (size_t i = 0; i < COUNT_OF(DATES); i++)
    expect_cell((Sketch){.format = DATES[i]}, "n", "61.5", "=1900-03-01 12:00:00");
}

static void times_and_dates_are_exact(void **state) {
  (void)state;
  const Sketch time = {.format_number = 47};
  const Sketch date = {.format_number = 22};
  const Sketch mac = {.format_number = 14, .settings = "<x:workbookPr date1904='true'/>"};
  expect_cell(time, "n", "7.2164351851851849E-4", "=1:02.35");
  expect_cell(time, "n", "7.21643530092593E-4", "=1:02.350001");
  expect_cell(time, "n", "-1.0860995370370371", "=-26:03:59");
  expect_cell(date, "n", "46082.4166666667", "=2026-03-01 10:00:00");
  expect_cell(date, "n", "46082.416666666664", "=2026-03-01 10:00:00");
  expect_cell(date, "n", "46082.416666668098", "=2026-03-01 10:00:00.000124");
  expect_cell(date, "n", "59", "=1900-02-28");
  expect_cell(date, "n", "1E+300", "=1e300");
  expect_cell(mac, "n", "44620", "=2026-03-01");
  expect_cell(date, "d", "2026-03-01T09:59:59.99999999999840", "=2026-03-01 10:00:00");
  expect_cell(time, "d", "00:01:02.350", "=1:02.35");
  expect_cell(time, "d", "1900-01-01T02:03:59", "=26:03:59");
  expect_cell(time, "d", "P1DT2H3M59S", "=26:03:59");
  expect_cell(time, "n", "46082.4166666667", "=2026-03-01 10:00:00");
  expect_cell(time, "d", "2026-03-01T10:00:00", "=2026-03-01 10:00:00");
  expect_cell(time, "d", "PT1105978H", "=2026-03-01 10:00:00");
  expect_cell((Sketch){.format_number = 46}, "n", "46082.5", "=1105980:00:00");
  expect_cell(date, "d", "P1M", "!P1M");
}

static void formulas_need_saved_values(void **state) {
  (void)state;
  const char *recalculate = "<x:calcPr fullCalcOnLoad='1'/>";
  expect((Sketch){.rows = "<row><c><f>1</f></c><c t='str'><f>1</f><v/></c><c t='e'><f>1</f><v>#N/A</v></c>"
                          "<c><f>1</f><v>0</v></c></row>"},
         "1: " UNSAVED "||!#N/A|=0\n");
  expect(
      (Sketch){.settings = recalculate, .rows = "<row><c><f>1</f><v>2</v></c><c><f>1</f><v>0</v></c></row>"},
      "...1: =2|=0\nstatus 1 in:Marks!B1: every formula in this column is saved as 0");
  expect(
      (Sketch){
          .settings = recalculate,
          .rows =
              "<row><c><v>0</v></c><c r='C1'><f>1</f><v>0</v></c></row><row><c><f>1</f><v>0</v></c></row>"},
      "1: =0||=0\n2: " UNSAVED "\n");
  expect((Sketch){.settings = recalculate,
                  .rows = "<row><c><f>1</f><v>0</v></c></row><row><c><f>1</f><v>2</v></c></row>"},
         "1: =0\n2: =2\n");
}

static void cells_find_their_places(void **state) {
  (void)state;
  expect((Sketch){.rows = "<row r='2'><c r='C2' s=''><v>1</v></c><c><v>2</v></c><c r='Z2' s='1'/></row><row/>"
                          "<row hidden='1'><c/><c><v>3</v></c></row><row><c r='B9'><v>4</v></c></row>"
                          "<row hidden='1'><c/></row><row r='1048576' hidden='true'><c><v>5</v></c></row>"},
         "2: ||=1|=2\n4: |=3\n9: |=4\n1048576: =5\nin:Marks!4: warning: 2 rows are hidden, this one first, "
         "and count "
         "all the same; delete them to leave them out\n");
  expect((Sketch){.rows = "<row><c r='XFD1'><v>1</v></c></row>"}, "...|||=1\n");
  expect((Sketch){.rows = "<row><c r='XFE1'><v>1</v></c></row>"},
         "...in:Marks!1: this row has more than 16,384");
  expect((Sketch){.rows = "<row r='1048577'><c><v>1</v></c></row>"}, "...more than 1,048,576 rows");
  expect((Sketch){.rows = "<row r='2'><c/></row><row r='2'><c/></row>"}, "...row 2 is out of order");
  expect((Sketch){.rows = "<row><c><v>1</v></c><c r='A1'><v>2</v></c></row>"},
         "...Marks!A1: this cell is saved twice");
  expect((Sketch){.rows = "<row><c/><c r='B2'/></row>"}, "...row 1 has a cell \"B2\"");
  expect((Sketch){.rows = ""},
         "status 1 in: no visible sheet has any data; the sheets are \"Chart\" and \"Marks\"");
}

static void merges_reach_down_and_not_across(void **state) {
  (void)state;
  expect((Sketch){.strings = "<si><t>Title</t></si><si><t>Ash</t></si>",
                  .rows =
                      "<row r='1'><c t='s'><v>0</v></c><c><v>9</v></c></row><row r='2'><c><v>9</v></c></row>"
                      "<row r='3'><c t='s'><v>1</v></c><c><v>1</v></c><c><v>5</v></c></row>"
                      "<row r='5'><c r='B5'><v>2</v></c></row><row r='6'><c r='B6'><v>3</v></c></row>",
                  .merges =
                      "<mergeCells><mergeCell ref='C3:C5'/><mergeCell ref='A3:A5'/><mergeCell ref='A1:C2'/>"
                      "</mergeCells>"},
         "1: Title\n3: Ash|=1|=5\n5: Ash|=2|=5\n6: |=3\n");
  expect((Sketch){.rows = "<row><c><v>1</v></c><c><v>5</v></c></row><row><c><v>2</v></c></row>",
                  .merges = "<mergeCells><mergeCell ref='B1:B2'/></mergeCells>"},
         "...2: =2|=5\nin:Marks!B1: warning: this number is merged down over several rows");
}

static void a_table_declares_its_totals(void **state) {
  (void)state;
  const char *rows = "<row><c><v>1</v></c></row>";
  expect((Sketch){.rows = rows, .table = "ref='B1:C5' totalsRowCount='1'"}, "1: =1\ntotals: 5\n");
  expect((Sketch){.rows = rows, .table = "ref='C1:D5' totalsRowCount='1'"}, "1: =1\n");
  expect((Sketch){.rows = rows, .table = "ref='A1:B5' totalsRowShown='1'"}, "1: =1\n");
}

static void shared_strings_count_toward_a_row(void **state) {
  (void)state;
  Buffer strings = {0};
  buffer_add_string(&strings, "<si><t>");
  buffer_repeat(&strings, 'x', ROW_BYTES_LIMIT / 2 + 1);
  buffer_add_string(&strings, "</t></si>");
  expect((Sketch){.strings = buffer_string(&strings),
                  .rows = "<row><c t='s'><v>0</v></c><c t='s'><v>0</v></c></row>"},
         "status 1 in:Marks!1: this row is larger than 16 MiB, the limit");
  buffer_free(&strings);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(strings_read_as_they_show),        cmocka_unit_test(numbers_have_fifteen_digits),
      cmocka_unit_test(formats_tell_times_and_dates),     cmocka_unit_test(times_and_dates_are_exact),
      cmocka_unit_test(formulas_need_saved_values),       cmocka_unit_test(cells_find_their_places),
      cmocka_unit_test(merges_reach_down_and_not_across), cmocka_unit_test(shared_strings_count_toward_a_row),
      cmocka_unit_test(a_table_declares_its_totals),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
