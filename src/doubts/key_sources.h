/* Where keys come from. */
#ifndef PODIUM_DOUBTS_KEY_SOURCES_H
#define PODIUM_DOUBTS_KEY_SOURCES_H

#include "doubts/inquiry.h"

static inline bool is_in_lookup(const Inquiry *inquiry, Line line) {
  return context_sheet(inquiry->context, line) > 0;
}

/* A flag for each node: whether it is a key of `per`, `once` or the judges, which only the rows have. */
bool *find_rows_keys(Inquiry *inquiry);

/* A spelling is noted at the row that it was the key of. One that came from a lookup moves to its line there.
 */
void trace_spellings_to_lookups(Inquiry *inquiry);

#endif
