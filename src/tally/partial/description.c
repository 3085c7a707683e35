#include "tally/partial/description.h"

#include "base/text/display.h"
#include "tally/inputs.h"

static void save_names(Buffer *out, const Names *names) {
  wire_put(out, names->count);
  for (size_t i = 0; i < names->count; i++) wire_put_text(out, names->names[i]);
}

static bool load_names(Loader *loader, Arena *arena, Names *names) {
  size_t count = wire_take_count(&loader->wire);
  Text *texts = arena_array(arena, count, sizeof *texts);
  for (size_t i = 0; texts && i < count; i++) texts[i] = load_text(loader, arena);
  return texts && names_init(names, arena, texts, count);
}

static void save_input(Buffer *out, const Input *input, size_t column_count) {
  save_name(out, input->name);
  save_name(out, input->sheet);
  wire_put(out, input->is_layout);
  wire_put(out, input->is_json);
  wire_put(out, input->is_arrow);
  wire_put_text(out, text_of(input->sha256));
  save_names(out, &input->keys);
  wire_put(out, column_count);
  for (const InputColumn *column = input->columns; column < input->columns + column_count; column++) {
    uint64_t words[] = {column->position,    column->mark,           column->mark_is_guessed,
                        column->has_numbers, column->has_long_forms, column->has_text,
                        column->has_bare};
    for (size_t i = 0; i < COUNT_OF(words); i++) wire_put(out, words[i]);
    wire_put_text(out, column->out_of);
  }
}

static bool load_input(Loader *loader, Arena *arena, Input *input) {
  Wire *wire = &loader->wire;
  input->name = load_name(loader, arena);
  input->sheet = load_name(loader, arena);
  input->is_layout = wire_take_flag(wire);
  input->is_json = wire_take_flag(wire);
  input->is_arrow = wire_take_flag(wire);
  Text sha256 = load_text(loader, arena);
  memcpy(input->sha256, sha256.bytes, size_min(sha256.size, SHA256_HEX_SIZE - 1));
  if (!load_names(loader, arena, &input->keys)) return false;
  input->column_count = wire_take_count(wire);
  input->columns = arena_array(arena, input->column_count, sizeof(InputColumn));
  for (size_t c = 0; input->columns && c < input->column_count; c++) {
    InputColumn *column = &input->columns[c];
    column->position = (uint32_t)wire_take(wire, COLUMNS_LIMIT);
    column->mark = (DecimalMark)wire_take(wire, MARK_COMMA);
    column->mark_is_guessed = wire_take_flag(wire);
    column->has_numbers = wire_take_flag(wire);
    column->has_long_forms = wire_take_flag(wire);
    column->has_text = wire_take_flag(wire);
    column->has_bare = wire_take_flag(wire);
    column->out_of = load_text(loader, arena);
  }
  return !arena->failed && wire_expect(wire, input->name);
}

static void save_summary_rows(Buffer *out, const SummaryRows *summaries) {
  const Line *left_out = summaries->left_out.items;
  const SuspectRow *suspects = summaries->suspects.items;
  wire_put(out, summaries->has_unseen);
  wire_put(out, summaries->left_out.count);
  for (size_t i = 0; i < summaries->left_out.count; i++) save_line(out, left_out[i]);
  wire_put(out, summaries->suspects.count);
  for (size_t i = 0; i < summaries->suspects.count; i++) {
    wire_put(out, suspects[i].kind);
    save_line(out, suspects[i].line);
    wire_put_text(out, suspects[i].label);
    wire_put_text(out, suspects[i].column);
    wire_put(out, suspects[i].is_last);
    wire_put(out, suspects[i].is_beside_entry);
  }
}

