/* A zip file, put together in memory by minizip. It remembers a failure, so a writer checks only when it
 * closes the file. */
#ifndef PODIUM_WRITE_ZIP_FILE_H
#define PODIUM_WRITE_ZIP_FILE_H

#include "base/buffer.h"

typedef struct {
  Buffer packed;
  size_t cursor; /* minizip's place in `packed`. */
  void *zip;
  bool failed;
} ZipFile;

/* It must stay where it is until it is closed. */
void zip_file_open(ZipFile *file);

/* Ends the member before, if any. The name is UTF-8. */
void zip_file_start_member(ZipFile *file, const char *name);
void zip_file_add(ZipFile *file, Text bytes);

/* Completes `packed`, which the caller frees in any case. False when memory has run out. */
bool zip_file_close(ZipFile *file);

#endif
