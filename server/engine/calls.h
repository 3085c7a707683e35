/* The requests that wait or are at work, by the ids that the front end gave them. Any thread may make these
 * calls. */
#ifndef PODIUM_SERVER_CALLS_H
#define PODIUM_SERVER_CALLS_H

#include "bounds.h"

#include <pthread.h>
#include <stdatomic.h>
#include <workbench.h>

enum { CANCELLATIONS_KEPT = 64 };

typedef struct {
  char id[ID_DIGITS + 1]; /* "" in a free slot. */
  Lane lane;
  int client;   /* The socket that waits for the reply, or -1. */
  uint64_t due; /* When it is given up, in milliseconds; 0 for never. */
  atomic_bool is_cancelled;
  _Atomic uint64_t done, total;
} Call;

typedef struct {
  pthread_mutex_t lock;
  Call slots[LANE_COUNT * CALLS_IN_A_LANE];
  /* A cancellation comes by another connection, and may overtake its call. */
  char cancelled[CANCELLATIONS_KEPT][ID_DIGITS + 1];
  size_t cancelled_count;
} Calls;

/* NULL where the lane is full, or the id is in use. */
Call *calls_begin(Calls *calls, const char *id, Lane lane, int client);
void calls_end(Calls *calls, Call *call);

/* False where there is no such call. */
bool calls_progress(Calls *calls, const char *id, uint64_t *done, uint64_t *total);
void calls_cancel(Calls *calls, const char *id);

/* False once it has been cancelled, its time is up, or its client has gone. */
bool call_is_wanted(const Call *call);

#endif
