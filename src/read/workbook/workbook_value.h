/* A workbook's saved values, spelled as CELL_PLAIN cells are. Each function that gives false has found no
 * value of its kind in the text, and has appended nothing. */
#ifndef PODIUM_READ_WORKBOOK_WORKBOOK_VALUE_H
#define PODIUM_READ_WORKBOOK_WORKBOOK_VALUE_H

#include "base/buffer.h"

/* What a number means under its cell's format. Times and dates count days. A duration is a time in a format
 * such as [h]:mm, which never shows a time of day. */
typedef enum { SHOWN_AS_NUMBER, SHOWN_AS_PERCENT, SHOWN_AS_DURATION, SHOWN_AS_TIME, SHOWN_AS_DATE } ShownAs;

/* A plain number is rounded to the 15 significant digits that a spreadsheet shows. */
bool value_add_number(Buffer *out, Text saved, ShownAs shown, bool from_1904);

/* An ISO 8601 date, time of day, or duration such as PT26H03M59S. */
bool value_add_iso(Buffer *out, Text saved, ShownAs shown, bool from_1904);

#endif
