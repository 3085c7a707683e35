/* The numbers that are written among other text, as in "2-1", "1½-½", "T3" or "72 kg". */
#ifndef PODIUM_NUMBER_READ_FIGURES_H
#define PODIUM_NUMBER_READ_FIGURES_H

#include "number/read/typed.h"

/* The nth, from 1. The verdict is TYPED_BLANK where there are fewer, and TYPED_AMBIGUOUS where a comma on the
 * way to it could be a decimal mark or could part two numbers. */
Typed figures_nth(Arena *arena, Text text, DecimalMark mark, uint64_t n);

/* Whether its first number is plainly what it scores: it is a pair such as "2-1", or one number with a mark
 * such as "32*" or "T3". A unit or a word could change what the number means. */
bool figures_lead(Text text);

#endif
