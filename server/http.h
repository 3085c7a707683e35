/* libmicrohttpd, with a thread for each connection. A request is checked as soon as its headers are in. */
#ifndef PODIUM_SERVER_HTTP_H
#define PODIUM_SERVER_HTTP_H

#include "routes.h"

/* Takes the socket, and returns NULL after a failure. MHD_stop_daemon ends it. */
struct MHD_Daemon *http_start(Server *server, int listener);

#endif
