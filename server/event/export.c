#include "event/export.h"

#include "event/csv.h"
#include "event/records.h"

#include <string.h>

/* clang-format off */

/* `present` has the entries that take part, and `active` the judges whose cards count. */
#define AND_PEOPLE(entries, judges) \
  ", present AS MATERIALIZED (SELECT id, first, value, value->>'name' AS name, value->>'contest' AS contest" \
  "  FROM entry WHERE NOT value->>'isWithdrawn' " entries ")," \
  "active AS MATERIALIZED (SELECT id, value, value->>'name' AS name FROM judge" \
  "  WHERE NOT value->>'isSetAside' " judges ")," \
  "barred AS MATERIALIZED (SELECT active.id || listed.value FROM active," \
  "  json_each(active.value, '$.conflicts') AS listed WHERE " SETUP("kind") " = 'card')," \
  "played AS MATERIALIZED (SELECT value->>'id' AS id, value->>'name' AS name FROM json_each(" SETUP("rounds") "))"

/* `counted` has the cards that are rows of the sheet. */
#define AND_COUNTED(cards) \
  ", counted AS NOT MATERIALIZED (SELECT card.first, card.value, card.entry, card.opponent, home.contest," \
  "    home.name AS home, away.name AS away, active.name AS judge, played.name AS round, card.round AS day" \
  "  FROM " cards " AS card CROSS JOIN present AS home ON home.id = card.entry" \
  "  LEFT JOIN present AS away ON away.id = card.opponent LEFT JOIN active ON active.id = card.judge" \
  "  LEFT JOIN played ON played.id = card.round" \
  "  WHERE NOT card.value->>'isAbstention' AND card.judge || card.entry NOT IN barred" \
  "    AND (card.opponent = '' OR away.id NOT NULL) AND (card.judge = '' OR active.id NOT NULL)" \
  "    AND (played.id NOT NULL OR " SETUP("kind") " != 'round')) "

#define WITH_EVERYTHING WITH_RECORDS AND_PEOPLE("", "") AND_COUNTED("card")

static const char EVERYTHING[] = WITH_EVERYTHING;
static const char ONE_STEP[] = WITH_RECORDS
    AND_PEOPLE("AND id IN (SELECT entry FROM fresh UNION SELECT opponent FROM fresh)", "AND id IN (SELECT judge FROM fresh)")
    AND_COUNTED("(SELECT * FROM fresh WHERE kind = 'card')");

/* Each lists a file's columns: the heading, the SQL that gives a cell, and whether it is a field or a required
 * one. An id has only hex digits, so it is safe in SQL. */
#define CONTEST_COLUMN "SELECT " SETUP("contestLabel") ", 'contest', 0, 0 WHERE " SETUP("contestLabel") " != '' "

static const char SHEET_COLUMNS[] = WITH_RECORDS CONTEST_COLUMN
    "UNION ALL SELECT column2, column3, 0, 0 FROM (VALUES"
    "  ('card', " SETUP("entryLabel") ", 'home'), ('card', 'Judge', 'judge'),"
    "  ('round', " SETUP("entryLabel") ", 'home'), ('round', 'Round', 'round'),"
    "  ('match', 'Date', 'day'), ('match', 'Home', 'home'), ('match', 'Away', 'away')"
    "  ) WHERE column1 = " SETUP("kind")
    "UNION ALL SELECT value->>'label', 'value->>' || quote('$.cells.' || (value->>'id')), 1, value->>'isRequired'"
    "  FROM json_each(" SETUP("fields") ")";

static const char ROSTER_COLUMNS[] = WITH_RECORDS CONTEST_COLUMN
    "UNION ALL SELECT " SETUP("entryLabel") ", 'name', 0, 0 "
    "UNION ALL SELECT value->>'label', 'value->>' || quote('$.details.' || (value->>'id')), 1, 0"
    "  FROM json_each(" SETUP("details") ")";

