/* Doubts about blank cells. */
#include "doubts/checks.h"
#include "rules/column_roles.h"
#include "tally/evaluate/evaluate.h"
#include "tally/faults/blank_terms.h"

#include <inttypes.h>

void check_blank_cells(Inquiry *inquiry) {
  for (size_t sheet = 0; sheet < inquiry->plan->sheet_count; sheet++) {
    for (uint32_t c = 0; c < inquiry->plan->sheets[sheet].column_count; c++) {
      const Occurrences *blanks = &inquiry->log->columns[sheet][c].blanks;
      if (blanks->count == 0) continue;
      Facts facts = plan_column_facts(inquiry->plan, sheet, c);
      /* Where the lowest wins, a 0 for a missing result would. */
      if (inquiry->plan->outputs[0].direction != DIRECTION_LOWEST ||
          column_names_an_adjustment(inquiry_heading(inquiry, sheet, c)))
        facts.value = text_of("0");
      inquiry_warn(inquiry, context_cell_location(inquiry->context, sheet, c, blanks->lines[0]), blanks,
                   facts, "%s has %" PRIu64 " blank %s, on %s; a blank is not counted as 0",
                   excerpt(words_of_column(inquiry, sheet, c)).text, blanks->count,
                   blanks->count == 1 ? "cell" : "cells", words_of_occurrences(inquiry, blanks));
    }
  }
}

void check_unmatched_rows(Inquiry *inquiry) {
  for (size_t sheet = 1; sheet < inquiry->plan->sheet_count; sheet++) {
    for (uint32_t c = 0; c < inquiry->plan->sheets[sheet].column_count; c++) {
      const Occurrences *rows = &inquiry->log->columns[sheet][c].unmatched;
      if (rows->count == 0) continue;
      inquiry_warn(inquiry, context_cell_location(inquiry->context, sheet, c, rows->lines[0]), rows,
                   plan_column_facts(inquiry->plan, sheet, c),
                   "%s is blank where %s has no match, on %s; a blank is not counted as 0",
                   excerpt(words_of_column(inquiry, sheet, c)).text,
                   excerpt(text_of(inquiry->context->inputs[sheet - 1]->name)).text,
                   words_of_occurrences(inquiry, rows));
    }
  }
}

/* ---- A blank penalty or bonus. `sum` stops for any blank term by itself. ---- */

static uint64_t blanks_warned_of(const Inquiry *inquiry, const Node *read) {
  const ColumnLog *log = &inquiry->log->columns[read->sheet][read->column];
  return log->blanks.count + log->unmatched.count;
}

/* A missing round leaves no result. What is taken off a score, or is mostly blank, may well mean nothing to
 * add. */
static bool is_adjustment(const Inquiry *inquiry, const Frame *frame, BlankTerm term) {
  uint64_t blanks = blanks_warned_of(inquiry, term.read);
  return blanks > 0 &&
         (column_names_an_adjustment(inquiry_heading(inquiry, term.read->sheet, term.read->column)) ||
          (term.is_subtracted && inquiry->plan->outputs[0].direction == DIRECTION_HIGHEST) ||
          (term.terms->inputs.count == 2 && blanks > 1 &&
           2 * blanks > frame->units[term.read->scope->id].count));
}

static void stop_for_adjustments(Inquiry *inquiry, Look *look, const Node *terms) {
  for (size_t unit = 0; look->needed[terms->id] && unit < look->frame.units[terms->scope->id].count; unit++) {
    BlankTerm term =
        look->needed[terms->id][unit] ? blank_term_find(&look->frame, terms, unit) : (BlankTerm){0};
    if (term.terms == terms && is_adjustment(inquiry, &look->frame, term) &&
        !inquiry_is_excluded(inquiry, terms->scope, unit))
      diagnostics_add_error(inquiry->diagnostics, blank_term_describe(&look->frame, term, unit));
  }
}

void check_blank_adjustments(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  const bool *decides = inquiry_reached_from(inquiry, 0, 1);
  bool has_blanks = false;
  for (size_t id = 0; decides && id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (decides[id] && node_reads_numbers(node)) has_blanks |= blanks_warned_of(inquiry, node) > 0;
    Look *look = has_blanks && decides[id] && node->kind == NODE_ARITHMETIC ? inquiry_counted(inquiry) : NULL;
    if (look) stop_for_adjustments(inquiry, look, node);
  }
}

