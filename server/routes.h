/* What the server answers, and to whom. */
#ifndef PODIUM_SERVER_ROUTES_H
#define PODIUM_SERVER_ROUTES_H

#include "server.h"

typedef struct {
  const char *method;
  const char *path;  /* A * stands for an id. */
  size_t most_bytes; /* Of the body. */
  Handler *handle;
  unsigned roles;  /* A bit for each. */
  bool is_instant; /* It never blocks, so it needs no thread. With no response, it has paused the connection.
                    */
} Route;

/* NULL where there is none. */
const Route *route_find(const char *method, const char *path, char id[ID_DIGITS + 1]);

static inline bool route_admits(const Route *route, Role role) { return route->roles >> role & 1; }

#endif
