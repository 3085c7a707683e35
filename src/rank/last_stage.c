/* What follows the ranking: the prizes, the values that waited for them, and the columns that are printed. */
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "rank/standings.h"
#include "tally/faults/faults.h"

enum { SPREAD_COLUMNS_LIMIT = 1000 };

static bool has_late_values(const Plan *plan) {
  bool has_any = plan->prize_count > 0 || plan->spread_count > 0;
  for (size_t i = 0; i < plan->output_count; i++) has_any |= plan->outputs[i].is_late;
  return has_any;
}

/* A flag for each unit of the scope: whether its entry has not been excluded. */
static const uint8_t *mark_taking_part(Tally *tally, const Scope *scope) {
  const Units *units = frame_units(&tally->frame, scope);
  uint8_t *marks = units ? arena_array(&tally->arena, units->count, 1) : NULL;
  for (size_t unit = 0; marks && unit < units->count; unit++)
    marks[unit] =
        scores_exclusion(&tally->plan, &tally->scores, units->entry ? units->entry[unit] : unit).size == 0;
  return marks;
}

static bool evaluate_late_shows(Tally *tally) {
  const Plan *plan = &tally->plan;
  const uint8_t *needed = mark_taking_part(tally, plan_entries(plan));
  for (size_t i = plan->criterion_count; needed && i < plan->criterion_count + plan->show_count; i++)
    if (plan->outputs[i].is_late && !scores_evaluate_late(&tally->frame, &tally->scores, i, needed))
      return false;
  return needed;
}

/* ---- `show … per` ---- */

static Text label_spread(Tally *tally, const Labelled *show, Cell key) {
  Buffer *label = &tally_log(tally)->scratch;
  label->size = 0;
  if (show->is_labelled) buffer_add(label, show->label);
  if (show->is_labelled) buffer_add_byte(label, ' ');
  text_add_tidy(label, cell_is_blank(key) ? text_of("(blank)") : cell_text(key));
  return cell_text(cell_new(&tally->arena, buffer_text(label), CELL_PLAIN));
}

/* `units` has each entry's group, or NO_INDEX. */
static bool add_spread_column(Standings *standings, Tally *tally, const Spread *spread, Cell key,
                              const uint32_t *units) {
  const Entries *entries = &tally->scores.entries;
  SpreadColumn *column =
      arena_push(&tally->arena, &standings->spread_columns, &standings->spread_column_count, sizeof *column);
  bool *is_in_contest = arena_zeroed(&tally->arena, entries->contest_count, sizeof(bool));
  if (tally->arena.failed) return false;
  for (size_t entry = 0; entry < entries->count; entry++)
    is_in_contest[entries_contest(entries, entry)] |= units[entry] != NO_INDEX;
  *column = (SpreadColumn){spread, label_spread(tally, spread->show, key), .is_in_contest = is_in_contest};
  return vector_gather(&tally->arena, frame_vector(&tally->frame, spread->node), units, entries->count,
                       &column->score.vector);
}

/* Groups are numbered in the order of their first rows, and so the columns are. */
static bool add_spread(Standings *standings, Tally *tally, const Spread *spread) {
  Frame *frame = &tally->frame;
  const Scope *scope = spread->node->scope;
  const uint8_t *needed = mark_taking_part(tally, scope);
  if (!needed || !faults_report(frame, spread->node, needed)) return false;
  const Units *groups = &frame->units[scope->id];
  Cell *keys =
      frame_pick_cells(frame, frame->arena, scope->keys.items[0], groups->grouping.first, groups->count);
  uint32_t *units = arena_array(frame->arena, frame->entries.count, sizeof *units);
  Grouping columns;
  if (frame->arena->failed ||
      !keys_group(frame->arena, (Keys){groups->count, &keys, 1, .exact = frame->plan->rules->names_exact},
                  NULL, &columns))
    return false;
  if (columns.count > SPREAD_COLUMNS_LIMIT)
    return diagnostics_fail(&frame->log->diagnostics, PODIUM_BAD_DATA,
                            span_location(spread->show->spread->per.items[0]->span),
                            "this would make %zu columns, which is past the limit of 1,000; show it per a "
                            "column with fewer values",
                            columns.count);
  for (size_t column = 0; column < columns.count; column++) {
    memset(units, 0xFF, frame->entries.count * sizeof *units);
    for (uint32_t group = columns.first[column]; group < groups->count; group++)
      if (columns.of[group] == column) units[groups->entry[group]] = group;
    if (!add_spread_column(standings, tally, spread, keys[columns.first[column]], units)) return false;
  }
  return true;
}

