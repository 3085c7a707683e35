#include "base/platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int file_open(const char *path, int *fd) {
  while ((*fd = open(path, O_RDONLY | O_CLOEXEC)) < 0)
    if (errno != EINTR) return errno;
  return 0;
}

void file_close(int fd) { (void)close(fd); }

int file_version(int fd, FileVersion *version) {
  struct stat status;
  *version = (FileVersion){0};
  if (fstat(fd, &status) != 0) return errno;
  if (S_ISREG(status.st_mode))
    *version = (FileVersion){status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
  return S_ISDIR(status.st_mode) ? EISDIR : 0;
}

uint64_t file_bytes_left(int fd, FileVersion version) {
  off_t start = version.size > 0 ? lseek(fd, 0, SEEK_CUR) : -1;
  return start >= 0 && start < version.size ? (uint64_t)(version.size - start) : 0;
}

int file_read(int fd, char *into, size_t room, size_t *got) {
  for (;;) {
    ssize_t size = read(fd, into, room);
    if (size >= 0) {
      *got = (size_t)size;
      return 0;
    }
    /* The program at the other end of a pipe may have left it non-blocking. */
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1) >= 0) continue;
    if (errno != EINTR) return errno;
  }
}

bool path_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

uint64_t path_file_size(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

bool file_name_matches(const char *name, const char *pattern) {
  return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

static int visit_files(DIR *folder, FileVisitor *visit, void *context) {
  for (;;) {
    errno = 0;
    const struct dirent *entry = readdir(folder);
    if (!entry) return errno;
    struct stat status;
    if (fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && !S_ISREG(status.st_mode)) continue;
    if (!visit(context, entry->d_name)) return 0;
  }
}

int folder_visit(const char *path, FileVisitor *visit, void *context) {
  DIR *folder = opendir(path);
  if (!folder) return errno;
  int error = visit_files(folder, visit, context);
  (void)closedir(folder);
  return error;
}

/* glibc has a strerror_r of its own, which returns the text and may leave the room unused. */
SystemMessage system_message(int error_number) {
  SystemMessage message = {""};
#ifdef __GLIBC__
  char room[sizeof message.text];
  (void)snprintf(message.text, sizeof message.text, "%s", strerror_r(error_number, room, sizeof room));
#else
  (void)strerror_r(error_number, message.text, sizeof message.text);
#endif
  return message;
}
