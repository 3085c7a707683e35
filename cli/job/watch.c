#include "job/watch.h"

#include "job/inputs.h"
#include "message.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Files must rest for some ticks before they are read. One that is open for writing must rest much longer,
 * but not for ever, because a spreadsheet or a logger may never close it. */
enum { TICK_MILLISECONDS = 100, RESTING_TICKS = 3, RESTING_TICKS_WHILE_OPEN = 50 };

static void end_quietly(int number) {
  (void)number;
  destination_abandon();
  _exit(PODIUM_OK);
}

void watch_catch_signals(void) {
  static const int numbers[] = {SIGINT, SIGTERM};
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    struct sigaction before;
    if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      (void)sigaction(numbers[i], &(struct sigaction){.sa_handler = end_quietly}, NULL);
  }
}

podium_status watch_check(const char *path) {
  if (is_standard_input(path))
    return complain(PODIUM_BAD_REQUEST, "--watch cannot watch standard input; name a file");
  struct stat facts;
  if (stat(path, &facts) != 0 || S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode)) return PODIUM_OK;
  return complain(PODIUM_BAD_REQUEST, "--watch cannot watch %s, which is a pipe or a device; name a file",
                  shown(path).text);
}

/* Gives a number for one file. A relative path starts from the descriptor `folder`. */
typedef uint64_t Measure(int folder, const char *path, const struct stat *facts);

/* The measure of a file, or the sum over a folder's files but for hidden ones. It is 0 for a missing file. */
static uint64_t measure_all(const char *path, Measure *measure) {
  struct stat facts;
  if (stat(path, &facts) != 0) return 0;
  if (S_ISREG(facts.st_mode)) return measure(AT_FDCWD, path, &facts);
  DIR *folder = S_ISDIR(facts.st_mode) ? opendir(path) : NULL;
  if (!folder) return 0;
  uint64_t sum = 0;
  for (const struct dirent *file = readdir(folder); file; file = readdir(folder))
    if (file->d_name[0] != '.' && fstatat(dirfd(folder), file->d_name, &facts, 0) == 0 &&
        S_ISREG(facts.st_mode))
      sum += measure(dirfd(folder), file->d_name, &facts);
  (void)closedir(folder);
  return sum;
}

static uint64_t stamp_of(int folder, const char *path, const struct stat *facts) {
  (void)folder;
  (void)path;
  const uint64_t parts[] = {facts->st_ino,
                            (uint64_t)facts->st_size,
                            (uint64_t)facts->st_mtim.tv_sec,
                            (uint64_t)facts->st_mtim.tv_nsec,
                            (uint64_t)facts->st_ctim.tv_sec,
                            (uint64_t)facts->st_ctim.tv_nsec};
  uint64_t stamp = 0;
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    stamp = (stamp ^ parts[i]) * 0x9E3779B97F4A7C15U;
    stamp ^= stamp >> 32;
  }
  return stamp;
}

/* 1 if some program has the file open for writing. Linux tells that by refusing a lease on it. Where there
 * are no leases, or the file is another user's, only its resting shows that it is complete. */
static uint64_t has_writer(int folder, const char *path, const struct stat *facts) {
  (void)facts;
  int fd = openat(folder, path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0) return 0;
  bool is_refused = false;
#ifdef F_SETLEASE
  /* A writer that comes during the moment of the lease sends this signal. */
  (void)signal(SIGIO, SIG_IGN);
  is_refused = fcntl(fd, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
#endif
  (void)close(fd);
  return is_refused;
}

void watch_forget_unused(Watch *watch) {
  size_t kept = 0;
  for (size_t i = 0; i < watch->count; i++) {
    WatchedFile file = watch->files[i];
    if (file.is_used)
      watch->files[kept++] = (WatchedFile){file.path, file.stamp, false};
    else
      free(file.path);
  }
  watch->count = kept;
}

bool watch_note(Watch *watch, const char *path) {
  if (!watch) return true;
  for (size_t i = 0; i < watch->count; i++) {
    if (strcmp(watch->files[i].path, path) != 0) continue;
    watch->files[i].is_used = true;
    return true;
  }
  WatchedFile *files = realloc(watch->files, (watch->count + 1) * sizeof *files);
  if (!files) return false;
  watch->files = files;
  char *copy = strdup(path);
  if (!copy) return false;
  files[watch->count++] = (WatchedFile){copy, measure_all(path, stamp_of), true};
  watch->is_unsettled |= measure_all(path, has_writer) > 0;
  return true;
}

/* Returns whether any stamp has changed. */
static bool stamp_again(Watch *watch) {
  bool has_changed = false;
  for (WatchedFile *file = watch->files; file < watch->files + watch->count; file++) {
    uint64_t stamp = measure_all(file->path, stamp_of);
    has_changed |= stamp != file->stamp;
    file->stamp = stamp;
  }
  watch->is_unsettled |= has_changed;
  return has_changed;
}

bool watch_is_stale(Watch *watch) { return stamp_again(watch) || watch->is_unsettled; }

static bool has_rested(const Watch *watch, unsigned ticks) {
  if (ticks < RESTING_TICKS) return false;
  for (size_t i = 0; ticks < RESTING_TICKS_WHILE_OPEN && i < watch->count; i++)
    if (measure_all(watch->files[i].path, has_writer) > 0) return false;
  return true;
}

bool watch_wait(Watch *watch, int output_fd) {
  for (unsigned ticks = 0; !watch->is_unsettled || !has_rested(watch, ticks);) {
    /* No event is asked for, so only a closed pipe or a terminal that has hung up ends the tick early. */
    if (poll(&(struct pollfd){.fd = output_fd}, 1, TICK_MILLISECONDS) > 0) return false;
    ticks = stamp_again(watch) ? 0 : ticks + 1;
  }
  watch->is_unsettled = false;
  return true;
}

void watch_free(Watch *watch) {
  for (size_t i = 0; i < watch->count; i++) free(watch->files[i].path);
  free(watch->files);
}
