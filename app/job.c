/* From a job to the library's tally, and from that to a result that is kept. */
#include "call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void result_clear(Result *result) {
  podium_preview_free(result->preview);
  podium_board_free(result->board);
  podium_standings_free(result->standings);
  podium_rules_free(result->rules);
  bytes_free(&result->audit);
  bytes_free(&result->key);
  *result = (Result){0};
}

/* ---- Files ---- */

static bool check_held(Call *call, const FileList *list) {
  for (size_t i = 0; i < list->count; i++) {
    if (workbench_file(call->workbench, list->items[i].id.bytes)) continue;
    podium_diagnostic missing =
        diagnostic_saying("missing-file", "podium no longer has this file", "add it again");
    missing.file = list->items[i].name.bytes;
    missing.facts = &(podium_fact){"id", list->items[i].id.bytes};
    missing.fact_count = 1;
    return call_fail(call, reply_of_diagnostic(&missing));
  }
  return true;
}

/* The file has passed check_held. */
static podium_input *input_of(Call *call, const FileReference *reference) {
  const HeldFile *file = workbench_file(call->workbench, reference->id.bytes);
  return podium_input_new_buffer(reference->name.bytes, file->size > 0 ? file->bytes : "", file->size);
}

static const char *last_part(const char *path) {
  const char *part = path;
  for (; *path; path++)
    if (*path == '/' || *path == '\\') part = path + 1;
  return part;
}

static bool open_table(void *context, const char *name, const char *path, podium_input **input) {
  (void)name;
  Call *call = context;
  const FileList *tables = &call->request.tables;
  const char *wanted = last_part(path);
  for (size_t i = 0; i < tables->count; i++) {
    if (strcmp(last_part(tables->items[i].name.bytes), wanted) != 0) continue;
    *input = input_of(call, &tables->items[i]);
    return true;
  }
  if (!call->missing_table.bytes) (void)bytes_write(&call->missing_table, wanted, strlen(wanted));
  return false;
}

/* The library's error has the place in the rules, and this gives it the workbench's code and words. */
static void explain_missing_table(Call *call) {
  const podium_diagnostic *refusal = podium_error_diagnostic(call->error, 0);
  if (!call->missing_table.bytes || podium_error_status(call->error) != PODIUM_BAD_REQUEST) return;
  Bytes message = {0};
  static const char START[] = "the rules need the file ";
  (void)bytes_write(&message, START, strlen(START));
  bool ok = bytes_write(&message, call->missing_table.bytes, call->missing_table.size);
  podium_diagnostic missing = *refusal;
  missing.code = "missing-table";
  missing.message = message.bytes;
  missing.advice = "add a file of that name";
  missing.facts = &(podium_fact){"file", call->missing_table.bytes};
  missing.fact_count = 1;
  (void)call_fail(call, ok ? reply_of_diagnostic(&missing) : reply_no_memory());
  bytes_free(&message);
}

/* ---- What is kept ---- */

static void describe_files(Bytes *key, const FileList *list) {
  bytes_json(key, "[");
  for (size_t i = 0; i < list->count; i++)
    bytes_json(key, "%s%s", list->items[i].id.bytes, list->items[i].name.bytes);
  bytes_json(key, "]");
}

static bool check_job(Call *call, const FileList *sheets) {
  return call_needs(call, call->request.rules.bytes, "job with rules") && check_held(call, sheets) &&
         check_held(call, &call->request.tables);
}

/* Checks that the files are held, and empties the call's result unless it was made from just these. */
static bool choose_result(Call *call, const FileList *sheets, const FileList *since) {
  const Request *request = &call->request;
  if (!check_job(call, sheets) || !check_held(call, since)) return false;
  Bytes key = {0};
  describe_files(&key, sheets);
  describe_files(&key, &request->tables);
  describe_files(&key, since);
  bool ok = bytes_write(&key, request->rules.bytes, request->rules.size);
  Result *result = call->result;
  if (ok && (key.size != result->key.size || memcmp(key.bytes, result->key.bytes, key.size) != 0))
    result_clear(result);
  bytes_free(&result->key);
  result->key = key;
  if (!ok) result_clear(result);
  return ok;
}

/* ---- Tallies ---- */

static podium_rules *compile(const char *text, size_t size, podium_error *error) {
  podium_rules *rules = podium_rules_new(error);
  if (rules && podium_rules_add(rules, "rules", text, size, error) && podium_rules_compile(rules, error))
    return rules;
  podium_rules_free(rules);
  return NULL;
}

/* A sheet can be looked at while its rules are broken. */
static podium_rules *compile_or_none(Call *call) {
  podium_rules *rules = compile(call->request.rules.bytes, call->request.rules.size, NULL);
  return rules ? rules : compile("", 0, call->error);
}

static bool set_count(podium_tally *tally, const char *option, size_t count, podium_error *error) {
  char digits[24];
  snprintf(digits, sizeof digits, "%zu", count);
  return podium_tally_set(tally, option, digits, error);
}

static void end_tally(Call *call, podium_tally *tally) {
  call->workbench->tally = NULL;
  while (call->workbench->cancellers > 0) continue;
  podium_tally_free(tally);
  explain_missing_table(call);
}

/* Hand the tally to end_tally, even where it is NULL. */
static podium_tally *begin_tally(Call *call, const podium_rules *rules) {
  Workbench *workbench = call->workbench;
  podium_tally *tally = rules ? podium_tally_new(rules, call->error) : NULL;
  if (!tally || !set_count(tally, "time-limit", workbench->limits.milliseconds, call->error) ||
      !set_count(tally, "memory-limit", workbench->limits.mebibytes, call->error) ||
      !set_count(tally, "threads", workbench->limits.threads, call->error)) {
    podium_tally_free(tally);
    return NULL;
  }
  podium_tally_on_table(tally, open_table, call);
  workbench->tally = tally;
  if (workbench->is_cancelled) podium_tally_cancel(tally);
  return tally;
}

