#include "event/export.h"

#include "event/csv.h"
#include "event/records.h"
#include "event/roll.h"

#include <stdlib.h>
#include <string.h>

typedef enum { KIND_CARD, KIND_ROUND, KIND_MATCH } Kind;

/* What is known of an entry with one judge, or in one round. */
enum { IS_DUE = 1, IS_BARRED = 2, HAS_CARD = 4 };

/* The columns of the query for cards. The fields follow. */
enum { JUDGE_AT, ENTRY_AT, OPPONENT_AT, ROUND_AT, ABSTENTION_AT, FIELDS_AT };

/* Which records are read: the cards, and a condition each for the entries and the judges. */
typedef struct {
  const char *cards, *entries, *judges;
} Scope;

typedef struct {
  Sql *sql;
  Export *export;
  Scope scope;
  Kind kind;
  bool has_contests;
  Roll entries, judges, rounds; /* Without those that are withdrawn or set aside. */
  unsigned char *pairs;         /* A row of the entries for each judge, or else for each round. */
} Reader;

/* Adds the headings of the setup's fields or details, and the SQL for their cells. Returns a bit for each
 * that is required; the shape of a setup allows fewer than 64. */
static uint64_t add_columns(Sql *sql, const char *list, const char *cells, Bytes *out, sqlite3_str *query) {
  uint64_t required = 0;
  Sql listing = *sql;
  listing.text = list;
  sqlite3_stmt *rows = sql_begin(
      &listing, WITH_RECORDS "SELECT item.value->>'label', item.value->>'id',"
                             " item.value->>'isRequired' FROM setup, json_each(setup.value->:text) AS item");
  for (unsigned count = 0; sql_next(&listing, rows); count++) {
    csv_add_cell(out, sql_text(&listing, rows, 0));
    sqlite3_str_appendf(query, ", value->>'$.%s.%q'", cells, sql_text(&listing, rows, 1));
    required |= (uint64_t)sqlite3_column_int(rows, 2) << count;
  }
  csv_end_row(out);
  sql->failure = listing.failure;
  return required;
}

/* Frees the query, which is NULL where memory has run out. */
static sqlite3_stmt *begin_made(Sql *sql, char *query) {
  if (!query) sql->failure = SQLITE_NOMEM;
  sqlite3_stmt *rows = sql_begin(sql, query);
  sqlite3_free(query);
  return rows;
}

/* Begins the header of both files. */
static void read_setup(Reader *reader) {
  static const char *const HEADINGS[][4] = {{"Judge"}, {"Round"}, {"Date", "Home", "Away"}};
  Sql *sql = reader->sql;
  Export *export = reader->export;
  sqlite3_stmt *rows = sql_begin(
      sql, WITH_RECORDS "SELECT value->>'kind', value->>'contestLabel', value->>'entryLabel' FROM setup");
  while (sql_next(sql, rows)) {
    const char *kind = sql_text(sql, rows, 0);
    reader->kind = strcmp(kind, "card") == 0    ? KIND_CARD
                   : strcmp(kind, "round") == 0 ? KIND_ROUND
                                                : KIND_MATCH;
    reader->has_contests = *sql_text(sql, rows, 1);
    if (reader->has_contests) csv_add_cell(&export->roster, sql_text(sql, rows, 1));
    if (reader->has_contests) csv_add_cell(&export->sheet, sql_text(sql, rows, 1));
    csv_add_cell(&export->roster, sql_text(sql, rows, 2));
    if (reader->kind != KIND_MATCH) csv_add_cell(&export->sheet, sql_text(sql, rows, 2));
    for (const char *const *heading = HEADINGS[reader->kind]; *heading; heading++)
      csv_add_cell(&export->sheet, *heading);
    export->first_field = (size_t)reader->has_contests + (reader->kind == KIND_MATCH ? 3 : 2);
  }
}

