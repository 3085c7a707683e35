/* Workbooks: xlsx and ods, told apart by what their zip holds. */
#ifndef PODIUM_READ_WORKBOOK_WORKBOOK_H
#define PODIUM_READ_WORKBOOK_WORKBOOK_H

#include "read/stream/zip.h"

typedef struct {
  const char *name;
  bool is_hidden;
  const char *part; /* xlsx: where its cells are. NULL for one that has none, such as a chart. */
} SheetTab;

typedef struct Workbook Workbook;

/* Whether the zip is an office document, and not just files. */
bool workbook_is_in(const Zip *zip);

/* The zip must outlast it. NULL after a failure. */
Workbook *workbook_open(Zip *zip, Diagnostics *diagnostics);

/* There is one at least. */
const SheetTab *workbook_tabs(const Workbook *workbook, size_t *count);

/* Leaves the tab that was being read, and starts on this one. It sets the input's `sheet`, and keeps in
 * `arena` all that it adds to the input. A record's line is its row number. NULL after a failure. */
Records *workbook_start(Workbook *workbook, size_t tab, Input *input, Arena *arena);

/* Accepts NULL. */
void workbook_free(Workbook *workbook);

#endif
