/* A look at all the cells of a small sheet before it is read, for what only the whole of it can show. */
#ifndef PODIUM_READ_TABLE_PREVIEW_H
#define PODIUM_READ_TABLE_PREVIEW_H

#include "read/delimited/dialect.h"
#include "read/delimited/split.h"
#include "read/table/preview_cells.h"
#include "read/table/record_table.h"

/* It has the rows below the header, without empty ones and repeats of the header. They are either those of
 * `split` or else `records`. A zeroed Preview has none. */
struct Preview {
  bool is_large; /* It then has no rows. */
  size_t count;
  Split split;
  uint64_t first_line; /* Of the split. */
  const Record **records;
  Buffer scratch;
};

/* Neither takes anything that the reading of the sheet would then lack. */
bool preview_delimited(Preview *preview, const Delimited *delimited, Stream *stream);
bool preview_table(Preview *preview, RecordTable *table, const SheetRequest *request);

/* Whether there was memory for every cell that was asked for. */
static inline bool preview_ok(const Preview *preview) { return !preview->scratch.failed; }

void preview_free(Preview *preview);

#endif
