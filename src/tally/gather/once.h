/* `once`: of the rows that share an entry and the statement's keys, one counts. */
#ifndef PODIUM_TALLY_GATHER_ONCE_H
#define PODIUM_TALLY_GATHER_ONCE_H

#include "tally/evaluate/frame.h"

/* Rows in the order of the input. */
typedef struct {
  Keys keys;          /* Those of `once`, within each row's entry. */
  Cell *const *names; /* For each PlanKey, as the row spells it. */
  const Line *lines;
} OnceRows;

/* Groups the rows, and sets each group's `first` to the one that counts. Without `keep`, the others are
 * errors. */
bool once_choose(WarningLog *log, Arena *arena, const OnceRows *rows, Grouping *groups);

/* Leaves the rows that count in the frame, and their items in `entry_of_row`. Gives it its `once_keys`. */
bool once_apply(Frame *frame, uint32_t *entry_of_row);

/* For some of a sheet's rows, as intake left them: lists those that may yet matter under `keep`. The others
 * have a row spelled just like them that is sure to be preferred. */
bool once_thin(Frame *frame, uint32_t *kept, size_t *count);

#endif
