/* `once`: of the rows that share an entry and the statement's keys, one counts. */
#ifndef PODIUM_TALLY_GATHER_ONCE_H
#define PODIUM_TALLY_GATHER_ONCE_H

#include "tally/evaluate/frame.h"

/* A row that should not be there. Its entry's names and its keys are items of two KeyRows. */
typedef struct {
  const KeyRows *names, *keys;
  size_t name, key;
  Line line, first_line;
} Repeat;

void once_report(WarningLog *log, Repeat repeat);

/* Leaves the rows that count in the frame, and their items in `entry_of_row`. Gives it its `once_keys`. */
bool once_apply(Frame *frame, const Entries *entries, uint32_t *entry_of_row);

#endif
