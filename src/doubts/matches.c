/* Doubts about matches. */
#include "base/text/case_fold.h"
#include "doubts/checks.h"
#include "tally/evaluate/evaluate.h"

static const char *const BYES[] = {"bye",     "(bye)",     "[bye]",  "-bye-",    "*bye*",
                                   "freilos", "spielfrei", "exempt", "descansa", "riposo"};

/* The first `vs` in the entry's name, or NULL. */
static const Expr *sides_of_entry(const Rules *rules) {
  for (size_t i = 0; i < rules->entry.count; i++)
    if (rules->entry.items[i]->shape.vs) return rules->entry.items[i]->shape.vs;
  return NULL;
}

/* An excluded entry's match with itself counts for nobody. */
static bool only_excluded_meet_themselves(Inquiry *inquiry) {
  const Look *look = inquiry->plan->exclusion != NO_INDEX ? inquiry_counted(inquiry) : NULL;
  const Frame *frame = look ? &look->frame : NULL;
  for (size_t row = 1; frame && row < frame->rows.count; row++)
    if (frame->rows.numbers[row] == frame->rows.numbers[row - 1] &&
        frame->entry_of_row[row] == frame->entry_of_row[row - 1] &&
        !inquiry_is_excluded(inquiry, plan_rows(inquiry->plan), row))
      return false;
  return frame;
}

void check_self_matches(Inquiry *inquiry) {
  const Occurrences *matches = &inquiry->log->occurrences[OCCURRENCE_SELF_MATCH];
  if (matches->count == 0 || only_excluded_meet_themselves(inquiry)) return;
  Expr *const *sides = sides_of_entry(inquiry->plan->rules)->operands.items;
  buffer_add(&inquiry->text, span_words(&inquiry->arena, sides[0]->span));
  buffer_add_string(&inquiry->text, " != ");
  buffer_add(&inquiry->text, span_words(&inquiry->arena, sides[1]->span));
  Facts facts = {.rule = inquiry_take(inquiry)};
  inquiry_stop(inquiry, context_location(inquiry->context, matches->lines[0]), facts,
               "an entry is on both sides of a match, and both would count for it: %s; correct one of the "
               "names, or leave the match out",
               words_of_occurrences(inquiry, matches));
}

/* On a roster, Bye is somebody's name. */
void check_byes(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  if (!sides_of_entry(plan->rules) || plan->roster_match) return;
  for (size_t entry = 0; entry < inquiry->entries->count; entry++) {
    Text name = cell_text(inquiry->entries->keys[plan->key_count - 1][entry]);
    if (!text_is_among(name, BYES, COUNT_OF(BYES)) || rules_mention(plan->rules, name, &inquiry->scratch) ||
        ranking_standing(&inquiry->standings->ranking, entry) == UNPLACED_EXCLUDED)
      continue;
    plan_print_key(plan, plan->key_count - 1, &inquiry->text);
    Text key = inquiry_take(inquiry);
    inquiry_stop(
        inquiry, context_location(inquiry->context, inquiry->entries->lines[entry]),
        (Facts){.rule = words_format(inquiry, "%s = %s", key.bytes, words_in_quotes(inquiry, name).bytes)},
        "%s would be ranked, and could be an entry or a round with no opponent", quoted(name).text);
  }
}

/* ---- Matches with no scores ---- */

/* The NODE_READ that the node compares with a text, if that is of a column that names no side. */
static const Node *column_tested_by(const Plan *plan, const Node *node) {
  if (node->kind != NODE_SAME || node->scope->kind != SCOPE_ROW) return NULL;
  bool text_is_first = node->inputs.items[0]->kind == NODE_CONSTANT;
  const Node *read = node->inputs.items[text_is_first];
  const Node *text = node->inputs.items[!text_is_first];
  bool is_such = text->kind == NODE_CONSTANT && text->has_text && read->kind == NODE_READ &&
                 read->sheet == 0 && read->column != NO_INDEX && !node_column(plan, read)->is_key;
  return is_such ? read : NULL;
}

