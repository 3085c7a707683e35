#include "audit/trials/shortcut.h"

#include "audit/trials/recount.h"
#include "tally/evaluate/subset.h"

/* How a shortcut comes by a node's values. */
typedef enum {
  WAY_NONE,    /* It needs the rows. */
  WAY_WORKED,  /* The engine works it out from its inputs. */
  WAY_KEPT,    /* No trial changes it. */
  WAY_TOTAL,   /* A sum or a count, which is adjusted. */
  WAY_RECOUNT, /* A count of ballots. */
} Way;

/* A node that the frame is given. */
typedef struct {
  const Node *node;
  uint32_t *value_counts; /* A sum's: how many values each entry has in it. */
  Recount recount;
} Given;

/* One argument of a total. */
typedef struct {
  uint32_t given;
  const Node *feed;
} Term;

struct Shortcut {
  const Auditor *auditor;
  Plan plan;
  uint8_t *ways;
  Given *givens;
  size_t given_count;
  uint32_t *worked; /* The ids of the other nodes that the frame needs. */
  size_t worked_count;
  Term *terms;
  size_t term_count;
  Lists terms_of;    /* For each node, the terms whose value it is. */
  bool *is_indirect; /* For each node: it bears on a given one otherwise than as a term's value. */
  bool has_recount;
};

/* ---- Which nodes need the rows ---- */

static bool has_local_feeds(const Node *node) {
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *feed = node->inputs.items[i];
    if (feed->kind != NODE_FEED || !feed->is_local || feed->inputs.items[2]) return false;
  }
  return true;
}

static Way least_way(const uint8_t *ways, Nodes nodes, Way way) {
  for (size_t i = 0; i < nodes.count && way != WAY_NONE; i++)
    if (nodes.items[i] && ways[nodes.items[i]->id] != WAY_KEPT)
      way = ways[nodes.items[i]->id] == WAY_NONE ? WAY_NONE : WAY_WORKED;
  return way;
}

static Way find_way(const Shortcut *shortcut, const Node *node) {
  const Scope *scope = node->scope;
  bool is_done = scope->kind == SCOPE_ENTRY && shortcut->auditor->frame->results[node->id].is_done;
  if (scope->kind == SCOPE_POOL ? scope->base->kind != SCOPE_ENTRY : scope->kind != SCOPE_ENTRY)
    return WAY_NONE;
  if (node_spans_contests(node)) return is_done ? WAY_KEPT : WAY_NONE;
  if (node_calls(node, FUNCTION_COUNTS_BALLOTS))
    return is_done && recount_suits(node) &&
                   least_way(shortcut->ways, node_criteria(node), WAY_WORKED) != WAY_NONE
               ? WAY_RECOUNT
               : WAY_NONE;
  if (is_done && node->kind == NODE_ONE_VALUE && has_local_feeds(node)) return WAY_KEPT;
  if (is_done && node_calls(node, FUNCTION_ADDS | FUNCTION_COUNTS) && has_local_feeds(node)) return WAY_TOTAL;
  bool may_keep = is_done && !node_looks_across(node) && !node_is_list(node) && node->kind != NODE_FEED &&
                  node->kind != NODE_CRITERION && !(node->uses & USES_STANDINGS) &&
                  !node_is(node, TRAIT_ACCUMULATES);
  return least_way(shortcut->ways, scope->keys,
                   least_way(shortcut->ways, node->inputs, may_keep ? WAY_KEPT : WAY_WORKED));
}

/* Leaves out the criteria from the first that needs the rows, since those only break ties. Marks the outputs
 * that are left in `needed`, and says whether all of them can be had. */
static bool choose_outputs(Shortcut *shortcut, bool *needed) {
  Plan *plan = &shortcut->plan;
  size_t criteria = 0;
  while (criteria < plan->criterion_count && !plan->outputs[criteria].block &&
         shortcut->ways[plan->outputs[criteria].node->id] != WAY_NONE)
    criteria++;
  bool suffices = criteria > 0;
  for (size_t i = 0; i < plan->output_count; i++) {
    size_t id = plan->outputs[i].node->id;
    bool is_left_out = (i >= criteria && i < plan->criterion_count) ||
                       (i == plan->list_by && shortcut->ways[id] == WAY_NONE);
    plan->outputs[i].is_late |= is_left_out;
    if (is_left_out && i == plan->list_by) plan->list_by = NO_INDEX;
    if (is_left_out || !variant_uses_output(plan, i)) continue;
    needed[id] = true;
    suffices &= shortcut->ways[id] != WAY_NONE;
  }
  for (size_t i = 0; i < plan->prize_count; i++)
    for (size_t k = 0; k < plan->prizes[i].amounts.count; k++)
      needed[plan->prizes[i].amounts.items[k]->id] = true;
  plan->criterion_count = criteria;
  return suffices;
}

static void mark_nodes(bool *marks, Nodes nodes) {
  for (size_t i = 0; i < nodes.count; i++)
    if (nodes.items[i]) marks[nodes.items[i]->id] = true;
}

