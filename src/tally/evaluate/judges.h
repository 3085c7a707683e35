/* Each judge's marks, taken together. A judge who sits in two contests counts as two. */
#ifndef PODIUM_TALLY_EVALUATE_JUDGES_H
#define PODIUM_TALLY_EVALUATE_JUDGES_H

#include "tally/evaluate/frame.h"

/* A value for each judge, of the marks that are not blank. */
typedef struct {
  Numbers counts, means;
  Numbers variances; /* Of a sample: blank with fewer than two marks. */
} Spreads;

struct JudgeStats {
  Spreads spreads;
  const uint32_t *judge_of; /* For each row. */
};

bool judges_find_spreads(Arena *arena, const Numbers *marks, const Grouping *judges, Spreads *spreads);

#endif
