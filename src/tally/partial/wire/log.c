/* A thread's WarningLog, and the marks that all threads leave on the lookups. */
#include "tally/partial/wire/notes.h"

static void save_occurrences(Buffer *out, const Occurrences *occurrences) {
  wire_put(out, occurrences->count);
  for (size_t i = 0; i < occurrences_listed(occurrences); i++) {
    save_line(out, occurrences->lines[i]);
    wire_put_text(out, occurrences->samples[i]);
  }
}

static void load_occurrences(Loader *loader, Arena *arena, Occurrences *occurrences) {
  occurrences->count = wire_take(&loader->wire, ROSTER_ROWS);
  for (size_t i = 0; i < occurrences_listed(occurrences); i++) {
    occurrences->lines[i] = load_line(loader);
    occurrences->samples[i] = load_text(loader, arena);
  }
}

static void save_column(Buffer *out, const ColumnLog *column, size_t sheet) {
  save_occurrences(out, sheet == 0 ? &column->blanks : &column->unmatched);
  wire_put(out, column->has_blank_key);
  wire_put(out, column->has_key);
  wire_put(out, column->forms.has_number);
  for (Form form = 0; form < FORM_COUNT; form++) {
    const Example *example = &column->forms.examples[form];
    if (example->line == 0) continue;
    wire_put(out, form);
    save_line(out, example->line);
    wire_put_text(out, example->cell);
    wire_put_text(out, example->sign);
  }
  wire_put(out, FORM_COUNT);
}

static void load_column(Loader *loader, Arena *arena, ColumnLog *column, size_t sheet) {
  Wire *wire = &loader->wire;
  load_occurrences(loader, arena, sheet == 0 ? &column->blanks : &column->unmatched);
  column->has_blank_key = wire_take_flag(wire);
  column->has_key = wire_take_flag(wire);
  column->forms.has_number = wire_take_flag(wire);
  for (uint64_t form; (form = wire_take(wire, FORM_COUNT)) < FORM_COUNT && wire_is_sound(wire);) {
    Example *example = &column->forms.examples[form];
    example->line = load_line(loader);
    example->cell = load_text(loader, arena);
    example->sign = load_text(loader, arena);
  }
}

static void save_spellings(Buffer *out, const HashTable *spellings) {
  wire_put(out, spellings->count);
  for (size_t id = 0; id < spellings->count; id++) {
    const Spelling *spelling = hash_table_payload(spellings, id);
    wire_put_text(out, cell_text(hash_table_key(spellings, id)));
    save_line(out, spelling->line);
    save_line(out, spelling->first_line);
    wire_put_text(out, spelling->first);
    wire_put(out, spelling->names_entry);
  }
}

static void load_spellings(Loader *loader, WarningLog *log) {
  for (size_t left = wire_take_count(&loader->wire); left > 0; left--) {
    Text variant = load_text(loader, &log->arena);
    Spelling spelling = {.line = load_line(loader)};
    spelling.first_line = load_line(loader);
    spelling.first = load_text(loader, &log->arena);
    spelling.names_entry = wire_take_flag(&loader->wire);
    log_spelling(log, variant, spelling);
  }
}

bool save_log(Buffer *out, const WarningLog *log) {
  const Plan *plan = log->context->plan;
  save_diagnostics(out, log->context, &log->diagnostics);
  for (size_t sheet = 0; sheet < plan->sheet_count; sheet++)
    for (size_t c = 0; c < plan->sheets[sheet].column_count; c++)
      save_column(out, &log->columns[sheet][c], sheet);
  for (size_t id = 0; id < plan->node_count; id++) wire_put(out, log->formats[id]);
  for (size_t kind = 0; kind < OCCURRENCE_KINDS; kind++) save_occurrences(out, &log->occurrences[kind]);
  save_spellings(out, &log->spellings);
  for (size_t sheet = 1; sheet < plan->sheet_count; sheet++)
    if (!save_raw_keys(out, &log->unmatched[sheet - 1], plan->sheets[sheet].key_count)) return false;
  return true;
}