/* ---- Blank keys. A spreadsheet saves a merged cell in its first row alone. ---- */

static bool is_blank_contest(const Inquiry *inquiry, size_t contest) {
  return keys_blank_at(inquiry->entries->keys, inquiry->plan->contest_key_count, contest);
}

void check_blank_contests(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  const Entries *entries = inquiry->entries;
  const PlanColumn *column = plan->contest_key_count > 0 ? node_column(plan, plan->keys[0].node) : NULL;
  if (entries->contest_count < 2 || (column && column->allows_blank)) return;
  for (size_t contest = 0; contest < entries->contest_count; contest++) {
    ContestSpan span = inquiry->standings->ranking.contests[contest];
    if (!is_blank_contest(inquiry, contest) || span.placed_end == span.start) continue;
    const Node *key = plan->keys[0].node;
    uint32_t winner = standings_entry(inquiry->standings, span.start);
    plan_print_key(plan, 0, &inquiry->text);
    Facts facts = plan_column_facts(plan, key->sheet, key->column);
    facts.rule = inquiry_take(inquiry);
    if (column && entries->contest_count == 2) facts.cell = cell_text(entries->keys[0][1 - contest]);
    Location at = entries->lines ? context_location(inquiry->context, entries->lines[winner])
                                 : input_location(inquiry->context->inputs[plan->sheet_count - 1], 0, 0);
    inquiry_stop(inquiry, at, facts,
                 "%s is blank for %s, which would win a contest of its own; fill it in on every row, or say "
                 "what a blank means",
                 excerpt(facts.rule).text, words_of_entry(inquiry, entries, winner));
  }
}

/* Rows that stand in for folded ones have only their keys. */
static const Cell *key_cells(Arena *arena, const Frame *frame, uint32_t column) {
  const Rows *rows = &frame->rows;
  if (frame_has_cells(frame))
    return rows_ids(rows, column) ? text_ids_gather(arena, &rows->ids[column], NULL, rows->count)
                                  : rows->columns[column];
  Nodes keys = frame->plan->row_keys;
  for (size_t k = 0; k < keys.count; k++)
    if (keys.items[k]->sheet == 0 && keys.items[k]->column == column)
      return frame_pick_cells(frame, arena, keys.items[k], NULL, rows->count);
  return NULL;
}

static void stop_for_blank_key(Inquiry *inquiry, const Frame *frame, const Scores *scores, uint32_t column) {
  const Cell *cells = key_cells(&inquiry->arena, frame, column);
  if (!cells) return;
  Occurrences blanks = {0};
  Text above = {0};
  Text filled = {0};
  for (size_t row = 0; row < frame->rows.count; row++) {
    if (!cell_is_blank(cells[row])) {
      filled = cell_text(cells[row]);
    } else if (scores_standing(inquiry->plan, scores, frame->entry_of_row[row]) == PLACED &&
               (row == 0 || frame->rows.lines[row] != frame->rows.lines[row - 1])) {
      /* One `treat` can fill them all in only if they all stand below one key. */
      above = blanks.count == 0 || text_equal(above, filled) ? filled : (Text){0};
      log_occurrence(inquiry->log, &blanks, frame->rows.lines[row], (Text){0});
    }
  }
  if (blanks.count == 0 || (frame_has_cells(frame) && filled.size == 0)) return;
  Facts facts = plan_column_facts(inquiry->plan, 0, column);
  if (frame_has_cells(frame)) facts.cell = above;
  inquiry_stop(inquiry, context_cell_location(inquiry->context, 0, column, blanks.lines[0]), facts,
               "rows are grouped by %s, which is blank on %s; such rows could belong to the group above, or "
               "make one of their own; fill it in on every row, or say what a blank means",
               excerpt(words_of_column(inquiry, 0, column)).text, words_of_occurrences(inquiry, &blanks));
}

void check_blank_keys(Inquiry *inquiry) {
  const Tally *tally = inquiry->tally;
  for (uint32_t c = 0; c < inquiry->plan->sheets[0].column_count; c++) {
    const ColumnLog *log = &inquiry->log->columns[0][c];
    if (!log->has_blank_key || !log->has_key || !tally->frame.plan) continue;
    const Look *look = frame_has_cells(&tally->frame) ? NULL : inquiry_counted(inquiry);
    stop_for_blank_key(inquiry, look ? &look->frame : &tally->frame,
                       look ? &inquiry->counted_scores : &tally->scores, c);
  }
}
