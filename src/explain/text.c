/* An explanation as prose and tables: the place, what parts it from the others, and then the working. */
#include "explain/explanation.h"

enum { JOINT_NAMES_LISTED = 8, RESULTS_LISTED = 12, RESULTS_AFTER_DIFFERENCE = 2, RESULTS_SIDE_BY_SIDE = 24 };

typedef struct {
  const Explanation *explanation;
  const Standings *standings;
  const Plan *plan;
  Document *document;
  Buffer *out; /* The document's draft. */
} Page;

static void add_words(const Page *page, const char *words, CellStyle style) {
  buffer_add_string(page->out, words);
  document_add_cell(page->document, style);
}

static void end_sentence(const Page *page) {
  buffer_add_byte(page->out, '.');
  document_add(page->document, BLOCK_PARAGRAPH);
}

/* ---- Names and values ---- */

static void print_line_of(const Page *page, size_t position) {
  Line line = page->standings->scores->entries.lines[standings_entry(page->standings, position)];
  buffer_add_string(page->out, " (");
  lines_print(page->out, &page->standings->tally->context, (Lines){&line, 1, 1});
  buffer_add_byte(page->out, ')');
}

static bool are_namesakes(const Page *page, size_t a, size_t b) {
  const Entries *entries = &page->standings->scores->entries;
  for (size_t k = page->plan->contest_key_count; k < page->plan->key_count; k++)
    if (!text_equal(cell_text(entries->keys[k][standings_entry(page->standings, a)]),
                    cell_text(entries->keys[k][standings_entry(page->standings, b)])))
      return false;
  return a != b;
}

/* Another entry of the same name is told apart by its line. */
static void print_name(const Page *page, size_t position) {
  standings_print_name(page->standings, standings_entry(page->standings, position), page->out);
  if (are_namesakes(page, position, page->explanation->position)) print_line_of(page, position);
}

static void print_place(const Page *page, size_t position) {
  Number place = standings_place(page->standings, position);
  int64_t whole = 0;
  if (standings_is_shared(page->standings, position)) buffer_add_string(page->out, "joint ");
  if (number_to_whole(place, &whole)) {
    ordinal_print(page->out, whole);
  } else {
    buffer_add_string(page->out, "place ");
    number_print(page->out, place, 0);
  }
}

static void add_score(const Page *page, size_t criterion, ScoreOf score, int places) {
  const List *list = score.score->list;
  if (!list) {
    shown_add_cell(page->document, shown_of_score(page->standings, criterion, score), places);
    return;
  }
  size_t start = list->starts[score.index];
  size_t count = list->starts[score.index + 1] - start;
  for (size_t i = 0; i < size_min(count, RESULTS_LISTED); i++) {
    if (i > 0) buffer_add_byte(page->out, ' ');
    value_print(page->out, numbers_get(&list->values.numbers, start + i),
                page->standings->formats[page->plan->outputs[criterion].node->id], places);
  }
  add_words(page, count == 0 ? "no results" : count > RESULTS_LISTED ? " …" : "", STYLE_PLAIN);
}

/* ---- The place ---- */

static void print_reason(const Page *page, size_t position) {
  why_print_place(page->out, page->standings, position, PLACES_IN_FILES);
}

static void print_standing(const Page *page) {
  const Explanation *explanation = page->explanation;
  size_t position = explanation->position;
  print_name(page, position);
  if (position >= explanation->contest.placed_end) {
    buffer_add_string(page->out, " has no place (");
    print_reason(page, position);
    buffer_add_byte(page->out, ')');
    end_sentence(page);
    return;
  }
  buffer_add_string(page->out, " is ");
  print_place(page, position);
  buffer_format(page->out, " of %zu", explanation->contest.placed_end - explanation->contest.start);
  size_t others = explanation->tie_end - explanation->tie_start - 1;
  size_t listed = size_min(others, JOINT_NAMES_LISTED);
  if (others > 0) buffer_add_string(page->out, ", with ");
  for (size_t i = 0; i < listed; i++) {
    size_t other = explanation->tie_start + i;
    buffer_add_joiner(page->out, i, listed + (listed < others));
    print_name(page, other + (other >= position));
  }
  if (listed < others) buffer_format(page->out, " and %zu more", others - listed);
  end_sentence(page);
}

