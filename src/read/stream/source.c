#include "read/stream/source.h"

#include "read/stream/zip.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sha2.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  Stream stream;
  SheetRequest request;
  Source from;          /* With the `fd` of its path, once that is open. */
  struct stat at_start; /* Zeroed where there is no `fd`. */
  uint64_t done, total;
  SHA2_CTX hash;
} SourceStream;

static bool fail(const SourceStream *source, const char *action, int number) {
  char room[128];
  return diagnostics_fail(source->request.diagnostics, PODIUM_SYSTEM_ERROR,
                          input_location(source->request.input, 0, 0), "cannot %s this file: %s", action,
                          strerror_r(number, room, sizeof room));
}

static bool read_some(const SourceStream *source, char *into, size_t room, size_t *got) {
  if (source->from.zip) return zip_read(source->from.zip, into, room, got);
  if (source->from.fd < 0) {
    *got = size_min(room, source->total - source->done);
    if (*got > 0) memcpy(into, source->from.bytes.bytes + source->done, *got);
    return true;
  }
  for (;;) {
    ssize_t size = read(source->from.fd, into, room);
    if (size >= 0) {
      *got = (size_t)size;
      return true;
    }
    /* The program at the other end of a pipe may have left it non-blocking. */
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = source->from.fd, .events = POLLIN}, 1, -1) >= 0)
      continue;
    if (errno != EINTR) return fail(source, "read", errno);
  }
}

/* Rows from before a change beside rows from after it would be a sheet that never was. */
static bool check_unchanged(const SourceStream *source) {
  const struct stat *before = &source->at_start;
  struct stat now;
  if (!S_ISREG(before->st_mode)) return true;
  if (fstat(source->from.fd, &now) != 0) return fail(source, "read", errno);
  return (now.st_size == before->st_size && now.st_mtim.tv_sec == before->st_mtim.tv_sec &&
          now.st_mtim.tv_nsec == before->st_mtim.tv_nsec) ||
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
  if (source->from.path && source->from.fd >= 0) close(source->from.fd);
  free(source);
}

static bool open_file(SourceStream *source) {
  const char *path = source->from.path;
  while (path && (source->from.fd = open(path, O_RDONLY | O_CLOEXEC)) < 0)
    if (errno != EINTR) return fail(source, "open", errno);
  struct stat status;
  if (fstat(source->from.fd, &status) != 0) return fail(source, "read", errno);
  if (S_ISDIR(status.st_mode)) return fail(source, "read", EISDIR);
  source->at_start = status;
  off_t start = S_ISREG(status.st_mode) ? lseek(source->from.fd, 0, SEEK_CUR) : -1;
  source->total = start >= 0 && start < status.st_size ? (uint64_t)(status.st_size - start) : 0;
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