/* Beside `show … per`, `hide` may name a column that the sheet has yet to bring. But a misspelt label must
 * not leave its column in view. */
static bool check_hidden(const Standings *standings, Tally *tally, Hidden hidden) {
  const Plan *plan = &tally->plan;
  Buffer *scratch = &tally_log(tally)->scratch;
  Nearest nearest = {.wanted = hidden.label};
  for (size_t i = 0; i < standings->spread_column_count; i++)
    if (case_fold_same(scratch, standings->spread_columns[i].label, hidden.label)) return true;
  return plan_has_label(plan, &nearest, scratch) || !nearest_is_close(&nearest) ||
         rules_hide(plan->rules, nearest.best, scratch) ||
         span_fail(&tally_log(tally)->diagnostics, hidden.span,
                   "no column of values has this label; did you mean %s?", quoted(nearest.best).text);
}

/* ---- Names and prizes as text ---- */

/* An entry for which `display` is blank keeps its own name. */
static bool find_displayed(Standings *standings, Tally *tally) {
  const Entries *entries = &tally->scores.entries;
  Buffer *name = &tally_log(tally)->scratch;
  Cell *cells = arena_array(&tally->arena, entries->count, sizeof *cells);
  for (size_t entry = 0; cells && entry < entries->count; entry++) {
    name->size = 0;
    text_add_tidy(name, cell_text(vector_cell(&tally->scores.outputs[tally->plan.display].vector, entry)));
    if (name->size == 0) entries_print_name(&tally->plan, entries, entry, name);
    cells[entry] = cell_new(&tally->arena, buffer_text(name), CELL_TYPED);
  }
  standings->displayed.vector = vector_of_cells(cells, entries->count);
  return cells;
}

static bool list_prizes(Standings *standings, Tally *tally) {
  const Awards *awards = &standings->awards;
  size_t count = tally->scores.entries.count;
  Buffer *names = &tally_log(tally)->scratch;
  Cell *cells = arena_array(&tally->arena, count, sizeof *cells);
  for (size_t entry = 0; cells && entry < count; entry++) {
    names->size = 0;
    for (size_t i = awards->first_won[entry]; i < awards->count; i++) {
      if (awards->items[i].verdicts[entry] != VERDICT_WON) continue;
      if (names->size > 0) buffer_add_string(names, "; ");
      award_print_name(&awards->items[i], &tally->scores, awards->items[i].field_of[entry], names);
    }
    cells[entry] = cell_new(&tally->arena, buffer_text(names), CELL_TYPED);
  }
  standings->prizes.vector = vector_of_cells(cells, count);
  return cells && numbers_pack(&tally->arena, awards->paid, count, &standings->amounts.vector.numbers);
}

bool standings_finish(Standings *standings, Tally *tally) {
  const Plan *plan = &tally->plan;
  if (has_late_values(plan) &&
      (!awards_give(&standings->awards, &tally->frame, &tally->scores, &standings->ranking) ||
       !evaluate_late_shows(tally)))
    return false;
  for (size_t i = 0; i < plan->spread_count; i++)
    if (!add_spread(standings, tally, &plan->spreads[i])) return false;
  for (size_t i = 0; plan->spread_count > 0 && i < plan->rules->hidden_count; i++)
    if (!check_hidden(standings, tally, plan->rules->hidden[i])) return false;
  return (plan->display == NO_INDEX || find_displayed(standings, tally)) &&
         (plan->prize_count == 0 || list_prizes(standings, tally)) && !tally->arena.failed &&
         log_ok(tally_log(tally));
}
