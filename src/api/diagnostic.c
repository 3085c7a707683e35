/* Diagnostics as podium.h gives them. */
#include "api/objects.h"

static const char *keep(Arena *arena, Text text) { return arena_string(arena, text.bytes, text.size); }

static const char *keep_string(Arena *arena, const char *string) {
  return keep(arena, text_of(string ? string : ""));
}

bool diagnostic_list_add(DiagnosticList *list, Arena *arena, const Diagnostic *diagnostic,
                         podium_severity severity) {
  const char **cures = arena_array(arena, diagnostic->cure_count, sizeof *cures);
  podium_fact *facts = arena_array(arena, diagnostic->fact_count, sizeof *facts);
  podium_diagnostic *item = arena_push(arena, &list->items, &list->count, sizeof *item);
  if (!cures || !facts || !item) return false;
  for (size_t i = 0; i < diagnostic->cure_count; i++)
    cures[i] = keep_string(arena, diagnostic_cure(diagnostic, i));
  for (size_t i = 0; i < diagnostic->fact_count; i++) {
    podium_fact fact = diagnostic_fact(diagnostic, i);
    facts[i] = (podium_fact){keep_string(arena, fact.name), keep_string(arena, fact.value)};
  }
  Extent extent = diagnostic->extent;
  *item = (podium_diagnostic){
      .code = keep_string(arena, diagnostic->code),
      .severity = severity,
      .file = keep_string(arena, diagnostic->at.file),
      .tab = keep_string(arena, diagnostic->at.sheet),
      .line = diagnostic->at.line,
      .column = extent.column > 0 ? extent.column : diagnostic->at.column,
      .end_line = extent.end_line,
      .end_column = extent.end_column,
      .message = keep(arena, diagnostic_fault(diagnostic)),
      .advice = keep(arena, diagnostic_advice(diagnostic)),
      .details = keep(arena, diagnostic_details(diagnostic)),
      .cures = cures,
      .cure_count = diagnostic->cure_count,
      .facts = facts,
      .fact_count = diagnostic->fact_count,
      .lines = arena_copy(arena, diagnostic->lines, diagnostic->line_count, sizeof(uint64_t)),
      .line_count = diagnostic->line_count};
  return !arena->failed;
}
