#include "event/publisher.h"

#include "event/asking.h"
#include "event/records.h"

/* Adds the board and its rows, or null where there is no mark yet. It adds nothing if the rules stop: what
 * they say is not for the public. */
static bool write_result(Publisher *publisher, const Export *export, Bytes *out) {
  Bytes reply = {0};
  publisher->call.due = now_in_milliseconds() + BOARD_MILLISECONDS;
  if (export->row_count == 0) bytes_json(&reply, "null");
  AskEnding ending = export->row_count == 0
                         ? ASK_ANSWERED
                         : ask_about_export(export, "publish", publisher->engine, &publisher->call, &reply);
  if (ending == ASK_ANSWERED) (void)bytes_write(out, reply.bytes, reply.size);
  if (ending == ASK_LOST) publisher->has_lost_a_tally = true;
  bytes_free(&reply);
  return ending == ASK_ANSWERED;
}

/* Only a ranking that the board has shown may come back, and never one from after a freeze. */
static void write_last_good_result(Publisher *publisher, Sql *sql, Bytes *out) {
  Export export = {0};
  sql->at = sql_number(sql, "SELECT shown FROM event WHERE id = :event AND shown <= :at");
  if (sql->at > 0) export_read(&export, sql);
  if (sql->failure || !write_result(publisher, &export, out)) bytes_json(out, "null");
  export_free(&export);
}

/* All of it is as of :at. Returns whether the rules gave a result for that step. */
static bool write_ranking(Publisher *publisher, Sql *sql, Bytes *out) {
  Export export = {0};
  export_read(&export, sql);
  bytes_json(out,
             ",'isJudgingOpen':%b,'awaited':", sql_number(sql, WITH_RECORDS "SELECT " IS_JUDGING_OPEN) != 0);
  export_write_awaited(&export, out);
  bytes_json(out, ",'result':");
  bool is_good = !sql->failure && write_result(publisher, &export, out);
  export_free(&export);
  if (!is_good) write_last_good_result(publisher, sql, out);
  bytes_json(out, ",'isBehind':%b", !is_good);
  return is_good;
}

/* Writes a BoardView, and returns the step that it has a ranking of, or 0. */
static int64_t write_view(Publisher *publisher, Sql *sql, Bytes *out) {
  /* clang-format off */
  static const char HEAD[] = WITH_RECORDS
      "SELECT '\"shows\":' || json_quote(" BOARD_SHOWS ")"
      "  || iif(" BOARD_SHOWS " = 'reveal', ',\"slide\":' || (SELECT value->'slide' FROM board), '')";
  static const char STEP_RANKED[] = WITH_RECORDS
      "SELECT CASE value->>'shows' WHEN 'live' THEN :at"
      "  WHEN 'frozen' THEN max(value->>'at', (SELECT min(number) FROM step WHERE event = :event)) END FROM board";
  /* clang-format on */
  bytes_json(out, "{");
  sql_write(sql, HEAD, out);
  int64_t ranked = sql_number(sql, STEP_RANKED);
  if (ranked > 0) sql->at = ranked;
  bytes_json(out, ",'title':");
  sql_write(sql, WITH_RECORDS "SELECT value->'title' FROM setup", out);
  bool is_good = ranked > 0 && write_ranking(publisher, sql, out);
  bytes_json(out, "}");
  return is_good ? ranked : 0;
}

/* If this fails, the last good result is an earlier one. */
static void note_shown(DataFile *file, const char *event, int64_t step) {
  Sql sql = {.event = event, .at = step};
  data_file_begin_writing(file, &sql);
  sql_run(&sql, "UPDATE event SET shown = :at WHERE id = :event AND shown != :at");
  (void)data_file_commit(file, &sql, true);
  data_file_end_writing(file);
}

static void publish(Publisher *publisher, Board *board) {
  Sql sql = {.event = board->event};
  Bytes json = {0};
  publisher->has_lost_a_tally = false;
  data_file_begin_reading(publisher->file, &sql);
  sql.at = sql_number(&sql, LAST_STEP);
  bool is_deleted = sql.at == 0 && !sql.failure;
  int64_t ranked = sql.at > 0 ? write_view(publisher, &sql, &json) : 0;
  data_file_end_reading(&sql);
  bool is_whole = !sql.failure && !publisher->call.is_cancelled;
  if (is_whole && ranked > 0) note_shown(publisher->file, board->event, ranked);
  if (is_deleted)
    boards_remove(publisher->boards, board);
  else if (is_whole)
    boards_give(publisher->boards, board, edition_of(&json), publisher->has_lost_a_tally);
  else
    boards_note_change(publisher->boards, board->event, false);
  bytes_free(&json);
}

static void *run(void *context) {
  Publisher *publisher = context;
  for (Board *board; (board = boards_take(publisher->boards));) publish(publisher, board);
  return NULL;
}

bool publisher_start(Publisher *publisher) {
  publisher->call.lane = LANE_PUBLIC;
  publisher->call.client = -1;
  return pthread_create(&publisher->thread, NULL, run, publisher) == 0;
}

void publisher_stop(Publisher *publisher) {
  publisher->call.is_cancelled = true;
  boards_stop(publisher->boards);
  pthread_join(publisher->thread, NULL);
}
