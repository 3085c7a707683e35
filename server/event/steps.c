/* Writing to an event's log. A step is one transaction, and is acknowledged only once it is safe on disk. */
#include "event/asking.h"
#include "event/guards.h"
#include "event/handlers.h"
#include "event/records.h"
#include "event/shapes.h"

#include <string.h>

typedef enum { STEP_IS_NEW, STEP_IS_THERE, STEP_ID_IS_TAKEN } Standing;

/* clang-format off */
static const char STANDING[] = WITH_RECORDS AND_SENT
    "SELECT iif(event = :event AND author = :who"
    "    AND (SELECT count(*) FROM change WHERE step = step.number) = (SELECT count(*) FROM sent)"
    "    AND NOT EXISTS (SELECT kind, id, value FROM sent"
    "      EXCEPT SELECT kind, record, value FROM change WHERE step = step.number), 1, 2)"
    "  FROM step WHERE id = :text->>'id'";

static const char ADD_STEP[] =
    "INSERT INTO step (id, event, author, time, note, undoes) VALUES (:text->>'id', :event, :who,"
    "  CAST((julianday() - 2440587.5) * 86400000 AS INTEGER), iif(:who = '', :text->>'note', ''), :text->>'undoes')"
    "  RETURNING number";

static const char ADD_CHANGES[] =
    WITH_RECORDS AND_SENT
    "UPDATE change SET until = :at WHERE number IN (SELECT number FROM sent CROSS JOIN change"
    "  ON event = :event AND change.kind = sent.kind AND record = sent.id AND until > :at);"
    WITH_RECORDS AND_SENT
    "INSERT INTO change (event, kind, record, step, value, first) SELECT :event, kind, id, :at, value, coalesce("
    "    (SELECT first FROM change WHERE event = :event AND kind = sent.kind AND record = sent.id),"
    "    (SELECT coalesce(max(number), 0) FROM change) + 1 + position)"
    "  FROM sent ORDER BY position";

static const char MAKE_LINKS[] =
    "INSERT OR IGNORE INTO event (id) VALUES (:event);"
    "INSERT OR IGNORE INTO link (key, role, event, holder)"
    "  SELECT new_key(), CASE kind WHEN 'setup' THEN 'board' WHEN 'entry' THEN 'entrant' ELSE kind END, event, record"
    "  FROM change WHERE step = :at AND kind IN ('setup', 'entry', 'judge') ORDER BY kind != 'setup';"
    "UPDATE link SET key = new_key()"
    "  WHERE event = :event AND holder IN (SELECT record FROM change WHERE step = :at AND kind = 'link')";

/* :text is the worker's failure, and :since the number of columns before the fields. Any other fault is the
 * rules' own, or may go once other rows are there. A check's own message may quote a hidden detail. */
static const char FAULT_OF_THE_MARK[] = WITH_RECORDS
    "SELECT coalesce('this breaks the organiser’s rule “' || (value->>'$.facts.check') || '”', value->>'message'),"
    "  (SELECT field.value->>'id' FROM json_each(" SETUP("fields") ") AS field"
    "    WHERE field.key = fault.value->>'column' - :since - 1)"
    "  FROM json_each(:text, '$.diagnostics') AS fault"
    "  WHERE value->>'code' IN ('row-fails-check', 'not-a-number') AND value->>'file' != '" ROSTER_NAME "' LIMIT 1";
/* clang-format on */

#define CHANGES_A(kinds) "SELECT EXISTS (SELECT 1 FROM change WHERE step = :at AND kind IN (" kinds "))"

static Response refuse_step(const char *message) {
  return response_refusal(STATUS_FAILURE, "bad-step", message, "");
}

/* Rules that are broken or slow refuse no mark. They stop the standings, where the organiser sees it. */
static Response hold_to_the_rules(Engine *engine, Sql *sql) {
  Export export = {0};
  Bytes reply = {0};
  Response refusal = {0};
  Call call = {.lane = LANE_CHECK, .client = -1, .due = now_in_milliseconds() + CHECK_MILLISECONDS};
  if (sql_number(sql, CHANGES_A("'card'") " AND :text->>'undoes' = ''")) export_read_step(&export, sql);
  if (!sql->failure && export.row_count > 0 &&
      ask_about_export(&export, "check", engine, &call, &reply) == ASK_REFUSED) {
    Sql failure = *sql;
    failure.text = reply.bytes;
    failure.since = (int64_t) export.first_field;
    for (sqlite3_stmt *rows = sql_begin(&failure, FAULT_OF_THE_MARK); sql_next(&failure, rows);)
      refusal = refuse_mark(sql_text(&failure, rows, 0), sql_text(&failure, rows, 1));
    sql->failure = failure.failure;
  }
  bytes_free(&reply);
  export_free(&export);
  return refusal;
}

/* Gives a refusal, or no response. */
static Response add_step(Server *server, Sql *sql) {
  sql->at = sql_number(sql, ADD_STEP);
  sql_run(sql, ADD_CHANGES);
  if (!*sql->who) sql_run(sql, MAKE_LINKS);
  Response refusal = guards_check(sql);
  return refusal.status != 0 ? refusal : hold_to_the_rules(&server->engine, sql);
}

static Response take_step(Server *server, Sql *sql) {
  ShapeFault fault = shape_check_step(sql);
  Standing standing = *fault.text ? STEP_IS_NEW : (Standing)sql_number(sql, STANDING);
  Response response = *fault.text                    ? refuse_step(fault.text)
                      : standing == STEP_ID_IS_TAKEN ? refuse_step("another step has this id")
                      : standing == STEP_IS_THERE    ? response_json("{}")
                                                     : add_step(server, sql);
  bool is_new = response.status == 0;
  bool changes_board = is_new && sql_number(sql, CHANGES_A("'board'"));
  bool changes_links = is_new && sql_number(sql, CHANGES_A("'setup', 'entry', 'judge', 'link'"));
  if (changes_links ? links_commit(&server->links, server->file, sql)
                    : data_file_commit(server->file, sql, is_new)) {
    boards_note_change(&server->boards, sql->event, changes_board);
    return response_json("{}");
  }
  if (!sql->failure) return response;
  if (response.body) MHD_destroy_response(response.body);
  return response_not_saved();
}

Response post_step(Request *request) {
  Bytes step = {0};
  void *bytes = blob_map(request->body);
  bool ok = bytes && bytes_write(&step, bytes, request->body.size);
  blob_unmap(bytes, request->body.size);
  Response response = !ok                              ? response_busy()
                      : strlen(step.bytes) < step.size ? refuse_step("the step holds a NUL")
                                                       : (Response){0};
  if (response.status == 0) {
    const Holder *holder = &request->holder;
    Sql sql = {.event = holder->role == ROLE_JUDGE ? holder->event : request->id,
               .who = holder->id,
               .text = step.bytes};
    data_file_begin_writing(request->server->file, &sql);
    response = take_step(request->server, &sql);
    data_file_end_writing(request->server->file);
  }
  bytes_free(&step);
  return response;
}

Response delete_event(Request *request) {
  Server *server = request->server;
  Sql sql = {.event = request->id};
  data_file_begin_writing(server->file, &sql);
  sql_run(&sql, "DELETE FROM change WHERE event = :event; DELETE FROM step WHERE event = :event;"
                "DELETE FROM link WHERE event = :event; DELETE FROM event WHERE id = :event");
  bool ok = links_commit(&server->links, server->file, &sql);
  data_file_end_writing(server->file);
  if (ok) boards_note_change(&server->boards, request->id, true);
  return ok ? response_json("{}") : response_not_saved();
}
