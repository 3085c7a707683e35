/* Rows of delimited text that are well formed, but look like the result of a slip of the hand. Each is a
 * doubt, and where the rules allow it the row is read as it stands. */
#ifndef PODIUM_READ_DELIMITED_ROW_WARNINGS_H
#define PODIUM_READ_DELIMITED_ROW_WARNINGS_H

#include "read/delimited/dialect.h"
#include "read/delimited/split.h"

typedef enum {
  SLIP_SWALLOWED_ROWS, /* Two stray quotes, such as ditto marks, have paired up across rows. */
  SLIP_SHIFTED_CELLS,  /* A stray separator has pushed cells along, into a last column that was blank. */
  SLIP_KINDS,
} SlipKind;

/* A zeroed one has none. */
typedef struct {
  uint64_t counts[SLIP_KINDS];
  uint64_t first_lines[SLIP_KINDS];
} Slips;

/* Among the split's rows, before their cells are taken. Lines count from the split's start. */
Slips slips_find(const Split *split, const Delimited *delimited, const Input *input, Buffer *scratch);

/* Adds those of a later split, which begins on `first_line`. */
void slips_add(Slips *all, const Slips *later, uint64_t first_line);

void slips_report(const Slips *slips, const Input *input, Diagnostics *diagnostics);

/* Records a doubt where the input's last row, which is on `line`, may have been cut short. `is_open` says
 * that no line end follows it. */
void slips_check_last_row(SplitRow row, uint64_t line, bool is_open, const Delimited *delimited,
                          const Input *input, Diagnostics *diagnostics);

#endif
