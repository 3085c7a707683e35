/* Sharing the trials among threads. Which of them are run depends on the sheet alone, and never on the clock.
 */
#include "audit/trials/trial_runner.h"
#include "base/platform/threads.h"

#include <stdlib.h>

static bool entries_interact(const Auditor *auditor) {
  for (size_t id = 0; id < auditor->plan->node_count; id++)
    if (auditor->needed[id] && node_looks_across(auditor->plan->nodes[id])) return true;
  return auditor->plan->opponent.count > 0;
}

typedef struct {
  Trial *trial;
  size_t number;
  size_t seat; /* The best of the entries that it touches. */
} Queued;

static int compare_queued(const void *left, const void *right) {
  const Queued *a = left;
  const Queued *b = right;
  return a->seat != b->seat ? (a->seat < b->seat ? -1 : 1)
                            : (a->number > b->number) - (a->number < b->number);
}

typedef struct {
  TrialRunner **runners;
  size_t threads;
  Queued *queue;
  const Shortcut *shortcut; /* NULL while trials go the long way. */
  uint64_t allowance;       /* What is left of it. */
} Work;

/* In rows of a narrow sheet. A count of ballots compares each pair of entries on each ballot, and may go on
 * to each three. */
static uint64_t estimate_work(const Work *work, const Trial *trial) {
  enum { CELLS_IN_A_ROW = 2, STEPS_IN_A_ROW = 30 };
  const Auditor *auditor = work->runners[0]->auditor;
  const Plan *plan = auditor->plan;
  TrialSize size = trial_runner_measure(work->runners[0], trial);
  uint64_t rows = work->shortcut ? trial->dropped_count + trial->edit_count : size.rows;
  uint64_t pairs = auditor->counts_ballots ? (rows + size.entries * size.entries) * size.entries : 0;
  return pairs / STEPS_IN_A_ROW +
         (work->shortcut ? rows + size.entries
                         : rows * size_max(plan->sheets[0].row_width / CELLS_IN_A_ROW, 1) + plan->node_count);
}

static bool run_queued(void *context, size_t job, size_t thread) {
  const Work *work = context;
  TrialRunner *runner = work->runners[thread];
  return work->shortcut ? trial_runner_take_shortcut(runner, work->shortcut, work->queue[job].trial)
                        : trial_runner_run(runner, work->queue[job].trial);
}

/* Runs the trials that have no outcome yet, as far as the allowance goes, those nearest to the lead first. */
static bool run_pass(Work *work, Trial *const *trials, size_t trial_count) {
  size_t count = 0;
  for (size_t i = 0; i < trial_count; i++) {
    Trial *trial = trials[i];
    if (trial->outcome.kind == OUTCOME_NOT_TRIED &&
        (!work->shortcut || shortcut_accepts(work->shortcut, trial)))
      work->queue[count++] = (Queued){trial, i, trial_runner_best_seat(work->runners[0], trial)};
  }
  qsort(work->queue, count, sizeof *work->queue, compare_queued);
  size_t allowed = 0;
  for (; allowed < count && work->allowance > 0; allowed++) {
    uint64_t cost = estimate_work(work, work->queue[allowed].trial);
    work->allowance -= cost < work->allowance ? cost : work->allowance;
  }
  return threads_run(work->threads, allowed, run_queued, work);
}

/* There are fewer batches than trials, so the queue has room for them. */
static bool take_shortcut(Work *work, const Auditor *auditor, const Shortcut *shortcut) {
  size_t count = 0;
  Trial *const *batches = shortcut_batches(shortcut, &count);
  if (!run_pass(work, batches, count)) return false;
  work->shortcut = shortcut;
  bool ok = run_pass(work, auditor->trials, auditor->trial_count);
  work->shortcut = NULL;
  return ok;
}

bool auditor_run_trials(Auditor *auditor, uint64_t allowance) {
  Arena *arena = &auditor->arena;
  size_t threads = size_min(auditor->frame->context->threads, auditor->trial_count);
  if (threads == 0) return true;
  Work work = {arena_array(arena, threads, sizeof(TrialRunner *)), threads,
               arena_array(arena, auditor->trial_count, sizeof(Queued)), NULL, allowance};
  const Shortcut *shortcut = shortcut_find(auditor);
  if (arena->failed) return false;
  for (size_t thread = 0; thread < threads; thread++) {
    work.runners[thread] = arena_array(arena, 1, sizeof(TrialRunner));
    if (!work.runners[thread] ||
        !trial_runner_init(work.runners[thread], arena, auditor, entries_interact(auditor)))
      return false;
  }
  bool ok = (!shortcut || take_shortcut(&work, auditor, shortcut)) &&
            run_pass(&work, auditor->trials, auditor->trial_count);
  for (size_t thread = 0; thread < threads; thread++) {
    arena_adopt(&auditor->audit->arena, &work.runners[thread]->kept);
    trial_runner_free(work.runners[thread]);
  }
  for (size_t i = 0; i < auditor->trial_count; i++)
    if (auditor->trials[i]->report) *auditor->trials[i]->report = auditor->trials[i]->outcome;
  return ok;
}
