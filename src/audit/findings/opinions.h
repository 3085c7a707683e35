/* The values of a row that are its judge's opinion, and how far each judge went in each. They are the terms
 * of whatever a criterion or a prize aggregates, apart from those on which every panel agrees, such as a
 * dive's difficulty. */
#ifndef PODIUM_AUDIT_FINDINGS_OPINIONS_H
#define PODIUM_AUDIT_FINDINGS_OPINIONS_H

#include "audit/auditor.h"

/* The least and the greatest value that a judge gave. */
typedef struct {
  Number ends[2];
} Reach;

void reach_extend(Reach *reach, Number value);

typedef struct {
  const Node *node;
  bool counts_against; /* It is subtracted, as a penalty is, or divided by. */
  Reach *reaches;      /* For each judge. */
} Opinion;

typedef struct {
  Opinion *items;
  size_t count;
} Opinions;

/* The contest must have a marking, and the rules a `judge`. The result is in the auditor's scratch. */
bool opinions_find(Auditor *auditor, const ContestAudit *contest, Opinions *opinions);

#endif
