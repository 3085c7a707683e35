#include "tally/warning_log.h"

#include "tally/faults/forms.h"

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

Text notes_keep(Notes *notes, Text text) { return cell_text(cell_new(&notes->arena, text, CELL_TYPED)); }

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
  sightings->samples[at] = notes_keep(notes, sample);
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
    *known =
        (Spelling){spelling.line, spelling.first_line, notes_keep(notes, spelling.first), known->names_entry};
  known->names_entry |= spelling.names_entry;
}

static void merge_sightings(Notes *notes, Sightings *sightings, const Sightings *other) {
  for (size_t i = 0; i < sightings_listed(other); i++)
    notes_sight(notes, sightings, other->lines[i], other->samples[i]);
  sightings->count += other->count - sightings_listed(other);
}

static void merge_column(Notes *notes, ColumnNotes *column, const ColumnNotes *other) {
  merge_sightings(notes, &column->blanks, &other->blanks);
  merge_sightings(notes, &column->unmatched, &other->unmatched);
  column->has_blank_keys |= other->has_blank_keys;
  forms_merge(notes, &column->forms, &other->forms);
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
