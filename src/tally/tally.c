#include "tally/tally.h"

#include "tally/intake.h"
#include "tally/lookups.h"

#include <stdlib.h>

/* A batch's columns should stay in the cache, however many the plan makes. */
enum { BATCH_ROWS = 2048, FEWEST_BATCH_ROWS = 8, BATCH_VALUES = 1 << 17 };

static Input *add_input(Tally *tally, const char *name, size_t index) {
  Ground *ground = &tally->ground;
  while (ground->input_count <= index)
    if (!arena_push(&tally->arena, &ground->inputs, &ground->input_count, sizeof(Input *))) return NULL;
  Input model = {.index = (uint32_t)index, .name = arena_string(&tally->arena, name, strlen(name))};
  ground->inputs[index] = arena_copy(&tally->arena, &model, 1, sizeof model);
  return tally->arena.failed ? NULL : ground->inputs[index];
}

static Input *add_main_input(Tally *tally, const char *name) {
  return add_input(tally, name, size_max(tally->ground.input_count, tally->rules->lookup_count));
}

static Header header_of(const Sheet *sheet, const Input *input) {
  return (Header){sheet_header(sheet), input_location(input, sheet_header_line(sheet), 0)};
}

static bool takes_fingerprints(const Tally *tally) {
  return tally->options.keeps_rows || tally->all.wants_all;
}

/* ---- Making the plan ---- */

/* Options say what the main sheet is like, so a lookup's file goes by what is detected. */
static Sheet *open_lookup(Tally *tally, size_t index, SheetRequest *request) {
  static const SheetOptions DETECTED = {0};
  const Lookup *lookup = &tally->rules->lookups[index];
  const char *name = NULL;
  *request = (SheetRequest){.arena = &tally->arena,
                            .diagnostics = &tally->diagnostics,
                            .options = &DETECTED,
                            .wanted = &tally->rules->wanted[index + 1].names,
                            .fingerprint = takes_fingerprints(tally)};
  if (!tally->options.open_table(tally->options.table_context, lookup, &request->source, &name)) return NULL;
  request->input = add_input(tally, name, index);
  if (!request->input) return NULL;
  request->input->is_lookup = true;
  return sheet_open(request);
}

static bool make_plan(Tally *tally, Header header) {
  size_t count = tally->rules->lookup_count;
  Header *headers = arena_array(&tally->arena, count + 1, sizeof *headers);
  Sheet **sheets = arena_zeroed(&tally->arena, count, sizeof(Sheet *));
  SheetRequest *requests = arena_array(&tally->arena, count, sizeof *requests);
  tally->ground.tables = arena_zeroed(&tally->arena, count, sizeof(LookupTable));
  if (tally->arena.failed) return false;
  headers[0] = header;
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    sheets[i] = open_lookup(tally, i, &requests[i]);
    ok = sheets[i];
    if (ok) headers[i + 1] = header_of(sheets[i], requests[i].input);
  }
  tally->ground.plan = &tally->plan;
  ok = ok && plan_make(&tally->plan, tally->rules, headers, &tally->diagnostics);
  for (size_t i = 0; i < count; i++) {
    ok = ok && lookup_load(&tally->ground, i, sheets[i], &tally->arena, &tally->diagnostics);
    sheet_close(sheets[i]);
  }
  return ok;
}

static bool start(Tally *tally, Header header, const Sheet *sheet) {
  const TallyOptions *options = &tally->options;
  Ground *ground = &tally->ground;
  if (!tally->rules->criteria[0].expr) return tally_fail_for_criterion(header, sheet, &tally->diagnostics);
  ground->threads = options->threads;
  ground->is_portable = options->sheet.portable_scanner;
  ground->keeps_last_row = options->keeps_last_row;
  bool explains = tally->named.sought_count > 0 || tally->all.wants_all;
  ground->keeps_originals = options->keeps_rows || (explains && tally->rules->treat_count > 0);
  if (!make_plan(tally, header)) return false;
  if (options->keeps_rows) tally->plan.mode = MODE_KEEP_ROWS;
  tally->workers = memory_zeroed(ground->threads, sizeof(Worker));
  if (!tally->workers || !notes_init(tally_notes(tally), ground) || !evidence_start(&tally->named, ground) ||
      !evidence_start(&tally->all, ground))
    return false;
  tally->gatherer = tally->plan.mode == MODE_FOLD       ? folding_new(ground)
                    : tally->plan.mode == MODE_EACH_ROW ? each_row_new(ground, options->prune, explains)
                                                        : keeping_new(ground);
  return tally->gatherer;
}

