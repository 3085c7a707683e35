#include "tally/tally.h"

#include "number/read/scan.h"
#include "tally/intake/blank_corner.h"
#include "tally/intake/table_titles.h"

#include "tally/inputs.h"
#include "tally/intake/intake.h"
#include "tally/keys/lookups.h"
#include "tally/partial/outbox.h"
#include "tally/partial/shard_scores.h"

/* A batch's columns should stay in the cache, however many the plan makes. */
enum { BATCH_ROWS = 2048, FEWEST_BATCH_ROWS = 8, BATCH_VALUES = 1 << 17 };

/* Folding visits each row's record once for each aggregate, and the processor remembers only so many pages.
 */
enum { FOLDED_BATCH_ROWS = 512 };

/* ---- Making the plan ---- */

static bool fail_for_criterion(Tally *tally, SheetHeader header, Sheet *sheet) {
  Buffer columns = {0};
  plan_print_columns(&columns, header.names);
  Diagnostic failure =
      diagnostic_new("no-criterion", header.at,
                     "nothing says what to rank by; give rules that have `rank by`\nIts columns are %s.",
                     buffer_string(&columns));
  Text first = header.names->count == 1 ? header.names->names[0] : (Text){0};
  if (take_digits(&first).size > 0 && first.size == 0)
    diagnostic_add_fact(&failure, "option", text_of("layout"));
  bool ok =
      !columns.failed && (!sheet || !tally->options.advise || tally->options.advise(tally, sheet, &failure));
  tally->diagnostics.out_of_memory |= !ok;
  diagnostics_add_failure(&tally->diagnostics, PODIUM_BAD_REQUEST, failure);
  buffer_free(&columns);
  return false;
}

bool tally_keep_as(Tally *tally, const Tally *other) {
  tally->options.takes_fingerprints = other->options.takes_fingerprints;
  tally->options.keeps_rows = other->options.keeps_rows;
  tally->options.gives_details = other->options.gives_details;
  tally->options.gives_feedback = other->options.gives_feedback;
  tally->options.prune = other->options.prune;
  tally->options.is_frame = other->options.is_frame;
  tally->all.wants_all = other->all.wants_all;
  size_t count = tally->named.query_count = other->named.query_count;
  EntryQuery *queries = tally->named.queries = arena_array(&tally->arena, count, sizeof *queries);
  for (size_t i = 0; queries && i < count; i++)
    if (!entry_query_init(&queries[i], &tally->arena, tally->rules, other->named.queries[i].key))
      return false;
  return queries;
}

static bool find_sharing(Tally *tally, bool explains) {
  const TallyOptions *options = &tally->options;
  Sharing *sharing = &tally->sharing;
  if (!sharing_find(sharing, &tally->arena, &tally->plan)) return false;
  if (explains || options->keeps_rows) {
    sharing->obstacle = options->keeps_rows ? "an audit or feedback" : "an explanation";
    sharing->shard_keys = SHARDS_NONE;
  }
  if (options->shard_count > 0 && sharing->obstacle)
    return diagnostics_fail_as(&tally->diagnostics, "other-shard", PODIUM_BAD_REQUEST, (Location){0},
                               "%s needs the rows beside the standings; leave out the option shards",
                               sharing->obstacle);
  if (options->role != ROLE_SHARD) return true;
  tally->context.shard = options->shard;
  tally->context.shard_count = options->shard_count;
  tally->context.shard_key_count = sharing_key_count(sharing, &tally->plan);
  return true;
}

static Gatherer *gatherer_new(const Tally *tally, bool explains) {
  const TallyOptions *options = &tally->options;
  const TallyContext *context = &tally->context;
  if (options->role == ROLE_OF_SCORES) return shard_scores_new(&tally->sharing);
  if (options->role == ROLE_PART && (options->shard_count > 0 || !tally->sharing.merges))
    return outbox_new(context, size_max(options->shard_count, 1),
                      sharing_key_count(&tally->sharing, &tally->plan));
  return tally->plan.mode == MODE_FOLD       ? folding_new(context)
         : tally->plan.mode == MODE_EACH_ROW ? each_row_new(context, options->prune, explains)
                                             : row_gatherer_new(context);
}

