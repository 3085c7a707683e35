#include "propose/draft.h"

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

bool propose(Proposal *proposal, Sheet *sheet, const Rules *rules, ContestKind kind) {
  *proposal = (Proposal){.kind = KIND_FORMULA};
  Sample sample;
  bool ok = sample_read(&sample, sheet);
  if (ok) {
    Draft draft = {.sample = &sample, .proposal = proposal, .wanted = kind};
    sample_find_roles(&sample);
    draft_find_cast(&draft);
    keep_reading(&draft, rules);
    /* The shapes that are least likely to come about by chance are tried first. */
    if (!draft_league(&draft) && !draft_ballot(&draft) && !draft_race(&draft) && !draft_grid(&draft))
      draft_marks(&draft);
  }
  ok = ok && !sample.arena.failed && !proposal->rules.failed;
  sample_free(&sample);
  return ok;
}
