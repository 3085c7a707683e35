/* A count of ballots without one judge's, made from the count that has them all. */
#ifndef PODIUM_AUDIT_TRIALS_RECOUNT_H
#define PODIUM_AUDIT_TRIALS_RECOUNT_H

#include "audit/auditor.h"
#include "functions/across/ballots.h"

typedef struct {
  const Auditor *auditor;
  const Node *node;
  const Ballot **ballots; /* For the first row of each judge in each contest; NULL for one who cast none. */
} Recount;

/* Whether the node's ballots are its judges', and no ballot depends on another. */
bool recount_suits(const Node *node);

bool recount_init(Recount *recount, Auditor *auditor, const Node *node);

/* Gives the node's result in a frame that has all of the contest's entries, which are these of the tally's.
 */
bool recount_run(const Recount *recount, const Trial *trial, const uint32_t *entries, Frame *frame,
                 Result *result);

#endif
