#include "data_file.h"

#include "complain.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x506f646d /* "Podm" */, VERSION = 1, OWNER_ONLY = 0600 };

/* Where SQLite's header has them. */
enum { VERSION_AT = 60, APPLICATION_ID_AT = 68, HEADER_SIZE = 100 };

static const char SCHEMA[] = "BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d;"
                             "CREATE TABLE link (key TEXT PRIMARY KEY, role TEXT NOT NULL); COMMIT";

bool data_file_fail(const DataFile *file) {
  return complain("cannot use %s: %s; name another file with --data", file->path,
                  sqlite3_errmsg(file->database));
}

static bool fail_in_system(const DataFile *file) {
  return complain("cannot use %s: %s; name another file with --data", file->path, strerror(errno));
}

/* A folder that cannot be made shows when the file is opened. */
static void make_folders(char *path) {
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    (void)mkdir(path, S_IRWXU);
    *slash = '/';
  }
}

/* SQLite takes some names, such as :memory:, for no file's. With a folder before it, none is special. */
static bool choose_path(DataFile *file, const char *path) {
  const char *data = getenv("XDG_DATA_HOME");
  const char *home = getenv("HOME");
  if (path)
    file->path = sqlite3_mprintf("%s%s", path[0] == '/' || path[0] == '.' ? "" : "./", path);
  else if (data && data[0] == '/')
    file->path = sqlite3_mprintf("%s/podium/podium.db", data);
  else if (home && home[0] == '/')
    file->path = sqlite3_mprintf("%s/.local/share/podium/podium.db", home);
  else
    return complain("there is no home folder for the data file; name one with --data");
  if (!file->path) return complain("memory has run out");
  if (!path) make_folders(file->path);
  return true;
}

static uint32_t word_at(const unsigned char *bytes) {
  return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool check_version(const DataFile *file, int64_t version) {
  return version <= VERSION ||
         complain("%s was written by a newer podium; use that one, or name another file with --data",
                  file->path);
}

/* The header is read by hand, as SQLite may change a file, or make others beside it, just by opening it. */
static bool check_ours(const DataFile *file) {
  static const char MAGIC[] = "SQLite format 3";
  struct stat status;
  unsigned char header[HEADER_SIZE];
  if (fstat(file->lock, &status) != 0) return fail_in_system(file);
  if (status.st_uid != geteuid())
    return complain("%s belongs to another user; name a file of your own with --data", file->path);
  if (S_ISREG(status.st_mode) && status.st_size == 0) return true;
  if (!S_ISREG(status.st_mode) || pread(file->lock, header, sizeof header, 0) != HEADER_SIZE ||
      memcmp(header, MAGIC, sizeof MAGIC) != 0 || word_at(header + APPLICATION_ID_AT) != APPLICATION_ID)
    return complain("%s is not a data file of podium's; name another with --data", file->path);
  return check_version(file, word_at(header + VERSION_AT));
}

static bool take_lock(DataFile *file) {
  file->lock = open(file->path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, OWNER_ONLY);
  if (file->lock >= 0 && flock(file->lock, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) return fail_in_system(file);
  return complain("another podium server is using %s; end that one, or name another file with --data",
                  file->path);
}

/* SQLite gives a new side file the mode of the main one. */
static bool make_private(const DataFile *file) {
  static const char *const ENDINGS[] = {"", "-wal", "-shm", "-journal"};
  for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%s%s", sqlite3_db_filename(file->database, "main"), ENDINGS[i]);
    if (chmod(path, OWNER_ONLY) != 0 && errno != ENOENT) return fail_in_system(file);
  }
  return true;
}

static int take_number(void *number, int count, char **values, char **names) {
  (void)count;
  (void)names;
  *(int64_t *)number = strtoll(values[0], NULL, 10);
  return 0;
}

static bool run(const DataFile *file, const char *statements, int64_t *number) {
  return sqlite3_exec(file->database, statements, number ? take_number : NULL, number, NULL) == SQLITE_OK ||
         data_file_fail(file);
}

/* After a crash, a newer version may be in the write-ahead log alone, so that log is left as it is until the
 * version has passed. The schema goes in before there is a log, so that the header has the application id. */
static bool prepare(const DataFile *file) {
  int64_t version = 0;
  char schema[sizeof SCHEMA + 32];
  snprintf(schema, sizeof schema, SCHEMA, APPLICATION_ID, VERSION);
  (void)sqlite3_db_config(file->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  if (!run(file, "PRAGMA user_version", &version) || !check_version(file, version)) return false;
  (void)sqlite3_db_config(file->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
  return make_private(file) && (version > 0 || run(file, schema, NULL)) &&
         run(file, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", NULL);
}

bool data_file_open(DataFile *file, const char *path) {
  *file = (DataFile){.lock = -1};
  return choose_path(file, path) && take_lock(file) && check_ours(file) &&
         (sqlite3_open_v2(file->path, &file->database, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK ||
          data_file_fail(file)) &&
         prepare(file);
}

void data_file_close(DataFile *file) {
  sqlite3_close(file->database);
  if (file->lock >= 0) close(file->lock);
  sqlite3_free(file->path);
}
