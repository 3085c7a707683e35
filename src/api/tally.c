#include "api/objects.h"
#include "base/platform/threads.h"
#include "base/text/display.h"
#include "doubts/doubts.h"
#include "since/since.h"

enum { LARGEST_LIMIT = 100000000 };

static bool open_table(Tally *inner, const Lookup *lookup, Source *source, const char **name) {
  const podium_tally *tally = inner->options.table_context;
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
  if (!input || !input_hand_over(input, &inner->arena)) return false;
  *source = input->source;
  *name = input->name;
  return true;
}

podium_standings *standings_new(Tally tally) {
  podium_standings *result = memory_array(1, sizeof *result);
  if (result) *result = (podium_standings){.tally = tally, .grid_lock = PTHREAD_MUTEX_INITIALIZER};
  return result;
}

podium_tally *podium_tally_new(const podium_rules *rules, podium_error *error) {
  if (!rules->rules.is_compiled || rules->has_failed) {
    (void)error_refuse(error, "the rules have not been compiled; call podium_rules_compile first");
    return NULL;
  }
  podium_tally *tally = memory_zeroed(1, sizeof *tally);
  TallyOptions options = {.threads = threads_available(),
                          .prune = ranking_prune,
                          .open_table = open_table,
                          .table_context = tally,
                          .advise = advise_rules};
  podium_standings *result =
      tally ? standings_new((Tally){.rules = &rules->rules, .options = options}) : NULL;
  if (!result) {
    memory_free(tally);
    (void)error_no_memory(error);
    return NULL;
  }
  tally->result = result;
  return tally;
}

void podium_tally_free(podium_tally *tally) {
  if (!tally) return;
  podium_standings_free(tally->result);
  arena_free(&tally->row);
  array_free(&tally->merged);
  arena_free(&tally->merged_bytes);
  memory_free(tally);
}

bool check_alive(const podium_tally *tally, podium_error *error) {
  return (tally->result && !tally->is_spoiled) ||
         error_refuse(error, "this tally has failed or finished; make a new one");
}

bool check_not_begun(const podium_tally *tally, const char *what, podium_error *error) {
  return check_alive(tally, error) &&
         (!tally->has_begun || error_refuse(error, "%s before the first row is read", what));
}

static bool give_up(podium_tally *tally) {
  podium_standings_free(tally->result);
  tally->result = NULL;
  return false;
}

static bool fail(podium_tally *tally, podium_error *error) {
  tally_collect_diagnostics(&tally->result->tally);
  (void)error_from(error, &tally->result->tally.diagnostics);
  return give_up(tally);
}

void podium_tally_cancel(podium_tally *tally) { tally->budget.is_cancelled = true; }

void tally_enter(podium_tally *tally) {
  if (!tally->has_begun) budget_restart(&tally->budget);
  tally->outer_budget = budget_switch(&tally->budget);
}

static Diagnostic describe_stop(const Budget *budget) {
  if (budget->is_cancelled) return diagnostic_new("cancelled", (Location){0}, "the tally was cancelled");
  if (budget->is_out_of_time)
    return diagnostic_new("time-limit", (Location){0},
                          "the tally is past its limit of %zu ms; use a smaller sheet, or simpler rules",
                          budget->most_milliseconds);
  return diagnostic_new("memory-limit", (Location){0},
                        "the tally is past its limit of %zu MiB; use a smaller sheet, or simpler rules",
                        budget->most_mebibytes);
}

/* Whatever came of work that was stopped is not to be trusted, its errors included. */
bool tally_leave(podium_tally *tally, Tally *inner, bool ok, podium_error *error) {
  (void)budget_switch(tally->outer_budget);
  if (budget_has_stopped(&tally->budget))
    return error_with(error, PODIUM_SYSTEM_ERROR, describe_stop(&tally->budget));
  if (ok) return true;
  tally_collect_diagnostics(inner);
  return error_from(error, &inner->diagnostics);
}

Tally tally_for_a_look(const podium_tally *tally) {
  const Tally *inner = &tally->result->tally;
  return (Tally){.rules = inner->rules,
                 .options = {.sheet = inner->options.sheet,
                             .threads = 1,
                             .open_table = inner->options.open_table,
                             .table_context = inner->options.table_context}};
}

