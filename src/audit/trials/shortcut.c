#include "audit/trials/shortcut.h"

#include "audit/trials/recount.h"
#include "audit/trials/variations.h"
#include "audit/trials/ways.h"
#include "tally/evaluate/subset.h"

/* A node that the frame is given. */
typedef struct {
  const Node *node;
  uint32_t *value_counts; /* A sum's: how many values each entry has in it. */
  size_t number;          /* Among the variations' nodes. */
  Recount recount;
} Given;

struct Shortcut {
  const Auditor *auditor;
  Ways ways;
  Given *givens;
  size_t given_count;
  uint32_t *worked; /* The ids of the other nodes that the frame needs. */
  size_t worked_count;
  Terms terms; /* Of the totals, which are numbered as they are given. */
  Variations variations;
  bool *is_indirect;       /* For each node: it bears on a given one otherwise than as a term's value. */
  bool needs_whole_judges; /* It cannot leave out some of a judge's rows and not others. */
};

/* ---- Before any trial ---- */

static bool add_total(Arena *arena, Shortcut *shortcut, Given *given) {
  const Auditor *auditor = shortcut->auditor;
  size_t first = shortcut->terms.count;
  shortcut->needs_whole_judges |= !terms_suit(given->node);
  if (node_calls(given->node, FUNCTION_ADDS))
    given->value_counts = arena_zeroed(arena, auditor->frame->entries.count, sizeof(uint32_t));
  if (!terms_add(arena, &shortcut->terms, given->node, (uint32_t)(given - shortcut->givens),
                 shortcut->is_indirect))
    return false;
  for (size_t i = first; given->value_counts && i < shortcut->terms.count; i++)
    for (uint32_t row = 0; row < auditor->frame->rows.count; row++)
      given->value_counts[auditor_entry(auditor, row)] +=
          term_has_value(auditor, shortcut->terms.items[i], row);
  return !arena->failed;
}

static bool add_varied(Arena *arena, Variations *variations, Given *given) {
  given->number = variations->nodes.count;
  const Node **slot =
      arena_push(arena, (void *)&variations->nodes.items, &variations->nodes.count, sizeof(Node *));
  if (slot) *slot = given->node;
  return slot;
}

static bool add_node(Auditor *auditor, Shortcut *shortcut, const Node *node) {
  Arena *arena = &auditor->arena;
  Way way = shortcut->ways.of[node->id];
  if (way == WAY_WORKED) shortcut->worked[shortcut->worked_count++] = (uint32_t)node->id;
  if ((way == WAY_LIST || way == WAY_VARIED) && terms_suit(node) &&
      !terms_add(arena, &shortcut->variations.terms, node, (uint32_t)node->id, shortcut->is_indirect))
    return false;
  if (way == WAY_WORKED || way == WAY_LIST) return true;
  Given *given = arena_push(arena, &shortcut->givens, &shortcut->given_count, sizeof *given);
  if (!given) return false;
  given->node = node;
  if (way == WAY_TOTAL) return add_total(arena, shortcut, given);
  if (way == WAY_VARIED) return add_varied(arena, &shortcut->variations, given);
  shortcut->is_indirect[node->id] = !node_spans_contests(node);
  shortcut->needs_whole_judges |= way == WAY_RECOUNT;
  return way == WAY_KEPT || recount_init(&given->recount, auditor, node);
}

static bool find_variations(Auditor *auditor, Shortcut *shortcut) {
  bool *is_accepted = arena_array(&auditor->arena, auditor->trial_count, sizeof *is_accepted);
  for (size_t i = 0; is_accepted && i < auditor->trial_count; i++)
    is_accepted[i] = shortcut_accepts(shortcut, auditor->trials[i]);
  return is_accepted && variations_find(&shortcut->variations, auditor, is_accepted);
}

const Shortcut *shortcut_find(Auditor *auditor) {
  Arena *arena = &auditor->arena;
  const Plan *plan = auditor->bare;
  Shortcut shortcut = {auditor, .worked = arena_array(arena, plan->node_count, sizeof(uint32_t)),
                       .is_indirect = arena_zeroed(arena, plan->node_count, sizeof(bool))};
  if (arena->failed || !ways_find(&shortcut.ways, auditor)) return NULL;
  for (size_t id = 0; id < plan->node_count; id++)
    if (shortcut.ways.is_needed[id] && !add_node(auditor, &shortcut, plan->nodes[id])) return NULL;
  plan_mark_inputs(plan, shortcut.is_indirect);
  return terms_index(arena, &shortcut.terms, plan) && terms_index(arena, &shortcut.variations.terms, plan) &&
                 find_variations(auditor, &shortcut)
             ? arena_copy(arena, &shortcut, 1, sizeof shortcut)
             : NULL;
}

const Plan *shortcut_plan(const Shortcut *shortcut) { return &shortcut->ways.plan; }

Trial *const *shortcut_batches(const Shortcut *shortcut, size_t *count) {
  *count = shortcut->variations.batch_count;
  return shortcut->variations.batches;
}

bool shortcut_accepts(const Shortcut *shortcut, const Trial *trial) {
  if (trial->plan || trial->swaps || trial->parted || trial->added || trial->merged) return false;
  for (size_t i = 0; i < trial->edit_count; i++)
    if (shortcut->is_indirect[trial->edits[i].node->id]) return false;
  return trial->dropped_count == 0 || trial->drops_judge || !shortcut->needs_whole_judges;
}

