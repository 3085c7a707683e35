/* Setting a replay up: which rows counted, and which nodes are worth showing. */
#include "explain/replay.h"
#include "functions/across/ballots.h"
#include "tally/evaluate/evaluate.h"

enum { OMITTED_LINES_LISTED = 20 };

const Evidence *evidence_for(const Standings *standings, uint32_t entry) {
  const Tally *tally = standings->tally;
  const uint32_t *rows = NULL;
  if (tally->named.has_rows && evidence_rows_of(&tally->named, entry, &rows) > 0) return &tally->named;
  if (tally->all.has_rows) return &tally->all;
  /* One that only a roster names needs no rows, whatever was kept. */
  return tally->named.has_rows && standings->scores->entries.rows[entry] >= ROSTER_ROWS ? &tally->named
                                                                                        : NULL;
}

/* The column, where the node's values are its cells as they stand, not yet read. */
static const Node *column_unread(const Node *node) {
  while (node->kind == NODE_ONE_VALUE) node = node_passed_on(node);
  return node->kind == NODE_COLUMN || node->kind == NODE_TABLE_CELL ? node : NULL;
}

static Shown cell_value(const Replay *replay, const Node *node, const Node *column, size_t unit) {
  const Frame *frame = &replay->frame;
  const Result *result = &frame->results[node->id];
  Cell cell = vector_cell(&result->vector, unit);
  if (cell.size == 0 || !node_column(replay->plan, column)->is_numeric)
    return (Shown){.text = cell_text(cell)};
  Line line = result->lines ? result->lines[unit] : frame->units[node->scope->id].lines[unit];
  Typed typed =
      context_read_cell(frame->context, replay->arena,
                        context_column(frame->context, column->sheet, column->column, line), line, cell);
  if (typed.verdict == TYPED_BLANK) return (Shown){0};
  return (Shown){typed.verdict == TYPED_NUMBER ? typed.value : number_blank(), cell_text(cell),
                 typed.is_time ? FORMAT_TIME : FORMAT_PLAIN, false};
}

Shown replay_value(const Replay *replay, const Node *node, size_t unit) {
  if (column_unread(node)) return cell_value(replay, node, column_unread(node), unit);
  const Vector *vector = frame_vector(&replay->frame, node);
  return (Shown){numbers_get(&vector->numbers, unit), cell_text(vector_cell(vector, unit)),
                 replay->standings->formats[node->id], node_is_condition(node)};
}

void lines_add(Lines *lines, Arena *arena, Line line, size_t most) {
  Line *slot = lines->count++ < most ? arena_push(arena, &lines->first, &lines->listed, sizeof line) : NULL;
  if (slot) *slot = line;
}

/* ---- The rows ---- */

/* The number of the first `where` that the row fails, or NO_INDEX. */
static uint32_t failed_where(const Frame *frame, size_t row) {
  const Node *where = frame->plan->where;
  for (uint32_t i = 0; where && i < where->inputs.count; i++)
    if (!numbers_true_at(frame_numbers(frame, where->inputs.items[i]), row)) return i;
  return NO_INDEX;
}

/* There is an omission for each `where`, then these. */
enum { ONCE_AFTER_WHERES, UNPLAYED_AFTER_WHERES, OMISSIONS_AFTER_WHERES };

static OmittedRows *start_omissions(Replay *replay) {
  const Rules *rules = replay->plan->rules;
  size_t count = rules->wheres.count;
  OmittedRows *omissions = arena_zeroed(replay->arena, count + OMISSIONS_AFTER_WHERES, sizeof *omissions);
  if (!omissions) return NULL;
  for (size_t i = 0; i < count; i++) {
    buffer_add_string(&replay->text, "where ");
    buffer_add(&replay->text, span_words(replay->arena, rules->wheres.items[i]->span));
    omissions[i].rule = text_take(replay->arena, &replay->text);
  }
  omissions[count + ONCE_AFTER_WHERES] = (OmittedRows){
      .kind = OMITTED_BY_ONCE, .rule = text_of(rules->once_keep == KEEP_LAST ? "keep last" : "keep first")};
  omissions[count + UNPLAYED_AFTER_WHERES].kind = OMITTED_UNPLAYED;
  return omissions;
}

