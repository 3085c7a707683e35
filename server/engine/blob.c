#include "engine/blob.h"

#include <sys/mman.h>
#include <unistd.h>

Blob blob_new(void) { return (Blob){memfd_create("podium", MFD_CLOEXEC), 0}; }

bool blob_add(Blob *blob, const char *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(blob->fd, bytes + done, size - done);
    if (written <= 0) return false;
    done += (size_t)written;
  }
  blob->size += size;
  return blob->fd >= 0;
}

void blob_close(Blob *blob) {
  if (blob->fd >= 0) close(blob->fd);
  *blob = NO_BLOB;
}

/* A mapping cannot be empty. */
static size_t mapped_size(size_t size) { return size > 0 ? size : 1; }

void *blob_map(Blob blob) {
  void *bytes = mmap(NULL, mapped_size(blob.size), PROT_READ, MAP_SHARED, blob.fd, 0);
  return bytes == MAP_FAILED ? NULL : bytes;
}

void blob_unmap(void *bytes, size_t size) {
  if (bytes) munmap(bytes, mapped_size(size));
}
