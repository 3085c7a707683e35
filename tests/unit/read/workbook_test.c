/* What both kinds of workbook share, and files that real programs wrote. */
#include "unit/read/workbook_support.h"

#define REGATTA(first, second, third)                                                                        \
  "1: Spring regatta\n"                                                                                      \
  "3: crew|mark|share|time|entered|paid|double\n"                                                            \
  "4: Åsa  & Kip|=8.1|=80%|=1:02.35|=2026-03-01 10:00:00|TRUE|" first "\n"                                   \
  "5: Åsa  & Kip|=-1200.5|=12.5%|=26:03:59|=2026-03-02|FALSE|" second "\n"                                   \
  "6: Two\nlines|||=0:59.8|=2026-03-01 23:59:59.25" third "\n"                                               \
  "in:Heats!6: warning: this row is hidden, and counts all the same; delete it to leave it out\n"
#define UNSAVED "!a formula with no saved value"

static const char *const CALCULATED[] = {"tests/data/regatta-libreoffice.xlsx",
                                         "tests/data/regatta-libreoffice.ods"};

static void real_workbooks_read_alike(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(CALCULATED); i++)
    expect_workbook(read_file(CALCULATED[i]), NULL, REGATTA("=24.3", "!#DIV/0!", ""));
  expect_workbook(read_file("tests/data/regatta-openpyxl.xlsx"), NULL,
                  REGATTA(UNSAVED, UNSAVED, "||" UNSAVED));
  expect_workbook(read_file("tests/data/formula-xlsxwriter.xlsx"), NULL,
                  "...2: xy _x0041_\001z|=0\nstatus 1 in:Sheet1!B2: every formula");
}

static void a_sheet_can_be_asked_for(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(CALCULATED); i++) {
    expect_workbook(read_file(CALCULATED[i]), "notes", "1: for the jury\n");
    expect_workbook(read_file(CALCULATED[i]), "Empty", "");
    expect_workbook(read_file(CALCULATED[i]), "Heats", "...3: crew|mark");
    expect_workbook(
        read_file(CALCULATED[i]), "Haets",
        "status 2 in: there is no sheet \"Haets\" (did you mean \"Heats\"?); the sheets are \"Notes\" "
        "(hidden), \"Empty\" and \"Heats\"");
  }
}

static void damage_never_changes_the_rows(void **state) {
  (void)state;
  for (size_t i = 0; i < COUNT_OF(CALCULATED); i++) {
    Buffer zip = read_file(CALCULATED[i]);
    for (size_t size = 4; size < zip.size - 4; size += 97)
      expect_records(open_chosen_tab, (Text){zip.bytes, size}, NULL, "...cut short");
    size_t refused = 0;
    for (size_t at = 0; at < zip.size; at += 7) {
      zip.bytes[at] ^= 0x14;
      Buffer account = read_records(open_chosen_tab, buffer_text(&zip), NULL);
      if (strstr(buffer_string(&account), "status 1 in"))
        refused++;
      else
        assert_string_equal(account.bytes, REGATTA("=24.3", "!#DIV/0!", ""));
      buffer_free(&account);
      zip.bytes[at] ^= 0x14;
    }
    assert_true(refused > 0);
    buffer_free(&zip);
  }
}

/* Where the zip's list describes its first part. */
static char *first_listing(const Buffer *zip) { return memmem(zip->bytes, zip->size, "PK\1\2", 4); }

static void what_is_no_workbook_is_told_apart(void **state) {
  (void)state;
  enum { FLAGS = 8, CHECKSUM = 16, SIZE = 24, LOCAL_CHECKSUM = 14 };
  const ZipPart content = {"content.xml", "<a/>"};
  expect_workbook(make_zip(&content, 1), NULL, "...this document is not an xlsx or ods");
  expect_records(open_chosen_tab, text_of("a,b"), NULL, "...this is not an xlsx or ods workbook");
  expect_workbook(make_zip((ZipPart[]){content, {"META-INF/manifest.xml", "<m:encryption-data/>"}}, 2), NULL,
                  "...locked with a password");

  expect_workbook(
      make_zip((ZipPart[]){{"encrypted-package", "x"}, {"META-INF/manifest.xml", "<m:encryption-data/>"}}, 2),
      NULL, "...is encrypted");

  Buffer zip = make_zip(&content, 1);
  first_listing(&zip)[FLAGS] |= 1;
  expect_workbook(zip, NULL, "...locked with a password");
  zip = make_zip(&content, 1);
  memcpy(first_listing(&zip) + SIZE, (uint8_t[]){1, 0, 0, 0x80}, 4);
  expect_workbook(zip, NULL, "...unpacks to more than 2 GiB");
  zip = make_zip(&content, 1);
  first_listing(&zip)[CHECKSUM]++;
  zip.bytes[LOCAL_CHECKSUM]++;
  expect_workbook(zip, NULL, "...content.xml fails its checksum");
}

static void xml_is_held_to_limits(void **state) {
  (void)state;
  expect_workbook(make_zip(&(ZipPart){"content.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"}, 1), NULL,
                  "...it has a DOCTYPE");
  expect_workbook(make_zip(&(ZipPart){"content.xml", "<a><b>"}, 1), NULL, "...content.xml cannot be read");
  expect_workbook(make_zip(&(ZipPart){"content.xml", "<a>\xED\xA0\x80</a>"}, 1), NULL,
                  "...content.xml cannot be read");
  Buffer xml = {0};
  for (int i = 0; i <= 200; i++) buffer_add_string(&xml, "<a>");
  expect_workbook(make_zip(&(ZipPart){"content.xml", buffer_string(&xml)}, 1), NULL, "...more than 200 deep");
  xml.size = 0;
  buffer_add_string(&xml, "<a b='");
  buffer_repeat(&xml, 'x', ROW_BYTES_LIMIT + 1);
  expect_workbook(make_zip(&(ZipPart){"content.xml", buffer_string(&xml)}, 1), NULL, "...larger than 16 MiB");
  buffer_free(&xml);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(real_workbooks_read_alike),     cmocka_unit_test(a_sheet_can_be_asked_for),
      cmocka_unit_test(damage_never_changes_the_rows), cmocka_unit_test(what_is_no_workbook_is_told_apart),
      cmocka_unit_test(xml_is_held_to_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
