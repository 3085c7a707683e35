#include "destination.h"

#include "message.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static const char temporary_name[] = ".podium-XXXXXX";
static const char standard_output[] = "standard output";

/* These are global because a signal handler has no other way to them. */
static char temporary_path[PATH_MAX + sizeof temporary_name];
static atomic_bool temporary_exists;

static bool same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* The length of the path up to and including its last slash. */
static size_t folder_size(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (size_t)(slash - path) + 1 : 0;
}

/* realpath() will not do, as the file at the end of the links need not exist yet. Returns 0 or an errno. */
static int follow_links(const char *path, char target[PATH_MAX]) {
  if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX) return ENAMETOOLONG;
  for (int followed = 0; followed < MOST_LINKS; followed++) {
    char link[PATH_MAX];
    ssize_t size = readlink(target, link, sizeof link);
    if (size <= 0) return errno == EINVAL || errno == ENOENT ? 0 : errno;
    size_t kept = link[0] == '/' ? 0 : folder_size(target);
    if (kept + (size_t)size >= PATH_MAX) return ENAMETOOLONG;
    memcpy(target + kept, link, (size_t)size);
    target[kept + (size_t)size] = '\0';
  }
  return ELOOP;
}

typedef struct {
  char path[PATH_MAX + 1];
} Folder;

static Folder folder_of(const char *path) {
  Folder folder;
  (void)snprintf(folder.path, sizeof folder.path, "%.*s.", (int)folder_size(path), path);
  return folder;
}

static podium_status choose_file(Destination *destination, const char *path) {
  int cause = follow_links(path, destination->target);
  if (cause != 0) return complain_of_writing(path, cause);
  /* A rename would replace even a file that is write-protected. */
  if (destination->exists && access(destination->target, W_OK) != 0) return complain_of_writing(path, errno);
  return access(folder_of(destination->target).path, W_OK | X_OK) == 0 ? PODIUM_OK
                                                                       : complain_of_writing(path, errno);
}

/* The descriptor that a path such as /dev/stdout stands for, or -1. Whoever opened it may be appending, or
 * may write more afterwards, so the file behind it must not be replaced. */
static int descriptor_named(const char *path, const struct stat *file) {
  static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
  for (size_t i = 0; i < COUNT_OF(folders); i++)
    if (strncmp(path, folders[i], strlen(folders[i])) == 0) {
      char *end = NULL;
      int fd = (int)strtol(path + strlen(folders[i]), &end, 10);
      if (*end == '\0') return fd;
    }
  for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
    struct stat open_file;
    if (fstat(fd, &open_file) == 0 && same_file(&open_file, file)) return fd;
  }
  return -1;
}

podium_status destination_choose(Destination *destination, const char *path) {
  if (!path || strcmp(path, "-") == 0) {
    *destination = (Destination){.name = standard_output, .fd = STDOUT_FILENO};
    destination->exists = fstat(STDOUT_FILENO, &destination->existing) == 0;
    return destination->exists ? PODIUM_OK : complain_of_writing(standard_output, errno);
  }
  *destination = (Destination){.name = path, .fd = -1};
  destination->exists = stat(path, &destination->existing) == 0;
  if (!destination->exists)
    return errno == ENOENT ? choose_file(destination, path) : complain_of_writing(path, errno);
  if (S_ISDIR(destination->existing.st_mode)) return complain_of_writing(path, EISDIR);
  destination->fd = descriptor_named(path, &destination->existing);
  if (destination->fd >= 0) return PODIUM_OK;
  if (S_ISREG(destination->existing.st_mode)) return choose_file(destination, path);
  destination->fd = open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
  return destination->fd >= 0 ? PODIUM_OK : complain_of_writing(path, errno);
}

bool destination_is(const Destination *destination, const struct stat *file) {
  return destination->exists && S_ISREG(file->st_mode) && same_file(&destination->existing, file);
}

