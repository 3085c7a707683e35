/* An explanation as JSON. Its shape, which docs/explain.md gives, is promised for good: members may be added,
 * and none removed or changed. Values are written as the standings' JSON has them. */
#include "explain/explanation.h"
#include "write/json/json_text.h"

#include <inttypes.h>

typedef struct {
  const Explanation *explanation;
  const Standings *standings;
  const Plan *plan;
  Buffer *out;
  Buffer scratch;
} Json;

static void add(Json *json, const char *text) { buffer_add_string(json->out, text); }

/* What goes before an item that has a line of its own. */
static void add_break(Json *json, size_t index, size_t depth) {
  add(json, index > 0 ? ",\n" : "\n");
  buffer_repeat(json->out, ' ', 2 * depth);
}

static void add_comma(Json *json, size_t index) { add(json, index > 0 ? ", " : ""); }

static void add_label(Json *json, size_t index, Text label) {
  add_comma(json, index);
  json_add_string(json->out, label);
  add(json, ": ");
}

static void add_value(Json *json, Shown value, int places) {
  if (number_is_blank(value.number) || value.format > FORMAT_TIME) {
    if (!shown_is_blank(value)) shown_print(&json->scratch, value, places);
    json_add_taken(json->out, &json->scratch);
  } else if (value.is_condition) {
    add(json, number_sign(value.number) != 0 ? "true" : "false");
  } else {
    number_print(json->out, value.number, places);
  }
}

/* "value": 89.666667, "exact": "269/3". */
static void add_value_and_exact(Json *json, Shown value, int places) {
  add(json, "\"value\": ");
  add_value(json, value, places);
  add(json, ", \"exact\": ");
  number_print_exact(&json->scratch, value.number);
  json_add_taken(json->out, &json->scratch);
}

static void add_score(Json *json, size_t criterion, ScoreOf score, int places) {
  const List *list = score.score->list;
  if (!list) {
    add_value_and_exact(json, shown_of_score(json->standings, criterion, score), places);
    return;
  }
  const PrintFormat *formats = json->standings->formats;
  const Node *node = json->plan->outputs[criterion].node;
  score_print(&json->scratch, score, formats[node->id], places);
  add(json, "\"value\": ");
  json_add_taken(json->out, &json->scratch);
  add(json, ", \"exact\": null, \"results\": [");
  for (size_t start = list->starts[score.index], i = start; i < list->starts[score.index + 1]; i++) {
    add_comma(json, i - start);
    add(json, "{");
    add_value_and_exact(
        json, (Shown){.number = numbers_get(&list->values.numbers, i), .format = formats[node->id]}, places);
    add(json, ", \"key\": ");
    add_value(json,
              list->is_keyed
                  ? (Shown){.number = numbers_get(&list->keys, i), .format = formats[countback_key(node)->id]}
                  : (Shown){0},
              places);
    add(json, "}");
  }
  add(json, "]");
}

static void add_keys(Json *json, size_t from, size_t to, size_t index) {
  add(json, "{");
  for (size_t k = from; k < to; k++) {
    add_label(json, k - from, json->plan->keys[k].label);
    json_add_string(json->out, cell_text(json->standings->scores->entries.keys[k][index]));
  }
  add(json, "}");
}

static void add_line(Json *json, Line line) {
  add(json, "{\"file\": ");
  json_add_string(json->out, text_of(context_input(&json->standings->tally->context, line)->name));
  buffer_format(json->out, ", \"line\": %" PRIu64 "}", line_number(line));
}

static void add_entry(Json *json, size_t position) {
  uint32_t entry = standings_entry(json->standings, position);
  add(json, "\"entry\": ");
  add_keys(json, json->plan->contest_key_count, json->plan->key_count, entry);
  add(json, ", \"first_line\": ");
  add_line(json, json->standings->scores->entries.lines[entry]);
  add(json, ", \"place\": ");
  add_value(json, (Shown){.number = standings_place(json->standings, position)}, 0);
}

/* ---- The working ---- */

static void add_lines(Json *json, Lines lines) {
  buffer_format(json->out, "\"line_count\": %zu, \"lines\": [", lines.count);
  for (size_t i = 0; i < lines.listed; i++) {
    add_comma(json, i);
    add_line(json, lines.first[i]);
  }
  add(json, "]");
}

