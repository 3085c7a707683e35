/* JSON need not have a key in its first rows, or in each of its files. So it is read as if it had every
 * column that is expected of it, and whether some file really had each one is checked afterwards. */
#ifndef PODIUM_TALLY_LATE_KEYS_H
#define PODIUM_TALLY_LATE_KEYS_H

#include "read/sheet.h"
#include "tally/context.h"

/* The columns that a later input of the main sheet needs. */
bool late_keys_expect(Names *expected, Arena *arena, const Plan *plan);

/* For the sheet that the plan was made from: a range cannot end at a column whose place is unknown. */
bool late_keys_check_ranges(const Plan *plan, const Sheet *sheet, Diagnostics *diagnostics);

/* Fails if the rules name a column of the plan's sheet that none of its inputs had, or if one input
 * had only other keys. */
bool late_keys_check(const TallyContext *context, size_t sheet, Diagnostics *diagnostics);

#endif
