/* Bytes in a file that has no name and lives in memory, so that processes share them without a copy. Files,
 * requests and replies all travel in this way. */
#ifndef PODIUM_SERVER_BLOB_H
#define PODIUM_SERVER_BLOB_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  int fd; /* -1 where there is none. */
  size_t size;
} Blob;

#define NO_BLOB ((Blob){-1, 0})

/* An empty one, or NO_BLOB. */
Blob blob_new(void);
bool blob_add(Blob *blob, const char *bytes, size_t size);
void blob_close(Blob *blob);

/* Gives the bytes to read, or NULL. They outlast the blob, until blob_unmap. */
void *blob_map(Blob blob);
void blob_unmap(void *bytes, size_t size);

#endif
