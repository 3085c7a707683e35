/* The files that the front end has given, which are kept in memory only. The front end has them too, and
 * gives one again when it is missing, so a full store forgets its oldest. Any thread may make these calls. */
#ifndef PODIUM_SERVER_STORE_H
#define PODIUM_SERVER_STORE_H

#include "engine/channel.h"

#include <pthread.h>

typedef struct {
  uint64_t serial; /* Each file that is put has a higher one. It is 0 in an empty slot. */
  char id[ID_DIGITS + 1];
} FileLabel;

typedef struct {
  pthread_mutex_t lock;
  FileLabel labels[MOST_FILES];
  Blob blobs[MOST_FILES];
  uint64_t last_serial;
  size_t bytes, arriving_bytes;
} Store;

/* Sets room aside for a file that is on its way in, unless too many are. */
bool store_reserve(Store *store, size_t size);
void store_release(Store *store, size_t size);

/* Takes the blob. */
void store_put(Store *store, const char *id, Blob blob);
void store_drop(Store *store, const char *id);

/* Tells a worker what has changed. `known` is what it has in each slot, and is brought up to date. */
bool store_tell(Store *store, int channel, FileLabel *known);

#endif
