/* The wording of the warnings that come from notes. */
#include "base/display.h"
#include "tally/notes.h"

#include <inttypes.h>

static const struct {
  const char *code, *before, *after;
} WORDING[SIGHTING_KINDS] = {
    [SIGHTING_SHORT_TRIM] = {"too-few-to-trim", "there are too few values to trim, so none is dropped, for ",
                             ""},
    [SIGHTING_BLANK_CONTEST] =
        {"blank-contest", "the contest is blank on ",
         "; such rows are ranked as a contest of their own, so fill it in on every row"},
    [SIGHTING_SELF_MATCH] = {"self-match", "an entry is on both sides of a match, and both count for it: ",
                             "; correct one of the names"},
    [SIGHTING_NAMELESS] = {"nameless-rows", "no entry is named on ", "; such rows are left out"},
    [SIGHTING_TOTALS_ROW] = {"totals-row", "the last row is taken for a totals row, and left out: ",
                             "; if it is an entry, give --keep-last-row"},
    [SIGHTING_SUBTOTAL] = {"subtotal", "what looks like a subtotal is ranked as an entry: ",
                           "; if it is one, leave it out with `where`"},
    [SIGHTING_NO_ROWS] = {"no-rows", "there are no marks for ", "; an entry with none is still ranked"},
    [SIGHTING_SEVERAL_ROWS] =
        {"several-rows", "several rows are pooled for ",
         "; each is a namesake or a row pasted twice, so rename or remove it, or write `entry … per row`"},
};

void sightings_print(const Ground *ground, const Sightings *sightings, Buffer *out) {
  size_t listed = sightings_listed(sightings);
  Line first = sightings->lines[0];
  bool numbers_only = listed > 1 && sightings->samples[0].size == 0 &&
                      line_input(sightings->lines[listed - 1]) == line_input(first);
  if (numbers_only) buffer_add_string(out, ground_input(ground, first)->sheet ? "rows " : "lines ");
  for (size_t i = 0; i < listed; i++) {
    buffer_add_joiner(out, i, listed + (sightings->count > listed));
    bool has_sample = sightings->samples[i].size > 0;
    if (has_sample) buffer_format(out, "%s (", quoted(sightings->samples[i]).text);
    if (numbers_only)
      buffer_format(out, "%" PRIu64, line_number(sightings->lines[i]));
    else
      ground_print_line(ground, sightings->lines[i], first, out);
    if (has_sample) buffer_add_byte(out, ')');
  }
  if (sightings->count > listed) buffer_format(out, " and %" PRIu64 " more", sightings->count - listed);
}

static void warn_at(Notes *notes, const char *code, Location at, const Sightings *sightings) {
  Diagnostic *warning = diagnostics_warn(&notes->diagnostics, code, at, "%s", buffer_string(&notes->scratch));
  for (size_t i = 1; warning && i < sightings_listed(sightings); i++)
    if (line_input(sightings->lines[i]) == at.input)
      warning->lines[warning->line_count++] = line_number(sightings->lines[i]);
}

void notes_warn_of(Notes *notes, const char *code, const Sightings *sightings) {
  warn_at(notes, code, ground_location(notes->ground, sightings->lines[0]), sightings);
}

static void print_column(const Plan *plan, size_t sheet, uint32_t column, Buffer *out) {
  if (sheet > 0) {
    plan_print_name(out, plan->rules->lookups[sheet - 1].name);
    buffer_add_byte(out, '.');
  }
  plan_print_name(out, plan->sheets[sheet].columns[column].name);
}

static void warn_of_blanks(Notes *notes, size_t sheet, uint32_t column, bool unmatched) {
  const Ground *ground = notes->ground;
  const Sightings *blanks =
      unmatched ? &notes->columns[sheet][column].unmatched : &notes->columns[sheet][column].blanks;
  if (blanks->count == 0 || ground->plan->sheets[sheet].columns[column].allows_blank) return;
  Buffer *out = &notes->scratch;
  out->size = 0;
  print_column(ground->plan, sheet, column, out);
  if (unmatched)
    buffer_format(out, " is blank where %s has no match, on ",
                  excerpt(text_of(ground->inputs[sheet - 1]->name)).text);
  else
    buffer_format(out, " has %" PRIu64 " blank %s, on ", blanks->count,
                  blanks->count == 1 ? "cell" : "cells");
  sightings_print(ground, blanks, out);
  buffer_add_string(out, "; a blank is not counted as 0; write `allow blank in ");
  print_column(ground->plan, sheet, column, out);
  buffer_add_string(out, sheet > 0 ? "` if that is expected, or use default()"
                                   : "` if that is expected, or `treat blank as 0 in ");
  if (sheet == 0) print_column(ground->plan, sheet, column, out);
  if (sheet == 0) buffer_add_byte(out, '`');
  warn_at(notes, unmatched ? "no-match" : "blank-cells",
          ground_cell_location(ground, sheet, column, blanks->lines[0]), blanks);
}

