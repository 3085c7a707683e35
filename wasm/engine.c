/* The workbench in calls that take and give only numbers, for web/src/engine/worker.ts. */
#include "engine.h"

#include "../app/workbench.h"

#include <stdlib.h>
#include <string.h>

/* Together they fit in the 2 GiB that the engine may have. A request can be cancelled, so it may take long.
 */
static const WorkbenchLimits LIMITS = {.file_bytes = 256 << 20,
                                       .total_bytes = 512 << 20,
                                       .milliseconds = 10 * 60 * 1000,
                                       .mebibytes = 1024,
                                       .threads = 1};

static Workbench *workbench;
static Reply last;

static void *must_have(void *block) {
  if (!block) abort();
  return block;
}

static int keep(Reply reply) {
  if (last.bytes) reply_free(last);
  last = reply;
  return (int)reply.kind;
}

static void release(void *bytes, size_t size) {
  (void)size;
  free(bytes);
}

void engine_start(void) { workbench = must_have(workbench_new(LIMITS)); }

void *engine_room(size_t size) { return size > LIMITS.file_bytes ? NULL : must_have(malloc(size + 1)); }

int engine_put(char *id, void *bytes, size_t size) {
  int kind = keep(workbench_put(workbench, id, bytes, size, release));
  free(id);
  return kind;
}

void engine_drop(char *id) {
  workbench_drop(workbench, id);
  free(id);
}

int engine_ask(char *request, podium_progress_fn *progress) {
  int kind = keep(workbench_ask(workbench, must_have(request), strlen(request), progress, NULL));
  free(request);
  return kind;
}

const char *engine_reply(void) { return last.bytes; }

size_t engine_reply_size(void) { return last.size; }
