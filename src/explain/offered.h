/* The values that an aggregate was offered in a replay. All are counted, and the first few are kept to print.
 */
#ifndef PODIUM_EXPLAIN_OFFERED_H
#define PODIUM_EXPLAIN_OFFERED_H

#include "explain/replay.h"

enum { VALUES_LISTED = 30 };

typedef struct {
  Shown values[VALUES_LISTED];
  Origin origins[VALUES_LISTED];
  size_t count;
  size_t blanks, filtered;
} Offered;

void offered_add(Offered *offered, Origin origin, Shown value);

/* Adds what these feeds and lists give. */
void offered_add_all(const Replay *replay, Nodes inputs, Offered *offered);

/* The origins no longer go with the values afterwards. */
void offered_sort(Offered *offered);

/* "7, 8 and 9", or how many there are. */
void offered_print(Buffer *out, const Offered *offered);

/* "7 + 8 + (-9)", or "the sum of 40 values". */
void offered_print_joined(Buffer *out, const Function *function, const Offered *offered);

#endif