static void add_row(Json *json, const Worksheet *sheet, const WorksheetRow *row) {
  static const char *const CODES[] = {[REMARK_TREATED] = "treated", [REMARK_DROPPED] = "dropped"};
  add(json, "{");
  add_lines(json, row->lines);
  add(json, ", \"values\": {");
  for (size_t c = 0; c < sheet->column_count; c++) {
    add_label(json, c, sheet->columns[c].label);
    add_value(json, row->values[c], PLACES_IN_FILES);
  }
  add(json, "}, \"notes\": [");
  for (size_t i = 0; i < row->remark_count; i++) {
    add_comma(json, i);
    buffer_format(json->out, "{\"code\": \"%s\", \"message\": ", CODES[row->remarks[i].kind]);
    json_add_string(json->out, row->remarks[i].text);
    add(json, "}");
  }
  add(json, "]}");
}

static void add_sheet(Json *json, const Worksheet *sheet, size_t depth) {
  add(json, "{\"per\": ");
  buffer_add(&json->scratch, sheet->per);
  json_add_taken(json->out, &json->scratch);
  buffer_format(json->out, ", \"count\": %zu, \"treated\": %zu, \"dropped\": %zu, \"rows\": [", sheet->count,
                sheet->remark_totals[REMARK_TREATED], sheet->remark_totals[REMARK_DROPPED]);
  for (size_t i = 0; i < sheet->listed; i++) {
    add_break(json, i, depth + 1);
    add_row(json, sheet, &sheet->rows[i]);
  }
  add(json, "]}");
}

static void add_working(Json *json, const Working *working, size_t depth) {
  static const char *const CODES[] = {
      [OMITTED_BY_WHERE] = "where", [OMITTED_BY_ONCE] = "once", [OMITTED_UNPLAYED] = "unplayed"};
  add(json, "\"tables\": [");
  for (size_t i = 0; i < working->sheet_count; i++) {
    add_break(json, i, depth + 1);
    add_sheet(json, &working->sheets[i], depth + 1);
  }
  add(json, "]");
  add_break(json, 1, depth);
  add(json, "\"left_out\": [");
  for (size_t i = 0; i < working->omission_count; i++) {
    add_break(json, i, depth + 1);
    buffer_format(json->out, "{\"code\": \"%s\", ", CODES[working->omissions[i].kind]);
    add_lines(json, working->omissions[i].lines);
    add(json, "}");
  }
  add(json, "]");
  add_break(json, 1, depth);
  add(json, "\"steps\": [");
  for (size_t i = 0; i < working->step_count; i++) {
    add_break(json, i, depth + 1);
    add(json, "{\"label\": ");
    json_add_string(json->out, working->steps[i].label);
    add(json, ", ");
    add_value_and_exact(json, working->steps[i].value, PLACES_IN_FILES);
    add(json, ", \"message\": ");
    json_add_string(json->out, working->steps[i].sentence);
    if (working->steps[i].command.size > 0) {
      add(json, ", \"command\": ");
      json_add_string(json->out, working->steps[i].command);
    }
    add(json, "}");
  }
  add(json, "]");
}

/* ---- The criteria ---- */

static void add_criterion(Json *json, size_t criterion, ScoreOf score) {
  static const char *const DIRECTIONS[] = {[DIRECTION_HIGHEST] = "highest",
                                           [DIRECTION_LOWEST] = "lowest",
                                           [DIRECTION_ALPHABETICAL] = "alphabetical"};
  const Output *output = &json->plan->outputs[criterion];
  add(json, "{\"label\": ");
  json_add_string(json->out, output->label);
  buffer_format(json->out, ", \"direction\": \"%s\", ", DIRECTIONS[output->direction]);
  add_score(json, criterion, score, PLACES_IN_FILES);
  add(json, "}");
}

static void add_contrast(Json *json, const Contrast *contrast) {
  int places = contrast_places(contrast);
  add(json, "{\"label\": ");
  criterion_print(&json->scratch, json->plan, contrast->criterion);
  json_add_taken(json->out, &json->scratch);
  add(json, ", \"round\": ");
  add_value(json,
            (Shown){.number = contrast->round ? number_whole((int64_t)contrast->round) : number_blank()}, 0);
  add(json, ", \"ours\": {");
  add_score(json, contrast->criterion, contrast->ours, places);
  add(json, "}, \"theirs\": {");
  add_score(json, contrast->criterion, contrast->theirs, places);
  add(json, "}}");
}