static void print_criteria(const Page *page) {
  static const char *const DIRECTIONS[] = {[DIRECTION_HIGHEST] = "highest first",
                                           [DIRECTION_LOWEST] = "lowest first",
                                           [DIRECTION_ALPHABETICAL] = "alphabetical"};
  document_add_table(page->document, 3);
  add_words(page, "criterion", STYLE_PLAIN);
  add_words(page, "value", STYLE_PLAIN);
  add_words(page, "order", STYLE_PLAIN);
  for (size_t i = 0; i < page->plan->criterion_count; i++) {
    /* One `among tied` has a value only where it was called for: that of its first round. */
    ScoreOf score = {&page->standings->scores->outputs[i], page->explanation->entry};
    bool has_value = !page->plan->outputs[i].block;
    for (size_t t = 0; !has_value && t < page->explanation->mini_table_count; t++) {
      const Round *round = page->explanation->mini_tables[t].round;
      has_value = i >= round->first_criterion && i < round->first_criterion + round->criterion_count;
      if (has_value)
        score = (ScoreOf){&round->scores[i - round->first_criterion],
                          round_find(round, page->explanation->entry)};
    }
    criterion_print(page->out, page->plan, i);
    document_add_cell(page->document, STYLE_PLAIN);
    if (has_value)
      add_score(page, i, score, PLACES_IN_FILES);
    else
      add_words(page, "not needed", STYLE_NOTE);
    add_words(page, DIRECTIONS[page->plan->outputs[i].direction], STYLE_NOTE);
  }
}

/* ---- Beside another ---- */

static void print_round(const Page *page, size_t number) {
  if (number > 1) buffer_format(page->out, " (round %zu)", number);
}

static void print_contrast_label(const Page *page, const Contrast *contrast) {
  criterion_print(page->out, page->plan, contrast->criterion);
  print_round(page, contrast->round);
}

static void add_pair_headings(const Page *page, const char *first, const Comparison *comparison) {
  document_add_table(page->document, 4);
  add_words(page, first, STYLE_PLAIN);
  print_name(page, page->explanation->position);
  document_add_cell(page->document, STYLE_PLAIN);
  print_name(page, comparison->position);
  document_add_cell(page->document, STYLE_PLAIN);
  add_words(page, "result", STYLE_PLAIN);
}

static void add_contrast(const Page *page, const Contrast *contrast, const char *result) {
  int places = contrast_places(contrast);
  print_contrast_label(page, contrast);
  document_add_cell(page->document, STYLE_PLAIN);
  add_score(page, contrast->criterion, contrast->ours, places);
  add_score(page, contrast->criterion, contrast->theirs, places);
  add_words(page, result, STYLE_NOTE);
}

static void add_result(const Page *page, size_t criterion, ScoreOf score, size_t number) {
  const List *list = score.score->list;
  const Node *node = page->plan->outputs[criterion].node;
  size_t at = list->starts[score.index] + number;
  if (at >= list->starts[score.index + 1]) {
    add_words(page, "none", STYLE_NOTE);
    return;
  }
  value_print(page->out, numbers_get(&list->values.numbers, at), page->standings->formats[node->id],
              PLACES_IN_FILES);
  if (list->is_keyed) {
    buffer_add_string(page->out, " at ");
    countback_key_print(page->out, page->standings, &page->plan->outputs[criterion],
                        numbers_get(&list->keys, at), PLACES_IN_FILES);
  }
  document_add_cell(page->document, list->is_keyed ? STYLE_PLAIN : STYLE_FIGURE);
}

static size_t result_count(ScoreOf score) {
  return score.score->list->starts[score.index + 1] - score.score->list->starts[score.index];
}

