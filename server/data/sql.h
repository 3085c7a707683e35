/* Running statements, with their parameters taken by name. An Sql remembers its first failure, after which
 * every query is empty, so a caller checks once. */
#ifndef PODIUM_SERVER_SQL_H
#define PODIUM_SERVER_SQL_H

#include <bytes.h>
#include <sqlite3.h>

typedef struct {
  sqlite3 *database;
  const char *event, *who, *text; /* For :event, :who and :text. */
  int64_t at, since;              /* For :at and :since. */
  int failure;                    /* SQLite's code, or 0. */
} Sql;

/* Adds new_key(), which makes a link's key, and fold(name), which is podium_name_fold. */
bool sql_add_functions(sqlite3 *database);

/* Begins a query, to be read with sql_next until that returns false. */
sqlite3_stmt *sql_begin(Sql *sql, const char *query);
bool sql_next(Sql *sql, sqlite3_stmt *rows);

/* "" for NULL. It lasts until the next row. */
const char *sql_text(Sql *sql, sqlite3_stmt *rows, int column);

void sql_run(Sql *sql, const char *statements);

/* The first cell of the last row, or 0. */
int64_t sql_number(Sql *sql, const char *query);

/* Adds the first cell of each row, with commas between them. Afterwards `out` has bytes, unless it or the Sql
 * has failed. */
void sql_write(Sql *sql, const char *query, Bytes *out);

/* Closes a connection, with the statements that it has kept. */
void sql_close(sqlite3 *database);

#endif