static void spread_needs(const Shortcut *shortcut, bool *needed) {
  for (size_t id = shortcut->plan.node_count; id-- > 0;) {
    const Node *node = shortcut->plan.nodes[id];
    if (needed[id] && shortcut->ways[id] == WAY_RECOUNT) mark_nodes(needed, node_criteria(node));
    if (!needed[id] || shortcut->ways[id] != WAY_WORKED) continue;
    mark_nodes(needed, node->inputs);
    mark_nodes(needed, node->scope->keys);
  }
}

/* ---- Totals ---- */

static bool is_fed(const Frame *whole, const Node *feed, size_t row) {
  const Node *condition = feed->inputs.items[1];
  return !condition || numbers_true_at(frame_numbers(whole, condition), row);
}

static bool has_value(const Frame *whole, const Node *feed, size_t row) {
  return !vector_blank_at(frame_vector(whole, feed->inputs.items[0]), row);
}

static bool add_terms(Arena *arena, Shortcut *shortcut, Given *given) {
  const Auditor *auditor = shortcut->auditor;
  if (node_calls(given->node, FUNCTION_ADDS))
    given->value_counts = arena_zeroed(arena, auditor->frame->entries.count, sizeof(uint32_t));
  for (size_t i = 0; i < given->node->inputs.count; i++) {
    const Node *feed = given->node->inputs.items[i];
    Term *term = arena_push(arena, &shortcut->terms, &shortcut->term_count, sizeof *term);
    if (!term) return false;
    *term = (Term){(uint32_t)(given - shortcut->givens), feed};
    mark_nodes(shortcut->is_indirect, feed->inputs.items[0]->inputs);
    mark_nodes(shortcut->is_indirect, (Nodes){feed->inputs.items + 1, 1});
    for (size_t row = 0; given->value_counts && row < auditor->frame->rows.count; row++)
      given->value_counts[auditor_entry(auditor, row)] +=
          is_fed(auditor->frame, feed, row) && has_value(auditor->frame, feed, row);
  }
  return !arena->failed;
}

static bool add_given(Auditor *auditor, Shortcut *shortcut, const Node *node) {
  Given *given = arena_push(&auditor->arena, &shortcut->givens, &shortcut->given_count, sizeof *given);
  if (!given) return false;
  given->node = node;
  if (shortcut->ways[node->id] == WAY_TOTAL) return add_terms(&auditor->arena, shortcut, given);
  shortcut->is_indirect[node->id] = !node_spans_contests(node);
  shortcut->has_recount |= shortcut->ways[node->id] == WAY_RECOUNT;
  return shortcut->ways[node->id] == WAY_KEPT || recount_init(&given->recount, auditor, node);
}

static bool index_terms(Arena *arena, Shortcut *shortcut) {
  uint32_t *values = arena_array(arena, shortcut->term_count, sizeof *values);
  for (size_t i = 0; values && i < shortcut->term_count; i++)
    values[i] = (uint32_t)shortcut->terms[i].feed->inputs.items[0]->id;
  plan_mark_inputs(&shortcut->plan, shortcut->is_indirect);
  return values &&
         lists_make(arena, values, shortcut->term_count, shortcut->plan.node_count, &shortcut->terms_of);
}

const Shortcut *shortcut_find(Auditor *auditor) {
  Arena *arena = &auditor->arena;
  const Plan *bare = auditor->bare;
  Shortcut shortcut = {auditor, *bare, arena_zeroed(arena, bare->node_count, 1),
                       .worked = arena_array(arena, bare->node_count, sizeof(uint32_t)),
                       .is_indirect = arena_zeroed(arena, bare->node_count, sizeof(bool))};
  shortcut.plan.outputs = arena_copy(arena, bare->outputs, bare->output_count, sizeof(Output));
  bool *needed = arena_zeroed(arena, bare->node_count, sizeof *needed);
  if (arena->failed) return NULL;
  for (size_t id = 0; id < bare->node_count; id++)
    shortcut.ways[id] = (uint8_t)find_way(&shortcut, bare->nodes[id]);
  if (!choose_outputs(&shortcut, needed)) return NULL;
  spread_needs(&shortcut, needed);
  for (uint32_t id = 0; id < bare->node_count; id++) {
    if (!needed[id]) continue;
    if (shortcut.ways[id] == WAY_WORKED)
      shortcut.worked[shortcut.worked_count++] = id;
    else if (!add_given(auditor, &shortcut, bare->nodes[id]))
      return NULL;
  }
  return index_terms(arena, &shortcut) ? arena_copy(arena, &shortcut, 1, sizeof shortcut) : NULL;
}

const Plan *shortcut_plan(const Shortcut *shortcut) { return &shortcut->plan; }

bool shortcut_accepts(const Shortcut *shortcut, const Trial *trial) {
  if (trial->plan || trial->swaps || trial->parted || trial->added || trial->merged) return false;
  for (size_t i = 0; i < trial->edit_count; i++)
    if (shortcut->is_indirect[trial->edits[i].node->id]) return false;
  return trial->dropped_count == 0 || trial->drops_ballot || !shortcut->has_recount;
}

/* ---- One trial ---- */

