/* Workbooks: xlsx and ods, told apart by what their zip holds. */
#ifndef PODIUM_READ_WORKBOOK_H
#define PODIUM_READ_WORKBOOK_H

#include "read/records.h"

/* Reads the sheet that was asked for, or else the first visible one that has data, and sets the input's
 * `sheet` to its name. A record's line is its row number. NULL after a failure. */
Records *workbook_open(const RecordsRequest *request);

#endif
