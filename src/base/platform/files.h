/* Reading files and folders. A function that returns an int gives 0, or else the system's error number. */
#ifndef PODIUM_BASE_PLATFORM_FILES_H
#define PODIUM_BASE_PLATFORM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a change to a file alters. It is all zeros for a pipe or a device. */
typedef struct {
  int64_t size, seconds, nanoseconds;
} FileVersion;

int file_open(const char *path, int *fd);
void file_close(int fd);

/* A folder is an error. */
int file_version(int fd, FileVersion *version);

/* How much is still to be read of a file of that version, or 0 where that is not known. */
uint64_t file_bytes_left(int fd, FileVersion version);

/* Waits for some bytes, up to `room`. `got` is 0 only at the end. */
int file_read(int fd, char *into, size_t room, size_t *got);

bool path_is_folder(const char *path);

/* It is 0 for all but a regular file. */
uint64_t path_file_size(const char *path);

/* The pattern is a shell's, and case is ignored. */
bool file_name_matches(const char *name, const char *pattern);

/* Visits the folder's regular files in no set order, until a visit returns false. A file that cannot be
 * examined is visited too, so that reading it says why. */
typedef bool FileVisitor(void *context, const char *name);
int folder_visit(const char *path, FileVisitor *visit, void *context);

typedef struct {
  char text[128];
} SystemMessage;

SystemMessage system_message(int error_number);

#endif
