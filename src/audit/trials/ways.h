/* How a frame that has entries and no rows can come by each node's values in a trial. */
#ifndef PODIUM_AUDIT_TRIALS_WAYS_H
#define PODIUM_AUDIT_TRIALS_WAYS_H

#include "audit/auditor.h"

typedef enum {
  WAY_NONE,     /* It needs the rows. */
  WAY_OF_JUDGE, /* A row's, which no other judge's rows bear on. Only a total can take it. */
  WAY_WORKED,   /* The engine works it out from its inputs. */
  WAY_KEPT,     /* No trial changes it. */
  WAY_TOTAL,    /* A sum or a count, which is adjusted. */
  WAY_RECOUNT,  /* A count of ballots: see recount.h. */
  WAY_VARIED,   /* It depends on an entry's marks in no order: see variations.h. */
  WAY_LIST,     /* Those marks, or some of them. The frame never has it, but only what is made of it. */
} Way;

typedef struct {
  Way *of;         /* For each node. */
  bool *is_needed; /* Likewise. */
  Plan plan; /* The bare one, without the criteria from the first that has no way. Those only break ties. */
} Ways;

/* They live in the auditor's arena. False where the rules need the rows, and when memory has run out. */
bool ways_find(Ways *ways, Auditor *auditor);

#endif
