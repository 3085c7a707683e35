/* What each role can read of an event. A reply is made from one moment of the log. */
#include "event/export.h"
#include "event/handlers.h"
#include "event/records.h"

#include <stdlib.h>
#include <string.h>

/* Writes a reply. :event is there, and :at is its last step. */
typedef void View(Request *request, Sql *sql, Bytes *out);

static Response respond(Request *request, const char *event, View *view) {
  Sql sql = {.event = event, .who = request->holder.id};
  Bytes out = {0};
  data_file_begin_reading(request->server->file, &sql);
  sql.at = sql_number(&sql, LAST_STEP);
  bool is_there = !event || sql.at > 0;
  if (is_there) view(request, &sql, &out);
  data_file_end_reading(&sql);
  if (!is_there && !sql.failure)
    return response_refusal(MHD_HTTP_NOT_FOUND, "not-found", "there is no such event",
                            "it may have been deleted");
  out.has_failed = out.has_failed || sql.failure;
  return response_of_json(&out);
}

/* ---- The organiser ---- */

static void write_origins(const Settings *settings, Bytes *out) {
  size_t count = 0;
  for (; settings->hosts[count]; count++) {
    char origin[300];
    snprintf(origin, sizeof origin, "https://%s", settings->hosts[count]);
    bytes_json(out, count ? ",%s" : "%s", origin);
  }
  struct ifaddrs *interfaces = NULL;
  Origin origins[MOST_ORIGINS];
  if (getifaddrs(&interfaces) != 0) interfaces = NULL;
  for (size_t i = 0, found = address_for_phones(&settings->address, interfaces, origins); i < found; i++)
    bytes_json(out, count++ ? ",%s" : "%s", origins[i].text);
  if (interfaces) freeifaddrs(interfaces);
}

static void write_events(Request *request, Sql *sql, Bytes *out) {
  bytes_json(out, "{'events':[");
  sql_write(
      sql,
      "SELECT json_object('id', event.id, 'time', step.time, 'title', (SELECT value->>'title' FROM change"
      "    WHERE change.event = event.id AND kind = 'setup' AND record = event.id ORDER BY until DESC))"
      "  FROM event JOIN step ON number = (SELECT max(number) FROM step WHERE step.event = event.id)"
      "  ORDER BY number DESC",
      out);
  bytes_json(out, "],'origins':[");
  write_origins(request->server->settings, out);
  bytes_json(out, "]}");
}

Response list_events(Request *request) { return respond(request, NULL, write_events); }

static void write_log(Request *request, Sql *sql, Bytes *out) {
  int64_t last = sql->at;
  sql->since = strtoll(request->after, NULL, 10);
  sql->at = sql_number(
      sql, "SELECT number FROM step WHERE event = :event AND number > :since ORDER BY number LIMIT 2000");
  bytes_json(out, "{'hasMore':%b,'follows':", sql->at > 0 && sql->at < last);
  sql_write(sql,
            "SELECT json_quote(ifnull((SELECT id FROM step WHERE event = :event AND number = :since), ''))",
            out);
  bytes_json(out, ",'steps':[");
  sql_write(
      sql,
      "SELECT json_object('number', number, 'id', id, 'author', author, 'time', time, 'note', note,"
      "    'undoes', undoes, 'changes', json((SELECT json_group_array(json_object('kind', kind, 'id', record,"
      "      'value', json(value))) FROM change INDEXED BY change_of_step WHERE step = step.number)))"
      "  FROM step WHERE event = :event AND number > :since AND number <= :at ORDER BY number",
      out);
  bytes_json(out, "]}");
}

Response get_log(Request *request) { return respond(request, request->id, write_log); }

static void write_keys(Request *request, Sql *sql, Bytes *out) {
  (void)request;
  sql_write(sql, "SELECT json_group_object(holder, key) FROM link WHERE event = :event", out);
}

Response get_keys(Request *request) { return respond(request, request->id, write_keys); }

