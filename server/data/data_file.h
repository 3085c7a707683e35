/* The one SQLite file that outlasts the server. It is its owner's alone, and one server's at a time. It is a
 * stored format, whose versions are in data_file.c. */
#ifndef PODIUM_SERVER_DATA_FILE_H
#define PODIUM_SERVER_DATA_FILE_H

#include "data/sql.h"

#include <pthread.h>

typedef struct {
  sqlite3 *database; /* For writing. */
  pthread_mutex_t writer;
  int lock; /* A descriptor of the file, or -1. */
  char *path;
} DataFile;

/* Makes the file if there is none. A NULL path stands for the usual place. It complains of a failure, and
 * whether it succeeds or not, call data_file_close. */
bool data_file_open(DataFile *file, const char *path);
void data_file_close(DataFile *file);

/* Begins a transaction, once no other thread has one. */
void data_file_begin_writing(DataFile *file, Sql *sql);

/* Unless `keeps` is false or a statement has failed, it commits, and returns true once that is safe on disk.
 * It complains of a failure. Other threads wait until data_file_end_writing. */
bool data_file_commit(DataFile *file, Sql *sql, bool keeps);
void data_file_end_writing(DataFile *file);

/* Any number of threads may read, and hold up no writer. Each sees the file as it was at its first query. */
void data_file_begin_reading(const DataFile *file, Sql *sql);
void data_file_end_reading(Sql *sql);

/* A whole data file as of now, for sqlite3_free; NULL after a failure. */
void *data_file_copy(const DataFile *file, size_t *size);

#endif
