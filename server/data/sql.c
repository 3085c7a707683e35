#include "data/sql.h"

#include <sodium.h>
#include <string.h>
#include <workbench.h>

static void new_key(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  (void)values;
  unsigned char bytes[ID_DIGITS / 2];
  char digits[ID_DIGITS + 1];
  randombytes_buf(bytes, sizeof bytes);
  sqlite3_result_text(context, sodium_bin2hex(digits, sizeof digits, bytes, sizeof bytes), -1,
                      SQLITE_TRANSIENT);
}

static void fold(sqlite3_context *context, int count, sqlite3_value **values) {
  (void)count;
  if (sqlite3_value_type(values[0]) == SQLITE_NULL) return;
  const char *name = (const char *)sqlite3_value_text(values[0]);
  podium_text folded = {0};
  if (name && podium_name_fold(name, &folded))
    sqlite3_result_text(context, folded.bytes, -1, SQLITE_TRANSIENT);
  else
    sqlite3_result_error_nomem(context);
  podium_text_free(&folded);
}

bool sql_add_functions(sqlite3 *database) {
  int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY;
  return sqlite3_create_function(database, "new_key", 0, flags, NULL, new_key, NULL, NULL) == SQLITE_OK &&
         sqlite3_create_function(database, "fold", 1, flags | SQLITE_DETERMINISTIC, NULL, fold, NULL, NULL) ==
             SQLITE_OK;
}

static int bind_one(const Sql *sql, sqlite3_stmt *statement, int index) {
  const char *name = sqlite3_bind_parameter_name(statement, index);
  if (strcmp(name, ":at") == 0) return sqlite3_bind_int64(statement, index, sql->at);
  if (strcmp(name, ":since") == 0) return sqlite3_bind_int64(statement, index, sql->since);
  const char *text = strcmp(name, ":event") == 0 ? sql->event
                     : strcmp(name, ":who") == 0 ? sql->who
                                                 : sql->text;
  return sqlite3_bind_text(statement, index, text, -1, SQLITE_STATIC);
}

/* Planning a query takes longer than running it, so a connection keeps each statement that it has prepared.
 */
static sqlite3_stmt *find_prepared(sqlite3 *database, const char *statements) {
  for (sqlite3_stmt *statement = NULL; (statement = sqlite3_next_stmt(database, statement));) {
    const char *text = sqlite3_sql(statement);
    size_t size = strlen(text);
    if (!sqlite3_stmt_busy(statement) && strncmp(text, statements, size) == 0 &&
        (!statements[size] || text[size - 1] == ';'))
      return statement;
  }
  return NULL;
}

sqlite3_stmt *sql_begin(Sql *sql, const char *query) {
  if (sql->failure) return NULL;
  sqlite3_stmt *statement = find_prepared(sql->database, query);
  if (!statement) sql->failure = sqlite3_prepare_v2(sql->database, query, -1, &statement, NULL);
  for (int i = 1; !sql->failure && i <= sqlite3_bind_parameter_count(statement); i++)
    sql->failure = bind_one(sql, statement, i);
  return statement;
}

bool sql_next(Sql *sql, sqlite3_stmt *rows) {
  int status = sql->failure ? sql->failure : sqlite3_step(rows);
  if (status == SQLITE_ROW) return true;
  if (status != SQLITE_DONE) sql->failure = status;
  (void)sqlite3_reset(rows);
  return false;
}

const char *sql_text(Sql *sql, sqlite3_stmt *rows, int column) {
  if (sqlite3_column_type(rows, column) == SQLITE_NULL) return "";
  const char *text = (const char *)sqlite3_column_text(rows, column);
  if (!text) sql->failure = SQLITE_NOMEM;
  return text ? text : "";
}

void sql_run(Sql *sql, const char *statements) {
  for (sqlite3_stmt *statement; *statements && (statement = sql_begin(sql, statements));) {
    while (sql_next(sql, statement)) continue;
    statements += strlen(sqlite3_sql(statement));
  }
}

int64_t sql_number(Sql *sql, const char *query) {
  int64_t number = 0;
  for (sqlite3_stmt *rows = sql_begin(sql, query); sql_next(sql, rows);)
    number = sqlite3_column_int64(rows, 0);
  return number;
}

void sql_write(Sql *sql, const char *query, Bytes *out) {
  size_t count = 0;
  for (sqlite3_stmt *rows = sql_begin(sql, query); sql_next(sql, rows);) {
    const char *text = sql_text(sql, rows, 0);
    bytes_json_item(out, count++);
    (void)bytes_write(out, text, strlen(text));
  }
  if (!bytes_write(out, "", 0) && !sql->failure) sql->failure = SQLITE_NOMEM;
}

void sql_close(sqlite3 *database) {
  for (sqlite3_stmt *statement; database && (statement = sqlite3_next_stmt(database, NULL));)
    sqlite3_finalize(statement);
  sqlite3_close(database);
}
