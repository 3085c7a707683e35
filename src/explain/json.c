/* An explanation as JSON. Its shape, which docs/explain.md gives, is promised for good: members may be added,
 * and none removed or changed. Values are written as the standings' JSON has them. */
#include "explain/explanation.h"
#include "write/json/members.h"

static void add_value(Json *json, const char *key, Shown value, int places) {
  if (number_is_blank(value.number) || value.format > FORMAT_TIME) {
    if (!shown_is_blank(value)) shown_print(&json->draft, value, places);
    json_draft(json, key);
  } else if (value.is_condition) {
    json_bool(json, key, number_sign(value.number) != 0);
  } else {
    json_number(json, key, value.number, places);
  }
}

/* Two members, such as "value": 89.666667, "exact": "269/3". */
static void add_value_and_exact(Json *json, Shown value, int places) {
  add_value(json, "value", value, places);
  json_exact(json, "exact", value.number);
}

static void add_score(Json *json, const Standings *standings, size_t criterion, ScoreOf score, int places) {
  const List *list = score.score->list;
  if (!list) {
    add_value_and_exact(json, shown_of_score(standings, criterion, score), places);
    return;
  }
  const PrintFormat *formats = standings->formats;
  const Node *node = standings->plan->outputs[criterion].node;
  score_print(&json->draft, score, formats[node->id], places);
  json_draft(json, "value");
  json_null(json, "exact");
  json_array(json, "results");
  for (size_t i = list->starts[score.index]; i < list->starts[score.index + 1]; i++) {
    json_object(json, NULL);
    add_value_and_exact(
        json, (Shown){.number = numbers_get(&list->values.numbers, i), .format = formats[node->id]}, places);
    add_value(json, "key",
              list->is_keyed
                  ? (Shown){.number = numbers_get(&list->keys, i), .format = formats[countback_key(node)->id]}
                  : (Shown){0},
              places);
    json_end_object(json);
  }
  json_end_array(json);
}

static void add_entry(Json *json, const Standings *standings, size_t position) {
  uint32_t entry = standings_entry(standings, position);
  json_entry(json, "entry", standings, entry);
  json_line(json, "first_line", standings, standings->scores->entries.lines[entry]);
  json_number(json, "place", standings_place(standings, position), 0);
}

/* ---- The working ---- */

static void add_lines(Json *json, const Standings *standings, Lines lines) {
  json_count(json, "line_count", lines.count);
  json_array(json, "lines");
  for (size_t i = 0; i < lines.listed; i++) json_line(json, NULL, standings, lines.first[i]);
  json_end_array(json);
}

static void add_row(Json *json, const Standings *standings, const Worksheet *sheet, const WorksheetRow *row) {
  static const char *const CODES[] = {[REMARK_TREATED] = "treated", [REMARK_DROPPED] = "dropped"};
  json_object(json, NULL);
  add_lines(json, standings, row->lines);
  json_object(json, "values");
  for (size_t c = 0; c < sheet->column_count; c++) {
    json_label(json, sheet->columns[c].label);
    add_value(json, NULL, row->values[c], PLACES_IN_FILES);
  }
  json_end_object(json);
  json_array(json, "notes");
  for (size_t i = 0; i < row->remark_count; i++) {
    json_object(json, NULL);
    json_string(json, "code", CODES[row->remarks[i].kind]);
    json_text(json, "message", row->remarks[i].text);
    json_end_object(json);
  }
  json_end_array(json);
  json_end_object(json);
}

static void add_sheet(Json *json, const Standings *standings, const Worksheet *sheet, size_t indent) {
  json_break(json, indent);
  json_object(json, NULL);
  json_text_or_null(json, "per", sheet->per);
  json_count(json, "count", sheet->count);
  json_count(json, "treated", sheet->remark_totals[REMARK_TREATED]);
  json_count(json, "dropped", sheet->remark_totals[REMARK_DROPPED]);
  json_array(json, "rows");
  for (size_t i = 0; i < sheet->listed; i++) {
    json_break(json, indent + 2);
    add_row(json, standings, sheet, &sheet->rows[i]);
  }
  json_end_array(json);
  json_end_object(json);
}

static void add_working(Json *json, const Standings *standings, const Working *working, size_t indent) {
  static const char *const CODES[] = {
      [OMITTED_BY_WHERE] = "where", [OMITTED_BY_ONCE] = "once", [OMITTED_UNPLAYED] = "unplayed"};
  json_break(json, indent);
  json_array(json, "tables");
  for (size_t i = 0; i < working->sheet_count; i++)
    add_sheet(json, standings, &working->sheets[i], indent + 2);
  json_end_array(json);
  json_break(json, indent);
  json_array(json, "left_out");
  for (size_t i = 0; i < working->omission_count; i++) {
    json_break(json, indent + 2);
    json_object(json, NULL);
    json_string(json, "code", CODES[working->omissions[i].kind]);
    add_lines(json, standings, working->omissions[i].lines);
    json_end_object(json);
  }
  json_end_array(json);
  json_break(json, indent);
  json_array(json, "steps");
  for (size_t i = 0; i < working->step_count; i++) {
    json_break(json, indent + 2);
    json_object(json, NULL);
    json_text(json, "label", working->steps[i].label);
    add_value_and_exact(json, working->steps[i].value, PLACES_IN_FILES);
    json_text(json, "message", working->steps[i].sentence);
    if (working->steps[i].command.size > 0) json_text(json, "command", working->steps[i].command);
    json_end_object(json);
  }
  json_end_array(json);
}

