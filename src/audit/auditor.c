/* What the finders share. */
#include "audit/auditor.h"
#include "audit/words.h"

#include <stdlib.h>

bool lists_make(Arena *arena, const uint32_t *owners, size_t count, size_t list_count, Lists *lists) {
  uint32_t *starts = arena_zeroed(arena, list_count + 2, sizeof *starts);
  *lists = (Lists){starts, arena_array(arena, count, sizeof(uint32_t))};
  if (arena->failed) return false;
  for (size_t i = 0; i < count; i++)
    if (!owners || owners[i] != NO_INDEX) starts[(owners ? owners[i] : 0) + 2]++;
  for (size_t list = 0; list < list_count; list++) starts[list + 2] += starts[list + 1];
  for (uint32_t i = 0; i < count; i++)
    if (!owners || owners[i] != NO_INDEX) lists->items[starts[(owners ? owners[i] : 0) + 1]++] = i;
  return true;
}

int indexes_compare(const void *a, const void *b) {
  uint32_t x = *(const uint32_t *)a;
  uint32_t y = *(const uint32_t *)b;
  return (x > y) - (x < y);
}

Usual usual_count(Arena *arena, const uint32_t *counts, size_t size) {
  size_t greatest = 0;
  for (size_t i = 0; i < size; i++) greatest = size_max(greatest, counts[i]);
  size_t *often = arena_zeroed(arena, greatest + 1, sizeof *often);
  if (!often || greatest == 0) return (Usual){0};
  for (size_t i = 0; i < size; i++) often[counts[i]]++;
  size_t usual = 1;
  for (size_t count = 2; count <= greatest; count++)
    if (often[count] > often[usual]) usual = count;
  return (Usual){usual, 3 * often[usual] >= 2 * (size - often[0])};
}

Text auditor_take_draft(Auditor *auditor) {
  Cell copy = cell_new(&auditor->audit->arena, buffer_text(&auditor->draft), CELL_PLAIN);
  auditor->draft.size = 0;
  return cell_text(copy);
}

static const void *keep(Arena *arena, const void *items, size_t count, size_t size) {
  return items && count > 0 ? arena_copy(arena, items, count, size) : NULL;
}

PendingFinding *auditor_suspect(Auditor *auditor, const ContestAudit *contest, Finding finding) {
  Arena *arena = &auditor->audit->arena;
  if (auditor->audit->contest_count == 1) contest = auditor->audit->contests;
  finding.contest = contest ? auditor_contest_number(auditor, contest) : NO_INDEX;
  finding.message = auditor_take_draft(auditor);
  finding.entries = keep(arena, finding.entries, finding.entry_count, sizeof(uint32_t));
  finding.judges = keep(arena, finding.judges, finding.judge_count, sizeof(uint32_t));
  finding.lines = keep(arena, finding.lines, finding.line_count, sizeof(Line));
  PendingFinding *pending = arena->failed ? NULL
                                          : arena_push(&auditor->arena, &auditor->pending_findings,
                                                       &auditor->pending_count, sizeof *pending);
  if (pending) pending->finding = finding;
  return pending;
}

static int compare_edits(const void *left, const void *right) {
  const Edit *a = left;
  const Edit *b = right;
  if (a->node != b->node) return a->node->id < b->node->id ? -1 : 1;
  return (a->row > b->row) - (a->row < b->row);
}

/* Those of one node come together, and none comes twice. */
static const Edit *keep_edits(Arena *arena, const Edit *edits, size_t *count) {
  Edit *kept = *count > 0 ? arena_copy(arena, edits, *count, sizeof *edits) : NULL;
  if (!kept) return NULL;
  qsort(kept, *count, sizeof *kept, compare_edits);
  size_t different = 1;
  for (size_t i = 1; i < *count; i++)
    if (compare_edits(&kept[different - 1], &kept[i]) != 0) kept[different++] = kept[i];
  *count = different;
  return kept;
}

Trial *auditor_keep_trial(Auditor *auditor, uint32_t contest, Trial trial) {
  Arena *arena = &auditor->arena;
  trial.contest = contest;
  trial.dropped = keep(arena, trial.dropped, trial.dropped_count, sizeof(uint32_t));
  trial.edits = keep_edits(arena, trial.edits, &trial.edit_count);
  trial.swaps = keep(arena, trial.swaps, trial.swap_count, sizeof(Swap));
  trial.parted = keep(arena, trial.parted, trial.parted_count, sizeof(uint32_t));
  trial.added = keep(arena, trial.added, 2, sizeof(uint32_t));
  trial.merged = keep(arena, trial.merged, 2, sizeof(uint32_t));
  return arena->failed ? NULL : arena_copy(arena, &trial, 1, sizeof trial);
}

Trial *auditor_add_trial(Auditor *auditor, uint32_t contest, Trial trial) {
  Arena *arena = &auditor->arena;
  trial.number = auditor->trial_count;
  Trial *kept = auditor_keep_trial(auditor, contest, trial);
  Trial **slot = arena_push(arena, &auditor->trials, &auditor->trial_count, sizeof(Trial *));
  if (slot) *slot = kept;
  return arena->failed ? NULL : kept;
}

bool auditor_try(Auditor *auditor, PendingFinding *pending, Trial trial) {
  if (!pending) return false;
  size_t which = pending->trials[0] != NULL;
  pending->suppositions[which] = auditor_take_draft(auditor);
  pending->trials[which] = auditor_add_trial(auditor, pending->finding.contest, trial);
  return pending->trials[which];
}

bool auditor_try_without_either(Auditor *auditor, PendingFinding *pending, uint32_t earlier, uint32_t later) {
  const uint32_t both[] = {later, earlier};
  if (pending) pending->either = "Without either line";
  for (size_t i = 0; i < COUNT_OF(both); i++) {
    const uint32_t rows[] = {both[i], both[i] + 1};
    buffer_add_string(&auditor->draft, "Without ");
    say_lines(&auditor->draft, auditor->frame->context, &auditor->frame->rows.lines[both[i]], 1);
    if (!auditor_try(auditor, pending,
                     (Trial){.dropped = rows, .dropped_count = 1U + auditor_has_twin(auditor, both[i])}))
      return false;
  }
  return true;
}
