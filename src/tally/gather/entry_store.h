/* Entries that are whole, with their outputs, in columns that grow. Threads may add batches at once: each
 * takes a number and passes the columns in that order, so one may fill a column while another fills the next.
 */
#ifndef PODIUM_TALLY_GATHER_ENTRY_STORE_H
#define PODIUM_TALLY_GATHER_ENTRY_STORE_H

#include "base/platform/threads.h"
#include "tally/scores.h"

typedef struct {
  const Plan *plan;
  Growing *names; /* For each of the entry's keys. */
  VectorStore *outputs;
  Growing contest, rows, lines;
  size_t count;
  Turns *turns; /* For each column. */
  atomic_size_t batches;
  atomic_bool failed; /* The columns may then be of different lengths. */
} Kept;

/* NULL when memory has run out. */
Kept *kept_new(const Plan *plan);

/* Accepts NULL. */
void kept_free(Kept *kept);

/* Text and big numbers are copied to `text`, which is the calling thread's own and must outlast the entries.
 * `first` gets the index of the first that was added. */
bool kept_add(Kept *kept, Arena *text, Arena *scratch, const Scores *scores, size_t *first);

/* It lasts until more is kept. The contests' keys are NULL. */
bool kept_view(const Kept *kept, size_t contest_count, Arena *arena, Scores *scores);

/* Hands the columns to the arena, so that a view outlasts them. */
bool kept_settle(Kept *kept, Arena *arena);

#endif
