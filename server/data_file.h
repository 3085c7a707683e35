/* The one SQLite file that outlasts the server. It is its owner's alone, and one server's at a time. */
#ifndef PODIUM_SERVER_DATA_FILE_H
#define PODIUM_SERVER_DATA_FILE_H

#include <sqlite3.h>
#include <stdbool.h>

typedef struct {
  sqlite3 *database;
  int lock; /* A descriptor of the file, or -1. */
  char *path;
} DataFile;

/* Makes the file if there is none. A NULL path stands for the usual place. It complains of a failure, and
 * whether it succeeds or not, call data_file_close. */
bool data_file_open(DataFile *file, const char *path);
void data_file_close(DataFile *file);

/* Complains of SQLite's latest failure, and returns false. */
bool data_file_fail(const DataFile *file);

#endif
