#include "base/text/case_fold.h"
#include "propose/draft.h"
#include "rules/plan/judge_columns.h"
#include "rules/syntax/quoting.h"

const char *const KIND_NAMES[KIND_ANY] = {"panel", "league", "race", "ballot", "totals", "formula"};

static bool says_how_to_read(const Rules *rules, Span statement) {
  Span layout = rules->stated[ONCE_LAYOUT];
  if (layout.part == statement.part && layout.start == statement.start) return true;
  for (size_t i = 0; i < rules->read_option_count; i++) {
    const ReadOption *option = &rules->read_options[i];
    if (option->sheet == 0 && option->span.part == statement.part && option->span.start >= statement.start &&
        option->span.start < statement.end)
      return true;
  }
  return false;
}

static void keep_reading(Draft *draft, const Rules *rules) {
  for (size_t i = 0; i < rules->statement_count; i++) {
    if (!says_how_to_read(rules, rules->statements[i].span)) continue;
    buffer_add(&draft->proposal->rules, span_words(&draft->sample->arena, rules->statements[i].span));
    draft_add(draft, "\n");
  }
}

/* Rules that take the judge from the file's name show that the sheet is one of several. A number in that name
 * may be a judge's or a round's, and any other leaves it open. */
static TabsMeaning meaning_of_files(Draft *draft, const Rules *rules, const char *path) {
  bool is_one_of_several = false;
  for (size_t i = 0; i < rules->statement_count; i++)
    is_one_of_several |=
        text_is_word(span_words(&draft->sample->arena, rules->statements[i].span), "judge judge = sheet()");
  if (!is_one_of_several || draft->is_form) return TABS_ONE;
  Buffer folded = {0};
  case_fold_name(&folded, text_of(strrchr(path, '/') ? strrchr(path, '/') + 1 : path));
  Text name = buffer_text(&folded);
  TabsMeaning meaning = heading_has_a_digit(name) || heading_is(name, HEADING_PHASE) ? TABS_ONE : TABS_JUDGES;
  if (heading_numbers_a_part(name) || heading_is(name, HEADING_ROUND)) meaning = TABS_ROUNDS;
  if (heading_is(name, HEADING_JUDGE) || text_starts_with(name, "judge")) meaning = TABS_JUDGES;
  draft->sample->arena.failed |= folded.failed;
  buffer_free(&folded);
  return meaning;
}

static void add_tabs(Draft *draft) {
  for (size_t i = 0; i < draft->tabs.count; i++) {
    draft_add(draft, i > 0 ? ", " : "read    sheet ");
    quote_text(&draft->proposal->rules, draft->tabs.names[i]);
  }
  if (draft->tabs.count > 0) draft_add(draft, "\n");
}

/* Where it is not plain which tabs count, or how, only the entry is proposed. */
static void draft_contest(Draft *draft) {
  if (draft->wanted == KIND_ANY && (draft->tabs.has_rival || draft->tabs.meaning == TABS_UNCLEAR)) {
    draft_entry(draft);
    return;
  }
  /* The shapes that are least likely to come about by chance are tried first. */
  if (!draft_league(draft) && !draft_turned(draft) && !draft_ballot(draft) && !draft_race(draft) &&
      !draft_grid(draft))
    draft_marks(draft);
}

bool propose(Proposal *proposal, Sheet *sheet, const Rules *rules, ContestKind kind, Tabs tabs) {
  *proposal = (Proposal){.kind = KIND_FORMULA};
  Sample sample;
  bool ok = sample_read(&sample, sheet);
  if (ok) {
    Draft draft = {.sample = &sample, .proposal = proposal, .wanted = kind, .tabs = tabs};
    sample_find_roles(&sample);
    draft_find_cast(&draft);
    if (tabs.meaning == TABS_ONE)
      draft.tabs.meaning = meaning_of_files(&draft, rules, sheet_input(sheet)->name);
    keep_reading(&draft, rules);
    add_tabs(&draft);
    draft_contest(&draft);
  }
  ok = ok && !sample.arena.failed && !proposal->rules.failed;
  sample_free(&sample);
  return ok;
}
