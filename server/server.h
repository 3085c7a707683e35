/* What the threads of the server share, and what a route is given. */
#ifndef PODIUM_SERVER_SERVER_H
#define PODIUM_SERVER_SERVER_H

#include "engine/engine.h"
#include "event/boards.h"
#include "event/feedback.h"
#include "event/publisher.h"
#include "http/deadlines.h"
#include "http/rates.h"

/* Each part has its own lock, if it needs one. */
typedef struct {
  const Settings *settings;
  DataFile *file;
  Links links;
  Store store;
  Calls calls;
  Engine engine;
  Rates rates;
  Deadlines deadlines;
  Pauses pauses;
  atomic_size_t at_work; /* The requests that have a thread. */
  Boards boards;
  Publisher publisher;
  FeedbackPages feedback;
} Server;

/* A request that has been let in, and has arrived whole. */
typedef struct {
  Server *server;
  struct MHD_Connection *connection;
  int client;
  Holder holder;
  char id[ID_DIGITS + 1]; /* From its path, where the route has one. */
  const char *after;      /* From its query, or "". */
  Blob body;              /* A handler may take it. */
  Watcher watcher;
} Request;

typedef Response Handler(Request *request);

#endif
