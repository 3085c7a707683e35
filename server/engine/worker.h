/* A process that has one workbench, and answers the messages on its standard input until they end.
 *
 * The library cannot limit what is written from standings, and GMP ends a process that is out of memory. So
 * the system limits a worker as a whole, and a worker that is ended costs the server one request. */
#ifndef PODIUM_SERVER_WORKER_H
#define PODIUM_SERVER_WORKER_H

#include "settings.h"

#include <signal.h>

/* It must be blocked when the worker starts. */
#define CANCEL_SIGNAL SIGUSR1

/* A request has as long again as its tally for what is written afterwards. Then SIGALRM ends the worker. */
static inline size_t request_seconds(const Settings *settings) { return 2 * settings->seconds; }

/* Returns the exit status. */
int worker_run(const Settings *settings);

#endif
