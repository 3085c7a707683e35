/* libmicrohttpd, with one thread for all connections. A request is checked as soon as its headers are in. One
 * whose answer takes time gets a thread of its own. */
#ifndef PODIUM_SERVER_HTTP_H
#define PODIUM_SERVER_HTTP_H

#include "routes.h"

/* Takes the socket, and returns NULL after a failure. MHD_stop_daemon ends it. */
struct MHD_Daemon *http_start(Server *server, int listener);

#endif
