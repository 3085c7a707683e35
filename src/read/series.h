/* The sheets that one source holds, one after another: itself, the chosen tabs of a workbook, or those of
 * each file in a list, a folder or a zip. Each sheet is an Input of its own. */
#ifndef PODIUM_READ_SERIES_H
#define PODIUM_READ_SERIES_H

#include "read/sheet.h"
#include "read/workbook/workbook.h"

typedef struct Series Series;

/* Messages call the source `name`. Both must outlast the series. */
Series *series_new(Source source, const char *name);

/* Opens the next sheet, or gives NULL where none is left. Its input begins as a copy of the request's, with
 * its own name. Close it before the next call, and before the series. */
bool series_next(Series *series, const SheetRequest *request, Sheet **sheet);

/* Whether further files or tabs come after the latest sheet. */
bool series_has_more(const Series *series);

/* All the tabs of the workbook that the latest sheet is from. There are none where it is from no workbook. */
const SheetTab *series_tabs(const Series *series, size_t *count);

/* Accepts NULL. */
void series_free(Series *series);

#endif