static void keep_every_entry(podium_tally *tally) {
  tally->result->tally.options.prune = NULL;
  tally->result->has_every_entry = true;
}

/* `top` must hide neither the entry nor its neighbours. */
static bool add_explained(podium_tally *tally, Text name, podium_error *error) {
  Tally *inner = &tally->result->tally;
  if (!check_entry_name(name, error)) return false;
  EntryQuery *queries =
      arena_push(&inner->arena, &inner->named.queries, &inner->named.query_count, sizeof *queries);
  keep_every_entry(tally);
  inner->all.wants_all |= inner->rules->display != NULL; /* The name may be one that no row has. */
  return (queries && entry_query_init(queries, &inner->arena, inner->rules, name)) || fail(tally, error);
}

/* It is a ceiling, so `--threads $(nproc)` must work on a machine with more cores than we use. */
static bool set_threads(TallyOptions *options, const char *value, podium_error *error) {
  bool ok = option_count("threads", value, INT32_MAX, &options->threads, error);
  options->threads = size_min(options->threads, MOST_THREADS);
  return ok;
}

static bool set_part(TallyOptions *options, const char *value, podium_error *error) {
  if (!option_count("part", value, MOST_PARTS, &options->part, error)) return false;
  options->role = ROLE_PART;
  return true;
}

static bool set_what_is_kept(podium_tally *tally, const char *option, const char *value,
                             podium_error *error) {
  TallyOptions *options = &tally->result->tally.options;
  bool is_on = false;
  if (!option_switch(option, value, &is_on, error)) return false;
  if (strcmp(option, "audit") == 0)
    options->audits = is_on;
  else if (is_on)
    keep_every_entry(tally);
  if (strcmp(option, "feedback") == 0) options->gives_feedback = is_on;
  options->keeps_rows = options->audits || options->gives_feedback;
  return true;
}

