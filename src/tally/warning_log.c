#include "tally/warning_log.h"

#include "tally/faults/forms.h"
#include "tally/keys/raw_keys.h"

bool log_init(WarningLog *log, const TallyContext *context) {
  const Plan *plan = context->plan;
  *log = (WarningLog){.context = context};
  hash_table_init(&log->spellings, sizeof(Spelling));
  hash_table_init(&log->raised, 0);
  raw_keys_init(&log->contests, 0);
  log->formats = arena_zeroed(&log->arena, plan->node_count, sizeof(PrintFormat));
  log->columns = arena_array(&log->arena, plan->sheet_count, sizeof(ColumnLog *));
  for (size_t sheet = 0; log->columns && sheet < plan->sheet_count; sheet++)
    log->columns[sheet] = arena_zeroed(&log->arena, plan->sheets[sheet].column_count, sizeof(ColumnLog));
  log->unmatched = arena_array(&log->arena, plan->sheet_count - 1, sizeof(HashTable));
  for (size_t i = 0; log->unmatched && i + 1 < plan->sheet_count; i++) raw_keys_init(&log->unmatched[i], 0);
  return log_ok(log);
}

void log_free(WarningLog *log) {
  for (size_t i = 0; log->unmatched && i + 1 < log->context->plan->sheet_count; i++)
    hash_table_free(&log->unmatched[i]);
  diagnostics_free(&log->diagnostics);
  arena_free(&log->arena);
  buffer_free(&log->scratch);
  hash_table_free(&log->spellings);
  hash_table_free(&log->raised);
  hash_table_free(&log->contests);
}

bool log_ok(const WarningLog *log) {
  return !log->arena.failed && !log->scratch.failed && !log->diagnostics.out_of_memory;
}

Text log_keep(WarningLog *log, Text text) { return cell_text(cell_new(&log->arena, text, CELL_TYPED)); }

bool occurrences_admit(Occurrences *occurrences, Line line) {
  if (occurrences->count < LINES_LISTED || line <= occurrences->lines[LINES_LISTED - 1]) return true;
  occurrences->count++;
  return false;
}

void log_occurrence(WarningLog *log, Occurrences *occurrences, Line line, Text sample) {
  size_t at = occurrences_listed(occurrences);
  occurrences->count++;
  for (; at > 0 &&
         (line < occurrences->lines[at - 1] ||
          (line == occurrences->lines[at - 1] && text_compare(sample, occurrences->samples[at - 1]) < 0));
       at--) {
    if (at == LINES_LISTED) continue;
    occurrences->lines[at] = occurrences->lines[at - 1];
    occurrences->samples[at] = occurrences->samples[at - 1];
  }
  if (at == LINES_LISTED) return;
  occurrences->lines[at] = line;
  occurrences->samples[at] = log_keep(log, sample);
}

void log_spelling(WarningLog *log, Text variant, Spelling spelling) {
  uint32_t id = 0;
  if (!hash_table_add(&log->spellings, &(Cell){.bytes = variant.bytes, .size = (uint32_t)variant.size}, 1,
                      &id)) {
    log->diagnostics.out_of_memory = true;
    return;
  }
  Spelling *known = hash_table_payload(&log->spellings, id);
  if (known->line == 0 || spelling.line < known->line ||
      (spelling.line == known->line && spelling.first_line < known->first_line))
    *known =
        (Spelling){spelling.line, spelling.first_line, log_keep(log, spelling.first), known->names_entry};
  known->names_entry |= spelling.names_entry;
}

static void merge_occurrences(WarningLog *log, Occurrences *occurrences, const Occurrences *other) {
  for (size_t i = 0; i < occurrences_listed(other); i++)
    log_occurrence(log, occurrences, other->lines[i], other->samples[i]);
  occurrences->count += other->count - occurrences_listed(other);
}

static void merge_column(WarningLog *log, ColumnLog *column, const ColumnLog *other) {
  merge_occurrences(log, &column->blanks, &other->blanks);
  merge_occurrences(log, &column->unmatched, &other->unmatched);
  column->has_blank_key |= other->has_blank_key;
  column->has_key |= other->has_key;
  forms_merge(log, &column->forms, &other->forms);
}

void log_merge(WarningLog *log, WarningLog *other) {
  const Plan *plan = log->context->plan;
  other->diagnostics.out_of_memory = !log_ok(other);
  diagnostics_merge(&log->diagnostics, &other->diagnostics);
  for (size_t sheet = 0; sheet < plan->sheet_count; sheet++)
    for (size_t c = 0; c < plan->sheets[sheet].column_count; c++)
      merge_column(log, &log->columns[sheet][c], &other->columns[sheet][c]);
  for (size_t id = 0; id < plan->node_count; id++)
    if (other->formats[id] != FORMAT_PLAIN) log->formats[id] = other->formats[id];
  for (size_t kind = 0; kind < OCCURRENCE_KINDS; kind++)
    merge_occurrences(log, &log->occurrences[kind], &other->occurrences[kind]);
  for (size_t i = 0; i + 1 < plan->sheet_count; i++) {
    uint32_t *ids = arena_array(&other->arena, other->unmatched[i].count, sizeof *ids);
    log->diagnostics.out_of_memory |=
        !ids || !raw_keys_merge(&log->unmatched[i], &other->unmatched[i], 1, ids);
  }
  for (size_t id = 0; id < other->spellings.count; id++)
    log_spelling(log, cell_text(hash_table_key(&other->spellings, id)),
                 *(Spelling *)hash_table_payload(&other->spellings, id));
}
