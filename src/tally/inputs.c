#include "tally/inputs.h"

#include "read/options_in_rules.h"
#include "read/series.h"
#include "tally/faults/merged_sums.h"
#include "tally/keys/lookups.h"
#include "tally/late_keys.h"

static bool add_input(Tally *tally, Input *input) {
  TallyContext *context = &tally->context;
  while (context->input_count <= input->index)
    if (!arena_push(&tally->arena, &context->inputs, &context->input_count, sizeof(Input *))) return false;
  context->inputs[input->index] = input;
  return true;
}

static Input next_main_input(const Tally *tally) {
  return (Input){.index = (uint32_t)size_max(tally->context.input_count, tally->rules->lookup_count),
                 .allowed = tally->rules->allowed};
}

/* What the program has set overrules the rules' `read`. */
static bool settle_options(Tally *tally) {
  return tally->gatherer ||
         sheet_options_take_rules(&tally->options.sheet, &tally->arena, &tally->diagnostics, tally->rules, 0);
}

Input *inputs_add_main(Tally *tally) {
  Input model = next_main_input(tally);
  Input *input = arena_copy(&tally->arena, &model, 1, sizeof model);
  return input && settle_options(tally) && add_input(tally, input) ? input : NULL;
}

static SheetHeader header_of(const Sheet *sheet) {
  return (SheetHeader){sheet_header(sheet), input_location(sheet_input(sheet), sheet_header_line(sheet), 0)};
}

static bool takes_fingerprints(const Tally *tally) {
  return tally->options.takes_fingerprints || tally->options.keeps_rows || tally->options.gives_details;
}

/* ---- Lookups ---- */

typedef struct {
  SheetOptions options;
  Series *series;
  Sheet *sheet;
} LookupFile;

static bool open_lookup(Tally *tally, size_t index, LookupFile *file) {
  const Rules *rules = tally->rules;
  Input model = {.index = (uint32_t)index, .lookup = rules->lookups[index].name, .allowed = rules->allowed};
  SheetRequest request = {.input = &model,
                          .arena = &tally->arena,
                          .diagnostics = &tally->diagnostics,
                          .options = &file->options,
                          .wanted = &rules->wanted[index + 1].names,
                          .expected = &rules->wanted[index + 1].names,
                          .fingerprint = takes_fingerprints(tally)};
  Source source;
  if (!sheet_options_take_rules(&file->options, &tally->arena, &tally->diagnostics, rules, index + 1) ||
      !tally->options.open_table(tally, &rules->lookups[index], &source, &model.name))
    return false;
  file->series = series_new(source, model.name);
  if (!file->series || !series_next(file->series, &request, &file->sheet)) return false;
  if (file->sheet && !series_has_more(file->series)) return add_input(tally, sheet_input(file->sheet));
  return diagnostics_fail(&tally->diagnostics, PODIUM_BAD_DATA, input_location(&model, 0, 0), "%s",
                          file->sheet
                              ? "this holds several files, but a lookup is read from one; name that one"
                              : "this input is empty; it needs a header and a row for each key");
}

bool inputs_make_plan(Tally *tally, SheetHeader header) {
  size_t count = tally->rules->lookup_count;
  SheetHeader *headers = arena_array(&tally->arena, count + 1, sizeof *headers);
  LookupFile *files = arena_zeroed(&tally->arena, count, sizeof *files);
  tally->context.tables = arena_zeroed(&tally->arena, count, sizeof(LookupTable));
  if (tally->arena.failed) return false;
  headers[0] = header;
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    ok = open_lookup(tally, i, &files[i]);
    if (ok) headers[i + 1] = header_of(files[i].sheet);
  }
  tally->context.plan = &tally->plan;
  ok = ok &&
       plan_make(&tally->plan, tally->rules, headers, tally->options.gives_feedback, &tally->diagnostics);
  for (size_t i = 0; i < count; i++) {
    ok = ok && lookup_load(&tally->context, i, files[i].sheet, &tally->arena, &tally->diagnostics) &&
         late_keys_check(&tally->context, i + 1, &tally->diagnostics);
    sheet_close(files[i].sheet);
    series_free(files[i].series);
  }
  return ok;
}

/* ---- The main sheet ---- */

bool inputs_flush(Tally *tally) { return !tally->batcher || batcher_finish(tally->batcher, false); }

static bool finish_added_rows(Tally *tally) {
  bool ok = inputs_flush(tally);
  batcher_free(tally->batcher);
  tally->batcher = NULL;
  return ok;
}

