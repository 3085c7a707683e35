#include "data/data_file.h"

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

enum { APPLICATION_ID = 0x506f646d /* "Podm" */, OWNER_ONLY = 0600, BUSY_MILLISECONDS = 5000 };

/* Where SQLite's header has them. */
enum { VERSION_AT = 60, APPLICATION_ID_AT = 68, HEADER_SIZE = 100 };

/* What makes each version from the one before. One that has been released never changes.
 *
 * A `change` sets a record to a `value`, which is JSON as in web/src/event/protocol.ts, or removes it. It
 * holds from its `step` up to the step `until`, which replaced it, and nothing else of it is ever altered.
 * `first` is the number of the record's first change. An event's `shown` is the last step that its board
 * has shown a ranking of. */
static const char *const VERSIONS[] = {
    "CREATE TABLE link (key TEXT PRIMARY KEY, role TEXT NOT NULL)",

    "ALTER TABLE link ADD COLUMN event TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE link ADD COLUMN holder TEXT NOT NULL DEFAULT '';"
    "CREATE UNIQUE INDEX link_of_holder ON link (event, holder);"
    "CREATE TABLE event (id TEXT PRIMARY KEY, shown INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE step (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, event TEXT NOT "
    "NULL,"
    "  author TEXT NOT NULL, time INTEGER NOT NULL, note TEXT NOT NULL, undoes TEXT NOT NULL);"
    "CREATE INDEX step_of_event ON step (event, number);"
    "CREATE INDEX step_of_author ON step (author);"
    "CREATE TABLE change (number INTEGER PRIMARY KEY, event TEXT NOT NULL, kind TEXT NOT NULL,"
    "  record TEXT NOT NULL, step INTEGER NOT NULL, until INTEGER NOT NULL DEFAULT 9223372036854775807,"
    "  first INTEGER NOT NULL, value TEXT,"
    "  judge TEXT AS (value->>'judge') STORED, entry TEXT AS (value->>'entry') STORED,"
    "  opponent TEXT AS (value->>'opponent') STORED, round TEXT AS (value->>'round') STORED);"
    "CREATE INDEX change_of_record ON change (event, kind, record, until);"
    "CREATE INDEX change_of_step ON change (step);"
    "CREATE INDEX change_of_entry ON change (event, kind, entry);"
    "CREATE INDEX change_of_judge ON change (event, kind, judge)",
};

enum { VERSION = sizeof VERSIONS / sizeof *VERSIONS };

static bool fail_in_sqlite(const DataFile *file) {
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
         fail_in_sqlite(file);
}

/* A file is brought up to date whole, or not at all. */
static bool migrate(const DataFile *file, int64_t version) {
  if (version == VERSION) return true;
  char ending[100];
  snprintf(ending, sizeof ending, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
           APPLICATION_ID, VERSION);
  bool ok = run(file, "BEGIN", NULL);
  for (int64_t next = version > 0 ? version : 0; ok && next < VERSION; next++)
    ok = run(file, VERSIONS[next], NULL);
  return ok && run(file, ending, NULL);
}

/* After a crash, a newer version may be in the write-ahead log alone, so that log is left as it is until the
 * version has passed. The schema goes in before there is a log, so that the header has the application id.
 * The checkpoint syncs any step that a crash left written but not safe, before it can be acknowledged. */
static bool prepare(const DataFile *file) {
  int64_t version = 0;
  (void)sqlite3_db_config(file->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
  if (!run(file, "PRAGMA user_version", &version) || !check_version(file, version)) return false;
  (void)sqlite3_db_config(file->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
  (void)sqlite3_busy_timeout(file->database, BUSY_MILLISECONDS);
  return make_private(file) && migrate(file, version) &&
         run(file,
             "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_checkpoint;"
             "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY",
             NULL) &&
         (sql_add_functions(file->database) || fail_in_sqlite(file));
}

bool data_file_open(DataFile *file, const char *path) {
  *file = (DataFile){.writer = PTHREAD_MUTEX_INITIALIZER, .lock = -1};
  return choose_path(file, path) && take_lock(file) && check_ours(file) &&
         (sqlite3_open_v2(file->path, &file->database, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK ||
          fail_in_sqlite(file)) &&
         prepare(file);
}

void data_file_close(DataFile *file) {
  sql_close(file->database);
  if (file->lock >= 0) close(file->lock);
  sqlite3_free(file->path);
}

/* ---- Transactions ---- */

void data_file_begin_writing(DataFile *file, Sql *sql) {
  pthread_mutex_lock(&file->writer);
  sql->database = file->database;
  sql_run(sql, "BEGIN IMMEDIATE");
}

bool data_file_commit(DataFile *file, Sql *sql, bool keeps) {
  if (keeps) sql_run(sql, "COMMIT");
  if (sql->failure) complain("cannot write to %s: %s", file->path, sqlite3_errstr(sql->failure));
  if (!sqlite3_get_autocommit(file->database))
    (void)sqlite3_exec(file->database, "ROLLBACK", NULL, NULL, NULL);
  return keeps && !sql->failure;
}

void data_file_end_writing(DataFile *file) { pthread_mutex_unlock(&file->writer); }

void data_file_begin_reading(const DataFile *file, Sql *sql) {
  sql->failure =
      sqlite3_open_v2(file->path, &sql->database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL);
  if (!sql->failure) sql->failure = sqlite3_busy_timeout(sql->database, BUSY_MILLISECONDS);
  if (!sql->failure && !sql_add_functions(sql->database)) sql->failure = SQLITE_NOMEM;
  sql_run(sql, "PRAGMA temp_store = MEMORY; BEGIN");
}

void data_file_end_reading(Sql *sql) {
  sql_close(sql->database);
  sql->database = NULL;
}

void *data_file_copy(const DataFile *file, size_t *size) {
  Sql sql = {0};
  sqlite3_int64 copied = 0;
  data_file_begin_reading(file, &sql);
  void *bytes = sql.failure ? NULL : sqlite3_serialize(sql.database, "main", &copied, 0);
  data_file_end_reading(&sql);
  *size = (size_t)copied;
  return bytes;
}
