/* Where the output goes: standard output, a device or a pipe, or a file that is replaced whole.
 *
 * A file is written under a temporary name in its own folder and then renamed. Until the rename, whatever
 * stood at the path is untouched, and every way out but SIGKILL removes the temporary file. */
#ifndef PODIUM_CLI_DESTINATION_H
#define PODIUM_CLI_DESTINATION_H

#include <limits.h>
#include <podium.h>
#include <sys/stat.h>

typedef struct {
  const char *name;      /* For messages. */
  int fd;                /* -1 while there is none. */
  char target[PATH_MAX]; /* The file to replace, its links followed; "" where the output is a stream. */
  bool exists;
  struct stat existing;
  bool stays_open; /* It is a stream that will take further results. */
  int write_error; /* The errno of the write that failed. */
} Destination;

/* Finds out what `path` is and whether it can be written, so that a long job does not end in a refusal. NULL
 * and "-" are standard output. */
podium_status destination_choose(Destination *destination, const char *path);

/* Whether writing would change this file. */
bool destination_is(const Destination *destination, const struct stat *file);

/* Whether the output would be one of this folder's files, by its own name or through a link. */
bool destination_is_in(const Destination *destination, const char *folder);

/* Call it while the process has no other thread that takes signals. */
podium_status destination_open(Destination *destination);

/* A podium_write_fn. */
bool destination_write(void *context, const char *bytes, size_t size);

/* Reports a failed write or close, or else puts the file in place. */
podium_status destination_commit(Destination *destination);

/* Removes the temporary file, if there is one. A signal handler may call it. */
void destination_abandon(void);

/* For what is printed through stdio: reports output that was lost. */
podium_status standard_output_close(void);

#endif
