/* The checks of rules/doubt_table.h, which look at a finished tally for what may have put a place wrong. */
#ifndef PODIUM_DOUBTS_DOUBTS_H
#define PODIUM_DOUBTS_DOUBTS_H

#include "rank/standings.h"

/* Records the stops and the warnings in the tally's notes. False if there is a stop. */
bool doubts_check(Tally *tally, const Standings *standings);

#endif