static bool load_summary_rows(Loader *loader, Arena *arena, SummaryRows *summaries) {
  Wire *wire = &loader->wire;
  summaries->has_unseen |= wire_take_flag(wire);
  for (size_t left = wire_take_count(wire); left > 0; left--)
    if (!array_add(&summaries->left_out, &(Line){load_row_line(loader)}, 1, sizeof(Line))) return false;
  for (size_t left = wire_take_count(wire); left > 0; left--) {
    SuspectRow suspect = {.kind = (SuspectKind)wire_take(wire, SUSPECT_BY_NUMBERS)};
    suspect.line = load_row_line(loader);
    suspect.label = load_text(loader, arena);
    suspect.column = load_text(loader, arena);
    suspect.is_last = wire_take_flag(wire);
    suspect.is_beside_entry = wire_take_flag(wire);
    if (!array_add(&summaries->suspects, &suspect, 1, sizeof suspect)) return false;
  }
  return !arena->failed && wire_is_sound(wire);
}

void save_description(Buffer *out, const Tally *tally) {
  const TallyContext *context = &tally->context;
  const PlanSheet *sheet = &tally->plan.sheets[0];
  Buffer header = {0};
  save_names(&header, sheet->header);
  wire_put_buffer(out, &header);
  for (size_t i = tally->rules->lookup_count; i < context->input_count; i++)
    save_input(out, context->inputs[i], sheet->column_count);
  save_summary_rows(out, &tally->summary_rows);
}

bool load_description(Loader *loader, Tally *tally) {
  Arena *arena = &tally->arena;
  Loader header = load_section(loader);
  for (size_t i = 0; i < loader->parts->input_count; i++) {
    Input *input = inputs_add_main(tally);
    if (!input || !load_input(loader, arena, input)) return false;
    if (!tally->gatherer) {
      Names *names = arena_array(arena, 1, sizeof *names);
      if (!names || !load_names(&header, arena, names) || !wire_is_sound(&header.wire) ||
          !tally_start(tally, (SheetHeader){names, input_location(input, 0, 0)}, NULL))
        return false;
    }
    if (!wire_expect(&loader->wire, input->column_count == tally->plan.sheets[0].column_count)) return false;
  }
  return load_summary_rows(loader, arena, &tally->summary_rows);
}

/* ---- Whether they agree ---- */

/* One tally takes "9 / 10" for a number only out of the first file's denominator. A part cannot know that. */
static bool check_denominators(Tally *tally, size_t column) {
  const TallyContext *context = &tally->context;
  Text first = {0};
  for (size_t i = tally->rules->lookup_count; i < context->input_count; i++) {
    Text out_of = context->inputs[i]->columns[column].out_of;
    if (first.size == 0) first = out_of;
    if (out_of.size > 0 && !text_equal(first, out_of))
      return diagnostics_fail_as(
          &tally->diagnostics, "not-a-number", PODIUM_BAD_DATA, input_location(context->inputs[i], 0, 0),
          "%s is out of %s here, but out of %s in an earlier part; put them on one scale",
          excerpt(tally->plan.sheets[0].columns[column].name).text, excerpt(out_of).text,
          excerpt(first).text);
  }
  return true;
}

static bool check_marks(Tally *tally, size_t column) {
  const TallyContext *context = &tally->context;
  const Input *first = NULL;
  for (size_t i = tally->rules->lookup_count; i < context->input_count; i++) {
    const Input *input = context->inputs[i];
    DecimalMark mark = input->columns[column].mark;
    if (!first && mark != MARK_OPEN) first = input;
    if (mark == MARK_OPEN || mark == first->columns[column].mark) continue;
    const char *own = mark == MARK_COMMA ? "," : ".";
    const char *other = mark == MARK_COMMA ? "." : ",";
    return doubt_stop(
        &tally->diagnostics, 0, DOUBT_DECIMAL_MARK, input_location(input, 0, 0),
        (Facts){.cell = text_of(other), .other = text_of(own)},
        "%s seems to have the decimal mark \"%s\" here, but \"%s\" in %s, so 1%s250 could be 1.25 or 1250",
        excerpt(tally->plan.sheets[0].columns[column].name).text, own, other,
        excerpt(text_of(first->name)).text, own);
  }
  return true;
}

bool parts_read_alike(Tally *tally, bool have_parsed) {
  for (size_t c = 0; c < tally->plan.sheets[0].column_count; c++)
    if (tally->plan.sheets[0].columns[c].is_numeric && ((have_parsed && !check_denominators(tally, c)) ||
                                                        (tally->options.is_frame && !check_marks(tally, c))))
      return false;
  return true;
}