static void print_countback(const Page *page, const Comparison *comparison) {
  const Contrast *contrast = &comparison->decider;
  const List *list = contrast->ours.score->list;
  size_t shared = countback_shared(list, contrast->ours.index, contrast->theirs.index);
  size_t count = size_max(result_count(contrast->ours), result_count(contrast->theirs));
  size_t end = size_min(count, size_max(shared + 1 + RESULTS_AFTER_DIFFERENCE, RESULTS_LISTED));
  size_t start = end - size_min(end, RESULTS_SIDE_BY_SIDE);
  buffer_format(page->out, "Their results side by side, %s first", list->is_keyed ? "latest" : "best");
  if (start > 0) buffer_format(page->out, ", after %zu that are level", start);
  buffer_add_byte(page->out, ':');
  document_add(page->document, BLOCK_PARAGRAPH);
  add_pair_headings(page, "compared", comparison);
  for (size_t i = start; i < end; i++) {
    ordinal_print(page->out, (int64_t)i + 1);
    document_add_cell(page->document, STYLE_PLAIN);
    add_result(page, contrast->criterion, contrast->ours, i);
    add_result(page, contrast->criterion, contrast->theirs, i);
    add_words(page, i < shared ? "level" : i == shared ? "decides" : "", STYLE_NOTE);
  }
}

/* "level on total and flavour". */
static void print_level(const Page *page, const Comparison *comparison) {
  buffer_add_string(page->out, "They are level on ");
  for (size_t i = 0; i < comparison->level_count; i++) {
    buffer_add_joiner(page->out, i, comparison->level_count);
    print_contrast_label(page, &comparison->level[i]);
  }
}

static void print_verdict(const Page *page, const Comparison *comparison) {
  const Contrast *decider = &comparison->decider;
  bool is_ahead = comparison->outcome == OUTCOME_AHEAD;
  if (comparison->level_count > 0) {
    print_level(page, comparison);
    buffer_add_string(page->out, ". ");
  }
  print_name(page, is_ahead ? page->explanation->position : comparison->position);
  buffer_add_string(page->out, " is ahead on ");
  print_contrast_label(page, decider);
  const Output *output = &page->plan->outputs[decider->criterion];
  if (output->direction == DIRECTION_LOWEST && !output->is_countback)
    buffer_add_string(page->out, " (lowest first)");
  buffer_add_string(page->out, ": ");
  contrast_print(page->out, page->standings, decider->criterion, is_ahead ? decider->ours : decider->theirs,
                 is_ahead ? decider->theirs : decider->ours, PLACES_IN_FILES);
  if (!shown_is_blank(comparison->margin)) {
    buffer_add_string(page->out, ", a margin of ");
    shown_print(page->out, comparison->margin, PLACES_IN_FILES);
  }
  end_sentence(page);
}

static void print_unplaced(const Page *page, const Comparison *comparison) {
  bool is_theirs = comparison->position >= page->explanation->contest.placed_end;
  print_name(page, is_theirs ? comparison->position : page->explanation->position);
  buffer_add_string(page->out, " has no place (");
  print_reason(page, is_theirs ? comparison->position : page->explanation->position);
  buffer_add_string(page->out, "), so no criterion was needed to part them");
  end_sentence(page);
}

static void print_comparison(const Page *page, const Comparison *comparison) {
  static const char *const HEADINGS[] = {[OUTCOME_AHEAD] = "Ahead of ",
                                         [OUTCOME_BEHIND] = "Behind ",
                                         [OUTCOME_LEVEL] = "Level with ",
                                         [OUTCOME_UNPLACED] = "Beside "};
  buffer_add_string(page->out, HEADINGS[comparison->outcome]);
  print_name(page, comparison->position);
  if (comparison->position < page->explanation->contest.placed_end && comparison->outcome != OUTCOME_LEVEL) {
    buffer_add_string(page->out, ", ");
    print_place(page, comparison->position);
  }
  document_add(page->document, BLOCK_SUBHEADING);
  if (comparison->outcome == OUTCOME_UNPLACED) {
    print_unplaced(page, comparison);
    return;
  }
  bool is_decided = comparison_is_decided(comparison);
  if (is_decided) {
    print_verdict(page, comparison);
  } else {
    print_level(page, comparison);
    buffer_add_string(page->out, ". The rules have nothing more to part them, so they share the place");
    end_sentence(page);
  }
  /* With one criterion in play, the sentence has said it all. */
  if (comparison->level_count + is_decided > 1) {
    add_pair_headings(page, "criterion", comparison);
    for (size_t i = 0; i < comparison->level_count; i++) add_contrast(page, &comparison->level[i], "level");
    if (is_decided) add_contrast(page, &comparison->decider, "decides");
  }
  if (is_decided && comparison->decider.ours.score->list) print_countback(page, comparison);
}