/* ---- Reading ---- */

/* Errors in cells do not stop the work, so what stops it with no failure on record is a lack of memory. The
 * errors found until then must not pass for the whole list. */
static bool note_stop(Tally *tally) {
  bool has_failure = tally->diagnostics.failure.message;
  for (size_t thread = 0; thread < tally->ground.threads; thread++)
    has_failure |= tally->workers[thread].notes.diagnostics.failure.message != NULL;
  tally->diagnostics.out_of_memory |= !has_failure;
  return false;
}

static bool take_batch(void *context, size_t thread, Batch *batch) {
  Tally *tally = context;
  Worker *worker = &tally->workers[thread];
  Frame unsifted;
  Frame frame;
  if (!worker->notes.ground && !notes_init(&worker->notes, &tally->ground)) return false;
  arena_reset(&worker->scratch);
  bool ok = intake_batch(&worker->notes, &worker->scratch, batch, &unsifted, &frame) &&
            evidence_take(&tally->named, thread, &unsifted, frame.rows.count) &&
            evidence_take(&tally->all, thread, &unsifted, frame.rows.count) &&
            (frame.rows.count == 0 || tally->gatherer->take(tally->gatherer, thread, &frame));
  return ok && notes_ok(&worker->notes) && !worker->scratch.failed &&
         !worker->notes.diagnostics.failure.message;
}

static bool prepare_reading(Tally *tally, Header header, const Sheet *sheet, SheetReading *reading) {
  if (!tally->gatherer && !start(tally, header, sheet)) return false;
  const Plan *plan = &tally->plan;
  size_t values = 1;
  for (size_t id = 0; id < plan->node_count; id++) values += size_max(plan->nodes[id]->inputs.count / 2, 1);
  size_t *positions = arena_array(&tally->arena, plan->sheets[0].column_count, sizeof *positions);
  *reading = (SheetReading){positions,
                            plan->sheets[0].column_count,
                            size_min(size_max(BATCH_VALUES / values, FEWEST_BATCH_ROWS), BATCH_ROWS),
                            plan->mode == MODE_KEEP_ROWS ? 1 : tally->ground.threads,
                            take_batch,
                            tally,
                            &tally->rows_read};
  return positions && plan_find_columns(plan, header, positions, &tally->diagnostics);
}

static bool finish_added_rows(Tally *tally) {
  bool ok = !tally->batcher || batcher_finish(tally->batcher, false);
  batcher_free(tally->batcher);
  tally->batcher = NULL;
  return ok;
}

bool tally_read(Tally *tally, Source source, const char *name) {
  const Rules *rules = tally->rules;
  const TallyOptions *options = &tally->options;
  Input *input = finish_added_rows(tally) ? add_main_input(tally, name) : NULL;
  SheetRequest request = {source,
                          input,
                          &tally->arena,
                          &tally->diagnostics,
                          &options->sheet,
                          &rules->wanted[0].names,
                          rules->layout.count == 0   ? LAYOUT_NONE
                          : rules->layout_has_blocks ? LAYOUT_BLOCKS
                                                     : LAYOUT_LIST,
                          &rules->layout_columns,
                          rules->layout_takes_rest,
                          takes_fingerprints(tally),
                          options->progress,
                          options->progress_context};
  Sheet *sheet = input ? sheet_open(&request) : NULL;
  SheetReading reading;
  bool ok = sheet && prepare_reading(tally, header_of(sheet, input), sheet, &reading) &&
            (sheet_read(sheet, &reading) || note_stop(tally));
  sheet_close(sheet);
  return ok;
}

static bool start_added_rows(Tally *tally, const Cell *cells, size_t count) {
  Input *input = add_main_input(tally, "<rows>");
  Text *texts = arena_array(&tally->arena, count, sizeof *texts);
  Names *names = arena_array(&tally->arena, 1, sizeof *names);
  for (size_t i = 0; texts && i < count; i++) texts[i] = cell_text(cells[i]);
  SheetReading reading;
  if (tally->arena.failed || !names_init(names, &tally->arena, texts, count) ||
      !prepare_reading(tally, (Header){names, input_location(input, 1, 0)}, NULL, &reading))
    return false;
  input->columns = arena_array(&tally->arena, reading.column_count, sizeof(InputColumn));
  for (size_t c = 0; input->columns && c < reading.column_count; c++)
    input->columns[c] = (InputColumn){(uint32_t)reading.positions[c], .mark = MARK_POINT};
  tally->added = (Record){.count = count, .line = 1};
  tally->batcher = input->columns ? batcher_new(&reading, input) : NULL;
  return tally->batcher;
}

