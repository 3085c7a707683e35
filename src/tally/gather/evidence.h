/* Rows that are set aside as they go by, so that an entry's values can be explained afterwards. They are
 * taken before `where` and `once`, so those that did not count are here too. */
#ifndef PODIUM_TALLY_GATHER_EVIDENCE_H
#define PODIUM_TALLY_GATHER_EVIDENCE_H

#include "tally/evaluate/frame.h"
#include "tally/gather/row_shares.h"
#include "tally/keys/entry_query.h"

/* Past either of these, the rows of all the entries are not kept. */
enum { EVIDENCE_ENTRIES_LIMIT = 2000, EVIDENCE_BYTES_LIMIT = 32 << 20 };

/* Zeroed, it keeps nothing. Set `queries` or `wants_all` before evidence_start. */
typedef struct {
  EntryQuery *queries;
  size_t query_count;
  bool wants_all;

  const TallyContext *context;
  RowShares shares;
  /* With `wants_all`. They only grow, so whether they pass a limit does not depend on the threads. */
  _Atomic uint64_t bytes, counted_rows;

  /* Set by evidence_finish. */
  bool has_rows;
  bool has_many_entries; /* Past the limit, even if `top` has since forgotten most of them. */
  Rows rows;
  Cell **keys;      /* For each PlanKey and row. */
  uint32_t *owners; /* Each row's entry, or NO_INDEX. */
  uint32_t *order;  /* Of the rows: by entry, and then as in the input. */
} Evidence;

bool evidence_start(Evidence *evidence, const TallyContext *context);

/* Takes a batch as it was before `where`; `counted` is how many rows came through that. Called from several
 * threads at once, each with its own `thread`. */
bool evidence_take(Evidence *evidence, size_t thread, Frame *unsifted, size_t counted);

/* Whether it has given up keeping the rows of all the entries. */
bool evidence_is_past_limit(const Evidence *evidence);

/* Gives the rows to their entries. What it keeps is then in the arena. */
bool evidence_finish(Evidence *evidence, Arena *arena, const Entries *entries);

/* Instead, takes the rows of a frame that has them all, which are only those that counted. */
bool evidence_borrow(Evidence *evidence, Arena *arena, const Frame *frame);

/* Lists the entry's rows in input order, and returns their number. */
size_t evidence_rows_of(const Evidence *evidence, uint32_t entry, const uint32_t **rows);

void evidence_free(Evidence *evidence);

#endif
