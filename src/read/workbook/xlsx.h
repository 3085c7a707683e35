/* Office Open XML. A cell leans on other parts: the shared strings for its text, and the styles for whether
 * its number is a time or a date. */
#ifndef PODIUM_READ_WORKBOOK_XLSX_H
#define PODIUM_READ_WORKBOOK_XLSX_H

#include "read/workbook/workbook_format.h"
#include "read/workbook/workbook_value.h"
#include "read/workbook/xml.h"

/* The text of one string after another. */
typedef struct {
  Buffer text;
  uint32_t *ends;
  size_t count, capacity;
} XlsxStrings;

typedef struct {
  size_t style;
  char type; /* The `t` attribute's first letter, with 'f' for a formula's "str". */
  bool has_formula, has_value;
} XlsxSourceCell;

/* What the survey has found in one column. */
typedef struct {
  size_t zero_formulas, first_zero_row;
  size_t numbers;          /* Cells that hold one and no formula. */
  bool has_worked_formula; /* Saved as something other than 0. */
} XlsxColumn;

typedef struct {
  Book *book;
  bool from_1904;
  bool wants_recalculating;
  XlsxStrings strings;
  Buffer styles; /* A ShownAs for each. */

  Xml xml;             /* The sheet's. */
  XlsxColumn *columns; /* Only where the formulas are in doubt. */
  size_t column_count, column_capacity;
  bool row_started, row_is_hidden;
  size_t row, column;
  XlsxSourceCell cell;
  Buffer saved, spelled;
} Xlsx;

bool xlsx_read_styles(Xlsx *xlsx, const char *part);
bool xlsx_read_strings(Xlsx *xlsx, const char *part);

/* For an element inside a shared or an inline string: sends its text, if it is shown, to `into`. */
bool xlsx_start_in_string(Xml *xml, XmlElement element, Buffer *into);

/* Turns each _x000D_ into its character. */
void xlsx_unescape(Buffer *text);

/* Takes a place such as "C7". */
bool xlsx_take_place(Text *rest, CellPlace *place);

/* Takes a range such as "A1:C7". It may be NULL. */
bool xlsx_read_range(const char *text, CellRange *range);

/* Tells the grid of the totals rows of the sheet's tables. */
bool xlsx_read_tables(Xlsx *xlsx, const char *part);

/* Learns what the rows depend on but is saved after them: the merges, and which formulas are in doubt. */
bool xlsx_survey_sheet(Xlsx *xlsx, const char *part);

/* Whether a formula that is saved as 0 in this column counts as having no value. */
bool xlsx_zero_is_unsaved(const Xlsx *xlsx, size_t column);

bool xlsx_start_sheet(void *reader, size_t tab);
bool xlsx_read_row(void *reader, bool *ended);

#endif
