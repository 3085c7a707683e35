/* The reply to each request of the protocol. */
#include "call.h"

#include <string.h>

enum { ROWS_PREVIEWED = 100000, ROWS_BEFORE_A_LINE = 3, ROWS_FOUND = 100 };

bool answer_about(Call *call) {
  Bytes *out = &call->out;
  bytes_json(out, "{'version':%s,'fileBytesLimit':%z,'functions':[", podium_version(),
             call->workbench->limits.file_bytes);
  podium_function function;
  for (size_t i = 0; podium_function_at(i, &function); i++) {
    bytes_json_item(out, i);
    bytes_json(out, "{'name':%s,'parameters':[", function.name);
    for (size_t p = 0; p < sizeof function.parameters / sizeof(char *) && function.parameters[p]; p++)
      bytes_json(out, p ? ",%s" : "%s", function.parameters[p]);
    bytes_json(out, "],'summary':%s,'example':%s}", function.summary, function.example);
  }
  bytes_json(out, "],'builtIns':[");
  const char *name = NULL;
  for (size_t i = 0; (name = podium_builtin_name(i)); i++) {
    bytes_json_item(out, i);
    bytes_json(out, "{'name':%s,'rules':%s}", name, podium_builtin_text(name));
  }
  bytes_json(out, "]}");
  return true;
}

static bool check_window(Call *call) {
  return call_needs(call, call->request.from != ABSENT, "from") &&
         call_needs(call, call->request.count != ABSENT, "count");
}

/* ---- The sheet ---- */

static size_t first_row_shown(const podium_preview *preview, const Request *request) {
  if (request->line == ABSENT) return request->from < preview->row_count ? request->from : preview->row_count;
  size_t row = 0;
  while (row < preview->row_count && preview->rows[row].line < request->line) row++;
  /* However few rows are asked for, the line is among them. */
  size_t before = request->count / 2 < ROWS_BEFORE_A_LINE ? request->count / 2 : ROWS_BEFORE_A_LINE;
  return row > before ? row - before : 0;
}

static void write_sheet_rows(Bytes *out, const podium_preview *preview, size_t from, size_t count) {
  bytes_json(out, "'from':%z,'rows':[", from);
  for (size_t i = 0; i < count && from + i < preview->row_count; i++) {
    const podium_row *row = &preview->rows[from + i];
    bytes_json_item(out, i);
    bytes_json(out, "{'line':%u,'cells':[", row->line);
    for (size_t c = 0; c < preview->column_count; c++) bytes_json(out, c ? ",%s" : "%s", row->cells[c]);
    bytes_json(out, "]}");
  }
  bytes_json(out, "]");
}

bool answer_preview(Call *call) {
  if (!check_window(call) || !job_preview(call, ROWS_PREVIEWED)) return false;
  const podium_preview *preview = call->result->preview;
  Bytes *out = &call->out;
  bytes_json(out, "{'tab':%s,'tabs':[", preview->tab);
  for (size_t i = 0; i < preview->tab_count; i++) {
    bytes_json_item(out, i);
    bytes_json(out, "{'name':%s,'isHidden':%b}", preview->tabs[i].name, preview->tabs[i].is_hidden);
  }
  bytes_json(out, "],'headerLine':%u,'columns':[", preview->header_line);
  for (size_t i = 0; i < preview->column_count; i++) {
    bytes_json_item(out, i);
    bytes_json(out, "{'name':%s,'isNumeric':%b}", preview->columns[i].name, preview->columns[i].is_numeric);
  }
  bytes_json(out, "],'rowCount':%z,'hasMoreRows':%b,", preview->row_count, preview->has_more_rows);
  write_sheet_rows(out, preview, first_row_shown(preview, &call->request), call->request.count);
  bytes_json(out, ",'diagnostics':[");
  const podium_diagnostic *diagnostic = NULL;
  for (size_t i = 0; (diagnostic = podium_preview_diagnostic(preview, i)); i++) {
    bytes_json_item(out, i);
    diagnostic_write(out, diagnostic);
  }
  bytes_json(out, "]}");
  return true;
}

bool answer_propose(Call *call) {
  podium_proposal *proposal = job_propose(call);
  if (!proposal) return false;
  bytes_json(&call->out, "{'kind':%s,'rules':%s}", proposal->kind, proposal->rules);
  podium_proposal_free(proposal);
  return true;
}

/* ---- The standings ---- */

static bool make_board(Call *call) { return job_rank(call, NULL, true) && job_make_board(call, true); }

static bool write_board_rows(Call *call, size_t from) {
  return podium_board_write_rows(call->result->board, from, call->request.count, bytes_write, &call->out,
                                 call->error);
}

