/* What every batch goes through before it is tallied: summary rows, `treat`, `stack`, `split`, `vs`, `where`,
 * and the checks on its names. */
#ifndef PODIUM_TALLY_INTAKE_INTAKE_H
#define PODIUM_TALLY_INTAKE_INTAKE_H

#include "tally/evaluate/frame.h"

/* Gives a frame of the rows that are left, which may be none, with its keys worked out. `unsifted` is the
 * same before `where`. */
bool intake_batch(WarningLog *log, Arena *arena, Batch *batch, Frame *unsifted, Frame *frame);

/* The part of that from `where` on. `is_ascii` says that every cell is known to be. */
bool intake_sift(Frame *frame, bool is_ascii);

/* treat.c: replaces a column's cells in place. */
bool treat_column(WarningLog *log, Arena *arena, const Input *input, uint32_t column, Cell *cells,
                  size_t count);

/* reshape.c: applies `stack` and `split`. The rows come with all the plan's columns, and leave with those
 * that rows have. */
bool reshape_rows(WarningLog *log, Arena *arena, const Input *input, Rows *rows);

/* checks.c: reports each unit that fails a `check`, of the checks on rows or else of all the others. */
bool checks_run(Frame *frame, bool of_rows);

#endif
