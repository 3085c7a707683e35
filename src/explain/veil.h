/* What a working leaves out when it is for the entrant to read. */
#ifndef PODIUM_EXPLAIN_VEIL_H
#define PODIUM_EXPLAIN_VEIL_H

#include "rules/plan/plan.h"

enum {
  VEIL_VALUE = 1 << 0,       /* It has no column and no step, unless it is a criterion. */
  VEIL_WORDS = 1 << 1,       /* Its formula is not written out. */
  VEIL_WORKING = 1 << 2,     /* Nor is that with values in place of the names. */
  VEIL_CLOSED = 1 << 3,      /* What it is made of is not looked into. */
  VEIL_MARK = 1 << 4,        /* It is a judge's column as it stands. */
  VEIL_OVER_MARKS = 1 << 5,  /* As it was written, it names judges' columns, so "marks" stands for them. */
  VEIL_OF_SECRET = 1 << 6,   /* It is worked out from a lookup's cell, or from who a judge is. */
  VEIL_OF_JUDGE = 1 << 7,    /* Its value for a row would tell one judge from another. */
  VEIL_OF_EXCLUSION = 1 << 8 /* It is the planner's test of who takes part. */
};

/* Under a veil, values are listed by size and not as the sheet has them, and no line or file is named. The
 * worksheet of rows also has the plan's named judge, its round and its comments, for the caller to deal with.
 */
typedef struct {
  const uint16_t *nodes;  /* The flags of each. */
  const Output *criteria; /* Those to explain, under labels that may be shown. */
  size_t criterion_count;
} Veil;

/* Accepts a NULL veil, which hides nothing. */
static inline bool veil_has(const Veil *veil, const Node *node, unsigned flags) {
  return veil && (veil->nodes[node->id] & flags);
}

#endif