bool tally_start(Tally *tally, SheetHeader header, Sheet *sheet) {
  const TallyOptions *options = &tally->options;
  TallyContext *context = &tally->context;
  if (!tally->rules->criteria[0].expr) return fail_for_criterion(tally, header, sheet);
  context->threads = options->threads;
  context->is_portable = options->sheet.portable_scanner;
  context->keeps_last_row = options->sheet.keeps_last_row;
  context->summary_rows = &tally->summary_rows;
  tally->all.wants_all |= options->gives_details || options->gives_feedback;
  bool explains = tally->named.query_count > 0 || tally->all.wants_all;
  context->keeps_originals = options->keeps_rows || (explains && tally->rules->treat_count > 0);
  if (!inputs_make_plan(tally, header)) return false;
  if (options->keeps_rows) tally->plan.mode = MODE_KEEP_ROWS;
  if (!find_sharing(tally, explains)) return false;
  context->audits = options->audits;
  if (options->audits) tally->plan.thins_rows = false;
  if (options->audits && !side_notes_start(&tally->side_notes, &tally->arena, &tally->plan, context->tables))
    return false;
  tally->workers = memory_zeroed(context->threads, sizeof(Worker));
  if (!tally->workers || !log_init(tally_log(tally), context) || !evidence_start(&tally->named, context) ||
      !evidence_start(&tally->all, context) || !row_shares_start(&tally->small_sheet, context->threads))
    return false;
  tally->gatherer = gatherer_new(tally, explains);
  return tally->gatherer;
}

/* ---- Reading ---- */

/* Errors in cells do not stop the work, so what stops it with no failure on record is a lack of memory. The
 * errors found until then must not pass for the whole list. */
bool tally_note_stop(Tally *tally) {
  bool has_failure = tally->diagnostics.failure.message;
  for (size_t thread = 0; thread < tally->context.threads; thread++)
    has_failure |= tally->workers[thread].log.diagnostics.failure.message != NULL;
  tally->diagnostics.out_of_memory |= !has_failure;
  return false;
}

/* Each cell that is kept takes more room than it did in the sheet. */
static bool fits_small_sheet(const Tally *tally, uint64_t last_row) {
  return tally->small_sheet.count > 0 && last_row <= SMALL_SHEET_ROWS &&
         tally->small_sheet_bytes <= 8 * (uint64_t)SMALL_SHEET_BYTES;
}

bool tally_is_small(const Tally *tally) { return fits_small_sheet(tally, tally->rows_read); }

static bool keep_while_small(Tally *tally, size_t thread, const Batch *batch, const Rows *rows) {
  if (tally->small_sheet.count == 0) return true;
  if (!fits_small_sheet(tally, batch->first_row + batch->count - 1)) {
    row_shares_forget(&tally->small_sheet, thread);
    return true;
  }
  Rows spelled;
  if (!rows_spell_out(&tally->workers[thread].scratch, rows, &spelled)) return false;
  tally->small_sheet_bytes += rows_bytes(&spelled);
  return rows->count == 0 || row_shares_add(&tally->small_sheet, thread, &spelled);
}

static bool take_preview(void *context, const Input *input, const Names *header, Preview *preview) {
  Tally *tally = context;
  if (preview_is_large(preview)) row_shares_free(&tally->small_sheet);
  return blank_corner_check(&tally->plan, input, header, preview, &tally->diagnostics) &&
         table_titles_check(tally_log(tally)->context, input, header, preview, &tally->diagnostics) &&
         summary_rows_find(&tally->summary_rows, tally_log(tally), input, header, preview) &&
         (!tally->options.audits ||
          side_notes_take_preview(&tally->side_notes, &tally->arena, &tally->plan, input, header, preview));
}

