#include "http/http.h"

#include "http/origin.h"

#include <stdlib.h>
#include <string.h>

/* One request, from its headers to the end of its response. */
typedef struct {
  Request request;
  const Route *route;
  size_t reserved; /* In the store, for its body. */
  bool has_failed;
  Response response; /* From its own thread. */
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

static Holder holder_of(Server *server, struct MHD_Connection *connection) {
  static const char SCHEME[] = "Bearer ";
  const char *value = header(connection, "Authorization");
  bool has_key = value && strncasecmp(value, SCHEME, strlen(SCHEME)) == 0;
  return links_find(&server->links, has_key ? value + strlen(SCHEME) : NULL);
}

static AddressName client_of(struct MHD_Connection *connection) {
  return address_name(
      (const Address *)MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

static Response refuse_role(Role role) {
  return role == ROLE_STRANGER
             ? response_refusal(MHD_HTTP_UNAUTHORIZED, "bad-link",
                                "this link is not whole, or has been revoked",
                                "ask the organiser for a new one, or open the one that the server printed")
             : response_refusal(MHD_HTTP_FORBIDDEN, "not-allowed", "this link does not allow that",
                                "ask the organiser");
}

/* Other sites are refused before they are counted, or one could use up the allowance for loading the page. */
static Response check_sender(Server *server, struct MHD_Connection *connection, const Route *route) {
  if (!host_is_served(connection, server->settings->hosts))
    return response_refusal(MHD_HTTP_FORBIDDEN, "unknown-host", "the server does not answer under this name",
                            "open the link that it printed, or start it with this name as a host");
  bool is_open = route && route_admits(route, ROLE_STRANGER);
  if (is_from_another_site(connection) && !(is_open && is_visit(connection)))
    return response_refusal(MHD_HTTP_FORBIDDEN, "other-site", "the server takes no request from another site",
                            "open the link that it printed");
  Holder holder = holder_of(server, connection);
  if (!rates_admit(&server->rates, &holder, client_of(connection).text, now_in_milliseconds()))
    return response_refusal(MHD_HTTP_TOO_MANY_REQUESTS, "too-many-requests", "requests are coming too fast",
                            "try again in a moment");
  if (!route)
    return response_refusal(MHD_HTTP_NOT_FOUND, "not-found", "the server has nothing at this address",
                            "open the link that it printed");
  return route_admits(route, holder.role) ? (Response){0} : refuse_role(holder.role);
}

static Response refuse_size(const Route *route) {
  bool is_file = route->most_bytes == FILE_BYTES;
  char message[80];
  bool is_small = route->most_bytes < 1 << 20;
  snprintf(message, sizeof message, "this %s is past the limit of %zu %s", is_file ? "file" : "request",
           route->most_bytes >> (is_small ? 10 : 20), is_small ? "KiB" : "MiB");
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

/* ---- Requests that take time ---- */

static void *work(void *context) {
  Exchange *exchange = context;
  Server *server = exchange->request.server;
  exchange->response = exchange->route->handle(&exchange->request);
  server->at_work--;
  pause_end(&server->pauses, exchange->request.connection);
  return NULL;
}

/* Unless it is refused, libmicrohttpd calls again once the exchange has its response. */
static Response start_work(Exchange *exchange) {
  Server *server = exchange->request.server;
  if (server->at_work >= MOST_AT_WORK || !pause_begin(&server->pauses, exchange->request.connection))
    return response_busy();
  server->at_work++;
  pthread_t thread;
  if (pthread_create(&thread, NULL, work, exchange) == 0) {
    pthread_detach(thread);
  } else {
    exchange->response = response_busy();
    server->at_work--;
    pause_end(&server->pauses, exchange->request.connection);
  }
  return (Response){0};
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
  const char *after = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "after");
  *exchange = (Exchange){.request = {.server = server,
                                     .connection = connection,
                                     .after = after ? after : "",
                                     .body = NO_BLOB,
                                     .client = socket_of(connection)}};
  exchange->route = route_find(method, path, exchange->request.id);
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
  Response response = exchange->has_failed ? response_busy() : exchange->response;
  exchange->response = (Response){0};
  if (response.status != 0) return respond(connection, response);
  /* The link may have been revoked while the body was on its way, or while a board waited. */
  Holder holder = exchange->request.holder = holder_of(server, connection);
  if (!route_admits(exchange->route, holder.role)) return respond(connection, refuse_role(holder.role));
  deadline_lift(deadline_of(connection));
  response = exchange->route->is_instant ? exchange->route->handle(&exchange->request) : start_work(exchange);
  return response.status == 0 ? MHD_YES : respond(connection, response);
}

static void end_request(void *context, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode code) {
  (void)code;
  Server *server = context;
  Exchange *exchange = *state;
  if (!exchange) return;
  if (exchange->reserved > 0) store_release(&server->store, exchange->reserved);
  if (exchange->response.body) MHD_destroy_response(exchange->response.body);
  blob_close(&exchange->request.body);
  free(exchange);
  *state = NULL;
  deadline_allow(deadline_of(connection), 0);
}

static void track_connection(void *context, struct MHD_Connection *connection, void **deadline,
                             enum MHD_ConnectionNotificationCode code) {
  Server *server = context;
  if (code == MHD_CONNECTION_NOTIFY_STARTED)
    *deadline = deadlines_add(&server->deadlines, socket_of(connection), client_of(connection));
  else
    deadlines_remove(&server->deadlines, *deadline);
}

struct MHD_Daemon *http_start(Server *server, int listener) {
  /* clang-format off */
  return MHD_start_daemon(
      MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL,
      take_request, server,
      MHD_OPTION_LISTEN_SOCKET, listener,
      MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
      MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
      MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_BYTES,
      MHD_OPTION_NOTIFY_COMPLETED, end_request, server,
      MHD_OPTION_NOTIFY_CONNECTION, track_connection, server,
      MHD_OPTION_END);
  /* clang-format on */
}
