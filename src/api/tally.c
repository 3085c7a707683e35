#include "api/objects.h"
#include "base/platform/threads.h"
#include "base/text/display.h"
#include "doubts/doubts.h"

#include <stdlib.h>

struct podium_tally {
  podium_standings *result; /* NULL once it has failed or finished. */
  podium_table_fn *open_table;
  void *table_context;
  bool is_strict, has_begun;
  bool lists_all;
  Arena row; /* For the cells of podium_tally_add_row. */
};

static bool open_table(void *context, const Lookup *lookup, Source *source, const char **name) {
  podium_tally *tally = context;
  Tally *inner = &tally->result->tally;
  if (!tally->open_table)
    return span_fail(&inner->diagnostics, lookup->span,
                     "this needs a file, and the program offers no way to open one");
  const char *wanted = arena_string(&inner->arena, lookup->name.bytes, lookup->name.size);
  podium_input *input = NULL;
  if (wanted && !tally->open_table(tally->table_context, wanted, lookup->file, &input)) {
    podium_input_free(input);
    return span_fail(&inner->diagnostics, lookup->span,
                     "the program does not offer the file %s; name one that it does",
                     quoted(text_of(lookup->file)).text);
  }
  if (!input || !arena_own(&inner->arena, input)) return false;
  *source = input->source;
  *name = input->name;
  return true;
}

podium_tally *podium_tally_new(const podium_rules *rules, podium_error *error) {
  if (!rules->rules.is_compiled || rules->has_failed) {
    (void)error_refuse(error, "the rules have not been compiled; call podium_rules_compile first");
    return NULL;
  }
  podium_tally *tally = memory_zeroed(1, sizeof *tally);
  podium_standings *result = tally ? memory_array(1, sizeof *result) : NULL;
  if (!result) {
    free(tally);
    (void)error_no_memory(error);
    return NULL;
  }
  TallyOptions options = {.threads = threads_available(),
                          .prune = ranking_prune,
                          .open_table = open_table,
                          .table_context = tally};
  *result = (podium_standings){.tally = {.rules = &rules->rules, .options = options},
                               .grid_lock = PTHREAD_MUTEX_INITIALIZER};
  tally->result = result;
  return tally;
}

void podium_tally_free(podium_tally *tally) {
  if (!tally) return;
  podium_standings_free(tally->result);
  arena_free(&tally->row);
  free(tally);
}

static bool check_alive(const podium_tally *tally, podium_error *error) {
  return tally->result || error_refuse(error, "this tally has failed or finished; make a new one");
}

static bool fail(podium_tally *tally, podium_error *error) {
  tally_collect_diagnostics(&tally->result->tally);
  (void)error_from(error, &tally->result->tally.diagnostics);
  podium_standings_free(tally->result);
  tally->result = NULL;
  return false;
}

/* `top` must hide neither the entry nor its neighbours. */
static bool add_explained(podium_tally *tally, Text name, podium_error *error) {
  Tally *inner = &tally->result->tally;
  if (!check_entry_name(name, error)) return false;
  EntryQuery *queries =
      arena_push(&inner->arena, &inner->named.queries, &inner->named.query_count, sizeof *queries);
  inner->options.prune = NULL;
  tally->lists_all = true;
  return (queries && entry_query_init(queries, &inner->arena, inner->rules, name)) || fail(tally, error);
}

/* It is a ceiling, so `--threads $(nproc)` must work on a machine with more cores than we use. */
static bool set_threads(TallyOptions *options, const char *value, podium_error *error) {
  bool ok = option_count("threads", value, INT32_MAX, &options->threads, error);
  options->threads = size_min(options->threads, MOST_THREADS);
  return ok;
}

bool podium_tally_set(podium_tally *tally, const char *option, const char *value, podium_error *error) {
  if (!check_alive(tally, error)) return false;
  if (tally->has_begun) return error_refuse(error, "options must be set before the first row is read");
  Tally *inner = &tally->result->tally;
  TallyOptions *options = &inner->options;
  bool is_known = false;
  if (!sheet_option_set(&options->sheet, &inner->arena, &inner->diagnostics, option, value, &is_known))
    return fail(tally, error);
  if (is_known) return true;
  if (strcmp(option, "threads") == 0) return set_threads(options, value, error);
  if (strcmp(option, "strict") == 0) return option_switch(option, value, &tally->is_strict, error);
  if (strcmp(option, "audit") == 0)
    return option_switch(option, value, &options->audits, error) &&
           option_switch(option, value, &options->keeps_rows, error);
  if (strcmp(option, "fingerprints") == 0)
    return option_switch(option, value, &options->takes_fingerprints, error);
  if (strcmp(option, "report") == 0) return option_switch(option, value, &inner->all.wants_all, error);
  if (strcmp(option, "explain") == 0) return add_explained(tally, text_of(value), error);
  return option_unknown(option, error);
}

