/* Rows of delimited text that are well formed, but look like the result of a slip of the hand. Each is a
 * doubt, and where the rules allow it the row is read as it stands. */
#ifndef PODIUM_READ_DELIMITED_ROW_WARNINGS_H
#define PODIUM_READ_DELIMITED_ROW_WARNINGS_H

#include "read/delimited/dialect.h"
#include "read/delimited/split.h"

typedef enum {
  ROW_WARNING_SWALLOWED_ROWS, /* Two stray quotes, such as ditto marks, have paired up across rows. */
  ROW_WARNING_SHIFTED_CELLS,  /* A stray separator has pushed cells along, into a last column that was blank.
                               */
  ROW_WARNING_KINDS,
} RowWarningKind;

/* A zeroed one has none. */
typedef struct {
  uint64_t counts[ROW_WARNING_KINDS];
  uint64_t first_lines[ROW_WARNING_KINDS];
} RowWarnings;

/* Among the split's rows, before their cells are taken. Lines count from the split's start. */
RowWarnings row_warnings_find(const Split *split, const Delimited *delimited, const Input *input,
                              Buffer *scratch);

/* Adds those of a later split, which begins on `first_line`. */
void row_warnings_add(RowWarnings *all, const RowWarnings *later, uint64_t first_line);

void row_warnings_report(const RowWarnings *warnings, const Input *input, Diagnostics *diagnostics);

/* Records a doubt where the input's last row, which is on `line`, may have been cut short. `is_open` says
 * that no line end follows it. */
void row_warnings_check_last_row(SplitRow row, uint64_t line, bool is_open, const Delimited *delimited,
                                 const Input *input, Diagnostics *diagnostics);

#endif