bool answer_rank(Call *call) {
  Bytes *out = &call->out;
  if (!call_needs(call, call->request.count != ABSENT, "count") || !make_board(call)) return false;
  bytes_json(out, "{'board':");
  if (!podium_board_write(call->result->board, bytes_write, out, call->error)) return false;
  bytes_json(out, ",'rows':");
  if (!write_board_rows(call, 0)) return false;
  bytes_json(out, ",'warnings':[");
  const podium_diagnostic *warning = NULL;
  for (size_t i = 0; (warning = podium_standings_diagnostic(call->result->standings, i)); i++) {
    bytes_json_item(out, i);
    diagnostic_write(out, warning);
  }
  bytes_json(out, "]}");
  return true;
}

bool answer_rows(Call *call) {
  if (!check_window(call) || !make_board(call)) return false;
  bytes_json(&call->out, "{'rows':");
  if (!write_board_rows(call, call->request.from)) return false;
  bytes_json(&call->out, "}");
  return true;
}

bool answer_find(Call *call) {
  const char *text = call->request.text.bytes;
  size_t rows[ROWS_FOUND];
  size_t count = 0;
  if (!call_needs(call, text, "text") || !make_board(call) ||
      !podium_board_find(call->result->board, text, rows, ROWS_FOUND, &count, call->error))
    return false;
  bytes_json(&call->out, "{'rows':[");
  for (size_t i = 0; i < count; i++) bytes_json(&call->out, i ? ",%z" : "%z", rows[i]);
  bytes_json(&call->out, "]}");
  return true;
}

/* ---- Explanations and the audit, which share a tally that keeps every row ---- */

bool answer_explain(Call *call) {
  const Request *request = &call->request;
  size_t other = request->other == ABSENT ? PODIUM_NEIGHBOURS : request->other;
  Bytes html = {0};
  bool ok = call_needs(call, request->row != ABSENT, "row") && job_rank(call, "audit", false) &&
            job_make_board(call, true) &&
            podium_board_write_explanation(call->result->board, request->row, other, bytes_write, &html,
                                           call->error);
  if (ok) bytes_json(&call->out, "{'html':%s}", html.bytes);
  bytes_free(&html);
  return ok;
}

static bool write_audit(Call *call, const char *format) {
  podium_output *output = podium_output_new(format, bytes_write, &call->out, call->error);
  bool ok = output && podium_write_audit(call->result->standings, output, NULL, call->error);
  podium_output_free(output);
  return ok;
}

bool answer_audit(Call *call) {
  if (!job_rank(call, "audit", false)) return false;
  Bytes *kept = &call->result->audit;
  if (kept->bytes) return bytes_write(&call->out, kept->bytes, kept->size);
  if (!write_audit(call, "json")) return false;
  if (!bytes_write(kept, call->out.bytes, call->out.size)) bytes_free(kept);
  return true;
}

/* ---- Downloads ---- */

static bool write_standings(Call *call, const char *format) {
  podium_output *output = podium_output_new(format, bytes_write, &call->out, call->error);
  bool ok = output && podium_write_standings(call->result->standings, output, call->error);
  podium_output_free(output);
  return ok;
}

static bool write_feedback(Call *call, const char *format) {
  (void)format;
  return podium_write_feedback_zip(call->result->standings, bytes_write, &call->out, call->error);
}

static bool write_certificates(Call *call, const char *whose) {
  return podium_write_certificates(call->result->standings, strcmp(whose, "all") == 0, bytes_write,
                                   &call->out, call->error);
}

typedef struct {
  const char *name;
  const char *option; /* The tally's switch that it needs. */
  bool (*write)(Call *call, const char *form);
  const char *form;
} Download;

static const Download DOWNLOADS[] = {
    {"page", "fingerprints", write_standings, "html"},
    {"details", "report", write_standings, "html"},
    {"xlsx", NULL, write_standings, "xlsx"},
    {"csv", NULL, write_standings, "csv"},
    {"feedback", "feedback", write_feedback, "zip"},
    {"certificates", NULL, write_certificates, "winners"},
    {"all-certificates", "every-entry", write_certificates, "all"},
    {"audit", "audit", write_audit, "html"},
};

bool answer_download(Call *call) {
  const char *what = call->request.what.bytes;
  for (size_t i = 0; what && i < sizeof DOWNLOADS / sizeof *DOWNLOADS; i++) {
    const Download *download = &DOWNLOADS[i];
    if (strcmp(what, download->name) == 0)
      return job_rank(call, download->option, download->write == write_standings) &&
             download->write(call, download->form);
  }
  return call_reject(call, "the request names no download that podium has");
}
