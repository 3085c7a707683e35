/* The rows of an xlsx sheet. Empty rows and cells are absent, and one that does not say where it stands comes
 * next after the one before. */
#include "read/workbook/xlsx.h"

#include "base/text/display.h"
#include "number/read/scan.h"

/* worksheet, sheetData, row, c. */
enum { ROW_DEPTH = 3, CELL_DEPTH = 4 };

static bool start_row(Xlsx *xlsx, XmlElement element) {
  xlsx->row++;
  xlsx->column = 0;
  xlsx->row_started = false;
  xlsx->row_is_hidden = xml_flag(element, "hidden");
  return xml_count(&xlsx->xml, element, "r", &xlsx->row);
}

static bool start_cell(Xlsx *xlsx, XmlElement element) {
  const char *type = xml_attribute(element, "t");
  const char *reference = xml_attribute(element, "r");
  CellPlace place = {xlsx->row, xlsx->column + 1};
  if (reference) {
    Text rest = text_of(reference);
    if (!xlsx_take_place(&rest, &place) || rest.size > 0 || (xlsx->row_started && place.row != xlsx->row))
      return zip_damaged(xlsx->book->zip, "row %zu has a cell %s", xlsx->row,
                         quoted(text_of(reference)).text);
  }
  xlsx->row = place.row;
  xlsx->column = place.column;
  /* The row starts with its first cell, which may be the only one to know its number. */
  if (!xlsx->row_started && !grid_start_row(&xlsx->book->grid, xlsx->row, 1, xlsx->row_is_hidden))
    return false;
  xlsx->row_started = true;
  xlsx->cell = (XlsxSourceCell){.type = (char)(xml_is(type, "str") ? 'f' : type && type[0] ? type[0] : 'n')};
  xlsx->saved.size = xlsx->spelled.size = 0;
  return xml_count(&xlsx->xml, element, "s", &xlsx->cell.style);
}

static bool put(Xlsx *xlsx, Text text, CellKind kind) {
  return grid_put(&xlsx->book->grid, xlsx->column, 1, text, kind);
}

static bool put_shared_string(Xlsx *xlsx, Text saved) {
  const XlsxStrings *strings = &xlsx->strings;
  size_t index = (size_t)digits_value(take_digits(&saved));
  if (saved.size > 0 || index >= strings->count)
    return zip_damaged(xlsx->book->zip, "the text of a cell in row %zu is missing", xlsx->row);
  size_t start = index > 0 ? strings->ends[index - 1] : 0;
  return put(xlsx, text_slice(buffer_text(&strings->text), start, strings->ends[index]), CELL_TYPED);
}

static bool put_value(Xlsx *xlsx, Text saved) {
  size_t style = xlsx->cell.style;
  ShownAs shown = style < xlsx->styles.size ? (ShownAs)xlsx->styles.bytes[style] : SHOWN_AS_NUMBER;
  bool is_sound = (xlsx->cell.type == 'd' ? value_add_iso : value_add_number)(&xlsx->spelled, saved, shown,
                                                                              xlsx->from_1904);
  if (xlsx->spelled.failed) return false;
  return is_sound ? put(xlsx, buffer_text(&xlsx->spelled), CELL_PLAIN) : put(xlsx, saved, CELL_ERROR);
}

static bool end_cell(Xlsx *xlsx) {
  const XlsxSourceCell *cell = &xlsx->cell;
  bool is_text = cell->type == 'f' || cell->type == 'i';
  if (is_text) xlsx_unescape(&xlsx->saved);
  Text saved = text_trim(buffer_text(&xlsx->saved));
  bool is_unsaved = is_text ? !cell->has_value : saved.size == 0;
  if (cell->has_formula &&
      (is_unsaved || (text_is_word(saved, "0") && xlsx_zero_is_unsaved(xlsx, xlsx->column))))
    return put(xlsx, text_of(NO_SAVED_VALUE), CELL_ERROR);
  if (is_text || saved.size == 0) return put(xlsx, saved, CELL_TYPED);
  if (cell->type == 's') return put_shared_string(xlsx, saved);
  if (cell->type == 'e') return put(xlsx, saved, CELL_ERROR);
  if (cell->type == 'b')
    return put(xlsx, text_of(text_is_word(saved, "0") || text_is_word(saved, "false") ? "FALSE" : "TRUE"),
               CELL_TYPED);
  return put_value(xlsx, saved);
}

static bool start_in_cell(Xlsx *xlsx, XmlElement element) {
  bool is_inline = xml_is(element.name, "is");
  if (xml_is(element.name, "f")) xlsx->cell.has_formula = true;
  if (!is_inline && !xml_is(element.name, "v")) return xml_skip(&xlsx->xml);
  xlsx->cell.has_value = true;
  xlsx->saved.size = 0;
  if (is_inline)
    xlsx->cell.type = 'i';
  else
    xlsx->xml.capture = &xlsx->saved;
  return true;
}

static bool sheet_start(Xml *xml, XmlElement element) {
  Xlsx *xlsx = xml->context;
  if (xml->depth < ROW_DEPTH) return xml->depth == 1 || xml_is(element.name, "sheetData") || xml_skip(xml);
  if (xml->depth == ROW_DEPTH) return xml_is(element.name, "row") ? start_row(xlsx, element) : xml_skip(xml);
  if (xml->depth == CELL_DEPTH) return xml_is(element.name, "c") ? start_cell(xlsx, element) : xml_skip(xml);
  if (xml->depth == CELL_DEPTH + 1) return start_in_cell(xlsx, element);
  return xlsx_start_in_string(xml, element, &xlsx->saved);
}

static bool sheet_end(Xml *xml, const char *name) {
  (void)name;
  Xlsx *xlsx = xml->context;
  xml->capture = NULL;
  if (xml->depth == ROW_DEPTH && xlsx->row_started) xml_pause(xml);
  return xml->depth != CELL_DEPTH || end_cell(xlsx);
}

bool xlsx_start_sheet(void *reader, size_t tab) {
  static const XmlHandlers HANDLERS = {sheet_start, sheet_end};
  Xlsx *xlsx = reader;
  const char *part = xlsx->book->tabs[tab].part;
  xml_close(&xlsx->xml);
  xlsx->row = 0;
  xlsx->xml.ended = !part;
  return !part || (xlsx_read_tables(xlsx, part) && xlsx_survey_sheet(xlsx, part) &&
                   xml_open(&xlsx->xml, xlsx->book->zip, part, &HANDLERS, xlsx));
}

bool xlsx_read_row(void *reader, bool *ended) {
  Xlsx *xlsx = reader;
  if (!xml_run(&xlsx->xml)) return false;
  *ended = xlsx->xml.ended;
  return true;
}
