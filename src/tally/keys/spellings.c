#include "tally/keys/spellings.h"

#include "base/text/case_fold.h"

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
