/* Why a place fell as it did, in words, from what the ranking recorded. The text is not escaped in any way.
 */
#ifndef PODIUM_WRITE_WHY_H
#define PODIUM_WRITE_WHY_H

#include "write/values.h"

/* A criterion's label, with " among tied" after it where it is one of those. */
void criterion_print(Buffer *out, const Plan *plan, size_t criterion);

/* The criterion that puts the position ahead of the next; nothing where none does. */
void decider_print(Buffer *out, const Standings *standings, size_t position);

/* The `by` key of a countback that has one, and one of its values in words: "race 5". */
const Node *countback_key(const Node *list);
void countback_key_print(Buffer *out, const Standings *standings, const Output *output, Number when,
                         int places);

/* How one value beats another by a criterion: "10 to 9", or "more 2nd places, 3 to 1". */
void contrast_print(Buffer *out, const Standings *standings, size_t criterion, ScoreOf ahead, ScoreOf behind,
                    int places);

/* "ahead of Birch on total: 10 to 9", or the reason for having no place, or nothing. */
void why_print(Buffer *out, const Standings *standings, size_t position, int places);

/* "1st", "22nd". */
void ordinal_print(Buffer *out, int64_t number);

/* Its two halves. The second adds to a note that began at `start`, and says only what the place does not. */
void why_print_place(Buffer *out, const Standings *standings, size_t position, int places);
void why_print_prizes(Buffer *out, const Standings *standings, size_t position, size_t start);

#endif
