/* Diagnostics, and the faults that are carried until they may become such. */
#include "tally/partial/wire/notes.h"

/* A place in the rules has an input's number too, which means nothing. */
static bool is_in_an_input(const TallyContext *context, Location at) {
  return at.file && at.input < context->input_count && strcmp(at.file, context->inputs[at.input]->name) == 0;
}

static void save_location(Buffer *out, const TallyContext *context, Location at) {
  wire_put(out, is_in_an_input(context, at));
  if (is_in_an_input(context, at))
    save_line(out, line_of(at.input, 1));
  else
    save_name(out, at.file);
  save_name(out, at.sheet);
  wire_put(out, at.line);
  wire_put(out, at.column);
}

static Location load_location(Loader *loader, Arena *arena) {
  Location at = {0};
  if (wire_take_flag(&loader->wire))
    at = context_location(loader->context, load_line(loader));
  else
    at.file = load_name(loader, arena);
  at.sheet = load_name(loader, arena);
  at.line = wire_take(&loader->wire, UINT64_MAX);
  at.column = (uint32_t)wire_take(&loader->wire, UINT32_MAX);
  return at;
}

static void save_diagnostic(Buffer *out, const TallyContext *context, const Diagnostic *diagnostic) {
  save_location(out, context, diagnostic->at);
  wire_put_text(out, text_of(diagnostic->code ? diagnostic->code : ""));
  wire_put_text(out, (Text){diagnostic->message, diagnostic_size(diagnostic)});
  Extent extent = diagnostic->extent;
  uint64_t words[] = {
      extent.column,          extent.end_line,        extent.end_column,     diagnostic->advice_start,
      diagnostic->cure_count, diagnostic->fact_count, diagnostic->line_count};
  for (size_t i = 0; i < COUNT_OF(words); i++) wire_put(out, words[i]);
  for (size_t i = 0; i < diagnostic->line_count; i++) wire_put(out, diagnostic->lines[i]);
}

static size_t count_strings(Text block) {
  size_t count = 0;
  for (size_t i = 0; i < block.size; i++) count += block.bytes[i] == '\0';
  return count;
}

/* All of it is in the arena. False after damage or a lack of memory. */
static bool load_diagnostic(Loader *loader, Arena *arena, Diagnostic *diagnostic) {
  Wire *wire = &loader->wire;
  *diagnostic = (Diagnostic){.at = load_location(loader, arena)};
  Text code = load_text(loader, arena);
  Text block = load_text(loader, arena);
  diagnostic->code = code.size > 0 ? code.bytes : NULL;
  diagnostic->message = arena_string(arena, block.bytes, block.size);
  diagnostic->extent.column = (uint32_t)wire_take(wire, UINT32_MAX);
  diagnostic->extent.end_line = (uint32_t)wire_take(wire, UINT32_MAX);
  diagnostic->extent.end_column = (uint32_t)wire_take(wire, UINT32_MAX);
  if (!wire_goes_on(wire, arena)) return false;
  size_t advice = diagnostic->advice_start = (size_t)wire_take(wire, strcspn(block.bytes, "\n"));
  diagnostic->cure_count = (size_t)wire_take(wire, block.size);
  diagnostic->fact_count = (size_t)wire_take(wire, block.size);
  diagnostic->line_count = (size_t)wire_take(wire, LINES_LISTED);
  for (size_t i = 0; i < diagnostic->line_count; i++) diagnostic->lines[i] = wire_take(wire, UINT64_MAX);
  return wire_expect(wire,
                     count_strings(block) == 1 + diagnostic->cure_count + 2 * diagnostic->fact_count &&
                         (advice == 0 || (advice > 1 && memcmp(block.bytes + advice - 2, "; ", 2) == 0)));
}

void save_diagnostics(Buffer *out, const TallyContext *context, const Diagnostics *diagnostics) {
  wire_put(out, diagnostics->listed);
  for (size_t i = 0; i < diagnostics->listed; i++) save_diagnostic(out, context, &diagnostics->errors[i]);
  wire_put(out, diagnostics->error_count - diagnostics->listed);
  wire_put(out, diagnostics->warning_count);
  for (size_t i = 0; i < diagnostics->warning_count; i++)
    save_diagnostic(out, context, &diagnostics->warnings[i]);
}

static bool has_warning(const Diagnostics *diagnostics, const Diagnostic *warning) {
  for (size_t i = 0; i < diagnostics->warning_count; i++) {
    const Diagnostic *known = &diagnostics->warnings[i];
    if (known->at.input == warning->at.input && known->at.line == warning->at.line &&
        known->at.column == warning->at.column && strcmp(known->message, warning->message) == 0)
      return true;
  }
  return false;
}

void load_diagnostics(Loader *loader, Arena *arena, Diagnostics *diagnostics) {
  Diagnostic loaded;
  uint64_t listed = wire_take(&loader->wire, ERRORS_LISTED);
  for (uint64_t i = 0; i < listed && load_diagnostic(loader, arena, &loaded); i++)
    diagnostics_add_error(diagnostics, diagnostic_copy(&loaded));
  diagnostics->error_count += wire_take(&loader->wire, listed > 0 ? ROSTER_ROWS : 0);
  for (size_t left = wire_take_count(&loader->wire); left > 0 && load_diagnostic(loader, arena, &loaded);
       left--)
    if (wire_expect(&loader->wire, loaded.code) && !has_warning(diagnostics, &loaded))
      (void)diagnostics_add_warning(diagnostics, diagnostic_copy(&loaded));
}

/* Each unit that has any is given by its number from 1, and 0 ends the list. */
void save_faults(Buffer *out, const TallyContext *context, Faults *const *faults, size_t count) {
  for (size_t unit = 0; faults && unit < count; unit++) {
    if (!faults[unit] || !faults[unit]->first) continue;
    wire_put(out, unit + 1);
    wire_put(out, faults[unit]->unlisted);
    for (const Fault *fault = faults[unit]->first; fault; fault = fault->next) {
      save_diagnostic(out, context, &fault->error);
      wire_put(out, fault->problem);
      wire_put(out, fault->next != NULL);
    }
  }
  wire_put(out, 0);
}

Faults **load_faults(Loader *loader, Arena *arena, size_t count) {
  Faults **faults = NULL;
  for (size_t number; (number = (size_t)wire_take(&loader->wire, count)) > 0;) {
    if (!faults) faults = arena_zeroed(arena, count, sizeof(Faults *));
    size_t unlisted = (size_t)wire_take(&loader->wire, INT32_MAX);
    do {
      Fault fault = {0};
      if (!load_diagnostic(loader, arena, &fault.error) || !faults) return NULL;
      fault.problem = (Problem)wire_take(&loader->wire, UINT8_MAX);
      faults_add(arena, &faults[number - 1], fault);
    } while (wire_take_flag(&loader->wire));
    if (!wire_goes_on(&loader->wire, arena)) return NULL;
    faults[number - 1]->unlisted += unlisted;
  }
  return faults;
}
