/* Entries that are whole, with their outputs, in columns that grow. Threads may add batches at once: each
 * takes a number and passes the columns in that order, so one may fill a column while another fills the next.
 */
#ifndef PODIUM_TALLY_GATHER_ENTRY_STORE_H
#define PODIUM_TALLY_GATHER_ENTRY_STORE_H

#include "base/platform/threads.h"
#include "tally/scores.h"

typedef struct {
  const Plan *plan;
  Array *names; /* For each of the entry's keys. */
  VectorStore *outputs;
  Array contest, rows, lines;
  size_t count;
  Sequencer *turns; /* For each column. */
  atomic_size_t batches;
  atomic_bool failed; /* The columns may then be of different lengths. */
} EntryStore;

/* NULL when memory has run out. */
EntryStore *entry_store_new(const Plan *plan);

/* Accepts NULL. */
void entry_store_free(EntryStore *kept);

/* Text and big numbers are copied to `text`, which is the calling thread's own and must outlast the entries.
 * `first` gets the index of the first that was added. */
bool entry_store_add(EntryStore *kept, Arena *text, Arena *scratch, const Scores *scores, size_t *first);

/* It lasts until more is kept. The contests' keys are NULL. */
bool entry_store_view(const EntryStore *kept, size_t contest_count, Arena *arena, Scores *scores);

/* Hands the columns to the arena, so that a view outlasts them. */
bool entry_store_hand_over(EntryStore *kept, Arena *arena);

#endif
