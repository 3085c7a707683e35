#include "tally/keys/spellings.h"

#include "base/text/case_fold.h"
#include "column/vector.h"

void key_note_spelling(WarningLog *log, Cell key, Spelling spelling) {
  Buffer *both = &log->scratch;
  both->size = 0;
  text_add_tidy(both, cell_text(key));
  size_t split = both->size;
  text_add_tidy(both, spelling.first);
  if (both->failed) return;
  Text variant = text_slice(buffer_text(both), 0, split);
  spelling.first = text_slice(buffer_text(both), split, both->size);
  if (!text_equal(variant, spelling.first)) log_spelling(log, variant, spelling);
}

static void note_spellings(WarningLog *log, Keys keys, const Grouping *grouping, const Line *lines,
                           bool of_entry) {
  for (size_t p = 0; !keys.exact && p < keys.part_count; p++) {
    for (size_t i = 0; i < keys.count; i++) {
      size_t first = grouping->first[grouping->of[i]];
      if (first != i && !cell_equal(keys.parts[p][i], keys.parts[p][first]))
        key_note_spelling(log, keys.parts[p][i],
                          (Spelling){lines[i], lines[first], cell_text(keys.parts[p][first]), of_entry});
    }
  }
}

void keys_note_spellings(WarningLog *log, Keys keys, const Grouping *grouping, const Line *lines) {
  note_spellings(log, keys, grouping, lines, false);
}

void keys_note_entries_spellings(WarningLog *log, Keys keys, const Grouping *grouping, const Line *lines) {
  note_spellings(log, keys, grouping, lines, true);
}

bool keys_group_and_note(WarningLog *log, Arena *arena, Keys keys, const uint64_t *rows, const Line *lines,
                         size_t threads, Grouping *grouping) {
  bool all_differ = false;
  if (!keys_group_by_ids(arena, keys, rows, threads, grouping, &all_differ)) return false;
  if (all_differ) return true;
  Arena scratch = {0};
  Grouping groups;
  Keys spellings = keys_pick(&scratch, keys, grouping->first, grouping->count);
  rows = array_gather(&scratch, rows, sizeof *rows, grouping->first, grouping->count);
  lines = array_gather(&scratch, lines, sizeof *lines, grouping->first, grouping->count);
  bool ok = !scratch.failed && keys_group(&scratch, spellings, rows, &groups);
  if (ok) keys_note_spellings(log, spellings, &groups, lines);
  if (ok) grouping_coarsen(grouping, keys.count, &groups);
  arena_free(&scratch);
  return ok;
}