static bool worker_ok(const Worker *worker) {
  return log_ok(&worker->log) && !worker->scratch.failed && !worker->log.diagnostics.failure.message;
}

bool tally_take_rows(Tally *tally, size_t thread, Arena *arena, const Rows *rows) {
  Worker *worker = &tally->workers[thread];
  Frame frame;
  if ((!worker->log.context && !log_init(&worker->log, &tally->context)) ||
      !frame_init(&frame, &worker->log, arena, *rows))
    return false;
  frame.input = context_input(&tally->context, rows->lines[0]);
  return frame_key_rows(&frame, &(KeyRows){0}) && (!tally->plan.roster_match || roster_check_rows(&frame)) &&
         tally->gatherer->take(tally->gatherer, thread, &frame) && !arena->failed && worker_ok(worker);
}

bool tally_take_batch(void *context, size_t thread, Batch *batch) {
  Tally *tally = context;
  Worker *worker = &tally->workers[thread];
  Frame unsifted;
  Frame frame;
  if (!worker->log.context && !log_init(&worker->log, &tally->context)) return false;
  if (tally_sends_rows(tally) && tally->options.shard_count == 0) {
    summary_rows_drop_last(&worker->log, batch);
    return outbox_take_batch(tally->gatherer, thread, batch) && worker_ok(worker);
  }
  arena_reset(&worker->scratch);
  bool ok = intake_batch(&worker->log, &worker->scratch, batch, &unsifted, &frame) &&
            keep_while_small(tally, thread, batch, &unsifted.rows) &&
            (!tally->options.audits || side_notes_take_keys(&tally->side_notes, &unsifted)) &&
            evidence_take(&tally->named, thread, &unsifted, frame.rows.count) &&
            evidence_take(&tally->all, thread, &unsifted, frame.rows.count) &&
            (frame.rows.count == 0 || tally->gatherer->take(tally->gatherer, thread, &frame));
  return ok && worker_ok(worker);
}

/* The columns of which a reader that has numbers need not spell them. Rows that are kept are parsed alike,
 * whichever input they came from. */
static const bool *find_parsed(Tally *tally) {
  const Plan *plan = &tally->plan;
  const PlanSheet *sheet = &plan->sheets[0];
  if (tally->context.keeps_originals || tally->named.shares.count > 0 || tally->all.shares.count > 0 ||
      tally_sends_rows(tally))
    return NULL;
  bool *parsed = arena_array(&tally->arena, sheet->column_count, sizeof *parsed);
  for (size_t c = 0; parsed && c < sheet->column_count; c++)
    parsed[c] =
        sheet->columns[c].needs_no_text && (plan->mode != MODE_KEEP_ROWS || sheet->columns[c].parsed_by);
  return parsed;
}

size_t tally_batch_rows(const Tally *tally) {
  const Plan *plan = &tally->plan;
  size_t values = 1;
  for (size_t id = 0; id < plan->node_count; id++) values += size_max(plan->nodes[id]->inputs.count / 2, 1);
  values *= size_max(plan->stacked_count, 1);
  return size_min(size_max(BATCH_VALUES / values, FEWEST_BATCH_ROWS),
                  plan->mode == MODE_FOLD ? FOLDED_BATCH_ROWS : BATCH_ROWS);
}

bool tally_prepare_reading(Tally *tally, SheetHeader header, Sheet *sheet, SheetReading *reading) {
  if (!tally->gatherer && !tally_start(tally, header, sheet)) return false;
  const Plan *plan = &tally->plan;
  size_t *positions = arena_array(&tally->arena, plan->sheets[0].column_count, sizeof *positions);
  *reading = (SheetReading){positions,
                            plan->sheets[0].column_count,
                            tally_batch_rows(tally),
                            tally->context.threads,
                            tally_take_batch,
                            tally,
                            &tally->rows_read,
                            take_preview,
                            find_parsed(tally)};
  return !tally->arena.failed && plan_find_columns(plan, header, positions, &tally->diagnostics);
}

