#include "call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Workbench *workbench_new(WorkbenchLimits limits) {
  Workbench *workbench = calloc(1, sizeof *workbench);
  if (workbench) workbench->limits = limits;
  return workbench;
}

void workbench_free(Workbench *workbench) {
  if (!workbench) return;
  for (size_t lane = 0; lane < LANE_COUNT; lane++) result_clear(&workbench->results[lane]);
  for (HeldFile *file = workbench->files; file < workbench->files + workbench->file_count; file++)
    file->release(file->bytes, file->size);
  free(workbench);
}

/* ---- Files ---- */

HeldFile *workbench_file(Workbench *workbench, const char *id) {
  for (size_t i = 0; i < workbench->file_count; i++)
    if (strcmp(workbench->files[i].id, id) == 0) return &workbench->files[i];
  return NULL;
}

void workbench_drop(Workbench *workbench, const char *id) {
  HeldFile *file = workbench_file(workbench, id);
  if (!file) return;
  for (Result *result = workbench->results; result < workbench->results + LANE_COUNT; result++)
    if (result->key.bytes && strstr(result->key.bytes, id)) result_clear(result);
  file->release(file->bytes, file->size);
  *file = workbench->files[--workbench->file_count];
}

static Reply check_file(const Workbench *workbench, const char *id, size_t size) {
  const WorkbenchLimits *limits = &workbench->limits;
  char message[100];
  if (!is_id(id)) return reply_failure("bad-request", "a file's id must be 32 hex digits", "");
  if (size > limits->file_bytes) {
    snprintf(message, sizeof message, "this file is past the limit of %zu MiB", limits->file_bytes >> 20);
    return reply_failure("file-too-large", message, "remove the columns that do not count, or compress it");
  }
  size_t room = limits->total_bytes;
  for (size_t i = 0; i < workbench->file_count; i++) room -= workbench->files[i].size;
  if (size > room || workbench->file_count == MOST_FILES) {
    snprintf(message, sizeof message, "the files are past the limit of %d files and %zu MiB in all",
             MOST_FILES, limits->total_bytes >> 20);
    return reply_failure("too-many-files", message, "remove one that is not needed");
  }
  Bytes out = {0};
  bytes_json(&out, "{}");
  return reply_of(REPLY_JSON, &out);
}

Reply workbench_put(Workbench *workbench, const char *id, void *bytes, size_t size, ReleaseBytes *release) {
  workbench_drop(workbench, id);
  Reply reply = check_file(workbench, id, size);
  if (reply.kind == REPLY_FAILURE) {
    release(bytes, size);
    return reply;
  }
  HeldFile *file = &workbench->files[workbench->file_count++];
  *file = (HeldFile){.bytes = bytes, .size = size, .release = release};
  memcpy(file->id, id, sizeof file->id);
  return reply;
}

/* ---- Requests ---- */

typedef struct {
  const char *name;
  Answer *answer;
  Lane lane;
} Ask;

static const Ask ASKS[] = {
    {"about", answer_about, LANE_SHEET},          {"preview", answer_preview, LANE_SHEET},
    {"propose", answer_propose, LANE_SHEET},      {"rank", answer_rank, LANE_STANDINGS},
    {"rows", answer_rows, LANE_STANDINGS},        {"find", answer_find, LANE_STANDINGS},
    {"explain", answer_explain, LANE_AUDIT},      {"audit", answer_audit, LANE_AUDIT},
    {"download", answer_download, LANE_DOWNLOAD}, {"check", answer_check, LANE_CHECK},
    {"publish", answer_publish, LANE_PUBLIC},     {"pages", answer_pages, LANE_DOWNLOAD},
};

static const Ask *ask_of(const Request *request) {
  for (size_t i = 0; request->ask.bytes && i < sizeof ASKS / sizeof *ASKS; i++)
    if (strcmp(request->ask.bytes, ASKS[i].name) == 0) return &ASKS[i];
  return NULL;
}

Lane workbench_lane(const char *json, size_t size) {
  Request request;
  const Ask *ask = request_read(&request, json, size) ? ask_of(&request) : NULL;
  request_free(&request);
  return ask ? ask->lane : LANE_SHEET;
}

bool call_fail(Call *call, Reply failure) {
  reply_free(call->failure);
  call->failure = failure;
  return false;
}

bool call_reject(Call *call, const char *message) {
  return call_fail(call, reply_failure("bad-request", message, "load the page again"));
}

bool call_needs(Call *call, bool is_there, const char *member) {
  if (is_there) return true;
  char message[80];
  snprintf(message, sizeof message, "the request has no %s", member);
  return call_reject(call, message);
}

static Reply failure_of(Call *call) {
  if (call->failure.bytes) return call->failure;
  return call->out.has_failed                            ? reply_of(REPLY_FAILURE, &call->out)
         : podium_error_status(call->error) == PODIUM_OK ? reply_no_memory()
                                                         : reply_of_error(call->error);
}

static Reply answer(Call *call, const char *json, size_t size) {
  bool is_read = request_read(&call->request, json, size);
  const Ask *ask = is_read ? ask_of(&call->request) : NULL;
  if (!ask) {
    (void)call_reject(call, is_read ? "the request asks for nothing that podium knows" : call->request.fault);
    return call->failure;
  }
  call->result = &call->workbench->results[ask->lane];
  bool ok = ask->answer(call);
  bool is_file = ask->lane == LANE_DOWNLOAD;
  if (is_file) result_clear(call->result);
  return ok ? reply_of(is_file ? REPLY_FILE : REPLY_JSON, &call->out) : failure_of(call);
}

Reply workbench_ask(Workbench *workbench, const char *json, size_t size, podium_progress_fn *progress,
                    void *context) {
  workbench->is_cancelled = false;
  Call call = {.workbench = workbench,
               .error = podium_error_new(),
               .out = {.most = workbench->limits.total_bytes},
               .progress = progress,
               .progress_context = context};
  Reply reply = call.error ? answer(&call, json, size) : reply_no_memory();
  bytes_free(&call.out);
  bytes_free(&call.missing_table);
  request_free(&call.request);
  podium_error_free(call.error);
  return reply;
}

void workbench_cancel(Workbench *workbench) {
  workbench->cancellers++;
  workbench->is_cancelled = true;
  podium_tally *tally = workbench->tally;
  if (tally) podium_tally_cancel(tally);
  workbench->cancellers--;
}
