/* What becomes of the rows: there is a gatherer for each of the plan's modes. */
#ifndef PODIUM_TALLY_GATHER_GATHERER_H
#define PODIUM_TALLY_GATHER_GATHERER_H

#include "tally/partial/wire/values.h"
#include "tally/scores.h"

typedef struct Gatherer Gatherer;

/* Each kind has this as its first member. */
struct Gatherer {
  /* Takes a frame from intake_batch. Called from several threads at once, each with its own `thread`. */
  bool (*take)(Gatherer *gatherer, size_t thread, Frame *frame);
  /* Gives the scores, in the arena. `frame` gets what they were worked out in, where there is such a thing.
   */
  bool (*finish)(Gatherer *gatherer, WarningLog *log, Arena *arena, Frame *frame, Scores *scores);
  void (*destroy)(Gatherer *gatherer);
  /* Only where the plan's Sharing merges. Saving leaves it able to take more. Loading comes before any row,
   * and adds what each loader has to the first thread's. */
  bool (*save)(Gatherer *gatherer, Buffer *out);
  bool (*load)(Gatherer *gatherer, WarningLog *log, Arena *arena, Loaders loaders);
};

/* Lists, in `kept`, the entries that `top` could still print and the next one, in each contest. For each
 * contest that has such a next one with a place, `bars` gets its first criterion. */
typedef bool Pruner(const Plan *plan, const Scores *scores, uint32_t *kept, size_t *kept_count, Number *bars);

Gatherer *folding_new(const TallyContext *context);

/* `prune` may be NULL, to keep every entry. Unless `is_reviewed`, the entries may come with no rows or lines.
 */
Gatherer *each_row_new(const TallyContext *context, Pruner *prune, bool is_reviewed);

Gatherer *row_gatherer_new(const TallyContext *context);

/* What that gatherer does at the end, for any rows that have been through intake. */
bool gathered_rows_work_out(WarningLog *log, Arena *arena, Rows rows, Frame *frame, Scores *scores);

#endif