/* ---- The end ---- */

static bool fail_on_empty(Tally *tally) {
  Location at = input_location(tally->context.inputs[tally->context.input_count - 1], 0, 0);
  if (tally->rows_read == 0)
    return diagnostics_fail_as(&tally->diagnostics, "nothing-to-rank", PODIUM_BAD_DATA, at,
                               "there are no rows of scores, so there is nothing to rank");
  return diagnostics_fail_as(
      &tally->diagnostics, "nothing-to-rank", PODIUM_BAD_DATA, at, "no row is left to rank; %s",
      tally->plan.where ? "none passes `where`" : "each has a blank entry, or is a totals row");
}

static bool finish_evidence(Tally *tally) {
  return evidence_finish(&tally->named, &tally->arena, &tally->scores.entries) &&
         evidence_finish(&tally->all, &tally->arena, &tally->scores.entries) &&
         (tally->all.has_rows || !tally->options.keeps_rows ||
          evidence_borrow(&tally->all, &tally->arena, &tally->frame));
}

bool tally_gather(Tally *tally) {
  WarningLog *log = tally_log(tally);
  for (size_t thread = 0; thread < tally->context.threads; thread++) {
    arena_free(&tally->workers[thread].scratch);
    /* What is reported at the end may depend on whether there have been errors, on whichever thread. */
    if (thread > 0) diagnostics_merge(&log->diagnostics, &tally->workers[thread].log.diagnostics);
  }
  if (!tally->gatherer->finish(tally->gatherer, log, &tally->arena, &tally->frame, &tally->scores))
    return tally_note_stop(tally);
  tally->gatherer->destroy(tally->gatherer);
  tally->gatherer = NULL;
  for (size_t thread = 1; thread < tally->context.threads; thread++)
    if (tally->workers[thread].log.context) log_merge(log, &tally->workers[thread].log);
  return true;
}

bool tally_finish(Tally *tally) {
  if (!tally->gatherer)
    return diagnostics_fail_as(&tally->diagnostics, "nothing-to-rank", PODIUM_BAD_DATA, (Location){0},
                               "no input has rows of scores, so there is nothing to rank");
  if (!inputs_finish(tally) || !tally_gather(tally)) return false;
  const WarningLog *log = tally_log(tally);
  if (!log_ok(log) || diagnostics_status(&log->diagnostics) != PODIUM_OK ||
      diagnostics_status(&tally->diagnostics) != PODIUM_OK)
    return false;
  const Entries *entries = &tally->scores.entries;
  if (entries->count == 0 && (tally->plan.contest_key_count == 0 || entries->contest_count == 0))
    return fail_on_empty(tally);
  return finish_evidence(tally);
}

void tally_collect_diagnostics(Tally *tally) {
  for (size_t thread = 0; tally->workers && thread < tally->context.threads; thread++) {
    Worker *worker = &tally->workers[thread];
    tally->diagnostics.out_of_memory |= !log_ok(&worker->log) || worker->scratch.failed;
    diagnostics_merge(&tally->diagnostics, &worker->log.diagnostics);
  }
  tally->diagnostics.out_of_memory |= tally->arena.failed;
}

void tally_free(Tally *tally) {
  batcher_free(tally->batcher);
  if (tally->gatherer) tally->gatherer->destroy(tally->gatherer);
  for (size_t thread = 0; tally->workers && thread < tally->context.threads; thread++) {
    log_free(&tally->workers[thread].log);
    arena_free(&tally->workers[thread].scratch);
  }
  memory_free(tally->workers);
  row_shares_free(&tally->small_sheet);
  summary_rows_free(&tally->summary_rows);
  evidence_free(&tally->named);
  evidence_free(&tally->all);
  for (size_t i = 0; tally->context.tables && i < tally->rules->lookup_count; i++)
    hash_table_free(&tally->context.tables[i].index);
  plan_free(&tally->plan);
  diagnostics_free(&tally->diagnostics);
  arena_free(&tally->arena);
}