/* ---- The criteria ---- */

static void add_criterion(Json *json, const Standings *standings, size_t criterion, ScoreOf score) {
  static const char *const DIRECTIONS[] = {[DIRECTION_HIGHEST] = "highest",
                                           [DIRECTION_LOWEST] = "lowest",
                                           [DIRECTION_ALPHABETICAL] = "alphabetical"};
  const Output *output = &standings->plan->outputs[criterion];
  json_object(json, NULL);
  json_text(json, "label", output->label);
  json_string(json, "direction", DIRECTIONS[output->direction]);
  add_score(json, standings, criterion, score, PLACES_IN_FILES);
  json_end_object(json);
}

static void add_contrast(Json *json, const char *key, const Standings *standings, const Contrast *contrast) {
  int places = contrast_places(contrast);
  json_object(json, key);
  criterion_print(&json->draft, standings->plan, contrast->criterion);
  json_draft(json, "label");
  json_number(json, "round", contrast->round ? number_whole((int64_t)contrast->round) : number_blank(), 0);
  json_object(json, "ours");
  add_score(json, standings, contrast->criterion, contrast->ours, places);
  json_end_object(json);
  json_object(json, "theirs");
  add_score(json, standings, contrast->criterion, contrast->theirs, places);
  json_end_object(json);
  json_end_object(json);
}

static void add_comparison(Json *json, const Standings *standings, const Comparison *comparison) {
  static const char *const RELATIONS[] = {[RELATION_ABOVE] = "above",
                                          [RELATION_JOINT] = "joint",
                                          [RELATION_BELOW] = "below",
                                          [RELATION_ASKED] = "vs"};
  static const char *const OUTCOMES[] = {[OUTCOME_AHEAD] = "ahead",
                                         [OUTCOME_BEHIND] = "behind",
                                         [OUTCOME_LEVEL] = "level",
                                         [OUTCOME_UNPLACED] = "unplaced"};
  json_break(json, 8);
  json_object(json, NULL);
  json_string(json, "relation", RELATIONS[comparison->relation]);
  add_entry(json, standings, comparison->position);
  json_string(json, "outcome", OUTCOMES[comparison->outcome]);
  json_break(json, 10);
  json_array(json, "level_on");
  for (size_t i = 0; i < comparison->level_count; i++) {
    json_break(json, 12);
    add_contrast(json, NULL, standings, &comparison->level[i]);
  }
  json_end_array(json);
  json_break(json, 10);
  if (comparison_is_decided(comparison))
    add_contrast(json, "decided_by", standings, &comparison->decider);
  else
    json_null(json, "decided_by");
  json_break(json, 10);
  json_object(json, "margin");
  add_value_and_exact(json, comparison->margin, PLACES_IN_FILES);
  json_end_object(json);
  json_end_object(json);
}

static void add_mini_table(Json *json, const Standings *standings, const MiniTable *table) {
  const Round *round = table->round;
  json_break(json, 8);
  json_object(json, NULL);
  json_count(json, "round", table->number);
  json_count(json, "count", table->end - table->start);
  json_array(json, "standings");
  for (size_t at = table->from; at < table->to; at++) {
    uint32_t index = round_find(round, standings_entry(standings, at));
    json_break(json, 12);
    json_object(json, NULL);
    add_entry(json, standings, at);
    json_array(json, "criteria");
    for (size_t i = 0; i < round->criterion_count; i++)
      add_criterion(json, standings, round->first_criterion + i, (ScoreOf){&round->scores[i], index});
    json_end_array(json);
    json_end_object(json);
  }
  json_end_array(json);
  add_working(json, standings, &table->working, 10);
  json_end_object(json);
}

static void add_standing(Json *json, const Explanation *explanation) {
  const Standings *standings = explanation->standings;
  json_contest(json, "contest", standings, entries_contest(&standings->scores->entries, explanation->entry));
  add_entry(json, standings, explanation->position);
  json_break(json, 6);
  json_count(json, "placed", explanation->contest.placed_end - explanation->contest.start);
  json_count(json, "shared_with", explanation->tie_end - explanation->tie_start - 1);
  if (explanation->position >= explanation->contest.placed_end)
    why_print(&json->draft, standings, explanation->position, PLACES_IN_FILES);
  json_draft(json, "reason");
}

void explanation_print_json(const Explanation *explanation, Json *json) {
  const Standings *standings = explanation->standings;
  json_break(json, 4);
  json_object(json, NULL);
  add_standing(json, explanation);
  json_break(json, 6);
  json_array(json, "criteria");
  for (size_t i = 0; i < standings->plan->criterion_count; i++) {
    if (standings->plan->outputs[i].block) continue;
    json_break(json, 8);
    add_criterion(json, standings, i, (ScoreOf){&standings->scores->outputs[i], explanation->entry});
  }
  json_end_array(json);
  json_break(json, 6);
  json_array(json, "comparisons");
  for (size_t i = 0; i < explanation->comparison_count; i++)
    add_comparison(json, standings, &explanation->comparisons[i]);
  json_end_array(json);
  add_working(json, standings, &explanation->working, 6);
  json_break(json, 6);
  json_array(json, "head_to_head");
  for (size_t i = 0; i < explanation->mini_table_count; i++)
    add_mini_table(json, standings, &explanation->mini_tables[i]);
  json_end_array(json);
  explanation_print_prizes_json(explanation, json);
  explanation_print_counts_json(explanation, json);
  json_end_object(json);
}
