/* Sorts the rows of a chunk into data, rows to pass over, and faults. */
#ifndef PODIUM_READ_DELIMITED_ROW_FILTER_H
#define PODIUM_READ_DELIMITED_ROW_FILTER_H

#include "read/delimited/dialect.h"
#include "read/delimited/split.h"

typedef enum {
  ROW_FAULT_NONE,
  /* The row is left out. */
  ROW_FAULT_EXTRA_CELLS,
  ROW_FAULT_NO_HEADING,
  ROW_FAULT_STRAY_QUOTE,
  ROW_FAULT_OPEN_QUOTE,
  /* The reading stops. */
  ROW_FAULT_NOT_UTF8,
  ROW_FAULT_TOO_LONG,
  ROW_FAULT_TOO_WIDE,
} RowFaultKind;

typedef struct {
  RowFaultKind kind;
  uint32_t line;   /* Counted as in a SplitRow, since the chunk's own first line is not yet known. */
  uint32_t detail; /* A number of cells, or of lines. */
} RowFault;

typedef struct {
  const Delimited *delimited;
  uint8_t suspects[UINT8_MAX + 1]; /* The bytes that may begin or end an empty row or a repeated header. */
  Buffer scratch;
  RowFault *faults;
  size_t fault_count, fault_capacity;
  bool stops;        /* The last fault ends the reading. */
  bool ends_in_data; /* The chunk's last filled row was kept. */
} RowFilter;

void row_filter_init(RowFilter *filter, const Delimited *delimited);

/* Leaves only the data rows in the split. */
bool row_filter_rows(RowFilter *filter, Split *split);

/* Records the faults, given where the chunk begins. */
void row_filter_report(const RowFilter *filter, const Input *input, uint64_t first_line,
                       Diagnostics *diagnostics);

void row_filter_free(RowFilter *filter);

#endif
