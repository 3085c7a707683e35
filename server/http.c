#include "http.h"

#include "origin.h"

#include <stdlib.h>
#include <string.h>

/* One request, from its headers to the end of its response. */
typedef struct {
  Request request;
  const Route *route;
  size_t reserved; /* In the store, for its body. */
  bool has_failed;
} Exchange;

static const char *header(struct MHD_Connection *connection, const char *name) {
  return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static Deadline *deadline_of(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static int socket_of(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

/* ---- Letting a request in ---- */

static Role role_of(Server *server, struct MHD_Connection *connection) {
  static const char SCHEME[] = "Bearer ";
  const char *value = header(connection, "Authorization");
  bool has_key = value && strncasecmp(value, SCHEME, strlen(SCHEME)) == 0;
  return links_role(&server->links, has_key ? value + strlen(SCHEME) : NULL);
}

static bool is_within_rate(Server *server, struct MHD_Connection *connection, Role role) {
  if (role == ROLE_ORGANISER) return rates_admit_organiser(&server->rates, now_in_milliseconds());
  const Address *client =
      (const Address *)MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
  return rates_admit_stranger(&server->rates, address_name(client).text, now_in_milliseconds());
}

static Response refuse_role(Role role) {
  return role == ROLE_STRANGER ? response_refusal(MHD_HTTP_UNAUTHORIZED, "bad-link",
                                                  "this link is not whole, or has been revoked",
                                                  "open the link that the server printed when it started")
                               : response_refusal(MHD_HTTP_FORBIDDEN, "not-allowed",
                                                  "this link does not allow that", "ask the organiser");
}

/* Other sites are refused before they are counted, or one could use up the allowance for loading the page. */
static Response check_sender(Server *server, struct MHD_Connection *connection, const Route *route) {
  if (!host_is_served(connection, server->settings->hosts))
    return response_refusal(MHD_HTTP_FORBIDDEN, "unknown-host", "the server does not answer under this name",
                            "open the link that it printed, or start it with this name as a host");
  bool is_open = route && (route->roles & ROLE_STRANGER);
  if (is_from_another_site(connection) && !(is_open && is_visit(connection)))
    return response_refusal(MHD_HTTP_FORBIDDEN, "other-site", "the server takes no request from another site",
                            "open the link that it printed");
  Role role = role_of(server, connection);
  if (!is_within_rate(server, connection, role))
    return response_refusal(MHD_HTTP_TOO_MANY_REQUESTS, "too-many-requests", "requests are coming too fast",
                            "try again in a moment");
  if (!route)
    return response_refusal(MHD_HTTP_NOT_FOUND, "not-found", "the server has nothing at this address",
                            "open the link that it printed");
  return route->roles & role ? (Response){0} : refuse_role(role);
}

static Response refuse_size(const Route *route) {
  bool is_file = route->most_bytes == FILE_BYTES;
  char message[80];
  snprintf(message, sizeof message, "this %s is past the limit of %zu MiB", is_file ? "file" : "request",
           route->most_bytes >> 20);
  return response_refusal(STATUS_TOO_LARGE, is_file ? "file-too-large" : "request-too-large", message,
                          is_file ? "remove the columns that do not count, or compress it"
                                  : "make it shorter");
}

/* libmicrohttpd has checked that the length is a number, and reads no more than that. */
static Response prepare_for_body(Exchange *exchange, struct MHD_Connection *connection) {
  if (header(connection, "Transfer-Encoding"))
    return response_refusal(MHD_HTTP_LENGTH_REQUIRED, "bad-request",
                            "the request does not say how long it is", "send it with a Content-Length");
  const char *length = header(connection, "Content-Length");
  uint64_t size = length ? strtoull(length, NULL, 10) : 0;
  if (size > exchange->route->most_bytes) return refuse_size(exchange->route);
  if (size > REQUEST_BYTES) {
    if (!store_reserve(&exchange->request.server->store, size)) return response_busy();
    exchange->reserved = size;
  }
  deadline_allow(deadline_of(connection), size);
  if (exchange->route->most_bytes == 0) return (Response){0};
  exchange->request.body = blob_new();
  return exchange->request.body.fd >= 0 ? (Response){0} : response_busy();
}

/* ---- libmicrohttpd's calls ---- */

static enum MHD_Result respond(struct MHD_Connection *connection, Response response) {
  if (!response.body) return MHD_NO;
  deadline_allow(deadline_of(connection), response.size);
  enum MHD_Result result = MHD_queue_response(connection, response.status, response.body);
  MHD_destroy_response(response.body);
  return result;
}

/* After a refusal at this point, libmicrohttpd reads none of the body, and closes the connection. */
static enum MHD_Result begin(Server *server, struct MHD_Connection *connection, const char *path,
                             const char *method, void **state) {
  Exchange *exchange = malloc(sizeof *exchange);
  if (!exchange) return MHD_NO;
  *state = exchange;
  *exchange = (Exchange){.request = {.server = server, .body = NO_BLOB, .client = socket_of(connection)}};
  exchange->route = route_find(method, path, &exchange->request.id);
  Response refusal = check_sender(server, connection, exchange->route);
  if (refusal.status == 0 && exchange->route) refusal = prepare_for_body(exchange, connection);
  return refusal.status == 0 ? MHD_YES : respond(connection, refusal);
}

static enum MHD_Result take_request(void *server, struct MHD_Connection *connection, const char *path,
                                    const char *method, const char *version, const char *bytes, size_t *size,
                                    void **state) {
  (void)version;
  Exchange *exchange = *state;
  if (!exchange) return begin(server, connection, path, method, state);
  if (*size > 0) {
    exchange->has_failed = exchange->has_failed || !blob_add(&exchange->request.body, bytes, *size);
    *size = 0;
    return MHD_YES;
  }
  if (exchange->has_failed) return respond(connection, response_busy());
  /* The link may have been revoked while the body was on its way. */
  Role role = role_of(server, connection);
  if (!(exchange->route->roles & role)) return respond(connection, refuse_role(role));
  deadline_lift(deadline_of(connection));
  return respond(connection, exchange->route->handle(&exchange->request));
}

static void end_request(void *context, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode code) {
  (void)code;
  Server *server = context;
  Exchange *exchange = *state;
  if (!exchange) return;
  if (exchange->reserved > 0) store_release(&server->store, exchange->reserved);
  blob_close(&exchange->request.body);
  free(exchange);
  *state = NULL;
  deadline_allow(deadline_of(connection), 0);
}

static void track_connection(void *context, struct MHD_Connection *connection, void **deadline,
                             enum MHD_ConnectionNotificationCode code) {
  Server *server = context;
  if (code == MHD_CONNECTION_NOTIFY_STARTED)
    *deadline = deadlines_add(&server->deadlines, socket_of(connection));
  else
    deadlines_remove(&server->deadlines, *deadline);
}

struct MHD_Daemon *http_start(Server *server, int listener) {
  /* clang-format off */
  return MHD_start_daemon(
      MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
      take_request, server,
      MHD_OPTION_LISTEN_SOCKET, listener,
      MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
      MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)CONNECTIONS_FROM_AN_ADDRESS,
      MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
      MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_BYTES,
      MHD_OPTION_NOTIFY_COMPLETED, end_request, server,
      MHD_OPTION_NOTIFY_CONNECTION, track_connection, server,
      MHD_OPTION_END);
  /* clang-format on */
}