/* ---- The working ---- */

static void print_mini_table(const Page *page, const MiniTable *table) {
  const Round *round = table->round;
  buffer_add_string(page->out, "Head-to-head");
  print_round(page, table->number);
  document_add(page->document, BLOCK_SUBHEADING);
  buffer_format(page->out, "%zu entries were %slevel, so only the matches between them count here",
                table->end - table->start, table->number > 1 ? "still " : "");
  if (table->to - table->from < table->end - table->start)
    buffer_format(page->out, "; these are the nearest %zu", table->to - table->from);
  buffer_add_byte(page->out, ':');
  document_add(page->document, BLOCK_PARAGRAPH);
  document_add_table(page->document, 1 + round->criterion_count);
  add_words(page, "entry", STYLE_PLAIN);
  for (size_t i = 0; i < round->criterion_count; i++) {
    buffer_add(page->out, page->plan->outputs[round->first_criterion + i].label);
    document_add_cell(page->document, STYLE_PLAIN);
  }
  for (size_t at = table->from; at < table->to; at++) {
    uint32_t index = round_find(round, standings_entry(page->standings, at));
    print_name(page, at);
    document_add_cell(page->document, STYLE_PLAIN);
    for (size_t i = 0; i < round->criterion_count; i++)
      add_score(page, round->first_criterion + i, (ScoreOf){&round->scores[i], index}, PLACES_IN_FILES);
  }
}

static void print_workings(const Page *page) {
  const Explanation *explanation = page->explanation;
  const TallyContext *context = &page->standings->tally->context;
  buffer_add_string(page->out, "How its values were reached");
  document_add(page->document, BLOCK_SUBHEADING);
  if (!explanation->working.is_known) {
    buffer_add_string(
        page->out, "The sheet is too large to keep every entry's rows; `podium explain` shows one entry's");
    end_sentence(page);
    return;
  }
  working_print(&explanation->working, context, NULL, page->document);
  for (size_t i = 0; i < explanation->mini_table_count; i++) {
    buffer_add_string(page->out, "How its head-to-head values were reached");
    print_round(page, explanation->mini_tables[i].number);
    document_add(page->document, BLOCK_SUBHEADING);
    working_print(&explanation->mini_tables[i].working, context, &explanation->working, page->document);
  }
}

static Page page_of(const Explanation *explanation, Document *document) {
  return (Page){explanation, explanation->standings, explanation->standings->plan, document,
                &document->draft};
}

void explanation_print_heading(const Explanation *explanation, Document *document) {
  Page page = page_of(explanation, document);
  const Entries *entries = &page.standings->scores->entries;
  print_name(&page, explanation->position);
  if (page.plan->rules->entry_per_row) print_line_of(&page, explanation->position);
  for (size_t k = 0; k < page.plan->contest_key_count; k++) {
    buffer_add_string(page.out, k == 0 ? " in " : ", ");
    buffer_add(page.out, page.plan->keys[k].label);
    buffer_add_byte(page.out, ' ');
    shown_print(page.out,
                (Shown){.text = cell_text(entries->keys[k][entries_contest(entries, explanation->entry)])},
                0);
  }
  document_add(document, BLOCK_HEADING);
}

void explanation_print(const Explanation *explanation, Document *document) {
  Page page = page_of(explanation, document);
  print_standing(&page);
  print_criteria(&page);
  explanation_print_prizes(explanation, document);
  for (size_t i = 0; i < explanation->comparison_count; i++)
    print_comparison(&page, &explanation->comparisons[i]);
  for (size_t i = 0; i < explanation->mini_table_count; i++)
    print_mini_table(&page, &explanation->mini_tables[i]);
  explanation_print_counts(explanation, document);
  print_workings(&page);
}
