/* A first pass over a sheet, made only where it could find something.
 *
 * Libraries that write formulas without working them out save 0 for each, and ask for the workbook to be
 * recalculated when it is opened. Taken at their word, those zeros would tie every entry. A column that
 * is mostly such formulas raises a doubt. A few among numbers, such as a total, are errors only if they are
 * used. */
#include "read/workbook/xlsx.h"

#include "number/read/scan.h"

#include <stdlib.h>

typedef struct {
  Xlsx *xlsx;
  bool checks_formulas;
  CellPlace place;
  bool is_formula, is_number;
} Survey;

bool xlsx_take_place(Text *rest, CellPlace *place) {
  Text letters = take_letters(rest);
  *place = (CellPlace){.row = (size_t)digits_value(take_digits(rest))};
  for (size_t i = 0; i < letters.size && place->column <= COLUMNS_LIMIT; i++)
    place->column = place->column * 26 + (size_t)(ascii_lower(letters.bytes[i]) - 'a' + 1);
  return place->row > 0 && place->column > 0;
}

bool xlsx_read_range(const char *text, CellRange *range) {
  Text rest = text_of(text ? text : "");
  return xlsx_take_place(&rest, &range->first) && take_byte(&rest, ':') &&
         xlsx_take_place(&rest, &range->last);
}

/* A range of one cell, or of whole rows or columns, changes nothing that could be read. */
static bool add_merge(Xlsx *xlsx, const char *range) {
  CellRange merge;
  return !xlsx_read_range(range, &merge) || grid_merge(&xlsx->book->grid, merge);
}

/* A place that is not good is left for the reading of the rows to report. */
static void start_cell(Survey *survey, XmlElement element) {
  const char *reference = xml_attribute(element, "r");
  const char *type = xml_attribute(element, "t");
  Text rest = text_of(reference ? reference : "");
  CellPlace place;
  survey->place.column++;
  if (xlsx_take_place(&rest, &place)) survey->place = place;
  survey->is_formula = false;
  survey->is_number = !type || xml_is(type, "n");
}

static bool survey_start(Xml *xml, XmlElement element) {
  Survey *survey = xml->context;
  Xlsx *xlsx = survey->xlsx;
  if (xml_is(element.name, "mergeCell")) return add_merge(xlsx, xml_attribute(element, "ref"));
  if (xml_is(element.name, "row")) {
    survey->place = (CellPlace){survey->place.row + 1, 0};
    return survey->checks_formulas ? xml_count(xml, element, "r", &survey->place.row) : xml_skip(xml);
  }
  if (xml_is(element.name, "c")) start_cell(survey, element);
  if (xml_is(element.name, "f")) survey->is_formula = true;
  if (xml_is(element.name, "v")) {
    xlsx->saved.size = 0;
    xml->capture = &xlsx->saved;
  }
  return true;
}

static bool count_value(const Survey *survey, Text saved) {
  Xlsx *xlsx = survey->xlsx;
  size_t at = survey->place.column;
  if (saved.size == 0 || at == 0 || at > COLUMNS_LIMIT) return true;
  if (!memory_grow(&xlsx->columns, &xlsx->column_capacity, at, sizeof(XlsxColumn))) return false;
  while (xlsx->column_count < at) xlsx->columns[xlsx->column_count++] = (XlsxColumn){0};
  XlsxColumn *column = &xlsx->columns[at - 1];
  if (!survey->is_formula)
    column->numbers += survey->is_number;
  else if (!text_is_word(saved, "0"))
    column->has_worked_formula = true;
  else if (column->zero_formulas++ == 0)
    column->first_zero_row = survey->place.row;
  return true;
}

static bool survey_end(Xml *xml, const char *name) {
  (void)name;
  const Buffer *saved = xml->capture;
  xml->capture = NULL;
  return !saved || count_value(xml->context, text_trim(buffer_text(saved)));
}

static bool is_mostly_unsaved(const XlsxColumn *column) {
  return !column->has_worked_formula && column->zero_formulas > column->numbers;
}

bool xlsx_zero_is_unsaved(const Xlsx *xlsx, size_t column) {
  return column <= xlsx->column_count && !xlsx->columns[column - 1].has_worked_formula &&
         !is_mostly_unsaved(&xlsx->columns[column - 1]);
}

static bool list_unsaved_columns(const Xlsx *xlsx, WorkbookGrid *grid) {
  for (size_t i = 0; i < xlsx->column_count; i++) {
    if (!is_mostly_unsaved(&xlsx->columns[i])) continue;
    CellPlace *place = arena_push(grid->arena, &grid->unsaved, &grid->unsaved_count, sizeof *place);
    if (!place) return false;
    *place = (CellPlace){xlsx->columns[i].first_zero_row, i + 1};
  }
  return true;
}

static int compare_first_rows(const void *a, const void *b) {
  size_t x = ((const CellRange *)a)->first.row;
  size_t y = ((const CellRange *)b)->first.row;
  return (x > y) - (x < y);
}

bool xlsx_survey_sheet(Xlsx *xlsx, const char *part) {
  static const XmlHandlers HANDLERS = {survey_start, survey_end};
  Zip *zip = xlsx->book->zip;
  WorkbookGrid *grid = &xlsx->book->grid;
  Survey survey = {xlsx, .checks_formulas = xlsx->wants_recalculating &&
                                            !doubt_is_in(grid->input->allowed, DOUBT_UNSAVED_FORMULAS)};
  /* A formula ends in </f> or </x:f>. */
  const char *telltales[] = {"mergeCell", survey.checks_formulas ? "f>" : NULL, NULL};
  bool is_needed = false;
  xlsx->column_count = 0;
  if (!zip_search(zip, part, telltales, &is_needed)) return false;
  if (is_needed && !xml_read(zip, part, &HANDLERS, &survey)) return false;
  if (grid->merge_count > 0) qsort(grid->merges, grid->merge_count, sizeof(CellRange), compare_first_rows);
  return list_unsaved_columns(xlsx, grid);
}