/* A total of one entry, as the trial has it so far. */
typedef struct {
  Number value;
  uint32_t lost; /* How many of its values have gone. */
} Running;

typedef struct {
  const Shortcut *shortcut;
  Picked picked;
  Arena *arena;
  Running *totals; /* For each given node, and then each entry. */
  bool is_closed;
} Adjusting;

/* A sum of no values is 0 or blank, as the rows have it. So the engine must look at those again. */
static void adjust(Adjusting *adjusting, Term term, uint32_t row, Number replacement) {
  const Auditor *auditor = adjusting->shortcut->auditor;
  if (!is_fed(auditor->frame, term.feed, row)) return;
  const Given *given = &adjusting->shortcut->givens[term.given];
  uint32_t entry = auditor_entry(auditor, row);
  Running *total = &adjusting->totals[term.given * adjusting->picked.count + adjusting->picked.map[entry]];
  bool had = has_value(auditor->frame, term.feed, row);
  bool has = !number_is_blank(replacement);
  Number old = numbers_get(frame_numbers(auditor->frame, term.feed->inputs.items[0]), row);
  if (!given->value_counts) old = replacement = number_whole(1);
  if (had) total->value = number_work(adjusting->arena, total->value, '-', old);
  if (has) total->value = number_work(adjusting->arena, total->value, '+', replacement);
  total->lost += had && !has;
  adjusting->is_closed |= given->value_counts && total->lost == given->value_counts[entry];
}

static void adjust_totals(Adjusting *adjusting, const Trial *trial, uint32_t *rows_lost) {
  const Shortcut *shortcut = adjusting->shortcut;
  for (size_t i = 0; i < trial->dropped_count; i++) {
    uint32_t entry = auditor_entry(shortcut->auditor, trial->dropped[i]);
    adjusting->is_closed |=
        ++rows_lost[adjusting->picked.map[entry]] == lists_size(shortcut->auditor->entry_rows, entry);
    for (size_t k = 0; k < shortcut->term_count; k++)
      adjust(adjusting, shortcut->terms[k], trial->dropped[i], number_blank());
  }
  for (size_t i = 0; i < trial->edit_count; i++) {
    const Edit *edit = &trial->edits[i];
    const uint32_t *terms = lists_items(shortcut->terms_of, edit->node->id);
    for (size_t k = 0; k < lists_size(shortcut->terms_of, edit->node->id); k++)
      adjust(adjusting, shortcut->terms[terms[k]], edit->row, edit->value);
  }
}

static bool give(const Adjusting *adjusting, size_t number, const Trial *trial, Frame *frame) {
  const Given *given = &adjusting->shortcut->givens[number];
  Picked picked = adjusting->picked;
  Way way = adjusting->shortcut->ways[given->node->id];
  Result *result = &frame->results[given->node->id];
  *result = (Result){.is_done = true};
  if (way == WAY_RECOUNT) return recount_run(&given->recount, trial, picked.entries, frame, result);
  if (way == WAY_KEPT)
    return vector_gather(frame->arena, frame_vector(adjusting->shortcut->auditor->frame, given->node),
                         picked.entries, picked.count, &result->vector);
  Number *values = arena_array(frame->arena, picked.count, sizeof *values);
  for (size_t i = 0; values && i < picked.count; i++)
    values[i] = adjusting->totals[number * picked.count + i].value;
  return values && numbers_pack(frame->arena, values, picked.count, &result->vector.numbers);
}

ShortcutEnd shortcut_fill(const Shortcut *shortcut, const Trial *trial, Picked picked, Frame *frame) {
  const Frame *whole = shortcut->auditor->frame;
  Adjusting adjusting = {shortcut, picked, frame->arena,
                         arena_array(frame->arena, shortcut->given_count * picked.count, sizeof(Running)),
                         false};
  uint32_t *rows_lost = arena_zeroed(frame->arena, picked.count, sizeof *rows_lost);
  if (frame->arena->failed) return SHORTCUT_FAILED;
  for (size_t k = 0; k < shortcut->given_count; k++) {
    const Node *node = shortcut->givens[k].node;
    for (size_t i = 0; shortcut->ways[node->id] == WAY_TOTAL && i < picked.count; i++)
      adjusting.totals[k * picked.count + i] =
          (Running){numbers_get(frame_numbers(whole, node), picked.entries[i]), 0};
  }
  adjust_totals(&adjusting, trial, rows_lost);
  if (adjusting.is_closed) return SHORTCUT_CLOSED;
  for (size_t i = 0; i < shortcut->worked_count; i++) frame->results[shortcut->worked[i]] = (Result){0};
  memset(frame->units, 0, frame->plan->scope_count * sizeof *frame->units);
  frame_set_rows(frame, (Rows){0});
  bool ok = frame_pick_entries(frame, &whole->entries, trial->contest, picked.entries, picked.count, NULL);
  for (size_t k = 0; ok && k < shortcut->given_count; k++) ok = give(&adjusting, k, trial, frame);
  return ok ? SHORTCUT_TAKEN : SHORTCUT_FAILED;
}