/* The library counts the bytes of one input, which it may have unpacked. */
static void report_progress(void *context, uint64_t done, uint64_t total) {
  const Call *call = context;
  double share = total == 0 ? 0 : done < total ? (double)done / (double)total : 1;
  call->progress(call->progress_context, call->bytes_before + (uint64_t)(share * (double)call->bytes_now),
                 call->bytes_in_all);
}

static bool read_sheets(Call *call, podium_tally *tally) {
  const FileList *sheets = &call->request.sheets;
  for (size_t i = 0; i < sheets->count; i++)
    call->bytes_in_all += workbench_file(call->workbench, sheets->items[i].id.bytes)->size;
  if (call->progress) podium_tally_on_progress(tally, report_progress, call);
  for (size_t i = 0; i < sheets->count; i++) {
    call->bytes_now = workbench_file(call->workbench, sheets->items[i].id.bytes)->size;
    if (!podium_tally_read(tally, input_of(call, &sheets->items[i]), call->error)) return false;
    call->bytes_before += call->bytes_now;
  }
  call->bytes_now = 0;
  return true;
}

static bool check_has_sheet(Call *call) {
  return call->request.sheets.count > 0 ||
         call_fail(call, reply_failure("no-sheet", "there is no sheet of scores", "add one"));
}

bool job_rank(Call *call, const char *option, bool with_since) {
  const Request *request = &call->request;
  Result *result = call->result;
  FileList since = with_since ? request->since : (FileList){0};
  if (!choose_result(call, &request->sheets, &since)) return false;
  if (result->standings) return true;
  if (!result->rules) result->rules = compile(request->rules.bytes, request->rules.size, call->error);
  podium_tally *tally = begin_tally(call, result->rules);
  if (tally && check_has_sheet(call) && (!option || podium_tally_set(tally, option, "yes", call->error)) &&
      (since.count == 0 || podium_tally_since(tally, input_of(call, since.items), call->error)) &&
      read_sheets(call, tally))
    result->standings = podium_tally_finish(tally, call->error);
  end_tally(call, tally);
  return result->standings;
}

bool job_make_board(Call *call, bool with_details) {
  Result *result = call->result;
  if (!result->board) result->board = podium_board_new(result->standings, with_details, call->error);
  return result->board;
}

bool job_preview(Call *call, size_t most_rows) {
  const FileList *file = &call->request.file;
  Result *result = call->result;
  if (!call_needs(call, file->count > 0, "file") || !choose_result(call, file, &(FileList){0})) return false;
  if (result->preview) return true;
  podium_rules *rules = compile_or_none(call);
  podium_tally *tally = begin_tally(call, rules);
  if (tally)
    result->preview = podium_tally_preview(tally, input_of(call, file->items), most_rows, call->error);
  end_tally(call, tally);
  podium_rules_free(rules);
  return result->preview;
}

static bool check_each_row(Call *call, podium_tally *tally, const podium_preview *sheet) {
  const char **headings = calloc(sheet->column_count + 1, sizeof *headings);
  for (size_t c = 0; headings && c < sheet->column_count; c++) headings[c] = sheet->columns[c].name;
  bool ok = headings;
  for (size_t i = 0; ok && i < sheet->row_count; i++)
    ok = podium_tally_check_row(tally, headings, sheet->rows[i].cells, sheet->column_count, call->error);
  free(headings);
  return ok;
}

bool job_check_rows(Call *call) {
  const Request *request = &call->request;
  if (!check_job(call, &request->sheets) || !check_has_sheet(call)) return false;
  podium_rules *rules = compile(request->rules.bytes, request->rules.size, call->error);
  podium_tally *tally = begin_tally(call, rules);
  podium_preview *sheet =
      tally ? podium_tally_preview(tally, input_of(call, request->sheets.items), SIZE_MAX, call->error)
            : NULL;
  bool ok = sheet && check_each_row(call, tally, sheet);
  podium_preview_free(sheet);
  end_tally(call, tally);
  podium_rules_free(rules);
  return ok;
}

/* Only the first sheet is looked at, so the rules say that it is one of several. */
static podium_rules *compile_for_several(Call *call) {
  static const char EACH_FILE[] = "\njudge judge = sheet()\n";
  size_t size = call->request.rules.size;
  char *text = malloc(size + sizeof EACH_FILE);
  if (text && size > 0) memcpy(text, call->request.rules.bytes, size);
  if (text) memcpy(text + size, EACH_FILE, sizeof EACH_FILE);
  podium_rules *rules = text ? compile(text, size + sizeof EACH_FILE - 1, NULL) : NULL;
  free(text);
  return rules ? rules : compile_or_none(call);
}

podium_proposal *job_propose(Call *call) {
  const Request *request = &call->request;
  if (!check_job(call, &request->sheets) || !check_has_sheet(call)) return NULL;
  podium_rules *rules = request->sheets.count > 1 ? compile_for_several(call) : compile_or_none(call);
  podium_tally *tally = begin_tally(call, rules);
  podium_proposal *proposal = tally ? podium_tally_propose(tally, input_of(call, request->sheets.items),
                                                           request->kind.bytes, call->error)
                                    : NULL;
  end_tally(call, tally);
  podium_rules_free(rules);
  return proposal;
}
