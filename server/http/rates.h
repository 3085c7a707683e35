/* How fast requests may come. Each link has an allowance for each address that it is used from, so nobody can
 * use up another's. One thread makes these calls. */
#ifndef PODIUM_SERVER_RATES_H
#define PODIUM_SERVER_RATES_H

#include "data/links.h"

enum { ALLOWANCES_OF_A_ROLE = 4096 };

/* An allowance is the time at which it will be whole again, in microseconds. It is found by a hash, so a few
 * of one role may share one. */
typedef struct {
  uint64_t whole_at[ROLE_COUNT][ALLOWANCES_OF_A_ROLE];
} Rates;

/* Counts a request, unless it is one too many. `now` is in milliseconds. */
bool rates_admit(Rates *rates, const Holder *holder, const char *address, uint64_t now);

#endif
