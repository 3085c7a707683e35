/* Office Open XML. A cell leans on other parts: the shared strings for its text, and the styles for whether
 * its number is a time or a date. */
#ifndef PODIUM_READ_XLSX_H
#define PODIUM_READ_XLSX_H

#include "read/workbook_format.h"
#include "read/workbook_value.h"
#include "read/xml.h"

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
} XlsxCell;

typedef struct {
  Book *book;
  bool from_1904;
  bool wants_recalculating;
  XlsxStrings strings;
  Buffer styles; /* A ShownAs for each. */

  Xml xml; /* The sheet's. */
  bool zeros_are_unsaved;
  bool row_started, row_is_hidden;
  size_t row, column;
  XlsxCell cell;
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

/* Learns what the rows depend on but is saved after them: the merges, and `zeros_are_unsaved`. */
bool xlsx_survey_sheet(Xlsx *xlsx, const char *part);

bool xlsx_start_sheet(void *reader, size_t tab);
bool xlsx_read_row(void *reader, bool *ended);

#endif
