/* Unpacks the next few compressed files of a list side by side, each whole, into memory.
 *
 * Rows are numbered on through all the inputs, so the files are still parsed in turn. One that is too large
 * to hold, or that has any fault, is left to be opened in its turn. So nothing here is ever reported. */
#ifndef PODIUM_READ_STREAM_AHEAD_H
#define PODIUM_READ_STREAM_AHEAD_H

#include "read/stream/members.h"

enum { AHEAD_FILES = 64, AHEAD_THREADS = 8, AHEAD_FILE_BYTES = 32 << 20 };

typedef struct {
  const Buffer *store; /* NULL where the file was not unpacked. */
  size_t from, to;
  uint64_t packed_size;
  bool is_too_large;
  char sha256[SHA256_HEX_SIZE]; /* Of the packed bytes, if the request asks for it. */
} UnpackedFile;

/* Start it zeroed. */
typedef struct {
  Buffer stores[AHEAD_THREADS]; /* One for each thread. */
  UnpackedFile *files;          /* For the members from `first` up to `end`. */
  size_t first, end;
  uint64_t too_large; /* A packed size that is unlikely to fit, or 0. */
} Ahead;

/* The members are paths, and are asked for in order. `*file` lasts until the next call, and is NULL where the
 * member must be opened as usual. */
bool ahead_take(Ahead *ahead, const Members *members, size_t index, const SheetRequest *request,
                const UnpackedFile **file);

static inline Text unpacked_bytes(const UnpackedFile *file) {
  return text_slice(buffer_text(file->store), file->from, file->to);
}

void ahead_free(Ahead *ahead);

#endif