static void write_export(Request *request, Sql *sql, Bytes *out) {
  (void)request;
  Export export = {0};
  export_read(&export, sql);
  if (!sql->failure)
    bytes_json(out, "{'last':%u,'rules':%s,'sheet':%s,'roster':%s,'awaited':", (uint64_t)sql->at,
               export.rules.bytes, export.sheet.bytes, export.roster.bytes);
  export_write_awaited(&export, out);
  bytes_json(out, "}");
  export_free(&export);
}

Response get_export(Request *request) { return respond(request, request->id, write_export); }

/* ---- A judge ---- */

/* clang-format off */
static const char JUDGE_VIEW[] = WITH_RECORDS
    ", me AS MATERIALIZED (SELECT value FROM judge WHERE id = :who),"
    "mine AS MATERIALIZED (SELECT * FROM card WHERE judge = :who ORDER BY first),"
    "shown AS MATERIALIZED (SELECT value FROM json_each(" SETUP("details") ") WHERE value->>'isShown'),"
    "offered AS MATERIALIZED (SELECT listed.value AS id, listed.key AS position"
    "    FROM me, json_each(me.value, '$.entries') AS listed WHERE " SETUP("kind") " = 'card'"
    "  UNION ALL SELECT id, first FROM entry"
    "    WHERE " SETUP("kind") " != 'card' OR (SELECT value->>'entries' ISNULL FROM me)),"
    "due AS MATERIALIZED (SELECT entry.id, entry.value, min(position) AS position"
    "  FROM offered CROSS JOIN entry ON entry.id = offered.id WHERE NOT entry.value->>'isWithdrawn'"
    "    AND (" SETUP("kind") " != 'card' OR entry.id NOT IN (SELECT barred.value FROM me,"
    "      json_each(me.value, '$.conflicts') AS barred)) GROUP BY entry.id),"
    "seen AS (SELECT *, 1 AS is_due FROM due UNION ALL SELECT id, value, first, 0 FROM entry"
    "  WHERE id IN (SELECT entry FROM mine UNION SELECT opponent FROM mine EXCEPT SELECT id FROM due)"
    "  ORDER BY is_due DESC, position)"
    "SELECT json_object('id', :who, 'name', value->>'name', 'isSetAside', value->'isSetAside',"
    "  'isOpen', " JSON_FLAG(IS_JUDGING_OPEN) ","
    "  'setup', json((SELECT json_set(value, '$.details', json((SELECT json_group_array(json(value)) FROM shown)))"
    "    FROM setup)),"
    "  'entries', json((SELECT json_group_array(json_object('id', id, 'name', value->>'name',"
    "    'contest', value->>'contest', 'isDue', " JSON_FLAG("is_due") ","
    "    'details', json((SELECT json_group_object(key, value) FROM json_each(seen.value, '$.details')"
    "      WHERE key IN (SELECT value->>'id' FROM shown))))) FROM seen)),"
    "  'cards', json((SELECT json_group_array(json_object('id', id, 'value', json(value),"
    "    'base', (SELECT id FROM step WHERE number = mine.step))) FROM mine)),"
    "  'taken', json(iif(" SETUP("kind") " = 'round', (SELECT json_group_array(json_object('entry', entry,"
    "    'round', round)) FROM card WHERE judge != :who), '[]'))) FROM me";
/* clang-format on */

static void write_judge_view(Request *request, Sql *sql, Bytes *out) {
  (void)request;
  sql_write(sql, JUDGE_VIEW, out);
  /* The judge was removed just now, so the next request will be refused. */
  if (out->size == 0) out->has_failed = true;
}

Response get_judge_view(Request *request) {
  return respond(request, request->holder.event, write_judge_view);
}

/* ---- The public, and an entrant ---- */

Response watch_board(Request *request) {
  const char *encodings =
      MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, "Accept-Encoding");
  request->watcher.connection = request->connection;
  return boards_watch(&request->server->boards, request->holder.event, request->after,
                      encodings && strstr(encodings, "gzip"), &request->watcher);
}

static void write_feedback(Request *request, Sql *sql, Bytes *out) {
  feedback_write(&request->server->feedback, sql, request->client, out);
}

Response get_feedback(Request *request) { return respond(request, request->holder.event, write_feedback); }
