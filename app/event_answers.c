/* The requests that the server makes for an event. Each has a job, and nothing else. */
#include "call.h"

enum { PUBLIC_ROWS = 5000 };

/* The reply is {}, or the failure of the first row that the rules refuse. */
bool answer_check(Call *call) {
  if (!job_check_rows(call)) return false;
  bytes_json(&call->out, "{}");
  return true;
}

/* The reply has a `board` and its `rows`, with no more than the public page has. */
bool answer_publish(Call *call) {
  Bytes *out = &call->out;
  if (!job_rank(call, NULL, false) || !job_make_board(call, false)) return false;
  bytes_json(out, "{'board':");
  if (!podium_board_write(call->result->board, bytes_write, out, call->error)) return false;
  bytes_json(out, ",'rows':");
  if (!podium_board_write_rows(call->result->board, 0, PUBLIC_ROWS, bytes_write, out, call->error))
    return false;
  bytes_json(out, "}");
  return true;
}

static bool write_page(void *context, const char *const *headings, const char *const *keys, size_t key_count,
                       const char *bytes, size_t size) {
  Bytes *out = context;
  Bytes html = {0};
  if (!bytes_write(&html, bytes, size)) return false;
  bytes_json(out, out->size > 1 ? ",{'keys':[" : "{'keys':[");
  for (size_t k = 0; k < key_count; k++) bytes_json(out, k ? ",[%s,%s]" : "[%s,%s]", headings[k], keys[k]);
  bytes_json(out, "],'html':%s}", html.bytes);
  bytes_free(&html);
  return !out->has_failed;
}

/* The reply lists each entry's `keys`, as pairs of a heading and a value, and the `html` of its feedback. */
bool answer_pages(Call *call) {
  bytes_json(&call->out, "[");
  if (!job_rank(call, "feedback", false) ||
      !podium_write_feedback_pages(call->result->standings, write_page, &call->out, call->error))
    return false;
  bytes_json(&call->out, "]");
  return true;
}
