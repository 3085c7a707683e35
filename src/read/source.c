#include "read/source.h"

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
  int fd; /* Negative for a buffer. */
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
  if (source->fd < 0) {
    *got = size_min(room, source->total - source->done);
    if (*got > 0) memcpy(into, source->request.source.bytes.bytes + source->done, *got);
    return true;
  }
  for (;;) {
    ssize_t size = read(source->fd, into, room);
    if (size >= 0) {
      *got = (size_t)size;
      return true;
    }
    /* The program at the other end of a pipe may have left it non-blocking. */
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = source->fd, .events = POLLIN}, 1, -1) >= 0) continue;
    if (errno != EINTR) return fail(source, "read", errno);
  }
}

static bool refill(Stream *stream, char *into, size_t room, size_t *got) {
  SourceStream *source = (SourceStream *)stream;
  const SheetRequest *request = &source->request;
  if (!read_some(source, into, room, got)) return false;
  source->done += *got;
  if (request->fingerprint && *got > 0) SHA256Update(&source->hash, (const uint8_t *)into, *got);
  if (request->fingerprint && *got == 0) SHA256End(&source->hash, request->input->sha256);
  if (request->progress) request->progress(request->progress_context, source->done, source->total);
  return true;
}

static void destroy(Stream *stream) {
  SourceStream *source = (SourceStream *)stream;
  if (source->request.source.path && source->fd >= 0) close(source->fd);
  free(source);
}

static bool open_file(SourceStream *source) {
  const char *path = source->request.source.path;
  while (path && (source->fd = open(path, O_RDONLY | O_CLOEXEC)) < 0)
    if (errno != EINTR) return fail(source, "open", errno);
  struct stat status;
  if (fstat(source->fd, &status) != 0) return fail(source, "read", errno);
  if (S_ISDIR(status.st_mode)) return fail(source, "read", EISDIR);
  off_t start = S_ISREG(status.st_mode) ? lseek(source->fd, 0, SEEK_CUR) : -1;
  source->total = start >= 0 && start < status.st_size ? (uint64_t)(status.st_size - start) : 0;
  return true;
}

Stream *source_open(const SheetRequest *request) {
  SourceStream *source = memory_array(1, sizeof *source);
  if (!source) return NULL;
  *source = (SourceStream){.stream = {.refill = refill, .destroy = destroy},
                           .request = *request,
                           .fd = request->source.fd,
                           .total = request->source.bytes.size};
  SHA256Init(&source->hash);
  if ((!request->source.path && source->fd < 0) || open_file(source)) return &source->stream;
  destroy(&source->stream);
  return NULL;
}