static bool open_next_sheet(Tally *tally, Series *series, bool takes_any, Sheet **sheet) {
  const Rules *rules = tally->rules;
  const TallyOptions *options = &tally->options;
  bool has_criterion = rules->criteria[0].expr;
  Input model = next_main_input(tally);
  Arena arena = {0};
  Names expected = rules->wanted[0].names;
  SheetRequest request = {.input = &model,
                          .arena = &tally->arena,
                          .diagnostics = &tally->diagnostics,
                          .options = &options->sheet,
                          .wanted = &rules->wanted[0].names,
                          .expected = has_criterion ? &expected : NULL,
                          .wants_any_sheet = takes_any || !has_criterion,
                          .layout = rules->layout.count == 0   ? LAYOUT_NONE
                                    : rules->layout_has_blocks ? LAYOUT_BLOCKS
                                                               : LAYOUT_LIST,
                          .layout_columns = &rules->layout_columns,
                          .layout_takes_rest = rules->layout_takes_rest,
                          .fingerprint = takes_fingerprints(tally),
                          .threads = options->threads,
                          .progress = options->progress,
                          .progress_context = options->progress_context};
  *sheet = NULL;
  bool ok = (!tally->gatherer || late_keys_expect(&expected, &arena, &tally->plan)) &&
            series_next(series, &request, sheet);
  arena_free(&arena);
  return ok;
}

bool tally_open_sheet(Tally *tally, Series *series, Sheet **sheet) {
  return settle_options(tally) && open_next_sheet(tally, series, true, sheet);
}

bool tally_make_plan(Tally *tally, Series *series) {
  Sheet *sheet = NULL;
  bool ok = settle_options(tally);
  while (ok && !sheet) {
    ok = open_next_sheet(tally, series, false, &sheet) &&
         (sheet || series_has_more(series) ||
          diagnostics_fail_as(&tally->diagnostics, "nothing-to-rank", PODIUM_BAD_DATA, (Location){0},
                              "this input has no header, so there is nothing to plan by"));
  }
  ok = ok && add_input(tally, sheet_input(sheet)) && tally_start(tally, header_of(sheet), sheet);
  sheet_close(sheet);
  return ok;
}

static bool read_sheet(Tally *tally, Sheet *sheet) {
  bool is_first = !tally->gatherer;
  SheetReading reading;
  if (!add_input(tally, sheet_input(sheet)) ||
      !tally_prepare_reading(tally, header_of(sheet), sheet, &reading) ||
      (is_first && !late_keys_check_ranges(&tally->plan, sheet, &tally->diagnostics)))
    return false;
  bool ok = sheet_input(sheet)->sheet ? merged_sums_read(sheet, &reading, &tally->plan, &tally->diagnostics)
                                      : sheet_read(sheet, &reading);
  return ok || tally_note_stop(tally);
}

bool tally_read(Tally *tally, Source source, const char *name) {
  Series *series = finish_added_rows(tally) && settle_options(tally) ? series_new(source, name) : NULL;
  if (!series) return false;
  bool ok = true;
  do {
    Sheet *sheet = NULL;
    ok = open_next_sheet(tally, series, false, &sheet) && (!sheet || read_sheet(tally, sheet));
    sheet_close(sheet);
  } while (ok && series_has_more(series));
  series_free(series);
  return ok;
}

static bool start_added_rows(Tally *tally, const Cell *cells, size_t count) {
  Input *input = inputs_add_main(tally);
  if (!input) return false;
  input->name = "<rows>";
  Text *texts = arena_array(&tally->arena, count, sizeof *texts);
  Names *names = arena_array(&tally->arena, 1, sizeof *names);
  for (size_t i = 0; texts && i < count; i++) texts[i] = cell_text(cells[i]);
  SheetReading reading;
  if (tally->arena.failed || !names_init(names, &tally->arena, texts, count) ||
      !tally_prepare_reading(tally, (SheetHeader){names, input_location(input, 1, 0)}, NULL, &reading))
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
  diagnostics_error_as(
      &tally->diagnostics, "extra-cells",
      input_location(tally->context.inputs[tally->context.input_count - 1], record.line, 0),
      "this row has %zu cells, but the header has %zu; give each column a name in the first row",
      record.count, tally->added.count);
  return true;
}

bool inputs_finish(Tally *tally) {
  if (!finish_added_rows(tally)) return false;
  if (late_keys_check(&tally->context, 0, &tally->diagnostics)) return true;
  /* What the rows seemed to lack follows from the missing column. */
  for (size_t thread = 0; thread < tally->context.threads; thread++)
    diagnostics_free(&tally->workers[thread].log.diagnostics);
  tally->diagnostics.out_of_memory |= !tally->diagnostics.failure.message;
  return false;
}
