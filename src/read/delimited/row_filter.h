/* Sorts the rows of a chunk into data, rows to pass over, and faults. */
#ifndef PODIUM_READ_DELIMITED_ROW_FILTER_H
#define PODIUM_READ_DELIMITED_ROW_FILTER_H

#include "read/delimited/dialect.h"
#include "read/delimited/split.h"

typedef enum {
  FAULT_NONE,
  /* The row is left out. */
  FAULT_EXTRA_CELLS,
  FAULT_NO_HEADING,
  FAULT_STRAY_QUOTE,
  FAULT_OPEN_QUOTE,
  /* The reading stops. */
  FAULT_NOT_UTF8,
  FAULT_TOO_LONG,
  FAULT_TOO_WIDE,
} FaultKind;

typedef struct {
  FaultKind kind;
  uint32_t line;   /* Counted as in a SplitRow, since the chunk's own first line is not yet known. */
  uint32_t detail; /* A number of cells, or of lines. */
} Fault;

typedef struct {
  const Delimited *delimited;
  uint8_t suspects[UINT8_MAX + 1]; /* The bytes that may begin or end an empty row or a repeated header. */
  Buffer scratch;
  Fault *faults;
  size_t fault_count, fault_capacity;
  bool stops;        /* The last fault ends the reading. */
  bool ends_in_data; /* The chunk's last filled row was kept. */
} Sieve;

void sieve_init(Sieve *sieve, const Delimited *delimited);

/* Leaves only the data rows in the split. */
bool sieve_rows(Sieve *sieve, Split *split);

/* Records the faults, given where the chunk begins. */
void sieve_report(const Sieve *sieve, const Input *input, uint64_t first_line, Diagnostics *diagnostics);

void sieve_free(Sieve *sieve);

#endif
