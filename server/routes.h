/* What the server answers, and to whom. */
#ifndef PODIUM_SERVER_ROUTES_H
#define PODIUM_SERVER_ROUTES_H

#include "deadlines.h"
#include "engine.h"
#include "links.h"
#include "rates.h"
#include "response.h"

/* All that the connections' threads share. Each part has its own lock. */
typedef struct {
  const Settings *settings;
  Links links;
  Store store;
  Calls calls;
  Engine engine;
  Rates rates;
  Deadlines deadlines;
} Server;

/* A request that has been let in, and has arrived whole. */
typedef struct {
  Server *server;
  const char *id; /* From its path, where the route has one. */
  Blob body;      /* A handler may take it. */
  int client;
} Request;

typedef struct {
  const char *method;
  const char *path; /* A * at its end stands for an id. */
  unsigned roles;
  size_t most_bytes; /* Of the body. */
  Response (*handle)(Request *request);
} Route;

/* NULL where there is none. `id` gets a pointer into the path. */
const Route *route_find(const char *method, const char *path, const char **id);

#endif
