#include "routes.h"

#include "engine/worker.h"
#include "event/handlers.h"
#include "page.h"

#include <inttypes.h>
#include <string.h>

static Response get_organiser_page(Request *request) {
  (void)request;
  return response_page(organiser_page, organiser_policy);
}

static Response get_guest_page(Request *request) {
  (void)request;
  return response_page(guest_page, guest_policy);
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

static Response get_role(Request *request) {
  Bytes json = {0};
  bytes_json(&json, "{'role':%s}", ROLE_NAMES[request->holder.role]);
  return response_of_json(&json);
}

static Response renew_link(Request *request) {
  Key key;
  if (!links_renew_organiser(&request->server->links, request->server->file, &key))
    return response_not_saved();
  Bytes json = {0};
  bytes_json(&json, "{'key':%s}", key.digits);
  return response_of_json(&json);
}

static Response get_backup(Request *request) {
  size_t size = 0;
  void *bytes = data_file_copy(request->server->file, &size);
  struct MHD_Response *body =
      bytes ? MHD_create_response_from_buffer_with_free_callback(size, bytes, sqlite3_free) : NULL;
  if (!body) sqlite3_free(bytes);
  return body ? response_of_body(MHD_HTTP_OK, body, size, "application/octet-stream") : response_busy();
}

enum {
  ORGANISER = 1 << ROLE_ORGANISER,
  JUDGE = 1 << ROLE_JUDGE,
  ENTRANT = 1 << ROLE_ENTRANT,
  BOARD = 1 << ROLE_BOARD,
  ANY_LINK = ORGANISER | JUDGE | ENTRANT | BOARD,
  ANYONE = ANY_LINK | 1 << ROLE_STRANGER,
};

static const Route ROUTES[] = {
    {"GET", "/", 0, get_organiser_page, ANYONE, true},
    {"GET", "/go", 0, get_guest_page, ANYONE, true},
    {"GET", "/api/link", 0, get_role, ANY_LINK, true},
    {"POST", "/api/link", 0, renew_link, ORGANISER, false},
    {"GET", "/api/backup", 0, get_backup, ORGANISER, false},

    {"PUT", "/api/files/*", FILE_BYTES, put_file, ORGANISER, false},
    {"DELETE", "/api/files/*", 0, drop_file, ORGANISER, false},
    {"POST", "/api/ask/*", REQUEST_BYTES, ask, ORGANISER, false},
    {"GET", "/api/ask/*", 0, get_progress, ORGANISER, true},
    {"DELETE", "/api/ask/*", 0, cancel, ORGANISER, true},

    {"GET", "/api/events", 0, list_events, ORGANISER, false},
    {"GET", "/api/events/*", 0, get_log, ORGANISER, false},
    {"POST", "/api/events/*", REQUEST_BYTES, post_step, ORGANISER, false},
    {"DELETE", "/api/events/*", 0, delete_event, ORGANISER, false},
    {"GET", "/api/events/*/links", 0, get_keys, ORGANISER, false},
    {"GET", "/api/events/*/export", 0, get_export, ORGANISER, false},
    {"GET", "/api/judge", 0, get_judge_view, JUDGE, false},
    {"POST", "/api/judge", JUDGE_STEP_BYTES, post_step, JUDGE, false},
    {"GET", "/api/board", 0, watch_board, BOARD, true},
    {"GET", "/api/feedback", 0, get_feedback, ENTRANT, false},
};

static bool fits(const char *path, const char *pattern, char id[ID_DIGITS + 1]) {
  size_t fixed = strcspn(pattern, "*");
  if (!pattern[fixed]) return strcmp(path, pattern) == 0;
  if (strncmp(path, pattern, fixed) != 0) return false;
  snprintf(id, ID_DIGITS + 1, "%s", path + fixed);
  return is_id(id) && strcmp(path + fixed + ID_DIGITS, pattern + fixed + 1) == 0;
}

const Route *route_find(const char *method, const char *path, char id[ID_DIGITS + 1]) {
  if (strcmp(method, "HEAD") == 0) method = "GET";
  for (const Route *route = ROUTES; route < ROUTES + sizeof ROUTES / sizeof *ROUTES; route++)
    if (strcmp(method, route->method) == 0 && fits(path, route->path, id)) return route;
  return NULL;
}
