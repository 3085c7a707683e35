/* The time by which each connection must have done its next step. libmicrohttpd closes only a connection that
 * is silent, so a client that sent a byte now and then could keep one for ever. Any thread may make these
 * calls. */
#ifndef PODIUM_SERVER_DEADLINES_H
#define PODIUM_SERVER_DEADLINES_H

#include "bounds.h"
#include "http/address.h"

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
  bool is_used;
  int socket;
  AddressName client;
  _Atomic uint64_t due; /* In milliseconds. */
} Deadline;

typedef struct {
  pthread_mutex_t lock;
  Deadline items[2 * MOST_CONNECTIONS]; /* One that has ended keeps its slot until it is cleared away. */
} Deadlines;

/* Where there is no room, or the client's address has too many idle connections, it shuts the socket down and
 * returns NULL, which the other calls accept. */
Deadline *deadlines_add(Deadlines *deadlines, int socket, AddressName client);
void deadlines_remove(Deadlines *deadlines, Deadline *deadline);

/* Gives the time for a request's headers, and for this many bytes of a body or a reply. */
void deadline_allow(Deadline *deadline, size_t bytes);

/* While the server is at work, the client owes it nothing. */
void deadline_lift(Deadline *deadline);

/* Shuts down each socket that is due by then. UINT64_MAX takes them all. */
void deadlines_enforce(Deadlines *deadlines, uint64_t now);

#endif