bool tally_add_row(Tally *tally, const Cell *cells, size_t count) {
  if (!tally->batcher) return start_added_rows(tally, cells, count);
  Record record = {.cells = cells, .count = count, .line = ++tally->added.line};
  while (record.count > 0 && cells[record.count - 1].size == 0) record.count--;
  if (record.count <= tally->added.count) return record.count == 0 || batcher_add(tally->batcher, &record);
  diagnostics_error(
      &tally->diagnostics,
      input_location(tally->ground.inputs[tally->ground.input_count - 1], record.line, 0),
      "this row has %zu cells, but the header has %zu; give each column a name in the first row",
      record.count, tally->added.count);
  return true;
}

/* ---- The end ---- */

static bool fail_on_empty(Tally *tally) {
  Location at = input_location(tally->ground.inputs[tally->ground.input_count - 1], 0, 0);
  if (tally->rows_read == 0)
    return diagnostics_fail(&tally->diagnostics, PODIUM_BAD_DATA, at,
                            "there are no rows of scores, so there is nothing to rank");
  return diagnostics_fail(&tally->diagnostics, PODIUM_BAD_DATA, at, "no row is left to rank; %s",
                          tally->plan.where ? "none passes `where`"
                                            : "each has a blank entry, or is a totals row");
}

static bool settle_evidence(Tally *tally) {
  return evidence_settle(&tally->named, &tally->arena, &tally->scores.entries) &&
         evidence_settle(&tally->all, &tally->arena, &tally->scores.entries) &&
         (tally->all.has_rows || !tally->options.keeps_rows ||
          evidence_borrow(&tally->all, &tally->arena, &tally->frame));
}

bool tally_finish(Tally *tally) {
  if (!tally->gatherer)
    return diagnostics_fail(&tally->diagnostics, PODIUM_BAD_DATA, (Location){0},
                            "no sheet has been read, so there is nothing to rank");
  if (!finish_added_rows(tally)) return false;
  Notes *notes = tally_notes(tally);
  for (size_t thread = 0; thread < tally->ground.threads; thread++)
    arena_free(&tally->workers[thread].scratch);
  if (!tally->gatherer->finish(tally->gatherer, notes, &tally->arena, &tally->frame, &tally->scores))
    return note_stop(tally);
  tally->gatherer->destroy(tally->gatherer);
  tally->gatherer = NULL;
  for (size_t thread = 1; thread < tally->ground.threads; thread++)
    if (tally->workers[thread].notes.ground) notes_merge(notes, &tally->workers[thread].notes);
  if (!notes_ok(notes) || diagnostics_status(&notes->diagnostics) != PODIUM_OK ||
      diagnostics_status(&tally->diagnostics) != PODIUM_OK)
    return false;
  const Entries *entries = &tally->scores.entries;
  if (entries->count == 0 && (tally->plan.contest_key_count == 0 || entries->contest_count == 0))
    return fail_on_empty(tally);
  scores_warn(notes, &tally->scores);
  return notes_ok(notes) && settle_evidence(tally);
}

void tally_collect_diagnostics(Tally *tally) {
  for (size_t thread = 0; tally->workers && thread < tally->ground.threads; thread++) {
    Worker *worker = &tally->workers[thread];
    tally->diagnostics.out_of_memory |= !notes_ok(&worker->notes) || worker->scratch.failed;
    diagnostics_merge(&tally->diagnostics, &worker->notes.diagnostics);
  }
  tally->diagnostics.out_of_memory |= tally->arena.failed;
}

void tally_free(Tally *tally) {
  batcher_free(tally->batcher);
  if (tally->gatherer) tally->gatherer->destroy(tally->gatherer);
  for (size_t thread = 0; tally->workers && thread < tally->ground.threads; thread++) {
    notes_free(&tally->workers[thread].notes);
    arena_free(&tally->workers[thread].scratch);
  }
  free(tally->workers);
  evidence_free(&tally->named);
  evidence_free(&tally->all);
  for (size_t i = 0; tally->ground.tables && i < tally->rules->lookup_count; i++)
    table_free(&tally->ground.tables[i].index);
  plan_free(&tally->plan);
  diagnostics_free(&tally->diagnostics);
  arena_free(&tally->arena);
}
