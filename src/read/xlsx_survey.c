/* A first pass over a sheet, made only where it could find something.
 *
 * Libraries that write formulas without working them out save 0 for each, and ask for the workbook to be
 * recalculated when it is opened. Taken at their word, those zeros would tie every entry. */
#include "read/xlsx.h"

#include "number/scan.h"

#include <stdlib.h>

typedef struct {
  Xlsx *xlsx;
  bool in_formula_cell;
} Survey;

bool xlsx_take_place(Text *rest, CellPlace *place) {
  Text letters = take_letters(rest);
  *place = (CellPlace){.row = (size_t)digits_value(take_digits(rest))};
  for (size_t i = 0; i < letters.size && place->column <= COLUMNS_LIMIT; i++)
    place->column = place->column * 26 + (size_t)(ascii_lower(letters.bytes[i]) - 'a' + 1);
  return place->row > 0 && place->column > 0;
}

static bool add_merge(Xlsx *xlsx, const char *range) {
  Text rest = text_of(range ? range : "");
  Merge merge;
  /* A range of one cell, or of whole rows or columns, changes nothing that could be read. */
  if (!xlsx_take_place(&rest, &merge.first) || !take_byte(&rest, ':') || !xlsx_take_place(&rest, &merge.last))
    return true;
  return grid_merge(&xlsx->book->grid, merge);
}

static bool survey_start(Xml *xml, XmlElement element) {
  Survey *survey = xml->context;
  Xlsx *xlsx = survey->xlsx;
  if (xml_is(element.name, "mergeCell")) return add_merge(xlsx, xml_attribute(element, "ref"));
  if (xml_is(element.name, "row")) return xlsx->zeros_are_unsaved || xml_skip(xml);
  if (xml_is(element.name, "c")) survey->in_formula_cell = false;
  if (xml_is(element.name, "f")) survey->in_formula_cell = true;
  if (xml_is(element.name, "v") && survey->in_formula_cell) {
    xlsx->saved.size = 0;
    xml->capture = &xlsx->saved;
  }
  return true;
}

static bool survey_end(Xml *xml, const char *name) {
  (void)name;
  Xlsx *xlsx = ((Survey *)xml->context)->xlsx;
  if (xml->capture && xlsx->saved.size > 0 && !text_is_word(buffer_text(&xlsx->saved), "0"))
    xlsx->zeros_are_unsaved = false;
  xml->capture = NULL;
  return true;
}

static int compare_first_rows(const void *a, const void *b) {
  size_t x = ((const Merge *)a)->first.row;
  size_t y = ((const Merge *)b)->first.row;
  return (x > y) - (x < y);
}

bool xlsx_survey_sheet(Xlsx *xlsx, const char *part) {
  static const XmlHandlers HANDLERS = {survey_start, survey_end};
  Zip *zip = xlsx->book->zip;
  Grid *grid = &xlsx->book->grid;
  /* A formula ends in </f> or </x:f>. */
  const char *telltales[] = {"mergeCell", xlsx->wants_recalculating ? "f>" : NULL, NULL};
  bool is_needed = false;
  xlsx->zeros_are_unsaved = xlsx->wants_recalculating;
  if (!zip_search(zip, part, telltales, &is_needed)) return false;
  if (is_needed && !xml_read(zip, part, &HANDLERS, &(Survey){.xlsx = xlsx})) return false;
  if (grid->merge_count > 0) qsort(grid->merges, grid->merge_count, sizeof(Merge), compare_first_rows);
  return true;
}