static void warn_of_blank_keys(Notes *notes, size_t sheet, uint32_t column) {
  const Ground *ground = notes->ground;
  const Sightings *blanks = &notes->columns[sheet][column].blank_keys;
  if (blanks->count == 0) return;
  Buffer *out = &notes->scratch;
  out->size = 0;
  buffer_add_string(out, "rows are grouped by ");
  print_column(ground->plan, sheet, column, out);
  buffer_add_string(out, ", which is blank on ");
  sightings_print(ground, blanks, out);
  buffer_add_string(
      out, "; such rows make a group of their own, so fill it in on every row, or write `allow blank in ");
  print_column(ground->plan, sheet, column, out);
  buffer_add_byte(out, '`');
  warn_at(notes, "blank-key", ground_cell_location(ground, sheet, column, blanks->lines[0]), blanks);
}

static void warn_of_mix(Notes *notes, size_t sheet, uint32_t column, Example a, Example b,
                        bool of_currencies) {
  if (a.line == 0 || b.line == 0) return;
  Sightings both = {0};
  notes_sight(notes, &both, a.line, a.cell);
  notes_sight(notes, &both, b.line, b.cell);
  Buffer *out = &notes->scratch;
  out->size = 0;
  print_column(notes->ground->plan, sheet, column, out);
  buffer_add_string(out, of_currencies ? " mixes currencies, as in "
                                       : " mixes percentages with bare numbers, as in ");
  sightings_print(notes->ground, &both, out);
  buffer_add_string(out, of_currencies ? "; nothing is converted, so write them all in one"
                                       : "; 80% is read as 0.8, so write them all one way");
  warn_at(notes, of_currencies ? "mixed-currencies" : "mixed-percent",
          ground_cell_location(notes->ground, sheet, column, both.lines[0]), &both);
}

static void warn_of_guessed_marks(Notes *notes, const Input *input) {
  const Plan *plan = notes->ground->plan;
  size_t sheet = ground_sheet(notes->ground, line_of(input->index, 0));
  Buffer *out = &notes->scratch;
  out->size = 0;
  const InputColumn *last = NULL;
  for (uint32_t c = 0; c < plan->sheets[sheet].column_count; c++) {
    const InputColumn *column = &input->columns[c];
    if (!column->mark_is_guessed || !plan->sheets[sheet].columns[c].is_numeric) continue;
    if (last) buffer_add_string(out, ", ");
    print_column(plan, sheet, c, out);
    last = column;
  }
  if (!last) return;
  Location at = input_location(input, 0, 0);
  const char *cure = input_cure(input, "with --decimal '.' or --decimal ','",
                                "by writing no thousands marks, or one number with a fourth decimal");
  diagnostics_warn(&notes->diagnostics, "decimal-mark", at,
                   "every number in %s is like 1%c250, and is read as 1.25, not as 1250; settle it %s",
                   buffer_string(out), last->mark == MARK_COMMA ? ',' : '.', cure);
}

static void warn_of_spellings(Notes *notes) {
  const Table *table = &notes->spellings;
  Sightings variants = {0};
  for (size_t id = 0; id < table->count; id++)
    notes_sight(notes, &variants, ((const Spelling *)table_payload(table, id))->line,
                cell_text(table_key(table, id)));
  if (variants.count == 0 || !notes_ok(notes)) return;
  Buffer *out = &notes->scratch;
  out->size = 0;
  for (size_t i = 0; i < sightings_listed(&variants); i++) {
    uint32_t id = 0;
    table_find(table, &(Cell){.bytes = variants.samples[i].bytes, .size = (uint32_t)variants.samples[i].size},
               1, &id);
    const Spelling *spelling = table_payload(table, id);
    buffer_format(out, "%s%s is taken for %s (", i > 0 ? ", " : "", quoted(variants.samples[i]).text,
                  quoted(spelling->first).text);
    ground_print_line(notes->ground, spelling->first_line, variants.lines[0], out);
    buffer_add_byte(out, ')');
  }
  if (variants.count > LINES_LISTED)
    buffer_format(out, " and likewise %" PRIu64 " more", variants.count - LINES_LISTED);
  buffer_add_string(out, "; spell each name one way, or write `names exact` to keep them apart");
  notes_warn_of(notes, "spellings", &variants);
}

bool notes_warn(Notes *notes) {
  const Ground *ground = notes->ground;
  for (size_t sheet = 0; sheet < ground->plan->sheet_count; sheet++) {
    for (uint32_t c = 0; c < ground->plan->sheets[sheet].column_count; c++) {
      const ColumnNotes *column = &notes->columns[sheet][c];
      warn_of_blanks(notes, sheet, c, false);
      warn_of_blanks(notes, sheet, c, true);
      warn_of_blank_keys(notes, sheet, c);
      warn_of_mix(notes, sheet, c, column->percent, column->bare, false);
      warn_of_mix(notes, sheet, c, column->currency, column->other_currency, true);
    }
  }
  for (size_t i = 0; i < ground->input_count; i++) warn_of_guessed_marks(notes, ground->inputs[i]);
  diagnostics_say_once(&notes->diagnostics, "decimal-mark");
  for (size_t kind = 0; kind < SIGHTING_KINDS; kind++) {
    if (notes->sightings[kind].count == 0) continue;
    notes->scratch.size = 0;
    buffer_add_string(&notes->scratch, WORDING[kind].before);
    sightings_print(ground, &notes->sightings[kind], &notes->scratch);
    buffer_add_string(&notes->scratch, WORDING[kind].after);
    notes_warn_of(notes, WORDING[kind].code, &notes->sightings[kind]);
  }
  warn_of_spellings(notes);
  return notes_ok(notes);
}