bool destination_is_in(const Destination *destination, const char *folder) {
  DIR *listing = opendir(folder);
  if (!listing) return false;
  struct stat own;
  struct stat other;
  bool is_in = destination->target[0] && fstat(dirfd(listing), &own) == 0 &&
               stat(folder_of(destination->target).path, &other) == 0 && same_file(&own, &other);
  for (const struct dirent *file = readdir(listing); file && !is_in; file = readdir(listing))
    is_in = fstatat(dirfd(listing), file->d_name, &other, 0) == 0 && destination_is(destination, &other);
  (void)closedir(listing);
  return is_in;
}

void destination_abandon(void) {
  /* The flag is cleared last: a second signal, on another thread, must not end the process first. */
  if (temporary_exists) (void)unlink(temporary_path);
  temporary_exists = false;
}

static void end_by_signal(int number) {
  destination_abandon();
  (void)signal(number, SIG_DFL);
  (void)raise(number);
}

/* Returns the signals caught. One that the caller ignores, as nohup does, stays ignored, and one that has a
 * handler keeps it. */
static sigset_t catch_ending_signals(void) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU};
  struct sigaction catching = {.sa_handler = end_by_signal};
  sigset_t caught;
  sigemptyset(&caught);
  for (size_t i = 0; i < COUNT_OF(numbers); i++) {
    struct sigaction before;
    if (sigaction(numbers[i], NULL, &before) != 0 || before.sa_handler == SIG_IGN) continue;
    if (before.sa_handler != SIG_DFL || sigaction(numbers[i], &catching, NULL) == 0)
      sigaddset(&caught, numbers[i]);
  }
  return caught;
}

/* Not every file system has owners and modes, and only root may give a file away, so failures pass. */
static void set_permissions(const Destination *destination) {
  mode_t mask = umask(0);
  umask(mask);
  const struct stat *old = &destination->existing;
  if (destination->exists && fchown(destination->fd, old->st_uid, old->st_gid) != 0)
    (void)!fchown(destination->fd, (uid_t)-1, old->st_gid);
  (void)fchmod(destination->fd, destination->exists ? old->st_mode & 0777 : 0666 & ~mask);
}

podium_status destination_open(Destination *destination) {
  /* A limit on file sizes is then a failed write, like a full disk. */
  (void)signal(SIGXFSZ, SIG_IGN);
  if (!destination->target[0]) return PODIUM_OK;
  (void)snprintf(temporary_path, sizeof temporary_path, "%.*s%s", (int)folder_size(destination->target),
                 destination->target, temporary_name);
  sigset_t caught = catch_ending_signals();
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &caught, &before);
  destination->fd = mkstemp(temporary_path);
  int cause = errno;
  temporary_exists = destination->fd >= 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (destination->fd < 0) return complain_of_writing(destination->name, cause);
  set_permissions(destination);
  return PODIUM_OK;
}

bool destination_write(void *context, const char *bytes, size_t size) {
  Destination *destination = context;
  while (size > 0 && destination->write_error == 0) {
    ssize_t written = write(destination->fd, bytes, size);
    if (written >= 0) {
      bytes += written;
      size -= (size_t)written;
    } else if (errno == EAGAIN) {
      /* Another program has left the pipe or the terminal non-blocking. */
      (void)poll(&(struct pollfd){.fd = destination->fd, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      destination->write_error = errno;
    }
  }
  return destination->write_error == 0;
}

podium_status destination_commit(Destination *destination) {
  int cause = destination->write_error;
  if (destination->stays_open) return cause == 0 ? PODIUM_OK : complain_of_writing(destination->name, cause);
  if (destination->fd != STDERR_FILENO && close(destination->fd) != 0 && cause == 0) cause = errno;
  destination->fd = -1;
  if (cause == 0 && destination->target[0]) {
    if (rename(temporary_path, destination->target) == 0)
      temporary_exists = false;
    else
      cause = errno;
  }
  destination_abandon();
  return cause == 0 ? PODIUM_OK : complain_of_writing(destination->name, cause);
}

podium_status standard_output_close(void) {
  bool failed = ferror(stdout) != 0;
  return fclose(stdout) == 0 && !failed ? PODIUM_OK : complain_of_writing(standard_output, errno);
}