/* ---- One trial ---- */

/* The values of the given nodes, as the trial has them so far. Each array is by node and then by entry. */
typedef struct {
  const Shortcut *shortcut;
  Picked picked;
  Arena *arena;
  Number *values;
  uint32_t *lost; /* How many of a sum's values have gone. */
} Adjusting;

/* A sum of no values is 0 or blank, as the rows have it. So it gives false for that. */
static bool adjust_total(Adjusting *adjusting, TermChange change) {
  const Given *given = &adjusting->shortcut->givens[change.aggregate];
  size_t at = change.aggregate * adjusting->picked.count + adjusting->picked.map[change.entry];
  Number *value = &adjusting->values[at];
  bool has_value = !number_is_blank(change.after);
  if (!given->value_counts) change.before = change.after = number_whole(1);
  if (change.had_value) *value = number_work(adjusting->arena, *value, '-', change.before);
  if (has_value) *value = number_work(adjusting->arena, *value, '+', change.after);
  adjusting->lost[at] += change.had_value && !has_value;
  return !given->value_counts || adjusting->lost[at] < given->value_counts[change.entry];
}

/* False where a variation is not known. A blank may hide a fault, so it counts as that. */
static bool vary(Adjusting *adjusting, const Trial *trial, size_t number) {
  const Variations *variations = &adjusting->shortcut->variations;
  const uint32_t *ids = lists_items(variations->of_trial, trial->number);
  for (size_t i = 0; i < lists_size(variations->of_trial, trial->number); i++) {
    Number value =
        variations->values[ids[i] * variations->nodes.count + adjusting->shortcut->givens[number].number];
    adjusting->values[number * adjusting->picked.count + adjusting->picked.map[variations->entries[ids[i]]]] =
        value;
    if (number_is_blank(value)) return false;
  }
  return true;
}

static bool empties_an_entry(const Adjusting *adjusting, const Trial *trial) {
  const Auditor *auditor = adjusting->shortcut->auditor;
  uint32_t *lost = arena_zeroed(adjusting->arena, adjusting->picked.count, sizeof *lost);
  for (size_t i = 0; lost && i < trial->dropped_count; i++) {
    uint32_t entry = auditor_entry(auditor, trial->dropped[i]);
    if (++lost[adjusting->picked.map[entry]] == lists_size(auditor->entry_rows, entry)) return true;
  }
  return false;
}

/* Says whether the shortcut is open to the trial. */
static bool adjust(Adjusting *adjusting, const Trial *trial) {
  const Shortcut *shortcut = adjusting->shortcut;
  Picked picked = adjusting->picked;
  for (size_t k = 0; k < shortcut->given_count; k++) {
    const Node *node = shortcut->givens[k].node;
    Way way = shortcut->ways.of[node->id];
    for (size_t i = 0; (way == WAY_TOTAL || way == WAY_VARIED) && i < picked.count; i++)
      adjusting->values[k * picked.count + i] =
          numbers_get(frame_numbers(shortcut->auditor->frame, node), picked.entries[i]);
    if (way == WAY_VARIED && !vary(adjusting, trial, k)) return false;
  }
  size_t count = 0;
  const TermChange *changes =
      terms_list_changes(adjusting->arena, &shortcut->terms, shortcut->auditor, trial, &count);
  for (size_t i = 0; i < count; i++)
    if (!adjust_total(adjusting, changes[i])) return false;
  return !empties_an_entry(adjusting, trial);
}

static bool give(const Adjusting *adjusting, size_t number, const Trial *trial, Frame *frame) {
  const Given *given = &adjusting->shortcut->givens[number];
  Picked picked = adjusting->picked;
  Way way = adjusting->shortcut->ways.of[given->node->id];
  Result *result = &frame->results[given->node->id];
  *result = (Result){.is_done = true};
  if (way == WAY_RECOUNT) return recount_run(&given->recount, trial, picked.entries, frame, result);
  if (way == WAY_KEPT)
    return vector_gather(frame->arena, frame_vector(adjusting->shortcut->auditor->frame, given->node),
                         picked.entries, picked.count, &result->vector);
  return numbers_pack(frame->arena, adjusting->values + number * picked.count, picked.count,
                      &result->vector.numbers);
}

ShortcutEnd shortcut_fill(const Shortcut *shortcut, const Trial *trial, Picked picked, Frame *frame) {
  Arena *arena = frame->arena;
  size_t count = shortcut->given_count * picked.count;
  Adjusting adjusting = {shortcut, picked, arena, arena_array(arena, count, sizeof(Number)),
                         arena_zeroed(arena, count, sizeof(uint32_t))};
  bool is_open = !arena->failed && adjust(&adjusting, trial);
  if (arena->failed) return SHORTCUT_FAILED;
  if (!is_open) return SHORTCUT_CLOSED;
  for (size_t i = 0; i < shortcut->worked_count; i++) frame->results[shortcut->worked[i]] = (Result){0};
  memset(frame->units, 0, frame->plan->scope_count * sizeof *frame->units);
  frame_set_rows(frame, (Rows){0});
  bool ok = frame_pick_entries(frame, &shortcut->auditor->frame->entries, trial->contest, picked.entries,
                               picked.count, NULL);
  for (size_t k = 0; ok && k < shortcut->given_count; k++) ok = give(&adjusting, k, trial, frame);
  return ok ? SHORTCUT_TAKEN : SHORTCUT_FAILED;
}
