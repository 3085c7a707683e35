#include "read/stream/source.h"

#include "base/platform/files.h"
#include "read/stream/zip.h"

#include <sha2.h>

typedef struct {
  Stream stream;
  SheetRequest request;
  Source from; /* With the `fd` of its path, once that is open. */
  FileVersion at_start;
  uint64_t done, total;
  SHA2_CTX hash;
} SourceStream;

static bool fail(const SourceStream *source, const char *action, int number) {
  return diagnostics_fail(source->request.diagnostics, PODIUM_SYSTEM_ERROR,
                          input_location(source->request.input, 0, 0), "cannot %s this file: %s", action,
                          system_message(number).text);
}

static bool read_some(const SourceStream *source, char *into, size_t room, size_t *got) {
  if (source->from.zip) return zip_read(source->from.zip, into, room, got);
  if (source->from.fd < 0) {
    *got = size_min(room, source->from.bytes.size - (size_t)source->done);
    if (*got > 0) memcpy(into, source->from.bytes.bytes + source->done, *got);
    return true;
  }
  int error = file_read(source->from.fd, into, room, got);
  return error == 0 || fail(source, "read", error);
}

/* Rows from before a change beside rows from after it would be a sheet that never was. */
static bool check_unchanged(const SourceStream *source) {
  if (source->from.fd < 0) return true;
  FileVersion now;
  int error = file_version(source->from.fd, &now);
  if (error != 0) return fail(source, "read", error);
  return memcmp(&now, &source->at_start, sizeof now) == 0 ||
         diagnostics_fail(
             source->request.diagnostics, PODIUM_SYSTEM_ERROR, input_location(source->request.input, 0, 0),
             "this file changed while it was being read; run again once it is saved, or use a copy");
}

static bool refill(Stream *stream, char *into, size_t room, size_t *got) {
  SourceStream *source = (SourceStream *)stream;
  const SheetRequest *request = &source->request;
  if (!read_some(source, into, room, got) || (*got == 0 && !check_unchanged(source))) return false;
  source->done += *got;
  if (request->fingerprint && *got > 0) SHA256Update(&source->hash, (const uint8_t *)into, *got);
  if (request->fingerprint && *got == 0) SHA256End(&source->hash, request->input->sha256);
  if (request->progress) request->progress(request->progress_context, source->done, source->total);
  return true;
}

static void destroy(Stream *stream) {
  SourceStream *source = (SourceStream *)stream;
  if (source->from.path && source->from.fd >= 0) file_close(source->from.fd);
  memory_free(source);
}

static bool open_file(SourceStream *source) {
  int error = source->from.path ? file_open(source->from.path, &source->from.fd) : 0;
  if (error != 0) return fail(source, "open", error);
  error = file_version(source->from.fd, &source->at_start);
  if (error != 0) return fail(source, "read", error);
  source->total = file_bytes_left(source->from.fd, source->at_start);
  return true;
}

Stream *source_open(Source from, const SheetRequest *request) {
  SourceStream *source = memory_array(1, sizeof *source);
  if (!source) return NULL;
  *source = (SourceStream){.stream = {.refill = refill, .destroy = destroy},
                           .request = *request,
                           .from = from,
                           .total = from.bytes.size};
  SHA256Init(&source->hash);
  if ((!from.path && from.fd < 0) || open_file(source)) return &source->stream;
  destroy(&source->stream);
  return NULL;
}
