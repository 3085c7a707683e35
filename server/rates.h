/* How fast requests may come. A link has an allowance of its own, so strangers cannot use it up. Any thread
 * may make these calls. */
#ifndef PODIUM_SERVER_RATES_H
#define PODIUM_SERVER_RATES_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

enum { STRANGER_ALLOWANCES = 1024 };

/* An allowance is the time at which it will be whole again, in milliseconds. */
typedef struct {
  pthread_mutex_t lock;
  uint64_t organiser;
  uint64_t strangers[STRANGER_ALLOWANCES]; /* By a hash of the address, so a few may share one. */
} Rates;

/* Each counts a request, unless it is one too many. */
bool rates_admit_organiser(Rates *rates, uint64_t now);
bool rates_admit_stranger(Rates *rates, const char *address, uint64_t now);

#endif
