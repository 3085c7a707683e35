#include "audit/trials/recount.h"

bool recount_suits(const Node *node) {
  for (size_t i = BALLOT_MARKS; i <= BALLOT_JUDGES; i++) {
    const Node *list = node->inputs.items[i];
    if (list->kind == NODE_LIST && !list->inputs.items[0]->is_local) return false;
  }
  return node->inputs.items[BALLOT_JUDGES]->kind == NODE_LIST;
}

static bool find_ballots(Recount *recount, Arena *arena, const Call *call, uint32_t number) {
  const Auditor *auditor = recount->auditor;
  const ContestAudit *contest = &auditor->audit->contests[number];
  if (contest->judge_count == 0) return true;
  const Count *count = count_of_entry(call, auditor_entry_at(auditor, contest, 0));
  size_t judges = contest->judge_count;
  Cell *names = arena_array(arena, judges + count->ballot_count, sizeof *names);
  if (!names) return false;
  for (size_t judge = 0; judge < judges; judge++)
    names[judge] = cell_new(arena, contest->judges[judge], CELL_PLAIN);
  for (size_t i = 0; i < count->ballot_count; i++)
    names[judges + i] = call->operands[BALLOT_JUDGES].list->values.cells[count->ballots[i].mark];
  Grouping alike;
  if (arena->failed ||
      !keys_group(arena, (Keys){judges + count->ballot_count, &names, 1, .exact = call->field.names_exact},
                  NULL, &alike))
    return false;
  for (size_t i = 0; i < count->ballot_count; i++) {
    uint32_t judge = alike.first[alike.of[judges + i]];
    if (judge < judges) recount->ballots[auditor->judge_rows[number][judge]] = &count->ballots[i];
  }
  return true;
}

bool recount_init(Recount *recount, Auditor *auditor, const Node *node) {
  *recount =
      (Recount){auditor, node, arena_zeroed(&auditor->arena, auditor->frame->rows.count, sizeof(Ballot *))};
  bool ok = recount->ballots;
  for (uint32_t contest = 0; ok && contest < auditor->audit->contest_count; contest++)
    ok = find_ballots(recount, &auditor->arena, auditor->frame->results[node->id].call, contest);
  auditor->arena.failed |= !ok;
  return ok;
}

/* The count goes by the tally's numbers for the entries. */
static bool rank_by_later_criteria(const Node *node, const uint32_t *entries, Frame *frame, Call *call) {
  if (node->criterion_count == 0) return true;
  const uint32_t *ranks = frame_rank_by_criteria(frame, node);
  uint32_t *spread = arena_array(frame->arena, call->count, sizeof *spread);
  for (size_t i = 0; ranks && spread && i < frame->entries.count; i++) spread[entries[i]] = ranks[i];
  call->later_ranks = spread;
  return ranks && spread;
}

static bool pack_picked(Frame *frame, const Number *values, const uint32_t *entries, Numbers *numbers) {
  const Number *picked = array_gather(frame->arena, values, sizeof *values, entries, frame->entries.count);
  return picked && numbers_pack(frame->arena, picked, frame->entries.count, numbers);
}

bool recount_run(const Recount *recount, const Trial *trial, const uint32_t *entries, Frame *frame,
                 Result *result) {
  const Call *whole = recount->auditor->frame->results[recount->node->id].call;
  Call *call = arena_copy(frame->arena, whole, 1, sizeof *call);
  Number *values = arena_array(frame->arena, whole->count, sizeof *values);
  Number *order = arena_array(frame->arena, whole->count, sizeof *order);
  Numbers *packed = arena_array(frame->arena, 1, sizeof *packed);
  if (frame->arena->failed) return false;
  for (size_t i = 0; i < frame->entries.count; i++) {
    values[entries[i]] = numbers_get(&whole->value.numbers, entries[i]);
    order[entries[i]] = whole->order ? numbers_get(whole->order, entries[i]) : number_blank();
  }
  call->arena = frame->arena;
  call->scratch = &frame->log->scratch;
  call->threads = 1;
  call->refusal = NULL;
  call->order = whole->order ? packed : NULL;
  result->call = call;
  const Ballot *absent = trial->drops_judge ? recount->ballots[trial->dropped[0]] : NULL;
  if (absent && !(rank_by_later_criteria(recount->node, entries, frame, call) &&
                  ballots_recount(call, count_of_entry(whole, entries[0]), absent, values, order)))
    return false;
  if (call->refusal) {
    diagnostics_error(&frame->log->diagnostics, (Location){0}, "%s", call->refusal);
    return false;
  }
  return pack_picked(frame, values, entries, &result->vector.numbers) &&
         pack_picked(frame, order, entries, packed);
}
