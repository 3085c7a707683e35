#include "tally/notes.h"

bool notes_init(Notes *notes, const Ground *ground) {
  const Plan *plan = ground->plan;
  *notes = (Notes){.ground = ground};
  table_init(&notes->spellings, sizeof(Spelling));
  table_init(&notes->raised, 0);
  notes->formats = arena_zeroed(&notes->arena, plan->node_count, sizeof(Format));
  notes->columns = arena_array(&notes->arena, plan->sheet_count, sizeof(ColumnNotes *));
  for (size_t sheet = 0; notes->columns && sheet < plan->sheet_count; sheet++)
    notes->columns[sheet] =
        arena_zeroed(&notes->arena, plan->sheets[sheet].column_count, sizeof(ColumnNotes));
  return notes_ok(notes);
}

void notes_free(Notes *notes) {
  diagnostics_free(&notes->diagnostics);
  arena_free(&notes->arena);
  buffer_free(&notes->scratch);
  table_free(&notes->spellings);
  table_free(&notes->raised);
}

bool notes_ok(const Notes *notes) {
  return !notes->arena.failed && !notes->scratch.failed && !notes->diagnostics.out_of_memory;
}

static Text keep(Notes *notes, Text text) { return cell_text(cell_new(&notes->arena, text, CELL_TYPED)); }

bool sightings_admit(Sightings *sightings, Line line) {
  if (sightings->count < LINES_LISTED || line <= sightings->lines[LINES_LISTED - 1]) return true;
  sightings->count++;
  return false;
}

void notes_sight(Notes *notes, Sightings *sightings, Line line, Text sample) {
  size_t at = sightings_listed(sightings);
  sightings->count++;
  for (;
       at > 0 && (line < sightings->lines[at - 1] ||
                  (line == sightings->lines[at - 1] && text_compare(sample, sightings->samples[at - 1]) < 0));
       at--) {
    if (at == LINES_LISTED) continue;
    sightings->lines[at] = sightings->lines[at - 1];
    sightings->samples[at] = sightings->samples[at - 1];
  }
  if (at == LINES_LISTED) return;
  sightings->lines[at] = line;
  sightings->samples[at] = keep(notes, sample);
}

static bool comes_before(Line line, Text cell, const Example *example) {
  return example->line == 0 || line < example->line ||
         (line == example->line && text_compare(cell, example->cell) < 0);
}

void notes_example(Notes *notes, Example *example, Line line, Text cell) {
  if (line != 0 && comes_before(line, cell, example))
    *example = (Example){.line = line, .cell = keep(notes, cell)};
}

/* Keeps the first cell with a currency, and the first with a different one. */
void notes_currency(Notes *notes, ColumnNotes *column, Example seen) {
  if (seen.line == 0) return;
  bool is_first = comes_before(seen.line, seen.cell, &column->currency);
  bool differs = !text_equal(seen.sign, column->currency.sign);
  if (!is_first && !(differs && comes_before(seen.line, seen.cell, &column->other_currency))) return;
  seen = (Example){seen.line, keep(notes, seen.cell), keep(notes, seen.sign)};
  if (differs) column->other_currency = is_first ? column->currency : seen;
  if (is_first) column->currency = seen;
}

void notes_spelling(Notes *notes, Text variant, Spelling spelling) {
  uint32_t id = 0;
  if (!table_add(&notes->spellings, &(Cell){.bytes = variant.bytes, .size = (uint32_t)variant.size}, 1,
                 &id)) {
    notes->diagnostics.out_of_memory = true;
    return;
  }
  Spelling *known = table_payload(&notes->spellings, id);
  if (known->line == 0 || spelling.line < known->line ||
      (spelling.line == known->line && spelling.first_line < known->first_line))
    *known = (Spelling){spelling.line, spelling.first_line, keep(notes, spelling.first)};
}

static void merge_sightings(Notes *notes, Sightings *sightings, const Sightings *other) {
  for (size_t i = 0; i < sightings_listed(other); i++)
    notes_sight(notes, sightings, other->lines[i], other->samples[i]);
  sightings->count += other->count - sightings_listed(other);
}

static void merge_column(Notes *notes, ColumnNotes *column, const ColumnNotes *other) {
  merge_sightings(notes, &column->blanks, &other->blanks);
  merge_sightings(notes, &column->unmatched, &other->unmatched);
  merge_sightings(notes, &column->blank_keys, &other->blank_keys);
  notes_example(notes, &column->bare, other->bare.line, other->bare.cell);
  notes_example(notes, &column->percent, other->percent.line, other->percent.cell);
  notes_currency(notes, column, other->currency);
  notes_currency(notes, column, other->other_currency);
}

void notes_merge(Notes *notes, Notes *other) {
  const Plan *plan = notes->ground->plan;
  other->diagnostics.out_of_memory = !notes_ok(other);
  diagnostics_merge(&notes->diagnostics, &other->diagnostics);
  for (size_t sheet = 0; sheet < plan->sheet_count; sheet++)
    for (size_t c = 0; c < plan->sheets[sheet].column_count; c++)
      merge_column(notes, &notes->columns[sheet][c], &other->columns[sheet][c]);
  for (size_t id = 0; id < plan->node_count; id++)
    if (other->formats[id] != FORMAT_PLAIN) notes->formats[id] = other->formats[id];
  for (size_t kind = 0; kind < SIGHTING_KINDS; kind++)
    merge_sightings(notes, &notes->sightings[kind], &other->sightings[kind]);
  for (size_t id = 0; id < other->spellings.count; id++)
    notes_spelling(notes, cell_text(table_key(&other->spellings, id)),
                   *(Spelling *)table_payload(&other->spellings, id));
}
