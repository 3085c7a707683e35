/* Sharing the trials among threads. Which of them are run depends on the sheet alone, and never on the clock.
 */
#include "audit/trials/trial_runner.h"
#include "base/platform/threads.h"

#include <stdlib.h>

/* The rows that all the trials together may go through: this many, and as many again for each of the sheet's.
 */
enum { ROWS_ALLOWED = 100000000, ROWS_ALLOWED_FOR_EACH = 50 };

static bool entries_interact(Arena *arena, const Plan *plan) {
  bool *reached = arena_zeroed(arena, plan->node_count, sizeof *reached);
  if (!reached || plan->opponent.count > 0) return true;
  for (size_t i = 0; i < plan->output_count; i++) reached[plan->outputs[i].node->id] = true;
  plan_mark_inputs(plan, reached);
  for (size_t id = 0; id < plan->node_count; id++)
    if (reached[id] && node_looks_across(plan->nodes[id])) return true;
  return false;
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

/* A count of ballots compares each pair of entries on each ballot, and may go on to each three. */
static size_t work_of_pairs(const Auditor *auditor, const Trial *trial, size_t rows) {
  enum { STEPS_IN_A_ROW = 30 };
  ContestSpan span = auditor->standings->ranking.contests[trial->contest];
  uint64_t entries = span.end - span.start;
  for (size_t id = 0; id < auditor->plan->node_count; id++)
    if (node_calls(auditor->plan->nodes[id], FUNCTION_COUNTS_BALLOTS))
      return (size_t)((rows + entries * entries) * entries / STEPS_IN_A_ROW);
  return 0;
}

/* Puts the trials that are nearest to a prize first, and returns how many are allowed. */
static size_t queue_trials(TrialRunner *runner, Queued *queue) {
  const Auditor *auditor = runner->auditor;
  for (size_t i = 0; i < auditor->trial_count; i++)
    queue[i] = (Queued){auditor->trials[i], i, trial_runner_best_seat(runner, auditor->trials[i])};
  qsort(queue, auditor->trial_count, sizeof *queue, compare_queued);
  size_t allowed = ROWS_ALLOWED + ROWS_ALLOWED_FOR_EACH * auditor->frame->rows.count;
  size_t count = 0;
  for (size_t spent = 0; count < auditor->trial_count && spent < allowed; count++) {
    size_t rows = trial_runner_rows_needed(runner, queue[count].trial);
    spent += rows + work_of_pairs(auditor, queue[count].trial, rows);
  }
  return count;
}

typedef struct {
  TrialRunner **runners;
  const Queued *queue;
} Work;

static bool run_queued(void *context, size_t job, size_t thread) {
  const Work *work = context;
  return trial_runner_run(work->runners[thread], work->queue[job].trial);
}

bool auditor_run_trials(Auditor *auditor) {
  Arena *arena = &auditor->arena;
  size_t threads = size_min(auditor->frame->context->threads, auditor->trial_count);
  if (threads == 0) return true;
  bool interact = entries_interact(arena, auditor->bare);
  TrialRunner **runners = arena_array(arena, threads, sizeof(TrialRunner *));
  Queued *queue = arena_array(arena, auditor->trial_count, sizeof *queue);
  if (arena->failed) return false;
  for (size_t thread = 0; thread < threads; thread++) {
    runners[thread] = arena_array(arena, 1, sizeof(TrialRunner));
    if (!runners[thread] || !trial_runner_init(runners[thread], arena, auditor, interact)) return false;
  }
  bool ok = threads_run(threads, queue_trials(runners[0], queue), run_queued, &(Work){runners, queue});
  for (size_t thread = 0; thread < threads; thread++) {
    arena_adopt(&auditor->audit->arena, &runners[thread]->kept);
    arena_free(&runners[thread]->arena);
  }
  return ok;
}
