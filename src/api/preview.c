/* The top of a sheet, as a tally would read it. */
#include "api/objects.h"

enum { PREVIEW_BATCH_ROWS = 64 };

/* What the caller is shown comes first, so a pointer to it is one to the whole. */
typedef struct {
  podium_preview shown;
  Arena arena;
  podium_row *rows;
  DiagnosticList diagnostics;
  size_t most_rows;
} Previewer;

static const char *keep(Previewer *previewer, Text text) {
  return arena_string(&previewer->arena, text.bytes, text.size);
}

static bool take_batch(void *context, size_t thread, Batch *batch) {
  (void)thread;
  Previewer *previewer = context;
  podium_preview *shown = &previewer->shown;
  for (size_t i = 0; i < batch->count; i++) {
    shown->has_more_rows = shown->row_count == previewer->most_rows;
    if (shown->has_more_rows) return false;
    const char **cells = arena_array(&previewer->arena, shown->column_count, sizeof *cells);
    podium_row *row = arena_push(&previewer->arena, &previewer->rows, &shown->row_count, sizeof *row);
    if (!cells || !row) return false;
    for (size_t c = 0; c < shown->column_count; c++)
      cells[c] = keep(previewer, cell_text(batch->columns[c][i]));
    *row = (podium_row){line_number(batch->lines[i]), cells};
    shown->rows = previewer->rows;
  }
  return true;
}

static bool describe_file(Previewer *previewer, const Series *series, const Input *input) {
  podium_preview *shown = &previewer->shown;
  const SheetTab *tabs = series_tabs(series, &shown->tab_count);
  podium_tab *copies = arena_array(&previewer->arena, shown->tab_count, sizeof *copies);
  for (size_t i = 0; copies && i < shown->tab_count; i++)
    copies[i] = (podium_tab){keep(previewer, text_of(tabs[i].name)), tabs[i].is_hidden};
  shown->tabs = copies;
  shown->file = keep(previewer, text_of(input->name));
  shown->tab = keep(previewer, text_of(input->sheet ? input->sheet : ""));
  return !previewer->arena.failed;
}

static bool read_top(Previewer *previewer, Tally *inner, Sheet *sheet) {
  podium_preview *shown = &previewer->shown;
  const Names *header = sheet_header(sheet);
  podium_heading *columns = arena_array(&previewer->arena, header->count, sizeof *columns);
  size_t *positions = arena_array(&inner->arena, header->count, sizeof *positions);
  if (!columns || !positions) return false;
  for (size_t at = 0; at < header->count; at++) {
    if (sheet_column_is_lacking(sheet, at)) continue;
    positions[shown->column_count] = at;
    columns[shown->column_count++] =
        (podium_heading){keep(previewer, header->names[at]), sheet_column_is_numeric(sheet, at)};
  }
  shown->columns = columns;
  shown->header_line = sheet_header_line(sheet);
  SheetReading reading = {positions,  shown->column_count, PREVIEW_BATCH_ROWS, 1,
                          take_batch, previewer,           &inner->rows_read,  .preview = NULL};
  return sheet_read(sheet, &reading) || shown->has_more_rows;
}

static bool list_diagnostics(Previewer *previewer, const Tally *inner) {
  const Diagnostics *diagnostics = &inner->diagnostics;
  DiagnosticList *list = &previewer->diagnostics;
  ErrorList errors = diagnostics_list_errors(diagnostics);
  for (size_t i = 0; i < errors.count; i++)
    (void)diagnostic_list_add(list, &previewer->arena, errors.items[i], PODIUM_ERROR);
  for (size_t i = 0; i < diagnostics->warning_count; i++)
    (void)diagnostic_list_add(list, &previewer->arena, &diagnostics->warnings[i], PODIUM_WARNING);
  return !previewer->arena.failed && !diagnostics->out_of_memory;
}

static bool look(Previewer *previewer, Tally *inner, const podium_input *input) {
  Series *series = series_new(input->source, input->name);
  Sheet *sheet = NULL;
  bool ok = series && tally_open_sheet(inner, series, &sheet) &&
            describe_file(previewer, series, sheet ? sheet_input(sheet) : &(Input){.name = input->name}) &&
            (!sheet || read_top(previewer, inner, sheet));
  sheet_close(sheet);
  series_free(series);
  drop_allowed_warnings(inner->rules, &inner->diagnostics);
  ok = ok && list_diagnostics(previewer, inner);
  inner->diagnostics.out_of_memory |= !ok && !inner->diagnostics.failure.message;
  return ok;
}

podium_preview *podium_tally_preview(podium_tally *tally, podium_input *input, size_t most_rows,
                                     podium_error *error) {
  Previewer *previewer = input ? memory_array(1, sizeof *previewer) : NULL;
  if (previewer) *previewer = (Previewer){.most_rows = most_rows};
  bool ok = previewer ? check_not_begun(tally, "a sheet must be previewed", error) : error_no_memory(error);
  if (previewer && ok) {
    Tally inner = tally_for_a_look(tally);
    tally_enter(tally);
    ok = tally_leave(tally, &inner, look(previewer, &inner, input), error);
    tally_free(&inner);
  }
  podium_input_free(input);
  podium_preview *preview = (podium_preview *)previewer;
  if (ok) return preview;
  podium_preview_free(preview);
  return NULL;
}

const podium_diagnostic *podium_preview_diagnostic(const podium_preview *preview, size_t index) {
  return diagnostic_list_at(&((const Previewer *)preview)->diagnostics, index);
}

void podium_preview_free(podium_preview *preview) {
  if (preview) arena_free(&((Previewer *)preview)->arena);
  memory_free(preview);
}
