/* The files that a result was made from, and the wait until they have changed and come to rest.
 *
 * Each is known by its path and looked at ten times a second, so it makes no difference whether a program
 * saves in place, by a rename, or by deleting the file and making it anew. */
#ifndef PODIUM_CLI_JOB_WATCH_H
#define PODIUM_CLI_JOB_WATCH_H

#include <podium.h>

typedef struct {
  char *path;
  uint64_t stamp; /* Differs after any change to the file, or to a folder's files. */
  bool is_used;   /* It has been noted since watch_forget_unused was last called. */
} WatchedFile;

/* Start it zeroed. */
typedef struct {
  WatchedFile *files;
  size_t count;
  bool is_unsettled; /* A file has changed since the last wait, or was being written when first noted. */
} Watch;

/* Makes Ctrl-C and SIGTERM the ordinary way to end, with status 0. */
void watch_catch_signals(void);

/* Refuses what can be read only once, such as standard input or a pipe. */
podium_status watch_check(const char *path);

/* Call it before the file is read, for every result. It accepts a NULL watch. False when memory has run out.
 */
bool watch_note(Watch *watch, const char *path);

/* Call it after each result. The rules may have ceased to name a lookup. */
void watch_forget_unused(Watch *watch);

/* Whether what has been read since the last wait may be half of a file, or out of date. */
bool watch_is_stale(Watch *watch);

/* Waits until some file has changed and no writer is under way. False once nobody reads `output_fd`, which
 * may be -1. */
bool watch_wait(Watch *watch, int output_fd);

void watch_free(Watch *watch);

#endif