static bool fill_log(Loader *loader, WarningLog *loaded, const WarningLog *log) {
  const Plan *plan = log->context->plan;
  Arena *arena = &loaded->arena;
  for (size_t sheet = 0; sheet < plan->sheet_count; sheet++)
    for (size_t c = 0; c < plan->sheets[sheet].column_count; c++)
      load_column(loader, arena, &loaded->columns[sheet][c], sheet);
  for (size_t id = 0; id < plan->node_count; id++)
    loaded->formats[id] = (PrintFormat)wire_take(&loader->wire, FORMAT_DATE);
  for (size_t kind = 0; kind < OCCURRENCE_KINDS; kind++)
    load_occurrences(loader, arena, &loaded->occurrences[kind]);
  load_spellings(loader, loaded);
  for (size_t sheet = 1; sheet < plan->sheet_count; sheet++) {
    size_t part_count = plan->sheets[sheet].key_count;
    if (log->unmatched[sheet - 1].count > MOST_UNMATCHED_KEYS)
      (void)load_key_rows(loader, arena, part_count);
    else if (!load_raw_keys(loader, arena, &loaded->unmatched[sheet - 1], part_count, &(size_t){0}))
      return false;
  }
  return log_ok(loaded) && wire_is_sound(&loader->wire);
}

bool load_log(Loader *loader, WarningLog *log) {
  WarningLog loaded;
  load_diagnostics(loader, &log->arena, &log->diagnostics);
  bool ok = log_init(&loaded, log->context) && fill_log(loader, &loaded, log);
  if (ok) log_merge(log, &loaded);
  log_free(&loaded);
  return ok && log_ok(log);
}

/* ---- Lookups. Marks are sent as the steps from one that is set to the next, up to a 0. ---- */

static void save_marks(Buffer *out, const atomic_bool *marks, size_t count) {
  for (size_t i = 0, passed = 0; i < count; i++) {
    if (!marks[i]) continue;
    wire_put(out, i + 1 - passed);
    passed = i + 1;
  }
  wire_put(out, 0);
}

/* Moves `*passed` to just past the next that is set. */
static bool load_mark(Loader *loader, size_t count, size_t *passed) {
  size_t step = (size_t)wire_take(&loader->wire, count - *passed);
  *passed += step;
  return step > 0;
}

void save_lookup_marks(Buffer *out, const TallyContext *context) {
  for (size_t sheet = 1; sheet < context->plan->sheet_count; sheet++) {
    const LookupTable *table = &context->tables[sheet - 1];
    save_marks(out, table->matched, table->count);
    save_marks(out, table->noted, table->count * context->plan->sheets[sheet].column_count);
  }
}

/* A cell is reported as a blank or as an error. */
static void take_reported_cell(WarningLog *log, Arena *scratch, size_t sheet, size_t index) {
  const TallyContext *context = log->context;
  const LookupTable *table = &context->tables[sheet - 1];
  size_t width = context->plan->sheets[sheet].column_count;
  size_t column = index % width;
  Cell cell = table->columns[column][index / width];
  Line line = table->lines[index / width];
  bool is_blank = cell.kind != CELL_ERROR &&
                  (cell.size == 0 ||
                   context_read_cell(context, scratch, &table->input->columns[column], line, cell).verdict ==
                       TYPED_BLANK);
  bool is_known = atomic_exchange(&table->noted[index], true);
  if (is_blank && !is_known) log_occurrence(log, &log->columns[sheet][column].blanks, line, (Text){0});
  if (!is_blank && is_known && log->diagnostics.error_count > log->diagnostics.listed)
    log->diagnostics.error_count--;
}

bool load_lookup_marks(Loader *loader, WarningLog *log) {
  const Plan *plan = log->context->plan;
  Arena scratch = {0};
  for (size_t sheet = 1; sheet < plan->sheet_count; sheet++) {
    const LookupTable *table = &log->context->tables[sheet - 1];
    for (size_t passed = 0; load_mark(loader, table->count, &passed);) table->matched[passed - 1] = true;
    for (size_t passed = 0; load_mark(loader, table->count * plan->sheets[sheet].column_count, &passed);)
      take_reported_cell(log, &scratch, sheet, passed - 1);
  }
  bool ok = !scratch.failed && log_ok(log) && wire_is_sound(&loader->wire);
  arena_free(&scratch);
  return ok;
}