/* Leaves in the frame the rows that counted. Where the whole has rows, those are the ones that it has. */
static bool sift_rows(Replay *replay, Working *working, bool lists_omissions) {
  const Plan *plan = replay->plan;
  Frame *frame = &replay->frame;
  const Rows *rows = &frame->rows;
  size_t wheres = plan->rules->wheres.count;
  uint32_t *kept = arena_array(replay->arena, rows->count, sizeof *kept);
  OmittedRows *omissions = start_omissions(replay);
  const Frame *whole = replay->subset.whole;
  uint32_t *their_rows = arena_array(replay->arena, rows->count, sizeof *their_rows);
  replay->subset.rows = their_rows;
  if (replay->arena->failed || (plan->where && !frame_evaluate(frame, plan->where))) return false;
  size_t count = 0;
  for (uint32_t row = 0; row < rows->count; row++) {
    size_t why = failed_where(frame, row);
    if (why == NO_INDEX && !rows_present_at(rows, row)) why = wheres + UNPLAYED_AFTER_WHERES;
    if (why == NO_INDEX && frame_has_cells(whole)) {
      their_rows[count] = rows_find(&whole->rows, rows->numbers[row], rows_side_at(rows, row));
      if (their_rows[count] == NO_INDEX) why = wheres + ONCE_AFTER_WHERES;
    }
    if (why == NO_INDEX)
      kept[count++] = row;
    else if (lists_omissions && (rows_present_at(rows, row) || plan->has_sides))
      lines_add(&omissions[why].lines, replay->arena, rows->lines[row], OMITTED_LINES_LISTED);
  }
  working->omissions = omissions;
  for (size_t i = 0; i < wheres + OMISSIONS_AFTER_WHERES; i++)
    if (omissions[i].lines.count > 0) omissions[working->omission_count++] = omissions[i];
  if (!frame_pick_rows(frame, kept, count, frame)) return false;
  frame->rows.presence = NULL;
  return true;
}

static bool set_entry(Replay *replay, uint32_t entry) {
  const Entries *all = &replay->standings->scores->entries;
  uint32_t *entry_of_row = arena_zeroed(replay->arena, replay->frame.rows.count, sizeof *entry_of_row);
  return entry_of_row &&
         frame_pick_entries(&replay->frame, all, entries_contest(all, entry), &entry, 1, entry_of_row);
}

/* ---- The values ---- */

static void reach(Replay *replay, const Node *node, bool is_shown) {
  if (!node) return;
  replay->is_reached[node->id] = true;
  replay->is_shown[node->id] |= is_shown && node->kind != NODE_CONSTANT;
}

static void reach_all(Replay *replay, Nodes nodes, size_t from, bool are_shown) {
  for (size_t i = from; i < nodes.count; i++) reach(replay, nodes.items[i], are_shown);
}

static bool is_plain(const Node *node) { return node->kind == NODE_CONSTANT || node->kind == NODE_COLUMN; }

static bool is_plain_side(const Node *node) {
  return node->kind == NODE_SIDE && is_plain(node_beneath(node->inputs.items[0])) &&
         is_plain(node_beneath(node->inputs.items[1]));
}

/* What the entry's `if` passed over had no part in its value, and would only mislead. */
static void reach_chosen(Replay *replay, const Node *node) {
  size_t tried = 0;
  /* Beneath a value across entries, nothing has been worked out yet. work_out meets a failure again. */
  if (!frame_evaluate(&replay->frame, node)) return;
  uint32_t chosen = choice_of(&replay->frame, node, 0, &tried);
  replay->is_shown[node->id] = true;
  for (size_t i = 0; i <= tried; i += 2) reach(replay, node->inputs.items[i], false);
  if (chosen != NO_INDEX) reach(replay, node->inputs.items[chosen], false);
}

/* A formula with no name is written out where it is used. Most else has a value that a reader needs. */
static void reach_inputs(Replay *replay, const Node *node) {
  bool *is_shown = &replay->is_shown[node->id];
  const Node *passed = node_passed_on(node);
  if (veil_has(replay->veil, node, VEIL_CLOSED)) return;
  reach_all(replay, node->scope->keys, 0, true);
  if (passed) {
    /* A group's one value of a column is worth seeing beside the group's others. */
    bool stays = node->kind == NODE_ONE_VALUE && node->scope->kind == SCOPE_GROUP;
    reach(replay, passed, *is_shown || node->name.size > 0);
    *is_shown = stays || (*is_shown && node->kind == NODE_BROADCAST);
    return;
  }
  *is_shown |= node->name.size > 0 || !node_is_formula(node);
  *is_shown &= node->kind != NODE_CONSTANT && node->kind != NODE_FEED && node->kind != NODE_LIST;
  if (is_plain_side(node)) return;
  if (node_calls(node, FUNCTION_TESTS_IN_PAIRS) && node->scope->kind == SCOPE_ENTRY &&
      !veil_has(replay->veil, node, VEIL_WORKING)) {
    reach_chosen(replay, node);
    return;
  }
  if (node_calls(node, FUNCTION_COUNTS_BALLOTS)) {
    reach(replay, node->inputs.items[BALLOT_MARKS]->inputs.items[0]->inputs.items[0], true);
    const Node *weights = node->inputs.items[BALLOT_WEIGHTS];
    if (node_is_list(weights)) reach_all(replay, weights->inputs.items[0]->inputs.items[0]->inputs, 0, true);
    return;
  }
  /* A mean's sum and count have the same feeds. The pool of `overall` is other entries' business. */
  reach_all(replay, node_has_parts(node) ? node->inputs.items[0]->inputs : node->inputs,
            node->kind == NODE_OVERALL, !node_is_formula(node));
}

