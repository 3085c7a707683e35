/* Entries that are whole, with their outputs, as bytes and back. Their contests go by number. */
#ifndef PODIUM_TALLY_PARTIAL_WIRE_SCORES_H
#define PODIUM_TALLY_PARTIAL_WIRE_SCORES_H

#include "tally/partial/wire/values.h"
#include "tally/scores.h"

void save_scores(Buffer *out, const Plan *plan, const Scores *scores, size_t from, size_t count);

/* `contests` has the number that each of those that were saved is to get. `has_origins` says whether the
 * entries had rows and lines. */
bool load_scores(Loader *loader, Arena *arena, const uint32_t *contests, size_t contest_count,
                 bool has_origins, Scores *scores);

#endif
