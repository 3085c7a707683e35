/* Putting each unit's list in order. */
#ifndef PODIUM_TALLY_EVALUATE_LISTS_H
#define PODIUM_TALLY_EVALUATE_LISTS_H

#include "tally/evaluate/frame.h"

/* The list as a countback compares it: from the greatest key back where it is keyed, and best first. */
const List *list_for_countback(Frame *frame, const List *list, size_t unit_count, bool lowest_is_best);

#endif