void podium_tally_on_table(podium_tally *tally, podium_table_fn *open, void *context) {
  tally->open_table = open;
  tally->table_context = context;
}

void podium_tally_on_progress(podium_tally *tally, podium_progress_fn *progress, void *context) {
  if (!tally->result) return;
  tally->result->tally.options.progress = progress;
  tally->result->tally.options.progress_context = context;
}

bool podium_tally_read(podium_tally *tally, podium_input *input, podium_error *error) {
  tally->has_begun = true;
  bool ok = check_alive(tally, error) &&
            ((input && tally_read(&tally->result->tally, input->source, input->name)) || fail(tally, error));
  podium_input_free(input);
  return ok;
}

bool podium_tally_add_row(podium_tally *tally, const char *const *cells, size_t count, podium_error *error) {
  if (!check_alive(tally, error)) return false;
  tally->has_begun = true;
  Tally *inner = &tally->result->tally;
  arena_reset(&tally->row);
  Cell *copies = arena_array(&tally->row, count, sizeof *copies);
  size_t total = 0;
  for (size_t i = 0; copies && i < count; i++) {
    Text text = text_of(cells[i] ? cells[i] : "");
    total += text.size;
    bool is_valid = text_valid_prefix(text) == text.size;
    if (!is_valid || total > ROW_BYTES_LIMIT || count > COLUMNS_LIMIT) {
      diagnostics_fail(&inner->diagnostics, PODIUM_BAD_DATA,
                       (Location){"<rows>", .line = inner->batcher ? inner->added.line + 1 : 1}, "%s",
                       is_valid ? "this row is past the limit of 16 MiB and 16,384 columns"
                                : "this row is not UTF-8; convert it first");
      return fail(tally, error);
    }
    copies[i] = cell_new(&tally->row, text_trim(text), CELL_TYPED);
  }
  return (!tally->row.failed && tally_add_row(inner, copies, count)) || fail(tally, error);
}

/* A reader warns of each kind once for each input. */
static void say_each_once(Diagnostics *diagnostics) {
  for (size_t i = 0; i < diagnostics->warning_count; i++)
    diagnostics_say_once(diagnostics, diagnostics->warnings[i].code);
}

static void drop_allowed_warnings(const Rules *rules, Diagnostics *diagnostics) {
  for (Doubt doubt = 0; doubt < DOUBT_COUNT; doubt++)
    if (rules_allow(rules, doubt)) diagnostics_drop_warnings(diagnostics, doubt_code(doubt));
}

static bool list_warnings(podium_standings *result) {
  Tally *tally = &result->tally;
  Buffer line = {0};
  result->warnings = arena_array(&tally->arena, tally->diagnostics.warning_count, sizeof(char *));
  for (size_t i = 0; result->warnings && i < tally->diagnostics.warning_count; i++) {
    line.size = 0;
    diagnostic_print(&tally->diagnostics.warnings[i], "warning: ", &line);
    (void)diagnostic_list_add(&result->diagnostics, &tally->arena, &tally->diagnostics.warnings[i],
                              PODIUM_WARNING);
    result->warnings[i] = arena_string(&tally->arena, line.bytes, line.size);
  }
  bool ok = !line.failed && !tally->arena.failed;
  buffer_free(&line);
  return ok;
}

podium_standings *podium_tally_finish(podium_tally *tally, podium_error *error) {
  if (!check_alive(tally, error)) return NULL;
  podium_standings *result = tally->result;
  Tally *inner = &result->tally;
  say_each_once(&inner->diagnostics);
  bool ok = tally_finish(inner) &&
            standings_make(&result->standings, inner,
                           tally->lists_all || inner->options.keeps_rows || inner->all.has_rows) &&
            doubts_check(inner, &result->standings) &&
            standings_refuse_ties(&result->standings, tally_log(inner));
  tally_collect_diagnostics(inner);
  drop_allowed_warnings(inner->rules, &inner->diagnostics);
  if (!ok || diagnostics_status(&inner->diagnostics) != PODIUM_OK || !list_warnings(result) ||
      !grid_lay_out(&result->grid, &inner->arena, &result->standings, true, PLACES_IN_FILES)) {
    (void)fail(tally, error);
    return NULL;
  }
  tally->result = NULL;
  if (!tally->is_strict || inner->diagnostics.warning_count == 0) return result;
  (void)error_from_warnings(error, &inner->diagnostics);
  podium_standings_free(result);
  return NULL;
}
