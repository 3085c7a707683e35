#include "event/feedback.h"

#include "event/asking.h"
#include "event/records.h"

/* clang-format off */
/* A page has its entry's place, so it must not get ahead of a frozen board or of the reveal. */
static const char IS_RELEASED[] = WITH_RECORDS
    "SELECT (SELECT value->>'isReleased' FROM feedback) AND NOT " IS_JUDGING_OPEN
    "  AND " BOARD_SHOWS " NOT IN ('frozen', 'reveal')";

/* :text has all pages. The rules may have given a key another heading, as those for matches must. The name is
 * then the last key, and a page whose contest is not known goes only to an entry that has no namesake. */
#define KEY_HEADED(label) \
  "(SELECT value->>1 FROM json_each(page.value, '$.keys') WHERE fold(value->>0) = fold(" SETUP(label) "))"
static const char OWN_PAGES[] = WITH_RECORDS
    ", me AS MATERIALIZED (SELECT fold(value->>'name') AS name, fold(value->>'contest') AS contest FROM entry"
    "  WHERE id = :who AND NOT value->>'isWithdrawn'),"
    "namesake AS MATERIALIZED (SELECT 1 FROM me, entry WHERE id != :who AND fold(value->>'name') = me.name)"
    "SELECT page.value->'html' FROM me, json_each(:text) AS page"
    "  WHERE fold(coalesce(" KEY_HEADED("entryLabel") ", page.value->>'$.keys[#-1][1]')) = me.name"
    "    AND coalesce(fold(" KEY_HEADED("contestLabel") ") = me.contest, NOT EXISTS (SELECT 1 FROM namesake))";
/* clang-format on */

/* Rules that stop give no pages. */
static bool make_pages(FeedbackPages *pages, Sql *sql, int client) {
  Export export = {0};
  Call call = {.lane = LANE_DOWNLOAD, .client = client};
  bytes_free(&pages->json);
  export_read(&export, sql);
  AskEnding ending =
      sql->failure ? ASK_LOST : ask_about_export(&export, "pages", pages->engine, &call, &pages->json);
  export_free(&export);
  if (ending != ASK_ANSWERED) bytes_free(&pages->json);
  pages->step = ending == ASK_LOST ? 0 : sql->at;
  return ending != ASK_LOST;
}

static void write_pages(FeedbackPages *pages, Sql *sql, int client, Bytes *out) {
  pthread_mutex_lock(&pages->lock);
  if (pages->step != sql->at && !make_pages(pages, sql, client)) out->has_failed = true;
  sql->text = pages->json.bytes;
  sql_write(sql, OWN_PAGES, out);
  pthread_mutex_unlock(&pages->lock);
}

void feedback_write(FeedbackPages *pages, Sql *sql, int client, Bytes *out) {
  bool is_released = sql_number(sql, IS_RELEASED);
  bytes_json(out, "{'isReleased':%b,'title':", is_released);
  sql_write(sql, WITH_RECORDS "SELECT value->'title' FROM setup", out);
  bytes_json(out, ",'name':");
  sql_write(
      sql, WITH_RECORDS "SELECT json_quote(coalesce((SELECT value->>'name' FROM entry WHERE id = :who), ''))",
      out);
  bytes_json(out, ",'pages':[");
  if (is_released) write_pages(pages, sql, client, out);
  bytes_json(out, "]}");
}

void feedback_free_pages(FeedbackPages *pages) { bytes_free(&pages->json); }