static void write_roster(Reader *reader) {
  Sql *sql = reader->sql;
  Bytes *out = &reader->export->roster;
  sqlite3_str *query = sqlite3_str_new(NULL);
  sqlite3_str_appendall(query, WITH_RECORDS "SELECT value->>'contest', value->>'name'");
  (void)add_columns(sql, "details", "details", out, query);
  sqlite3_str_appendf(query, " FROM entry WHERE %s ORDER BY first", reader->scope.entries);
  for (sqlite3_stmt *rows = begin_made(sql, sqlite3_str_finish(query)); sql_next(sql, rows); csv_end_row(out))
    for (int column = !reader->has_contests; column < sqlite3_column_count(rows); column++)
      csv_add_cell(out, sql_text(sql, rows, column));
}

/* ---- Who is to mark what ---- */

static const Roll *markers(const Reader *reader) {
  return reader->kind == KIND_CARD ? &reader->judges : &reader->rounds;
}

static unsigned char *pair_of(const Reader *reader, const Member *marker, const Member *entry) {
  return &reader->pairs[(size_t)(marker - markers(reader)->members) * reader->entries.count +
                        (size_t)(entry - reader->entries.members)];
}

static void read_rolls(Reader *reader) {
  static const char ROLL[] =
      WITH_RECORDS "SELECT id, value->>'name', value->>'contest' FROM %s WHERE %s ORDER BY id";
  Sql *sql = reader->sql;
  reader->entries = roll_read(sql, begin_made(sql, sqlite3_mprintf(ROLL, "entry", reader->scope.entries)));
  reader->judges = roll_read(sql, begin_made(sql, sqlite3_mprintf(ROLL, "judge", reader->scope.judges)));
  reader->rounds = roll_read(
      sql, sql_begin(sql, WITH_RECORDS "SELECT value->>'id', value->>'name', '' FROM json_each(" SETUP(
                              "rounds") ") ORDER BY 1"));
  size_t count = markers(reader)->count * reader->entries.count;
  reader->pairs = malloc(count + 1);
  if (!reader->pairs) sql->failure = SQLITE_NOMEM;
  if (reader->pairs) memset(reader->pairs, reader->kind == KIND_ROUND ? IS_DUE : 0, count);
}

/* json_each gives one row, with no value, for the null that stands for all entries. */
static void read_assignments(Reader *reader) {
  static const char LISTS[] = WITH_RECORDS "SELECT judge.id, listed.value, list.column2 FROM judge,"
                                           " (VALUES ('$.entries', 0), ('$.conflicts', 1)) AS list, "
                                           "json_each(judge.value, list.column1) AS listed WHERE %s";
  Sql *sql = reader->sql;
  for (sqlite3_stmt *rows = begin_made(sql, sqlite3_mprintf(LISTS, reader->scope.judges));
       sql_next(sql, rows);) {
    const Member *judge = roll_find(&reader->judges, sql_text(sql, rows, 0));
    const Member *entry = roll_find(&reader->entries, sql_text(sql, rows, 1));
    if (judge && entry) *pair_of(reader, judge, entry) |= sqlite3_column_int(rows, 2) ? IS_BARRED : IS_DUE;
    for (size_t i = 0; judge && !*sql_text(sql, rows, 1) && i < reader->entries.count; i++)
      *pair_of(reader, judge, &reader->entries.members[i]) |= IS_DUE;
  }
}

/* ---- The cards ---- */

