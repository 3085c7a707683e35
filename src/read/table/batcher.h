/* Gathers rows that come one at a time into batches, all on thread 0. */
#ifndef PODIUM_READ_TABLE_BATCHER_H
#define PODIUM_READ_TABLE_BATCHER_H

#include "read/records.h"
#include "read/sheet.h"

typedef struct Batcher Batcher;

/* `reading` is copied; what it points to must outlast the batcher. */
Batcher *batcher_new(const SheetReading *reading, const Input *input);

/* Copies the wanted cells. */
bool batcher_add(Batcher *batcher, const Record *record);

/* Delivers the rows that are left. The last row added is always among them. */
bool batcher_finish(Batcher *batcher, bool ends_sheet);

/* Accepts NULL. */
void batcher_free(Batcher *batcher);

#endif
