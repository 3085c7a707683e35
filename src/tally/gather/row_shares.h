/* Rows that threads set aside side by side, to be put back in the order of the input at the end. */
#ifndef PODIUM_TALLY_GATHER_ROW_SHARES_H
#define PODIUM_TALLY_GATHER_ROW_SHARES_H

#include "tally/gather/row_store.h"

/* Zeroed, it has no shares and keeps nothing. */
typedef struct {
  RowStore *stores; /* These two have an item for each thread. */
  Arena *texts;
  size_t count;
} RowShares;

bool row_shares_start(RowShares *shares, size_t threads);

/* These three may be called from several threads at once, each with its own `thread`. */
bool row_shares_add(RowShares *shares, size_t thread, const Rows *rows);
void row_shares_forget(RowShares *shares, size_t thread);

/* Frees the text of the rows that have been taken out of the thread's store. */
bool row_shares_move_text(RowShares *shares, size_t thread);

/* Hands all the rows to the arena. */
bool row_shares_join(RowShares *shares, Arena *arena, size_t column_count, Rows *rows);

void row_shares_free(RowShares *shares);

#endif
