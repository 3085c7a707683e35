#include "read/stream/ahead.h"

#include "base/budget.h"
#include "base/platform/files.h"
#include "base/platform/threads.h"
#include "read/stream/source.h"
#include "read/stream/unpack.h"

/* A round ends once some thread holds ROUND_BYTES, so small files take little memory. */
enum { ROUND_BYTES = 2 << 20, STEP_BYTES = 256 << 10, LEAST_RATIO = 2 };

typedef struct {
  Ahead *ahead;
  const Member *members; /* From the first of the round. */
  bool fingerprint;
  atomic_size_t started;
} Round;

static bool read_whole(Stream *stream, Buffer *store, UnpackedFile *file) {
  for (size_t got = STEP_BYTES; got == STEP_BYTES; store->size += got) {
    file->is_too_large = store->size - file->from > AHEAD_FILE_BYTES;
    char *into = file->is_too_large ? NULL : buffer_room(store, STEP_BYTES);
    if (!into || !stream_read(stream, into, STEP_BYTES, &got)) return false;
  }
  return true;
}

static bool unpack_file(void *context, size_t index, size_t thread) {
  Round *round = context;
  Buffer *store = &round->ahead->stores[thread];
  UnpackedFile *file = &round->ahead->files[index];
  round->started++;
  Input input = {.name = round->members[index].name};
  Diagnostics unheard = {0};
  SheetRequest request = {.input = &input, .diagnostics = &unheard, .fingerprint = round->fingerprint};
  Stream *source = source_open((Source){.path = input.name, .fd = -1}, &request);
  Stream *stream = source ? unpack_open(source, &input, &unheard) : NULL;
  file->from = store->size;
  if (stream && read_whole(stream, store, file)) file->store = store;
  file->to = store->size;
  memcpy(file->sha256, input.sha256, sizeof file->sha256);
  stream_close(stream);
  diagnostics_free(&unheard);
  return file->store && store->size < ROUND_BYTES;
}

/* The name spares a look into every plain file. A pipe has no size, and must not be opened out of turn. */
static bool may_fit(const Ahead *ahead, const char *path, uint64_t *size) {
  if (!file_name_matches(path, "*.gz") && !file_name_matches(path, "*.zst")) return false;
  *size = path_file_size(path);
  return *size > 0 && *size < (ahead->too_large > 0 ? ahead->too_large : AHEAD_FILE_BYTES / LEAST_RATIO);
}

static bool run_round(Ahead *ahead, const Members *members, size_t first, const SheetRequest *request) {
  if (!ahead->files) ahead->files = memory_array(AHEAD_FILES, sizeof *ahead->files);
  if (!ahead->files) return false;
  Round round = {.ahead = ahead, .members = members->items + first, .fingerprint = request->fingerprint};
  size_t most = size_min(members->count - first, AHEAD_FILES);
  size_t count = 0;
  for (uint64_t size = 0; count < most && may_fit(ahead, round.members[count].name, &size); count++)
    ahead->files[count] = (UnpackedFile){.packed_size = size};
  for (size_t i = 0; i < AHEAD_THREADS; i++) ahead->stores[i].size = 0;
  if (count > 1) (void)threads_run(size_min(request->threads, AHEAD_THREADS), count, unpack_file, &round);
  ahead->first = first;
  ahead->end = first + round.started;
  /* The files of a list are much alike, so the same work is not wasted on each. */
  for (size_t i = 0; i < count; i++)
    if (ahead->files[i].is_too_large) ahead->too_large = ahead->files[i].packed_size / 2;
  for (size_t i = 0; i < AHEAD_THREADS; i++)
    if (ahead->stores[i].failed) return false;
  return true;
}

bool ahead_take(Ahead *ahead, const Members *members, size_t index, const SheetRequest *request,
                const UnpackedFile **file) {
  *file = NULL;
  const Budget *budget = budget_current();
  if (request->threads < 2 || (budget && budget->most_mebibytes > 0)) return true;
  if (index >= ahead->end && !run_round(ahead, members, index, request)) return false;
  if (index < ahead->end && ahead->files[index - ahead->first].store)
    *file = &ahead->files[index - ahead->first];
  return true;
}

void ahead_free(Ahead *ahead) {
  for (size_t i = 0; i < AHEAD_THREADS; i++) buffer_free(&ahead->stores[i]);
  memory_free(ahead->files);
}