static void add_comparison(Json *json, const Comparison *comparison) {
  static const char *const RELATIONS[] = {[RELATION_ABOVE] = "above",
                                          [RELATION_JOINT] = "joint",
                                          [RELATION_BELOW] = "below",
                                          [RELATION_ASKED] = "vs"};
  static const char *const OUTCOMES[] = {[OUTCOME_AHEAD] = "ahead",
                                         [OUTCOME_BEHIND] = "behind",
                                         [OUTCOME_LEVEL] = "level",
                                         [OUTCOME_UNPLACED] = "unplaced"};
  buffer_format(json->out, "{\"relation\": \"%s\", ", RELATIONS[comparison->relation]);
  add_entry(json, comparison->position);
  buffer_format(json->out, ", \"outcome\": \"%s\"", OUTCOMES[comparison->outcome]);
  add_break(json, 1, 5);
  add(json, "\"level_on\": [");
  for (size_t i = 0; i < comparison->level_count; i++) {
    add_break(json, i, 6);
    add_contrast(json, &comparison->level[i]);
  }
  add(json, "]");
  add_break(json, 1, 5);
  add(json, comparison_is_decided(comparison) ? "\"decided_by\": " : "\"decided_by\": null");
  if (comparison_is_decided(comparison)) add_contrast(json, &comparison->decider);
  add_break(json, 1, 5);
  add(json, "\"margin\": {");
  add_value_and_exact(json, comparison->margin, PLACES_IN_FILES);
  add(json, "}}");
}

static void add_mini_table(Json *json, const MiniTable *table) {
  const Round *round = table->round;
  buffer_format(json->out, "{\"round\": %zu, \"count\": %zu, \"standings\": [", table->number,
                table->end - table->start);
  for (size_t at = table->from; at < table->to; at++) {
    uint32_t index = round_find(round, standings_entry(json->standings, at));
    add_break(json, at - table->from, 6);
    add(json, "{");
    add_entry(json, at);
    add(json, ", \"criteria\": [");
    for (size_t i = 0; i < round->criterion_count; i++) {
      add_comma(json, i);
      add_criterion(json, round->first_criterion + i, (ScoreOf){&round->scores[i], index});
    }
    add(json, "]}");
  }
  add(json, "]");
  add_break(json, 1, 5);
  add_working(json, &table->working, 5);
  add(json, "}");
}

static void add_standing(Json *json) {
  const Explanation *explanation = json->explanation;
  add(json, "{\"contest\": ");
  add_keys(json, 0, json->plan->contest_key_count,
           entries_contest(&json->standings->scores->entries, explanation->entry));
  add(json, ", ");
  add_entry(json, explanation->position);
  add_break(json, 1, 3);
  buffer_format(json->out, "\"placed\": %zu, \"shared_with\": %zu, \"reason\": ",
                explanation->contest.placed_end - explanation->contest.start,
                explanation->tie_end - explanation->tie_start - 1);
  if (explanation->position >= explanation->contest.placed_end)
    why_print(&json->scratch, json->standings, explanation->position, PLACES_IN_FILES);
  json_add_taken(json->out, &json->scratch);
}

void explanation_print_json(const Explanation *explanation, Buffer *out) {
  Json json = {explanation, explanation->standings, explanation->standings->plan, out, {0}};
  add_standing(&json);
  add_break(&json, 1, 3);
  add(&json, "\"criteria\": [");
  for (size_t i = 0, count = 0; i < json.plan->criterion_count; i++) {
    if (json.plan->outputs[i].block) continue;
    add_break(&json, count++, 4);
    add_criterion(&json, i, (ScoreOf){&json.standings->scores->outputs[i], explanation->entry});
  }
  add(&json, "],\n      \"comparisons\": [");
  for (size_t i = 0; i < explanation->comparison_count; i++) {
    add_break(&json, i, 4);
    add_comparison(&json, &explanation->comparisons[i]);
  }
  add(&json, "],\n      ");
  add_working(&json, &explanation->working, 3);
  add(&json, ",\n      \"head_to_head\": [");
  for (size_t i = 0; i < explanation->mini_table_count; i++) {
    add_break(&json, i, 4);
    add_mini_table(&json, &explanation->mini_tables[i]);
  }
  add(&json, "]}");
  if (json.scratch.failed) buffer_fail(out);
  buffer_free(&json.scratch);
}
