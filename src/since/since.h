/* Finds each of today's entries in earlier standings, by its keys and within its contest. */
#ifndef PODIUM_SINCE_SINCE_H
#define PODIUM_SINCE_SINCE_H

#include "rank/standings.h"

/* Reads the earlier standings, and fills in `standings->earlier_places`. No entry may have been pruned.
 * Messages call the source `name`, which must last as long as the tally. */
bool since_compare(Standings *standings, Tally *tally, Source source, const char *name);

#endif
