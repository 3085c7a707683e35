/* How criteria order entries, or any other units. */
#ifndef PODIUM_TALLY_CRITERIA_H
#define PODIUM_TALLY_CRITERIA_H

#include "base/text/alphabet.h"
#include "tally/scores.h"

/* All that is passed must outlast the key. */
SortKey criterion_sort_key(const Output *output, const Score *score, const Alphabet *alphabet,
                           uint16_t label);

/* Gives each of `unit_count` units its rank by these criteria, from 0 and with no gaps, in the frame's arena.
 */
const uint32_t *criteria_rank(Frame *frame, const Output *outputs, const Score *scores, size_t count,
                              size_t unit_count);

/* Whether two units have the same value, or the same countback. Texts must be spelled alike. */
bool scores_are_level(const Score *score, size_t a, size_t b);

/* How many values two entries' countbacks have in common before they differ. */
size_t countback_shared(const List *list, size_t a, size_t b);

#endif
