/* How a cell of the standings is stored in a spreadsheet, which has 15 significant digits and a calendar that
 * begins in 1900. A value that it would change is stored as the text that CSV has. */
#ifndef PODIUM_WRITE_XLSX_XLSX_CELL_H
#define PODIUM_WRITE_XLSX_XLSX_CELL_H

#include "write/grid.h"

typedef enum { STORED_NOTHING, STORED_TEXT, STORED_FIGURE_AS_TEXT, STORED_NUMBER } Stored;

typedef struct {
  Stored stored;
  Text printed;
  double value;    /* Times and dates are in days. */
  size_t decimals; /* Of a number, or of the seconds. */
  size_t colons;   /* 2 where it has hours. */
} XlsxCell;

/* `printed` lies in `scratch`. The thread's locale must be "C". */
XlsxCell xlsx_cell(const Grid *grid, const GridColumn *column, size_t position, Buffer *scratch);

/* The format code that shows a column's cells, given the most decimals and colons that any has. */
void xlsx_format_print(Buffer *out, PrintFormat format, size_t decimals, size_t colons);

/* Appends the text as XML, with escapes such as _x0007_ for what XML cannot hold. Returns its length as a
 * spreadsheet counts it. */
size_t xlsx_text_add(Buffer *out, Text text);

#endif
