/* What a tally comes to: the entries, and a value of each of the plan's outputs for each. */
#ifndef PODIUM_TALLY_SCORES_H
#define PODIUM_TALLY_SCORES_H

#include "tally/evaluate/frame.h"

typedef struct {
  Vector vector;
  const List *list;     /* Instead, for a countback: in the order in which it is compared. */
  const Numbers *order; /* For a run-off: what it is ranked by, in place of its values. */
} Score;

typedef struct {
  Entries entries;
  Score *outputs; /* Blank for a criterion `among tied`. */
} Scores;

/* Works out one output, and reports what is wrong in it. */
bool score_evaluate(Frame *frame, const Output *output, const Cell *exclusions, Score *score);

/* Works out all the outputs but the late ones, and holds the entries to their checks. A shard leaves all
 * that to the tally that finishes. */
bool scores_evaluate(Frame *frame, Scores *scores);

/* Works out a late one, and reports what is wrong in it for the entries that are marked in `needed`. */
bool scores_evaluate_late(Frame *frame, Scores *scores, size_t output, const uint8_t *needed);

/* The reason for which the entry is excluded, or a blank. */
static inline Cell scores_exclusion(const Plan *plan, const Scores *scores, size_t entry) {
  return plan->exclusion == NO_INDEX ? cell_blank()
                                     : vector_cell(&scores->outputs[plan->exclusion].vector, entry);
}

static inline bool score_blank_at(const Score *score, size_t entry) {
  return score->list ? score->list->starts[entry] == score->list->starts[entry + 1]
                     : vector_blank_at(&score->vector, entry);
}

#endif
