#include "tally/inputs.h"

#include "tally/lookups.h"

static Input *add_input(Tally *tally, const char *name, size_t index) {
  Ground *ground = &tally->ground;
  while (ground->input_count <= index)
    if (!arena_push(&tally->arena, &ground->inputs, &ground->input_count, sizeof(Input *))) return NULL;
  Input model = {.index = (uint32_t)index,
                 .name = arena_string(&tally->arena, name, strlen(name)),
                 .allowed = tally->rules->allowed};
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
  return tally->options.takes_fingerprints || tally->options.keeps_rows || tally->all.wants_all;
}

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
  request->input->lookup = lookup->name;
  return sheet_open(request);
}

bool inputs_make_plan(Tally *tally, Header header) {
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
  bool ok = sheet && tally_prepare_reading(tally, header_of(sheet, input), sheet, &reading) &&
            (sheet_read(sheet, &reading) || tally_note_stop(tally));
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
      !tally_prepare_reading(tally, (Header){names, input_location(input, 1, 0)}, NULL, &reading))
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

bool inputs_finish(Tally *tally) { return finish_added_rows(tally); }
