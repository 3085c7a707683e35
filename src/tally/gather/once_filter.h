/* Under `once … keep`, holds on to only the rows that may yet matter, so that memory follows the groups.
 *
 * The threads share a table of each spelling of the entry and the keys. It has the row that is preferred so
 * far, and the first, which says where a name first stood. Any other row is beaten, and its thread drops it
 * in time. once.h then chooses among what is left, just as it would have among all the rows. */
#ifndef PODIUM_TALLY_GATHER_ONCE_FILTER_H
#define PODIUM_TALLY_GATHER_ONCE_FILTER_H

#include "tally/evaluate/frame.h"
#include "tally/gather/row_shares.h"

typedef struct OnceFilter OnceFilter;

/* It keeps the rows in `shares`. */
OnceFilter *once_filter_new(const TallyContext *context, RowShares *shares);

/* Accepts NULL. */
void once_filter_free(OnceFilter *filter);

/* `rows` are the frame's, as they are to be kept. Called from several threads at once, each with its own
 * `thread`. */
bool once_filter_add(OnceFilter *filter, size_t thread, const Frame *frame, const Rows *rows);

/* Drops the last of the beaten rows. No more may be added. */
bool once_filter_finish(OnceFilter *filter);

#endif