/* A criterion's value is public, whatever it is made of. */
static void apply_veil(Replay *replay) {
  const Plan *plan = replay->plan;
  const Veil *veil = replay->veil;
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    replay->is_shown[id] &= !veil_has(veil, node, node->name.size > 0 ? VEIL_VALUE : VEIL_VALUE | VEIL_WORDS);
  }
  for (const Output *output = veil->criteria; output < veil->criteria + veil->criterion_count; output++) {
    const Node *node = node_beneath(output->node);
    if (!output->is_countback && node->scope->kind == SCOPE_ENTRY) reach(replay, node, true);
  }
  reach(replay, plan->named_judge, true);
  reach(replay, plan->round, plan->round && !veil_has(veil, plan->round, VEIL_VALUE));
  reach_all(replay, plan->comments, 0, true);
}

static bool work_out(Replay *replay, const Output *outputs, size_t output_count) {
  const Plan *plan = replay->plan;
  replay->is_reached = arena_zeroed(replay->arena, plan->node_count, sizeof(bool));
  replay->is_shown = arena_zeroed(replay->arena, plan->node_count, sizeof(bool));
  if (replay->arena->failed) return false;
  for (size_t i = 0; i < output_count; i++) {
    if (!frame_evaluate(&replay->frame, outputs[i].node)) return false;
    reach(replay, outputs[i].node, true);
  }
  reach(replay, plan->judge, true);
  reach_all(replay, plan->once_keys, 0, !replay->veil);
  for (size_t id = plan->node_count; id-- > 0;)
    if (replay->is_reached[id]) reach_inputs(replay, plan->nodes[id]);
  if (replay->veil) apply_veil(replay);
  for (size_t id = 0; id < plan->node_count; id++)
    if (replay->is_reached[id] && !frame_evaluate(&replay->frame, plan->nodes[id])) return false;
  return frame_key_rows(&replay->frame, &(KeyRows){0});
}

/* The condition of the `exclude` that took the entry's place. Each has been given a default of false. */
static const Node *excluding_condition(Replay *replay) {
  Nodes inputs = replay->plan->outputs[replay->plan->exclusion].node->inputs;
  for (size_t i = 0; i < inputs.count; i += 2) {
    const Result *result = frame_evaluate(&replay->frame, inputs.items[i]);
    if (!result) return NULL;
    if (numbers_true_at(&result->vector.numbers, 0)) return inputs.items[i]->inputs.items[0];
  }
  return NULL;
}

static bool explain_outputs(Replay *replay, Working *working, const Output *outputs, size_t count,
                            size_t most_rows) {
  return work_out(replay, outputs, count) && replay_add_sheets(replay, working, most_rows) &&
         replay_add_steps(replay, working, outputs, count);
}

static bool replay_outputs(Replay *replay, Working *working, const Round *round, size_t most_rows) {
  const Plan *plan = replay->plan;
  if (replay->veil)
    return explain_outputs(replay, working, replay->veil->criteria, replay->veil->criterion_count, most_rows);
  Output *outputs = arena_array(replay->arena, plan->criterion_count + 1, sizeof *outputs);
  if (!outputs) return false;
  size_t block = round ? plan->outputs[round->first_criterion].block : 0;
  size_t count = 0;
  for (size_t i = 0; i < plan->criterion_count; i++)
    if (plan->outputs[i].block == block) outputs[count++] = plan->outputs[i];
  if (!round && ranking_standing(&replay->standings->ranking, *replay->subset.entries) == UNPLACED_EXCLUDED) {
    replay->exclusion = excluding_condition(replay);
    if (!replay->exclusion) return false;
    outputs[count++] = (Output){.node = replay->exclusion};
  }
  return explain_outputs(replay, working, outputs, count, most_rows);
}

static bool replay_entry(Working *working, Arena *arena, const Standings *standings, uint32_t entry,
                         const Round *round, size_t most_rows, const Veil *veil) {
  const Evidence *evidence = evidence_for(standings, entry);
  *working = (Working){.is_known = evidence};
  if (!evidence) return true;
  uint32_t their_entry = round ? round_find(round, entry) : entry;
  Replay replay = {.standings = standings,
                   .plan = standings->plan,
                   .arena = arena,
                   .veil = veil,
                   .subset = {round ? &round->frame : &standings->tally->frame, &their_entry, NULL}};
  const uint32_t *picked = NULL;
  size_t count = evidence_rows_of(evidence, entry, &picked);
  Rows rows;
  bool ok = log_init(&replay.log, &standings->tally->context) &&
            rows_gather(arena, &evidence->rows, picked, count, &rows) &&
            frame_init(&replay.frame, &replay.log, arena, rows) && sift_rows(&replay, working, !round) &&
            set_entry(&replay, entry) &&
            subset_keep_values(&replay.subset, &replay.frame, node_looks_across) &&
            replay_outputs(&replay, working, round, most_rows) && !replay.text.failed && !arena->failed;
  log_free(&replay.log);
  buffer_free(&replay.text);
  return ok;
}

bool working_make(Working *working, Arena *arena, const Standings *standings, uint32_t entry,
                  const Round *round, size_t most_rows) {
  return replay_entry(working, arena, standings, entry, round, most_rows, NULL);
}

bool working_make_veiled(Working *working, Arena *arena, const Standings *standings, uint32_t entry,
                         const Veil *veil) {
  return replay_entry(working, arena, standings, entry, NULL, SIZE_MAX, veil);
}