static const char CARDS_AWAITED[] = WITH_EVERYTHING
    "SELECT count(*) FROM ("
    "  SELECT active.id AS one, present.id AS other FROM active, json_each(active.value, '$.entries') AS listed"
    "    CROSS JOIN present ON present.id = listed.value WHERE " SETUP("kind") " = 'card'"
    "  UNION ALL SELECT active.id, present.id FROM active CROSS JOIN present"
    "    WHERE active.value->>'entries' ISNULL AND " SETUP("kind") " = 'card'"
    "  UNION ALL SELECT played.id, present.id FROM played, present WHERE " SETUP("kind") " = 'round'"
    "  EXCEPT SELECT iif(round = '', judge, round), entry FROM card WHERE judge = '' OR +judge IN (SELECT id FROM active)"
    ") WHERE one || other NOT IN barred";

static const char ENTRIES_AWAITED[] = WITH_EVERYTHING
    "SELECT count(*) FROM present WHERE id NOT IN (SELECT entry FROM counted UNION ALL"
    "  SELECT opponent FROM counted WHERE " SETUP("kind") " = 'match')";

/* clang-format on */

typedef struct {
  size_t row_count, first_field, incomplete_count;
} Counts;

static Counts write_file(Sql *sql, const char *columns, const char *with, const char *table, Bytes *out) {
  Counts counts = {0};
  uint64_t required = 0; /* A bit for each column. The shape of a setup keeps them below 64. */
  int count = 0;
  sqlite3_str *query = sqlite3_str_new(sql->database);
  sqlite3_str_appendf(query, "%s SELECT ", with);
  for (sqlite3_stmt *rows = sql_begin(sql, columns); sql_next(sql, rows); count++) {
    csv_add_cell(out, count, sql_text(sql, rows, 0));
    sqlite3_str_appendf(query, "%s, ", sql_text(sql, rows, 1));
    counts.first_field += !sqlite3_column_int(rows, 2);
    required |= (uint64_t)sqlite3_column_int(rows, 3) << count;
  }
  csv_end_row(out);
  sqlite3_str_appendf(query, "first FROM %s ORDER BY first", table);
  char *text = sqlite3_str_finish(query);
  if (!text) sql->failure = SQLITE_NOMEM;
  for (sqlite3_stmt *rows = sql_begin(sql, text); sql_next(sql, rows); counts.row_count++) {
    bool is_incomplete = false;
    for (int column = 0; column < count; column++) {
      const char *cell = sql_text(sql, rows, column);
      csv_add_cell(out, column, cell);
      is_incomplete = is_incomplete || (required >> column & 1 && !cell[strspn(cell, " ")]);
    }
    csv_end_row(out);
    counts.incomplete_count += is_incomplete;
  }
  sqlite3_free(text);
  if (out->has_failed) sql->failure = SQLITE_NOMEM;
  return counts;
}

static void read_files(Export *export, Sql *sql, const char *with) {
  sql_write(sql, WITH_RECORDS "SELECT value->>'text' FROM rules", &export->rules);
  (void)write_file(sql, ROSTER_COLUMNS, with, "present", &export->roster);
  Counts counts = write_file(sql, SHEET_COLUMNS, with, "counted", &export->sheet);
  export->row_count = counts.row_count;
  export->first_field = counts.first_field;
  export->incomplete_count = counts.incomplete_count;
}

void export_read(Export *export, Sql *sql) { read_files(export, sql, EVERYTHING); }

void export_read_step(Export *export, Sql *sql) { read_files(export, sql, ONE_STEP); }

void export_free(Export *export) {
  bytes_free(&export->rules);
  bytes_free(&export->sheet);
  bytes_free(&export->roster);
}

void export_write_awaited(const Export *export, Sql *sql, Bytes *out) {
  size_t cards = (size_t)sql_number(sql, CARDS_AWAITED) + export->incomplete_count;
  bytes_json(out, "{'cards':%z,'entries':%z}", cards, (size_t)sql_number(sql, ENTRIES_AWAITED));
}
