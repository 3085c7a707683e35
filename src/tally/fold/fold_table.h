/* The FoldStage of the entries. Each thread has a table of its own, with a record for each spelling of the
 * stage's keys, and in that record the words of every accumulator. At the end the tables merge into the
 * first, and its records into the entries. */
#ifndef PODIUM_TALLY_FOLD_FOLD_TABLE_H
#define PODIUM_TALLY_FOLD_FOLD_TABLE_H

#include "tally/fold/stage_state.h"
#include "tally/partial/wire/values.h"

typedef struct {
  HashTable records; /* As raw_keys.h has them. */
  Accumulator *accumulators;
} ThreadFold;

typedef struct {
  const TallyContext *context;
  const FoldStage *stage;
  ThreadFold *threads;
} FoldTable;

/* Whether it succeeds or not, call fold_table_free. */
bool fold_table_init(FoldTable *table, const TallyContext *context, const FoldStage *stage);
void fold_table_free(FoldTable *table);

/* ---- Each of these may be called from several threads at once, each with its own `thread` and log. ---- */

/* Comes before the thread's other calls. It may be repeated. */
bool fold_table_start(FoldTable *table, size_t thread, WarningLog *log);

/* Gives the record of each key row, in the arena. */
uint32_t *fold_table_add(FoldTable *table, size_t thread, Arena *arena, KeyRows key_rows);

/* Feeds the frame's rows to their records' NODE_ONE_VALUEs, or else to all their other aggregates. */
bool fold_table_feed(FoldTable *table, size_t thread, Frame *frame, const uint32_t *records, bool one_values);

/* ---- Saving ---- */

bool fold_table_save(const FoldTable *table, size_t thread, Buffer *out);

/* Adds it to the first thread's, which has been started. */
bool fold_table_load(FoldTable *table, Loader *loader);

/* ---- The end ---- */

/* Merges another thread's table into the first. Gives, in the arena, the record that each of its own became.
 */
const uint32_t *fold_table_merge(FoldTable *table, size_t thread, Arena *arena);

/* A key row for each record of the first table. Its cells last until a record is added. */
bool fold_table_list(const FoldTable *table, Arena *arena, KeyRows *key_rows);

/* Gives the frame the results of the stage's aggregates. `entries` has the entry that each record is part of,
 * or NO_INDEX; NULL says that record i is entry i. */
bool fold_table_finish(FoldTable *table, Frame *frame, const uint32_t *entries);

#endif