static void add_card(Reader *reader, sqlite3_stmt *card, uint64_t required) {
  Sql *sql = reader->sql;
  Bytes *out = &reader->export->sheet;
  const Member *judge = roll_find(&reader->judges, sql_text(sql, card, JUDGE_AT));
  const Member *marker =
      reader->kind == KIND_CARD ? judge : roll_find(&reader->rounds, sql_text(sql, card, ROUND_AT));
  Member *entry = roll_find(&reader->entries, sql_text(sql, card, ENTRY_AT));
  Member *opponent = roll_find(&reader->entries, sql_text(sql, card, OPPONENT_AT));
  bool is_match = reader->kind == KIND_MATCH;
  const Member *second = is_match ? opponent : marker;
  if (!entry || !second || (!judge && *sql_text(sql, card, JUDGE_AT))) return;
  if (!is_match && (*pair_of(reader, marker, entry) |= HAS_CARD) & IS_BARRED) return;
  if (sqlite3_column_int(card, ABSTENTION_AT)) return;

  if (reader->has_contests) csv_add_cell(out, entry->contest);
  if (is_match) csv_add_cell(out, sql_text(sql, card, ROUND_AT));
  csv_add_cell(out, entry->name);
  csv_add_cell(out, second->name);
  bool is_incomplete = false;
  for (int column = FIELDS_AT; column < sqlite3_column_count(card); column++, required >>= 1) {
    const char *cell = sql_text(sql, card, column);
    csv_add_cell(out, cell);
    is_incomplete = is_incomplete || (required & 1 && !cell[strspn(cell, " ")]);
  }
  csv_end_row(out);
  entry->has_row = true;
  if (opponent) opponent->has_row = true;
  reader->export->row_count++;
  reader->export->cards_awaited += is_incomplete;
}

static void write_sheet(Reader *reader) {
  Sql *sql = reader->sql;
  sqlite3_str *query = sqlite3_str_new(NULL);
  sqlite3_str_appendall(query, WITH_RECORDS "SELECT judge, entry, opponent, round, value->>'isAbstention'");
  uint64_t required = add_columns(sql, "fields", "cells", &reader->export->sheet, query);
  sqlite3_str_appendf(query, " FROM %s ORDER BY first", reader->scope.cards);
  for (sqlite3_stmt *rows = begin_made(sql, sqlite3_str_finish(query)); sql_next(sql, rows);)
    add_card(reader, rows, required);
}

static void read_files(Export *export, Sql *sql, Scope scope) {
  Reader reader = {.sql = sql, .export = export, .scope = scope};
  sql_write(sql, WITH_RECORDS "SELECT value->>'text' FROM rules", &export->rules);
  read_setup(&reader);
  write_roster(&reader);
  read_rolls(&reader);
  if (reader.kind == KIND_CARD) read_assignments(&reader);
  write_sheet(&reader);
  for (size_t i = 0; reader.pairs && i < markers(&reader)->count * reader.entries.count; i++)
    export->cards_awaited += reader.pairs[i] == IS_DUE;
  for (size_t i = 0; i < reader.entries.count; i++)
    export->entries_awaited += !reader.entries.members[i].has_row;
  if (export->sheet.has_failed || export->roster.has_failed) sql->failure = SQLITE_NOMEM;
  free(reader.pairs);
  roll_free(&reader.entries);
  roll_free(&reader.judges);
  roll_free(&reader.rounds);
}

#define TAKES_PART "NOT entry.value->>'isWithdrawn'"
#define COUNTS "NOT judge.value->>'isSetAside'"

void export_read(Export *export, Sql *sql) { read_files(export, sql, (Scope){"card", TAKES_PART, COUNTS}); }

void export_read_step(Export *export, Sql *sql) {
  read_files(export, sql,
             (Scope){"fresh WHERE kind = 'card' AND value NOT NULL",
                     TAKES_PART " AND entry.id IN (SELECT entry FROM fresh UNION SELECT opponent FROM fresh)",
                     COUNTS " AND judge.id IN (SELECT judge FROM fresh)"});
}

void export_free(Export *export) {
  bytes_free(&export->rules);
  bytes_free(&export->sheet);
  bytes_free(&export->roster);
}

void export_write_awaited(const Export *export, Bytes *out) {
  bytes_json(out, "{'cards':%z,'entries':%z}", export->cards_awaited, export->entries_awaited);
}
