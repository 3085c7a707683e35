/* Partial tallies: saving a tally that has read a part of a sheet, and making one tally of several.
 *
 * Saved tallies are always loaded into a new one, all at once and in the order of their parts. That tally is
 * then just as if it had read those parts in turn, so nothing that follows knows of parts. */
#ifndef PODIUM_TALLY_PARTIAL_PARTIAL_H
#define PODIUM_TALLY_PARTIAL_PARTIAL_H

#include "tally/partial/envelope.h"
#include "tally/tally.h"

/* Each of these leaves a failure in the tally's diagnostics or its log. What they make is in `arena`. */

/* save.c: of a tally that has read the part of its options, and may go on reading. */
bool tally_save_part(Tally *tally, size_t shard, Arena *arena, Partial *partial);

/* What a new tally is loaded for. */
typedef enum { LOAD_TO_SAVE, LOAD_TO_SCORE, LOAD_TO_FINISH } LoadPurpose;

/* load.c: the partials fit each other, and outlast the call. Gives all of `united` but its state. */
bool tally_load(Tally *tally, const Partial *partials, size_t count, LoadPurpose purpose, Arena *arena,
                Partial *united);

/* save.c: gives that state, after LOAD_TO_SAVE or LOAD_TO_SCORE. */
bool tally_save_loaded(Tally *tally, LoadPurpose purpose, Arena *arena, Partial *united);

/* save.c: the hashes of a tally, in a partial that has nothing else. False when memory has run out. */
bool tally_hash(const Tally *tally, Partial *partial);

#endif
