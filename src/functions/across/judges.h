/* Each judge's marks, taken together. A judge who sits in two contests counts as two. */
#ifndef PODIUM_FUNCTIONS_ACROSS_JUDGES_H
#define PODIUM_FUNCTIONS_ACROSS_JUDGES_H

#include "functions/call.h"

/* A value for each judge, of the marks that are not blank. */
typedef struct {
  Numbers counts, means;
  Numbers variances; /* Of a sample: blank with fewer than two marks. */
} Spreads;

bool judges_find_spreads(Arena *arena, const Numbers *marks, const Grouping *judges, Spreads *spreads);

#endif