bool podium_tally_set(podium_tally *tally, const char *option, const char *value, podium_error *error) {
  if (!check_not_begun(tally, "options must be set", error)) return false;
  Tally *inner = &tally->result->tally;
  TallyOptions *options = &inner->options;
  bool is_known = false;
  if (!sheet_option_set(&options->sheet, &inner->arena, &inner->diagnostics, option, value, &is_known))
    return fail(tally, error);
  if (is_known) return true;
  if (strcmp(option, "threads") == 0) return set_threads(options, value, error);
  if (strcmp(option, "time-limit") == 0)
    return option_count(option, value, LARGEST_LIMIT, &tally->budget.most_milliseconds, error);
  if (strcmp(option, "memory-limit") == 0)
    return option_count(option, value, LARGEST_LIMIT, &tally->budget.most_mebibytes, error);
  if (strcmp(option, "part") == 0) return set_part(options, value, error);
  if (strcmp(option, "shards") == 0)
    return option_count(option, value, MOST_SHARDS, &options->shard_count, error);
  if (strcmp(option, "frame") == 0) return option_switch(option, value, &options->is_frame, error);
  if (strcmp(option, "strict") == 0) return option_switch(option, value, &tally->is_strict, error);
  if (strcmp(option, "audit") == 0 || strcmp(option, "feedback") == 0 || strcmp(option, "every-entry") == 0)
    return set_what_is_kept(tally, option, value, error);
  if (strcmp(option, "fingerprints") == 0)
    return option_switch(option, value, &options->takes_fingerprints, error);
  if (strcmp(option, "report") == 0) return option_switch(option, value, &options->gives_details, error);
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

/* A tally that is one of several must know its place among them. */
static bool check_may_read(const podium_tally *tally, podium_error *error) {
  if (!check_alive(tally, error)) return false;
  const TallyOptions *options = &tally->result->tally.options;
  return (options->part == 0 && options->shard_count == 0 && tally->merged.count == 0) ||
         check_part(tally, true, error);
}

bool podium_tally_read(podium_tally *tally, podium_input *input, podium_error *error) {
  bool ok = check_may_read(tally, error);
  if (ok) {
    Tally *inner = &tally->result->tally;
    tally_enter(tally);
    tally->has_begun = tally->has_read = true;
    ok = tally_leave(tally, inner, input && tally_read(inner, input->source, input->name), error) ||
         give_up(tally);
  }
  podium_input_free(input);
  return ok;
}

bool tally_add_texts(Tally *inner, Arena *scratch, const char *const *cells, size_t count) {
  arena_reset(scratch);
  Cell *copies = arena_array(scratch, count, sizeof *copies);
  size_t total = 0;
  for (size_t i = 0; copies && i < count; i++) {
    Text text = text_of(cells[i] ? cells[i] : "");
    total += text.size;
    bool is_valid = text_valid_prefix(text) == text.size;
    if (!is_valid || total > ROW_BYTES_LIMIT || count > COLUMNS_LIMIT)
      return diagnostics_fail_as(&inner->diagnostics, is_valid ? "row-too-large" : "wrong-encoding",
                                 PODIUM_BAD_DATA,
                                 (Location){"<rows>", .line = inner->batcher ? inner->added.line + 1 : 1},
                                 is_valid ? "this row is past the limit of 16 MiB and 16,384 columns"
                                          : "this row is not UTF-8; convert it first");
    copies[i] = cell_new(scratch, text_trim(text), CELL_TYPED);
  }
  return !scratch->failed && tally_add_row(inner, copies, count);
}

bool podium_tally_add_row(podium_tally *tally, const char *const *cells, size_t count, podium_error *error) {
  if (!check_may_read(tally, error)) return false;
  Tally *inner = &tally->result->tally;
  tally_enter(tally);
  tally->has_begun = tally->has_read = true;
  return tally_leave(tally, inner, tally_add_texts(inner, &tally->row, cells, count), error) ||
         give_up(tally);
}

bool podium_tally_since(podium_tally *tally, podium_input *input, podium_error *error) {
  if (!check_not_begun(tally, "earlier standings must be given", error)) {
    podium_input_free(input);
    return false;
  }
  Tally *inner = &tally->result->tally;
  /* The entries that `top` leaves out may be the only ones that the earlier standings have. */
  inner->options.prune = NULL;
  tally->since = input;
  return (input && input_hand_over(input, &inner->arena)) || fail(tally, error);
}

/* A reader warns of each kind once for each input. */
static void say_each_once(Diagnostics *diagnostics) {
  for (size_t i = 0; i < diagnostics->warning_count; i++)
    diagnostics_say_once(diagnostics, diagnostics->warnings[i].code);
}

void drop_allowed_warnings(const Rules *rules, Diagnostics *diagnostics) {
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

static bool make_standings(podium_standings *result, bool lists_all, const podium_input *since) {
  Tally *inner = &result->tally;
  say_each_once(&inner->diagnostics);
  bool ok = tally_finish(inner) &&
            standings_make(&result->standings, inner,
                           lists_all || inner->options.keeps_rows || inner->all.has_rows) &&
            doubts_check(inner, &result->standings) &&
            standings_refuse_ties(&result->standings, tally_log(inner));
  tally_collect_diagnostics(inner);
  drop_allowed_warnings(inner->rules, &inner->diagnostics);
  return ok && diagnostics_status(&inner->diagnostics) == PODIUM_OK &&
         (!since || since_compare(&result->standings, inner, since->source, since->name)) &&
         list_warnings(result) &&
         grid_lay_out(&result->grid, &inner->arena, &result->standings, true, PLACES_IN_FILES);
}

podium_standings *standings_conclude(podium_tally *tally, podium_standings *result, bool ok,
                                     const podium_input *since, podium_error *error) {
  Tally *inner = &result->tally;
  if (tally_leave(tally, inner, ok && make_standings(result, result->has_every_entry, since), error) &&
      (!tally->is_strict || inner->diagnostics.warning_count == 0 ||
       error_from_warnings(error, &inner->diagnostics)))
    return result;
  podium_standings_free(result);
  return NULL;
}

podium_standings *podium_tally_finish(podium_tally *tally, podium_error *error) {
  if (!check_alive(tally, error)) return NULL;
  podium_standings *result = tally->result;
  if (tally->merged.count > 0 || tally_sends_rows(&result->tally)) {
    result = standings_of_parts(tally, tally->since, error);
    (void)give_up(tally);
    return result;
  }
  tally->result = NULL;
  tally_enter(tally);
  return standings_conclude(tally, result, true, tally->since, error);
}
