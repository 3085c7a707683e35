#include "propose/tabs.h"

#include "base/text/case_fold.h"
#include "propose/draft.h"
#include "rules/plan/judge_columns.h"

enum { ENTRIES_COMPARED = 200 };

static Text keep_text(Arena *arena, Text text) {
  const char *bytes = text.size > 0 ? arena_string(arena, text.bytes, text.size) : NULL;
  return bytes ? (Text){bytes, text.size} : text_of("");
}

bool tab_survey(TabSurvey *tab, Arena *arena, Sheet *sheet) {
  Sample sample;
  Buffer folded = {0};
  bool ok = sample_read(&sample, sheet);
  if (ok) {
    Draft draft = {.sample = &sample};
    sample_find_roles(&sample);
    draft_find_cast(&draft);
    case_fold_name(&folded, tab->name);
    tab->folded = keep_text(arena, buffer_text(&folded));
    tab->header = sheet_header(sheet);
    tab->rows = sample.row_count;
    tab->has_marks =
        sample_with_role(&sample, HOLDS_MARK).count + sample_with_role(&sample, HOLDS_TIME).count > 0 ||
        sample_find(&sample, HOLDS_NAME, HEADING_GOALS);
    tab->is_form = draft.is_form;
    tab->has_judge = draft.judge || sample_find_key(&sample, HEADING_SIDE);
    size_t rows = draft.entry ? size_min(sample.row_count, ENTRIES_COMPARED) : 0;
    tab->entries = arena_array(arena, rows, sizeof(Text));
    for (size_t row = 0; tab->entries && row < rows; row++)
      if (draft.entry->ids[row] != NO_INDEX)
        tab->entries[tab->entry_count++] = keep_text(arena, sample_key(&sample, draft.entry, row));
  }
  arena->failed |= sample.arena.failed || folded.failed;
  buffer_free(&folded);
  sample_free(&sample);
  return ok && !arena->failed;
}

/* Most headings are enough, so that a tab with one more or one amiss is not passed over without a word. */
static bool have_one_shape(const TabSurvey *a, const TabSurvey *b) {
  size_t shared = 0;
  for (size_t i = 0; i < a->header->count; i++)
    shared += names_find(b->header, a->header, i).verdict != NAME_MISSING;
  return 2 * shared > size_min(a->header->count, b->header->count) && shared > 1;
}

static bool share_an_entry(const TabSurvey *a, const TabSurvey *b) {
  for (size_t i = 0; i < a->entry_count; i++)
    for (size_t j = 0; j < b->entry_count; j++)
      if (text_equal(a->entries[i], b->entries[j])) return true;
  return false;
}

/* How likely the tab is to have the scores. A tab that sums up others comes after them. */
static int merit_of(const TabSurvey *tab) {
  if (tab->rows == 0) return 0;
  if (!tab->has_marks && !tab->is_form) return 1;
  return heading_is(tab->folded, HEADING_DERIVED) ? 2 : 3 + tab->is_form;
}

const TabSurvey *tabs_pick(Tabs *tabs, Arena *arena, const TabSurvey *all, size_t count, bool are_given) {
  const TabSurvey *best = all;
  for (const TabSurvey *tab = all; tab < all + count; tab++)
    if (merit_of(tab) > merit_of(best) || (merit_of(tab) == merit_of(best) && tab->rows > best->rows))
      best = tab;
  *tabs = (Tabs){.names = arena_array(arena, count, sizeof(Text))};
  size_t rounds = 0;
  bool overlaps = false;
  bool has_phase = false;
  for (const TabSurvey *tab = all; tabs->names && tab < all + count; tab++) {
    if (tab->rows == 0) continue;
    if (tab != best && !are_given) {
      if (heading_is(tab->folded, HEADING_DERIVED)) continue;
      /* A judge who has not begun has all the headings and no marks, and a list of entries has fewer. */
      if (!have_one_shape(tab, best) || (!tab->has_marks && tab->header->count < best->header->count)) {
        tabs->has_rival |= merit_of(tab) == merit_of(best);
        continue;
      }
    }
    tabs->names[tabs->count++] = tab->name;
    rounds += heading_numbers_a_part(tab->folded) || heading_is(tab->folded, HEADING_ROUND);
    overlaps |= tab != best && share_an_entry(tab, best);
    has_phase |= heading_is(tab->folded, HEADING_PHASE) ||
                 (tab->folded.size > 0 && ascii_is_digit(tab->folded.bytes[0]));
  }
  if (tabs->count < 2) return best;
  if (has_phase || (!overlaps && best->entry_count > 0))
    tabs->meaning = TABS_UNCLEAR;
  else if (!best->has_judge)
    tabs->meaning = rounds > 0 ? TABS_ROUNDS : TABS_JUDGES;
  return best;
}
