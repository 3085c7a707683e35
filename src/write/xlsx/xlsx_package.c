#include "write/xlsx/xlsx_package.h"

#include "base/memory.h"

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
#define SCHEMAS "http://schemas.openxmlformats.org/"
#define SPREADSHEET "xmlns=\"" SCHEMAS "spreadsheetml/2006/main\""
#define CONTENT_TYPE(part, type)                                                                             \
  "<Override PartName=\"/xl/" part                                                                           \
  "\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." type "+xml\"/>"
#define RELATIONSHIPS(list)                                                                                  \
  DECLARATION "<Relationships xmlns=\"" SCHEMAS "package/2006/relationships\">" list "</Relationships>"
#define RELATIONSHIP(id, type, target)                                                                       \
  "<Relationship Id=\"" id "\" Type=\"" SCHEMAS "officeDocument/2006/relationships/" type                    \
  "\" Target=\"" target "\"/>"

enum { FIRST_OWN_FORMAT = 164 }; /* Lower numbers name the formats that spreadsheets have built in. */

// clang-format off
static const char *const FIXED_PARTS[][2] = {
    {"[Content_Types].xml",
     DECLARATION "<Types xmlns=\"" SCHEMAS "package/2006/content-types\">"
     "<Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
     "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
     CONTENT_TYPE("workbook.xml", "sheet.main")
     CONTENT_TYPE("styles.xml", "styles")
     CONTENT_TYPE("worksheets/sheet1.xml", "worksheet") "</Types>"},
    {"_rels/.rels", RELATIONSHIPS(RELATIONSHIP("rId1", "officeDocument", "xl/workbook.xml"))},
    {"xl/_rels/workbook.xml.rels",
     RELATIONSHIPS(RELATIONSHIP("rId1", "worksheet", "worksheets/sheet1.xml")
                   RELATIONSHIP("rId2", "styles", "styles.xml"))},
    {"xl/workbook.xml",
     DECLARATION "<workbook " SPREADSHEET " xmlns:r=\"" SCHEMAS "officeDocument/2006/relationships\">"
     "<bookViews><workbookView xWindow=\"240\" yWindow=\"15\" windowWidth=\"16095\" windowHeight=\"9660\"/>"
     "</bookViews><sheets><sheet name=\"Standings\" sheetId=\"1\" r:id=\"rId1\"/></sheets><definedNames>"
     "<definedName name=\"_xlnm.Print_Titles\" localSheetId=\"0\">Standings!$1:$1</definedName>"
     "</definedNames></workbook>"},
};

#define FONT(weight) "<font>" weight "<sz val=\"11\"/><name val=\"Calibri\"/><family val=\"2\"/></font>"
#define HEADING(side) \
  "<xf numFmtId=\"0\" fontId=\"1\" fillId=\"0\" borderId=\"1\" xfId=\"0\" applyFont=\"1\" applyBorder=\"1\" " \
  "applyAlignment=\"1\"><alignment horizontal=\"" side "\" wrapText=\"1\"/></xf>"
#define PLAIN "fontId=\"0\" fillId=\"0\" borderId=\"0\""

/* It ends with the styles that the header lists. */
static const char FIXED_STYLES[] =
    "<fonts count=\"2\">" FONT("") FONT("<b/>") "</fonts>"
    "<fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill>"
    "<fill><patternFill patternType=\"gray125\"/></fill></fills>"
    "<borders count=\"2\"><border><left/><right/><top/><bottom/><diagonal/></border><border><left/><right/>"
    "<top/><bottom style=\"thin\"><color auto=\"1\"/></bottom><diagonal/></border></borders>"
    "<cellStyleXfs count=\"1\"><xf numFmtId=\"0\" " PLAIN "/></cellStyleXfs>"
    "<cellXfs count=\"%zu\"><xf numFmtId=\"0\" " PLAIN " xfId=\"0\"/>" HEADING("left") HEADING("right")
    "<xf numFmtId=\"0\" " PLAIN " xfId=\"0\" applyAlignment=\"1\"><alignment horizontal=\"right\"/></xf>";
// clang-format on

static void print_styles(Buffer *out, const char *const *codes, size_t count) {
  buffer_add_string(out, DECLARATION "<styleSheet " SPREADSHEET ">");
  if (count > 0) buffer_format(out, "<numFmts count=\"%zu\">", count);
  for (size_t i = 0; i < count; i++)
    buffer_format(out, "<numFmt numFmtId=\"%zu\" formatCode=\"%s\"/>", FIRST_OWN_FORMAT + i, codes[i]);
  if (count > 0) buffer_add_string(out, "</numFmts>");
  buffer_format(out, FIXED_STYLES, FIRST_NUMBER_STYLE + count);
  for (size_t i = 0; i < count; i++)
    buffer_format(out, "<xf numFmtId=\"%zu\" " PLAIN " xfId=\"0\" applyNumberFormat=\"1\"/>",
                  FIRST_OWN_FORMAT + i);
  buffer_add_string(
      out, "</cellXfs><cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/>"
           "</cellStyles></styleSheet>");
}

static void start_part(XlsxPackage *package, const char *name, Text start) {
  zip_file_start_member(&package->zip, name);
  zip_file_add(&package->zip, start);
}

void xlsx_package_open(XlsxPackage *package, const char *const *format_codes, size_t format_count) {
  *package = (XlsxPackage){0};
  zip_file_open(&package->zip);
  Buffer styles = {0};
  print_styles(&styles, format_codes, format_count);
  package->zip.failed |= styles.failed;
  for (size_t i = 0; i < COUNT_OF(FIXED_PARTS); i++)
    start_part(package, FIXED_PARTS[i][0], text_of(FIXED_PARTS[i][1]));
  start_part(package, "xl/styles.xml", buffer_text(&styles));
  start_part(package, "xl/worksheets/sheet1.xml", text_of(DECLARATION "<worksheet " SPREADSHEET ">"));
  buffer_free(&styles);
}

void xlsx_package_add(XlsxPackage *package, Buffer *xml) {
  package->zip.failed |= xml->failed;
  zip_file_add(&package->zip, buffer_text(xml));
  package->sheet_size += xml->size;
  xml->size = 0;
}

bool xlsx_package_close(XlsxPackage *package) {
  zip_file_add(&package->zip, text_of("</worksheet>"));
  return zip_file_close(&package->zip);
}