/* The test for a text that holds for this row and leads to the node's value, or NULL. */
static const Node *test_behind(Frame *frame, const Node *node, size_t row, size_t *visits_left) {
  if (node->scope->kind != SCOPE_ROW || *visits_left == 0) return NULL;
  --*visits_left;
  if (column_tested_by(frame->plan, node))
    return numbers_true_at(frame_numbers(frame, node), row) ? node : NULL;
  uint32_t *inputs = arena_array(frame->arena, node->inputs.count, sizeof *inputs);
  for (size_t i = 0, count = inputs ? inputs_needed(frame, node, row, inputs) : 0; i < count; i++) {
    const Node *test = test_behind(frame, node->inputs.items[inputs[i]], row, visits_left);
    if (test) return test;
  }
  return NULL;
}

/* Whether the feed would offer its aggregate something for this row, were the match played. */
static bool would_count(const Frame *frame, const Node *feed, size_t row) {
  Number value = numbers_get(input_numbers(frame, feed, 0), row);
  return !number_is_blank(value) && number_sign(value) != 0 &&
         (!feed->inputs.items[1] || numbers_true_at(input_numbers(frame, feed, 1), row));
}

/* count(stage = "group") counts the group matches that have been played. */
static bool counts_played_matches(const Frame *frame, const Node *feed, const Node *test) {
  for (size_t row = 0; feed->inputs.items[0]->kind == NODE_CONSTANT && row < frame->rows.count; row++)
    if (rows_present_at(&frame->rows, row) && numbers_true_at(frame_numbers(frame, test), row)) return true;
  return false;
}

/* The columns of the scores, unless blanks there also mean a match that is still to come. */
static Text words_of_score_columns(Inquiry *inquiry, const Frame *frame, const Node *test) {
  const PlanSheet *sheet = &inquiry->plan->sheets[0];
  for (size_t row = 0; row < frame->rows.count; row++)
    if (!rows_present_at(&frame->rows, row) && inquiry_row_passes(inquiry, row) &&
        cell_is_blank(frame_vector(frame, column_tested_by(inquiry->plan, test))->cells[row]))
      return (Text){0};
  for (uint32_t c = 0; c < sheet->column_count; c++) {
    if (!sheet->columns[c].beside_vs || sheet->columns[c].names_entry) continue;
    if (inquiry->text.size > 0) buffer_add_string(&inquiry->text, ", ");
    plan_print_column(inquiry->plan, 0, c, &inquiry->text);
  }
  return inquiry_take(inquiry);
}

static void find_unplayed(Inquiry *inquiry, Frame *frame, const Node *feed) {
  enum { NODES_SEARCHED = 1000 };
  inquiry->failed |= !frame_evaluate(frame, feed);
  for (size_t row = 0; !inquiry->failed && row < frame->rows.count; row++) {
    if (rows_present_at(&frame->rows, row) || !inquiry_row_passes(inquiry, row) ||
        !would_count(frame, feed, row))
      continue;
    const Node *test = test_behind(frame, feed, row, &(size_t){NODES_SEARCHED});
    if (!test) continue;
    if (counts_played_matches(frame, feed, test)) return;
    const Node *read = column_tested_by(inquiry->plan, test);
    inquiry_stop(
        inquiry, context_cell_location(inquiry->context, 0, read->column, frame->rows.lines[row]),
        (Facts){.rule = words_of_score_columns(inquiry, frame, test)},
        "this match has no scores, so it would count for nothing, yet the rules give something for %s; "
        "if it counts, give it scores of 0",
        quoted(cell_text(frame_vector(frame, read)->cells[row])).text);
    return;
  }
}

void check_unplayed_matches(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  const bool *decides = plan->has_sides ? inquiry_reached_from(inquiry, 0, plan->criterion_count) : NULL;
  bool tests_for_text = false;
  for (size_t id = 0; decides && id < plan->node_count && inquiry->diagnostics->error_count == 0; id++) {
    const Node *node = plan->nodes[id];
    tests_for_text |= decides[id] && column_tested_by(plan, node);
    Look *look = tests_for_text && decides[id] && node->kind == NODE_FEED && node->is_local
                     ? inquiry_all_rows(inquiry)
                     : NULL;
    if (look && look->frame.rows.presence) find_unplayed(inquiry, &look->frame, node);
  }
}
