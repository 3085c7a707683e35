/* The rows of each family's file, for table.c. Each array ends in a zeroed row. */
#ifndef PODIUM_FUNCTIONS_FAMILIES_H
#define PODIUM_FUNCTIONS_FAMILIES_H

#include "functions/function.h"

extern const Function CHOICE_FUNCTIONS[], MATH_FUNCTIONS[], CELL_FUNCTIONS[], AGGREGATE_FUNCTIONS[],
    PICK_FUNCTIONS[], LIST_FUNCTIONS[], ACROSS_FUNCTIONS[], JUDGE_FUNCTIONS[], TEXT_FUNCTIONS[],
    DATE_FUNCTIONS[], BALLOT_FUNCTIONS[], RATING_FUNCTIONS[];

#endif
