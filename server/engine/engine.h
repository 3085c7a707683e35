/* The workers, one for each lane of requests. Each starts when it is first needed, and again after it has
 * ended. The calls of one lane take turns, and never wait for another lane's. */
#ifndef PODIUM_SERVER_ENGINE_H
#define PODIUM_SERVER_ENGINE_H

#include "engine/calls.h"
#include "engine/store.h"
#include "settings.h"

typedef struct {
  pthread_mutex_t turn; /* Whoever holds it may use the rest. */
  pid_t process;        /* 0 where there is none. */
  int channel;
  FileLabel known[MOST_FILES];
} Worker;

typedef struct {
  const Settings *settings;
  Store *store;
  Worker workers[LANE_COUNT];
} Engine;

typedef enum { ANSWERED, CANCELLED, OUT_OF_TIME, WORKER_LOST } Ending;

void engine_init(Engine *engine, const Settings *settings, Store *store);

/* Ends the workers. No call may be under way. */
void engine_stop(Engine *engine);

/* Waits for the call's turn, and then for its reply, whose blob is the caller's if it is ANSWERED. */
Ending engine_ask(Engine *engine, Call *call, Blob request, Message *reply);

/* Has the idle workers forget the files that were dropped. */
void engine_tidy(Engine *engine);

#endif
