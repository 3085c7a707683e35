/* Keeping other sites from reaching the server through a browser. */
#ifndef PODIUM_SERVER_ORIGIN_H
#define PODIUM_SERVER_ORIGIN_H

#include <microhttpd.h>
#include <stdbool.h>

/* Whether the request's Host is this machine's own name for itself, the address that the request came to, or
 * one of `hosts`, which end in NULL. Any other name may be one that a site has pointed here. */
bool host_is_served(struct MHD_Connection *connection, const char *const *hosts);

/* Whether a browser says that another site made the request. The Host must have passed. */
bool is_from_another_site(struct MHD_Connection *connection);

/* Whether it is a visit to a page, as when a link is followed, whose answer no other site can read. */
bool is_visit(struct MHD_Connection *connection);

#endif
