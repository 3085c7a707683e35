/* The thread that makes each board's editions from the log. It keeps nothing between them. */
#ifndef PODIUM_SERVER_PUBLISHER_H
#define PODIUM_SERVER_PUBLISHER_H

#include "data/data_file.h"
#include "engine/engine.h"
#include "event/boards.h"

typedef struct {
  Boards *boards;
  Engine *engine;
  DataFile *file;
  pthread_t thread;
  Call call;
  bool has_lost_a_tally; /* For the edition that it is making. */
} Publisher;

bool publisher_start(Publisher *publisher);
void publisher_stop(Publisher *publisher);

#endif
