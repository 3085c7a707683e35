/* An event's entries, judges or rounds, to be found by their ids. SQLite's planner, which has no statistics,
 * may join them to the cards by scanning. */
#ifndef PODIUM_SERVER_ROLL_H
#define PODIUM_SERVER_ROLL_H

#include "data/sql.h"

#include <workbench.h>

typedef struct {
  char id[ID_DIGITS + 1];
  char *name, *contest;
  bool has_row; /* In the sheet. */
} Member;

typedef struct {
  Member *members;
  size_t count;
} Roll;

/* The rows have an id, a name and a contest, in the order of the ids. */
Roll roll_read(Sql *sql, sqlite3_stmt *rows);
void roll_free(Roll *roll);

/* NULL where there is none. */
Member *roll_find(const Roll *roll, const char *id);

#endif
