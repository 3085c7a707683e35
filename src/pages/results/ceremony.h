/* What a contest's results begin with: its prizes, and its podium. */
#ifndef PODIUM_PAGES_RESULTS_CEREMONY_H
#define PODIUM_PAGES_RESULTS_CEREMONY_H

#include "pages/honours.h"
#include "write/listing.h"

/* `honours` are the contest's, and the listing has been narrowed to it. */
void ceremony_print(Buffer *out, Listing *listing, ContestSpan span, Honours honours);

/* What is announced for a contest: its prizes, and then a podium unless one of those says the same. */
typedef struct {
  Honours prizes;
  size_t podium_end; /* The contest's first position, where there is no podium. */
} Ceremony;

Ceremony ceremony_plan(const Grid *grid, ContestSpan span, Honours honours);

#endif
