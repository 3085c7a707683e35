#include "http/origin.h"

#include "http/address.h"

#include <string.h>

static const char *header(struct MHD_Connection *connection, const char *name) {
  return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Any port will do, since a tunnel or a proxy may have changed it. */
static bool names(const char *host, const char *name) {
  if (strncasecmp(host, name, strlen(name)) != 0) return false;
  const char *rest = host + strlen(name);
  return !*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")]);
}

bool host_is_served(struct MHD_Connection *connection, const char *const *hosts) {
  const char *host = header(connection, "Host");
  if (!host) return false;
  for (; *hosts; hosts++)
    if (names(host, *hosts)) return true;
  Address own = {0};
  socklen_t size = sizeof own;
  int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
  return names(host, "localhost") || names(host, "127.0.0.1") || names(host, "[::1]") ||
         (getsockname(socket, &own.any, &size) == 0 && names(host, address_name(&own).text));
}

static bool is_origin_of(const char *origin, const char *scheme, const char *host) {
  return strncmp(origin, scheme, strlen(scheme)) == 0 && strcasecmp(origin + strlen(scheme), host) == 0;
}

bool is_from_another_site(struct MHD_Connection *connection) {
  const char *site = header(connection, "Sec-Fetch-Site");
  const char *origin = header(connection, "Origin");
  const char *host = header(connection, "Host");
  return (site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0) ||
         (origin && !is_origin_of(origin, "http://", host) && !is_origin_of(origin, "https://", host));
}

bool is_visit(struct MHD_Connection *connection) {
  const char *destination = header(connection, "Sec-Fetch-Dest");
  return destination && strcmp(destination, "document") == 0;
}
