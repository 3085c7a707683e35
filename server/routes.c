#include "routes.h"

#include "worker.h"

#include <inttypes.h>
#include <string.h>

static Response get_page(Request *request) {
  (void)request;
  return response_page();
}

static Response put_file(Request *request) {
  store_put(&request->server->store, request->id, request->body);
  request->body = NO_BLOB;
  return response_json("{}");
}

static Response drop_file(Request *request) {
  store_drop(&request->server->store, request->id);
  return response_json("{}");
}

static Response describe_ending(Ending ending, const Settings *settings) {
  static const char ADVICE[] = "use a smaller sheet, or simpler rules";
  if (ending == CANCELLED) return response_refusal(STATUS_FAILURE, "cancelled", "the work was cancelled", "");
  if (ending == WORKER_LOST)
    return response_refusal(STATUS_FAILURE, "engine-stopped",
                            "the work stopped before its end, most likely for lack of memory", ADVICE);
  char message[80];
  snprintf(message, sizeof message, "the work is past its limit of %zu seconds", request_seconds(settings));
  return response_refusal(STATUS_FAILURE, "time-limit", message, ADVICE);
}

static Response ask(Request *request) {
  Server *server = request->server;
  void *bytes = blob_map(request->body);
  if (!bytes) return response_busy();
  Lane lane = workbench_lane(bytes, request->body.size);
  blob_unmap(bytes, request->body.size);
  Call *call = calls_begin(&server->calls, request->id, lane, request->client);
  if (!call) return response_busy();
  Message reply;
  Ending ending = engine_ask(&server->engine, call, request->body, &reply);
  calls_end(&server->calls, call);
  return ending == ANSWERED ? response_of_reply(&reply) : describe_ending(ending, server->settings);
}

static Response get_progress(Request *request) {
  uint64_t done = 0;
  uint64_t total = 0;
  if (!calls_progress(&request->server->calls, request->id, &done, &total))
    return response_refusal(MHD_HTTP_NOT_FOUND, "not-found", "no such work is under way", "");
  char json[80];
  snprintf(json, sizeof json, "{\"done\":%" PRIu64 ",\"total\":%" PRIu64 "}", done, total);
  return response_json(json);
}

static Response cancel(Request *request) {
  calls_cancel(&request->server->calls, request->id);
  return response_json("{}");
}

static Response renew_link(Request *request) {
  Key key;
  if (!links_renew(&request->server->links, &key))
    return response_refusal(MHD_HTTP_SERVICE_UNAVAILABLE, "system-error",
                            "the new link could not be saved, so the old one still works",
                            "see whether the server's disk is full");
  char json[80];
  snprintf(json, sizeof json, "{\"key\":\"%s\"}", key.digits);
  return response_json(json);
}

static const Route ROUTES[] = {
    {"GET", "/", ROLE_STRANGER | ROLE_ORGANISER, 0, get_page},
    {"PUT", "/api/files/*", ROLE_ORGANISER, FILE_BYTES, put_file},
    {"DELETE", "/api/files/*", ROLE_ORGANISER, 0, drop_file},
    {"POST", "/api/ask/*", ROLE_ORGANISER, REQUEST_BYTES, ask},
    {"GET", "/api/ask/*", ROLE_ORGANISER, 0, get_progress},
    {"DELETE", "/api/ask/*", ROLE_ORGANISER, 0, cancel},
    {"POST", "/api/link", ROLE_ORGANISER, 0, renew_link},
};

const Route *route_find(const char *method, const char *path, const char **id) {
  if (strcmp(method, "HEAD") == 0) method = "GET";
  for (const Route *route = ROUTES; route < ROUTES + sizeof ROUTES / sizeof *ROUTES; route++) {
    size_t fixed = strcspn(route->path, "*");
    if (strcmp(method, route->method) != 0 || strncmp(path, route->path, fixed) != 0) continue;
    *id = path + fixed;
    if (route->path[fixed] ? is_id(*id) : !**id) return route;
  }
  return NULL;
}
