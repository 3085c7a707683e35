/* The table of the language's functions. */
#ifndef PODIUM_RULES_FUNCTIONS_H
#define PODIUM_RULES_FUNCTIONS_H

#include "base/text/text.h"

/* Functions of one family are checked and planned alike, and differ in `variant`. */
typedef enum {
  FAMILY_IF,
  FAMILY_DEFAULT,
  FAMILY_ROUND, /* variant: a Rounding. */
  FAMILY_ABS,
  FAMILY_EXTREME, /* variant: IF_LESS or IF_GREATER. */
  FAMILY_NTH,
  FAMILY_NUMBER,
  FAMILY_DATE,
  FAMILY_LOT,
  FAMILY_FOLD, /* variant: a Fold. */
  FAMILY_MEAN,
  FAMILY_MEDIAN,
  FAMILY_CUT, /* variant: a Cut. */
  FAMILY_COUNTBACK,
  FAMILY_OVERALL,
  FAMILY_PLACE,
  FAMILY_CALIBRATE,
  FAMILY_ZSCORE,
  FAMILY_ELAPSED,
} Family;

/* Aggregates that keep one running value. FOLD_ONLY is a column used outside any aggregate. */
typedef enum { FOLD_SUM, FOLD_MIN, FOLD_MAX, FOLD_COUNT, FOLD_FIRST, FOLD_LAST, FOLD_ONLY } Fold;

/* Functions from a list to a shorter one. */
typedef enum { CUT_LARGEST, CUT_SMALLEST, CUT_DROP_LARGEST, CUT_DROP_SMALLEST, CUT_TRIM, CUT_DISTINCT } Cut;

typedef struct {
  const char *name;
  Family family;
  int variant;
  size_t fewest, most; /* Arguments. */
  const char *example;
} Function;

const Function *function_find(Text name);

/* What someone who wrote this unknown name most likely meant; NULL if nothing is near. */
const Function *function_nearest(Text name);

/* Whether it pools its arguments over rows. */
static inline bool function_pools(const Function *function) {
  return function->family >= FAMILY_FOLD && function->family <= FAMILY_COUNTBACK;
}

#endif
